def too_symmetric(figure: bytes) -> bool:
    """Whether the search would abandon a path that has this figure."""
