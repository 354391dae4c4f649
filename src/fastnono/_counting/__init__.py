"""Exact counts that need GMP. The kernel does all others; see _kernel/count/plan.pxd."""
