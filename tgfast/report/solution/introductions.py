"""The sentences for the points that a solution speaks of and its statement does not."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from tgfast.checker.interface import ProofFigure
from tgfast.language.facts import Points
from tgfast.language.incidence import Incidence
from tgfast.language.problem import Action, Call, Problem
from tgfast.report.document import (
    Introduction,
    Math,
    Part,
    Prose,
    Sentence,
    Solution,
    Statement,
    in_a_row,
    plain,
)
from tgfast.report.solution.authored import by_definitions
from tgfast.report.solution.suppositions import suppositions_of, with_suppositions
from tgfast.report.statement.authored import named_in
from tgfast.report.statement.writer import introduce

_MOST_AT_FIRST = 3  # definitions that all stand in the opening
_LONGEST_JOINED = 150  # characters
_CIRCUMCIRCLE, _CIRCUMCIRCLES = "the circumcircle of triangle ", "the circumcircles of triangles "
_CIRCUMCENTRE = "the centre of " + _CIRCUMCIRCLE, "the circumcentre of triangle "
_CENTRES = {"InCircle": "InCenter", "ExCircle": "ExCenter"}
_PLURALS = {
    **{f"the {noun} of": f"the {noun}s of" for noun in ("midpoint", "reflection", "centre")},
    **{f"the {kind}centre": f"the {kind}centres" for kind in ("circum", "in", "ex", "ortho")},
    "the foot of the perpendicular": "the feet of the perpendiculars",
    "the foot of the altitude": "the feet of the altitudes",
    "the point where": "the points where",
}
_VERB = re.compile(r"\b(?:(meet)s?|(touch)(?:es)?)\b")
# By construction, the places of the inputs that only name a line.
_LINES = {
    "IntersectLineLine": ((0, 1), (2, 3)),
    "OnLine": ((0, 1),),
    "Foot": ((0, 2),),
    "Reflect": ((1, 2),),
    "OnPerpendicular": ((1, 2),),
    "OnParallel": ((1, 2),),
}


class Introducer:
    def __init__(self, problem: Problem, points: Points, statement: Statement) -> None:
        self._problem, self._points, hidden = problem, points, statement.hidden
        self._rims = {str(each.name): each.through for each in statement.circles}
        self.unseen = hidden.union(*(action.outputs for action in problem.auxiliaries))
        self._supposed = [*suppositions_of(problem, hidden)]
        plainer = replace(problem, auxiliaries=(*_on_oldest_points(problem, points, hidden),))
        self.ready = {
            action: _with_let(introduce(own, plainer, points))
            for action, own in zip(problem.auxiliaries, plainer.auxiliaries, strict=True)
        }

    def introductions(self, used: Iterable[str]) -> list[Introduction]:
        problem, unseen, found = self._problem, self.unseen, []
        wanted = set(unseen.intersection(used))
        for action in reversed(problem.actions + problem.auxiliaries):
            if not wanted.intersection(action.outputs):
                continue
            own = None
            if problem.authored and action not in self.ready:
                own = by_definitions(action, wanted, problem)
            for each in (
                [own] if own else map(self._ready, _needed_of(action, wanted, unseen)[::-1])
            ):
                sentence = with_circles(each.sentence, self._rims, self._points)
                named = named_in([each.sentence], self._points)
                supposed = [s for s in self._supposed if s.last in named & {*action.outputs}]
                found.append(replace(each, sentence=with_suppositions(sentence, supposed)))
                wanted |= unseen & each.needs.union(named, *(s.fact.points for s in supposed))
        lacking = {each.last for each in self._supposed if each.chosen in wanted} - wanted
        return self.introductions(wanted | lacking) if lacking else found[::-1]

    def _ready(self, action: Action) -> Introduction:
        if action not in self.ready:
            own = introduce(action, self._problem, self._points)
            self.ready[action] = _with_let(own) if self.unseen >= {*action.outputs} else own
        return self.ready[action]

    def defining(self, *words: Prose, after: Prose = ()) -> list[Prose]:
        """But for the points that were defined for the words which these come `after`."""
        old = self.introductions(named_in([after], self._points))
        known = named_in((each.sentence for each in old), self._points)
        introduced = self.introductions(named_in(words, self._points) - known)
        return joined([each.sentence for each in introduced if each not in old])


def _needed_of(action: Action, wanted: Collection[str], unseen: Collection[str]) -> list[Action]:
    """Of a centre with three points on the sides, a solution may speak of only some."""
    kind, corners = action.calls[0].construction, action.inputs
    marks = [at for at, point in enumerate(action.outputs[:3]) if point in wanted]
    if kind in _CENTRES and not (marks and {*action.outputs} <= {*unseen}):
        centre = action.outputs[3]
        sides = {action.outputs[at]: corners[:at] + corners[at + 1 :] for at in marks}
        feet = [Action((p,), (Call("Foot", (a, centre, b)),)) for p, (a, b) in sides.items()]
        return [Action((centre,), (Call(_CENTRES[kind], corners),))] * (centre in unseen) + feet
    if kind == "Centroid" and action.outputs[3] not in wanted:
        sides = {action.outputs[at]: corners[:at] + corners[at + 1 :] for at in marks}
        return [Action((point,), (Call("MidPoint", ends),)) for point, ends in sides.items()]
    return [action]


def _on_oldest_points(
    problem: Problem, points: Points, hidden: Collection[str]
) -> Iterator[Action]:
    """The auxiliaries, with each line and circle named by the points that first gave it."""
    known = Incidence(problem.hypotheses, ProofFigure(points, problem.points).apart)
    order = [*problem.points, *(p for action in problem.auxiliaries for p in action.outputs)]

    def oldest(curve: Collection[str], given: Sequence[str]) -> Sequence[str]:
        found: list[str] = []
        for point in sorted(curve, key=lambda each: (each in hidden, order.index(each))):
            found += [point] * known.apart(point, *found)
        found = found[: len(given)]
        return found if len(found) == len(given) and {*found} != {*given} else given

    def plainer(call: Call) -> Call:
        inputs = list(call.inputs)
        for i, j in _LINES.get(call.construction, ()):
            ends = inputs[i], inputs[j]
            inputs[i], inputs[j] = oldest(known.line(*ends), ends)
        if call.construction == "OnCircle":
            inputs[1:] = oldest(known.rim(*inputs), inputs[1:])
        elif call.construction == "OnCircumcircle":
            inputs[:] = oldest(known.circle_through(*inputs).through, call.inputs)
        return replace(call, inputs=tuple(inputs))

    for action in problem.auxiliaries:
        yield replace(action, calls=tuple(map(plainer, action.calls)))
        for fact in action.facts:
            known.add(fact)


def _with_let(introduction: Introduction) -> Introduction:
    """A new point is introduced, where a statement only reports it."""
    first, *rest = words = introduction.sentence
    verbs = [at for at, part in enumerate(words) if isinstance(part, str) and _VERB.search(part)]
    if len(verbs) != 1 or plain(words).startswith("Let "):
        return introduction
    parts = ["Let ", first[0].lower() + first[1:] if isinstance(first, str) else first, *rest]
    parts[verbs[0] + 1] = _VERB.sub(lambda verb: verb[1] or verb[2], str(parts[verbs[0] + 1]))
    if isinstance(parts[1], str):
        parts[:2] = ["Let " + parts[1]]
    return replace(introduction, sentence=tuple(parts))


def with_circles(words: Prose, rims: Mapping[str, Sequence[str]], points: Collection[str]) -> Prose:
    """With these names for the circumcircles, and their centres, that it speaks of."""

    def name_of(part: str | Math) -> Math | None:
        corners = named_in([(part,)], points)
        return next((Math(n) for n, rim in rims.items() if corners and corners <= {*rim}), None)

    found = [e.replace(*_CIRCUMCENTRE) if isinstance(e, str) else e for e in words]
    for at, before in enumerate([*map(str, found)]):
        one, _, other = map(name_of, (*words[at + 1 :], "", "", "")[:3])
        if one and before.endswith(_CIRCUMCIRCLE):
            found[at : at + 2] = before.removesuffix(_CIRCUMCIRCLE), one
        elif one and before.endswith(_CIRCUMCENTRE[1]):
            found[at : at + 2] = before.removesuffix(_CIRCUMCENTRE[1]) + "the centre of ", one
        elif (one or other) and before.endswith(_CIRCUMCIRCLES):
            first, last = (
                (name,) if name else (_CIRCUMCIRCLE, words[at + offset])
                for name, offset in ((one, 1), (other, 3))
            )
            start = before.removesuffix(_CIRCUMCIRCLES)
            return (*found[:at], start, *first, " and ", *last, *words[at + 4 :])
    return tuple(filter(None, found))


def where_needed(
    definitions: Sequence[Prose],
    idea: Sequence[Prose],
    parts: Sequence[Part],
    new: Collection[str],
    points: Collection[str],
) -> tuple[list[Prose], list[Part]]:
    """The definitions for the opening, and the parts, each after those that it is first to need."""

    def symbols(words: Iterable[Prose]) -> set[str]:
        formulas = [part for each in words for part in each if isinstance(part, Math)]
        return {*named_in([(*formulas,)], points), *(each.text for each in formulas)} & {*new}

    texts = [symbols(Solution((), (part,)).prose) for part in parts]
    texts[0] |= symbols(idea) if definitions[_MOST_AT_FIRST:] else {*new}
    own = [symbols([each]) for each in definitions]
    made = [each.difference(*own[:at]) for at, each in enumerate(own)]
    places: list[list[Prose]] = [[] for _ in parts]
    for at in reversed(range(len(definitions))):
        firsts = (
            i for i in range(len(parts)) if (made[at] or own[at]) <= {*()}.union(*texts[: i + 1])
        )
        uses = (i for i, text in enumerate(texts) if made[at] & text)
        place = next(uses if made[at] else firsts, 0)
        texts[place] |= own[at]
        places[place].insert(0, definitions[at])
    whole = [parts[0]]
    for part, sentences in zip(parts[1:], places[1:], strict=True):
        start = tuple(map(Sentence, joined(sentences)))
        if start and part.number and symbols([part.claim]) & symbols(sentences):
            whole, start = [*whole, Part(start)], ()
        whole.append(replace(part, sentences=(*start, *part.sentences)))
    return joined(places[0]), whole


def _in_plurals(sentences: Sequence[Prose]) -> Iterator[Prose]:
    """Definitions that differ in their point, and in one more name."""

    def frame(words: Prose) -> list[str]:
        return [part if isinstance(part, str) else "" for part in words]

    for parts, run in groupby(map(_in_one_piece, sentences), frame):
        group, noun = list(run), "".join(parts[2:3]).removeprefix(" be ")
        columns = [[(part,) for part in dict.fromkeys(each)] for each in zip(*group, strict=True)]
        lists = [at for at, column in enumerate(columns) if column[1:]]
        one = next((each for each in _PLURALS if noun.startswith(each)), "")
        is_one_list = len(lists) == 2 and {len(columns[at]) for at in lists} == {len(group)}
        if one and is_one_list and not parts[lists[1] + 1].startswith(" touches"):
            columns[2] = [(parts[2].replace(one, _PLURALS[one]),)]
            before = plain(columns[lists[1] - 1][0])
            columns[lists[1] - 1] = [(re.sub("(triangle|line) $", r"\1s ", before),)]
            yield tuple(part for column in columns for part in in_a_row(column))
        else:
            yield from group


def _in_one_piece(words: Prose) -> Prose:
    """With no two strings in a row."""
    runs = groupby(words, lambda part: isinstance(part, str))
    return tuple(part for is_text, run in runs for part in ([plain((*run,))] if is_text else run))


def joined(sentences: Sequence[Prose]) -> list[Prose]:
    """Those of one kind become one, and so do two short ones that begin with "Let"."""
    found: list[Prose] = []
    is_free = False
    for each in _in_plurals(sentences):
        first, is_let = each[0], plain(each).startswith("Let ") and ", and " not in plain(each)
        if is_free and is_let and len(plain(found[-1] + each)) <= _LONGEST_JOINED:
            *start, last = found[-1]
            end = last.removesuffix(".") if isinstance(last, str) else last
            found[-1], is_free = (*start, end, ", and l" + str(first)[1:], *each[1:]), False
        else:
            found.append(each)
            is_free = is_let
    return found
