"""What is to be computed: the program that draws a problem, with one of its figures to follow."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby, product

import numpy as np

from tgfast.algebra.work import UndecidedError
from tgfast.figure.program import Program
from tgfast.kernels.numeric import interpreter as op
from tgfast.language.directed_angles import to_fact
from tgfast.language.facts import Claim, Points, Predicate
from tgfast.language.problem import Problem

FINEST = 10**6  # a program holds floats, from which only such simple fractions can be read back


def is_simple(number: Fraction) -> bool:
    return max(abs(number.numerator), number.denominator) <= FINEST


class Plan:
    """If it `is_exhaustive`, assumptions keep the solutions that the figure is not near."""

    def __init__(
        self, problem: Problem, figure: Points, goals: Sequence[Claim], is_exhaustive: bool = False
    ) -> None:
        self.problem, self.figure, self.goals, names = problem, figure, goals, problem.points
        values = (call.value for action in problem.actions for call in action.calls)
        if not all(value is None or is_simple(value) for value in values):
            raise UndecidedError("a construction has a constant with too many digits")
        # Of the goals, only one that points coincide bears on the drawing.
        same = [goal for goal in goals if isinstance(goal, Predicate) and goal.name == "same"]
        self.program = program = Program(
            (), problem.actions, problem.assumptions, problem.conditions, same
        )
        code = program.tape.code
        self.is_exhaustive = is_exhaustive
        self.must_be_complete = is_exhaustive  # whether to give up once a family may be missed
        self.registers = {names[step[4]]: step[1] for step in code if step[0] == op.STORE}
        self.free = [each for each in self.registers.values() if code[each][0] == op.FREE]
        drawing = {step[0] for step in code[: program.drawing.length]}
        # Whether it has bisectors or lengths, which suit the unit circle.
        self.is_round = len(self.free) > 2 and bool(drawing & {op.ARGUMENT, op.LENGTH})
        self.assumed: defaultdict[str, list[Claim]] = defaultdict(list)  # by their last point
        for claim in (check.subject for check in program.constraints):
            assert isinstance(claim, Claim)
            last = max(claim.points, key=names.index)
            self.assumed[last].append(claim if is_exhaustive else to_fact(claim, figure))
        places = np.array([complex(*figure[name]) for name in names])
        places -= places[0]
        places /= abs(places).max() or 1
        # Where the figure has the points, and the choices that lead straight to one.
        self.guides: dict[int, complex] = {
            k: complex(places[step[4]])
            for k, step in enumerate(code)
            if step[0] >= op.FREE and step[4] >= 0
        }
        self.guides |= zip(self.registers.values(), places.tolist(), strict=True)
        self.sides = self._sides(places)

    def _sides(self, places: op.Places) -> dict[int, int]:
        """The figure's way at each choice that is not between points, as that of a bisector."""
        program, code, sides = self.program, self.program.tape.code, dict[int, int]()
        hidden = [k for k, step in enumerate(code) if step[0] == op.EITHER and k not in self.guides]
        parameters = np.zeros(len(program.tape.parameters))
        for action, group in groupby(hidden, program.action_at):
            registers = list(group)
            columns = [code[register][3] for register in registers]
            rows = np.tile(parameters, (2 ** len(columns), 1))
            rows[:, columns] = list(product((1, -1), repeat=len(columns)))
            drawn = program.run(rows, np.tile(places, (len(rows), 1)), follow=True).points
            own = [program.names.index(name) for name in action.outputs]
            parameters = rows[
                np.nan_to_num(abs(drawn - places)[:, own].sum(axis=1), nan=9).argmin()
            ]
            sides |= {k: int(parameters[c] < 0) for k, c in zip(registers, columns, strict=True)}
        return sides
