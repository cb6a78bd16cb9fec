"""The search for auxiliary points that the figure suggests."""
