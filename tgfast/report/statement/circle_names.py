"""Gives a letter to each circle that a statement speaks of more than once."""

from collections import Counter
from dataclasses import replace
from itertools import count

from tgfast.language.authored import Authored
from tgfast.language.curves import Circle
from tgfast.report.statement.claims import with_circles_together
from tgfast.report.statement.curve_words import (
    CIRCLE_ROLES,
    CIRCUMCIRCLE,
    EXCIRCLE,
    TANGENT_AT,
    TANGENT_TO,
)
from tgfast.report.statement.definitions import CENTRE, Definition
from tgfast.report.statement.outline import Outline
from tgfast.report.statement.phrases import Name, Part, Phrase, say

_LETTERS = {"circumcircle": "Ω", "incircle": "ω"}


def with_named_circles(outline: Outline) -> tuple[Outline, tuple[Circle, ...]]:
    """Each named circle is defined like a point, as soon as its points are."""
    letters = _letters(outline)

    def letter_of(part: Part) -> Part | None:
        if isinstance(part, Phrase) and part.circle and _identity(part) in letters:
            return Name((letters[_identity(part)][0],), "circle")
        if isinstance(part, Phrase) and part.template == TANGENT_AT:
            point, circle = part.rewritten(letter_of).slots
            return say(TANGENT_TO, circle, point) if isinstance(circle, Name) else None
        return None

    pending, named = list(letters.values()), []
    centres = {
        c.circle.centre: name for name, c in pending if c.circle and c.template == CIRCUMCIRCLE
    }
    definitions: list[Definition] = []
    known: set[str] = set()
    for each in outline.definitions:
        phrase, centred = each.phrase.rewritten(letter_of), centres.get(each.names[0])
        if phrase.template == TANGENT_AT and isinstance(phrase.slots[1], Name):
            phrase = say(TANGENT_TO, *phrase.slots[::-1])
        is_main = each.needs == set(outline.setting.triangle)
        if each.role == "circumcentre" and centred in known and not is_main:
            phrase = say(CENTRE, centred or "")
        definitions.append(replace(each, phrase=phrase))
        known.update(each.names)
        for name, circle in [pair for pair in pending if known.issuperset(pair[1].points)]:
            assert circle.circle is not None
            role = CIRCLE_ROLES.get(circle.template, "circle")
            definitions.append(Definition((name,), replace(circle, circle=None), role=role))
            through = sorted(circle.circle.through, key=lambda point: point not in circle.points)
            named.append(replace(circle.circle, through=tuple(through), name=name))
            known.add(name)
            pending.remove((name, circle))
    supposed, asked = (
        tuple(with_circles_together(claim.rewritten(letter_of)) for claim in claims)
        for claims in (outline.supposed, outline.asked)
    )
    return replace(outline, definitions=(*definitions,), supposed=supposed, asked=asked), (*named,)


def with_letters_of(outline: Outline, phrase: Phrase) -> Phrase:
    """A phrase from elsewhere, with the statement's letter for each circle that it says alike."""
    letters = {(each.template, each.points): name for name, each in _letters(outline).values()}

    def letter_of(part: Part) -> Part | None:
        if isinstance(part, Phrase) and (key := (part.template, part.points)) in letters:
            return Name((letters[key],), "circle")
        return None

    return phrase.rewritten(letter_of)


def with_authors_names(authored: Authored, phrase: Phrase) -> Phrase:
    """A phrase from elsewhere, with the author's name for each circle that has one."""

    def name_of(part: Part) -> Part | None:
        if not (isinstance(part, Phrase) and (said := part.circle)):
            return None
        for circle in (each for each in authored.curves if isinstance(each, Circle)):
            shared = len({*said.through} & {*circle.through})
            is_same = shared > 2 or (shared and said.centre and said.centre == circle.centre)
            if circle.name and is_same:
                return Name((circle.name,), "circle")
        return None

    return phrase.rewritten(name_of)


def _identity(circle: Phrase) -> object:
    assert circle.circle is not None
    if circle.template in (*CIRCLE_ROLES, EXCIRCLE) or circle.circle.centre is None:
        return circle.template, circle.slots
    return circle.circle


def _letters(outline: Outline) -> dict[object, tuple[str, Phrase]]:
    circles = [each for each in outline.phrases if each.circle]
    # Points of contact share one sentence, so they count as one mention.
    contacts = [each.phrase.slots[0] for each in outline.definitions if each.role == "contact"]
    uses = Counter(_identity(each) for each in circles)
    for each, times in Counter(contacts).items():
        if isinstance(each, Phrase) and each.circle:
            uses[_identity(each)] -= times - 1
    # Without a letter, "not containing A" would stand far from its arc.
    arcs = (each for each in outline.phrases if "containing" in each.template)
    uses.update(
        _identity(c) for arc in arcs for c in arc.slots if isinstance(c, Phrase) and c.circle
    )
    repeated: dict[object, Phrase] = {}
    for each in (each for each in circles if uses[_identity(each)] > 1):
        repeated.setdefault(_identity(each), each)
    taken, letters = set(outline.setting.taken), {}
    for identity, each in repeated.items():
        letter = _LETTERS.get(CIRCLE_ROLES.get(each.template, ""))
        if letter and set(each.points) == set(outline.corners) and letter not in taken:
            letters[identity] = (letter, each)
            taken.add(letter)
    others = [identity for identity in repeated if identity not in letters]
    shown = {each.names[0] for each in outline.definitions}
    centres = {key: each.circle.centre for key, each in repeated.items() if each.circle}
    others.sort(key=lambda key: str(centres[key]) if centres[key] in shown else "")  # as O1, O2
    stem = "γ" if "ω" in taken else "ω"
    names = (f"{stem}{number or ''}" for number in count(len(others) > 1))
    for identity, name in zip(others, (name for name in names if name not in taken), strict=False):
        letters[identity] = (name, repeated[identity])
    return letters
