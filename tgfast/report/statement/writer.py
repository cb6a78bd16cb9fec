"""Puts a statement together: the opening, the definitions, what is supposed and what is asked."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, permutations, product, takewhile

from tgfast.language.curves import Line
from tgfast.language.directed_angles import turning
from tgfast.language.facts import Points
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
from tgfast.report.statement.author_outline import authors_outline, takes_new_points
from tgfast.report.statement.authored import authored_statement, notes_on
from tgfast.report.statement.circle_names import (
    with_authors_names,
    with_letters_of,
    with_named_circles,
)
from tgfast.report.statement.claims import FIND
from tgfast.report.statement.curve_words import MEDIATOR, TANGENT_AT
from tgfast.report.statement.definitions import (
    COMMON_POINT,
    Definition,
    define,
    from_table,
)
from tgfast.report.statement.distinctness import distinctness, may_collapse, says_same
from tgfast.report.statement.free_circles import with_free_circles
from tgfast.report.statement.opening import opening
from tgfast.report.statement.outline import Outline, settled, settled_outline
from tgfast.report.statement.phrases import Name, Part, Phrase, say, sentence, set_out
from tgfast.report.statement.sentences import Style, write_definitions
from tgfast.report.statement.setting import Setting
from tgfast.report.statement.suppositions import with_suppositions_in_place
from tgfast.report.statement.symmetry import (
    Images,
    best_symmetry,
    with_parallel_wording,
)

_STYLES = (Style(), Style(is_terse=True), Style(is_terse=True, by_analogy=True))
_AMPLE_WORDS = 80  # a longer statement is worded more tersely
_AMPLE_AUTHORS_WORDS = 110


def word_statement(problem: Problem, points: Points, shown: Collection[str] = ()) -> Statement:
    """`points` is a figure of the problem. Its names are kept, and no `shown` point is hidden."""
    problem = problem.without_auxiliaries()
    if authored := problem.authored:
        own = authored_statement(problem, authored, points)
        own = replace(own, hidden=own.hidden.difference(shown))
        if not points.keys() >= {*problem.points}:
            return own
        outline = authors_outline(problem, authored, points)
        notes = notes_on(problem, authored, points, takes_new_points(outline, authored.hidden))
    else:
        outline = settled_outline(problem, points, shown)
        lines = tuple(line for each in outline.definitions for line in each.lines)
        own = Statement((), frozenset(problem.points) - outline.shown, lines=lines)
        notes = _notes(outline)
    outline, circles = with_named_circles(outline)
    structure = outline.setting.structure
    images = best_symmetry(outline.corners, outline.definitions, structure)
    if not authored:
        parallel = with_parallel_wording(outline.definitions, images, structure)
        outline = replace(outline, definitions=tuple(parallel))
    outline = with_free_circles(outline)
    styles = _STYLES if not authored and _is_analogy_clear(outline, images) else _STYLES[:-1]
    outline = with_suppositions_in_place(outline, circles := own.circles + circles)
    first, rest = opening(outline)
    known = outline.shown - rest.shown
    drafts = []
    for style in styles:
        given = [*first, *write_definitions(rest.definitions, {*known}, images, style)]
        drafts.append(_with_claims(given, notes, rest, style))
        if count_words(drafts[-1]) <= (_AMPLE_AUTHORS_WORDS if authored else _AMPLE_WORDS):
            break
    return replace(own, sentences=min(drafts, key=count_words), circles=circles)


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
    corners = outline.corners
    if sum(images.get(corner) == corner for corner in corners) != 1 or outline.is_oriented:
        return False
    choices = (each.names for each in outline.definitions[1:] if each.is_choice)
    return all(len(names) == 1 and images.get(names[0]) in (None, names[0]) for names in choices)


def _notes(outline: Outline) -> list[Prose]:
    problem = outline.setting.problem
    if problem.pinned:
        return [(PINNED,)]
    if may_collapse(problem) and not says_same(problem):
        shown = outline.setting.in_order(outline.shown.intersection(problem.points))
        return [distinctness(problem, shown, outline.setting.points)]
    return []


def _with_claims(
    given: Sequence[Prose], notes: Sequence[Prose], outline: Outline, style: Style
) -> tuple[Prose, ...]:
    def clauses(claims: Iterable[Part]) -> list[Prose]:
        return [*dict.fromkeys((*set_out(each, is_terse=style.is_terse),) for each in claims)]

    sentences, asked = [*given], list[Prose]()
    if supposed := clauses(outline.supposed):
        has_lists = any(re.search(" (and|or|not) ", plain(clause)) for clause in supposed)
        items = [("that " * (has_lists or not at), *clause) for at, clause in enumerate(supposed)]
        sentences.append(
            sentence(["suppose ", *in_a_row(items, ", and " if has_lists else " and ")])
        )
    moving = set_out(outline.moving) if outline.moving else []
    for is_question, run in groupby(outline.asked, lambda claim: claim.template == FIND):
        if is_question:
            start = [*moving, ", find "] if moving else ["find "]
            asked.append(sentence([*start, *in_a_row(clauses(each.slots[0] for each in run))]))
        else:
            first, *others = clauses(run)
            start = ["prove that, ", *moving, ", "] if moving else ["prove that "]
            items = [first, *(("that ", *clause) for clause in others)]
            asked.append(sentence([*start, *in_a_row(items, ", and ")]))
    is_directed = any("∡" in plain(each) for each in (*sentences, *asked))
    return (*sentences, *notes, *[DIRECTED] * is_directed, *asked)
