"""An auxiliary action adds only its definition.

If the Jacobian of its equations in its new points has full row rank, the implicit function theorem
gives such points in every figure near this one, so its facts assume nothing of earlier points.
"""

import math
from collections.abc import Sequence

from tgfast.checker import definitions
from tgfast.checker.equations import Equation
from tgfast.checker.errors import ProofError, checking
from tgfast.checker.figure import INVERSE_SQUARED_MARGIN, Figure, norm
from tgfast.checker.measurements import require_branch, require_defining
from tgfast.language.problem import Action


def check_auxiliary(figure: Figure, action: Action) -> None:
    equations = []
    for fact in action.facts:
        with checking(f"`{fact}`"):
            require_defining(figure, fact)
            if fact.name == "same":
                raise ProofError("it defines no curve")
            equations += definitions.definition(figure, fact)
    # Fraction-free elimination of the Gram matrix leaves its leading minors on the diagonal. The
    # quotient of two in a row is the squared distance of a gradient from the span of those before.
    gradients = [_gradient(figure, stated, action.outputs) for stated in equations]
    gram = [[_dot(u, v) for v in gradients] for u in gradients]
    minor = 1
    for k, gradient in enumerate(gradients):
        pivot_row, pivot = gram[k], gram[k][k]
        if not figure.curves_cross(pivot / (minor * _dot(gradient, gradient))):
            raise ProofError("its curves do not cross, or are more than its points can meet")
        for row in gram[k + 1 :]:
            row[:] = [
                (pivot * x - row[k] * y) // minor for x, y in zip(row, pivot_row, strict=True)
            ]
        minor = pivot
    require_branch(figure, action)


def _gradient(figure: Figure, stated: Equation, points: Sequence[str]) -> list[int]:
    """The gradient of a direction or log equation in the points' coordinates, up to scale."""
    arms = [
        (count, points.index(moved), figure.vector(fixed, moved))
        for (a, b), count in stated.unknowns.items()
        for moved, fixed in ((a, b), (b, a))
        if moved in points
    ]
    scale = math.lcm(*(norm(arm) for _, _, arm in arms))
    gradient, steepest = [0] * (2 * len(points)), 0
    for count, index, (x, y) in arms:
        weight = count * scale // norm((x, y))
        dx, dy = (-y, x) if stated.table == "direction" else (x, y)
        gradient[2 * index] += weight * dx
        gradient[2 * index + 1] += weight * dy
        steepest = max(steepest, weight * weight * norm((x, y)))
    if _dot(gradient, gradient) * INVERSE_SQUARED_MARGIN <= steepest:
        raise ProofError("one of its facts does not depend on its points")
    return gradient


def _dot(u: Sequence[int], v: Sequence[int]) -> int:
    return sum(x * y for x, y in zip(u, v, strict=True))
