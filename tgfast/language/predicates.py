"""The one table of predicates. Readers, writers, drawing, the engine and reports all read it.

A new predicate is one equation (`table` and `weights`) or a conjunction of others (`parts`). The
few that are neither have handlers of their own in the engine. The checker does not take their
meaning from here: see checker/definitions.py. signatures.py explains forms and templates.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from tgfast.language.signatures import Group, Kind, Peer


@dataclass(frozen=True, eq=False)
class PredicateKind(Kind):
    """Its `test` gives residuals that all vanish if it holds."""

    failure: str = ""  # a template of the measurements that show it to be false
    value: Literal["angle", "ratio"] | None = None  # a number after the points
    # The orders of the arguments that say the same. Within one argument any order does.
    symmetries: str = "01"
    # As one equation: the weighted directions, or log lengths, of its segments give the constant.
    table: Literal["direction", "log"] | None = None
    weights: tuple[int, ...] = ()
    constant: Fraction | None = None  # a multiple of π, or a ratio; None if that is its `value`
    parts: str = ""  # as a conjunction, in the flat format, joined by semicolons
    corollaries: str = ""  # what follows from the parts, but not linearly
    fixed_by: int = 0  # if it puts its points on one curve, how many of them fix that
    sign: str = ""  # may stand between its two arguments in the native language
    other_forms: tuple[str, ...] = ()  # in the native language
    construction: str = ""  # what someone who uses it as a construction is looking for

    def segments(self, points: Sequence[str]) -> list[Group]:
        """It has no meaning if the ends of one of these coincide."""
        return [group for group in self.arguments(points) if len(group) == 2 and not self.fixed_by]

    def polygons(self, points: Sequence[str]) -> list[Group]:
        """It has no meaning if the points of one of these lie on a line."""
        return [group for group in self.arguments(points) if len(group) > 2 and self.fixed_by != 2]


_ALL: tuple[Peer, ...] = ("ag", "ag1", "flat")
_PROPORTION = "0123 1032 2301 3210 0213 2031 1302 3120"

_TABLE = (
    PredicateKind(
        "coll",
        "ABC…",
        notation="{,A…} are collinear",
        test="off_line(*points)",
        failure="{∠ABC}",
        symmetries="0",
        fixed_by=2,
        synonyms=("collinear",),
        flat_names=("collinear",),
        peers=_ALL,
        construction="OnLine",
    ),
    PredicateKind(
        "cyclic",
        "ABCD…",
        notation="{,A…} are concyclic",
        test="off_circle(*points)",
        failure="{∡CACB} but {∡DADB}",
        symmetries="0",
        fixed_by=3,
        synonyms=("concyclic",),
        flat_names=("concyclic",),
        peers=_ALL,
        construction="OnCircumcircle",
    ),
    PredicateKind(
        "para",
        "AB CD",
        notation="{AB} ∥ {CD}",
        test="cross(direction(A, B), direction(C, D))",
        failure="{∡ABCD}, not {value}",
        symmetries="01 10",
        table="direction",
        weights=(-1, 1),
        constant=Fraction(0),
        sign="∥",
        synonyms=("parallel",),
        peers=_ALL,
        construction="OnParallel",
    ),
    PredicateKind(
        "perp",
        "AB CD",
        notation="{AB} ⟂ {CD}",
        test="dot(direction(A, B), direction(C, D))",
        failure="{∡ABCD}, not {value}",
        symmetries="01 10",
        table="direction",
        weights=(-1, 1),
        constant=Fraction(1, 2),
        sign="⟂",
        synonyms=("perpendicular",),
        peers=_ALL,
        construction="OnPerpendicular",
    ),
    PredicateKind(
        "cong",
        "AB CD",
        notation="{AB} = {CD}",
        test="mismatch(distance(A, B), distance(C, D))",
        failure="{AB} but {CD}",
        symmetries="01 10",
        table="log",
        weights=(1, -1),
        constant=Fraction(1),
        peers=_ALL,
        construction="AtDistance",
    ),
    PredicateKind(
        "midp",
        "M AB",
        notation="{M} is the midpoint of {AB}",
        test="coordinates((2 * M - A - B) / distance(A, B))",
        failure="{AM}, {MB}, {AB}",
        parts="coll M A B; cong M A M B",
        corollaries="rconst M A A B 1/2",
        synonyms=("midpoint",),
        peers=_ALL,
        construction="MidPoint",
    ),
    PredicateKind(
        "circle",
        "O ABC",
        notation="{O} is the circumcentre of {ABC}",
        english="{O} is the circumcentre of triangle {ABC}",
        test="r = distance(O, A); flat = unless_flat(A, B, C); "
        "mismatch(r, distance(O, B)) + flat, mismatch(r, distance(O, C)) + flat",
        failure="{OA}, {OB}, {OC}",
        parts="cong O A O B; cong O A O C",
        flat_names=("circumcenter",),
        peers=_ALL,
        construction="CircumscribedCircle",
    ),
    PredicateKind(
        "eqangle",
        "AB CD EF GH",
        notation="{∡ABCD} = {∡EFGH}",
        test="cross(turn_between(A, B, C, D), turn_between(E, F, G, H))",
        failure="{∡ABCD} but {∡EFGH}",
        symmetries=_PROPORTION,
        table="direction",
        weights=(-1, 1, 1, -1),
        constant=Fraction(0),
        other_forms=("ABC DEF", "ABC DEFG", "ABCD EFG", "ABCD EFGH"),
        flat_names=("eqangle6", "equal_angles"),
        peers=_ALL,
        construction="OnAngleCopy",
    ),
    PredicateKind(
        "eqratio",
        "AB CD EF GH",
        notation="{:ABCD} = {:EFGH}",
        test="mismatch(distance(A, B) * distance(G, H), distance(C, D) * distance(E, F))",
        failure="{:ABCD} but {:EFGH}",
        symmetries=_PROPORTION,
        table="log",
        weights=(1, -1, -1, 1),
        constant=Fraction(1),
        other_forms=("AB CD EF GH", "ABCD EFGH"),
        flat_names=("eqratio6",),
        peers=_ALL,
        construction="OnApollonius",
    ),
    PredicateKind(
        "aconst",
        "AB CD",
        notation="{∡ABCD} = {value}",
        test="cross(turn_between(A, B, C, D), turn(value))",
        failure="{∡ABCD}, not {value}",
        value="angle",
        symmetries="01 10",
        table="direction",
        weights=(-1, 1),
        peers=_ALL,
        construction="OnAngle",
    ),
    PredicateKind(
        "rconst",
        "AB CD",
        notation="{:ABCD} = {value}",
        test="mismatch(distance(A, B), distance(C, D) * value)",
        failure="{:ABCD}, not {value}",
        value="ratio",
        symmetries="01 10",
        table="log",
        weights=(1, -1),
        peers=_ALL,
    ),
    PredicateKind(
        "simtri",
        "△ABC △DEF",
        notation="△{ABC} ∼ △{DEF}",
        english="triangles {ABC} and {DEF} are similar",
        test="off_scale(distance(A, B) / distance(D, E), *points)",
        failure="{:ABDE}, {:ACDF}, {:BCEF}",
        symmetries="01 10",
        sign="∼",
        synonyms=("similar",),
        peers=_ALL,
    ),
    PredicateKind(
        "contri",
        "△ABC △DEF",
        notation="△{ABC} ≅ △{DEF}",
        english="triangles {ABC} and {DEF} are congruent",
        test="off_scale(1, *points)",
        failure="{:ABDE}, {:ACDF}, {:BCEF}",
        symmetries="01 10",
        parts="simtri A B C D E F; cong A B D E",
        sign="≅",
        synonyms=("congruent",),
        peers=_ALL,
    ),
    PredicateKind(
        "same",
        "A B",
        notation="{A} and {B} coincide",
        test="coordinates((2 * A - B - B) / 2)",
        failure="{AB}",
        symmetries="01 10",
        flat_names=("overlap",),
    ),
)

PREDICATES = {kind.name: kind for kind in _TABLE}
