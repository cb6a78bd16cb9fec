"""A problem's statement in words: word for word, or as a contest would word it."""
