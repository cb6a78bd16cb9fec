"""Puts a statement together: the opening, the definitions, what is supposed and what is asked."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from itertools import groupby, permutations, product, takewhile

from tgfast.language.curves import Line
from tgfast.language.directed_angles import turning
from tgfast.language.facts import Claim, Condition, Points, Position, Predicate, Question
from tgfast.language.loci import loci_of
from tgfast.language.problem import Action, Call, Problem
from tgfast.report.document import (
    DIRECTED,
    PINNED,
    Introduction,
    Prose,
    Statement,
    count_words,
    in_a_row,
    plain,
)
from tgfast.report.statement.authored import authored_statement
from tgfast.report.statement.circle_names import (
    with_authors_names,
    with_letters_of,
    with_named_circles,
)
from tgfast.report.statement.curve_words import MEDIATOR, TANGENT_AT
from tgfast.report.statement.definitions import (
    COMMON_POINT,
    OPENING_ROLES,
    Definition,
    define,
    from_table,
)
from tgfast.report.statement.distinctness import distinctness, may_collapse, says_same
from tgfast.report.statement.outline import Outline, settled, settled_outline
from tgfast.report.statement.phrases import Name, Phrase, listed, say, sentence, set_out
from tgfast.report.statement.sentences import Style, write_definitions
from tgfast.report.statement.setting import Setting
from tgfast.report.statement.symmetry import (
    Images,
    best_symmetry,
    names_a_turn,
    with_parallel_wording,
)

_STYLES = (Style(), Style(is_terse=True), Style(is_terse=True, by_analogy=True))
_AMPLE_WORDS = 80  # a longer statement is worded more tersely


def word_statement(problem: Problem, points: Points, shown: Collection[str] = ()) -> Statement:
    """`points` is a figure of the problem. Its names are kept, and no `shown` point is hidden."""
    problem = problem.without_auxiliaries()
    if authored := problem.authored:
        statement = authored_statement(problem, authored, points)
        return replace(statement, hidden=statement.hidden.difference(shown))
    outline = settled_outline(problem, points, shown)
    hidden = frozenset(problem.points) - outline.shown
    outline, circles = with_named_circles(outline)
    setting = outline.setting
    images = best_symmetry(setting.triangle, outline.definitions, setting.structure)
    parallel = with_parallel_wording(outline.definitions, images, setting.structure)
    outline = replace(outline, definitions=tuple(parallel))
    drafts = []
    for style in _STYLES:
        if not style.by_analogy or _is_analogy_clear(outline, images):
            drafts.append(_draft(outline, images, style))
            if count_words(drafts[-1]) <= _AMPLE_WORDS:
                break
    lines = tuple(line for each in outline.definitions for line in each.lines)
    return Statement(min(drafts, key=count_words), hidden, circles, lines)


def introduce(action: Action, problem: Problem, points: Points) -> Introduction:
    """One sentence for an auxiliary, or for a point that the statement hides.

    It speaks only of the action's inputs and of the points and circles of the statement.
    """
    is_drawn = points.keys() >= {*problem.points, *action.outputs, *action.inputs}
    if not action.outputs or not is_drawn:
        return _alone(from_table(action))
    earlier = takewhile(lambda each: each != action, (*problem.actions, *problem.auxiliaries))
    drawn = [each for each in earlier if points.keys() >= {*each.outputs, *each.inputs}]
    made = {point for each in drawn for point in each.outputs}
    others = (point for point in dict.fromkeys(action.inputs) if point not in made)
    unlisted = [Action((point,), (Call("Free"),)) for point in others]
    whole = replace(problem, actions=(*drawn, *unlisted, action), auxiliaries=())
    if action in problem.actions:
        whole = replace(whole, goals=(), assumptions=(), conditions=(), observations=())
    setting = Setting(replace(whole, pinned=problem.pinned or bool(unlisted)), points, literal=True)
    rename: Callable[[Phrase], Phrase]
    if authored := problem.authored:
        shown = frozenset(problem.points) - authored.hidden
        rename = partial(with_authors_names, authored)
    else:
        stated = settled_outline(problem.without_auxiliaries(), points)
        shown, rename = stated.shown, partial(with_letters_of, stated)
    known = (shown & made).union(action.inputs, action.outputs)
    definition = define(action.outputs[0], setting, frozenset(setting.places) - known)
    definition = settled(definition or from_table(action), setting, known)
    if definition.phrase.template == COMMON_POINT:
        chosen = say(COMMON_POINT + ", chosen as in the figure", *definition.phrase.slots)
        own = _laid_off(action, setting, known) or _on_arc(
            action, definition.phrase, setting, known
        )
        definition = replace(definition, phrase=own or chosen)
    definition = replace(definition, phrase=rename(definition.phrase))
    if definition.role == "crossing":
        lines = sorted(definition.phrase.slots, key=lambda line: not isinstance(line, Name))
        phrase = say("the intersection of {} and {}", *lines)
        if all(isinstance(line, Phrase) and line.template == TANGENT_AT for line in lines):
            (one, circle), (other, same) = (line.slots for line in lines)
            words = "the intersection of the tangents at {} and {} to {}"
            phrase = say(words, one, other, circle) if circle == same else phrase
        definition = replace(definition, phrase=phrase, is_noun=True)
    return _alone(definition)


def _laid_off(action: Action, setting: Setting, known: frozenset[str]) -> Phrase | None:
    """A circle meets a line through its centre where a length is laid off along that line."""
    point, loci = action.outputs[0], loci_of(action)
    circles = (locus.inputs for locus in loci if locus.construction == "OnCircle")
    for (centre, end), locus in product(circles, loci):
        line = setting.line_of(point, locus) or Line()
        marks = [p for p in setting.in_order(line & known) if p != point and centre in line]
        if not (marks := [each for each in marks if setting.structure.apart(each, centre)]):
            continue
        o, x = (complex(*setting.points[name]) for name in (centre, point))
        ahead = [p for p in marks if ((x - o) / (complex(*setting.points[p]) - o)).real > 0]
        radii = Name((centre, point)), Name((centre, end))
        if ahead:
            return say("the point on ray {} with {} = {}", Name((centre, ahead[0])), *radii)
        words = "the point on {} extended beyond {} with {} = {}"
        return say(words, Name((marks[0], centre)), centre, *radii)
    return None


def _on_arc(
    action: Action, common: Phrase, setting: Setting, known: frozenset[str]
) -> Phrase | None:
    """The perpendicular bisector of a chord meets its circle at the midpoint of an arc."""
    point = action.outputs[0]
    for line, circle in permutations(common.slots):
        rim = circle.circle if isinstance(circle, Phrase) else None
        if not (rim and isinstance(line, Phrase) and line.template == MEDIATOR):
            continue
        a, b = line.points
        marks = setting.in_order(known.intersection(rim.through) - {point, a, b})
        if marks and {a, b} <= {*rim.through}:
            is_beside = turning(setting.points, a, b, point) == turning(
                setting.points, a, b, marks[0]
            )
            words = (
                f"the midpoint of the arc {{}} of {{}} {'not ' * (not is_beside)}containing {{}}"
            )
            return say(words, Name((a, b)), circle, marks[0])
    return None


def _alone(definition: Definition) -> Introduction:
    if not definition.names:
        return Introduction(sentence(set_out(definition.phrase)), definition.needs)
    (said,) = write_definitions([definition], set(definition.needs), {}, Style())
    return Introduction(said, definition.needs, definition.lines)


def _is_analogy_clear(outline: Outline, images: Images) -> bool:
    """Swapping two corners says what becomes of every point only if no choice is swapped too."""
    corners = outline.setting.triangle
    if sum(images.get(corner) == corner for corner in corners) != 1 or _is_oriented(outline):
        return False
    choices = (each.names for each in outline.definitions[1:] if each.is_choice)
    return all(len(names) == 1 and images.get(names[0]) in (None, names[0]) for names in choices)


def _is_oriented(outline: Outline) -> bool:
    """Whether the words tell a figure from its mirror image."""
    problem = outline.setting.problem
    if any(map(names_a_turn, (*problem.hypotheses, *problem.goals))):
        return True
    return any("clockwise" in phrase.template for phrase in outline.phrases)


def _is_scalene(problem: Problem) -> bool:
    """A triangle in general position is. Once it is restricted, equal sides may be a case."""
    return not (problem.pinned or problem.assumptions or may_collapse(problem))


def _draft(outline: Outline, images: Images, style: Style) -> tuple[Prose, ...]:
    problem = outline.setting.problem
    sentences, known = _opening(outline)
    rest = [each for each in outline.definitions if each.names[0] not in known]
    sentences += write_definitions(rest, known, images, style)
    given = len(problem.assumptions) + len(problem.conditions)
    clauses = [set_out(claim, is_terse=style.is_terse) for claim in outline.claims]
    stated = zip(problem.assumptions + problem.conditions, clauses, strict=False)
    needed = (tuple(clause) for claim, clause in stated if not _goes_with_between(claim, problem))
    if supposed := list(dict.fromkeys(needed)):
        has_lists = any(" and " in plain(clause) for clause in supposed)
        items = [("that " * (has_lists or not at), *clause) for at, clause in enumerate(supposed)]
        last = ", and " if has_lists else " and "
        sentences.append(sentence(["suppose ", *in_a_row(items, last)]))
    if problem.pinned:
        sentences.append((PINNED,))
    elif may_collapse(problem) and not says_same(problem):
        shown = outline.setting.in_order(outline.shown.intersection(problem.points))
        sentences.append(distinctness(problem, shown, outline.setting.points))
    asked = []
    goals = zip((*problem.goals, *problem.observations), clauses[given:], strict=True)
    for is_question, run in groupby(goals, lambda pair: isinstance(pair[0], Question)):
        unique = dict.fromkeys(tuple(clause) for _, clause in run)
        items = [("that " * (not is_question), *clause) for clause in unique]
        opening, last = ("find ", " and ") if is_question else ("prove ", ", and ")
        asked.append(sentence([opening, *in_a_row(items, last)]))
    if any("∡" in plain(each) for each in (*sentences, *asked)):
        sentences.append(DIRECTED)
    return (*sentences, *asked)


def _goes_with_between(claim: Claim | Condition, problem: Problem) -> bool:
    """A point that lies between two others is on their line."""
    is_line = isinstance(claim, Predicate) and claim.name == "coll"
    return is_line and Position("between", claim.points) in problem.conditions


def _opening(outline: Outline) -> tuple[list[Prose], set[str]]:
    """The first sentence, and the names that it introduces."""
    setting, definitions = outline.setting, outline.definitions
    free = list(takewhile(lambda point: setting.construction_of(point) == "Free", setting.places))
    if len(free) > 1:
        return [sentence(set_out(say("let {} be points", listed(free))))], set(free)
    if not setting.triangle:
        return [], set()
    corners, construction = setting.triangle, setting.construction_of(setting.triangle[0])
    opening = definitions[0].phrase
    if construction == "BaseAcuteTriangle":
        shape = "acute scalene" if _is_scalene(setting.problem) else "acute"
        opening = say(f"let {{}} be an {shape} triangle", Name(setting.in_order(corners)))
        if _is_oriented(outline):
            opening = say(opening.template + ", labelled clockwise,", Name(corners))
    elif construction in ("Triangle", "AcuteTriangle", "EquilateralTriangle"):
        opening = say(opening.template, Name(setting.in_order(corners)))
    own = [each for each in definitions if each.needs == set(corners)]
    centres = [each for role in OPENING_ROLES for each in own if each.role == role]
    features = [say(f"{each.role} {{}}", each.names[0]) for each in centres]
    if feet := [each for each in own if each.role == "altitude"]:
        altitudes = sorted(Name((each.phrase.points[-1], *each.names)) for each in feet)
        features.append(say("[altitude|altitudes] {}", listed(altitudes)))
    known = set(corners).union(*(each.names for each in centres + feet))
    if not features:
        opening = replace(opening, template=opening.template.removesuffix(","))
        return [sentence(set_out(opening))], known
    link = ", with " if " with " in opening.template else " with "
    last = ", and " if len(feet) > 1 and len(features) > 1 else " and "
    listing = in_a_row([set_out(each) for each in features], last)
    return [sentence([*set_out(opening), link, *listing])], known
