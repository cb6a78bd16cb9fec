"""Names for new points."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count

from tgfast.language.facts import renamed
from tgfast.language.problem import Action
from tgfast.proof.steps import Step

_LETTERS = "XYZUVWPQRSTMNKLJGFED"
_USUAL_LETTERS = {
    "MidPoint": "MNL",
    "CircumscribedCircle": "O",
    "OrthoCenter": "H",
    "InCenter": "I",
    "ExCenter": "J",
}


def fresh_names(points: Iterable[str], taken: Iterable[str] = ()) -> Iterator[str]:
    """In the letter case of the points, and unlike them and the taken names in either case."""
    names = list(points)
    letters = _LETTERS.lower() if all(name == name.lower() for name in names) else _LETTERS
    used = {name.lower() for name in (*names, *taken)}
    candidates = (f"{letter}{number or ''}" for number in count() for letter in letters)
    return (name for name in candidates if name.lower() not in used)


def apt_name(action: Action, points: Collection[str], taken: Collection[str]) -> str:
    """A fresh name, which is the usual one for such a point if that is free."""
    used = {name.upper() for name in (*points, *taken)}
    usual = (
        each for each in _USUAL_LETTERS.get(action.calls[0].construction, "") if each not in used
    )
    fresh = next(fresh_names(points, taken))
    name = next(usual, fresh)
    return name.lower() if fresh.islower() else name


def renamed_action(action: Action, names: Mapping[str, str]) -> Action:
    calls = (replace(call, inputs=tuple(names[p] for p in call.inputs)) for call in action.calls)
    outputs, unnamed = (tuple(names[p] for p in each) for each in (action.outputs, action.unnamed))
    shuns = action.shuns and tuple(names.get(p, p) for p in action.shuns)
    return replace(action, outputs=outputs, calls=tuple(calls), unnamed=unnamed, shuns=shuns)


def renamed_step(step: Step, names: Mapping[str, str]) -> Step:
    on = {"on": [names[point] for point in step.instance["on"]]} if "on" in step.instance else {}
    action = step.action and renamed_action(step.action, names)
    citation = step.citation and step.citation._replace(
        roles={role: names[point] for role, point in step.citation.roles.items()},
        hypotheses=tuple(renamed(fact, names.__getitem__) for fact in step.citation.hypotheses),
    )
    fact, instance = renamed(step.fact, names.__getitem__), {**step.instance, **on}
    return replace(step, fact=fact, instance=instance, action=action, citation=citation)
