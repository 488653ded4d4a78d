"""From kernels to machine code. This is the only part of Scoredle that imports Numba."""
