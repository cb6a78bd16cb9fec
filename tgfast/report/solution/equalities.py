"""What cited facts offer to a chain: single equalities, each enough for one link."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from tgfast.checker.interface import ProofFigure, Row
from tgfast.language.facts import Fact, Predicate, Quantity, Relation, renamed
from tgfast.language.incidence import Incidence
from tgfast.report.solution.expressions import Lines
from tgfast.report.solution.fact_kinds import kind_of, tables_of

_LARGEST_CIRCLE = 16  # its equal angles grow as the fourth power of its points


class Equality(NamedTuple):
    """The terms and the constant add up to 0, or for ratios multiply to 1."""

    terms: Row  # directions go by whole lines
    constant: Fraction
    forms: tuple[Fact, ...]  # ways to write it
    sources: tuple[int, ...]  # steps


def equalities(
    figure: ProofFigure, facts: Mapping[int, Fact], table: Quantity, lines: Lines
) -> list[Equality]:
    facts = {index: renamed(fact, lines.point) for index, fact in facts.items()}
    offers: list[tuple[Fact, tuple[int, ...]]] = [
        (form, (i,)) for i, fact in facts.items() for form in _parts(figure, fact, table)
    ]
    if table == "direction":
        offers += [*_inscribed(facts, lines), *_at_centres(figure, facts)]
    else:
        offers += _radii(facts)
    found: dict[object, Equality] = {}
    for form, sources in offers:
        for equation in figure.consequences(form, table):
            terms = lines.terms_of(equation)
            sign = 1 if terms and terms[min(terms)] > 0 else -1
            key = frozenset((variable, sign * count) for variable, count in terms.items())
            known = found.setdefault(key, Equality(terms, equation.constant, (), sources))
            if known.sources == sources:
                found[key] = known._replace(forms=(*known.forms, form))
    return [each for each in found.values() if each.terms]


def _parts(figure: ProofFigure, fact: Fact, table: Quantity) -> Iterator[Fact]:
    """Facts of one equation each. Those of lines and circles are made apart from these."""
    kind, points = kind_of(fact), fact.points
    if kind in ("simtri", "contri"):
        sign = figure.turn(*points[:3]) * figure.turn(*points[3:])
        for i in range(3):
            (a, b, c), (x, y, z) = (half[i:] + half[:i] for half in (points[:3], points[3:]))
            yield Predicate("eqangle", (a, b, a, c, *((x, y, x, z) if sign > 0 else (x, z, x, y))))
            if kind == "contri":
                yield Predicate("cong", (a, b, x, y))
            elif table == "log":
                yield Predicate("eqratio", (a, b, a, c, x, y, x, z))
                yield Predicate("eqratio", (a, b, x, y, a, c, x, z))
    elif kind in ("midp", "circle"):
        centre, *rim = points
        yield from (Predicate("cong", (centre, a, centre, b)) for a, b in combinations(rim, 2))
        for end in rim * (kind == "midp"):
            yield Predicate("rconst", (*rim, centre, end), Fraction(2))
    elif isinstance(fact, Predicate) and fact.kind.parts:
        yield from (each for part in fact.parts for each in _parts(figure, part, table))
    elif tables_of(fact):
        yield fact


def _inscribed(facts: Mapping[int, Fact], lines: Lines) -> Iterator[tuple[Fact, tuple[int, ...]]]:
    rims = {index: set(fact.points) for index, fact in facts.items() if kind_of(fact) == "cyclic"}
    for circle in (set(c.through) for c in Incidence(facts.values(), lines.is_apart).circles()):
        if len(circle) > _LARGEST_CIRCLE:
            continue
        members = tuple(index for index, rim in rims.items() if rim <= circle)
        for a, b in combinations(sorted(circle), 2):
            viewers = [p for p in sorted(circle) if lines.is_apart(p, a) and lines.is_apart(p, b)]
            for c, d in combinations(viewers, 2):
                alone = tuple(index for index in members if rims[index] >= {a, b, c, d})
                yield Predicate("eqangle", (c, a, c, b, d, a, d, b)), alone[:1] or members


def _radii(facts: Mapping[int, Fact]) -> Iterator[tuple[Fact, tuple[int, ...]]]:
    """OA = OC, from OA = OB and OB = OC."""
    radii = {
        i: f.points for i, f in facts.items() if kind_of(f) == "cong" and len(set(f.points)) == 3
    }
    for (first, one), (second, other) in combinations(radii.items(), 2):
        centre, ends = max(one, key=one.count), sorted(set(one) ^ set(other))
        if other.count(centre) == 2 and len(ends) == 2:
            yield Predicate("cong", (centre, ends[0], centre, ends[1])), (first, second)


def _at_centres(
    figure: ProofFigure, facts: Mapping[int, Fact]
) -> Iterator[tuple[Fact, tuple[int, ...]]]:
    """∡POQ = 2 ∡PVQ, where two cited facts about the radii add up to this better known form."""
    for index, fact in facts.items():
        match fact:
            case Relation("direction", ((1, (o, a)), (1, (b, c)), (-1, _), (-1, _)), _):
                pass
            case _:
                continue
        for other, second in facts.items():
            if other != index and set(second.points) <= {o, a, b, c} and o in second.points:
                for p, q, v in ((a, b, c), (b, c, a), (a, c, b)):
                    arms = ((1, (o, q)), (-1, (o, p)), (-2, (v, q)), (2, (v, p)))
                    double = Relation(
                        "direction", tuple((Fraction(n), arm) for n, arm in arms), Fraction(0)
                    )
                    is_proper = all(figure.apart(*arm) for _, arm in arms)
                    if is_proper and figure.follows(double, [fact, second], "direction"):
                        yield double, (index, other)
