"""From what contests speak of to points and facts. The checker trusts this, as it does the readers.

Nothing here looks at a figure. What is taken to lie on a line or a circle does so by construction.
"""
