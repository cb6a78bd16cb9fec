"""All that the beam search knows of the models that guide it."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Protocol

from tgfast.figure import Figure
from tgfast.language.facts import Fact
from tgfast.language.problem import Action, Call, Problem


class OutOfTimeError(Exception):
    """The deadline came during a call to a model."""


class Branch(NamedTuple):
    """Auxiliaries that follow the opening, and the log-probability of choosing them all."""

    actions: tuple[Action, ...]
    log_probability: float


class Proposal(NamedTuple):
    branch: int  # its place among those that were asked about
    call: Call  # one of the seventeen actions, on points that the branch has
    log_probability: float  # of the branch and then this call


class Reading(Protocol):
    """A problem as the models have read it. Either method may raise OutOfTimeError."""

    @property
    def figure(self) -> Figure:
        """The figure, with the points that the models take for granted though it lacked them."""

    @property
    def opening(self) -> tuple[Action, ...]:
        """What makes those points."""

    def sample(self, branches: Sequence[Branch], count: int, *, is_long: bool) -> list[Proposal]:
        """Up to so many different next actions, over all the branches together."""

    def remaining(self, branches: Sequence[Branch], proposals: Sequence[Proposal]) -> list[float]:
        """The steps that are expected to remain after each."""


class Proposer(Protocol):
    @property
    def device(self) -> str:
        """Where the models run: "CUDA" or "the CPU"."""

    def read(
        self, problem: Problem, figure: Figure, goal: Fact, random: Random, deadline: float
    ) -> Reading:
        """The problem's own auxiliaries count as context. All chance comes from `random`."""
