"""A problem's statement in words: literally (literal.py), or as a contest would word it."""
