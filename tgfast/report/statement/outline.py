"""Chooses the points that the statement does without, and so how the others are defined.

It says which of two intersections is which, where the problem does and where it matters.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, permutations, product

from tgfast.figure import holds
from tgfast.figure.invariants import avoided_coincidences, missing_on_a_branch
from tgfast.language.curves import Circle, curve_of
from tgfast.language.facts import Condition, Goal, Inequality, Points, Position, Predicate
from tgfast.language.loci import confines, constrains, has_two_solutions, loci_of, needs_solver
from tgfast.language.problem import Action, Problem
from tgfast.report.statement.claims import is_distinctness, word_claim
from tgfast.report.statement.curve_words import GUIDED, CurveWords
from tgfast.report.statement.definitions import (
    COMMON_POINT,
    MEETING,
    SECOND_MEETING,
    Definition,
    define,
    ends_met,
    in_speaking_order,
    lies_with,
    members,
    plainly,
)
from tgfast.report.statement.distinctness import coinciding, may_collapse
from tgfast.report.statement.phrases import Name, Part, Phrase, say
from tgfast.report.statement.setting import Setting, Structure
from tgfast.report.statement.symmetry import images_under, key_of, names_a_turn

# In words: what "Let X be" and one more name cost a reader, and a line described inside a phrase.
_NEW_POINT = 4
_NESTED_LINE = 9
_NAMED_CIRCLE = 2
_MEETINGS = (MEETING, SECOND_MEETING, COMMON_POINT)
_ONLY_FOR_GOALS = ("IntersectLineLine", "NearestTouch")


@dataclass(frozen=True)
class Outline:
    setting: Setting
    definitions: tuple[Definition, ...]  # in the order of construction
    supposed: tuple[Phrase, ...]  # the assumptions and the conditions
    asked: tuple[Phrase, ...]  # the goals and the observations
    moving: Phrase | None = None  # such as "as P varies"

    @property
    def claims(self) -> tuple[Phrase, ...]:
        return self.supposed + self.asked

    @property
    def corners(self) -> tuple[str, ...]:
        """Of the polygon that the statement opens with, if it does."""
        for first in self.definitions[:1]:
            names = first.phrase.slots[0].points if first.phrase.slots else ()
            if len(names) > 2 and names == first.names:
                return names
        return ()

    @property
    def is_oriented(self) -> bool:
        """Whether the words tell a figure from its mirror image."""
        problem = self.setting.problem
        if any(map(names_a_turn, (*problem.hypotheses, *problem.goals))):
            return True
        return any("clockwise" in phrase.template for phrase in self.phrases)

    @cached_property
    def _outermost(self) -> list[Phrase]:
        defining = (phrase for each in self.definitions for phrase in (each.phrase, *each.demands))
        return [*defining, *self.claims]

    @cached_property
    def shown(self) -> frozenset[str]:
        return frozenset(name for each in self.definitions for name in each.names)

    @cached_property
    def phrases(self) -> list[Phrase]:
        """All, and those inside them."""
        parts = chain(*map(Part.walk, self._outermost))
        return [part for part in parts if isinstance(part, Phrase)]

    @cached_property
    def cost(self) -> int:
        circles = Counter(each for each in self.phrases if each.circle)
        saved = sum((n - 1) * (each.word_count() - _NAMED_CIRCLE) for each, n in circles.items())
        slots = (s for each in self.phrases if each.template not in _MEETINGS for s in each.slots)
        nested = sum(isinstance(slot, Phrase) and slot.template in GUIDED for slot in slots)
        words = sum(map(Part.word_count, self._outermost))
        return words - saved + _NEW_POINT * len(self.definitions) + _NESTED_LINE * nested


def outline_of(problem: Problem, points: Points, wanted: Collection[str] = ()) -> Outline:
    """With classical names, unless one of them would give a goal away. `wanted` points show."""
    outline = _shortest(Setting(problem, points), wanted)
    setting = outline.setting
    carried = [fact for point in problem.points for fact in _carried(point, outline)]
    told = Structure([*setting.facts, *carried], setting.points) if carried else setting.structure
    # Of two points that coincide, one would get the other's definition.
    if any(map(told.suggests, problem.goals)) or coinciding(problem.points, points):
        outline = _shortest(Setting(problem, points, literal=True), wanted)
    return replace(outline, definitions=_with_pairs(outline.definitions, outline.setting))


def _carried(point: str, outline: Outline) -> tuple[Predicate, ...]:
    """A hidden point's name may stand in a goal, and tell as much there."""
    said = next((each for each in outline.definitions if point in each.names), None)
    said = said or define(point, outline.setting, frozenset(outline.setting.places) - outline.shown)
    return said.carries if said else ()


def _shortest(setting: Setting, wanted: Collection[str]) -> Outline:
    problem, hidden = setting.problem, frozenset[str]()
    kept = _kept(setting).union(wanted)
    best = _attempt(setting, hidden, kept, None)
    assert best is not None, "with nothing hidden, the table says every action"
    # Even a literal statement does without the point that only says "concurrent" or "tangent".
    last = (p for p in problem.points[-1:] if setting.construction_of(p) in _ONLY_FOR_GOALS)
    for point in last if setting.literal else reversed(problem.points):
        if point in best.shown and point not in kept:
            trial = _attempt(setting, hidden | {point}, kept, best)
            if trial is not None and trial.cost < best.cost:
                best, hidden = trial, hidden | {point}
    return best


def _claims(problem: Problem) -> tuple[Goal | Condition, ...]:
    return (*problem.assumptions, *problem.conditions, *problem.goals, *problem.observations)


def _kept(setting: Setting) -> set[str]:
    """Free shapes and restrictions; and all points, if nothing is asked."""
    problem = setting.problem
    missing = set() if problem.pinned else missing_on_a_branch(problem)
    if problem.assumptions or any(map(needs_solver, problem.actions)):
        # An idle point may be there to rule out a family of solutions.
        used = {point for claim in _claims(problem) for point in claim.points}
        used.update(point for action in problem.actions for point in action.inputs)
        missing.update(*(each.outputs for each in problem.actions if used.isdisjoint(each.outputs)))
    return {
        point
        for action in problem.actions
        if not action.inputs
        or constrains(action)
        or confines(action)
        or _may_not_exist(action, setting)
        or missing.intersection(action.outputs)
        or not problem.goals
        for point in action.outputs
    }


def _may_not_exist(action: Action, setting: Setting) -> bool:
    """To name such a point is to suppose that its curves meet."""
    if not has_two_solutions(action):
        return False
    said = define(action.outputs[0], setting, frozenset())
    if said and (said.role or said.phrase.template == SECOND_MEETING):
        return False
    return not _is_central(action, setting)


def _is_central(action: Action, setting: Setting) -> bool:
    """Whether it cuts a circle with a line through its centre."""
    point = action.outputs[0]
    for line, other in permutations(loci_of(action), 2):
        if isinstance(circle := curve_of(other), Circle):
            rim = members(point, other, CurveWords(setting, frozenset(), len(setting.places)))
            is_mediator = line.construction == "OnPerpBisector" and rim.issuperset(line.inputs)
            if is_mediator or circle.centre in (setting.line_of(point, line) or ()):
                return True
    return False


def _attempt(
    setting: Setting, hidden: frozenset[str], kept: set[str], earlier: Outline | None
) -> Outline | None:
    """Rewords what mentions a hidden point, and defines only the points that are then needed."""
    problem, curves = setting.problem, CurveWords(setting, hidden, len(setting.places))
    claims = []
    for at, claim in enumerate(_claims(problem)):
        old = earlier.claims[at] if earlier else None
        if (
            phrase := old if old and curves.has(*old.points) else word_claim(claim, curves)
        ) is None:
            return None
        claims.append(phrase)
    known = {name: each for each in earlier.definitions for name in each.names} if earlier else {}
    needed = kept.union(*(claim.points for claim in claims))
    definitions: list[Definition] = []
    for point in reversed(problem.points):
        if point in needed and not (definitions and point in definitions[-1].names):
            found = known.get(point)
            if found is None or not hidden.isdisjoint((*found.needs, *found.names)):
                found = define(point, setting, hidden)
            if found is None:
                return None
            definitions.append(found)
            needed |= found.needs
    given = len(problem.assumptions) + len(problem.conditions)
    return Outline(setting, (*reversed(definitions),), (*claims[:given],), (*claims[given:],))


def _with_pairs(definitions: tuple[Definition, ...], setting: Setting) -> tuple[Definition, ...]:
    """A common point of two curves, and then their other one, are both at once."""
    paired: list[Definition] = []
    for each in definitions:
        last = paired[-1] if paired else each
        is_second = each.phrase.template == SECOND_MEETING or each.role in (
            "reflection",
            "antipode",
        )
        if is_second and last.phrase.template == COMMON_POINT and lies_with(each, last, setting):
            phrase = Phrase(MEETING, in_speaking_order(last.phrase.slots), is_unordered=True)
            paired[-1] = Definition(last.names + each.names, phrase, is_noun=False, is_choice=True)
        else:
            paired.append(each)
    return tuple(paired)


def settled_outline(problem: Problem, points: Points, shown: Collection[str] = ()) -> Outline:
    """A point stays in the statement if nothing else tells two intersections apart."""
    problem, wanted = _with_distinctness(problem, points), set(shown)
    while True:
        outline = outline_of(problem, points, wanted)
        definitions = told_apart(outline).definitions
        if not (missing := {p for each in definitions for p in each.needs} - outline.shown):
            stated = zip(problem.assumptions + problem.conditions, outline.supposed, strict=True)
            supposed = {said: 0 for claim, said in stated if not _goes_with_between(claim, problem)}
            return replace(outline, definitions=definitions, supposed=(*supposed,))
        wanted |= missing


def _goes_with_between(claim: Goal | Condition, problem: Problem) -> bool:
    """A point that lies between two others is on their line."""
    is_line = isinstance(claim, Predicate) and claim.name == "coll"
    return is_line and Position("between", claim.points) in problem.conditions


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


def told_apart(outline: Outline) -> Outline:
    definitions = (
        each if _is_either_way(each, outline) else settled(each, outline.setting, outline.shown)
        for each in outline.definitions
    )
    return replace(outline, definitions=(*definitions,))


def _is_either_way(definition: Definition, outline: Outline) -> bool:
    """Whether the statement says the same when the two points change places."""
    if len(definition.names) != 2:
        return False
    structure, (first, second) = outline.setting.structure, definition.names
    images = images_under({first: second, second: first}, outline.definitions, structure)
    return outline.shown <= images.keys() and all(
        key_of(claim, structure) == key_of(claim, structure, images) for claim in outline.claims
    )


def settled(definition: Definition, setting: Setting, shown: frozenset[str]) -> Definition:
    action = setting.makers.get(definition.names[0])
    if definition.phrase.template != MEETING or not action or len(action.outputs) != 2:
        return definition
    first, second = action.outputs
    curves = CurveWords(setting, frozenset(setting.places) - shown, setting.places[first])
    landmarks = curves.usable(shown)
    nearby = sorted(landmarks, key=lambda point: point not in definition.phrase.points)
    which = setting.choices(first).tell_apart(first, second, nearby) or _by_orientation(action)
    return replace(definition, phrase=say(MEETING + ", {}", *definition.phrase.slots, which))


def _by_orientation(action: Action) -> Phrase:
    (first, second), inputs = action.outputs, action.inputs
    if action.calls[0].construction == "IntersectLineCircleOff":
        return say("with vector {} in the direction of {}", Name((first, second)), Name(inputs[:2]))
    return say("with {} counter-clockwise", Name((inputs[0], inputs[2], first)))
