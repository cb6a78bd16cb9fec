""" "Similarly": a step needs no argument of its own if another's gives it on other points.

That is so if a renaming of the points turns the other's fact into its own, and all that the other's
argument starts from into facts that are known.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import combinations, permutations, starmap
from typing import NamedTuple

from tgfast.figure import holds
from tgfast.language.facts import Fact, Predicate, Relation, renamed
from tgfast.language.incidence import Incidence, radii_of
from tgfast.language.validation import groups_of
from tgfast.report.solution.arguer import Arguer
from tgfast.report.solution.argument import Argument
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.outline import Dependencies, weight_of
from tgfast.report.solution.roles import Role

_MOST_WORK = 30_000  # facts looked up, in all
_MOST_STEPS = 60
_MOST_IMPLIED = 2  # steps that are mirrored without a word of the renaming
_AT_ONCE = 1.3  # the weight of a step that is as quickly said as likened to another


class _Match(NamedTuple):
    sources: list[int]
    renaming: tuple[tuple[str, str], ...] = ()


class _Matcher:
    def __init__(self, arguer: Arguer, givens: Sequence[Fact]) -> None:
        self._roles, self._arguments = arguer.roles, arguer.arguments
        self._given = Incidence(givens, self._roles.figure.apart, arguer.lines.lines())
        givens = [
            *givens,
            *(
                f
                for f, role in zip(arguer.roles.facts, arguer.roles.of, strict=True)
                if role == Role.GIVEN
            ),
        ]
        self._keys = {self._key(part) for fact in givens for part in (fact, *_parts(fact))}
        self._steps: dict[Hashable, int] = {}
        for index, role in reversed(list(enumerate(self._roles.of))):
            if role == Role.ASSERTED or (role == Role.PASSING and self._roles.is_plain(index)):
                self._steps[self._key(self._roles.facts[index])] = index
        self._sources: dict[Fact, list[int] | None] = {}
        self._work = 0

    def _key(self, fact: Fact) -> Hashable:
        """The same for all ways to write a fact, but for its constant."""
        kind, points = kind_of(fact), fact.points
        if kind in ("simtri", "contri"):
            halves = permutations((points[:3], points[3:]))
            return kind, frozenset(frozenset(zip(*each, strict=True)) for each in halves)
        if isinstance(fact, Relation):
            table, terms = fact.of, [(int(count), ends) for count, ends in fact.terms]
        elif fact.kind.table:
            table = fact.kind.table
            terms = [*zip(fact.kind.weights, groups_of(2, points), strict=True)]
        else:
            return kind, points[0] if kind in ("midp", "circle") else "", frozenset(points)
        row: Counter[Hashable] = Counter()
        for count, ends in terms:
            row[self._given.line(*ends) if table == "direction" else min(ends, ends[::-1])] += count
        return kind, frozenset(frozenset((v, s * n) for v, n in row.items()) for s in (1, -1))

    def _source(self, fact: Fact) -> list[int] | None:
        """The step that shows it, or none if it is given. None if it is not known."""
        self._work += 1
        if fact not in self._sources:
            self._sources[fact] = self._find(fact)
        return self._sources[fact]

    def _find(self, fact: Fact) -> list[int] | None:
        key, radii = self._key(fact), radii_of(fact)
        if key in self._keys or (radii and radii[2] in self._given.rim(*radii[:2])):
            return []
        if kind_of(fact) == "cyclic" and {*fact.points} <= {
            *self._given.circle_through(*fact.points[:3]).through
        }:
            return []
        if kind_of(fact) == "coll" and self._given.is_collinear(fact.points):
            return []
        return [self._steps[key]] if key in self._steps else None

    def _starts(self, model: int, inner: set[int]) -> tuple[list[Fact], list[Fact]]:
        """What the arguments of the model and the inner steps start from, and what they show."""
        roles, starts, shown = self._roles, list[Fact](), list[Fact]()
        pending, seen = [model], set()
        while pending:
            if (index := pending.pop()) in seen:
                continue
            seen.add(index)
            role, argument = roles.of[index], self._arguments.get(index)
            if role == Role.GIVEN or (role == Role.ASSERTED and index not in inner):
                starts.append(roles.facts[index])
                continue
            shown.append(roles.facts[index])
            premises = roles.sources(roles.steps[index].premises)
            if argument is None or argument.model is not None:
                pending += premises
                continue
            pending += argument.cited
            for chain in argument.chains:
                pending += chain.known
                for offer in chain.offers:  # a given circle counts only with the points in use
                    is_given = offer.law == "inscribed" and not roles.asserted_among(offer.sources)
                    if is_given and self._source(rim := Predicate("cyclic", offer.on)) == []:
                        starts.append(rim)
                    else:
                        pending += offer.sources
            pending += filter(roles.is_given_line, premises if not argument.test else ())
            lines = (line for chain in argument.chains for line in chain.straight if len(line) > 2)
            starts += [
                Predicate("coll", (*sorted(line),))
                for line in lines
                if self._given.is_collinear(line)
            ]
        return [*dict.fromkeys(starts)], shown

    def match(self, model: int, copy: int, inner: set[int], barred: set[int]) -> _Match | None:
        """If the model's argument gives the copy. It is unlike if it starts from more claims."""
        one, other = self._roles.facts[model], self._roles.facts[copy]
        starts, shown = self._starts(model, inner)
        places, steps = self._roles.figure.points, self._roles.steps
        pairs = (
            [(one.points, each.points) for each in other.variants()]
            if isinstance(other, Predicate)
            else []
        )
        if steps[model].rule == steps[copy].rule and not pairs:  # by the points of one theorem
            pairs = [(steps[model].points, steps[copy].points)]
        for points, variant in (each for each in pairs if len(each[0]) == len(each[1])):
            images = dict(zip(points, variant, strict=True))
            if tuple(map(images.get, points)) != variant or len({*images.values()}) < len(images):
                continue
            if self._key(renamed(one, images.__getitem__)) != self._key(other):
                continue
            for whole, sources in self._extended(images, starts, barred):
                if all(
                    whole.keys() >= {*fact.points}
                    and holds(renamed(fact, whole.__getitem__), places)
                    for fact in shown
                ):
                    moved = tuple((p, whole[p]) for p in places if whole.get(p, p) != p)
                    claims = [self._source(fact) or () for fact in starts]
                    own = self._roles.asserted_among(i for each in claims for i in each)
                    is_like = len(own) == len(self._roles.asserted_among(sources))
                    is_light = weight_of(self._arguments[copy]) <= _AT_ONCE and not (
                        own or len(inner) > 1
                    )
                    is_like &= not is_light or all(
                        starmap(self._roles.are_made_alike, images.items())
                    )
                    if is_like or weight_of(self._arguments[copy]) > 2 * _AT_ONCE:
                        return _Match(sources, moved * (len(inner) > _MOST_IMPLIED or not is_like))
        return None

    def _extended(
        self, images: Mapping[str, str], starts: Sequence[Fact], barred: set[int]
    ) -> Iterator[tuple[Mapping[str, str], list[int]]]:
        sources, open_ = [], []
        for fact in starts:
            if not images.keys() >= {*fact.points}:
                open_.append(fact)
                continue
            source = self._source(renamed(fact, images.__getitem__))
            if source is None or barred.intersection(source):
                return
            sources += source
        if not open_:
            yield images, sources
            return
        point = min(([p for p in f.points if p not in images] for f in open_), key=_count)[0]
        for image in dict.fromkeys((point, *self._roles.figure.points)):
            if image not in images.values() and self._work < _MOST_WORK:
                for whole, more in self._extended({**images, point: image}, open_, barred):
                    yield whole, sources + more


def _count(points: Sequence[str]) -> int:
    return len(set(points))


def _parts(fact: Fact) -> list[Predicate]:
    return fact.parts if isinstance(fact, Predicate) and fact.kind.parts else []


def find_analogies(arguer: Arguer, givens: Sequence[Fact]) -> None:
    """Replaces the arguments of the copies. The last steps come first, as they save most."""
    arguments, graph = arguer.arguments, Dependencies(arguer)
    if len(graph.order) > _MOST_STEPS:
        return
    matcher = _Matcher(arguer, givens)
    for later, earlier in combinations(sorted(graph.order, reverse=True), 2):
        for model, copy in _orders(arguer, graph, earlier, later):
            if match := _match(arguer, graph, matcher, model, copy):
                old = arguments[copy]
                own = Argument(
                    old.fact, old.rule, (), (*match.sources,), goal=old.goal, rim=old.rim
                )
                arguments[copy] = own._replace(model=model, renaming=match.renaming)
                graph = Dependencies(arguer)
                break


def _are_one_citation(arguer: Arguer, one: int, other: int) -> bool:
    citation = arguer.roles.steps[one].citation
    return citation is not None and citation == arguer.roles.steps[other].citation


def _orders(arguer: Arguer, graph: Dependencies, *pair: int) -> list[tuple[int, int]]:
    """Which of two steps may be the model for the other. The shorter argument is tried first."""
    arguments = arguer.arguments
    shapes = {(kind_of(arguments[i].fact), len(arguments[i].fact.points)) for i in pair}
    if not {*pair} <= {*graph.order} or any(arguments[i].model is not None for i in pair):
        return []
    if len(shapes) > 1 and not _are_one_citation(arguer, *pair):
        return []
    weights = {i: sum(weight_of(arguments[each]) for each in graph.only_for(i)) for i in pair}
    users = [{h for h in graph.order if index in graph.cited_by(h)} for index in pair]
    heads = [set(map(graph.head, each)) for each in users]
    if max(weights.values()) <= _AT_ONCE and all(heads) and heads[0].isdisjoint(heads[1]):
        return [(pair[0], pair[1])] * _are_one_citation(
            arguer, *pair
        )  # each is best said where it is used
    return [
        (model, copy)
        for model, copy in sorted(permutations(pair), key=lambda each: weights[each[0]])
        if not (graph.group(copy)[1:] or copy in graph.under(model))
        if model not in graph.under(copy) or weight_of(arguments[copy]) > _AT_ONCE
    ]


def _match(
    arguer: Arguer, graph: Dependencies, matcher: _Matcher, model: int, copy: int
) -> _Match | None:
    """As much of the model's proof is mirrored as must be: its own steps, one step, or all."""
    barred = {i for i in range(len(arguer.roles.of)) if {model, copy} & graph.under(i)}
    if _are_one_citation(arguer, model, copy):
        own = arguer.arguments[copy].sources
        return _Match(own) if barred.isdisjoint(own) else None
    inners = dict.fromkeys(map(frozenset, (graph.only_for(model), {model}, graph.under(model))))
    return next(filter(None, (matcher.match(model, copy, {*e}, barred) for e in inners)), None)
