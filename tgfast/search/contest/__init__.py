"""The search on small figures in the words of a contest. See docs/contest-search.md."""
