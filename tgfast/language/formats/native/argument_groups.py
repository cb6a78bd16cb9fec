"""An argument of several points must be a line, circle or polygon that its call knows as one.

Calls take their points by position, so `Foot(A, BC)` would otherwise pass for `Foot(A, B, C)`,
which drops the perpendicular from B, and another problem would be proved than the one meant.

A form such as `AB ⊙OD` has a word for each argument and a letter for each point. ⊙ marks a centre
with a point of its circle, and △ a polygon.
"""

from collections.abc import Iterator, Sequence

from tgfast.language.calls import usage
from tgfast.language.constructions import Construction
from tgfast.language.errors import InputError
from tgfast.language.formats.paper_facts import Shape, points_of
from tgfast.language.names import shortened

_FOUR_LINES = ("AB CD EF GH", "ABCD EFGH")
_FORMS = {
    **dict.fromkeys(("para", "perp", "cong", "aconst", "rconst", "same_way"), ("AB CD",)),
    **dict.fromkeys(("nonparallel", "nonperpendicular"), ("AB CD",)),
    **dict.fromkeys(("simtri", "contri", "same_turn"), ("△ABC △DEF",)),
    **dict.fromkeys(("alike_angles", "unlike_angles"), ("ABC DEF",)),
    **dict.fromkeys(("same_side", "opposite_side"), ("C D AB",)),
    "midp": ("M AB",),
    "circle": ("O ABC",),
    "eqangle": ("ABC DEF", "ABC DEFG", "ABCD EFG", *_FOUR_LINES),
    "eqratio": _FOUR_LINES,
    **dict.fromkeys(("between", "foot_between"), ("A M B",)),
}


def check_inputs(entry: Construction, shapes: Sequence[Shape]) -> None:
    if misfit := _misfit(shapes, [entry.grouping]):
        raise InputError(f"{_shown(misfit)} does not fit here; {usage(entry)}")


def check_arguments(name: str, shapes: Sequence[Shape]) -> None:
    """Those of a fact or a condition."""
    forms = examples = _FORMS.get(name, ())
    if name in ("inside", "outside"):
        forms, examples = ("P △" + "A" * (len(points_of(shapes)) - 1),), ("P △ABC",)
    if name in ("coll", "eqline", "cyclic"):  # their points may come in any order
        circles = (shape for shape in shapes if shape.kind == "circle")
        misfit = next((each for each in circles if name != "cyclic" or _has_centre(each)), None)
    else:
        misfit = _misfit(shapes, forms)
    if misfit:
        example = f"; it is written `{name}({', '.join(examples[0].split())})`" if examples else ""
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
