"""Numba code: drawing figures, candidates for auxiliary points, and their features."""
