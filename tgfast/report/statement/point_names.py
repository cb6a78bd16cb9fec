"""The names that contests give to points."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count

from tgfast.checker import check_proof
from tgfast.figure import survey
from tgfast.language import facts
from tgfast.language.facts import Statement
from tgfast.language.problem import Problem
from tgfast.prover.auxiliary.fresh_names import renamed_action, renamed_step
from tgfast.prover.result import Result
from tgfast.report.statement.definitions import Definition, define
from tgfast.report.statement.outline import Outline, settled_outline
from tgfast.report.statement.setting import Setting
from tgfast.report.statement.symmetry import Images, best_symmetry, orbit_of

_CENTRES = {
    "circumcentre": "O",
    "orthocentre": "H",
    "incentre": "I",
    "centroid": "G",
    "nine-point centre": "N",
}
_ROTATABLE = ("BaseAcuteTriangle", "AcuteTriangle", "Triangle")
_FACING = {"A": "D", "B": "E", "C": "F"}
# By role. Words are tried in turn, and serve an orbit of as many points as they have names.
_USUAL_LETTERS = {
    "": "P T K S X D R L Q Z Y W V U J P,Q X,Y K,L U,V S,T E,F M,N R,W "
    "D,E,F X,Y,Z P,Q,R U,V,W A1,B1,C1 A2,B2,C2 A3,B3,C3",
    "midpoint": "M N K L M,N K,L L,M,N",
    "arc midpoint": "M N S T L M,N K,L",
    "altitude": "D E F",
    "foot": "D K P T E,F",
    "circumcentre": "O J K O1,O2 O3,O4 O1,O2,O3",
    "orthocentre": "H H1,H2 H1,H2,H3",
    "incentre": "I J I1,I2 I1,I2,I3",
    "excentre": "J J1,J2",
    "centroid": "G G1,G2",
}
_LETTERS = "DEFXYZPQRSTUVWKLMNJG"
_LETTERED = re.compile("([a-z])_?([a-z])('*)")
_UNSEEN = {"": "X Y Z R S T U V W K L", "midpoint": "M N K L"}


def with_conventional_names(problem: Problem) -> Problem:
    """The triangle becomes ABC, with A on the axis of a mirror symmetry.

    The points that the statement shows get the best letters. A problem without a figure, or that
    does not grow from a triangle, gets letters in the order of its points.
    """
    points = problem.coordinates
    if not points.keys() >= set(problem.points):
        points = next((each.points for each in survey(problem).figures), {})
    names: dict[str, str] = {}
    if points:
        _name_shown(settled_outline(problem.without_auxiliaries(), points), names)
    everything = [p for action in (*problem.actions, *problem.auxiliaries) for p in action.outputs]
    for point in everything:
        _give([point], _spare(1, "ABC"), names)
    named = renamed(problem, names)
    first = named.actions[0] if named.actions else None
    if first and [call.construction for call in first.calls] == ["BaseAcuteTriangle"]:
        # The corners were only rotated, which keeps their orientation.
        first = replace(first, outputs=tuple(sorted(first.outputs)))
        return replace(named, actions=(first, *named.actions[1:]))
    return named


def with_conventional_extras(proof: Result, hidden: Collection[str]) -> Result:
    """A proof about a triangle ABC, checked again, with new letters for what only it speaks of.

    The auxiliaries are known only once there is a proof, and the hidden points compete with them.
    """
    assert proof.problem is not None
    whole = Problem(proof.name, (*proof.problem.actions, *proof.auxiliaries))
    setting = Setting(whole, proof.points)
    names = {point: point for point in proof.problem.points if point not in hidden}
    extras = [point for point in whole.points if point not in names]
    for point in extras:
        if own := define(point, setting, frozenset(whole.points) - {point, *setting.triangle}):
            _give([point], _classical(own, setting, names), names)
    for point in extras:
        role = definition.role if (definition := define(point, setting, frozenset())) else ""
        options = f"{_UNSEEN.get(role, '')} {_UNSEEN['']}".split()
        _give([point], chain(options, _spare(1)), names)
    named = _renamed_proof(proof, names)
    return replace(named, conditions=tuple(check_proof(named.to_json())))


def in_capitals(result: Result) -> Result:
    """For readers, where points have lower-case names, as in AlphaGeometry's files."""
    problem = result.problem
    if problem is None or not _has_small_letters(problem):
        return result
    actions = (*problem.actions, *problem.auxiliaries, *result.auxiliaries)
    names = _capitals([*(point for action in actions for point in action.outputs), *result.points])
    named = _renamed_proof(result, names)
    if others := [f"{names[p]} for {p}" for p in problem.points if names[p].lower() != p.lower()]:
        note = f"the statement writes {', '.join(others)}"
        named = replace(named, message="; ".join(filter(None, (result.message, note))))
    if exact := result.computation:
        places = {names[point]: z for point, z in exact["points"].items()}
        lengths = [{**each, "of": [names[p] for p in each["of"]]} for each in exact["lengths"]]
        named = replace(named, computation={**exact, "points": places, "lengths": lengths})
    failing = result.counterexample
    return replace(
        named,
        conditions=tuple(check_proof(named.to_json())) if result.conditions else (),
        counterexample=failing and {names[point]: place for point, place in failing.items()},
        cases=tuple(map(in_capitals, result.cases)),
    )


def problem_in_capitals(problem: Problem) -> Problem:
    if not _has_small_letters(problem):
        return problem
    actions = (*problem.actions, *problem.auxiliaries)
    return renamed(problem, _capitals([point for each in actions for point in each.outputs]))


def _has_small_letters(problem: Problem) -> bool:
    return not problem.authored and any(point[0].islower() for point in problem.points)


def _capitals(points: Sequence[str]) -> dict[str, str]:
    """A capital that is taken gets a prime. Greek letters would pass for circles.

    A second letter becomes a digit, since XeYe is harder to read than X1Y1.
    """
    names = {point: point for point in points if not point[0].islower()}
    lettered = {point: found for point in points if (found := _LETTERED.fullmatch(point))}
    if any(re.fullmatch("[a-z]_?[a-z][0-9]+", point) for point in points):
        lettered = {}  # the digits are in use
    suffixes = sorted({found[2] for found in lettered.values()})
    for point in sorted(points, key=lambda each: each in lettered):
        if found := lettered.get(point):
            _give([point], [f"{found[1].upper()}{suffixes.index(found[2]) + 1}{found[3]}"], names)
        capital = point[0].upper() + point[1:]
        primed = (capital + "'" * primes for primes in count())
        _give([point], primed if capital.isascii() else _spare(1), names)
    return names


def _name_shown(outline: Outline, names: dict[str, str]) -> None:
    setting, definitions = outline.setting, outline.definitions
    if not (corners := setting.triangle):
        for point in setting.in_order(outline.shown):
            _give([point], _spare(1, "ABC"), names)
        return
    images = best_symmetry(corners, definitions, setting.structure)
    apex = next((at for at, corner in enumerate(corners) if images[corner] == corner), 0)
    if setting.construction_of(corners[0]) not in _ROTATABLE:
        apex = 0
    names.update(zip((*corners[apex:], *corners[:apex]), "ABC", strict=True))
    for each in definitions:
        _give(each.names[:1], _classical(each, setting, names), names)
    orbits = [_orbit(each, images, definitions, names) for each in definitions]
    for size in (3, 2, 1):
        for each, orbit in zip(definitions, orbits, strict=True):
            if len(orbit) == size:
                usual = f"{_USUAL_LETTERS.get(each.role, '')} {_USUAL_LETTERS['']}".split()
                options = (word for word in usual if word.count(",") == size - 1)
                _give(orbit, chain(options, _spare(size)), names)
    for point in setting.in_order(outline.shown):
        _give([point], _spare(1), names)


def _classical(definition: Definition, setting: Setting, names: dict[str, str]) -> list[str]:
    """Names that say how a point belongs to the triangle itself."""
    role, point = definition.role, definition.names[0]
    corners = set(setting.triangle)
    if not definition.needs <= corners or not role:
        return []
    last = names[definition.phrase.points[-1]]
    if role in _CENTRES:
        return [_CENTRES[role]]
    if role == "contact":
        (facing,) = corners - setting.contacts[point][1]
        return [_FACING[names[facing]]]
    if role == "midpoint":
        return ["M"] if "A" not in (names[end] for end in definition.needs) else []
    if role == "antipode":
        return [names[definition.phrase.points[0]] + "'"]
    return [_FACING[last]] if role == "altitude" else []


def _orbit(
    definition: Definition, images: Images, definitions: Sequence[Definition], names: dict[str, str]
) -> list[str]:
    """The points that get letters together. Of a mirror pair, the one nearer to B comes first."""
    if len(definition.names) > 1:
        return list(definition.names)
    orbit = orbit_of(definition.names[0], images)
    if len(orbit) == 2:
        by_name = {each.names[0]: each for each in definitions}
        orbit.sort(key=lambda point: _lineage(point, by_name, images, names))
    return orbit


def _lineage(
    point: str, definitions: dict[str, Definition], images: Images, names: dict[str, str]
) -> str:
    """The name at which a point's definition first parts from that of its mirror image."""
    while point not in names and point in definitions:
        mentioned = definitions[point].phrase.points
        if definitions[point].role.endswith("centre"):  # its newest corner says most
            mentioned = tuple(name for name in reversed(definitions) if name in mentioned)
        sided = [p for p in mentioned if images.get(p, p) not in mentioned]
        sided += [p for p in mentioned if images.get(p, p) != p]
        if not sided or sided[0] == point:
            break
        point = sided[0]
    return names.get(point, "")


def _spare(size: int, first: str = "") -> Iterator[str]:
    if size == 1:
        return (f"{letter}{number or ''}" for number in count() for letter in first + _LETTERS)
    stems = (f"{letter}{number or ''}" for number in count() for letter in _LETTERS)
    return (",".join(f"{stem}{at + 1}" for at in range(size)) for stem in stems)


def _give(points: Sequence[str], options: Iterable[str], names: dict[str, str]) -> None:
    """The first option whose letters are all free, unless a point has its name already."""
    if names.keys().isdisjoint(points):
        taken = set(names.values())
        free = filter(taken.isdisjoint, (option.split(",") for option in options))
        names.update(zip(points, next(free, []), strict=False))


def renamed(problem: Problem, names: Mapping[str, str]) -> Problem:
    return replace(
        problem,
        actions=tuple(renamed_action(each, names) for each in problem.actions),
        auxiliaries=tuple(renamed_action(each, names) for each in problem.auxiliaries),
        goals=_claims(problem.goals, names),
        assumptions=_claims(problem.assumptions, names),
        conditions=_claims(problem.conditions, names),
        observations=_claims(problem.observations, names),
        coordinates={names[point]: place for point, place in problem.coordinates.items()},
        origins=(),
    )


def _renamed_proof(proof: Result, names: Mapping[str, str]) -> Result:
    """Without its conditions, which are text that only the checker writes."""
    return replace(
        proof,
        problem=renamed(proof.problem, names) if proof.problem else None,
        conditions=(),
        points={names[point]: place for point, place in proof.points.items() if point in names},
        auxiliaries=tuple(renamed_action(each, names) for each in proof.auxiliaries),
        goals=_claims(proof.goals, names),
        steps=tuple(renamed_step(each, names) for each in proof.steps),
        cited_steps=tuple(renamed_step(each, names) for each in proof.cited_steps),
    )


def _claims(old: Sequence[Statement], names: Mapping[str, str]) -> tuple[Statement, ...]:
    return tuple(facts.renamed(each, names.__getitem__) for each in old)
