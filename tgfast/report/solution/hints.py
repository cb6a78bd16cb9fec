"""Hints in three grades: a nudge, a question that says where to look, and the key claim."""

import re
from collections.abc import Callable, Iterator, Sequence

from tgfast.language.facts import Fact
from tgfast.report.document import Math, Part, Prose, capitalised, in_a_row, plain
from tgfast.report.solution.fact_kinds import OF_ANGLES, bisected, isosceles_of, kind_of
from tgfast.report.solution.idea import Idea
from tgfast.report.solution.ordinary_angles import LETTERS
from tgfast.report.solution.phrases import fill
from tgfast.report.solution.reasons import listed

Defining = Callable[..., list[Prose]]  # the sentences for the new points in some words

# What to look for, and where: by the kind of the key claim. The nudge names no point.
_SOUGHT = {
    "cyclic": (
        "a cyclic quadrilateral",
        "which other point lies on the circle through {2}, {1} and {0}?",
    ),
    "simtri": ("similar triangles", "which triangle is similar to {△012}?"),
    "contri": ("congruent triangles", "which triangle is congruent to {△012}?"),
    "coll": ("three collinear points", "which other point of the figure lies on line {01}?"),
    "para": ("parallel lines", "which line is parallel to {01}?"),
    "perp": ("a hidden right angle", "which line is perpendicular to {01}?"),
    "cong": ("equal segments", "which segment is equal to {01}?"),
    "midp": ("a hidden midpoint", "of which segment is {0} the midpoint?"),
    "circle": ("the centre of a circle", "which points are equally far from {0}?"),
    "same": ("a second way to describe a point", "how else can {0} be described?"),
}


def hints(idea: Idea, parts: Sequence[Part], defining: Defining) -> tuple[Prose, ...]:
    """They can be read beside the statement alone."""
    if idea.centres:
        key = ("Show that ", *listed(idea.centres), ".")
        question = ("Which points are equally far from ", *idea.centres[0].slots[0], "?")
        return ("Look for the centre of a circle.",), _in_turn([*defining(key), question]), key
    if not idea.key:
        return _on_a_chain(idea, parts, defining)
    claim = idea.statement(idea.key)
    sought, question = _sought(idea.key_fact, claim)
    nudge: Prose = (f"Look for {sought}",)
    if tools := idea.tools(idea.before_key):
        nudge += (", with the help of ", *tools[0].general)
    elif tools := idea.tools(idea.steps):
        nudge += (", so that you can use ", *tools[0].general)
    is_new = not set(idea.added).isdisjoint(idea.key_fact.points)
    nudge += (".", " You may need a new point." * is_new)
    question = _in_turn([*defining(claim), capitalised(*question)])
    return (*filter(None, nudge),), question, _route(idea, claim, defining)


def _route(idea: Idea, key: Prose, defining: Defining) -> Prose:
    """The claims from the start to the finish, with the points that the key claim did not need."""
    claims, rest = [idea.statement(stage.group) for stage in idea.route], idea.rest(idea.route)
    known = defining(key, *claims)
    steps = in_a_row((("then " * bool(at) + "that ", *e) for at, e in enumerate(claims)), ", and ")
    sentences = [*defining(*claims, after=key), ("Show ", *steps, ".")]
    if rest.verb and defining(key, *claims, rest.verb) == known:
        is_known = rest.aim and defining(key, *claims, rest.aim) == known
        sentences.append(
            ("To finish, ", *rest.verb, *(" to get ", *rest.aim) * bool(is_known), ".")
        )
    return _in_turn(sentences)


def _sought(fact: Fact, claim: Prose) -> tuple[str, Prose]:
    kind, points = kind_of(fact), fact.points
    if corners := isosceles_of(fact):
        kind, points = "cong", corners
    if claim[1:2] == (" is tangent to circle ",):
        return "a tangent", ("which line of the figure touches circle ", claim[2], "?")
    if on := bisected(fact):
        return "an angle bisector", fill("which line of the figure bisects {∠012}?", on)
    if kind in ("para", "perp") and isinstance(claim[0], Math) and " " in claim[0].text:
        words = _SOUGHT[kind][1].removesuffix("{01}?")
        return _SOUGHT[kind][0], (words, Math(re.split(" [∥⟂] ", claim[0].text)[0]), "?")
    if kind in _SOUGHT:
        return _SOUGHT[kind][0], fill(_SOUGHT[kind][1], points)
    left, _, right = plain(claim[:1]).partition(" = ")
    if kind in OF_ANGLES and " " not in left + right and "°" not in right:
        return "equal angles", ("which angle is equal to ", Math(left), "?")
    sought = "a relation between " + ("angles" if kind in OF_ANGLES else "lengths")
    return sought, ("how else can ", Math(left), " be written?")


def _on_a_chain(idea: Idea, parts: Sequence[Part], defining: Defining) -> tuple[Prose, ...]:
    """A proof of one step has no claim on the way, but its chain has a middle."""
    tools, method = idea.tools(idea.steps), idea.method(idea.steps)
    nudge = ("Try ", *(tools[0].general if tools else method.noun), ".")
    key: Prose
    sentences = [each for part in parts for each in part.sentences]
    for rows in (each.display for each in sentences):
        laws = [row.reason for row in rows if "law of sines" in plain(row.reason)]
        if laws and not any(row.lead for row in rows[1:]):
            ends = Math(f"{plain(rows[0].lead)} = {plain(rows[-1].expression).split('= ')[-1]}")
            key, use = ("Show that ", ends, "."), ("How else can ", *rows[0].lead, " be written?")
            return nudge, _in_turn([*defining(use, key), use]), key
    start, *inner, _ = max((*_chains_in(parts), ["", ""]), key=len)
    if tools and (first := idea.first_with(tools[0])):
        use, key = ("Use ", *tools[0].particular, "."), ("Show that ", *first, ".")
        if tools[0].particular == tools[0].general:  # the nudge has said it
            return nudge, _in_turn([*defining(key), key])
        return nudge, _in_turn([*defining(use, key), use]), key
    if not (method.noun and inner):
        added = defining(*(each for sentence in sentences for each in sentence.prose))
        first_ones = [("You need a new point.",), _in_turn(added)] if added and idea.added else []
        last = idea.last_meaning * (bool(first_ones) or not defining(idea.last_meaning))
        return (
            *(first_ones or [nudge] * bool(method.noun)),
            *[("Show that ", *last, ".")] * bool(last),
        )
    # A short expression, near the middle.
    at = min(range(len(inner)), key=lambda at: len(inner[at]) / 8 + abs(at - len(inner) / 2))
    key = ("Show that ", Math(f"{start} = {inner[at]}"), ".")
    middle: Prose = ("How else can ", Math(start), " be written?")
    if plain(method.aim).startswith(start):
        middle = ("It is enough to show that ", *method.aim, ".")
        key = ("Show that both angles are equal to ", Math(inner[at]), ".")
    return nudge, _in_turn([*defining(middle, key), middle]), key


def _chains_in(parts: Sequence[Part]) -> Iterator[list[str]]:
    """As their expressions, but for those with letters that only the solution defines."""
    for sentence in (each for part in parts for each in part.sentences):
        texts = [part.text for part in sentence.words if isinstance(part, Math)]
        if not any(link.lead for link in sentence.display[1:]):
            sides = (side for link in sentence.display for side in (link.lead, link.expression))
            texts.append(" ".join(map(plain, filter(None, sides))))
        for text in (each for each in texts if " = " in each):
            yield [side for side in text.split(" = ") if set(side).isdisjoint(LETTERS)]


def _in_turn(sentences: Sequence[Prose]) -> Prose:
    return tuple(part for each in sentences for part in (" ", *each))[1:]
