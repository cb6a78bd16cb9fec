"""Drawing a problem's auxiliaries on figures of its statement. One that cannot be is dropped."""

from collections.abc import Sequence

import numpy as np

from tgfast.figure.batch import Batch
from tgfast.figure.budget import Budget, LateError
from tgfast.figure.drawing_failures import explain
from tgfast.figure.normalisation import Frame
from tgfast.figure.program import Program
from tgfast.figure.sampler import Sampler
from tgfast.kernels.numeric.interpreter import Places
from tgfast.language.problem import Action, Problem

_DRAWS = 256


class Hints:
    """Points before `trusted` are accepted however cramped they are."""

    def __init__(
        self, problem: Problem, random: np.random.Generator, budget: Budget, trusted: int = 0
    ) -> None:
        self._problem, self._random, self._budget = problem, random, budget
        self._trusted = trusted
        self.auxiliaries = problem.auxiliaries
        self.notes: list[str] = []
        self._sampler = self._sampler_of(self.auxiliaries)

    @property
    def names(self) -> tuple[str, ...]:
        return self._sampler.program.names

    def drawn_on(self, figures: Places, frame: Frame | None = None) -> Batch:
        """With a frame, the problem's coordinates guide the auxiliaries too."""
        return self._draw(self._sampler, figures, frame)

    def drop_undrawable(self, figures: Places, frame: Frame | None = None) -> None:
        """Whatever is built on a dropped point goes too."""
        kept: tuple[Action, ...] = ()
        for action in self.auxiliaries:
            known = {*self._problem.points, *(name for each in kept for name in each.outputs)}
            if not known.issuperset(action.inputs):
                continue
            sampler = self._sampler_of((*kept, action))
            if len(self._draw(sampler, figures, frame)):
                kept += (action,)
            elif not sampler.has_tried:
                raise LateError
            else:
                self.notes.append(f"a hint was dropped: {explain(sampler, self._problem)}")
        self.auxiliaries, self._sampler = kept, self._sampler_of(kept)

    def _sampler_of(self, auxiliaries: Sequence[Action]) -> Sampler:
        program = Program(self._problem.points, auxiliaries)
        return Sampler(program, self._random, self._budget, self._trusted)

    def _draw(self, sampler: Sampler, figures: Places, frame: Frame | None) -> Batch:
        given = self._problem.coordinates if frame else {}
        count = max(_DRAWS, len(figures))
        guides = (frame or Frame()).guides(sampler.program.names, given, count)
        guides[:, : sampler.program.given] = figures[np.arange(count) % len(figures)]
        return sampler.guided(guides).with_fewest_coinciding()
