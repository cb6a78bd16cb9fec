"""Which definitions are images of each other, and what tells a figure from its mirror image."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import combinations

from tgfast.language.facts import Goal, Position, Predicate, Question, Relation
from tgfast.language.problem import Problem
from tgfast.report.statement.definitions import Definition
from tgfast.report.statement.phrases import Formula, Name, Part, Phrase
from tgfast.report.statement.setting import Structure

Images = dict[str, str]

_HANDED = frozenset({"TurnLeft", "TurnRight", "SquareOnLeft"})


def key_of(part: Part, structure: Structure, images: Images | None = None) -> Hashable:
    """Equal for parts that say the same, once the points that have `images` are moved there."""
    slots = [key_of(slot, structure, images) for slot in part.slots]
    if isinstance(part, Phrase):
        is_unordered = part.is_unordered or part.template in ("{} = {}", "{} ⟂ {}", "{} ∥ {}")
        return part.template, frozenset(slots) if is_unordered else tuple(slots)
    points = tuple((images or {}).get(point, point) for point in part.points)
    match part:
        case Formula(text):
            return text, points
        case Name(_, "angle"):
            return points[1], frozenset(points)
        case Name((_, _), "line"):
            return structure.line(*points)
        case Name(_, kind):
            return frozenset(points) if kind in ("set", "length") else points
    return frozenset(slots)


def images_under(start: Images, definitions: Sequence[Definition], structure: Structure) -> Images:
    """Extends `start` to each point whose definition has an image among the definitions."""

    def key(each: Definition, images: Images | None = None) -> Hashable:
        phrases = (each.phrase, *each.demands)
        return len(each.names), *(key_of(phrase, structure, images) for phrase in phrases)

    by_key: dict[Hashable, list[Definition]] = {}
    for each in definitions:
        by_key.setdefault(key(each), []).append(each)
    images = dict(start)
    for each in definitions:
        if each.names[0] in images:
            continue
        if not each.needs:
            images.update(zip(each.names, each.names, strict=True))
        elif each.needs <= images.keys():
            found = by_key.get(key(each, images), [])
            free = [other for other in found if other.names[0] not in images.values()]
            if free:
                image = each if each in free else free[0]
                images.update(zip(each.names, image.names, strict=True))
    return images


def best_symmetry(
    corners: Sequence[str], definitions: Sequence[Definition], structure: Structure
) -> Images:
    """The rotation of the triangle, or else the reflection, that has most images."""
    if len(corners) != 3:
        return {}
    corners = sorted(corners)
    starts = [dict(zip(corners, (*corners[1:], corners[0]), strict=True))]
    for a, b in reversed(list(combinations(corners, 2))):
        starts.append({**{corner: corner for corner in corners}, a: b, b: a})
    rotation, *reflections = (images_under(start, definitions, structure) for start in starts)
    return max([*reflections, rotation], key=len)


def orbit_of(name: str, images: Images) -> list[str]:
    """Just the point itself unless its images lead back to it."""
    orbit = [name]
    while (image := images.get(orbit[-1])) is not None and image not in orbit:
        orbit.append(image)
    return orbit if image == name else [name]


def with_parallel_wording(
    definitions: Sequence[Definition], images: Images, structure: Structure
) -> list[Definition]:
    """Words each definition like the first of its orbit, letter for letter."""

    def image_of(part: Part) -> Part | None:
        if not isinstance(part, Name):
            return None
        image = Name(tuple(images[point] for point in part.points), part.kind)
        return part if key_of(image, structure) == key_of(part, structure) else image

    worded = list(definitions)
    places = {name: at for at, each in enumerate(definitions) for name in each.names}
    for at, each in enumerate(worded):
        later = places[images.get(each.names[0], each.names[0])]
        if later > at and each.needs <= images.keys():
            phrase = each.phrase.rewritten(image_of)
            if all(places[point] < later for point in phrase.points):
                worded[later] = replace(worded[later], phrase=phrase)
    return worded


def is_handed(problem: Problem) -> bool:
    """Whether a mirror image would contradict what the statement says."""
    actions = (*problem.actions, *problem.auxiliaries)
    return (
        any(call.construction in _HANDED for action in actions for call in action.calls)
        or any(
            isinstance(each, Position) and each.name == "counter_clockwise"
            for each in (*problem.conditions, *problem.observations)
        )
        or any(map(names_a_turn, (*problem.hypotheses, *problem.goals)))
        or any(names_a_turn(fact) for action in problem.auxiliaries for fact in action.facts)
    )


def names_a_turn(claim: Goal) -> bool:
    """Whether it gives a directed angle a size that a mirror would change."""
    match claim:
        case Predicate() if claim.kind.table == "direction":
            return bool(2 * claim.constant % 1)
        case Relation("direction", _, value):
            return bool(2 * value % 1)
        case Question():
            return claim.kind.is_directed
    return False
