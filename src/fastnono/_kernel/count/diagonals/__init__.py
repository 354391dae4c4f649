"""The parts of count/wavefront.pxd: its strip, and its inner loop for each way to add."""
