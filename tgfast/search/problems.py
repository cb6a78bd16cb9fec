"""The problems of a finished path, context by context: auxiliaries reduced, all confirmed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.search.canonical import construction_of, least_form
from tgfast.kernels.search.claims import holds
from tgfast.kernels.search.layered_database import LayeredDatabase
from tgfast.kernels.search.moves import MOST_POINTS
from tgfast.kernels.search.new_facts import NewFactFinder
from tgfast.kernels.search.rollout import extend_until_known
from tgfast.kernels.search.tree import Path
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.search.contexts import Context, independent, renamed
from tgfast.search.randomness import Generator
from tgfast.search.sequences import (
    Diagram,
    Fact,
    everything,
    renamed_figure,
    rows_of,
    stored_figure,
)
from tgfast.search.symmetry import orbit_count
from tgfast.store.encoding import padded
from tgfast.store.records import Configuration, StoredGoal
from tgfast.store.vocabulary import PREDICATES

_LEAST_PLAIN = PREDICATES.index("eqangle")  # the others make no problem by themselves
_MOST_BRANCHES = 6


@dataclass
class Findings:
    configurations: list[Configuration] = field(default_factory=list)
    # The predicate of each fact that needs auxiliaries, and the path's actions that show that.
    new_facts: list[tuple[int, int]] = field(default_factory=list)
    # Conjectures that no branch proved.
    unproved: list[tuple[Context, Fact]] = field(default_factory=list)


class Harvester:
    def __init__(self, path: Path, prior: NDArray[np.float64]) -> None:
        self._odds = prior.sum(axis=(0, 1, 3))  # of each kind of action
        self._path, self.database = path, LayeredDatabase(SYNTHETIC.mask)
        self._finder = NewFactFinder(path, self.database)
        self._branch = Path(SYNTHETIC.mask, 1, MOST_POINTS)

    def harvest(self, prefix: int, generator: Generator) -> Findings:
        """Leaves out what the prefix, a set of the path's actions, had shown on an earlier path."""
        diagram, findings = Diagram(self._path.actions, self._path.figure), Findings()
        found, seen, branches = self._finder.find(), set(), 0
        for moves, facts in found.items():
            findings.new_facts += [(fact[0], proof) for fact, proof in facts.items() if proof]
            if not any((proof or moves) & ~prefix for proof in facts.values()):
                continue
            context = Context(diagram, moves)
            if context.actions in seen:  # the partner of an earlier one
                continue
            seen.add(context.actions)
            lemmas = [f for inner in found if inner | moves == moves != inner for f in found[inner]]
            if proofs := {fact: proof for fact, proof in facts.items() if proof & ~prefix}:
                findings.configurations += configurations(context, proofs, lemmas, self.database)
            conjectures = context.general(f for f, proof in facts.items() if not proof)
            if conjectures and conjectures[0][0] <= _LEAST_PLAIN and branches < _MOST_BRANCHES:
                branches += 1
                if settled := self._prove_on_branch(moves, conjectures, lemmas, generator.seed()):
                    findings.configurations += settled
                    findings.new_facts.append((conjectures[0][0], moves))
                else:
                    findings.unproved.append((context, conjectures[0]))
        return findings

    def _prove_on_branch(
        self, moves: int, conjectures: list[Fact], lemmas: list[Fact], seed: int
    ) -> list[Configuration]:
        """Looks for the first conjecture's auxiliaries on a branch from its context."""
        branch = self._branch
        numbers = branch.branch_from(self._path, moves)

        def on_branch(facts: list[Fact]) -> list[Fact]:
            return [(kind, bytes(numbers[point] for point in points)) for kind, points in facts]

        goals = on_branch(conjectures)
        if not extend_until_known(branch, goals[0], self._odds, seed):
            return []
        diagram = Diagram(branch.actions, branch.figure)
        context = Context(diagram, construction_of(diagram.actions, goals[0][1]))
        proofs = {goal: proof for goal in goals if (proof := branch.proof_sequence(goal))}
        return list(configurations(context, proofs, on_branch(lemmas), self.database))


def configurations(
    context: Context, proofs: Mapping[Fact, int], lemmas: Sequence[Fact], database: LayeredDatabase
) -> Iterator[Configuration]:
    """`proofs` has each new fact's proof sequence; `lemmas` are those of contexts within."""
    if not (goals := context.goals(proofs, database)):
        return
    database.load(*context.diagram)
    database.lay(context.moves)
    by_auxiliaries: dict[int, dict[Fact, int]] = {}
    for goal, symmetry in goals.items():
        auxiliaries = _reduced(goal, proofs[goal], context.moves, database)
        by_auxiliaries.setdefault(auxiliaries, {})[goal] = symmetry
    for auxiliaries, group in by_auxiliaries.items():
        if found := _configuration(context, auxiliaries, group, lemmas, database):
            yield found


def _reduced(goal: Fact, proof: int, context: int, database: LayeredDatabase) -> int:
    """Auxiliaries of which each is needed. The database has the context."""
    auxiliaries, needed = proof & ~context, 0
    # Whatever a needed action is built on is needed too, so only the last ones are tried.
    while auxiliaries.bit_count() > 1 and (untried := database.leaves(auxiliaries) & ~needed):
        last = 1 << untried.bit_length() - 1
        database.lay(auxiliaries ^ last, [goal])
        if fewer := database.proof_sequence(goal) & ~context:
            auxiliaries = fewer
        else:
            needed |= last
        database.lift()
    return auxiliaries


def _configuration(
    context: Context,
    auxiliaries: int,
    symmetries: Mapping[Fact, int],
    lemmas: Sequence[Fact],
    database: LayeredDatabase,
) -> Configuration | None:
    """Proves the goals once more, from the very actions that are stored."""
    actions, renamings = least_form(context.diagram.actions, context.moves, auxiliaries)
    figure = renamed_figure(context.diagram.figure, renamings[0])
    goals = {renamed(goal, renamings): symmetry for goal, symmetry in symmetries.items()}
    database.load(actions, figure)
    database.lay(everything(actions))
    stored = tuple(
        StoredGoal(goal[0], padded(goal[1]), symmetry, length)
        for goal, symmetry in sorted(goals.items())
        if holds(figure, goal) and (length := database.trace_length(goal))
    )
    if not (stored and auxiliaries):
        return None
    shown = [fact for lemma in lemmas if database.knows(fact := renamed(lemma, renamings[:1]))]
    context_length = context.moves.bit_count()
    if shown:
        database.clear()
        database.lay((1 << context_length) - 1)
        shown = independent(sorted(shown), database)
    return Configuration(
        actions=actions,
        context_length=context_length,
        auxiliary_steps=orbit_count(rows_of(actions), figure, context_length),
        new_facts=len(stored) + len(shown),
        is_open=False,
        figure=stored_figure(figure),
        goals=stored,
    )
