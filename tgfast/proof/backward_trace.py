"""Backward tracing: from known facts to the steps that prove them.

The database logs only instances of rules. Their premises are explained here, on request, as
chases in its tables.
"""

from collections.abc import Collection, Iterable, Sequence

from tgfast.kernels.engine.rows import Row
from tgfast.kernels.engine.rules import RULES
from tgfast.kernels.engine.templates import premise_rows
from tgfast.language.facts import Fact, Relation
from tgfast.language.problem import Action
from tgfast.proof.product_steps import Inference, product_inferences
from tgfast.proof.reasoner import Reasoner
from tgfast.proof.step_writer import Application, Chase, Given, Reason, Target, write_steps
from tgfast.proof.steps import Step


def trace(
    reasoner: Reasoner, goals: Sequence[Fact], auxiliaries: Collection[Action] = ()
) -> tuple[Step, ...]:
    """Steps that reach each of the goals, which must be known."""
    targets, inferences = targets_of(reasoner, goals)
    wanted = [target.stating for target in targets if target.stating is not None]
    wanted += [entry for target in targets for entry in _entries(target.chases)]
    return write_steps(_reasons(reasoner, wanted), targets, inferences, goals, auxiliaries)


def targets_of(reasoner: Reasoner, goals: Sequence[Fact]) -> tuple[list[Target], list[Inference]]:
    """What the database must show, and what it takes beyond the tables to reach the goals."""
    inferences = [inference for goal in goals for inference in _inferences(reasoner, goal)]
    inferred = {inference.fact for inference in inferences}
    premises = [fact for inference in inferences for fact in inference.premises]
    given = {fact for fact, _ in reasoner.givens.values()}
    facts = [fact for fact in (*premises, *goals) if fact in given or fact not in inferred]
    return [_target(reasoner, fact) for fact in facts], inferences


def _inferences(reasoner: Reasoner, goal: Fact) -> Iterable[Inference]:
    if isinstance(goal, Relation) and reasoner.stating(goal) is None:
        model = reasoner.model_of(goal)
        return product_inferences(reasoner, goal, model) if model else ()
    return ()


def _target(reasoner: Reasoner, fact: Fact) -> Target:
    if (entry := reasoner.stating(fact)) is not None:
        return Target(fact, [], entry)
    rows = reasoner.known_rows(fact)
    if rows is None:
        raise ValueError(f"{fact} is not known")
    return Target(fact, _chases(reasoner, fact, rows))


def _chases(reasoner: Reasoner, fact: Fact, rows: list[Row]) -> list[Chase]:
    return [Chase.of(fact, row, reasoner.database.explain(*reasoner.numbered(row))) for row in rows]


def _reasons(reasoner: Reasoner, wanted: list[int]) -> dict[int, Reason]:
    """For these entries, and for all that they depend on."""
    reasons: dict[int, Reason] = {}
    shape = reasoner.shape
    while wanted:
        entry = wanted.pop()
        if entry in reasons:
            continue
        if entry in reasoner.givens:
            reasons[entry] = Given(*reasoner.givens[entry])
            continue
        number, numbers, p, q = reasoner.database.entry(entry)
        rule, points = RULES[number], [reasoner.names[point] for point in numbers]
        chases = [
            chase
            for premise in rule.premises_on(points, p, q)
            for chase in _chases(reasoner, premise, premise_rows(premise, shape))
        ]
        reasons[entry] = Application(rule, points, p, q, chases)
        wanted += _entries(chases)
    return reasons


def _entries(chases: Iterable[Chase]) -> list[int]:
    return [entry for chase in chases for entry, _ in chase.weights]
