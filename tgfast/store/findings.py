"""Findings as columns, and their union. Each has cost a proof, so they are few enough for lists."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from tgfast.store.layout import COLUMNS, NUMBERED, VOCABULARY, Array, columns_of
from tgfast.store.records import Finding

_KEY, _TEXT = "findings/key", "texts/utf8"
_FIELDS = {name: name.split("/")[1] for name in columns_of("findings") if name != _KEY}


def leading_key(finding: Finding) -> int:
    """The first of the two numbers of its key, by which files are cut into ranges."""
    return int.from_bytes(finding.key[:8], "little")


def united_findings(findings: Iterable[Finding]) -> list[Finding]:
    """Each theorem once, in the order of a store. The best is kept, never the first."""
    ranked = sorted(findings, key=lambda each: (not each.is_open, each.merit, each))
    best = {each.key: each for each in ranked}
    return sorted(best.values(), key=lambda each: (leading_key(each), each.key))


def to_columns(findings: Sequence[Finding]) -> tuple[dict[str, Array], Array]:
    """Under the names of their datasets, and where each text ends."""
    texts = [each.text.encode() for each in findings]
    columns = {
        _KEY: np.frombuffer(b"".join(each.key for each in findings), "<u8").reshape(len(texts), 2),
        _TEXT: np.frombuffer(b"".join(texts), np.uint8),
    }
    for name, field in _FIELDS.items():
        values = [getattr(each, field) for each in findings]
        if name in NUMBERED:
            values = list(map(VOCABULARY[NUMBERED[name]].index, values))
        columns[name] = np.array(values, COLUMNS[name].dtype)
    return columns, np.cumsum(list(map(len, texts)), dtype=np.int64)


def from_columns(columns: Mapping[str, Array], offsets: Array) -> list[Finding]:
    """Raises ValueError for numbers that make no finding."""
    if not np.isfinite([columns["findings/effort"], columns["findings/merit"]]).all():
        raise ValueError("an effort or a merit is not a number")
    text = columns[_TEXT].tobytes()
    fields = {
        "key": [row.tobytes() for row in columns[_KEY]],
        "text": [text[start:end].decode() for start, end in pairwise(offsets - offsets[0])],
    }
    for name, field in _FIELDS.items():
        fields[field] = columns[name].tolist()
        if name in NUMBERED:
            fields[field] = [VOCABULARY[NUMBERED[name]][each] for each in columns[name]]
    return list(map(Finding._make, zip(*(fields[each] for each in Finding._fields), strict=True)))
