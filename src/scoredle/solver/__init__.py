"""The exact solver above the kernels. Read `bounds`, then `root`."""
