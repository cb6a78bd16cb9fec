"""The action prior: how often real problems take each category of action at each depth."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.search.canonical import least_form
from tgfast.kernels.search.placement import draw_figure
from tgfast.language import InputError
from tgfast.language.problem import Problem
from tgfast.search.sequences import everything, inputs_of, outputs_of, rows_of
from tgfast.search.symmetry import REFLECTIONS, images
from tgfast.store.search_actions import translations
from tgfast.store.vocabulary import ACTIONS

LONGEST_PATH = 48

_FORMAT = "tgfast action prior"
_VERSION = 1
_FIGURE_TRIES = 2000
_LARGEST_COUNT = 10**12
# A few hundred problems leave most categories empty, so each depth also gets this many
# observations' worth of what nearby depths do, and no category is impossible.
_SMOOTHING = 40
_DEPTH_WINDOW = 3
_FLOOR = 0.05


class Category(NamedTuple):
    depth: int  # the action's place in canonical order; the base triangle is 0
    generating_depth: int  # the place of the action that makes its newest input
    action: str
    is_self_symmetric: bool


def categories(problem: Problem) -> list[Category]:
    """Of each action, auxiliaries included; none if the seventeen actions cannot say them all."""
    translation = next(translations(problem, with_auxiliaries=True), None)
    if translation is None or translation.left_out:
        return []
    actions, _ = least_form(translation.actions, everything(translation.actions))
    figures = (draw_figure(actions, seed, 0) for seed in range(_FIGURE_TRIES))
    if (figure := next(filter(None, figures), None)) is None:
        return []
    rows = rows_of(actions)
    outputs = outputs_of(rows)
    makers = [depth for depth, made in enumerate(outputs) for _ in made]
    mirrored = max(
        (list(images(rows, figure, corners)) for corners in REFLECTIONS),
        key=lambda found: sum(image is not None for image in found),
    )

    def is_fixed(depth: int) -> bool:
        maker = depth if outputs[depth] else makers[inputs_of(rows[depth])[0]]  # a circle's centre
        return maker > 0 and set(mirrored[maker] or ()) == set(outputs[maker])

    return [
        Category(depth, makers[max(inputs_of(row))], ACTIONS[row[0]], is_fixed(depth))
        for depth, row in enumerate(rows[:LONGEST_PATH])
        if depth
    ]


def write_prior(problems: Iterable[list[Category]], source: str) -> str:
    """JSON with one category and its count a line."""
    used = [found for found in problems if found]
    counts = Counter(category for found in used for category in found)
    if not counts:
        raise InputError("none of the problems has actions that the search could take")
    head = {
        "format": _FORMAT,
        "version": _VERSION,
        "source": source,
        "problems": len(used),
        "columns": [*Category._fields, "count"],
    }
    lines = [f" {json.dumps(key)}: {json.dumps(value)}," for key, value in head.items()]
    rows = ",\n".join(f"  {json.dumps([*each, count])}" for each, count in sorted(counts.items()))
    return "\n".join(["{", *lines, ' "counts": [', rows, " ]", "}\n"])


def read_prior(text: str) -> NDArray[np.float64]:
    """Weights by depth, generating depth, action and self-symmetry."""
    counts = np.zeros((LONGEST_PATH, LONGEST_PATH, len(ACTIONS), 2))
    try:
        table = json.loads(text)
        if table["format"] == _FORMAT and (version := table["version"]) > _VERSION:
            raise InputError(
                f"the prior is newer than this tgfast: its format is version {version}, "
                f"and this one reads up to {_VERSION}"
            )
        if (table["format"], table["version"]) != (_FORMAT, _VERSION) or not table["counts"]:
            raise ValueError
        for depth, generating_depth, action, is_self_symmetric, count in table["counts"]:
            if not (0 <= generating_depth < depth and 0 < count < _LARGEST_COUNT):
                raise ValueError
            counts[depth, generating_depth, ACTIONS.index(action), int(is_self_symmetric)] += count
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        raise InputError("the prior is not a table that `tgfast prior` wrote") from None
    return _smoothed(counts)


@cache
def shipped_prior() -> NDArray[np.float64]:
    return read_prior(files("tgfast.search").joinpath("action_prior.json").read_text("utf-8"))


def flat_prior() -> NDArray[np.float64]:
    return np.ones((LONGEST_PATH, LONGEST_PATH, len(ACTIONS), 2))


def _smoothed(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """Takes the kind of an action and the age of its newest input to be independent."""
    depths = np.arange(LONGEST_PATH)
    ages = depths[:, None] - depths  # by depth and generating depth, and the other way round
    window = np.exp(-np.abs(ages) / _DEPTH_WINDOW)
    by_age = np.take_along_axis(counts.sum(axis=(2, 3)), ages, axis=1) * (ages >= 0)
    nearby_ages = np.einsum("de,ea->da", window, by_age) + _FLOOR
    nearby_kinds = np.einsum("de,eks->dks", window, counts.sum(axis=1)) + _FLOOR
    nearby_ages /= nearby_ages.sum(axis=1, keepdims=True)
    nearby_kinds /= nearby_kinds.sum(axis=(1, 2), keepdims=True)
    by_maker = np.take_along_axis(nearby_ages, ages, axis=1)
    return np.ascontiguousarray(
        counts + _SMOOTHING * by_maker[:, :, None, None] * nearby_kinds[:, None]
    )
