"""A statement of the search in the native language, with the names that people would give."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from tgfast.kernels.contest.statement import Claim, Statement
from tgfast.kernels.contest.steps import Op
from tgfast.search.contest.openings import Start
from tgfast.search.contest.vocabulary import (
    CENTRES,
    FREE,
    GIVEN,
    TOUCHES,
    TWINS,
    WORDS,
    in_order,
    is_circle,
    is_point,
)

_SPARE_POINTS = "PQXYKLRSTUVWZDEFGN"
_LINES, _CIRCLES = "lmnt", "ωΓγσΩ"
_PAIRS = ("PQ", "XY", "EF", "KL", "UV", "MN", "ST")
_TRIPLES = ("DEF", "XYZ", "PQR", "UVW", "KLM")
_POINT_SET = re.compile(r"(?:(?<= coll\()|(?<= cyclic\())[^()]*")
_MOVING = {
    Claim.FIXED_POINT: "fixed_point",
    Claim.FIXED_LINE: "fixed_line",
    Claim.FIXED_CIRCLE: "fixed_circle",
}


class Wording(NamedTuple):
    text: str
    goal_kind: str
    steps: int  # the points and free curves that it defines


def wording_of(
    start: Start, statement: Statement, orbits: Sequence[int], supposed: Sequence[int] = ()
) -> Wording:
    """`orbits` gives for each step the first one that it mirrors, or else itself.

    A second goal may be supposed, of a triangle that must then not be isosceles.
    """
    return _Writer(start, statement, orbits, supposed).wording()


class _Writer:
    def __init__(
        self, start: Start, statement: Statement, orbits: Sequence[int], supposed: Sequence[int]
    ) -> None:
        self._orbits = orbits
        self._steps, self._corners = statement.steps, statement.opening.corners
        self._claim, *subjects = statement.goal
        self._names = dict(enumerate(start.names))
        self._uses = Counter(chain(subjects, supposed[1:], *(step[1:] for step in self._steps)))
        self._kind, goal, self._absorbed = self._form(*statement.goal)
        self._ending = [f"prove {goal}"]
        if supposed:
            _, hypothesis, absorbed = self._form(*supposed)
            self._ending.insert(0, f"assume {hypothesis}")
            self._absorbed |= absorbed
        self._opening = [*start.lines, *["where AB < AC"] * bool(supposed)]

    def wording(self) -> Wording:
        lines, made = [], 0
        for number in self._in_order():
            op, *inputs = self._steps[number]
            is_reused = self._uses[number] > 1 and op != Op.LINE
            if number in self._absorbed or not (is_point(op) or op in FREE or is_reused):
                continue
            if number not in self._names:
                self._name(number)
            made += is_point(op) or op in FREE
            pair = [(each, *inputs) for each in sorted({op, TWINS.get(op, op)})]
            partners = [self._steps.index(each) for each in pair if each in self._steps]
            partners = [each for each in self._orbit(number) if each in partners]
            if op in TOUCHES and len(partners) == 1:
                point, circle = map(self._said, inputs)
                call = f"Contact({circle}, TangentFrom({point}, {circle}))"
                lines.append(f"{self._names[number]} = {call}")
            elif number == partners[0]:
                names = ", ".join(self._names[each] for each in partners)
                lines.append(f"{names} = {self._call(op, inputs)}")
        if self._claim in _MOVING:
            free = next(at for at, step in enumerate(self._steps) if step[0] in FREE)
            lines.append(f"vary {self._names[free]}")
        for line in self._ending:
            said = re.sub(r"#(\d+)", lambda at: self._said(int(at[1])), line)
            lines.append(_POINT_SET.sub(lambda at: ", ".join(sorted(at[0].split(", "))), said))
        return Wording("\n".join(_with_opening(self._opening, lines)) + "\n", self._kind, made)

    def _in_order(self) -> Iterator[int]:
        """What is fixed before what moves, then by depth, and images side by side."""
        depths: list[int] = []
        moves: list[bool] = []
        for op, *inputs in self._steps:
            depths.append(max((depths[each] for each in inputs), default=0) + is_point(op))
            moves.append(op in FREE or any(moves[each] for each in inputs))
        is_watched = self._claim in _MOVING

        def rank(at: int) -> tuple[bool, int, int, int]:
            place = self._orbit(at).index(at)
            return moves[at] and is_watched, depths[at], self._orbits[at], place

        done = {at for at, step in enumerate(self._steps) if step[0] in GIVEN}

        def visit(at: int) -> Iterator[int]:
            if at not in done:
                done.add(at)
                for each in self._steps[at][1:]:
                    yield from visit(each)
                yield at

        for at in sorted(range(len(self._steps)), key=rank):
            if is_point(self._steps[at][0]):
                yield from visit(at)
        for at in range(len(self._steps)):
            yield from visit(at)

    def _form(self, claim: int, *subjects: int) -> tuple[str, str, set[int]]:
        """The kind of goal, its text with #numbers, and the steps that it words by itself."""
        listed = ", ".join(f"#{each}" for each in subjects)
        if claim in _MOVING:
            return "fixed", f"{_MOVING[Claim(claim)]}({listed})", set()
        if claim == Claim.EQUAL:
            return "cong", "#{} #{} = #{} #{}".format(*subjects), set()
        if claim == Claim.COAXAL:
            word = "coaxal" if is_circle(self._steps[subjects[0]][0]) else "concurrent"
            return "concurrent", f"{word}({listed})", set()
        if claim != Claim.ON:
            word = Claim(claim).name.lower()
            return word, f"{word}({listed})", set()

        point, curve = subjects
        (made_by, *sources), (op, *ends) = self._steps[point], self._steps[curve]
        is_leaf = self._uses[point] == 1 and self._orbit(point) == [point]
        if is_leaf and made_by == Op.MEET and not is_circle(op):
            return "concurrent", "concurrent(#{}, #{}, #{})".format(*sources, curve), {point}
        if is_leaf and made_by == Op.CIRCLES_MEET_AGAIN and is_circle(op):
            word = "coaxal" if sources[2] in ends else "concurrent"
            return "concurrent", f"{word}(#{sources[0]}, #{sources[1]}, #{curve})", {point}
        if is_leaf and made_by == Op.MIDPOINT and op == Op.LINE:
            return "midp", "bisects(#{}, #{} #{})".format(curve, *sources), {point}
        if is_leaf and made_by == Op.MEET:
            return "concurrent", "Intersect(#{}, #{}) on #{}".format(*sources, curve), {point}
        forms = {
            Op.LINE: ("coll", "coll(#{p}, #{0}, #{1})"),
            Op.CIRCLE: ("cyclic", "cyclic(#{0}, #{1}, #{2}, #{p})"),
            Op.PERP_BISECTOR: ("cong", "#{p} #{0} = #{p} #{1}"),
            Op.CENTRE_CIRCLE: ("cong", "#{0} #{p} = #{0} #{1}"),
            Op.DIAMETER_CIRCLE: ("perp", "perp(#{p} #{0}, #{p} #{1})"),
            Op.PERPENDICULAR: ("perp", "perp(#{0} #{p}, #{1})"),
            Op.PARALLEL: ("para", "para(#{0} #{p}, #{1})"),
            Op.BISECTOR: ("eqangle", "bisects(#{1} #{p}, #{0} #{1} #{2})"),
            Op.TANGENT_AT: ("tangent", "tangent(#{0} #{p}, #{1})"),
        }
        if op in forms and self._uses[curve] == 1:
            kind, form = forms[Op(op)]
            return kind, form.format(*ends, p=point), set()
        return "cyclic" if is_circle(op) else "coll", f"#{point} on #{curve}", set()

    def _said(self, number: int) -> str:
        if number in self._names:
            return self._names[number]
        op, *inputs = self._steps[number]
        return self._call(op, inputs)

    def _call(self, op: int, inputs: Sequence[int]) -> str:
        if op == Op.CIRCUMCENTRE and inputs[0] not in self._names:
            circle, *corners = self._steps[inputs[0]]
            if circle == Op.CIRCLE:
                return f"CircumscribedCircle({', '.join(map(self._said, corners))})"
        said = in_order(op, [self._said(each) for each in inputs])
        return WORDS[Op(op)].call.format(
            *said, triangle=" ".join(map(self._said, range(self._corners)))
        )

    def _orbit(self, number: int) -> list[int]:
        """In the order of their corners. A point of a side goes by the opposite corner."""
        orbit = [at for at, first in enumerate(self._orbits) if first == self._orbits[number]]
        op = self._steps[number][0]
        is_of_side = op == Op.CONTACT or (op == Op.MIDPOINT and len(orbit) == 3)
        return sorted(orbit, key=self._sources, reverse=is_of_side)

    def _sources(self, number: int) -> list[int]:
        """The opening's objects in its definition."""
        inputs = self._steps[number][1:]
        parts = [self._sources(each) for each in inputs]
        if len(WORDS[Op(self._steps[number][0])].alike) == len(inputs):
            parts.sort()
        return [*chain(*parts)] if inputs else [number]

    def _name(self, number: int) -> None:
        """With its images, which get neighbouring letters."""
        op, *inputs = self._steps[number]
        orbit = [each for each in self._orbit(number) if each not in self._names]
        letters = WORDS[Op(op)].letters
        taken = {*self._names.values(), *re.findall(r"\w+", " ".join(self._opening))}
        corners = self._steps[inputs[0]][1:] if op == Op.CIRCUMCENTRE else inputs
        is_central = all(each < self._corners for each in corners)
        choices: Iterator[Sequence[str]]
        if not is_point(op):
            letters = "Ω" * (op == Op.CIRCLE and is_central) + (
                _CIRCLES if is_circle(op) else _LINES
            )
            orbit, choices = [number], ([each] for each in letters)
        elif len(orbit) == 1:
            letters = letters if is_central or op not in CENTRES else ""
            choices = ([each] for each in letters + _SPARE_POINTS)
        else:
            numbered = [[f"{letters[0]}{n + 1}" for n in range(len(orbit))]] * (op in CENTRES)
            groups = _PAIRS if len(orbit) == 2 else _TRIPLES
            liked = sorted(groups, key=lambda group: group[0] not in letters[:2])
            choices = chain(numbered, liked)
        spare = ([f"X{len(orbit) * n + at + 1}" for at in range(len(orbit))] for n in count())
        names = next(each for each in chain(choices, spare) if taken.isdisjoint(each))
        self._names.update(zip(orbit, names, strict=True))


def _with_opening(opening: Sequence[str], lines: list[str]) -> list[str]:
    """Less the definitions that nothing uses. Points that stand together are written together."""
    for line in reversed(opening[1:]):
        defined, sign, _ = line.partition(" = ")
        is_definition = sign and not line.startswith(("assume", "where"))
        rest = "\n".join(lines)
        if not is_definition or any(name.strip() in rest for name in defined.split(",")):
            lines = [line, *lines]
    joined = (re.sub(r"\b([A-Z]\d?) (?=[A-Z]\d?\b)", r"\1", line) for line in lines)
    return [opening[0], *joined]
