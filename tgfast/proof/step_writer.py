"""From reasons to the steps that the checker reads.

A chase of angles must have integer coefficients, so one that does not is split into a chase of a
multiple and a division.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import isqrt, lcm
from typing import Any, NamedTuple

from tgfast.kernels.engine.database import MODULUS
from tgfast.kernels.engine.rows import Row
from tgfast.kernels.engine.rule import Rule
from tgfast.kernels.engine.rules import LAW_OF_SINES
from tgfast.kernels.handlers.ratio_transfer import RESTATED
from tgfast.language.facts import Fact, Predicate, Relation
from tgfast.language.problem import Action
from tgfast.proof.lemmas.library import Lemma
from tgfast.proof.product_steps import Inference
from tgfast.proof.steps import CHASES, CITED, Step

_LARGEST_COEFFICIENT = isqrt(MODULUS // 2)


class Chase(NamedTuple):
    fact: Fact
    row: Row
    weights: Sequence[tuple[int, int]]  # entries, each with a weight modulo MODULUS

    @classmethod
    def of(cls, fact: Fact, row: Row, weights: Sequence[tuple[int, int]]) -> "Chase":
        """For one of the rows that show a fact."""
        if isinstance(fact, Predicate) and not fact.kind.table:
            fact = _plain_fact(fact, row)
        return cls(fact, row, weights)


class Given(NamedTuple):
    fact: Fact
    action: Action | None


class Application(NamedTuple):
    """An instance of a rule, with the chases of its premises."""

    rule: Rule
    points: Sequence[str]
    p: int
    q: int
    chases: Sequence[Chase]

    @property
    def fact(self) -> Fact:
        return self.rule.conclusion_on(self.points, self.p, self.q)


class Target(NamedTuple):
    """A fact to be reached: by chases, or by an entry that states it."""

    fact: Fact
    chases: Sequence[Chase]
    stating: int | None = None


Reason = Given | Application | Chase


def write_steps(
    reasons: Mapping[int, Reason],
    targets: Sequence[Target],
    inferences: Sequence[Inference],
    goals: Sequence[Fact],
    auxiliaries: Collection[Action],
) -> tuple[Step, ...]:
    """Reasons go by entry, and cite only lower ones. The inferences lead on from the targets."""
    writer = _Writer(reasons, auxiliaries)
    for entry in sorted(reasons):
        writer.write_entry(entry)
    for target in targets:
        writer.write_target(target)
    for fact, rule, needs, on in inferences:
        cited = _joined((writer.step_of_fact[need],) for need in needs)
        writer.add(Step(fact, rule, cited, {"on": on} if on else {}))
    return _pruned(writer.steps, [writer.step_of_fact[goal] for goal in goals])


def are_whole(weights: Iterable[tuple[int, int]]) -> bool:
    """Whether the residues of a chase stand for integers, and none for a fraction."""
    return not [w for _, w in weights if _LARGEST_COEFFICIENT < w < MODULUS - _LARGEST_COEFFICIENT]


class _Writer:
    def __init__(self, reasons: Mapping[int, Reason], auxiliaries: Collection[Action]) -> None:
        self._reasons = reasons
        self._auxiliaries = auxiliaries
        self.steps: list[Step] = []
        self.step_of_fact: dict[Fact, int] = {}
        self._steps_of_entry: dict[int, tuple[int, ...]] = {}

    def add(self, step: Step) -> int:
        if step.fact not in self.step_of_fact:
            self.step_of_fact[step.fact] = len(self.steps)
            self.steps.append(step)
        return self.step_of_fact[step.fact]

    def write_entry(self, entry: int) -> None:
        cited: tuple[int, ...]
        match reason := self._reasons[entry]:
            case Given(fact, action):
                rule = "auxiliary" if action in self._auxiliaries else "given"
                cited = (self.add(Step(fact, rule, action=action)),)
            case Application():
                cited = (self._write_application(reason),)
            case Chase():
                cited = self._write_chase(reason)
        self._steps_of_entry[entry] = cited

    def write_target(self, target: Target) -> None:
        fact, chases, stating = target
        if fact not in self.step_of_fact:
            cited = map(self._write_chase, chases) if stating is None else [self._cite([stating])]
            self.add(Step(fact, "definition", _joined(cited)))

    def _cite(self, entries: Iterable[int]) -> tuple[int, ...]:
        return _joined(self._steps_of_entry[entry] for entry in entries)

    def _write_application(self, application: Application) -> int:
        rule, points, p, q, chases = application
        conclusion = application.fact
        if rule.name == RESTATED:
            # Always a step of its own: the other tables cannot see into the one that it cites.
            cited = self._write_chase(chases[0]._replace(fact=conclusion))
            return self.add(Step(conclusion, CHASES[chases[0].row.table], cited))
        instance: dict[str, Any] = {"on": list(points), **rule.remarks}
        if rule.has_numbers:
            instance["ratio"] = str(abs(Fraction(p, q)))
        cited = _joined(map(self._write_chase, chases))
        if isinstance(rule, Lemma):
            return self.add(
                Step(conclusion, CITED, cited, instance, citation=rule.cited_on(points))
            )
        return self.add(Step(conclusion, rule.name, cited, instance))

    def _write_chase(self, chase: Chase) -> tuple[int, ...]:
        """The step to cite for the chased fact; none if it is an identity."""
        fact, row, weights = chase
        if fact in self.step_of_fact:
            return (self.step_of_fact[fact],)
        cited = self._cite(entry for entry, _ in weights)
        if row.table == "log":
            cited += self._laws_of_sines(chase)
        divisor = 1
        if row.table == "direction":
            divisor = lcm(*(_denominator(weight) for _, weight in weights))
        if divisor > 1:
            multiple = self.add(Step(_multiple(fact, row, divisor), "angle chase", cited))
            return (self.add(Step(fact, "divide angle", (multiple,))),)
        if len(cited) <= 1:
            return cited  # a step says the same in other words
        return (self.add(Step(fact, CHASES[row.table], cited)),)

    def _laws_of_sines(self, chase: Chase) -> tuple[int, ...]:
        """One for each pair of a triangle's angles whose sines the chase leaves over."""
        leftover: Counter[tuple[frozenset[str], str]] = Counter()
        weighted = [(self._reasons[entry].fact, weight) for entry, weight in chase.weights]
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
                laws.append(self.add(Step(law, LAW_OF_SINES.name, (), {"on": on})))
        return tuple(laws)


def _joined(citations: Iterable[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple(sorted({step for steps in citations for step in steps}))


def _plain_fact(compound: Predicate, row: Row) -> Predicate:
    """What one row of a compound fact says by itself."""
    points = tuple(point for _, ends in row.terms for point in ends)
    table = "direction" if row.table == "direction" else "log"
    for part in _equations(compound):
        if (part.kind.table, part.points) == (table, points):
            return part
    # The rows of lines, circles and similar triangles have no constant.
    names = ("para", "eqangle") if table == "direction" else ("cong", "eqratio")
    return Predicate(names[len(row.terms) == 4], points)


def _equations(fact: Predicate) -> list[Predicate]:
    return [fact] if fact.kind.table else [each for p in fact.parts for each in _equations(p)]


def _multiple(fact: Fact, row: Row, factor: int) -> Relation:
    constant = fact.equals if isinstance(fact, Relation) else fact.constant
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
