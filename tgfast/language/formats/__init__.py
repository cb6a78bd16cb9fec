"""The languages in which problems are read and written, one module or folder each."""
