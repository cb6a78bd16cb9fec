"""A hint of one sentence."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tgfast.language.problem import Action
from tgfast.proof.steps import construction_sequence
from tgfast.report.document import SolutionStep
from tgfast.report.prose import Prose, plain
from tgfast.report.solution.loci import kind_of
from tgfast.report.solution.phrases import claim

_MOST_CLAUSES = 3
_TELLING = {
    "cyclic": 1.0,
    "simtri": 0.9,
    "same": 0.9,
    "coll": 0.9,
    "perp": 0.8,
    "para": 0.8,
}  # as against 0.6


def hint(
    steps: Sequence[SolutionStep], introduced: Mapping[Action, Prose], auxiliaries: Sequence[Action]
) -> Prose:
    """The auxiliary point that is used most, or else the claim that splits the proof best."""
    unseen = {name for action in introduced for name in action.outputs}
    mentions = Counter(
        p for step in steps for f in step.facts + step.support for p in set(f.points)
    )
    used = [action for action in introduced if action in auxiliaries]
    for action in sorted(used, key=lambda action: -sum(mentions[p] for p in action.outputs)):
        needed = construction_sequence(list(introduced), action.outputs)
        if sentence := _as_one([introduced[each] for each in needed]):
            return sentence
    below: list[set[int]] = []
    for index, step in enumerate(steps):
        cited = {*step.cites, *(number for link in step.chain for number in link.cites)}
        below.append({index}.union(*(below[number - 1] for number in cited)))
    sizes = [1 + len(step.chain) for step in steps]

    def worth(index: int) -> float:
        share = sum(sizes[each] for each in below[index]) / sum(sizes)
        return min(share, 1.2 - share) * _TELLING.get(kind_of(steps[index].facts[0]), 0.6)

    claims = [i for i, step in enumerate(steps[:-1]) if unseen.isdisjoint(step.facts[0].points)]
    if claims:
        return ("Show first that ", *claim(steps[max(claims, key=worth)].facts[0]), ".")
    if len(steps) > 1 and introduced:
        return next(iter(introduced.values()))
    reason = steps[-1].reason
    return ("Use ", *reason[: reason.index(", as ") if ", as " in reason else None], ".")


def _as_one(sentences: Sequence[Prose]) -> Prose:
    """`Let X be ...; let Y be ...`, or nothing if they do not join so."""
    whole = sentences[0]
    for first, *rest in sentences[1:]:
        *start, last = whole
        if not (isinstance(first, str) and first.startswith("Let ") and isinstance(last, str)):
            return ()
        whole = (*start, last.removesuffix("."), "; let " + first.removeprefix("Let "), *rest)
    return whole if len(sentences) <= _MOST_CLAUSES and ". " not in plain(whole) else ()
