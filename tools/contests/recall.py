"""How well fingerprints tell that two statements are one problem, by the names that they have."""

from collections import Counter
from collections.abc import Iterator, Sequence

from contests.corpus import Published
from tgfast.propose.known.fingerprint import fingerprint
from tgfast.propose.known.index import VARIANT, weight
from tgfast.propose.known.likeness import Overlap
from tgfast.propose.known.table import Table, View


def recall(corpus: Sequence[Published], views: Sequence[list[View]]) -> Iterator[str]:
    """Each contest problem in English is looked up among the formal ones alone."""
    formal = [at for at, e in enumerate(corpus) if e.source != "english" and e.is_contest]
    table = Table.of((at, view) for at in formal for view in views[at])
    names = {corpus[at].name for at in formal}
    english = [each for each in corpus if each.source == "english" and each.name in names]
    for is_thorough in (False, True):
        best: dict[str, str] = {each.name: "missed" for each in english}
        for each in english:
            found = fingerprint(each.problem, is_thorough)
            for owner, known, new in table.candidates(found) if found else ():
                overlap = Overlap.of(known, new, weight)
                if corpus[owner].name == each.name and overlap.is_same:
                    best[each.name] = "the same"
                elif corpus[owner].name == each.name and overlap.likeness >= VARIANT:
                    best[each.name] = best[each.name].replace("missed", "variants")
        counts = ", ".join(f"{n} {word}" for word, n in Counter(best.values()).most_common())
        way = "examine" if is_thorough else "lookup"
        yield f"Of {len(best)} problems in both forms, the fingerprints of `{way}` find: {counts}."
