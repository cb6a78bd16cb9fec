"""The measurements behind `docs/benchmarks.md`. They are not installed."""
