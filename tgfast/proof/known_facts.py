"""What the ten handlers hold: the facts that are known, and the conjectures that are open."""

from collections.abc import Iterator, Sequence

from tgfast.kernels.engine.database import HANDLERS, MODULUS, Database
from tgfast.kernels.engine.rows import TABLES
from tgfast.language.facts import Fact, Predicate
from tgfast.proof.reasoner import Reasoner

_Item = tuple[int, int, int]
_Numbered = tuple[str, Sequence[int]]

_DIRECTION = TABLES.index("direction")


def facts(reasoner: Reasoner) -> list[Fact]:
    database = reasoner.database
    found: list[_Numbered] = [("same", database.entry(e)[1][:2]) for e in database.merges()]
    found += [("coll", points) for points in database.lines()]
    found += [("cyclic", points) for points in database.circles()]
    for handler in HANDLERS:
        for group in database.groups(handler):
            for members in group:
                found += _ties(database, handler, members)
    return _named(reasoner, found)


def conjectures(reasoner: Reasoner) -> list[Fact]:
    database = reasoner.database
    found: list[_Numbered] = [("coll", points) for points in database.open_lines()]
    found += [("cyclic", points) for points in database.open_circles()]
    for handler in HANDLERS:
        for group in database.groups(handler):
            found += _ties(database, handler, [members[0] for members in group])
    return [fact for fact in _named(reasoner, found) if not reasoner.knows(fact)]


def aligned(database: Database, first: _Item, other: _Item) -> _Item:
    """A class of angles that are right in the figure may hold some of them the other way round."""

    def turn(a: int, b: int, c: int) -> int:
        return database.fingerprint(_DIRECTION, b, c) - database.fingerprint(_DIRECTION, b, a)

    is_opposite = (turn(*first) + turn(*other)) % MODULUS == 0
    return (other[2], other[1], other[0]) if is_opposite and turn(*first) else other


def _named(reasoner: Reasoner, found: list[_Numbered]) -> list[Fact]:
    names = reasoner.names
    return list(
        dict.fromkeys(Predicate(name, tuple(names[i] for i in points)) for name, points in found)
    )


def _ties(database: Database, handler: str, items: list[_Item]) -> Iterator[_Numbered]:
    """Facts that tie the items to the first, without those that only restate a line."""
    distinct = list({_identity(database, handler, item): item for item in items[::-1]}.values())
    if handler == "perp":
        distinct = _perpendicular_pair(database, distinct[::-1])[::-1]
    a, b, c = distinct.pop()
    for x, y, z in reversed(distinct):
        if handler == "midp":
            if a == b:
                yield handler, (x, y, z)
        elif handler == "eqangle":
            x, y, z = aligned(database, (a, b, c), (x, y, z))
            yield handler, (b, a, b, c, y, x, y, z)
        elif handler == "eqratio":
            yield handler, (a, b, b, c, x, y, y, z)
        elif handler in ("simtri", "contri"):
            yield handler, (a, b, c, x, y, z)
        else:
            yield handler, (a, b, x, y)


def _identity(database: Database, handler: str, item: _Item) -> object:
    """Items with one identity are the same object under different names."""
    a, b, c = item
    if handler in ("para", "perp"):
        return database.line_number(a, b)
    if handler == "eqangle":
        return frozenset((database.line_number(b, a), database.line_number(b, c)))
    return frozenset(item) if handler in ("simtri", "contri") else item


def _perpendicular_pair(database: Database, segments: list[_Item]) -> list[_Item]:
    """The first segment, and the first that is across it: the para handler lists the rest."""
    a, b, _ = segments[0]
    return segments[:1] + [s for s in segments if database.crossing(a, b, s[0], s[1])][:1]
