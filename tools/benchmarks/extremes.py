"""Problems at the limits of the language, as text: the worst that are known for time and memory."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, islice

from tgfast.language import limits
from tgfast.language.problem import MAX_POINTS

_ROOM = 4  # points that a search may add
_TRIANGLE = "A, B, C = Triangle()\n"
MIDLINE = f"{_TRIANGLE}M = MidPoint(A, B); N = MidPoint(A, C)\nprove para(MN, BC)\n"


def midlines(points: int, *, is_provable: bool = True) -> str:
    """Free points, and the midpoints between them and A. The count is even."""
    lines = [f"P{i} = Free(); Q{i} = MidPoint(A, P{i})" for i in range((points - 4) // 2)]
    if is_provable:
        return "\n".join([_TRIANGLE, "M = MidPoint(A, B)", *lines, "prove para(M Q0, B P0)\n"])
    return _accident("M = MidPoint(A, B)", *lines)


def many_problems(count: int) -> str:
    return "".join(f"problem {number}\n{MIDLINE}" for number in range(count))


def long_line(length: int) -> str:
    goal = "para(MN, BC); "
    return f"{MIDLINE}prove {goal * ((length - len('prove ')) // len(goal))}\n"


def long_constant(digits: int) -> str:
    above, below = "7" * digits, "5" * (digits - 1) + "3"
    return f"{_TRIANGLE}assume {below} AB = {above} AC\nprove {above} AC = {below} BA\n"


def past_limits() -> dict[str, Callable[[], str]]:
    """For each limit, what makes a file that is just past it."""
    goal, deep = "prove AB = AC\n", limits.MAX_NESTING + 1
    comment, name = "#" * 999 + "\n", "P" * limits.MAX_NAME_LENGTH
    wide_goal = f"prove AB = {' + '.join(['AC'] * 1000)}\n"
    return {
        "points": lambda: midlines(MAX_POINTS + 2),
        "bytes in a file": lambda: comment * (limits.MAX_FILE_BYTES // len(comment) + 1),
        "lines in a file": lambda: "A\n" * (limits.MAX_LINES + 1),
        "problems in a file": lambda: many_problems(limits.MAX_PROBLEMS + 1),
        "line length": lambda: long_line(limits.MAX_LINE_LENGTH + 100),
        "problem length": lambda: (
            _TRIANGLE + wide_goal * (limits.MAX_PROBLEM_LENGTH // len(wide_goal) + 1)
        ),
        "statements": lambda: _TRIANGLE + goal * limits.MAX_STATEMENTS,
        "words in a clause": lambda: f"{_TRIANGLE}prove AB = AC{' + AC' * limits.MAX_TOKENS}\n",
        "name length": lambda: f"{MIDLINE}{name}1 = Free()\n",
        "digits": lambda: long_constant(limits.MAX_DIGITS + 1),
        "brackets": lambda: f"{_TRIANGLE}prove AB = {'(' * deep}AC{')' * deep}\n",
        "factors": lambda: f"{_TRIANGLE}prove AB^{limits.MAX_DEGREE + 1} = AC^2\n",
        "operations in a figure": lambda: _long_goals(MAX_POINTS),
    }


def hardest(points: int = MAX_POINTS) -> dict[str, str]:
    """Most have a goal that holds only by accident, so that the search runs until it is stopped."""
    count = points - _ROOM
    return {
        "grid": _grid(math.isqrt(count - 3), 1j),
        "triangular grid": _grid(math.isqrt(count - 3), complex(0.5, math.sqrt(0.75))),
        "regular polygon": _polygon(count - 4),
        "points on a line": _on_locus("OnLine(A, B)", count),
        "points on a circle": _on_locus("OnCircumcircle(A, B, C)", count),
        "free points": _on_locus("Free()", count),
        "coincident points": _on_locus("MidPoint(A, B)", count),
        "many goals": _on_circle(count, "prove"),
        "many goals on few points": _on_circle(24, "prove"),
        "long proof": _long_proof(count),
        "many auxiliaries": _many_auxiliaries(count),
        "many assumptions": _on_circle(count, "assume"),
        "long goals": _long_goals(count),
        "many constants": _constants(count),
        "solved chain": _chain(count, "assume {a} {b} + {b} {c} = 3/2 {a} {c}"),
        "impossible chain": _chain(count, "assume {a} {b} + {b} {c} = 2/3 {a} {c}"),
    }


def _accident(*lines: str) -> str:
    """AB = AC holds at the given coordinates alone."""
    places = "place A (0, 2); B (-1, 0); C (1, 0)"
    return "\n".join(["A, B, C = Triangle()", *lines, places, "prove AB = AC\n"])


def _on_locus(call: str, count: int) -> str:
    return _accident(*(f"P{i} = {call}" for i in range(count - 3)))


def _pinned(places: Sequence[complex], facts: Iterable[str]) -> str:
    """With a stray isosceles triangle for a goal."""
    lines = [f"point p{i} {z.real!r} {z.imag!r}" for i, z in enumerate(places)]
    lines += ["point a 0.13 2.71", "point b -0.87 0.31", "point c 1.13 0.31"]
    return "\n".join([*lines, *(f"assume {fact}" for fact in facts), "prove cong a b a c\n"])


def _grid(side: int, step: complex) -> str:
    places = [(x + y * step) / 3 for y in range(side) for x in range(side)]
    facts = [f"cong p0 p1 p0 p{side}", f"aconst p0 p1 p0 p{side} 1/{2 if step == 1j else 3}"]
    facts.append(f"midp p1 p0 p2\nassume para p0 p1 p{side} p{side + 1}")
    facts.append(f"para p0 p{side} p1 p{side + 1}")
    for i in range(side * side):
        facts += [f"midp p{i} p{i - 1} p{i + 1}"] * (0 < i % side < side - 1)
        facts += [f"midp p{i} p{i - side} p{i + side}"] * (0 < i // side < side - 1)
    return _pinned(places, facts)


def _polygon(corners: int) -> str:
    turns = (math.tau * i / corners for i in range(corners))
    places = [*(4 * complex(math.cos(turn), math.sin(turn)) for turn in turns), 0j]
    radii = (f"cong p{corners} p0 p{corners} p{i}" for i in range(1, corners))
    sides = (f"cong p0 p1 p{i} p{i + 1}" for i in range(1, corners - 1))
    return _pinned(places, [*radii, *sides])


def _on_circle(count: int, keyword: str) -> str:
    names = [f"P{i}" for i in range(count - 3)]
    fours = islice(combinations(names, 4), limits.MAX_STATEMENTS - 2 * count)
    return "\n".join(
        [
            "A, B, C = Triangle()",
            *(f"{name} = OnCircumcircle(A, B, C)" for name in names),
            *(f"{keyword} eqangle({a} {c} {b}, {a} {d} {b})" for a, b, c, d in fours),
            "prove cyclic(A, B, P0, P1)\n",
        ]
    )


def _long_goals(count: int) -> str:
    names = [f"P{i}" for i in range(count - 3)]
    goals = (f"prove cyclic({', '.join(names[i:] + names[:i])})" for i in range(len(names)))
    points = (f"{name} = OnCircumcircle(A, B, C)" for name in names)
    return "\n".join(["A, B, C = Triangle()", *points, *goals, ""])


def _long_proof(count: int) -> str:
    """Two paths of parallel steps, whose ends are as far apart as their starts."""
    lines = ["P0, Q0 = Segment()"]
    for i in range(count // 2 - 1):
        lines.append(f"P{i + 1} = Free(); Q{i + 1} = Parallelogram(Q{i}, P{i}, P{i + 1})")
    return "\n".join([*lines, f"prove P0 Q0 = P{i + 1} Q{i + 1}\n"])


def _many_auxiliaries(count: int) -> str:
    hints = (f"auxiliary X{i} = Free(); Y{i} = MidPoint(A, X{i})\n" for i in range(count // 2 - 4))
    return midlines(6) + "".join(hints)


def _constants(count: int) -> str:
    """Evenly spaced points of a line, with the ratio of each short segment to the first."""
    pairs = combinations(range(count - 3), 2)
    ratios = (f"rconst p{a} p{b} p0 p1 {b - a}/1" for a, b in pairs if 1 < b - a <= 10)
    return _pinned([complex(i / 20, -1) for i in range(count - 3)], ratios)


def _chain(count: int, assumption: str) -> str:
    names = [f"P{i}" for i in range(count)]
    triples = zip(names, names[1:], names[2:], strict=False)
    lines = [f"{name} = Free()" for name in names]
    lines += [assumption.format(a=a, b=b, c=c) for a, b, c in triples]
    return "\n".join([*lines, "prove P0 P1 + P1 P2 = 3/2 P0 P2\n"])
