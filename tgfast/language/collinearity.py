"""Which points a problem's facts put on one line, as they are written."""

from collections.abc import Iterable, Sequence

from tgfast.language.facts import Goal, Predicate


def points_on_line(line: Sequence[str], facts: Iterable[Goal]) -> list[str]:
    return grown(line, [(2, points) for points in _lines(facts)])


def is_assumed_collinear(points: Sequence[str], hypotheses: Iterable[Goal]) -> bool:
    return set(points) <= set(points_on_line(points[:2], hypotheses))


def is_stated_collinear(points: Sequence[str], facts: Iterable[Goal]) -> bool:
    """By one fact. Two lines that share two points may differ, if those points coincide."""
    return any(set(points) <= set(line) for line in _lines(facts))


def _lines(facts: Iterable[Goal]) -> list[tuple[str, ...]]:
    return [f.points for f in facts if isinstance(f, Predicate) and f.name in ("coll", "midp")]


def grown(start: Sequence[str], groups: list[tuple[int, tuple[str, ...]]]) -> list[str]:
    """Take in each group that shares at least its number of points, until none is left."""
    members = dict.fromkeys(start)
    size = 0
    while size < len(members):
        size = len(members)
        for shared, group in groups:
            if len(members.keys() & group) >= shared:
                members.update(dict.fromkeys(group))
    return list(members)
