"""Whether a derived step follows from the steps that it cites, by the rule that it names."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from tgfast.checker import definitions, products
from tgfast.checker.equations import Equation, combine, is_trivial, turns
from tgfast.checker.errors import ProofError
from tgfast.checker.fields import Step
from tgfast.checker.figure import MARGIN, Figure
from tgfast.checker.knowledge import ALL_TABLES, Knowledge, common_names, substitute
from tgfast.checker.measurements import direction_error
from tgfast.checker.theorems import (
    cevians,
    circles,
    coincidence,
    inversion,
    lines,
    powers,
    projective,
    sines,
    squares,
    triangles,
)
from tgfast.checker.theorems.declaration import Theorem
from tgfast.language.facts import Fact, Quantity

THEOREMS: dict[str, Theorem] = {
    **products.FAMILY,
    **cevians.FAMILY,
    **circles.FAMILY,
    **coincidence.FAMILY,
    **inversion.FAMILY,
    **lines.FAMILY,
    **powers.FAMILY,
    **projective.FAMILY,
    **sines.FAMILY,
    **squares.FAMILY,
    **triangles.FAMILY,
}
CHASES: dict[str, Sequence[Quantity]] = {
    "angle chase": ("direction",),
    "ratio chase": ("log",),
    "length chase": ("length",),
    "square chase": ("square",),
    "definition": ALL_TABLES,
}


def check_derivation(figure: Figure, step: Step, cited: Sequence[Fact]) -> None:
    names = common_names(cited)
    fact = substitute(step.fact, names)
    cited = [substitute(premise, names) for premise in cited]
    if step.rule in CHASES:
        if not Knowledge(figure, cited, CHASES[step.rule]).follows(fact):
            raise ProofError("it does not follow from the cited facts")
    elif step.rule in THEOREMS:
        points = [names.get(point, point) for point in step.on]
        conclusions = THEOREMS[step.rule].conclusions(
            figure, Knowledge(figure, cited), points, step.ratio, step.curves
        )
        if not Knowledge(figure, conclusions).follows(fact):
            raise ProofError("it does not follow from the theorem's conclusion")
    elif step.rule == "rescale":
        products.check_rescaling(figure, fact, cited)
    elif step.rule == "collinear products":
        products.check_collinear_products(figure, fact, cited)
    elif step.rule == "divide angle":
        _check_division(figure, _direction(figure, [fact]), _direction(figure, cited))
    else:
        raise ProofError("there is no such rule")


def _direction(figure: Figure, facts: Sequence[Fact]) -> Equation:
    equations = [stated for fact in facts for stated in definitions.definition(figure, fact)]
    if len(equations) != 1 or equations[0].table != "direction" or not equations[0].unknowns:
        raise ProofError("it must divide one relation of directions into another")
    return equations[0]


def _check_division(figure: Figure, part: Equation, whole: Equation) -> None:
    """From d × part = 0, the part is one of d multiples of π/d. The figure must be nearest to 0."""
    variable, count = min(part.unknowns.items())
    factor = whole.terms.get(variable, 0) // count
    difference = Equation("direction", combine(1, whole.terms, -factor, part.terms))
    if abs(factor) < 2 or not is_trivial(difference):
        raise ProofError("the cited relation is not a multiple of it")
    # Each direction may move by the margin, which also covers the rounding of the measurement.
    slack = MARGIN * sum(map(abs, part.unknowns.values()))
    if not direction_error(figure, part) + slack < math.pi / (2 * abs(factor)):
        raise ProofError("the figure does not single out this value")
    sign = 1 if count > 0 else -1
    terms = " ".join(
        f"{'+' if sign * n > 0 else '−'} {abs(n) if abs(n) > 1 else ''}d({figure.spell(line)})"
        for line, n in sorted(part.unknowns.items())
    )
    value, reach = -sign * turns(part) % 1 * 180, Fraction(90, abs(factor))
    corners = (a + b for a, b in combinations(part.unknowns, 2) if set(a) & set(b))
    figure.note(f"{terms.removeprefix('+ ')} is within {reach}° of {value}°", *corners)
