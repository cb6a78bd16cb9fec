"""Checking a proof by computation. Only python-flint is shared with the code that makes one."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from flint import ctx

from tgfast.checker import definitions, fields
from tgfast.checker.coverage import require_coverage, require_same_figure
from tgfast.checker.equations import Equation
from tgfast.checker.errors import ProofError, checking
from tgfast.checker.figure import Figure
from tgfast.checker.identities import Coordinates
from tgfast.checker.measurements import asked_value
from tgfast.checker.quotients import MOST_DIGITS
from tgfast.checker.statement import note_orientations
from tgfast.language.facts import AngleEquation, Claim, Fact, Predicate, Question
from tgfast.language.notation import describe

DENOMINATORS = "no denominator of the computation vanishes"
NO_IDENTITY = "it is not an identity"

_BITS = 512
_INTEGER = re.compile(rf"-?[0-9]{{1,{MOST_DIGITS}}}")


def check_computation(
    figure: Figure,
    computation: Mapping[str, Any],
    hypotheses: Mapping[Fact, Claim],
    goals: Sequence[Fact],
    questions: Sequence[Question] = (),
) -> None:
    """Raises unless the goals hold, and the questions have constant values, in every figure near
    this exact one that meets the hypotheses.
    """
    with ctx.workprec(_BITS):
        coordinates = Coordinates(figure, computation)
        size = require_same_figure(figure, coordinates)
        figure.note(DENOMINATORS)
        ring = coordinates.ring
        for index, equation in ring.equations.items():
            if any(equation.degrees()[index + 1 :]):
                figure.note(
                    f"{ring.names[index]} is the root of its equation that the figure shows"
                )
        equations = []
        for fact, claim in hypotheses.items():
            with checking(f"the hypothesis on {', '.join(dict.fromkeys(claim.points))}"):
                if isinstance(claim, AngleEquation):
                    note_orientations(figure, claim)
                equations += _identities(figure, coordinates, fact)
        pairs = [fact.points for fact in hypotheses if _is_same(fact)]
        require_coverage(coordinates, size, equations, pairs)
        for index, goal in enumerate(goals):
            with checking(f"goal {index}"):
                _identities(figure, coordinates, goal)
        values = fields.list_field(computation, "values", list)
        if len(values) != len(questions):
            raise ProofError("`values` must have a polynomial for each question that it answers")
        for question, texts in zip(questions, values, strict=True):
            if not all(isinstance(text, str) and _INTEGER.fullmatch(text) for text in texts):
                raise ProofError("a polynomial in `values` is a list of integers, as strings")
            asked_value(figure, question)  # it must have a meaning
            if not coordinates.is_constant(question, [int(text) for text in texts]):
                raise ProofError(f"`{describe(question)}` does not have the value that is given")


def _is_same(fact: Fact) -> bool:
    return isinstance(fact, Predicate) and fact.name == "same"


def _identities(figure: Figure, coordinates: Coordinates, fact: Fact) -> list[Equation]:
    """The fact's equations, if they are identities."""
    equations = definitions.definition(figure, fact)
    differences = coordinates.vector(*fact.points) if _is_same(fact) else ()
    if not all(each.is_zero for each in differences) or not all(
        map(coordinates.is_identity, equations)
    ):
        raise ProofError(NO_IDENTITY)
    return equations
