"""The named theorems, one family a file."""
