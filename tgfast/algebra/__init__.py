"""Exact computation in complex coordinates. docs/algebra.md explains it."""
