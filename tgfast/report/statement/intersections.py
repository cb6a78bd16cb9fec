"""Says which of two intersections is which, where the problem does and where it matters."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product

from tgfast.figure import holds
from tgfast.figure.invariants import avoided_coincidences
from tgfast.language.facts import Inequality, Points, Position, Predicate
from tgfast.language.loci import confines, has_two_solutions, loci_of
from tgfast.language.problem import Action, Problem
from tgfast.report.statement.claims import is_distinctness
from tgfast.report.statement.curve_words import CurveWords
from tgfast.report.statement.definitions import MEETING, Definition, ends_met, plainly
from tgfast.report.statement.distinctness import may_collapse
from tgfast.report.statement.outline import Outline, outline_of
from tgfast.report.statement.phrases import Name, Phrase, say
from tgfast.report.statement.setting import Setting
from tgfast.report.statement.symmetry import images_under, key_of


def settled_outline(problem: Problem, points: Points, shown: Collection[str] = ()) -> Outline:
    """A point stays in the statement if nothing else tells two intersections apart."""
    problem, wanted = _with_distinctness(problem, points), set(shown)
    while True:
        outline = outline_of(problem, points, wanted)
        definitions = tuple(
            each if _is_either_way(each, outline) else settled(each, outline.setting, outline.shown)
            for each in outline.definitions
        )
        if not (missing := {p for each in definitions for p in each.needs} - outline.shown):
            return replace(outline, definitions=definitions)
        wanted |= missing


def _with_distinctness(problem: Problem, points: Points) -> Problem:
    """With X ≠ A wherever the language keeps X off A, and no "again" or "other than" says so."""
    if problem.pinned:
        return problem
    conditions = [*problem.conditions, *_off_their_base(problem, points)]
    confined = [action for action in problem.actions if confines(action) and loci_of(action)]
    if confined or any(map(has_two_solutions, problem.actions)) or may_collapse(problem):
        setting = Setting(problem, points, literal=True)
        before = {name: CurveWords(setting, frozenset(), at) for name, at in setting.places.items()}
        pairs = avoided_coincidences(problem, points)
        for action in confined:
            pairs += product(action.outputs, ends_met(action, before[action.outputs[0]]))
        for point, other in pairs:
            action = setting.makers[point]
            said = plainly(action, before[action.outputs[0]]).avoids
            stated = ({*each.points} for each in conditions if is_distinctness(each))
            is_said = any(not setting.structure.apart(other, each) for each in said)
            if not is_said and {point, other} not in stated:
                length = ((Fraction(1), (point, other)),)
                conditions.append(Inequality("product", length, Fraction(0)))
    return replace(problem, conditions=tuple(conditions))


def _off_their_base(problem: Problem, points: Points) -> Iterator[Position]:
    """∡BAX = ∡XCB holds on all of line AC if BA = BC or B lies on it, and that is not meant."""
    for action in problem.actions:
        for call in (each for each in action.calls if each.construction == "OnEqualAngles"):
            a, b, c = call.inputs
            special = (Predicate("cong", (b, a, b, c)), Predicate("coll", call.inputs))
            if any(holds(each, points) for each in special):
                yield Position("noncollinear", (a, c, *action.outputs))


def _is_either_way(definition: Definition, outline: Outline) -> bool:
    """Whether the statement says the same when the two points change places."""
    if len(definition.names) != 2:
        return False
    structure, (first, second) = outline.setting.structure, definition.names
    images = images_under({first: second, second: first}, outline.definitions, structure)
    if not outline.shown <= images.keys():
        return False
    return all(
        key_of(claim, structure) == key_of(claim, structure, images) for claim in outline.claims
    )


def settled(definition: Definition, setting: Setting, shown: frozenset[str]) -> Definition:
    action = setting.makers[definition.names[0]]
    if definition.phrase.template != MEETING or len(action.outputs) != 2:
        return definition
    first, second = action.outputs
    curves = CurveWords(setting, frozenset(setting.places) - shown, setting.places[first])
    landmarks = curves.usable(shown)
    nearby = sorted(landmarks, key=lambda point: point not in definition.phrase.points)
    which = setting.choices(first).tell_apart(first, second, nearby) or _by_orientation(action)
    meeting = definition.phrase.slots
    phrase = say("{} <meets|meet> {} at @, {}", *meeting, which)
    return replace(definition, phrase=phrase)


def _by_orientation(action: Action) -> Phrase:
    (first, second), inputs = action.outputs, action.inputs
    if action.calls[0].construction == "IntersectLineCircleOff":
        return say("with vector {} in the direction of {}", Name((first, second)), Name(inputs[:2]))
    return say("with {} counter-clockwise", Name((inputs[0], inputs[2], first)))
