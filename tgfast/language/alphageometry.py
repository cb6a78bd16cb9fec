"""Reads AlphaGeometry's language and Newclid's dialect of it."""

import re

from tgfast.language.alphageometry_aliases import ALIAS_OF, ALIASES, Alias
from tgfast.language.builder import ProblemBuilder
from tgfast.language.calls import CONSTRUCTION_FOR_FACT, fact_is_no_construction
from tgfast.language.constants import parse_angle, parse_coordinate, with_degrees_attached
from tgfast.language.errors import InputError, located
from tgfast.language.flat_statements import DEGREE, parse_statements
from tgfast.language.problem import Action, Call, Origin
from tgfast.language.source import Line, Section, join_continued
from tgfast.language.spelling import shortened, suggestion


def sections(lines: list[Line]) -> list[Section]:
    """A problem may take many lines, and the line that names it may be missing."""
    found: list[Section] = []
    points: set[str] = set()  # of the current problem; empty before its first clause
    has_goals = False
    for line in join_continued(lines, last_signs=",=", first_signs=",="):
        is_clause = "=" in line.text
        if not (is_clause or (points and _continues(line, found[-1].lines[-1], points))):
            found.append(Section(line._replace(text=line.text.rstrip("; ")), []))
            points, has_goals = set(), False
            continue
        if is_clause and (has_goals or not found):
            found.append(Section(None, []))
            points, has_goals = set(), False
        found[-1].lines.append(line)
        has_goals |= "?" in line.text
        for clause in re.split("[;|]", line.text):
            if "=" in clause:
                points.update(name for name, _, _ in _declared(clause))
    return found


def _continues(line: Line, previous: Line, points: set[str]) -> bool:
    """Whether a line without `=` is a goal or a broken clause, rather than the next name."""
    if line.text.startswith(("?", "|", ";")) or previous.text.endswith("?"):
        return True
    words = line.text.replace(";", " ").split()
    mentions = sum(word in points for word in words)
    return mentions >= 2 and 3 * mentions > len(words)


def _declared(clause: str) -> list[tuple[str, str, str]]:
    """Each new point of a clause, split at the `@` before its coordinates."""
    return [word.partition("@") for word in clause.partition("=")[0].replace(",", " ").split()]


def read(lines: list[Line], builder: ProblemBuilder) -> None:
    builder.chooses_branches = True
    part = ""  # the last of `|` and `?` that was passed
    for line in lines:
        for clause in filter(None, map(str.strip, re.findall(r"[?|]|[^?|;]+", line.text))):
            with located(origin := line.origin(clause)):
                if clause in ("?", "|"):
                    if part == "?":
                        raise InputError(f"`{clause}` cannot follow the goals; join them by `;`")
                    part = clause
                elif part == "?":
                    for goal in parse_statements(clause.split(), bare_degrees=True):
                        builder.prove(goal)
                else:
                    _read_action(clause, origin, builder, auxiliary=part == "|")


def _read_action(clause: str, origin: Origin, builder: ProblemBuilder, auxiliary: bool) -> None:
    _, equals, right = clause.partition("=")
    declared = _declared(clause)
    if not (equals and declared):
        raise InputError("a clause reads like `m = midpoint m a b`, and goals follow a `?`")
    if "=" in right:
        raise InputError("a clause has one `=`; is a `;` missing?")
    names = [name for name, _, _ in declared]
    readings = [_read_call(text.split(), names) for text in right.split(",")]
    outputs = readings[0][0]
    if any(order != outputs for order, _ in readings):
        raise InputError("the constructions of a clause must list its new points in one order")
    calls = tuple(call for _, calls in readings for call in calls)
    builder.construct(Action(outputs, calls, origin), auxiliary)
    for name, at, position in declared:
        if at:
            x, _, y = position.partition("_")
            builder.place(name, parse_coordinate(x), parse_coordinate(y))


def _find_alias(word: str) -> Alias:
    name = word.lower().replace("centre", "center")
    if name in ALIASES:
        return ALIASES[name]
    if name in CONSTRUCTION_FOR_FACT:
        raise fact_is_no_construction(name, ALIAS_OF[CONSTRUCTION_FOR_FACT[name]].name)
    raise InputError(f"there is no construction `{shortened(word)}`{suggestion(name, ALIASES)}")


def _read_call(words: list[str], names: list[str]) -> tuple[tuple[str, ...], list[Call]]:
    """The new points in the construction's order, and the calls that make them."""
    if not words:
        raise InputError("a construction is missing after `=` or `,`")
    alias = _find_alias(words[0])
    arguments = with_degrees_attached(words[1:]) if alias.takes_angle else words[1:]
    made, taken = len(alias.new_slots), len(alias.old_slots)
    usage = " ".join([alias.name, *alias.slots, *["60"] * alias.takes_angle]).lower()
    if len(names) != made:
        raise InputError(f"`{usage}` makes {made} point(s), not {len(names)}")
    if len(arguments) - alias.takes_angle not in (taken, made + taken):
        raise InputError(f"`{alias.name}` is written `{usage}`; the new points may be left out")
    value = parse_angle(arguments.pop(), DEGREE) if alias.takes_angle else None
    if len(arguments) == taken:
        outputs, inputs = names, arguments
    elif set(arguments[:made]) == set(names):
        outputs, inputs = arguments[:made], arguments[made:]
    elif set(arguments[taken:]) == set(names):
        outputs, inputs = arguments[taken:], arguments[:taken]
    else:
        new_points = shortened(" ".join(names))
        raise InputError(f"the new `{new_points}` must stand first or last, as in `{usage}`")
    if len(arguments) == taken and set(inputs) & set(names):
        raise InputError(f"a point is missing: `{alias.name}` is written `{usage}`")
    return tuple(outputs), alias.calls(dict(zip(alias.old_slots, inputs, strict=True)), value)
