"""Backward tracing: from known facts to the steps that prove them.

The database logs only instances of rules. Their premises are explained here, on request, as
chases in its tables. A chase of angles must have integer coefficients, so one that does not is
split into a chase of a multiple and a division.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import isqrt, lcm
from typing import Any, NamedTuple

from tgfast.kernels.database import MODULUS
from tgfast.kernels.rows import Row
from tgfast.kernels.rule import Rule
from tgfast.kernels.rules import LAW_OF_SINES, RESTATED, RULES
from tgfast.kernels.templates import premise_rows
from tgfast.language.facts import Fact, Predicate, Relation
from tgfast.language.problem import Action
from tgfast.proof.product_steps import Inference, product_inferences
from tgfast.proof.reasoner import Reasoner
from tgfast.proof.steps import Step

_CHASES = {
    "direction": "angle chase",
    "log": "ratio chase",
    "length": "length chase",
    "square": "square chase",
}
_COMPOUND = frozenset({"coll", "cyclic", "midp", "circle", "simtri", "contri"})
_LARGEST_COEFFICIENT = isqrt(MODULUS // 2)


class _Chase(NamedTuple):
    fact: Fact
    row: Row
    weights: list[tuple[int, int]]  # entries, each with a weight modulo MODULUS


def trace(
    reasoner: Reasoner, goals: Sequence[Fact], auxiliaries: Collection[Action] = ()
) -> tuple[Step, ...]:
    """Steps that reach each of the goals, which must be known."""
    return _Tracer(reasoner, auxiliaries).prove(goals)


class _Tracer:
    def __init__(self, reasoner: Reasoner, auxiliaries: Collection[Action]) -> None:
        self._reasoner = reasoner
        self._auxiliaries = auxiliaries
        self._steps: list[Step] = []
        self._step_of_fact: dict[Fact, int] = {}
        self._step_of_entry: dict[int, int] = {}

    def prove(self, goals: Sequence[Fact]) -> tuple[Step, ...]:
        inferences = [inference for goal in goals for inference in self._inferences(goal)]
        inferred = {inference.fact for inference in inferences}
        premises = [fact for inference in inferences for fact in inference.premises]
        given = {fact for fact, _ in self._reasoner.givens.values()}
        self._write_known([f for f in (*premises, *goals) if f in given or f not in inferred])
        for fact, rule, needs, on in inferences:
            cited = _joined((self._step_of_fact[need],) for need in needs)
            self._add(Step(fact, rule, cited, {"on": on} if on else {}))
        return _pruned(self._steps, [self._step_of_fact[goal] for goal in goals])

    def _inferences(self, goal: Fact) -> Iterable[Inference]:
        """What it takes beyond the tables to reach a goal."""
        if isinstance(goal, Relation) and self._reasoner.stating(goal) is None:
            model = self._reasoner.model_of(goal)
            return product_inferences(self._reasoner, goal, model) if model else ()
        return ()

    def _write_known(self, goals: Sequence[Fact]) -> None:
        stated = [self._reasoner.stating(goal) for goal in goals]
        plans = [
            (goal, self._chases(goal, self._known_rows(goal)) if entry is None else [], entry)
            for goal, entry in zip(goals, stated, strict=True)
        ]
        wanted = [entry for entry in stated if entry is not None]
        wanted += [entry for _, chases, _ in plans for entry in _entries(chases)]
        for entry, chases in sorted(self._reasons(wanted).items()):
            self._step_of_entry[entry] = self._write_entry(entry, chases)
        for goal, chases, stating in plans:
            if goal not in self._step_of_fact:
                cited = (
                    map(self._write_chase, chases) if stating is None else [self._cite([stating])]
                )
                self._add(Step(goal, "definition", _joined(cited)))

    def _known_rows(self, fact: Fact) -> list[Row]:
        rows = self._reasoner.known_rows(fact)
        if rows is None:
            raise ValueError(f"{fact} is not known")
        return rows

    def _chases(self, fact: Fact, rows: list[Row]) -> list[_Chase]:
        reasoner = self._reasoner
        is_compound = isinstance(fact, Predicate) and fact.name in _COMPOUND
        return [
            _Chase(
                _plain_fact(row) if is_compound else fact,
                row,
                reasoner.database.explain(*reasoner.numbered(row)),
            )
            for row in rows
        ]

    def _instance(self, entry: int) -> tuple[Rule, list[str], int, int]:
        rule, numbers, p, q = self._reasoner.database.entry(entry)
        return RULES[rule], [self._reasoner.names[number] for number in numbers], p, q

    def _fact_of(self, entry: int) -> Fact:
        if entry in self._reasoner.givens:
            return self._reasoner.givens[entry][0]
        rule, points, p, q = self._instance(entry)
        return rule.conclusion_on(points, p, q)

    def _reasons(self, wanted: list[int]) -> dict[int, list[_Chase]]:
        """For each entry that these depend on, the chases of its premises."""
        reasons: dict[int, list[_Chase]] = {}
        shape = self._reasoner.shape
        while wanted:
            entry = wanted.pop()
            if entry in reasons:
                continue
            reasons[entry] = []
            if entry not in self._reasoner.givens:
                rule, points, p, q = self._instance(entry)
                for premise in rule.premises_on(points, p, q):
                    reasons[entry] += self._chases(premise, premise_rows(premise, shape))
                wanted += _entries(reasons[entry])
        return reasons

    def _add(self, step: Step) -> int:
        if step.fact not in self._step_of_fact:
            self._step_of_fact[step.fact] = len(self._steps)
            self._steps.append(step)
        return self._step_of_fact[step.fact]

    def _cite(self, entries: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted({self._step_of_entry[entry] for entry in entries}))

    def _write_entry(self, entry: int, chases: list[_Chase]) -> int:
        if entry in self._reasoner.givens:
            fact, action = self._reasoner.givens[entry]
            reason = "auxiliary" if action in self._auxiliaries else "given"
            return self._add(Step(fact, reason, action=action))
        rule, points, p, q = self._instance(entry)
        conclusion = rule.conclusion_on(points, p, q)
        if rule.name == RESTATED:
            # Always a step of its own: the other tables cannot see into the one that it cites.
            cited = self._write_chase(chases[0]._replace(fact=conclusion))
            return self._add(Step(conclusion, _CHASES[chases[0].row.table], cited))
        instance: dict[str, Any] = {"on": points, **rule.remarks}
        if rule.has_numbers:
            instance["ratio"] = str(abs(Fraction(p, q)))
        cited = _joined(map(self._write_chase, chases))
        return self._add(Step(conclusion, rule.name, cited, instance))

    def _write_chase(self, chase: _Chase) -> tuple[int, ...]:
        """The step to cite for the chased fact; none if it is an identity."""
        fact, row, weights = chase
        if fact in self._step_of_fact:
            return (self._step_of_fact[fact],)
        cited = self._cite(entry for entry, _ in weights)
        if row.table == "log":
            cited += self._laws_of_sines(chase)
        divisor = 1
        if row.table == "direction":
            divisor = lcm(*(_denominator(weight) for _, weight in weights))
        if divisor > 1:
            multiple = self._add(Step(_multiple(fact, row, divisor), "angle chase", cited))
            return (self._add(Step(fact, "divide angle", (multiple,))),)
        if len(cited) <= 1:
            return cited  # a step says the same in other words
        return (self._add(Step(fact, _CHASES[row.table], cited)),)

    def _laws_of_sines(self, chase: _Chase) -> tuple[int, ...]:
        """One for each pair of a triangle's angles whose sines the chase leaves over."""
        leftover: Counter[tuple[frozenset[str], str]] = Counter()
        weighted = [(self._fact_of(entry), weight) for entry, weight in chase.weights]
        for fact, weight in [*weighted, (chase.fact, -1)]:
            for count, points in fact.terms if isinstance(fact, Relation) else ():
                if len(points) == 3:
                    leftover[frozenset(points), points[1]] += int(count) * weight
        first_vertex: dict[frozenset[str], str] = {}
        laws = []
        for (triangle, vertex), total in leftover.items():
            if total % MODULUS and first_vertex.setdefault(triangle, vertex) != vertex:
                (third,) = triangle - {first_vertex[triangle], vertex}
                on = [third, *sorted((first_vertex[triangle], vertex))]
                law = LAW_OF_SINES.conclusion_on(on, 1, 1)
                laws.append(self._add(Step(law, LAW_OF_SINES.name, (), {"on": on})))
        return tuple(laws)


def _entries(chases: Iterable[_Chase]) -> list[int]:
    return [entry for chase in chases for entry, _ in chase.weights]


def _joined(citations: Iterable[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple(sorted({step for steps in citations for step in steps}))


def _plain_fact(row: Row) -> Predicate:
    """What one row of a compound fact says by itself."""
    points = tuple(point for _, ends in row.terms for point in ends)
    names = ("para", "eqangle") if row.table == "direction" else ("cong", "eqratio")
    return Predicate(names[len(row.terms) == 4], points)


def _multiple(fact: Fact, row: Row, factor: int) -> Relation:
    if isinstance(fact, Relation):
        constant = fact.equals
    else:
        constant = Fraction(1, 2) if fact.name == "perp" else fact.value or Fraction(0)
    terms = tuple((Fraction(count * factor), points) for count, points in row.terms)
    return Relation("direction", terms, constant * factor % 1)


def _denominator(residue: int) -> int:
    """Of the small fraction with this residue, by the extended Euclidean algorithm."""
    previous, remainder, previous_factor, factor = MODULUS, residue, 0, 1
    while remainder > _LARGEST_COEFFICIENT:
        quotient = previous // remainder
        previous, remainder = remainder, previous - quotient * remainder
        previous_factor, factor = factor, previous_factor - quotient * factor
    return abs(factor)


def _pruned(steps: list[Step], goals: list[int]) -> tuple[Step, ...]:
    """Without the steps that became needless when a fact turned out to be stated already."""
    needed = set(goals)
    for index in reversed(range(len(steps))):
        if index in needed:
            needed.update(steps[index].premises)
    renumbered = {old: new for new, old in enumerate(sorted(needed))}
    return tuple(
        replace(steps[old], premises=tuple(renumbered[step] for step in steps[old].premises))
        for old in renumbered
    )
