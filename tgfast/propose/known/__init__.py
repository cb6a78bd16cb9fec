"""The library of known problems, and the search for them in a new one."""
