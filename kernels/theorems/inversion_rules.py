"""Similarity after inversion: ABC about D, against WXY about Z or against the plain WXY."""

from tgfast.kernels.engine.rule import Rule

_SLOTS = "ABCDWXYZ"  # for a plain triangle Z repeats W


def _agree(table: str, corner: int, mirrored: bool, is_plain: bool) -> str:
    """The two sides at a corner are turned, or scaled, alike in both triangles."""
    terms = []
    for side, sign in (((corner + 1) % 3, 1), ((corner + 2) % 3, -1)):
        other_sign = sign if mirrored and table == "direction" else -sign
        first, second = (("BC", "AD"), ("CA", "BD"), ("AB", "CD"))[side], _SECOND_SIDES[side]
        terms += [(sign, segment) for segment in first]
        terms += [(other_sign, segment) for segment in second[: 1 if is_plain else 2]]
    return " ".join([table, *(f"{'+' if sign > 0 else '-'}{segment}" for sign, segment in terms)])


_SECOND_SIDES = (("XY", "WZ"), ("YW", "XZ"), ("WX", "YZ"))
_ANGLE_A, _ANGLE_B, _RATIO_A, _RATIO_B = ("direction", 0), ("direction", 1), ("log", 0), ("log", 1)
_PARTS = (_ANGLE_A, _ANGLE_B, _RATIO_A, _RATIO_B)  # any two of which give the others
_TESTS = {
    "AA": (_ANGLE_A, _ANGLE_B),
    "SAS": (_ANGLE_A, _RATIO_A),
    "SSS": (_RATIO_A, _RATIO_B),
    "SSA": (_ANGLE_B, _RATIO_A),
}
_FIRST_IS_FLAT = "direction CA +BD -AB -CD"
_SECOND_IS_FLAT = {False: "direction YW +XZ -WX -YZ", True: "para YW WX"}


def _ratio(corner: int, is_plain: bool) -> str:
    return _agree("log", corner, False, is_plain)


INVERSION_RULES = [
    *(
        Rule(
            f"inversion and {test}",
            _SLOTS,
            "; ".join(_agree(*part, mirrored, is_plain) for part in premises),
            _agree(*conclusion, mirrored, is_plain),
        )
        for test, premises in _TESTS.items()
        for mirrored in (False, True)
        for is_plain in (False, True)
        for conclusion in _PARTS
        if conclusion not in premises
    ),
    *(
        Rule(
            "inversion onto a line",
            _SLOTS,
            f"{_FIRST_IS_FLAT}; {_SECOND_IS_FLAT[is_plain]}; {_ratio(0, is_plain)}",
            _ratio(1, is_plain),
        )
        for is_plain in (False, True)
    ),
    *(
        Rule(
            "inversion onto a line converse",
            _SLOTS,
            f"{flats[known]}; {_ratio(0, is_plain)}; {_ratio(1, is_plain)}",
            flats[1 - known],
        )
        for known in (0, 1)
        for is_plain in (False, True)
        for flats in [(_FIRST_IS_FLAT, _SECOND_IS_FLAT[is_plain])]
    ),
]
