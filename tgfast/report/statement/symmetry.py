"""Which definitions are images of each other when some points change places."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from tgfast.report.statement.definitions import Definition
from tgfast.report.statement.phrases import Formula, Name, Part, Phrase, Several, rewritten
from tgfast.report.statement.structure import Structure

Images = dict[str, str]


class _Same(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return name


def key_of(part: Part, structure: Structure, images: Mapping[str, str] | None = None) -> Hashable:
    """Equal for parts that say the same. KeyError if a point has no image."""
    images = _Same() if images is None else images
    if isinstance(part, Several):
        return frozenset(key_of(each, structure, images) for each in part.parts)
    if isinstance(part, Phrase):
        slots = [key_of(slot, structure, images) for slot in part.slots]
        is_unordered = part.is_unordered or part.template in ("{} = {}", "{} ⟂ {}", "{} ∥ {}")
        return part.template, frozenset(slots) if is_unordered else tuple(slots)
    points = tuple(images[point] for point in part.points)
    if isinstance(part, Formula):
        return part.text, points
    if part.kind == "angle":
        return points[1], frozenset(points)
    if part.kind == "line":
        return structure.line(*points)
    return frozenset(points) if part.kind in ("set", "length") else points


def images_under(start: Images, definitions: Sequence[Definition], structure: Structure) -> Images:
    """Extends `start` to each point whose definition has an image among the definitions."""
    by_key: dict[Hashable, list[Definition]] = {}
    for each in definitions:
        by_key.setdefault(_key(each, structure, _Same()), []).append(each)
    images = dict(start)
    for each in definitions:
        if each.names[0] in images:
            continue
        if not each.needs:
            images.update(zip(each.names, each.names, strict=True))
        elif each.needs <= images.keys():
            found = by_key.get(_key(each, structure, {**_own(each), **images}), [])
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
    found = [images_under(start, definitions, structure) for start in starts]
    rotation, *reflections = found
    best = max(reflections, key=len)
    return rotation if len(rotation) > len(best) else best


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
    for at in range(len(worded)):
        each = worded[at]
        later = places[images.get(each.names[0], each.names[0])]
        if later > at and each.needs <= images.keys():
            phrase = rewritten(each.phrase, image_of)
            assert isinstance(phrase, Phrase)
            if all(places[point] < later for point in phrase.points):
                worded[later] = replace(worded[later], phrase=phrase)
    return worded


def _own(definition: Definition) -> Images:
    return {name: name for name in definition.names}


def _key(definition: Definition, structure: Structure, images: Mapping[str, str]) -> Hashable:
    return len(definition.names), key_of(definition.phrase, structure, images)
