"""Bands of difficulty, set from the proofs of IMO problems by `make bench ONLY=calibration`."""

# The least effort of each band.
BANDS = {"easy": 10, "medium": 20, "hard": 33}


def band_of(effort: float) -> str | None:
    """None for what is too slight for a contest."""
    return next((name for name, least in reversed(BANDS.items()) if effort >= least), None)
