"""Checked steps as a solution that a person would write."""
