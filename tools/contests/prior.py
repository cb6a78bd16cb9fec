"""How often real contest problems use each way to define a point, and each kind of curve."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from contests.corpus import Published
from tgfast.propose.definitions import CURVE_KINDS, POINT_KINDS, Definitions
from tgfast.propose.known.parts import parts_of

_SOURCE = (
    "Counted by tools/contests from the contest problems of the outside sets and data/problems, "
    "each problem once; docs/known.md credits the sets."
)


def prior(corpus: Iterable[Published]) -> dict[str, Any]:
    """Of a problem that several sets have, the English one counts: it is in the setter's words."""
    counts, seen = Counter[str](), set()
    for each in sorted(corpus, key=lambda each: each.source != "english"):
        part = next(parts_of(each.problem), None)
        if part and each.is_contest and each.name not in seen and not each.is_by_conditions:
            seen.add(each.name)
            definitions = Definitions(part)
            counts.update(definitions.goal_curves)
            for definition in definitions.points:
                counts.update([definition.kind, *definition.curves])
    known = {kind: counts[kind] for kind in (*POINT_KINDS, *CURVE_KINDS)}
    return {"source": _SOURCE, "problems": len(seen), "counts": known}
