"""Makes the data that is learnt from published problems. See docs/known.md."""
