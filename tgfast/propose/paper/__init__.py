"""Candidates among the problems of the paper's search, most of which have needless points."""
