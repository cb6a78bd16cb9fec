"""A chase as a chain: each link applies one equality, in the order that keeps the lines short.

The cited facts offer single equalities, each enough for one link.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import lcm
from typing import NamedTuple

from tgfast.checker.interface import ProofFigure, Row, combine, common_names
from tgfast.language.facts import Fact, Predicate, Quantity, Relation, renamed
from tgfast.language.incidence import Incidence
from tgfast.report.solution.expressions import Angle, Expression, Lines, Sides, in_angles
from tgfast.report.solution.fact_kinds import corresponding, is_line, kind_of, tables_of
from tgfast.report.solution.linear_combination import sparse_weights

_Offer = tuple[Fact, tuple[int, ...]]  # with the steps that give it
_LARGEST_CIRCLE = 16  # its equal angles grow as the fourth power of its points

_BEAM = 12
_MOST_FACTS = 160
_MOST_LINKS = 48  # nobody reads a longer chain, and ordering one takes cubic time


class Equality(NamedTuple):
    """The terms and the constant add up to 0, or for ratios multiply to 1."""

    terms: Row  # directions go by whole lines
    constant: Fraction
    forms: tuple[Fact, ...]  # ways to write it
    sources: tuple[int, ...]  # steps


def _equalities(
    figure: ProofFigure, facts: Mapping[int, Fact], table: Quantity, lines: Lines
) -> list[Equality]:
    facts = {index: renamed(fact, lines.point) for index, fact in facts.items()}
    offers: list[_Offer] = [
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
        for angle, side, *ratios in corresponding(figure, points):
            yield from (angle, side) if kind == "contri" else (angle, *ratios * (table == "log"))
    elif kind in ("midp", "circle"):
        centre, *rim = points
        yield from (Predicate("cong", (centre, a, centre, b)) for a, b in combinations(rim, 2))
        for end in rim * (kind == "midp"):
            yield Predicate("rconst", (*rim, centre, end), Fraction(2))
    elif isinstance(fact, Predicate) and fact.kind.parts:
        yield from (each for part in fact.parts for each in _parts(figure, part, table))
    elif tables_of(fact):
        yield fact


def _inscribed(facts: Mapping[int, Fact], lines: Lines) -> Iterator[_Offer]:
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


def _radii(facts: Mapping[int, Fact]) -> Iterator[_Offer]:
    """OA = OC, from OA = OB and OB = OC."""
    radii = {
        i: f.points for i, f in facts.items() if kind_of(f) == "cong" and len(set(f.points)) == 3
    }
    for (first, one), (second, other) in combinations(radii.items(), 2):
        centre, ends = max(one, key=one.count), sorted(set(one) ^ set(other))
        if other.count(centre) == 2 and len(ends) == 2:
            yield Predicate("cong", (centre, ends[0], centre, ends[1])), (first, second)


def _at_centres(figure: ProofFigure, facts: Mapping[int, Fact]) -> Iterator[_Offer]:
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
                    terms = tuple((Fraction(n), arm) for n, arm in arms)
                    double = Relation("direction", terms, Fraction(0))
                    is_proper = all(figure.apart(*arm) for _, arm in arms)
                    if is_proper and figure.follows(double, [fact, second], "direction"):
                        yield double, (index, other)


class Move(NamedTuple):
    result: Expression
    equality: Fact  # written so that its left side is what gives way
    sources: tuple[int, ...]
    lines: tuple[int, ...]  # steps that show lines which the link names in more than one way
    is_evident: bool  # the link is this very equality, with nothing around it
    size: int  # the lines or lengths that the equality ties


class Chain(NamedTuple):
    """With no moves, the two sides differ only in the points that name their lines."""

    sides: Sides
    moves: tuple[Move, ...]
    coincidences: tuple[int, ...]  # the steps by which two names are one point
    lines: tuple[int, ...] = ()  # and those that show the lines, if there are no moves

    @property
    def sources(self) -> list[int]:
        linked = (index for move in self.moves for index in move.sources + move.lines)
        return [*linked, *self.coincidences, *self.lines]


class Chainer:
    """Makes chains from one set of cited facts."""

    def __init__(self, figure: ProofFigure, facts: Mapping[int, Fact], lines: Lines) -> None:
        self._figure, self._facts = figure, facts
        self._coincidences = tuple(i for i, fact in facts.items() if kind_of(fact) == "same")
        aliases = common_names(facts.values())
        self._given_lines = Lines(lines.lines(), lines.is_apart, aliases) if aliases else lines
        self._shown_lines = {
            index: fact.points
            for index, fact in facts.items()
            if is_line(fact)
            and not self._given_lines.is_collinear([aliases.get(p, p) for p in fact.points])
        }
        self._lines = self._given_lines.including(self._shown_lines.values())
        self._offered: dict[Quantity, list[Equality]] = {}

    def chain(self, sides: Sides) -> Chain | None:
        """None if the facts do not give it in that table, or are too many."""
        if len(self._facts) > _MOST_FACTS:
            return None
        table, lines = sides.left.table, self._lines
        if table == "direction" and len(sides.left.terms) + len(sides.right.terms) > 1:
            sides = Sides(*(side.without_flat_angles(self._given_lines) for side in sides))
        wanted = combine(1, sides.right.row(lines), -1, sides.left.row(lines))
        if not wanted and _is_balanced(sides, []):
            return Chain(sides, (), self._coincidences, self._lines_for(*sides, None, 0))
        if table not in self._offered:
            self._offered[table] = _equalities(self._figure, self._facts, table, lines)
        offered = self._offered[table]
        weights = sparse_weights(wanted, [each.terms for each in offered], table == "direction")
        if weights is None or len(weights) > _MOST_LINKS:
            return None
        scale = lcm(*(weight.denominator for weight in weights.values()))
        sides = sides.times(scale)
        used = [(int(weight * scale), offered[index]) for index, weight in weights.items()]
        if table == "direction" and any(sum(each.terms.values()) for _, each in used):
            return None  # a direction by itself is not an angle
        if not _is_balanced(sides, used):
            return None
        moves = self._moves(sides, self._ordered(sides.left.row(lines), used, table))
        return Chain(sides, tuple(moves), self._coincidences)

    def _ordered(
        self, start: Row, used: Sequence[tuple[int, Equality]], table: Quantity
    ) -> list[tuple[int, Equality]]:
        """A beam search for the order whose lines are shortest in all."""
        beam: list[tuple[float, tuple[int, ...], Row]] = [(0.0, (), start)]
        for _ in used:
            best: dict[frozenset[int], tuple[float, tuple[int, ...], Row]] = {}
            for price, order, row in beam:  # cheapest first, and a set of moves fixes its row
                for index, (weight, equality) in enumerate(used):
                    if index not in order and (key := frozenset((*order, index))) not in best:
                        after = combine(1, row, weight, equality.terms)
                        best[key] = price + _clutter(after, table), (*order, index), after
            beam = sorted(best.values(), key=lambda each: each[:2])[:_BEAM]
        return [used[index] for index in beam[0][1]]

    def _moves(self, sides: Sides, used: Sequence[tuple[int, Equality]]) -> Iterator[Move]:
        lines, table = self._lines, sides.left.table
        rows = [sides.left.row(lines)]
        for weight, equality in used:
            rows.append(combine(1, rows[-1], weight, equality.terms))
        forms = [self._facing(rows[i], rows[i + 1], *each) for i, each in enumerate(used)]
        before = sides.left
        for index, (weight, equality) in enumerate(used):
            form, after = forms[index], sides.right
            constant = _constant_after(table, before.constant, weight, equality)
            if index + 1 < len(used):
                liked = [*_halves(form)[1:], *(points for _, points in before.terms)]
                liked += [*_halves(forms[index + 1])[:1], *(p for _, p in sides.right.terms)]
                after = self._written(table, rows[index + 1], constant, liked).aligned_with(before)
            is_evident = abs(weight) == 1 and self._is_bare(
                table, form, equality, rows[index : index + 2]
            )
            shown = self._lines_for(before, after, form, weight)
            yield Move(after, form, equality.sources, shown, is_evident, len(equality.terms))
            before = after

    def _is_bare(self, table: Quantity, form: Fact, equality: Equality, rows: list[Row]) -> bool:
        if table == "direction" and _halves(form):
            return [self._row_of(table, half) for half in _halves(form)] == rows
        return all(row.keys() <= equality.terms.keys() for row in rows)

    def _lines_for(
        self, before: Expression, after: Expression, form: Fact | None, weight: int
    ) -> tuple[int, ...]:
        """As few of the derived lines as make the link follow."""
        if before.table != "direction" or not self._shown_lines:
            return ()

        def follows(steps: Sequence[int]) -> bool:
            lines = self._given_lines.including(self._shown_lines[index] for index in steps)
            change = combine(1, after.row(lines), -1, before.row(lines))
            row = lines.terms_of(self._figure.equation(form)) if form else {}
            return any(not combine(1, change, sign * weight, row) for sign in (1, -1))

        needed = list(self._shown_lines)
        for index in self._shown_lines:
            if follows(fewer := [each for each in needed if each != index]):
                needed = fewer
        return tuple(needed)

    def _written(
        self, table: Quantity, row: Row, constant: Fraction, liked: Sequence[tuple[str, ...]]
    ) -> Expression:
        if table == "direction":
            favoured = [point for angle in liked for point in angle]
            return Expression(table, in_angles(row, liked, self._lines, favoured), constant)
        spellings = [part for each in liked for part in (each, each[:2], each[2:])]
        spelling = {min(part, part[::-1]): part for part in reversed(spellings)}
        return Expression(table, tuple((n, spelling.get(v, v)) for v, n in row.items()), constant)

    def _row_of(self, table: Quantity, half: Angle) -> Row:
        terms = ((1, half),) if table == "direction" else ((1, half[:2]), (-1, half[2:]))
        return Expression(table, terms, Fraction(0)).row(self._lines)

    def _facing(self, before: Row, after: Row, weight: int, equality: Equality) -> Fact:
        """The form whose left side leaves the plainest rest when it is taken from the line."""
        kind = kind_of(equality.forms[0])
        if kind not in ("eqangle", "eqratio"):
            return equality.forms[0]
        table: Quantity = "direction" if kind == "eqangle" else "log"
        change = combine(1, after, -1, before)

        def fit(form: Fact) -> tuple[bool, float, int]:
            old, new = (self._row_of(table, half) for half in _halves(form))
            is_forwards = _overlap(combine(1, new, -1, old), change) > 0
            untouched = combine(1, before, -abs(weight), old)
            return is_forwards, -_clutter(untouched, table), _overlap(old, before)

        turned = (
            Predicate(kind, tuple(p for i in order for p in form.points[2 * i : 2 * i + 2]))
            for form in equality.forms
            if kind_of(form) == kind
            for order in ((0, 1, 2, 3), (1, 0, 3, 2), (2, 3, 0, 1), (3, 2, 1, 0))
        )
        return max(turned, key=fit)


def _constant_after(table: Quantity, before: Fraction, weight: int, equality: Equality) -> Fraction:
    if table == "log":
        return before * equality.constant**weight
    return (before + weight * equality.constant) % 1


def _is_balanced(sides: Sides, used: Sequence[tuple[int, Equality]]) -> bool:
    """Whether the constants agree too: a test for congruent triangles may well be false."""
    table, constant = sides.left.table, sides.left.constant
    for weight, equality in used:
        constant = _constant_after(table, constant, weight, equality)
    difference = constant - sides.right.constant
    return (difference if table == "log" else difference % 1) == 0


def _halves(form: Fact) -> list[Angle]:
    is_proportion = kind_of(form) in ("eqangle", "eqratio")
    return [form.points[:4], form.points[4:]] if is_proportion else []


def _overlap(part: Row, whole: Row) -> int:
    return sum(count * whole.get(variable, 0) > 0 for variable, count in part.items())


def _clutter(row: Row, table: Quantity) -> float:
    """An angle whose lines do not meet at a named point is hard to see."""
    if table != "direction":
        return len(row)
    stray = sum(
        all(set(line).isdisjoint(other) for other in row if row[other] * count < 0)
        for line, count in row.items()
    )
    return len(row) + 0.6 * stray
