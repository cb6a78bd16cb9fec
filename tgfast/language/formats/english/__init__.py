"""Reads a contest statement in English, by way of the native language."""
