"""What circles, polygons and lemmas are called at one time of a solution."""

import cmath
import re
from collections.abc import Iterable, Mapping, Sequence

from tgfast.language.authored import math
from tgfast.language.notation import write_points
from tgfast.language.plane import circumcentre
from tgfast.proof.steps import Citation
from tgfast.report.document import Math, Prose, in_a_row, plain
from tgfast.report.solution import reasons
from tgfast.report.solution.circle_names import Circles
from tgfast.report.solution.equalities import INCENTRE_ANGLE
from tgfast.report.solution.fact_kinds import rotations
from tgfast.report.solution.notation import Notation
from tgfast.report.solution.phrases import as_formulas, fill, meaning
from tgfast.report.solution.reasons import Reason, distinct, noun
from tgfast.report.solution.regroupings import Polygon
from tgfast.report.statement.authored import points_in

SECANTS = ("two secants", "tangent and secant")
_FIELDS = re.compile(r"((?:circle )?\((?:\{\w\})+\)|[∠△]?(?:\{\w\})+)")


def run(*points: str, sign: str = "") -> Prose:
    return (Math(sign + write_points(points)),)


class Labels:
    """Circles gain points and names as the proof goes on."""

    def __init__(self, notation: Notation, circles: Circles) -> None:
        self.notation, self.circles, self._figure = notation, circles, notation.arguer.roles.figure
        self.now = 0

    def in_order(self, points: Iterable[str]) -> list[str]:
        return sorted(set(points), key=list(self.notation.points).index)

    def around(self, points: Iterable[str]) -> list[str]:
        """In their order on their circle."""
        rim = sorted(set(points))
        if len(rim) < 4 or not self._figure.is_triangle(*rim[:3]):
            return rim
        at = {name: complex(*self.notation.points[name]) for name in rim}
        centre = circumcentre(*(at[name] for name in rim[:3]))
        turns = {p: cmath.phase((at[p] - centre) / (at[rim[0]] - centre)) for p in rim}
        first, *rest = sorted(rim, key=lambda point: round(turns[point], 9) % cmath.tau)
        return [first, *min(rest, rest[::-1])]

    def circle(self, rim: Sequence[str]) -> Prose:
        """By its name, or else by these points; if they are only three, by its oldest three."""
        known = self.circles.through(rim, self.now)
        if known and known.name:
            return (Math(known.name),)
        if known and len(set(rim)) < 4 and len(known.through) > 2:
            rim = self.in_order(known.through)[:3]
        return ("circle ", Math(f"({write_points(self.around(rim))})"))

    def with_names(self, words: Prose) -> Prose:
        """For lines, and for circles that are written by their points in brackets."""
        found: list[str | Math] = []
        for part in words:
            if isinstance(part, Math) and plain((*found[-1:],)).endswith(" line "):
                ends = points_in(math(part.text), self.notation.points)
                (part,) = run(*self.notation.line(*sorted(ends))) if len(ends) == 2 else (part,)
            if isinstance(part, Math) and re.fullmatch(r"\([^,;]+\)", part.text):
                *word, part = self.circle([*points_in(math(part.text), self.notation.points)])
                found[-1] = found[-1] if word else plain((found[-1],)).removesuffix("circle ")
            found.append(part)
        return tuple(found)

    def centre(self, centre: str, rim: Sequence[str]) -> Reason:
        if len(circle := self.circle(rim)) == 1:
            return Reason(reasons.NAMED_CENTRE, (run(centre), circle))
        return Reason(reasons.CENTRE, (run(centre), run(*self.in_order(rim), sign="△")))

    def tangent(self, ends: Sequence[str], rim: Sequence[str]) -> Reason:
        return Reason(reasons.TANGENT, (run(*self.notation.line(*ends)), self.circle(rim)))

    def polygons(self, polygons: Iterable[Polygon]) -> list[Reason]:
        """A polygon with a corner that has no name is known by its sides."""
        found = []
        for polygon in polygons:
            named = [corner[0] for corner in polygon if len(corner) == 1]
            if len(polygon) > 4:
                found.append(noun(("regrouping",)))
            elif len(named) < len(polygon):
                corners = zip(polygon, polygon[1:] + polygon[:1], strict=True)
                sides = (
                    one[2:] or (other[:2] if other[1:] else one + other) for one, other in corners
                )
                start = "the angles between " if polygon[3:] else "the triangle formed by "
                found.append(noun((start, *in_a_row(run(*self.notation.line(*e)) for e in sides))))
            elif self._figure.is_triangle(*named[:3]):
                words = fill("quadrilateral {}", named) if named[3:] else fill("{△}", sorted(named))
                found.append(Reason(reasons.ANGLE_SUM, (words,), is_noun=True))
        return distinct(found)

    def citation(self, citation: Citation) -> Prose:
        """A lemma's words, with the names that lines, circles and triangles have here."""
        if citation.name == SECANTS[0]:
            return (*run(*self.around(map(citation.roles.__getitem__, "ABCD"))), " is cyclic")
        if citation.name == INCENTRE_ANGLE:
            on = [citation.roles[role] for role in "ABCI"]
            return meaning("third bisector", [*sorted(on[:3]), on[3]], self.notation.points)
        words = self.filled(citation.words, citation.roles)
        is_idle = citation.name == "half a central angle" and words[-2] == "circle "
        return words[:-3] if is_idle else words  # the centre says which circle is meant

    def _oldest_on(self, vertex: str, end: str) -> str:
        line = self.in_order(self.notation.arguer.lines.through(vertex, end))
        shown = (p for p in line if p in self.notation.arguer.shown)
        return next((point for point in shown if self._figure.apart(point, vertex)), end)

    def filled(self, template: str, roles: Mapping[str, str]) -> Prose:
        found: list[str | Math] = []
        are_paired = len(re.findall("△|triangle", template)) > 1 or "triangles" in template
        for at, part in enumerate(_FIELDS.split(template)):
            points = [roles[role] for role in re.findall(r"\{(\w)\}", part)]
            before = plain(tuple(found[-1:]))
            if at % 2 == 0:
                found.append(part)
            elif part.startswith("circle "):
                found += self.circle(points)
            elif part.startswith("("):
                found.append(self.circle(points)[-1])
            elif part.startswith("△") or before.endswith("triangle "):
                found[-1] = before.removesuffix("triangle ")
                found += run(*(points if are_paired else sorted(points)), sign="△")
            else:
                is_line = len(points) == 2 and (
                    before.endswith("about ")
                    or re.search(re.escape(part) + " is (tangent|the perp)", template)
                )
                points = [*self.notation.line(*points)] if is_line else points
                if before.endswith(("bisectors of ", "same bisector of ")) and part[0] == "∠":
                    points[::2] = (self._oldest_on(points[1], end) for end in points[::2])
                if part + " is a parallelogram" in template:
                    points = [*min(*rotations(points), *rotations(points[::-1]))]
                found += run(*points, sign="∠" * part.startswith("∠"))
        return as_formulas(found)
