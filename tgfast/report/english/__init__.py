"""Statements as a contest would word them."""
