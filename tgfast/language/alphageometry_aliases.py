"""AlphaGeometry's constructions, each as calls of our own. The reader and the writer share it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.problem import Call

# Capitals are the new points. Where two rows mean the same, the writer takes the first.
_ORIGINAL = """
free A = Free
segment A B = Segment
triangle A B C = Triangle
quadrangle A B C D = Quadrilateral
pentagon A B C D E = Pentagon
iso_triangle A B C = IsoscelesTriangle
ieq_triangle A B C = EquilateralTriangle
r_triangle A B C = RightTriangle
risos A B C = RightIsoscelesTriangle
triangle12 A B C = DoubleSideTriangle
trapezoid A B C D = Trapezoid
r_trapezoid A B C D = RightTrapezoid
eq_trapezoid A B C D = IsoscelesTrapezoid
eq_quadrangle A B C D = EqualSidesQuadrilateral
eqdia_quadrangle A B C D = EqualDiagonalsQuadrilateral
rectangle A B C D = Rectangle
isquare A B C D = Square
midpoint X a b = MidPoint a b
mirror X a b = ExtendEqual a b
foot X a b c = Foot b a c
incenter X a b c = InCenter a b c
excenter X a b c = ExCenter a b c
orthocenter X a b c = OrthoCenter a b c
circle X a b c = CircumscribedCircle a b c
circumcenter X a b c = CircumscribedCircle a b c
incenter2 X Y Z I a b c = InCircle a b c
excenter2 X Y Z I a b c = ExCircle a b c
centroid X Y Z I a b c = Centroid a b c
ninepoints X Y Z I a b c = NinePointCenter a b c
intersection_ll X a b c d = IntersectLineLine a b c d
intersection_lc X a o b = IntersectLineCircleOn a b o
intersection_cc X o w a = OnCircle o a, OnCircle w a
intersection_lp X a b c m n = OnLine a b, OnParallel c m n
intersection_lt X a b c d e = OnLine a b, OnPerpendicular c d e
intersection_pp X a b c d e f = OnParallel a b c, OnParallel d e f
intersection_tt X a b c d e f = OnPerpendicular a b c, OnPerpendicular d e f
on_line X a b = OnLine a b
on_opline X a b = OnOppositeRay a b
on_pline X a b c = OnParallel a b c
on_tline X a b c = OnPerpendicular a b c
lc_tangent X a o = OnTangent a o
on_bline X a b = OnPerpBisector a b
angle_bisector X a b c = OnBisector a b c
angle_mirror X a b c = OnMirroredLine a b c
on_aline X a b c d e = OnAngleCopy a b c d e
s_angle a b X = OnAngle a b
on_circle X o a = OnCircle o a
eqdistance X a b c = AtDistance a b c
on_circum X a b c = OnCircumcircle a b c
on_dia X a b = OnDiameterCircle a b
eqangle3 X a b d e f = SeeingAngle a b e d f
on_aline2 X a b c d e = SeeingAngle a b c d e
eqangle2 X a b c = OnEqualAngles a b c
reflect X a b c = Reflect a b c
parallelogram a b c X = Parallelogram a b c
shift X b c d = Translate b d c
eq_triangle X b c = EquilateralPoint b c
psquare X a b = TurnLeft a b
nsquare X a b = TurnRight a b
square a b X Y = SquareOn a b
trisegment X Y a b = TrisectSegment a b
trisect X Y a b c = TrisectAngle a b c
tangent X Y a o b = TangentPoints a o b
cc_tangent0 X Y o a w b = CommonTangent o a w b
cc_tangent X Y Z I o a w b = CommonTangents o a w b
2l1c X Y Z I a b c o = CornerCircle a b c o
e5128 X Y a b c d = TangentSecantPoints a b c d
3peq X Y Z a b c = BisectedTransversal a b c
"""
_NEWCLID = """
between C A B = SplitSegment
between_bound X a b = AnyPoint a b
acute_triangle A B C = AcuteTriangle
iso_trapezoid A B C D = IsoscelesTrapezoid
iso_trapezoid2 X a b c = IsoscelesTrapezoidPoint a b c
eqratio6 X a c e f g h = OnApollonius a c e f g h
"""


class Alias(NamedTuple):
    name: str
    slots: tuple[str, ...]
    templates: tuple[Call, ...]  # their inputs are slots
    is_original: bool  # AlphaGeometry itself has it, and not only Newclid

    @property
    def new_slots(self) -> list[str]:
        return [slot for slot in self.slots if slot.isupper()]

    @property
    def old_slots(self) -> list[str]:
        return [slot for slot in self.slots if slot.islower()]

    @property
    def takes_angle(self) -> bool:
        return CONSTRUCTIONS[self.templates[0].construction].value == "angle"

    def calls(self, points: Mapping[str, str], value: Fraction | None) -> list[Call]:
        return [
            Call(template.construction, tuple(points[slot] for slot in template.inputs), value)
            for template in self.templates
        ]


def _alias(row: str, is_original: bool) -> Alias:
    signature, meaning = row.split("=")
    name, *slots = signature.split()
    calls = (Call(words[0], tuple(words[1:])) for words in map(str.split, meaning.split(",")))
    return Alias(name, tuple(slots), tuple(calls), is_original)


ALIASES = {
    row.split()[0]: _alias(row, table is _ORIGINAL)
    for table in (_ORIGINAL, _NEWCLID)
    for row in table.strip().splitlines()
}

# For each of our constructions that AlphaGeometry has, its name there.
ALIAS_OF = {
    alias.templates[0].construction: alias
    for alias in reversed(ALIASES.values())
    if len(alias.templates) == 1
}
