"""The first sentence: the shape that the figure grows from, with all that belongs to it alone."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, takewhile

from tgfast.figure.invariants import needs_unequal_sides
from tgfast.language.facts import Position
from tgfast.language.notation import write_points
from tgfast.report.document import Prose, in_a_row, plain
from tgfast.report.statement.definitions import OPENING_ROLES
from tgfast.report.statement.distinctness import may_collapse
from tgfast.report.statement.outline import Outline
from tgfast.report.statement.phrases import Name, Part, Phrase, listed, say, sentence, set_out

_SHAPE = re.compile(r"let \{\} be an? (?P<noun>.*?)(?: with (?P<own>.*))?")
_ADJECTIVES = {
    "{} is convex": "convex",
    "triangle {} is acute": "acute",
    "triangle {} is scalene": "scalene",
}
_ORDER = ("convex", "acute", "scalene", "isosceles")
_GENERAL = ("Triangle", "AcuteTriangle")
_MOST_TRAITS = 3


def opening(outline: Outline) -> tuple[list[Prose], Outline]:
    """With the outline of what it leaves to say."""
    setting, corners = outline.setting, outline.corners
    free = [*takewhile(lambda point: setting.construction_of(point) == "Free", setting.places)]
    if len(free) > 1 and not setting.problem.authored:
        return [sentence(set_out(say("let {} be points", listed(free))))], _less(outline, free)
    first = outline.definitions[0].phrase if corners else None
    if not (first and (shape := _SHAPE.fullmatch(first.template))):
        return [], outline
    features, names = _features(outline)
    words, traits, said = _traits(outline)
    if shape["own"] and not (shape["own"] == "an incircle" and "incircle" in _text(*features)):
        traits.insert(0, Phrase(shape["own"], first.slots[1:]))
    if _sides(corners, "=", traits):
        words.add("isosceles")
    *others, noun = shape["noun"].split(" ")
    kind = " ".join(
        [*dict.fromkeys([*(w for w in _ORDER if w in {*words, *others}), *others]), noun]
    )
    is_symmetric = noun == "triangle" and "isosceles" not in others  # else the apex stands first
    name = Name(setting.in_order(corners) if is_symmetric else corners)
    head = set_out(say(f"let {{}} be {'an' if kind[0] in 'aeiou' else 'a'} {kind}", name))
    if setting.construction_of(corners[0]) == "BaseAcuteTriangle" and outline.is_oriented:
        head = set_out(say(f"let {{}} be an {kind}, labelled clockwise", Name(corners)))
    if items := [*traits, *features]:
        last = ", and " if items[1:] and items[-1].list_count() else " and "
        head += [
            ", with " if "," in plain((*head,)) else " with ",
            *in_a_row(map(set_out, items), last),
        ]
    return [sentence(head)], _less(outline, (*corners, *names), said)


def _less(outline: Outline, names: Sequence[str], said: Sequence[Part] = ()) -> Outline:
    return replace(
        outline,
        definitions=tuple(each for each in outline.definitions if each.names[0] not in names),
        supposed=tuple(each for each in outline.supposed if each not in said),
    )


def _features(outline: Outline) -> tuple[list[Phrase], list[str]]:
    """Its centres, circles and altitudes, and their names."""
    own = [each for each in outline.definitions if each.needs == set(outline.corners)]
    centres = [each for role in OPENING_ROLES for each in own if each.role == role]
    features = [say(f"{each.role} {{}}", each.names[0]) for each in centres]
    if feet := [each for each in own if each.role == "altitude"]:
        altitudes = sorted(Name((each.phrase.points[-1], *each.names)) for each in feet)
        features.append(say("[altitude|altitudes] {}", listed(altitudes)))
    return features, [each.names[0] for each in centres + feet]


def _traits(outline: Outline) -> tuple[set[str], list[Phrase], list[Phrase]]:
    """Adjectives and formulas for the shape, and the suppositions that they stand for."""
    corners = outline.corners
    own = [each for each in outline.supposed if {*each.points} <= {*corners}]
    named = [
        each
        for each in own
        if each.template in _ADJECTIVES
        and (each.points == corners or len({*each.points}) == len(corners) == 3)
    ]
    formulas = [each for each in own if each.is_formula]
    words = {_ADJECTIVES[each.template] for each in named}
    if len(unequal := _sides(corners, "≠", formulas)) == 3:
        words.add("scalene")
        named, formulas = named + unequal, [each for each in formulas if each not in unequal]
    formulas *= len(formulas) <= _MOST_TRAITS
    implied = _general_position(outline)
    if implied[1:]:
        words.add("scalene")
    return words, [*formulas, *implied * (len(implied) == 1)], named + formulas


def _general_position(outline: Outline) -> list[Phrase]:
    """Such as AB ≠ AC, where equal sides would leave a point or the goal without a meaning."""
    setting, corners = outline.setting, outline.setting.in_order(outline.corners)
    problem, construction = setting.problem, setting.construction_of(corners[0])
    # Once a triangle is restricted, equal sides may be a case.
    if problem.pinned or problem.assumptions or may_collapse(problem) or len(corners) != 3:
        return []
    apexes: Sequence[str] = corners if construction == "BaseAcuteTriangle" else ()
    restricted = (c for c in problem.conditions if {*c.points} <= {*corners})
    if construction in _GENERAL and all(c == Position("acute", c.points) for c in restricted):
        apexes = needs_unequal_sides(problem)
    return [say("{} ≠ {}", *(Name((a, p)) for p in corners if p != a)) for a in apexes]


def _sides(corners: Sequence[str], sign: str, claims: Sequence[Phrase]) -> list[Phrase]:
    """Those that compare two sides of a triangle."""
    sides = [write_points(ends[::way]) for ends in combinations(corners, 2) for way in (1, -1)]
    texts = {f"{one} {sign} {other}" for one in sides for other in sides}
    return [each for each in claims if len(corners) == 3 and _text(each) in texts]


def _text(*parts: Part) -> str:
    return " ".join(plain((*set_out(part),)) for part in parts)
