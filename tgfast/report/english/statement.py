"""Puts a statement together: the opening, the definitions, what is supposed and what is asked."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from tgfast.language.facts import Points, Question
from tgfast.language.problem import Action, Call, Problem
from tgfast.report.document import Statement
from tgfast.report.english.circles import with_named_circles
from tgfast.report.english.curves import Curves
from tgfast.report.english.definitions import MEETING, Definition, from_table
from tgfast.report.english.outline import Outline, outline_of
from tgfast.report.english.phrases import (
    Name,
    Part,
    Phrase,
    Several,
    in_a_row,
    listed,
    say,
    sentence,
    set_out,
    walk,
)
from tgfast.report.english.recognising import define
from tgfast.report.english.scene import Scene
from tgfast.report.english.sentences import Style, write_definitions
from tgfast.report.english.symmetry import (
    Images,
    best_symmetry,
    images_under,
    key_of,
    with_parallel_wording,
)
from tgfast.report.prose import Math, Prose, plain

_STYLES = (Style(), Style(is_terse=True), Style(is_terse=True, by_analogy=True))
_AMPLE_WORDS = 80  # a longer statement is worded more tersely
_FEATURES = (
    *("circumcircle", "circumcentre", "incircle", "incentre"),
    *("orthocentre", "centroid", "nine-point centre"),
)


def word_statement(problem: Problem, points: Points) -> Statement:
    """`points` is a figure of the problem. The names of its points are kept."""
    problem = problem.without_auxiliaries()
    outline = outline_of(problem, points)
    hidden = frozenset(problem.points) - outline.shown
    outline, circles = with_named_circles(_with_choices_settled(outline))
    scene = outline.scene
    images = best_symmetry(scene.triangle, outline.definitions, scene.structure)
    parallel = with_parallel_wording(outline.definitions, images, scene.structure)
    outline = replace(outline, definitions=tuple(parallel))
    drafts = []
    for style in _STYLES:
        if not style.by_analogy or _is_analogy_clear(outline, images):
            drafts.append(_draft(outline, images, style))
            if _length(drafts[-1]) <= _AMPLE_WORDS:
                break
    return Statement(min(drafts, key=_length), hidden, circles)


def introduce(action: Action, problem: Problem, points: Points) -> Prose:
    """One sentence for an auxiliary, or for a point that the statement hides."""
    actions = (*problem.actions, *problem.auxiliaries)
    earlier = takewhile(lambda each: each != action, actions)
    drawn = [each for each in earlier if points.keys() >= {*each.outputs, *each.inputs}]
    # Auxiliaries that the problem does not list may have been made before this one.
    made = {point for each in drawn for point in each.outputs}
    drawn += [_free(point) for point in dict.fromkeys(action.inputs) if point not in made]
    whole = replace(problem, actions=(*drawn, action), auxiliaries=())
    if not action.outputs or not points.keys() >= set(whole.points):
        return _alone(from_table(action))
    if any(point not in made for point in action.inputs):
        whole = replace(whole, pinned=True)
    elif action in problem.actions:
        whole = replace(whole, goals=(), assumptions=(), conditions=())
    scene = Scene(whole, points, literal=True)
    definition = define(action.outputs[0], scene, frozenset()) or from_table(action)
    definition = _settled(definition, scene, frozenset(scene.places))
    if definition.role == "crossing":
        phrase = replace(definition.phrase, template="the intersection of {} and {}")
        definition = replace(definition, phrase=phrase, is_noun=True)
    return _alone(definition)


def _alone(definition: Definition) -> Prose:
    if not definition.names:
        return sentence(set_out(definition.phrase))
    (said,) = write_definitions([definition], set(definition.needs), {}, Style())
    return said


def _free(point: str) -> Action:
    return Action((point,), (Call("Free"),))


def _length(sentences: Sequence[Prose]) -> int:
    return sum(len(plain(each).split()) for each in sentences)


def _with_choices_settled(outline: Outline) -> Outline:
    definitions = tuple(
        each if _is_either_way(each, outline) else _settled(each, outline.scene, outline.shown)
        for each in outline.definitions
    )
    return replace(outline, definitions=definitions)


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


def _settled(definition: Definition, scene: Scene, shown: frozenset[str]) -> Definition:
    """Says which of two intersections is which, where the action does."""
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


def _is_analogy_clear(outline: Outline, images: Images) -> bool:
    """Swapping two corners says what becomes of every point only if no choice is swapped too."""
    corners = outline.scene.triangle
    if sum(images.get(corner) == corner for corner in corners) != 1 or _is_oriented(outline):
        return False
    choices = (each.names for each in outline.definitions[1:] if each.is_choice)
    return all(len(names) == 1 and images.get(names[0]) in (None, names[0]) for names in choices)


def _is_oriented(outline: Outline) -> bool:
    phrases = (*(each.phrase for each in outline.definitions), *outline.claims)
    parts = (part for phrase in phrases for part in walk(phrase))
    return any(isinstance(part, Phrase) and "clockwise" in part.template for part in parts)


def _draft(outline: Outline, images: Images, style: Style) -> tuple[Prose, ...]:
    problem = outline.scene.problem
    sentences, known = _opening(outline)
    rest = [each for each in outline.definitions if each.names[0] not in known]
    sentences += write_definitions(rest, known, images, style)
    given = len(outline.claims) - len(problem.goals)
    clauses = [set_out(claim, is_terse=style.is_terse) for claim in outline.claims]
    if given:
        has_lists = any(" and " in clause for clause in clauses[:given])
        supposed = in_a_row(clauses[:given], ", and that " if has_lists else " and ")
        sentences.append(sentence(["suppose that ", *supposed]))
    if problem.pinned:
        sentences.append(("The points lie as in the figure.",))
    asked = []
    goals = zip(problem.goals, clauses[given:], strict=True)
    for is_question, run in groupby(goals, lambda pair: isinstance(pair[0], Question)):
        items = [clause for _, clause in run]
        opening, last = ("find ", " and ") if is_question else ("prove that ", ", and that ")
        asked.append(sentence([opening, *in_a_row(items, last)]))
    if any("∡" in plain(each) for each in (*sentences, *asked)):
        sentences.append(("Here ", Math("∡"), " is a directed angle modulo 180°."))
    return (*sentences, *asked)


def _opening(outline: Outline) -> tuple[list[Prose], set[str]]:
    """The first sentence, and the names that it introduces."""
    scene, definitions = outline.scene, outline.definitions
    free = list(takewhile(lambda point: scene.construction_of(point) == "Free", scene.places))
    if len(free) > 1:
        return [sentence(set_out(say("let {} be points", listed(free))))], set(free)
    if not scene.triangle:
        return [], set()
    corners, construction = scene.triangle, scene.construction_of(scene.triangle[0])
    opening = definitions[0].phrase
    if construction == "BaseAcuteTriangle":
        order = ", labelled clockwise," if _is_oriented(outline) else ""
        opening = say("let {} be an acute scalene triangle" + order, Name(corners))
    own = [each for each in definitions if each.needs == set(corners)]
    features: list[Part] = []
    known = set(corners)
    for role in _FEATURES:
        for each in own:
            if each.role == role:
                features.append(say(f"{role} {{}}", each.names[0]))
                known.update(each.names)
    feet = [each for each in own if each.role == "altitude"]
    if feet:
        altitudes = sorted((each.phrase.points[-1], *each.names) for each in feet)
        lines = tuple(Name(ends) for ends in altitudes)
        features.append(say("[altitude|altitudes] {}", Several(lines) if lines[1:] else lines[0]))
        known.update(name for each in feet for name in each.names)
    if not features:
        opening = replace(opening, template=opening.template.removesuffix(","))
        return [sentence(set_out(opening))], known
    link = ", with " if " with " in opening.template else " with "
    last = ", and " if len(feet) > 1 and len(features) > 1 else " and "
    listing = in_a_row([set_out(each) for each in features], last)
    return [sentence([*set_out(opening), link, *listing])], known
