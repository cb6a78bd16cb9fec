"""Many problems in one run, where a bad one does not stop the others."""
