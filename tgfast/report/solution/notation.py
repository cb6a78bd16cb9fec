"""How one solution writes its angles, lines and facts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from tgfast.language.facts import AngleEquation, Claim, Fact, Points, Predicate
from tgfast.language.problem import Problem
from tgfast.report.document import Math, Prose
from tgfast.report.solution.arguer import Arguer
from tgfast.report.solution.equalities import as_two_lines
from tgfast.report.solution.expressions import Expression, Sides, sides_of
from tgfast.report.solution.fact_kinds import bisected, is_power, kind_of
from tgfast.report.solution.ordinary_angles import (
    AngleSum,
    Letters,
    divided,
    equations,
    in_ordinary_angles,
    size_of,
    write_angle_sum,
)
from tgfast.report.solution.phrases import bisects, claim

# Stands for equations with an angle between two lines, which are not tested in other figures.
AS_DRAWN = AngleEquation((), Fraction(0))
_MOST_HALVES = 2  # of angles in a chain; with more, it is divided only at its end
_WORTH_LETTERS = 3  # angles of the triangle inside chains


@dataclass
class Notation:
    """It keeps account of what it has written, for others to test in other figures."""

    arguer: Arguer
    line_names: Sequence[tuple[str, str]]  # as the statement writes them
    is_ordinary: bool
    letters: Letters | None = None
    is_terse: bool = False  # a long solution spells out less of each chain
    local: Collection[Claim] = ()  # what is known to fail in other figures
    written: list[Claim] = field(default_factory=list)
    ventured: list[Claim] = field(default_factory=list)  # written only unless it is local
    lettered: list[tuple[Fraction, str]] = field(default_factory=list)  # each use of a letter
    has_directed: bool = False
    has_reflex: bool = False  # a sum with over 180° in it, which directed angles would spare

    @property
    def points(self) -> Points:
        return self.arguer.roles.figure.points

    def may_say(self, claim: Claim) -> bool:
        self.ventured.append(claim)
        return claim not in self.local

    def take_order(self, *corner: str) -> None:
        """What is written needs the middle one of these points between the others, or not."""
        size = Fraction(round(size_of(self.points, corner)))
        self.written += [AngleEquation(((Fraction(1), corner),), size)] * (corner[0] != corner[2])

    def line(self, a: str, b: str) -> tuple[str, str]:
        """By the name that the statement gave it."""
        if (a, b) in self.line_names or (b, a) in self.line_names:
            return (a, b) if (a, b) in self.line_names else (b, a)
        line = set(self.arguer.lines.through(a, b))
        return next((name for name in self.line_names if line.issuperset(name)), (a, b))

    def chain(self, expressions: Sequence[Expression], factor: int = 1) -> list[str]:
        """An angle is divided as an ordinary one, since a directed one has several halves."""
        if expressions[0].table != "direction":
            return [*map(str, expressions)]
        expressions = [*map(self._with_line_names, expressions)]
        if not self.is_ordinary and factor == 1:
            self.has_directed = True
            return [*map(str, expressions)]
        sums = in_ordinary_angles(expressions, self.points)
        halves = [corner for each in sums for count, corner in each.terms if count % factor]
        unlettered = sum(not (self.letters and self.letters.of(corner)) for corner in halves)
        if not halves or (factor == 2 and unlettered <= _MOST_HALVES):
            sums = divided(sums, factor)
        if any(corner[3:] for each in sums for _, corner in each.terms):
            self.written.append(AS_DRAWN)
        else:
            self.written += equations(sums)
        self.has_reflex |= any(each.constant > 1 for each in sums)
        texts = [write_angle_sum(each) for each in sums]
        ends = {write_angle_sum(sums[at], self.letters): texts[at] for at in (0, -1)}
        inner = (write_angle_sum(each, self._letters_for(each)) for each in sums[1:-1])
        return [texts[0], *(ends.get(text, text) for text in inner), texts[-1]]

    def _letters_for(self, angles: AngleSum) -> Letters | None:
        is_sum = len(angles.terms) + bool(angles.constant) > 1 or any(
            n != 1 for n, _ in angles.terms
        )
        if not (self.letters and is_sum):
            return None
        assumed = [each for _, corner in angles.terms for each in self.letters.equation(corner)]
        self.written += assumed
        self.lettered += [part[:2] for _, c in angles.terms if (part := self.letters.of(c))]
        return self.letters

    @property
    def has_idle_letters(self) -> bool:
        """They pay where several angles of the triangle, or their halves, come together."""
        kinds = {(abs(share), letter) for share, letter in self.lettered}
        return bool(self.letters) and (len(self.lettered) < _WORTH_LETTERS or len(kinds) < 2)

    def _with_line_names(self, expression: Expression) -> Expression:
        terms = tuple(
            (n, p if set(p[:2]) & set(p[2:]) else self.line(*p[:2]) + self.line(*p[2:]))
            for n, p in expression.terms
        )
        return expression._replace(terms=terms)

    def of_two_lines(self, sides: Sides) -> Prose:
        """Nothing unless these equal angles only say that they are parallel or perpendicular."""
        fact = as_two_lines(sides, self.arguer.lines)
        return self.fact(fact) if fact else ()

    def fact(self, fact: Fact) -> Prose:
        fact = self.arguer.in_shown_points(fact)
        kind, points, figure = kind_of(fact), fact.points, self.arguer.roles.figure
        if kind == "perp" or (kind == "para" and len(set(points)) == 4):
            return claim(Predicate(kind, self.line(*points[:2]) + self.line(*points[2:])))
        if (on := bisected(fact)) and figure.is_triangle(*on[:3]):
            words = bisects(on, self.points)
            self.written += [] if self.is_ordinary else [fact]
            return words
        if kind in ("eqangle", "aconst", "direction") and (
            s := self.arguer.roles.sums.get(fact) or sides_of(figure, fact, "direction")
        ):
            self.written += [] if self.is_ordinary else [fact]
            return (Math(" = ".join(self.chain(s))),)
        self.written.append(fact)
        is_ratio = kind in ("eqratio", "rconst", "log", "square") and not is_power(fact)
        if is_ratio and (sides := sides_of(figure, fact, "square" if kind == "square" else "log")):
            return (Math(str(sides)),)
        return claim(fact)


def has_ordinary_angles(problem: Problem) -> bool:
    """Whether it gives or asks for sizes of angles, which a mirror negates if they are directed."""
    for each in (*problem.hypotheses, *problem.goals):
        if isinstance(each, AngleEquation) or getattr(each, "asks", "") == "angle":
            return True
        if isinstance(each, Predicate) and each.name == "aconst" and 2 * each.constant % 1:
            return True
    return False
