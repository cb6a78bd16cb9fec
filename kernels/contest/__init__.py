"""The compiled part of the search on contest figures. See docs/contest-search.md."""
