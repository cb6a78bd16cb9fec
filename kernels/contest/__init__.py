"""The compiled part of the search on contest figures. docs/search.md has the method."""
