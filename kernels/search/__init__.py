"""The hot path of the problem search: the tree, canonical forms and rollouts."""
