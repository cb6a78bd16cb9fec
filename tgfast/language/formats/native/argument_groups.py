"""An argument of several points must be a line, circle or polygon that its call knows as one.

Calls take their points by position, so `Foot(A, BC)` would otherwise pass for `Foot(A, B, C)`,
which drops the perpendicular from B, and another problem would be proved than the one meant.

A form such as `AB ⊙OD` has a word for each argument and a letter for each point. ⊙ marks a centre
with a point of its circle, and △ a polygon.
"""

from collections.abc import Iterator, Sequence

from tgfast.language.action_checks import usage
from tgfast.language.constructions import Construction
from tgfast.language.errors import InputError
from tgfast.language.formats.paper_facts import Shape, points_of
from tgfast.language.names import shortened
from tgfast.language.predicates import PredicateKind
from tgfast.language.signatures import Kind


def fits_inputs(entry: Construction, shapes: Sequence[Shape]) -> bool:
    is_enough = len(points_of(shapes)) == len(entry.inputs.split())
    return is_enough and not _misfit(shapes, [entry.grouping])


def check_inputs(entry: Construction, shapes: Sequence[Shape]) -> None:
    if misfit := _misfit(shapes, [entry.grouping]):
        raise InputError(f"{_shown(misfit)} does not fit here; {usage(entry)}")


def check_arguments(name: str, kind: Kind, shapes: Sequence[Shape]) -> None:
    """Those of a fact or a condition, which was called by this name."""
    forms = [*(kind.other_forms if isinstance(kind, PredicateKind) else ()), kind.form]
    words = forms[0].rstrip("…").split()
    if isinstance(kind, PredicateKind) and kind.fixed_by:  # its points may come in any order
        circles = (shape for shape in shapes if shape.kind == "circle")
        misfit = next((each for each in circles if kind.fixed_by == 2 or _has_centre(each)), None)
    else:
        more = "A" * (len(points_of(shapes)) - kind.arity)
        misfit = _misfit(shapes, [form.replace("…", more) for form in forms if " " in form])
    if misfit:
        example = f"; it is written `{name}({', '.join(words)})`" if len(words) > 1 else ""
        raise InputError(f"{_shown(misfit)} does not fit here in `{name}`{example}")


def _misfit(shapes: Sequence[Shape], forms: Sequence[str]) -> Shape | None:
    count = len(points_of(shapes))
    marks = {(0, count): ""} | {span: mark for form in forms for span, mark in _parts(form, count)}
    start = 0
    for shape in shapes:
        span = (start, start := start + len(shape.points))
        if len(shape.points) > 1 and not (span in marks and _suits(shape, marks[span])):
            return shape
    return None


def _parts(form: str, count: int) -> Iterator[tuple[tuple[int, int], str]]:
    start = 0
    for word in form.split() if sum(map(str.isalpha, form)) == count else ():
        letters = word.lstrip("⊙△")
        yield (start, start := start + len(letters)), word.removesuffix(letters)


def _suits(shape: Shape, mark: str) -> bool:
    if mark:
        return shape.kind in ("", {"⊙": "circle", "△": "triangle"}[mark])
    return not _has_centre(shape)


def _has_centre(shape: Shape) -> bool:
    return shape.kind == "circle" and len(shape.points) == 2


def _shown(shape: Shape) -> str:
    return f"the {shape.kind or 'argument'} `{shortened(' '.join(shape.points))}`"
