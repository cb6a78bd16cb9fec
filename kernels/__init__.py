"""Compiled code: the Cython deductive database and the Numba numerics."""
