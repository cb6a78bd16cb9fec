"""What a finished path yields, context by context."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.search.auxiliary_branch import extend_until_known
from tgfast.kernels.search.canonical import construction_of
from tgfast.kernels.search.layered_database import LayeredDatabase
from tgfast.kernels.search.moves import MOST_POINTS
from tgfast.kernels.search.new_facts import NewFactFinder
from tgfast.kernels.search.tree import Path
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.search.conjectures import as_open_problem
from tgfast.search.contexts import Context
from tgfast.search.problems import configurations
from tgfast.search.randomness import Generator
from tgfast.search.sequences import Diagram, Fact
from tgfast.store.records import Configuration
from tgfast.store.vocabulary import PREDICATES

_LEAST_PLAIN = PREDICATES.index("eqangle")  # the others make no problem by themselves
_MOST_BRANCHES = 6


@dataclass
class Crop:
    configurations: list[Configuration] = field(default_factory=list)
    # The predicate of each fact that needs auxiliaries, and the path's actions that show that.
    gains: list[tuple[int, int]] = field(default_factory=list)
    # Conjectures that no branch proved.
    unproved: list[tuple[Context, Fact]] = field(default_factory=list)


class Harvester:
    def __init__(self, path: Path, prior: NDArray[np.float64]) -> None:
        self._odds = prior.sum(axis=(0, 1, 3))  # of each kind of action
        self._path, self._database = path, LayeredDatabase(SYNTHETIC.mask)
        self._finder = NewFactFinder(path, self._database)
        self._branch = Path(SYNTHETIC.mask, 1, MOST_POINTS)

    def harvest(self, stem: int, generator: Generator) -> Crop:
        """Leaves out what the stem, a set of the path's actions, had shown on an earlier path."""
        diagram, crop = Diagram(self._path.actions, self._path.figure), Crop()
        found, seen, branches = self._finder.find(), set(), 0
        for moves, facts in found.items():
            crop.gains += [(fact[0], proof) for fact, proof in facts.items() if proof]
            if not any((proof or moves) & ~stem for proof in facts.values()):
                continue
            context = Context(diagram, moves)
            if context.actions in seen:  # the partner of an earlier one
                continue
            seen.add(context.actions)
            lemmas = [f for inner in found if inner | moves == moves != inner for f in found[inner]]
            if proofs := {fact: proof for fact, proof in facts.items() if proof & ~stem}:
                crop.configurations += configurations(context, proofs, lemmas, self._database)
            conjectures = context.general(f for f, proof in facts.items() if not proof)
            if conjectures and conjectures[0][0] <= _LEAST_PLAIN and branches < _MOST_BRANCHES:
                branches += 1
                if settled := self._prove_on_branch(moves, conjectures, lemmas, generator.seed()):
                    crop.configurations += settled
                    crop.gains.append((conjectures[0][0], moves))
                else:
                    crop.unproved.append((context, conjectures[0]))
        return crop

    def open_problem(self, context: Context, conjecture: Fact) -> Configuration | None:
        return as_open_problem(context, conjecture, self._database)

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
        return list(configurations(context, proofs, on_branch(lemmas), self._database))
