"""Constructions by name, in any spelling, and the checks that every action must pass."""

import re
from collections.abc import Collection

from tgfast.language.constants import bounded
from tgfast.language.constructions import CONSTRUCTIONS, Construction
from tgfast.language.errors import InputError
from tgfast.language.limits import MAX_NAME_LENGTH
from tgfast.language.predicates import PREDICATES
from tgfast.language.problem import MAX_POINTS, Action
from tgfast.language.validation import check_known

TOO_MANY_POINTS = f"a problem may have at most {MAX_POINTS} points, auxiliaries included"

ALIASES = {
    "PerpendicularLine": "Foot",
    "Parallel": "Para",
    "Circumcenter": "CircumscribedCircle",
    "Circumcircle": "CircumscribedCircle",
    "Intersect": "IntersectLineLine",
    "Intersection": "IntersectLineLine",
    "Point": "Free",
    "OnSegment": "AnyPoint",
    "OnArc": "AnyArc",
    "ArcMidpoint": "MidArc",
    "Mirror": "ExtendEqual",
    "Reflection": "Reflect",
    "Quadrangle": "Quadrilateral",
    "OnAngleBisector": "OnBisector",
    "OnPerpendicularBisector": "OnPerpBisector",
}

# What someone who uses a fact as a construction is looking for.
CONSTRUCTION_FOR_FACT = {"eqline": "OnLine", "eqcircle": "OnCircumcircle"} | {
    name: kind.construction for name, kind in PREDICATES.items() if kind.construction
}


def name_key(name: str) -> str:
    american = name.lower().replace("centre", "center").replace("trapezium", "trapezoid")
    return american.replace("_", "")


_BY_KEY = {
    name_key(name): CONSTRUCTIONS[ALIASES.get(name, name)] for name in (*ALIASES, *CONSTRUCTIONS)
}


def is_construction(name: str) -> bool:
    return name_key(name) in _BY_KEY


def find_construction(name: str) -> Construction:
    return _BY_KEY[name_key(name)]


def fact_is_no_construction(fact: str, instead: str) -> InputError:
    return InputError(f"`{fact}` is a fact, not a construction; did you mean `{instead}`?")


def usage(entry: Construction) -> str:
    """The construction's row in the manual, for the end of a message."""
    inputs = ", ".join([*entry.inputs.split(), *["value"] * bool(entry.value)])
    outputs = f"{', '.join(entry.outputs.split())} = " if entry.outputs else ""
    return f"`{outputs}{entry.name}({inputs})` means: {re.sub('[{}]', '', entry.phrase)}"


def check_action(action: Action, known: Collection[str]) -> None:
    if len(known) + len(action.outputs) > MAX_POINTS:
        raise InputError(TOO_MANY_POINTS)
    for index, point in enumerate(action.outputs):
        if point in known or point in action.outputs[:index]:
            raise InputError(f"point `{point}` is defined twice; give the new one another name")
        if not 0 < len(point) <= MAX_NAME_LENGTH or " " in point or not point.isprintable():
            raise InputError(f"a point's name has 1 to {MAX_NAME_LENGTH} visible characters")
    for call in action.calls:
        entry = CONSTRUCTIONS[call.construction]
        made, taken = len(entry.outputs.split()), len(entry.inputs.split())
        if len(action.outputs) != made:
            raise InputError(
                f"`{entry.name}` makes {made} point(s), not {len(action.outputs)}; {usage(entry)}"
            )
        if len(call.inputs) != taken:
            raise InputError(
                f"`{entry.name}` takes {taken} points, not {len(call.inputs)}; {usage(entry)}"
            )
        if (call.value is None) != (entry.value is None):
            wanted = f"the {entry.value} after its points" if entry.value else "no number"
            raise InputError(f"`{entry.name}` takes {wanted}")
        if call.value is not None and bounded(call.value) <= 0 and entry.value == "ratio":
            raise InputError("a ratio of lengths is positive")
    for point in action.outputs:
        if point in action.inputs:
            raise InputError(f"point `{point}` is used in its own definition")
    check_known(action.inputs, known)
