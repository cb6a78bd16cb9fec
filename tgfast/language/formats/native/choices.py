"""The words after a call that say which of its solutions is meant, such as `other than A`."""

import re
from collections.abc import Callable, Sequence
from typing import Protocol

from tgfast.language.errors import InputError
from tgfast.language.facts import Condition, Negation, Predicate, different
from tgfast.language.formats.native.signatures import Term, curve_of
from tgfast.language.formats.native.tokens import Cursor
from tgfast.language.loci import is_loose
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering import lengths
from tgfast.language.lowering.claims import tangent_externally, tangent_internally
from tgfast.language.lowering.draft import Curve, Draft
from tgfast.language.polynomials import Atoms

_NEARER, _FARTHER = ("nearer", "closer"), ("farther", "further")
WORDS = ("again", "other", "internally", "externally", *_NEARER, *_FARTHER)
_MANY = {"CircleTouchingLines", "OnEitherBisector"}
_ONLY_ONE = "there is nothing to choose: this has only one solution besides the points named so far"


class Terms(Protocol):
    cursor: Cursor
    draft: Draft

    def term(self) -> Term: ...


def is_chosen_by_words(cursor: Cursor) -> bool:
    return cursor.at_word("other", *_NEARER, *_FARTHER)


def read_side(cursor: Cursor) -> str:
    """After `arc(BC)`, the word for the arc that is meant."""
    if cursor.accept_word("without") or (cursor.accept_word("not") and cursor.accept("containing")):
        return "arc_without"
    return "arc_containing" if cursor.accept_word("containing") else ""


def chosen(
    terms: Terms,
    first: Term,
    make: Callable[[Sequence[str]], Term],
    arguments: Sequence[Term],
    outputs: Sequence[str],
) -> list[Term]:
    """The solution that is meant; and the other one too, if two names are given."""
    cursor, draft = terms.cursor, terms.draft
    wants_both = len(outputs) == 2 and len(first.points) < 2 and first.kind != "locus"
    count = len(draft.definitions)
    results = [first, *([_sibling(draft, first, make(outputs[1:]))] if wants_both else [])]
    results[1:] = [
        each._replace(words="the other" if _has_two(draft, count) else "another")
        for each in results[1:]
    ]
    words = first.words
    while word := cursor.accept_word(*WORDS):
        if word in ("internally", "externally"):
            _touch(draft, results, arguments, word)
            words += f" {word}"
            continue
        if word == "again":
            words = _again(draft, first, arguments, words)
            continue
        cursor.accept("than", "to", "from")
        other = terms.term()
        if word == "other":
            draft.suppose(_differs(draft, first, other))
            words = f"{words.replace('the second ', 'the ', 1)} other than {other.words}"
        else:
            count = count if wants_both else len(draft.definitions)
            curves = [*draft.curves]  # the other solution is not the author's, unless it is named
            sibling = results[1] if wants_both else _sibling(draft, first, make(()))
            draft.curves = curves
            if not _has_two(draft, count):
                raise InputError(f"`{word}` chooses one of two solutions, and this has more")
            near, far = (first, sibling) if word in _NEARER else (sibling, first)
            draft.suppose(_is_nearer(draft, other, near, far))
            words += f" {'nearer to' if word in _NEARER else 'farther from'} {other.words}"
        words = re.sub("^an? ", "the ", words)
    if first.is_point and draft.is_unnamed(first.points[0]) and not any(outputs):
        draft.words[first.points[0]] = words
    return [first._replace(words=words), *results[1:]]


def _has_two(draft: Draft, count: int) -> bool:
    """Whether all the definitions from that one on leave just one choice between two."""
    choices = [draft.action_of(d.outputs[0]) for d in draft.definitions[count:] if not d.is_unique]
    calls = [call.construction for action in choices for call in action.calls]
    return len(choices) == 1 and not is_loose(choices[0]) and _MANY.isdisjoint(calls)


def _again(draft: Draft, point: Term, arguments: Sequence[Term], words: str) -> str:
    curves = [curve for curve in map(curve_of, arguments) if curve]
    if len(curves) != 2 or not point.is_point or all(curve.is_line for curve in curves):
        raise InputError("`again` follows an `Intersect` with a circle")
    if not draft.is_unnamed(point.points[0]):
        raise InputError(f"these meet in no new point, but in `{point.points[0]}`")
    others = [each for each in on.shared_points(draft, *curves) if each not in point.points]
    draft.suppose(*(different(point.points[0], each) for each in others))
    return re.sub("^an ", "the second ", words)


def _sibling(draft: Draft, first: Term, second: Term) -> Term:
    if (first.points, first.thing) == (second.points, second.thing):
        raise InputError(_ONLY_ONE)
    draft.suppose(_differs(draft, second, first))
    return second


def _differs(draft: Draft, term: Term, other: Term) -> Condition:
    if term.is_point and other.is_point:
        return different(term.points[0], other.points[0])
    ours, theirs = curve_of(term), curve_of(other)
    if not ours or not theirs or ours.is_line != theirs.is_line:
        raise InputError(f"{other.named} is not of the same kind as what it is to differ from")
    if not ours.is_line:
        return different(on.centre(draft, ours), on.centre(draft, theirs))
    points = dict.fromkeys(on.ends(draft, theirs) + on.ends(draft, ours))
    return Negation((Predicate("coll", (*points,)),))


def _is_nearer(draft: Draft, mark: Term, near: Term, far: Term) -> Condition:
    """A circle is as near as its centre."""
    axis = curve_of(mark)
    if not mark.is_point and not (axis and axis.is_line and near.is_point):
        raise InputError("`nearer to` and `farther from` take a point, or for points a line")
    atoms, gaps = Atoms(), []
    for each in (far, near):
        (point,), term = (mark.points, each) if mark.is_point else (each.points, mark)
        curve = curve_of(term)
        nearest = (
            term.points[0]
            if curve is None
            else on.foot(draft, point, curve)
            if curve.is_line
            else on.centre(draft, curve)
        )
        gaps.append(atoms.length(point, nearest))
    return lengths.length_inequality(draft.builder, atoms, gaps[0].minus(gaps[1]))


def _touch(draft: Draft, results: Sequence[Term], arguments: Sequence[Term], word: str) -> None:
    others = [curve for curve in map(curve_of, arguments) if curve and not curve.is_line]
    tangent = tangent_internally if word == "internally" else tangent_externally
    for result in results:
        if not isinstance(result.thing, Curve) or result.thing.is_line or not others:
            raise InputError(f"`{word}` follows a `TangentCircle` that touches a circle")
        for other in others:
            draft.suppose(tangent(draft, result.thing, other)[1])
