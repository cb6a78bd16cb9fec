"""Says which of two intersections is which, where the problem does and where it matters."""

from dataclasses import replace

from tgfast.language.facts import Points
from tgfast.language.problem import Action, Problem
from tgfast.report.english.curves import Curves
from tgfast.report.english.definitions import MEETING, Definition
from tgfast.report.english.outline import Outline, outline_of
from tgfast.report.english.phrases import Name, Phrase, say
from tgfast.report.english.scene import Scene
from tgfast.report.english.symmetry import images_under, key_of


def settled_outline(problem: Problem, points: Points) -> Outline:
    """A point stays in the statement if nothing else tells two intersections apart."""
    wanted: set[str] = set()
    while True:
        outline = outline_of(problem, points, wanted)
        definitions = tuple(
            each if _is_either_way(each, outline) else settled(each, outline.scene, outline.shown)
            for each in outline.definitions
        )
        if not (missing := {p for each in definitions for p in each.needs} - outline.shown):
            return replace(outline, definitions=definitions)
        wanted |= missing


def _is_either_way(definition: Definition, outline: Outline) -> bool:
    """Whether the statement says the same when the two points change places."""
    if len(definition.names) != 2:
        return False
    structure, (first, second) = outline.scene.structure, definition.names
    images = images_under({first: second, second: first}, outline.definitions, structure)
    if not outline.shown <= images.keys():
        return False
    return all(
        key_of(claim, structure) == key_of(claim, structure, images) for claim in outline.claims
    )


def settled(definition: Definition, scene: Scene, shown: frozenset[str]) -> Definition:
    action = scene.makers[definition.names[0]]
    if definition.phrase.template != MEETING or len(action.outputs) != 2:
        return definition
    first, second = action.outputs
    curves = Curves(scene, frozenset(scene.places) - shown, scene.places[first])
    landmarks = curves.usable(shown)
    nearby = sorted(landmarks, key=lambda point: point not in definition.phrase.points)
    which = scene.figures.tell_apart(first, second, nearby) or _by_orientation(action, curves)
    meeting = definition.phrase.slots
    phrase = say("{} <meets|meet> {} at @, {}", *meeting, which)
    return replace(definition, phrase=phrase)


def _by_orientation(action: Action, curves: Curves) -> Phrase:
    (first, second), inputs = action.outputs, action.inputs
    if action.calls[0].construction == "IntersectLineCircleOff":
        return say("with vector {} in the direction of {}", Name((first, second)), Name(inputs[:2]))
    return say("with {} counter-clockwise", Name((inputs[0], inputs[2], first)))
