"""Sentences that tell what was left out of a drawing, and what was read in a way of its own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tgfast.language.authored import listed
from tgfast.language.formats.geogebra.drawing import Entry
from tgfast.language.formats.geogebra.sheet import Node
from tgfast.language.formats.geogebra.syntax import UNDEFINED
from tgfast.language.names import printable, shortened

# What only adorns or measures a drawing is not missed, unless something else needs it.
_ADORNMENTS = {"text", "image", "button", "textfield", "boolean", "numeric", "angle", "penstroke"}
_MOST_NAMES = 40  # in one list
_MOST_CAUSES = 40


def left_out(entries: Mapping[str, Entry], refused: Mapping[str, str]) -> Iterator[str]:
    """`refused` has the causes for objects that were read, but have no place in the problem."""
    dependents: dict[str, list[str]] = {}
    for entry in entries.values():
        if entry.cause and not entry.is_goal and entry.saved.type not in _ADORNMENTS:
            own = dependents.setdefault(entry.culprit, [])
            own += [entry.label] * (entry.label != entry.culprit)
    by_cause: dict[str, list[str]] = {}
    for label in (*dependents, *refused):
        cause = refused.get(label) or entries[label].cause
        if cause != UNDEFINED or dependents.get(label):
            by_cause.setdefault(cause, []).append(label)
    causes = [*by_cause.items()]
    if others := [label for _, labels in causes[_MOST_CAUSES:] for label in labels]:
        causes[_MOST_CAUSES:] = [("for other causes", others)]
    for cause, labels in causes:
        note = f"Left out: {_names(labels)} ({cause})."
        if theirs := [each for label in labels for each in dependents.get(label, ())]:
            note += f" So {'are' if theirs[1:] else 'is'} {_names(theirs)}"
            note += f", which need{'s' * (not theirs[1:])} {'them' if labels[1:] else 'it'}."
        yield printable(note)


def remarks_on(entries: Iterable[Entry], labels: Mapping[Node, Entry]) -> Iterator[str]:
    for entry in entries:
        thing = entry.thing
        if isinstance(thing, Node) and thing.kind == "point" and labels[thing] is not entry:
            yield f"{entry.label} is the point {labels[thing].label}."
        subject = "In the goal" if entry.is_goal else f"For {entry.label}"
        yield from (f"{subject}, {remark}." for remark in dict.fromkeys(entry.remarks))


def why_unread(goal: Entry) -> str:
    if goal.culprit == goal.label:
        return printable(f"the goal cannot be read: {goal.cause}")
    return printable(f"the goal needs `{shortened(goal.culprit)}`, which is left out: {goal.cause}")


def _names(labels: Sequence[str]) -> str:
    more = [f"{len(labels) - _MOST_NAMES} more"] * (len(labels) > _MOST_NAMES)
    return listed([*map(shortened, labels[:_MOST_NAMES]), *more])
