"""One form for a statement, however its corners are labelled and its steps ordered.

The prover's luck depends on both. So only this gives a problem one text, and one effort.
"""

from collections.abc import Sequence
from typing import Any

from tgfast.kernels.contest.statement import Claim, Statement
from tgfast.search.contest.vocabulary import GIVEN, in_order, is_point

# A step's depth, its op, and the forms of its inputs; of a given object, 0 and its label.
_Form = tuple[Any, ...]


def canonical(statement: Statement) -> Statement:
    """If its points are symmetric, then by the opening's first symmetry, as in AB and AC."""
    steps, (claim, *subjects) = statement.steps, statement.goal
    labellings = statement.opening.labellings
    forms = {labelling: _forms(steps, labelling) for labelling in labellings}
    points = {
        labelling: sorted(form for form, step in zip(own, steps, strict=True) if is_point(step[0]))
        for labelling, own in forms.items()
    }
    swap = labellings[min(1, len(labellings) - 1)]

    def goal_of(labelling: Sequence[int]) -> list[_Form]:
        said = [forms[tuple(labelling)][each] for each in subjects]
        if claim == Claim.EQUAL:
            return [end for ends in sorted((sorted(said[:2]), sorted(said[2:]))) for end in ends]
        # A tangent line comes before its circle, as a point comes before its curve.
        return sorted(said, key=lambda form: (form[1], form)) if claim != Claim.ON else said

    def rank(labelling: tuple[int, ...]) -> tuple[bool, list[_Form], list[_Form]]:
        image = tuple(swap[each] for each in labelling)
        return points[labelling] != points[image], points[labelling], goal_of(labelling)

    best = min(labellings, key=rank)
    given = statement.opening.size
    order = [
        *sorted(forms[best][:given], key=lambda form: form[2]),
        *sorted({*forms[best][given:]}),
    ]
    numbers = {form: at for at, form in enumerate(order)}
    made = [(op, *map(numbers.__getitem__, inputs)) for _, op, *inputs in order[given:]]
    return Statement(statement.opening, made, (claim, *map(numbers.__getitem__, goal_of(best))))


def _forms(steps: Sequence[tuple[int, ...]], labelling: Sequence[int]) -> list[_Form]:
    forms: list[_Form] = []
    for at, (op, *inputs) in enumerate(steps):
        said = in_order(op, [forms[each] for each in inputs])
        is_given = op in GIVEN
        forms.append((0, op, labelling[at]) if is_given else (1 + max(said)[0], op, *said))
    return forms
