"""Deduction in the user's point names, and backward tracing from a fact to its proof."""
