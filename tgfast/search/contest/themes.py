"""How a theme steers the search: by its opening, or by the first step."""

from tgfast.kernels.contest.steps import Op

# A word of the opening's text.
OPENINGS = {
    "isosceles": "Isosceles",
    "right triangle": "Right",
    "quadrilateral": "Quadrilateral",
    "two circles": "FreeCircle",
}
STEPS = {
    "incentre": {Op.INCENTRE},
    "incircle": {Op.INCIRCLE},
    "excentre": {Op.EXCENTRE},
    "excircle": {Op.EXCIRCLE},
    "mixtilinear": {Op.MIXTILINEAR},
    "orthocentre": {Op.ORTHOCENTRE},
    "circumcentre": {Op.CIRCUMCENTRE},
    "altitude": {Op.FOOT},
    "reflection": {Op.REFLECT_IN_LINE, Op.REFLECT_IN_POINT},
    "midpoint": {Op.MIDPOINT},
    "arc": {Op.ARC_MIDPOINT, Op.ARC_TOP},
}
