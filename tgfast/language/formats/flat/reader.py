"""Reads the flat format: a figure, hypotheses and goals, one item a line."""

from tgfast.language.builder import ProblemBuilder
from tgfast.language.constants import parse_coordinate
from tgfast.language.errors import InputError, located
from tgfast.language.formats.flat.equations import Dialect
from tgfast.language.formats.flat.statements import parse_statements
from tgfast.language.formats.source import Line, Section, split_clauses
from tgfast.language.names import suggestion
from tgfast.language.problem import Action, Call

_ITEMS = ("point", "assume", "prove")


def sections(lines: list[Line]) -> list[Section]:
    """Yuclid lets a `name` line head a problem."""
    found: list[Section] = []
    for line in split_clauses(lines):
        first, _, rest = line.text.partition(" ")
        if first.lower() == "name":
            found.append(Section(line._replace(text=rest.strip()), []))
        else:
            found = found or [Section(None, [])]
            found[-1].lines.append(line)
    return found


def read(lines: list[Line], builder: ProblemBuilder) -> None:
    builder.pinned = True
    items = [(line.origin(), line.text.split()) for line in lines]
    points_first = sorted(items, key=lambda item: item[1][0].lower() in ("assume", "prove"))
    for origin, (first, *words) in points_first:
        with located(origin):
            item = first.lower()
            if item not in _ITEMS:
                hint = suggestion(item, _ITEMS)
                raise InputError(f"a line starts with `point`, `assume` or `prove`{hint}")
            if item == "point":
                if len(words) != 3:
                    raise InputError("a point has a name and two coordinates: `point a 0.5 -1`")
                builder.construct(Action((words[0],), (Call("Free"),), origin))
                builder.place(words[0], *map(parse_coordinate, words[1:]))
                continue
            dialect = Dialect(builder, item == "assume", direct_triangles=True)
            for statement in parse_statements(words, dialect):
                if item == "assume":
                    builder.assume(statement, origin)
                else:
                    builder.prove(statement)
