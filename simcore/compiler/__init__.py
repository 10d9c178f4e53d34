"""Turns kernels into machine code, and keeps it. All use of numba is in this folder."""
