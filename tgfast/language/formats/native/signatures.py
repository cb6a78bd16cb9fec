"""Matching a call's arguments to the signature of a word, and wording what it makes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tgfast.language.action_checks import name_key
from tgfast.language.authored import listed, math, unmarked
from tgfast.language.errors import InputError
from tgfast.language.formats.paper_facts import Shape
from tgfast.language.loci import is_loose
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering.draft import ITSELF, Curve, Draft, Statements, points_of
from tgfast.language.lowering.polygons import NOUNS
from tgfast.language.lowering.vocabulary import WORDS, Role, Word
from tgfast.language.lowering.wording import mention
from tgfast.language.names import shortened
from tgfast.language.polynomials import Atoms, Quotient
from tgfast.language.problem import Call
from tgfast.language.validation import check_distinct

_EXAMPLES = {"P": "point", "L": "line", "C": "circle", "K": "line or circle", "Q": "number"}
_EXAMPLES |= {"X": "point, line or circle", "PP": "AB", "PPP": "ABC", "PPPP": "ABCD", "△": "ABC…"}
_WHOLE_LINES = ("tangent", "concurrent")  # in these, `segment(AB)` has always meant the line
_MOST_CORNERS = 24


class Term(NamedTuple):
    """Points, with the kind of shape that they were written as; or else a `thing`."""

    points: tuple[str, ...]
    kind: str
    words: str
    thing: Curve | Quotient | Call | None = None

    @property
    def shape(self) -> Shape:
        return Shape(self.points, self.kind)

    @property
    def is_point(self) -> bool:
        return len(self.points) == 1

    @property
    def named(self) -> str:
        return f"`{shortened(unmarked(self.words))}`"


class Argument(NamedTuple):
    values: tuple[Any, ...]
    words: str


def shape_of(draft: Draft, term: Term, by_centre: bool = False) -> Shape:
    """For a fact or a construction that knows only points."""
    curve = term.thing
    if by_centre and not curve and term.kind == "circle":
        curve = curve_of(term)
    if curve is None:
        return term.shape
    if not isinstance(curve, Curve):
        raise InputError(f"{term.named} is a quantity, which does not fit here")
    if curve.is_line:
        return Shape(on.ends(draft, curve), "line")
    return Shape(
        on.radius(draft, curve) if by_centre else on.spanning_points(draft, curve, 3), "circle"
    )


def curve_of(term: Term, is_bounded: bool = True) -> Curve | None:
    if term.thing:
        return replace(term.thing, words=term.words) if isinstance(term.thing, Curve) else None
    if term.kind == "segment" and term.shape.is_line and is_bounded:
        return replace(on.segment(*term.points), words=f"segment {term.words}")
    if term.shape.is_line:
        return replace(on.line(*term.points), words=term.words)
    if term.shape.is_circle:
        return replace(
            on.circle(*term.points), words="circle " * (term.kind != "circle") + term.words
        )
    return None


def _take(draft: Draft, word: Word, slot: str, terms: list[Term]) -> Argument | None:
    """Removes what fits the slot from the terms."""
    term = terms[0]
    if slot == "△" or set(slot) == {"P"}:
        singles = next((at for at, each in enumerate(terms) if not each.is_point), len(terms))
        used = terms[: (singles if slot == "△" else len(slot)) if term.is_point else 1]
        names = tuple(point for each in used for point in each.points)
        fits = len(names) > 2 if slot == "△" else len(names) == len(slot)
        if not fits or term.kind == "circle" or (used[1:] and len(used) != len(names)):
            return None
        del terms[: len(used)]
        check_distinct(names)
        mention(draft, names * bool(names[1:]))
        if slot == "△":
            return Argument(
                (names,), f"{NOUNS.get(len(names), 'polygon')} {draft.words_for(*names)}"
            )
        return Argument(names, draft.words_for(*names))
    del terms[0]
    if slot == "Q":
        is_length = len(term.points) == 2 and not term.kind
        value = Atoms().length(*term.points) if is_length else term.thing
        return Argument((value,), term.words) if isinstance(value, Quotient) else None
    if slot == "X" and term.is_point:
        return Argument(term.points, term.words)
    curve = curve_of(term, word.name not in _WHOLE_LINES)
    if curve is None and slot == "C" and term.is_point and draft.has_centres:
        action = draft.action_of(term.points[0])
        if action.calls[0].construction == "CircumscribedCircle":
            words = f"circle {draft.words_for(*action.inputs)}"
            curve = replace(on.circle(*action.inputs), words=words)
    is_triangle = slot == "X" and len(term.points) == 3 and term.kind != "circle"
    if curve is None or is_triangle or slot == ("C" if curve.is_line else "L"):
        return None
    if slot == "L" and curve.bounds:
        curve = replace(on.whole(curve), words=f"the line of {curve.words}")
    return Argument((curve,), curve.words)


def _match(draft: Draft, word: Word, terms: Sequence[Term]) -> list[Argument] | None:
    rest, arguments = list(terms), []
    for slot in (each for each in word.signature.split() if not each.startswith("#")):
        taken: list[Argument | None] = []
        while rest and (not taken or slot.endswith("…")):
            one = slot.rstrip("…")
            is_centre = one == "K" and rest[0].is_point
            taken.append(_take(draft, word, "C" if is_centre else one, rest))
            if taken[-1] is None:
                return None
        if not taken:
            return None
        values = tuple(value for each in taken if each for value in each.values)
        arguments.append(Argument(values, listed(each.words for each in taken if each)))
    return None if rest else arguments


def fitting(
    name: str, terms: Sequence[Term], roles: Sequence[Role], draft: Draft
) -> tuple[Word, list[Argument]] | None:
    for word in WORDS.get(name_key(name), ()):
        if word.role in roles and (arguments := _match(draft, word, terms)) is not None:
            return word, arguments
    return None


def misfit(name: str, roles: Sequence[Role], other: str = "") -> InputError:
    forms = (
        ", ".join(_EXAMPLES.get(slot, _EXAMPLES.get(slot[:-1], "") + ", …") for slot in slots)
        for word in WORDS.get(name_key(name), ())
        if word.role in roles
        for slots in [[each for each in word.signature.split() if "#" not in each]]
    )
    written = " or ".join(f"`{name}({form})`" for form in dict.fromkeys(forms))
    return InputError(f"the arguments do not fit {written}" + f"; and {other}" * bool(other))


def applied(draft: Draft, word: Word, arguments: list[Argument], outputs: Sequence[str]) -> Term:
    """`outputs` are the names that the result is about to get, if any."""
    values = [value for argument in arguments for value in argument.values]
    if word.signature.startswith("#"):
        _check_corners(word, len(outputs))
        values.insert(0, len(outputs))
    made = _lowered(draft, word, values)
    words = _worded(draft, word, arguments, outputs, made)
    if isinstance(made, str | tuple) and not isinstance(made, Quotient):
        if isinstance(made, str) and draft.is_unnamed(made) and not any(outputs):
            draft.words[made] = words
        return Term((made,) if isinstance(made, str) else made, "", words)
    if isinstance(made, Curve):
        own = math(outputs[0]) if any(outputs) and word.role != "locus" else words
        if made.centre and draft.is_unnamed(made.centre):
            draft.words.setdefault(made.centre, f"the centre of {own}")
        draft.words = {point: each.replace(ITSELF, own) for point, each in draft.words.items()}
        made = replace(made, words=own)
        draft.curves.append(made)
    return Term((), word.role, words, made)


def claimed(draft: Draft, word: Word, arguments: list[Argument]) -> tuple[Statements, str]:
    statements = _lowered(draft, word, [value for each in arguments for value in each.values])
    return statements, _worded(draft, word, arguments, ())


def _lowered(draft: Draft, word: Word, values: list[Any]) -> Any:
    draft.is_lowered, draft.aside = True, ""
    draft.curves += [value for value in values if isinstance(value, Curve)]
    count, given = len(draft.made), (*values, *draft.foreseen)
    if (start := word.unordered) is not None:
        values = [*values[:start], *sorted(values[start:], key=[*draft.builder.points].index)]
    made = word.lower(draft, *values)
    for point in draft.made[count:]:
        if is_loose(draft.action_of(point)) and point not in draft.constants:
            draft.ties.setdefault(point, tuple(p for each in given for p in points_of(each)))
    draft.foreseen = ()
    return made


def _check_corners(word: Word, count: int) -> None:
    named = [size for size, noun in NOUNS.items() if word.name.lower().endswith(noun)]
    wanted = named or [int(digit) for digit in word.signature[1:2].strip()]
    if count not in (wanted or range(3, _MOST_CORNERS + 1)):
        corners = wanted[0] if wanted else f"3 to {_MOST_CORNERS}"
        raise InputError(f"`{word.name}` makes {corners} points, each with its name, not {count}")


def _worded(
    draft: Draft, word: Word, arguments: list[Argument], outputs: Sequence[str], made: object = None
) -> str:
    values = [value for argument in arguments for value in argument.values]
    curves = [value for value in values if isinstance(value, Curve)]
    points = [value for value in values if isinstance(value, str)] or list(outputs)
    conditions = [
        f"{start} {listed(things)}"
        for start, things in (
            ("through", [draft.words_for(each) for each in values if isinstance(each, str)]),
            ("tangent to", [curve.words for curve in curves]),
        )
        if things
    ]
    are_lines, noun = all(curve.is_line for curve in curves), NOUNS.get(len(outputs), "polygon")
    article = "the" if are_lines else "an"
    if isinstance(made, str) and not are_lines and len(curves) == 2:
        shared = [p for p in on.shared_points(draft, *curves) if not draft.is_unnamed(p)]
        article = "the second" if {*shared} - {made} else "the" if shared else article
    is_number = bool(values) and isinstance(values[-1], Quotient) and values[-1].is_number
    fields = {
        "article": article,
        "conditions": " and ".join(conditions),
        "concur": "are concurrent" if are_lines else "have a common point",
        "polygon": noun,
        "a_polygon": ("an " if noun[0] == "o" else "a ") + noun,
        "angle": arguments[-1].words if arguments else "",
    }
    if is_number:
        fields["angle"] = fields["angle"][:-1].rstrip("°") + "°\x02 counter-clockwise"
    elif "{angle}" in word.english:
        fields["angle"] = f"the directed angle {fields['angle']}"
    if "{first}" in word.english:
        fields["first"] = draft.words_for(points[0])
    if "{last}" in word.english:
        fields["last"] = draft.words_for(points[-1])
    if len(points) == 4 and any(field in word.english for field in ("{axis}", "{bases}")):
        fields["axis"] = draft.words_for(*points[::2])
        fields["bases"] = f"bases {draft.words_for(*points[:2])} and {draft.words_for(*points[2:])}"
    return word.english.format(*(each.words for each in arguments), **fields) + draft.aside
