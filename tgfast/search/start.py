"""A user's own figure as the root of the search."""

from tgfast.kernels.search.actions import KINDS, Role
from tgfast.kernels.search.placement import locate
from tgfast.kernels.search.tree import Path
from tgfast.language import InputError, parse_problems
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.search.sequences import inputs_of, outputs_of, row_of, rows_of
from tgfast.store.search_actions import translations
from tgfast.store.vocabulary import ACTIONS

_FIGURE_TRIES = 500
_CENTER_CIRCLE = ACTIONS.index("CenterCircle")


class Start:
    """Each action brings its partners, so a figure that is not symmetric is completed."""

    def __init__(self, text: str, order: int, max_actions: int) -> None:
        self._rows = _read(text)
        path = Path(SYNTHETIC.mask, order, max_actions)
        seeds = (seed for seed in range(_FIGURE_TRIES) if self._lay(path, seed))
        if (seed := next(seeds, None)) is None or path.lengths[-1] + order > max_actions:
            raise InputError(
                "the starting figure cannot be drawn clearly on an acute triangle, or with its "
                f"symmetric partners it leaves no room within {max_actions} actions"
            )
        self._sure_seed = seed

    def begin(self, path: Path, seed: int) -> None:
        if not any(self._lay(path, seed + attempt) for attempt in range(_FIGURE_TRIES)):
            self._lay(path, self._sure_seed)

    def _lay(self, path: Path, seed: int) -> bool:
        path.begin(seed)
        numbers = [0, 1, 2]  # in the path, of the user's points
        for given in self._rows[1:]:
            kind, inputs = KINDS[given[0]], [numbers[point] for point in inputs_of(given)]
            for point, (role, centre) in zip(inputs, kind.roles, strict=True):
                if role in (Role.RIM, Role.ON_CIRCLE):
                    path.force(row_of(_CENTER_CIRCLE, [inputs[centre], point]))
            row = row_of(given[0], inputs)
            outputs = _find(path, row, numbers)
            if outputs is None and path.force(row):
                outputs = _find(path, row, numbers)
            if outputs is None:
                return False
            numbers += outputs
        return True


def _find(path: Path, row: bytes, taken: list[int]) -> list[int] | None:
    """The action's outputs, if the path has them."""
    if not KINDS[row[0]].is_free:
        return locate(path.figure, row)
    rows, name = rows_of(path.actions), path.least_name(row)
    made = zip(rows, outputs_of(rows), strict=True)
    return next(([*new] for each, new in made if each == name and new[0] not in taken), None)


def _read(text: str) -> list[bytes]:
    problem, *others = parse_problems(text, "the starting figure")
    if others:
        raise InputError("the starting figure must be a single problem")
    if isinstance(problem, InputError):
        raise problem
    readings = list(translations(problem, with_auxiliaries=True))
    if not readings:
        raise InputError("the starting figure must grow from a triangle, with nothing assumed")
    for action in readings[0].left_out:
        raise InputError("the search's seventeen actions cannot make this", action.origin)
    if len({reading.actions for reading in readings}) > 1:
        raise InputError(
            "the starting figure leaves an arc or an intersection to be chosen; fix it with "
            "BaseAcuteTriangle and actions such as MidArc or IntersectLineCircleOff"
        )
    return rows_of(readings[0].actions)
