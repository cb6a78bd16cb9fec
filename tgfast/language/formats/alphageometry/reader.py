"""Reads AlphaGeometry's language and Newclid's dialect of it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tgfast.language.action_checks import CONSTRUCTION_FOR_FACT, fact_is_no_construction
from tgfast.language.builder import ProblemBuilder
from tgfast.language.constants import parse_rational, with_degrees_attached
from tgfast.language.errors import InputError, located
from tgfast.language.facts import Condition, Goal, Predicate
from tgfast.language.formats.alphageometry import version2
from tgfast.language.formats.alphageometry.aliases import (
    ALIASES,
    NEWCLID,
    ORIGINAL,
    Alias,
    by_construction,
)
from tgfast.language.formats.alphageometry.clauses import (
    Clause,
    clauses_of,
    declared_points,
    place_points,
)
from tgfast.language.formats.flat.equations import Dialect, squared_ratio
from tgfast.language.formats.flat.statements import (
    ABSOLUTE_LENGTHS,
    parse_statements,
    parse_turn,
)
from tgfast.language.formats.source import Line, Section, join_continued
from tgfast.language.names import shortened, suggestion
from tgfast.language.problem import Action, Call

_EXAMPLES = {None: (), "angle": ("60",), "ratio": ("1/2",)}
_NEWCLID_GOALS = re.compile(
    r"(simtrir|contrir|sameclock|nsameside|obtuse_angle|r2const|[al]equation)\s|.*\s-?[0-9]+o$",
    re.IGNORECASE,
)


class _Reading(NamedTuple):
    """What one construction of a clause says."""

    actions: list[Action]
    is_newclid: bool  # the first AlphaGeometry could not read it
    assumed: Sequence[Goal | Condition] | None = None  # a locus that is none of our constructions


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
                points.update(name for name, _ in declared_points(clause))
    return found


def _continues(line: Line, previous: Line, points: set[str]) -> bool:
    """Whether a line without `=` is a goal or a broken clause, rather than the next name."""
    if line.text.startswith(("?", "|", ";")) or previous.text.endswith("?"):
        return True
    words = line.text.replace(";", " ").split()
    mentions = sum(word in points for word in words)
    return mentions >= 2 and 3 * mentions > len(words)


def read(lines: list[Line], builder: ProblemBuilder) -> None:
    clauses = [*clauses_of(lines)]
    if version2.is_alphageometry2(clauses):
        version2.read(clauses, builder)
        return
    builder.chooses_branches = True
    goals = [clause for clause in clauses if clause.part == "?"]
    is_newclid = any(_NEWCLID_GOALS.match(goal.text) for goal in goals)
    for clause in clauses[: len(clauses) - len(goals)]:
        with located(clause.origin):
            is_newclid |= _read_action(clause, builder) or clause.part == "|"
    # The first AlphaGeometry lets a plain `simtri` have either orientation, and Newclid does not.
    dialect = Dialect(builder, bare_degrees=True, direct_triangles=is_newclid)
    for goal in goals:
        with located(goal.origin):
            for statement in parse_statements(_goal_words(goal.text, builder.points), dialect):
                builder.prove(statement)


def _goal_words(goal: str, points: Collection[str]) -> list[str]:
    """Newclid's equations may give all their points in capitals, where no point has any."""
    words = goal.split()
    names = [word for word in words[1:] if word[0].isalpha()]
    is_capitalised = all(map(str.isupper, names)) and all(map(str.islower, points))
    return goal.lower().split() if is_capitalised and words[0].endswith("equation") else words


def _read_action(clause: Clause, builder: ProblemBuilder) -> bool:
    """Returns whether only Newclid has such a clause."""
    _, equals, right = clause.text.partition("=")
    names = [name for name, _ in declared_points(clause.text)]
    if not (equals and names):
        raise InputError("a clause reads like `m = midpoint m a b`, and goals follow a `?`")
    if "=" in right:
        raise InputError("a clause has one `=`; is a `;` missing?")
    readings = [_read_call(text.split(), names, builder) for text in right.split(",")]
    for action in _joined(readings):
        builder.construct(replace(action, origin=clause.origin), auxiliary=clause.part == "|")
    for reading in readings:
        for statement in reading.assumed or ():
            builder.assume(statement, clause.origin)
    place_points(clause.text, builder)
    return any(reading.is_newclid for reading in readings)


def _joined(readings: list[_Reading]) -> list[Action]:
    drawn = [reading for reading in readings if reading.assumed is None] or readings[:1]
    if len(drawn) == 1:
        return drawn[0].actions
    actions = [action for reading in drawn for action in reading.actions]
    if len(actions) > len(drawn):
        raise InputError("this construction cannot share its clause with another")
    if any(action.outputs != actions[0].outputs for action in actions):
        raise InputError("the constructions of a clause must list its new points in one order")
    return [Action(actions[0].outputs, tuple(call for each in actions for call in each.calls))]


def _find_alias(word: str, stand_first: bool) -> Alias:
    """The dialects share two names, and tell them apart by where the new points stand."""
    name = word.lower().replace("centre", "center")
    if name in ALIASES:
        return NEWCLID[name] if stand_first and name in NEWCLID else ALIASES[name]
    if name in CONSTRUCTION_FOR_FACT:
        instead = by_construction(ALIASES)[CONSTRUCTION_FOR_FACT[name]]
        raise fact_is_no_construction(name, instead.name)
    raise InputError(f"there is no construction `{shortened(word)}`{suggestion(name, ALIASES)}")


def _at_length(words: list[str], names: list[str], builder: ProblemBuilder) -> _Reading:
    """`lconst x a 3`. The first one leaves its point free, and sets the unit."""
    stated = [words[0], *names * (len(words) == 3), *words[1:]]
    ends = stated[1:3]
    if len(names) != 1 or names[0] not in ends:
        raise InputError(f"`{words[0]}` is written `x = {words[0]} x a 3`")
    facts = parse_statements(stated, Dialect(builder, is_assumed=True))
    match facts:
        case [Predicate("cong" | "rconst", points) as fact] if names[0] not in points[2:]:
            inputs = (ends[ends[0] == names[0]], *points[2:])
            call = (
                Call("AtRatio", inputs, 1 / fact.constant)
                if fact.value
                else Call("AtDistance", inputs)
            )
            return _Reading([Action((*names,), (call,))], True)
    return _Reading([Action((*names,), (Call("Free"),))], True, facts)


def _read_call(words: list[str], names: list[str], builder: ProblemBuilder) -> _Reading:
    if not words:
        raise InputError("a construction is missing after `=` or `,`")
    if words[0].lower() in ABSOLUTE_LENGTHS:
        return _at_length(words, names, builder)
    is_squared = words[0].lower() == "r2const"
    alias = _find_alias("rconst" if is_squared else words[0], bool({*words[1:2]} & {*names}))
    usage = " ".join([words[0], *alias.slots, *_EXAMPLES[alias.value]]).lower()
    arguments = with_degrees_attached(words[1:]) if alias.value else words[1:]
    number = arguments.pop() if alias.value and arguments else ""
    points = _actual_points(alias, arguments, names, usage)
    is_newclid = ORIGINAL.get(alias.name) != alias or number.endswith("o")
    if alias.value != "ratio":
        turn = parse_turn(number, bare_degrees=True) if alias.value else None
        return _Reading(alias.actions(points, turn), is_newclid)
    ratio = parse_rational(number)
    if is_squared:
        fact = squared_ratio([points[slot] for slot in alias.slots], ratio)
        if not isinstance(fact, Predicate):
            return _Reading([Action((*names,), (Call("Free"),))], is_newclid, [fact])
        ratio = fact.value or Fraction(1)
    return _Reading(alias.actions(points, ratio), is_newclid)


def _actual_points(
    alias: Alias, arguments: Sequence[str], names: Sequence[str], usage: str
) -> dict[str, str]:
    """The point in each slot."""
    made, taken = len(alias.new_slots), len(alias.old_slots)
    if len(names) != made:
        raise InputError(f"`{usage}` makes {made} point(s), not {len(names)}")
    if len(arguments) not in (taken, made + taken):
        raise InputError(f"`{alias.name}` is written `{usage}`; the new points may be left out")
    # These two are facts as well, and `rconst x a b c` as a fact is about another ratio.
    is_last = alias.name in ("aconst", "rconst")
    if len(arguments) == taken:
        outputs, inputs = names, arguments
    elif set(arguments[:made]) == set(names) and not is_last:
        outputs, inputs = arguments[:made], arguments[made:]
    elif set(arguments[taken:]) == set(names):
        outputs, inputs = arguments[taken:], arguments[:taken]
    else:
        new_points, place = shortened(" ".join(names)), "last" if is_last else "first or last"
        raise InputError(f"the new `{new_points}` must stand {place}, as in `{usage}`")
    if len(arguments) == taken and set(inputs) & set(names):
        raise InputError(f"a point is missing: `{alias.name}` is written `{usage}`")
    if len(alias.templates) > 1 and set(inputs) & set(names):
        raise InputError(f"a new point is used in its own definition: `{usage}`")
    return dict(zip((*alias.new_slots, *alias.old_slots), (*outputs, *inputs), strict=True))
