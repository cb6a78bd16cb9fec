"""A finished derivation as the `computation` of a saved proof. docs/algebra.md has the format."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, count
from typing import Any

from flint import fmpz_mpoly_ctx

from tgfast.algebra.answers import squared_value
from tgfast.algebra.claims import as_relation
from tgfast.algebra.derivation import Derivation
from tgfast.algebra.field import IMAGINARY, ROOTS, Number, Polynomial
from tgfast.language.directed_angles import to_fact
from tgfast.language.facts import Predicate, Question, Relation


def record_of(derivation: Derivation, questions: Sequence[Question] = ()) -> dict[str, Any]:
    """With the values of these questions, which no goal of the plan answers."""
    plan, field = derivation.plan, derivation.field
    claims = (*plan.problem.hypotheses, *plan.goals)
    special = (c for c in claims if not isinstance(c, Predicate) or c.constant.denominator > 2)
    facts = [to_fact(claim, plan.figure) for claim in special]
    turning = (each for each in map(as_relation, facts) if isinstance(each, Relation))
    orders = sorted(
        {each.equals.denominator for each in turning if each.of == "direction"} - {1, 2}
    )
    derivation.work.pause = derivation.work.limit
    turns, values, _ = derivation.after_drawing(
        lambda: (
            {order: derivation.solver.unity(Fraction(1, order)) for order in orders},
            [squared_value(derivation, question) for question in questions],
            derivation.goals_hold_now(),
        )
    )
    points, lengths = derivation.points, derivation.claims.lengths
    numbers = chain((x for p in points.values() for x in p[:2]), lengths.values(), turns.values())
    used = field.beneath(set().union(*(number.variables for number in numbers)))
    names = _names(derivation, used)
    order = sorted(used)
    ring = fmpz_mpoly_ctx.get(tuple(names[k] for k in order), "lex")
    places = {k: complex(field.values[k]) for k in used}

    def text(polynomial: Polynomial) -> str:
        if polynomial.is_constant():
            return str(polynomial)
        return str(polynomial.project_to_context(ring, {k: n for n, k in enumerate(order)}))

    def quotient(number: Number) -> list[str]:
        return [text(number.above), text(number.below)]

    return {
        "parameters": {names[k]: [places[k].real, places[k].imag] for k in order if k not in ROOTS},
        "roots": [
            {
                "name": names[k],
                "of": text(field.roots[k].equation),
                "near": [places[k].real, places[k].imag],
            }
            for k in reversed(order)
            if k in ROOTS
        ],
        "points": {name: [quotient(point.z), quotient(point.w)] for name, point in points.items()},
        "lengths": [{"of": [*chain(*ends)], "is": quotient(x)} for ends, x in lengths.items()],
        "turns": {str(order): quotient(x) for order, x in turns.items()},
        "values": [[str(c) for c in value.coeffs()] for value in values],
    }


def _names(derivation: Derivation, used: set[int]) -> dict[int, str]:
    """A parameter is named after the first point that has it, if that letter is free."""
    taken = {"i", "r", "t", *derivation.points}

    def fresh(stem: str) -> str:
        name = next(name for n in count(1) if (name := f"{stem}{n}") not in taken)
        taken.add(name)
        return name

    names = {k: "i" if k == IMAGINARY else fresh("r") for k in reversed(ROOTS) if k in used}
    for owner, point in derivation.points.items():
        for k in sorted((point.z.variables | point.w.variables) - names.keys()):
            letter = owner.lower()
            is_free = len(letter) == 1 and "a" <= letter <= "z" and letter not in taken
            names[k] = letter if is_free else fresh("t")
            taken.add(names[k])
    return names | {k: fresh("t") for k in sorted(used - names.keys())}
