"""What the search hands to the store, and the store to its readers.

Points are numbered in the order in which the actions make them. `vocabulary` numbers the actions,
the predicates and the symmetries.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tgfast.language import InputError, parse_problems
from tgfast.language.problem import Problem

ACTION_WIDTH = 5  # an action's number, then its inputs
GOAL_WIDTH = 8
NO_POINT = 255  # pads both


class StoredGoal(NamedTuple):
    predicate: int
    points: bytes  # GOAL_WIDTH of them, as in the flat format
    symmetry: int  # 0 for none
    trace_length: int  # the paper's proof trace length; 0 for an open problem


class Configuration(NamedTuple):
    """A context with auxiliaries, in canonical form. Each goal makes one problem of it."""

    actions: bytes  # the context, then the auxiliaries
    context_length: int  # in actions
    auxiliary_steps: int  # the auxiliaries, counting a symmetric pair or triple once
    new_facts: int  # independent facts about the context that only the auxiliaries bring
    is_open: bool  # true in every figure tried, but the prover found no proof: no auxiliaries
    figure: bytes  # float32 x, y for each point: a configuration in which all of this holds
    goals: tuple[StoredGoal, ...]


class Finding(NamedTuple):
    """A problem of the search for contest figures."""

    key: bytes  # 16 bytes; equal for one theorem however it is constructed
    text: str  # the problem in the native language, without a name
    goal_kind: str  # one of GOAL_KINDS
    symmetry: str  # one of SYMMETRIES
    steps: int  # constructions after the opening
    is_moving: bool  # it has a free point on a line or circle, or a free point beside the opening
    needs_auxiliaries: bool  # `full` deduction does not prove it
    is_open: bool  # true in every figure tried, but the search's few tries found no proof
    effort: float  # the search's rough estimate, in the units of the bands of difficulty
    merit: float  # of the statement, whatever its difficulty; a unit is about one plain point

    @property
    def name(self) -> str:
        """The same in every store that has this theorem."""
        return name_of(self.key, self.is_open)

    def problem(self) -> Problem:
        problem, *others = parse_problems(f"problem {self.name}\n{self.text}", self.name)
        if others or isinstance(problem, InputError):
            cause = "it is several problems" if others else problem
            raise InputError(f"the stored problem {self.name} is damaged: {cause}")
        return problem


def name_of(key: bytes, is_open: bool) -> str:
    return f"{'open' if is_open else 'tg'}_{key[:8].hex()}"


class Harvest(NamedTuple):
    """What one path through the tree yields. Keys are 64-bit hashes of canonical forms."""

    path_key: int
    is_full_length: bool
    state_keys: list[int]
    configurations: list[Configuration]
    findings: Sequence[Finding] = ()
