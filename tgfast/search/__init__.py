"""The problem search: a tree of diagrams, and the problems found on its paths."""
