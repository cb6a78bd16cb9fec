"""HTML and LaTeX."""
