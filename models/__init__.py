"""Serves the learned models that guide the search for auxiliary points."""
