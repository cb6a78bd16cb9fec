"""Writes the shipped index: names and fingerprints, and nothing else of the problems."""

from collections.abc import Sequence
from pathlib import Path

from contests.corpus import Published
from tgfast.propose.known.fingerprint import entries
from tgfast.propose.known.table import Table, View, views_of

_TRIANGLES = 12


def views_of_each(corpus: Sequence[Published]) -> list[list[View]]:
    return [
        [view for entry in entries(each.problem, _TRIANGLES) for view in views_of(entry)]
        for each in corpus
    ]


def write_index(corpus: Sequence[Published], views: Sequence[list[View]], path: Path) -> str:
    owned = [(_owner(each), own) for each, own in zip(corpus, views, strict=True) if own]
    owners = sorted({owner for owner, _ in owned})
    numbers = {owner: number for number, owner in enumerate(owners)}
    table = Table.of((numbers[owner], view) for owner, own in owned for view in own)
    names, kinds = [name for _, name, _ in owners], [kind for _, _, kind in owners]
    with path.open("wb") as file:
        table.write(file, names, kinds)
    counts = (f"{len({n for _, n, k in owners if k == kind})} {kind}" for kind in sorted({*kinds}))
    return f"Indexed {len(owned)} of {len(corpus)} statements. Names: {', '.join(counts)}."


def _owner(each: Published) -> tuple[int, str, str]:
    """Of two names for one theorem, that of the lower rank is given. The headings of
    TongGeometry's cases have slips, so they yield to other contest names."""
    if each.source == "lemmas":
        return 0, each.name, "lemma"
    if not each.is_contest:
        return 5, each.name, "exercise"
    if each.name.startswith(("MO Problem Journal", "IMO-Bench", "a Shortlist")):
        return 4, each.name, "contest"
    rank = 3 if each.source == "tong" else 2 - each.name.startswith("IMO")
    return rank, each.name, "contest"
