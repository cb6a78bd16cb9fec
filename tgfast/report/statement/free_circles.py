"""A contest takes a circle where a construction takes its centre or a radius."""

from dataclasses import replace

from tgfast.report.statement.curve_words import CENTRED, MEDIATOR, ON_DIAMETER, PERPENDICULAR_AT
from tgfast.report.statement.definitions import POINT_ON, Definition
from tgfast.report.statement.outline import Outline
from tgfast.report.statement.phrases import Name, Phrase, say

_SEGMENT = "let {} be a segment"
_ISOSCELES = "let {} be a triangle with {} = {}"
_TOUCHING = "let {} be a circle with centre {} that touches {} at {}"


def with_free_circles(outline: Outline) -> Outline:
    """Each circle with a letter takes the place of the free points that only span it."""
    definitions = [*outline.definitions]
    for circle in (each for each in outline.definitions if each.role == "circle"):
        for at, own in enumerate(definitions):
            if own.demands or circle.phrase.points[0] not in own.names:
                continue
            if phrase := _spanned(own, circle):
                names = own.names + circle.names
                definitions[at] = Definition(names, phrase, is_noun=False, is_choice=True)
                definitions.remove(circle)
    return replace(outline, definitions=(*definitions,))


def _spanned(own: Definition, circle: Definition) -> Phrase | None:
    (name,), template, points = circle.names, own.phrase.template, circle.phrase.points
    if circle.phrase.template == ON_DIAMETER and template == _SEGMENT and {*points} == {*own.names}:
        return say("let {} be a diameter of a circle {}", Name(points), name)
    if circle.phrase.template != CENTRED:
        return None
    centre, end = points
    if template == _SEGMENT and end in own.names:
        return say("let {} be a circle with centre {}, and {} a point on {}", name, *points, name)
    if template == _ISOSCELES and centre == own.names[0] and end in own.names:
        chord = Name(own.names[1:], "set")
        return say("let {} be a chord of a circle {} with centre {}", chord, name, centre)
    match own.phrase.slots if template == POINT_ON else ():
        case [Phrase(locus, (ends,))] if locus == MEDIATOR and end in ends.points:
            words = "let {} be a circle with centre {} that passes through {} and {}"
            return say(words, name, centre, *ends.points)
        case [Phrase(locus, (line, foot))] if locus == PERPENDICULAR_AT and foot.points == (end,):
            return say(_TOUCHING, name, centre, line, foot)
    return None
