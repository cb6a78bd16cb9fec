""" "Similarly": a step needs no argument of its own if another's gives it on other points.

That is so if a renaming of the points turns the other's fact into its own, and all that the other's
argument starts from into facts that are known.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import permutations

from tgfast.figure import holds
from tgfast.language.facts import Fact, Predicate, Relation, renamed
from tgfast.language.incidence import Incidence, radii_of
from tgfast.language.validation import groups_of
from tgfast.report.solution.arguments import Arguer, Argument
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.outline import Dependencies, weight_of
from tgfast.report.solution.roles import Role

_MOST_WORK = 30_000  # facts looked up, in all
_MOST_STEPS = 60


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
            if role in (Role.PASSING, Role.ASSERTED):
                self._steps[self._key(self._roles.facts[index])] = index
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

    def sources(self, model: int, copy: int, inner: set[int], barred: set[int]) -> list[int] | None:
        """The steps from which the model's argument gives the copy, if it does."""
        one, other = self._roles.facts[model], self._roles.facts[copy]
        assert isinstance(other, Predicate)
        starts, shown = self._starts(model, inner)
        places = self._roles.figure.points
        for variant in other.variants():
            images = dict(zip(one.points, variant.points, strict=True))
            is_faithful = tuple(map(images.get, one.points)) == variant.points
            if not is_faithful or len({*images.values()}) < len(images):
                continue
            for whole, sources in self._extended(images, starts, barred):
                if all(
                    whole.keys() >= {*fact.points}
                    and holds(renamed(fact, whole.__getitem__), places)
                    for fact in shown
                ):
                    return sources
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
    roles, arguments = arguer.roles, arguer.arguments
    matcher, graph = _Matcher(arguer, givens), Dependencies(arguer)
    if len(graph.order) > _MOST_STEPS:
        return

    def weight(index: int) -> float:
        return sum(weight_of(arguments[each]) for each in graph.only_for(index))

    for later, earlier in permutations(sorted(graph.order, reverse=True), 2):
        facts = roles.facts[earlier], roles.facts[later]
        if later < earlier or not {later, earlier} <= {*graph.order}:
            continue
        if (
            roles.steps[later].citation
            and roles.steps[later].citation == roles.steps[earlier].citation
        ):
            pairs = [(earlier, later)]
        elif (
            all(isinstance(f, Predicate) for f in facts)
            and len({(kind_of(f), len(f.points)) for f in facts}) == 1
        ):
            pairs = sorted(((earlier, later), (later, earlier)), key=lambda pair: weight(pair[0]))
        else:
            continue
        for model, copy in pairs:
            is_taken = arguments[model].model is not None or len(graph.group(copy)) > 1
            if is_taken or copy in graph.under(model) or arguments[copy].model is not None:
                continue
            if model in graph.under(copy) and weight(copy) - weight(model) < 1.2 > weight_of(
                arguments[copy]
            ):
                continue  # it follows at once from its model
            barred = {i for i in range(len(roles.of)) if {model, copy} & graph.under(i)}
            if (
                roles.steps[copy].citation
                and roles.steps[copy].citation == roles.steps[model].citation
            ):
                inners, sources = (
                    [],
                    None if barred & {*arguments[copy].sources} else arguments[copy].sources,
                )
            else:
                inners, sources = [graph.only_for(model), {model}, graph.under(model)], None
            for at, inner in enumerate(inners):
                if sources is None and inner not in inners[:at]:
                    sources = matcher.sources(model, copy, inner, barred)
            if sources is not None:
                old = arguments[copy]
                arguments[copy] = Argument(
                    old.fact, old.rule, (), (*sources,), goal=old.goal, rim=old.rim, model=model
                )
                graph = Dependencies(arguer)
                break
