"""The search on small figures in the words of a contest. docs/search.md has the method."""
