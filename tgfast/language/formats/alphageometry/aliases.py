"""AlphaGeometry's constructions, each as calls of our own. The reader and the writer share it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.problem import Action, Call

# Capitals are the new points. Where two rows mean the same, the writer takes the first.
# A row with `;` makes its points in several actions.
_SHARED = """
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
eqangle2 X a b c = OnEqualAngles a b c
reflect X a b c = Reflect a b c
shift X b c d = Translate b d c
eq_triangle X b c = EquilateralPoint b c
psquare X a b = TurnLeft a b
nsquare X a b = TurnRight a b
trisegment X Y a b = TrisectSegment a b
trisect X Y a b c = TrisectAngle a b c
tangent X Y a o b = TangentPoints a o b
cc_tangent X Y Z I o a w b = CommonTangents o a w b
2l1c X Y Z I a b c o = CornerCircle a b c o
e5128 X Y a b c d = TangentSecantPoints a b c d
3peq X Y Z a b c = BisectedTransversal a b c
"""
_ORIGINAL = """
eq_trapezoid A B C D = IsoscelesTrapezoid
on_opline X a b = OnOppositeRay a b
on_aline2 X a b c d e = SeeingAngle a b c d e
parallelogram a b c X = Parallelogram a b c
square a b X Y = SquareOn a b
cc_tangent0 X Y o a w b = CommonTangent o a w b
"""
_NEWCLID = """
between C A B = SplitSegment
between_bound X a b = AnyPoint a b
acute_triangle A B C = AcuteTriangle
iso_triangle0 A B C = IsoscelesTriangle
iso_trapezoid A B C D = IsoscelesTrapezoid
iso_trapezoid2 X a b c = IsoscelesTrapezoidPoint a b c
test_r20 O A B C = A C: Segment; O: MidPoint A C; B: OnCircle O A
test_r25 A B C D M = A B: Segment; M: MidPoint A B; C: Free; D: ExtendEqual C M
on_pline0 X a b c = OnParallel a b c
iso_triangle_vertex X b c = OnPerpBisector b c
iso_triangle_vertex_angle X b c = OnPerpBisector b c
on_aline0 X a b c d e f g = OnTurnCopy g e f a b c d
aconst a b c X = OnTurn c a b
eqratio X a b c d e f g = AtProportion g a b c d e f
eqratio6 X a c e f g h = OnApollonius a c e f g h
rconst a b c X = AtRatio c a b
rconst2 X a b = OnRatio a b
parallelogram X a b c = Parallelogram a b c
square X Y a b = SquareOnLeft a b
simtri R a b c p q = OnAngleCopy p q c a b, OnAngleCopy q p c b a
simtrir R a b c p q = OnAngleCopy p q b a c, OnAngleCopy q p a b c
contri Q R a b c p = Q: AtDistance p a b; R: OnAngleCopy p Q c a b, OnAngleCopy Q p c b a
contrir Q R a b c p = Q: AtDistance p a b; R: OnAngleCopy p Q b a c, OnAngleCopy Q p a b c
cc_itangent X Y Z I o a w b = InnerTangents o a w b
"""


class Alias(NamedTuple):
    name: str
    slots: tuple[str, ...]
    templates: tuple[Action, ...]  # their points are slots

    @property
    def new_slots(self) -> list[str]:
        return [slot for slot in self.slots if slot.isupper()]

    @property
    def old_slots(self) -> list[str]:
        return [slot for slot in self.slots if slot.islower()]

    @property
    def calls(self) -> list[Call]:
        return [call for template in self.templates for call in template.calls]

    @property
    def value(self) -> str | None:
        """What kind of number follows the points, if one does."""
        return CONSTRUCTIONS[self.calls[0].construction].value

    def actions(self, points: Mapping[str, str], value: Fraction | None) -> list[Action]:
        def actual(slots: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(points[slot] for slot in slots)

        return [
            Action(
                actual(template.outputs),
                tuple(Call(c.construction, actual(c.inputs), value) for c in template.calls),
            )
            for template in self.templates
        ]


def _alias(row: str) -> Alias:
    signature, meaning = row.split("=")
    name, *slots = signature.split()
    templates = []
    for step in meaning.split(";"):
        outputs, _, texts = step.rpartition(":")
        calls = (Call(words[0], tuple(words[1:])) for words in map(str.split, texts.split(",")))
        templates.append(Action(tuple(outputs.split() or filter(str.isupper, slots)), (*calls,)))
    return Alias(name, tuple(slots), tuple(templates))


def _aliases(table: str) -> dict[str, Alias]:
    return {row.split()[0]: _alias(row) for row in table.splitlines() if row}


ORIGINAL = _aliases(_SHARED + _ORIGINAL)
NEWCLID = _aliases(_SHARED + _NEWCLID)
ALIASES = NEWCLID | ORIGINAL


def by_construction(aliases: Mapping[str, Alias]) -> dict[str, Alias]:
    """For each of our constructions that the dialect has, its name there."""
    single = (alias for alias in reversed([*aliases.values()]) if len(alias.calls) == 1)
    return {alias.calls[0].construction: alias for alias in single}
