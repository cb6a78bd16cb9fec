"""The lemmas, maps and theorems that an idea or a hint can name."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tgfast.proof.steps import Citation
from tgfast.report.document import Prose, plain
from tgfast.report.solution.fact_kinds import is_bisector
from tgfast.report.solution.labels import Labels
from tgfast.report.solution.maps import Maps
from tgfast.report.solution.phrases import fill

# By how the rule's name begins: what it is in general, and in this figure. The first tell most.
_TOOLS = {
    "inversion": ("inversion", "an inversion"),
    "Pascal": ("Pascal's theorem", "Pascal's theorem"),
    "Pappus": ("Pappus's theorem", "Pappus's theorem"),
    "Desargues": ("Desargues's theorem", "Desargues's theorem"),
    "Monge": ("Monge's theorem", "Monge's theorem"),
    "Ptolemy": ("Ptolemy's theorem", "Ptolemy's theorem"),
    "isogonal": ("isogonal conjugates", "isogonal conjugates in {△012}"),
    "radical": ("radical axes", "radical axes"),
    "common tangent": ("the power of a point", "the power of {0}"),
    "line of centres": ("radical axes", "a radical axis"),
    "cross-ratio": ("cross-ratios", "cross-ratios"),
    "harmonic": ("harmonic ranges", "a harmonic range"),
    "complete quadrilateral": ("harmonic ranges", "a harmonic range"),
    "Menelaus": ("Menelaus's theorem", "Menelaus's theorem in {△012}"),
    "Ceva": ("Ceva's theorem", "Ceva's theorem in {△012}"),
    "law of sines": ("the law of sines", "the law of sines"),
    "power": ("the power of a point", "the power of {0}"),
    "bisector ratio": ("the angle bisector theorem", "the angle bisector theorem"),
    "Pythagoras": ("Pythagoras's theorem", "Pythagoras's theorem"),
}
_LONGEST_NAME = 40  # of a lemma with its points
_BEYOND_NAME = re.compile(
    r"(?<=lemma) |(?<=theorem) |(?<=homothety) "
    r"|(?: (?:in|for|of|at|from|on|with|that takes))?(?: triangles?)? \{"
)
_NAMED = re.compile(r"[A-Z]|lemma|theorem|circle|homothety|spiral")


class Tool(NamedTuple):
    rank: int
    general: Prose
    particular: Prose


def tools_of(steps: Iterable[int], labels: Labels, maps: Maps) -> list[Tool]:
    """The lemmas, maps and theorems that these steps use, the most telling first."""
    arguer, found = labels.notation.arguer, list[Tool]()
    roles = arguer.roles
    for index in sorted(steps):
        if own := maps.giving.get(index):
            found.append(Tool(1, (f"a {own.kind}",), own.name))
        passing = filter(roles.is_passing_theorem, arguer.arguments[index].sources)
        for step in (roles.steps[each] for each in (index, *passing)):
            on = step.instance.get("on", ())
            found += _lemma(step.citation, labels) if step.citation else ()
            for rank, (start, words) in enumerate(_TOOLS.items(), start=2):
                if step.rule.startswith(start) and not is_bisector(step.rule, on):
                    found.append(Tool(rank, (words[0],), fill(words[1], on)))
    return sorted(found, key=lambda tool: tool.rank)


def _lemma(citation: Citation, labels: Labels) -> list[Tool]:
    """One that is cited without its points, as Reim's theorem is, only spares a short chase."""
    if citation.is_school or "{" not in citation.words:
        return []
    name = _BEYOND_NAME.split(citation.words)[0]
    if not _NAMED.search(name):
        return []
    is_map, whole = (
        name.endswith(("similarity", "homothety")),
        labels.citation(citation),
    )
    general = (name.replace("the ", "a ") if is_map else name,)
    return [Tool(int(is_map), general, whole if len(plain(whole)) <= _LONGEST_NAME else general)]
