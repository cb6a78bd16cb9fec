"""The checker's own statements of the theorems, one family a file."""
