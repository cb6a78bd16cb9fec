"""Proving a problem: deduction, the search for auxiliary points, and its workers."""
