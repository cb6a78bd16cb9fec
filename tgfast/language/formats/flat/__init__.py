"""Yuclid's flat format, whose statements the other languages share."""
