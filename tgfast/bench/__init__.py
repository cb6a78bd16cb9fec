"""Measurements: solve counts, times and memory, beside Yuclid where it is installed."""
