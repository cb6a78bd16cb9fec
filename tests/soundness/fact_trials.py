"""Closes a diagram under both rule sets, and tests all that is derived on fresh figures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Self

import numpy as np

from soundness.derived_facts import Derived, Form
from soundness.diagrams import Diagram
from soundness.equations import NAMES, Equation, Places
from soundness.findings import Findings
from soundness.fresh_figures import (
    PUSHES,
    ROUGH,
    Fresh,
    deciding_figures,
    precise_figures,
    pushes,
    rough_figures,
)
from soundness.sketches import twin_count
from soundness.systems import Array, System
from tgfast.language.facts import Fact
from tgfast.proof.reasoner import Reasoner
from tgfast.proof.rule_sets import RULE_SETS, RuleSet

DIAGRAMS, WITH_TWINS = "diagrams", "diagrams with coincident points"
TOUCHING = "diagrams at a double root, tested less finely"
CONCLUSIONS, TIES, ROWS = "logged conclusions", "members of classes", "rows of tables"
RETESTED = "facts that failed after a push, and were tested very near"
FALSE = "FALSE FACTS"
UNDECIDED = "UNDECIDED FACTS"
SPECIALNESS = ("by hypothesis only", "by accident", "nearly, by accident")

_BROKEN = 1e-6  # the error by which a fresh figure clearly lacks an accident
_UNDONE_SHARE, _STEPWISE_SHARE = 0.2, 0.3


@dataclass(frozen=True)
class Trial:
    """A diagram as the engine sees it, with figures of its hypotheses. The first is its own."""

    diagram: Diagram
    special: Places  # where the accidents are exact
    hypotheses: System
    fresh: Fresh
    random: Random
    generator: np.random.Generator

    @classmethod
    def of(cls, diagram: Diagram, random: Random) -> Self | None:
        generator, special = np.random.default_rng(random.getrandbits(64)), diagram.figure.tolist()
        hypotheses = System.of_facts(diagram.hypotheses, special)
        # A near miss lies on the way to the fresh figures, which so keep its inequalities.
        ways = pushes(generator, len(special), 1 if diagram.miss else 1 + len(PUSHES))
        fresh = rough_figures(hypotheses, diagram.figure[:, None] + ways * (diagram.miss, *PUSHES))
        if fresh is None:
            return None
        diagram = replace(diagram, figure=fresh.figures[:, 0])
        return cls(diagram, special, hypotheses, fresh, random, generator)

    @property
    def is_touching(self) -> bool:
        return self.fresh.tolerance > ROUGH.tolerance

    def precise(self) -> Fresh | None:
        return precise_figures(self.hypotheses, self.diagram.figure, self.generator)

    def judge(self, findings: Findings) -> Reasoner:
        """Returns one of the closed databases."""
        derived, reasoners = Derived(self.diagram.figure.tolist()), []
        for rules in RULE_SETS.values():
            reasoners.append(self._closed(rules))
            derived.add(reasoners[-1].database)
        findings.counts[DIAGRAMS] += 1
        findings.counts[WITH_TWINS] += twin_count(self.special) > 0
        findings.counts[TOUCHING] += self.is_touching
        findings.kinds[self.diagram.kind, self._specialness()] += 1
        findings.firings.update(derived.firings)
        self._test(derived, findings)
        return self.random.choice(reasoners)

    def _specialness(self) -> str:
        accidents = System.of_facts(self.diagram.accidents, self.special)
        is_lost = (np.abs(accidents.errors(self.fresh.figures[:, -1:])) > _BROKEN).any()
        return SPECIALNESS[1 + bool(self.diagram.miss) if is_lost else 0]

    def _closed(self, rules: RuleSet) -> Reasoner:
        """All at once or point by point; sometimes the accidents are assumed and then undone."""
        diagram, points = self.diagram, self.diagram.points
        reasoner = Reasoner(rules.with_listing(), 1.0, len(points))
        waiting = list(diagram.hypotheses)
        if self.random.random() < _STEPWISE_SHARE:
            for name, place in points.items():
                reasoner.add_points({name: place})
                known = set(reasoner.names)
                reasoner.assume(fact for fact in waiting if known.issuperset(fact.points))
                waiting = [fact for fact in waiting if not known.issuperset(fact.points)]
                reasoner.close()
        else:
            reasoner.add_points(points)
            reasoner.assume(waiting)
        if diagram.accidents and not diagram.miss and self.random.random() < _UNDONE_SHARE:
            reasoner.push()
            reasoner.assume(diagram.accidents)
            reasoner.close()
            reasoner.pop()
        reasoner.close()
        return reasoner

    def _test(self, derived: Derived, findings: Findings) -> None:
        suspects: list[tuple[Form, Array]] = []
        figures, failing = self.fresh.figures, self.fresh.failing
        for heading, forms in ((CONCLUSIONS, derived.conclusions), (TIES, derived.ties)):
            for form, held in forms.items():
                if held:
                    findings.counts[heading] += len(held)
                    instances = np.array(list(held))
                    if len(failed := failing(form.system.errors(figures, instances))):
                        suspects.append((form, instances[failed]))
        rows = derived.rows()
        changes = rows.changes(figures)
        findings.counts[ROWS] += len(changes)
        if len(failed := failing(changes)) or suspects:
            findings.counts[RETESTED] += len(failed) + sum(len(each) for _, each in suspects)
            self._retest(suspects, rows.only(failed), findings)

    def _retest(self, suspects: list[tuple[Form, Array]], rows: System, findings: Findings) -> None:
        """A push may have crossed an inequality that a fact rests on. A tiny one cannot."""

        def fails(fresh: Fresh) -> bool:
            return bool(list(_failures(suspects, rows, fresh)))

        precise = deciding_figures(self.hypotheses, self.diagram.figure, self.generator, fails)
        if failures := list(_failures(suspects, rows, precise or self.fresh)):
            heading = UNDECIDED if precise is None else FALSE
            goals = [fact for fact in failures if not isinstance(fact, Equation)][:1]
            detail = f"{len(failures)} in this diagram, such as its goal"
            if isinstance(first := failures[0], Equation):
                detail = f"{len(failures)} rows of this diagram, such as {_spelled(first)}"
            findings.fault(heading, detail, self.diagram.text(goals))
            findings.counts[heading] += len(failures) - 1


def _failures(
    suspects: list[tuple[Form, Array]], rows: System, fresh: Fresh
) -> Iterator[Fact | Equation]:
    figures, failing = fresh.figures, fresh.failing
    for form, instances in suspects:
        yield from map(form.on, instances[failing(form.system.errors(figures, instances))])
    yield from map(rows.equation, failing(rows.changes(figures)))


def _spelled(row: Equation) -> str:
    return " ".join(
        f"{count:+} {measure.name.lower()}({NAMES[a]}{NAMES[b]}{NAMES[c] if c else ''})"
        for count, measure, a, b, c in row.terms
    )
