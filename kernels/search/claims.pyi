def holds(figure: bytes, fact: tuple[int, bytes]) -> bool:
    """Whether a predicate, by its number, is true of these points of the figure."""
