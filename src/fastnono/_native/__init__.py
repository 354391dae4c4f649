"""The boundary: compiled modules that check input, own memory and release the GIL."""
