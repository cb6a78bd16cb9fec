"""Reads TongGeometry's case files. They look like Python, but they are parsed and never run."""

import re
from string import ascii_lowercase, ascii_uppercase

from tgfast.language.action_checks import find_construction, is_construction, name_key
from tgfast.language.builder import ProblemBuilder
from tgfast.language.constructions import Construction
from tgfast.language.errors import InputError, located
from tgfast.language.facts import Predicate
from tgfast.language.formats.native.tokens import Cursor
from tgfast.language.formats.paper_facts import PAPER_FACTS, Shape, paper_fact, points_of
from tgfast.language.formats.source import Line, Section, join_continued, split_clauses
from tgfast.language.names import shortened, suggestion
from tgfast.language.problem import Action, Call, Origin

# Those whose meaning in TongGeometry is known to be ours, also under the paper's names.
_ACTIONS = (
    *("BaseAcuteTriangle", "AnyPoint", "MidPoint", "ExtendEqual", "CenterCircle", "Foot"),
    *("PerpendicularLine", "InCenter", "CircumscribedCircle", "AnyArc", "MidArc", "Perpendicular"),
    *("Parallel", "Para", "IntersectLineLine", "IntersectLineCircleOn", "IntersectLineCircleOff"),
    *("IntersectCircleCircle", "IsogonalConjugate"),
)
_REORDERED = ("InCircle", "ExCircle", "Centroid", "Reflect", "Orthocenter")
_POINTS_IN_SHAPE = {"segment": 2, "angle": 3, "triangle": 3, "ratio": 4}
_LISTED_ITEM = re.compile(r"(action\s*\(.*\)|fact\s*\(.*\]\s*\)),$", re.IGNORECASE)


def sections(lines: list[Line]) -> list[Section]:
    """An action after a fact begins another problem."""
    found = [Section(None, [])]
    # A comma after an item, as in a Python list, continues nothing.
    clauses = (
        line._replace(text=line.text[:-1]) if _LISTED_ITEM.match(line.text) else line
        for line in split_clauses(lines)
    )
    for line in join_continued(clauses, last_signs=",([", first_signs=",)]"):
        previous = found[-1].lines[-1].text.lower() if found[-1].lines else ""
        if previous.startswith("fact") and line.text.lower().startswith("action"):
            found.append(Section(None, []))
        found[-1].lines.append(line)
    return found


def read(lines: list[Line], builder: ProblemBuilder) -> None:
    builder.chooses_branches = True
    actions: list[Action] = []
    gaps: list[int] = []  # blank lines before each action
    goals: list[tuple[Origin, Predicate]] = []
    used: set[str] = set()
    for line in lines:
        with located(origin := line.origin()):
            cursor = Cursor(line.text.replace("'", '"'))
            if cursor.accept("fact"):
                goals += [(origin, goal) for goal in _read_fact(cursor)]
            elif cursor.accept("action"):
                gaps.append(line.blanks_before)
                actions.append(_read_action(cursor, origin, used))
                used.update(actions[-1].outputs)
            else:
                raise cursor.unexpected("`Action(…)` or `Fact(…)`")
            cursor.finish()
    context = _context_length(actions, gaps, {point for _, goal in goals for point in goal.points})
    for index, action in enumerate(actions):
        with located(action.origin or builder.origin):
            builder.construct(action, auxiliary=index >= context)
    for origin, goal in goals:
        with located(origin):
            builder.prove(goal)


def _context_length(actions: list[Action], gaps: list[int], goal_points: set[str]) -> int:
    """The widest gap begins the auxiliaries, so that stray blank lines change nothing."""
    needed = [index for index, action in enumerate(actions) if goal_points & set(action.outputs)]
    later = range(max(needed, default=0) + 1, len(actions))
    widest = max(later, key=gaps.__getitem__, default=0)
    usual = min(gaps[1:]) if len(gaps) > 2 else 0  # some files are double-spaced
    return widest if widest and gaps[widest] > usual else len(actions)


def _read_action(cursor: Cursor, origin: Origin, used: set[str]) -> Action:
    with cursor.brackets():
        entry = _find_action(cursor.name("a construction"))
        cursor.expect(",")
        inputs = _letters(cursor)
        has_outputs = cursor.accept(",") and cursor.peek().keyword != ")"
        outputs = _letters(cursor) if has_outputs else ()
        cursor.accept(",")
    if not outputs:
        unused = [letter for letter in ascii_uppercase + ascii_lowercase if letter not in used]
        outputs = tuple(unused[: len(entry.outputs.split())])
    return Action(outputs, (Call(entry.name, inputs),), origin)


def _find_action(name: str) -> Construction:
    if name_key(name) in map(name_key, _ACTIONS):
        return find_construction(name)
    if name_key(name) in map(name_key, _REORDERED):
        raise InputError(
            f"TongGeometry's `{name}` orders its points unlike ours, so it is not read; "
            "use the paper's actions, or the native language"
        )
    hint = " here; write the problem in the native language" if is_construction(name) else ""
    hint = hint or suggestion(name, _ACTIONS)
    raise InputError(f"there is no action `{shortened(name)}`{hint}")


def _read_fact(cursor: Cursor) -> list[Predicate]:
    with cursor.brackets():
        name = cursor.name("the name of a fact").lower()
        if name not in PAPER_FACTS:
            raise InputError(f"there is no fact `{shortened(name)}`{suggestion(name, PAPER_FACTS)}")
        cursor.expect(",")
        shapes = _read_shapes(cursor, "[", "]")
        cursor.accept(",")
    return paper_fact(name, shapes)


def _letters(cursor: Cursor) -> tuple[str, ...]:
    if cursor.peek().kind != "quoted":
        raise cursor.unexpected('points in quotes, such as "ABC"')
    return tuple(cursor.take().text)


def _read_shapes(cursor: Cursor, opening: str, closing: str) -> list[Shape]:
    shapes = []
    with cursor.brackets(opening, closing):
        while cursor.peek().keyword != closing:
            shapes.append(_read_shape(cursor))
            if not cursor.accept(","):
                break
    return shapes


def _read_shape(cursor: Cursor) -> Shape:
    if cursor.accept("none"):
        return Shape(())
    if cursor.peek().keyword == "[":
        return Shape(points_of(_read_shapes(cursor, "[", "]")))
    kind = cursor.accept("circle", *_POINTS_IN_SHAPE)
    if not kind:
        cursor.accept("*")
        return Shape(_letters(cursor))
    parts = _read_shapes(cursor, "(", ")")
    points = points_of(parts)
    if kind == "circle":
        if [len(part.points) for part in parts] not in ([0, 3], [1, 1]):
            raise InputError('a circle is `Circle(None, [*"ABC"])` or `Circle("O", ["A"])`')
    elif len(points) != _POINTS_IN_SHAPE[kind]:
        raise InputError(f"`{kind.title()}` takes {_POINTS_IN_SHAPE[kind]} points")
    return Shape(points, kind)
