"""Goals, assumptions and conditions as clauses. Each wording is equivalent to its claim."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from tgfast.language import describe
from tgfast.language.facts import Condition, Goal, Position, Predicate, Question
from tgfast.language.validation import groups_of
from tgfast.report.english.curves import Curves
from tgfast.report.english.phrases import (
    Formula,
    Name,
    Part,
    Phrase,
    Several,
    as_subject,
    joined,
    listed,
    say,
)
from tgfast.report.english.recognising import define
from tgfast.report.english.structure import as_radii

# Templates, and the slices of the points that fill them.
_POSITIONS = {
    "acute": ("∠{} is acute", (0, 3)),
    "obtuse": ("∠{} is obtuse", (0, 3)),
    "between": ("{} lies between {} and {}", (1, 2), (0, 1), (2, 3)),
    "inside": ("{} lies inside {}", (0, 1), (1, None)),
    "outside": ("{} lies outside {}", (0, 1), (1, None)),
    "convex": ("{} is convex", (0, None)),
    "counter_clockwise": ("{} runs counter-clockwise", (0, 3)),
    "same_way": ("the vectors {} and {} make an acute angle", (0, 2), (2, 4)),
    "same_side": ("{} and {} lie on the same side of {}", (0, 1), (1, 2), (2, 4)),
    "opposite_side": ("{} and {} lie on opposite sides of {}", (0, 1), (1, 2), (2, 4)),
}


def word_claim(claim: Goal | Condition, curves: Curves) -> Phrase | None:
    """None if it cannot be said without a hidden point."""
    if isinstance(claim, Predicate):
        return curves.first(_wordings(claim, curves))
    if isinstance(claim, Position):
        return curves.first([_position(claim, curves)])
    text = describe(claim).removeprefix("find ") if isinstance(claim, Question) else describe(claim)
    return curves.first([say("{}", Formula(text, claim.points))])


def _position(position: Position, curves: Curves) -> Phrase:
    points = position.points
    template, *slices = _POSITIONS[position.name]
    if position.name == "between" and curves.structure.is_triangle(*points):
        template = "the projection of {} onto {} lies inside that segment"
        return say(template, points[1], Name(points[::2]))
    if position.name == "convex" and len(points) == 3:
        template = "{} is a triangle"
    return say(template, *(Name(points[start:stop]) for start, stop in slices))


def _wordings(fact: Predicate, curves: Curves) -> Iterator[Phrase]:
    points = fact.points
    match fact.name:
        case "coll":
            yield from _collinear(points, curves)
        case "cyclic":
            yield from _concyclic(points, curves)
        case "perp" | "para":
            yield from _directions(fact, curves)
        case "cong":
            yield say("{} = {}", *(_segment(ends, points) for ends in groups_of(2, points)))
            yield from _equidistant(points, curves)
        case "midp":
            yield say("{} is the midpoint of {}", points[0], curves.figure(points[1:]))
            yield from _bisected(points, curves)
        case "circle":
            yield say("{} is the circumcentre of triangle {}", points[0], Name(points[1:]))
        case "simtri" | "contri":
            alike = "similar" if fact.name == "simtri" else "congruent"
            yield say(f"triangles {{}} and {{}} are {alike}", Name(points[:3]), Name(points[3:]))
        case "same":
            yield say("{} and {} coincide", *points)
        case "eqangle":
            yield from _equal_angles(points, curves)
            yield say("{}", Formula(describe(fact), points))
        case _:
            yield say("{}", Formula(describe(fact), points))


def _segment(ends: tuple[str, ...], points: tuple[str, ...]) -> Name:
    """A shared end comes first, as in MP = MQ."""
    return Name(tuple(sorted(ends, key=lambda end: -points.count(end))), "set")


def _collinear(points: tuple[str, ...], curves: Curves) -> Iterator[Phrase]:
    scene, structure = curves.scene, curves.structure
    ordered = scene.in_order(points)
    if len(points) == 3 and set(ordered[:2]) <= set(scene.triangle):
        yield say("{} lies on {}", ordered[2], as_subject(curves.line(*ordered[:2])))
    yield say("{} are collinear", listed(sorted(points)))
    for point in ordered[::-1] if len(points) == 3 else ():
        a, b = (other for other in ordered if other != point)
        if not structure.apart(a, b):
            continue
        if all(len(structure.rim(centre, point)) > 1 for centre in (a, b)):
            yield _tangent_circles(curves.circle(a, point), curves.circle(b, point))
        line = curves.line(a, b)
        if not set(scene.triangle) >= {a, b} and (crossing := _crossing(point, curves)):
            yield _concurrent((*crossing, line))
        if middle := _middle_of(point, curves):
            yield say("{} bisects {}", as_subject(line), middle)
        yield from _lying_on(point, as_subject(line), curves)


def _concyclic(points: tuple[str, ...], curves: Curves) -> Iterator[Phrase]:
    ordered = curves.scene.in_order(points)
    splits = [
        (point, [other for other in ordered if other != point])
        for point in (ordered[::-1] if len(points) == 4 else ())
    ]
    splits = [(point, rest) for point, rest in splits if curves.structure.is_triangle(*rest)]
    for point, rest in splits:
        if set(rest) == set(curves.scene.triangle):
            yield say("{} lies on {}", point, curves.circle_through(*rest))
    yield say("{} are concyclic", listed(sorted(points)))
    for point, rest in splits:
        yield from _lying_on(point, curves.circle_through(*rest), curves)


def _directions(fact: Predicate, curves: Curves) -> Iterator[Phrase]:
    pairs = groups_of(2, fact.points)
    for radius, ends in permutations(pairs) if fact.name == "perp" else ():
        for centre, point in permutations(radius):
            circle = curves.classical_circle(centre, point)
            if point in curves.structure.line(*ends) and (circle or not curves.has(centre)):
                line = as_subject(curves.line(*ends))
                yield say("{} is tangent to {}", line, circle or curves.circle(centre, point))
    first, second = (curves.line(*ends) for ends in pairs)
    if isinstance(first, Name) and isinstance(second, Name):
        yield say("{} ⟂ {}" if fact.name == "perp" else "{} ∥ {}", first, second)
    word = "perpendicular" if fact.name == "perp" else "parallel"
    yield say(f"{{}} is {word} to {{}}", as_subject(first), second)


def _equidistant(points: tuple[str, ...], curves: Curves) -> Iterator[Phrase]:
    if (radii := as_radii(points)) is None:
        return
    scene, centre = curves.scene, radii[0]
    for point, known in permutations(scene.in_order(radii[1:])[::-1]):
        circle, inputs = curves.circle(centre, known), scene.makers[point].inputs
        if scene.construction_of(point) == "NearestTouch" and inputs[2:] == (centre, known):
            yield _tangent_circles(curves.circle(*inputs[:2]), circle)
        elif scene.construction_of(point) == "Foot" and inputs[1] == centre:
            yield say("{} is tangent to {}", as_subject(curves.line(*inputs[::2])), circle)
        if len(curves.structure.rim(centre, known)) > 1 or known in scene.contacts:
            yield from _lying_on(point, circle, curves)


def _bisected(points: tuple[str, ...], curves: Curves) -> Iterator[Phrase]:
    middle, *ends = points
    for first, second in permutations(_crossing(middle, curves), 2):
        if isinstance(first, Name) and set(ends) <= curves.structure.line(*first.points):
            yield say("{} bisects segment {}", as_subject(second), curves.figure(ends))


def _equal_angles(points: tuple[str, ...], curves: Curves) -> Iterator[Phrase]:
    """Directed angles with three lines through one point say that a line is a tangent or an axis."""
    pairs = groups_of(2, points)
    lines = [curves.structure.line(*ends) for ends in pairs]
    for a, b, c, d in ((0, 1, 2, 3), (1, 0, 3, 2)):
        if lines[b] == lines[c] and lines[a] != lines[d] and lines[a] & lines[b] & lines[d]:
            first, axis, second = (curves.line(*pairs[at]) for at in (a, b, d))
            if isinstance(first, Name) and isinstance(second, Name):
                yield say("lines {} and {} are symmetric about {}", first, second, axis)
    for a, b, c, d in ((0, 1, 2, 3), (1, 0, 3, 2), (2, 3, 0, 1), (3, 2, 1, 0)):
        meets = (lines[a] & lines[b] & lines[c], lines[b] & lines[d], lines[c] & lines[d])
        if all(len(each) == 1 for each in meets):
            corners = [point for each in meets for point in each]
            if curves.structure.is_triangle(*corners):
                line = as_subject(curves.line(*pairs[a]))
                yield say("{} is tangent to {}", line, curves.circle_through(*corners))
    for order in ((0, 1, 2, 3), (0, 2, 1, 3)):
        angles = [_angle(lines[order[at]], lines[order[at + 1]], curves) for at in (0, 2)]
        if angles[0] and angles[1]:
            yield say("∡{} = ∡{}", angles[0], angles[1])


def _angle(first: frozenset[str], second: frozenset[str], curves: Curves) -> Name | None:
    for vertex in curves.usable(first & second) if first != second else ():
        arms = [
            [end for end in curves.usable(line) if curves.structure.apart(end, vertex)]
            for line in (first, second)
        ]
        if all(arms):
            return Name((arms[0][0], vertex, arms[1][0]))
    return None


def _lying_on(point: str, curve: Part, curves: Curves) -> Iterator[Phrase]:
    yield say("{} lies on {}", point, curve)
    if crossing := _crossing(point, curves):
        yield say("{} meet on {}", both(*crossing), curve)
    definition = define(point, curves.scene, curves.hidden)
    if definition and definition.is_noun and definition.role:
        yield say("{} lies on {}", definition.phrase, curve)


def _crossing(point: str, curves: Curves) -> tuple[Part, ...]:
    """The two lines whose meeting the point is, if it is hidden."""
    definition = None if curves.has(point) else define(point, curves.scene, curves.hidden)
    return definition.phrase.slots if definition and definition.role == "crossing" else ()


def _middle_of(point: str, curves: Curves) -> Phrase | None:
    definition = None if curves.has(point) else define(point, curves.scene, curves.hidden)
    if definition is None or definition.role != "midpoint":
        return None
    return replace(definition.phrase, template="segment {}")


def both(first: Part, second: Part) -> Part:
    """ "Lines AB and CD", or "the tangents at B and C to ω"."""
    parts = (as_subject(first), as_subject(second))
    together = joined(parts)
    is_plain = (
        isinstance(together, Phrase)
        and sum(one != other for one, other in zip(parts[0].slots, parts[1].slots, strict=True))
        == 1
        if isinstance(parts[0], Phrase) and isinstance(parts[1], Phrase)
        else False
    )
    return together if together and is_plain else Several(parts)


def _concurrent(lines: tuple[Part, ...]) -> Phrase:
    if all(isinstance(line, Name) for line in lines):
        return say("lines {} are concurrent", Several(lines))
    return say("{} are concurrent", Several(tuple(map(as_subject, lines))))


def _tangent_circles(first: Phrase, second: Phrase) -> Phrase:
    return say("{} is tangent to {}", first, second)
