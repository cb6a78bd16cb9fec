"""A hint of one sentence."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from tgfast.language.facts import Fact
from tgfast.language.problem import Action
from tgfast.report.document import Introduction, Prose, SolutionStep, plain
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.phrases import claim

_MOST_CLAUSES = 4
# How much a claim of each kind tells, where other kinds have 0.5.
_TELLING = {
    **{"cyclic": 1.0, "simtri": 0.9, "same": 0.9, "coll": 0.9, "perp": 0.8, "para": 0.8},
    **{"midp": 0.8, "circle": 0.8, "log": 0.2},
}


def hint(
    steps: Sequence[SolutionStep],
    introduced: Mapping[Action, Introduction],
    auxiliaries: Sequence[Action],
    unseen: Collection[str],
    goals: Collection[Fact],
) -> Prose:
    """The claim that splits the proof best, and if there are auxiliaries, one about them.

    It can be read beside the statement alone, so it defines whichever `unseen` points it names.
    """

    def definitions(points: Collection[str]) -> list[Prose]:
        wanted, sentences = set(points).intersection(unseen), []
        for action, each in reversed([*introduced.items()]):
            if wanted.intersection(action.outputs):
                sentences.append(each.sentence)
                wanted.update(each.needs.intersection(unseen))
        return sentences[::-1]

    mentions = Counter(p for step in steps for f in step.facts + step.support for p in {*f.points})
    used = [action for action in introduced if action in auxiliaries]
    used.sort(key=lambda action: -sum(mentions[point] for point in action.outputs))
    added = {point for action in used for point in action.outputs}
    options: list[list[Prose]] = []
    plainer: list[list[Prose]] = []
    for step, _ in sorted(_worths(steps, unseen), key=lambda each: -each[1]):
        show = ("Show first that ", *claim(step.facts[0]), ".")
        if not step.is_local and not any(fact in goals for fact in step.facts):
            points = step.facts[0].points
            (options if added & {*points} else plainer).append([*definitions(points), show])
    options += [*(definitions(action.outputs) for action in used), *plainer]
    reason = steps[-1].reason
    use = ("Argue by ", *reason[: reason.index(", as ") if ", as " in reason else None], ".")
    named = [point for fact in steps[-1].facts + steps[-1].support for point in fact.points]
    options.append([*(definitions(named) if len(use) > 3 else ()), use])
    return next(filter(None, map(_as_one, options)), use)


def _worths(
    steps: Sequence[SolutionStep], unseen: Collection[str]
) -> list[tuple[SolutionStep, float]]:
    """A claim is worth most if a little over half of the proof leads up to it."""
    below: list[set[int]] = []
    sizes = [1 + len(step.chain) for step in steps]
    worths = []
    for index, step in enumerate(steps[:-1]):
        cited = {*step.cites, *(number for link in step.chain for number in link.cites)}
        below.append({index}.union(*(below[number - 1] for number in cited)))
        share, fact = sum(sizes[each] for each in below[index]) / sum(sizes), step.facts[0]
        worth = min(share, 1.2 - share) * _TELLING.get(kind_of(fact), 0.5)
        worths.append((step, worth / (1 + len(set(fact.points).intersection(unseen)) / 2)))
    return worths


def _as_one(sentences: Sequence[Prose]) -> Prose:
    """`Let X be ...; show first that ...`, or nothing if they do not join so."""
    whole = sentences[0]
    for first, *rest in sentences[1:]:
        *start, last = whole
        if not (isinstance(first, str) and isinstance(last, str)):
            return ()
        whole = (*start, last.removesuffix("."), "; " + first[0].lower() + first[1:], *rest)
    return whole if len(sentences) <= _MOST_CLAUSES and ". " not in plain(whole) else ()
