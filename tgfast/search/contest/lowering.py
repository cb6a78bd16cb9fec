"""A statement of the search as points and facts for the engine.

Reading its text would give the same, but takes ten times as long as the deduction. What is set or
exported is proved again from the text.
"""

from functools import cache

from tgfast.figure import Figure
from tgfast.kernels.contest.statement import Claim, Statement
from tgfast.kernels.contest.steps import Op
from tgfast.language.facts import Predicate
from tgfast.language.plane import circumcentre, dot, foot
from tgfast.language.problem import Action, Call, Problem
from tgfast.prover.auxiliary.search import Find
from tgfast.search.contest.openings import Start
from tgfast.search.contest.vocabulary import CUTS, TOUCHES, is_circle, is_point
from tgfast.tolerances import VISIBLE

_FREE = (Call("Free", ()),)
_APART = 0.61803  # along a line, from its first point to a second that has no meaning
_MEETINGS = {Op.MEET, Op.MEET_AGAIN, Op.CIRCLES_MEET_AGAIN, *CUTS}


def lowered(start: Start, statement: Statement) -> Find:
    """In its roomiest model. The goal must not seek a fixed object."""
    return _Lowering(start, statement).find()


class _Lowering:
    def __init__(self, start: Start, statement: Statement) -> None:
        _, model = statement.roomiest()
        self._steps, self._goal = statement.steps, statement.goal
        self._shapes, self._opening = statement.figure(model), start.figures[model]
        self._at = {name: complex(*place) for name, place in self._opening.points.items()}
        self._facts: list[Predicate] = []
        self._points = dict(enumerate(start.names))
        self._circles = {start.names.index(str(each.name)): each for each in start.circles}
        # What several steps speak of is made once.
        self._ends, self._rim = cache(self._ends_of), cache(self._rim_of)
        self._circumcentre = cache(self._new_circumcentre)
        self._incentre, self._foot = cache(self._new_incentre), cache(self._new_foot)

    def find(self) -> Find:
        for number, (op, *inputs) in enumerate(self._steps):
            if inputs and is_point(op):
                self._points[number] = self._point(number, op, inputs)
        goals = [goal for goal in self._goals() if _says_something(goal)]
        facts = [fact for fact in self._facts if _says_something(fact)]
        hypotheses = (*self._opening.hypotheses, *facts)
        points = {name: (place.real, place.imag) for name, place in self._at.items()}
        problem = Problem("", tuple(Action((name,), _FREE) for name in points))
        return Find(problem, Figure(points, hypotheses, tuple(goals)))

    def _new(self, place: complex) -> str:
        self._at[name := f"point {len(self._at)}"] = place  # no name has a space
        return name

    def _say(self, predicate: str, *points: str) -> None:
        self._facts.append(Predicate(predicate, points))

    def _point(self, number: int, op: int, inputs: list[int]) -> str:
        a, b, c = (self._points.get(each, "") for each in (*inputs, -1, -1)[:3])
        if op == Op.CIRCUMCENTRE:
            return self._rim(inputs[0])[0]
        if op in (Op.INCENTRE, Op.EXCENTRE):
            return self._incentre(*_corners(op == Op.EXCENTRE, a, b, c))
        if op == Op.FOOT:
            return self._foot(a, *self._ends(inputs[1]))
        if op == Op.CONTACT and self._steps[inputs[1]][0] == Op.OTHER_TANGENT:
            return self._ends(inputs[1])[1]
        if op == Op.CONTACT and not is_circle(self._steps[inputs[1]][0]):
            return self._foot(self._rim(inputs[0])[0], *self._ends(inputs[1]))
        if op == Op.CONTACT:
            return self._rim(inputs[0])[1]
        x = self._new(self._shapes[number][0])
        if op in _MEETINGS or op in (Op.ON_LINE, Op.ON_CIRCLE):
            self._facts += [self._on(x, curve) for curve in inputs[:2]]
        elif op in (Op.MIDPOINT, Op.REFLECT_IN_POINT):
            self._say("midp", *((x, a, b) if op == Op.MIDPOINT else (b, a, x)))
        elif op in TOUCHES:
            self._facts.append(self._on(x, inputs[1]))
            self._say("perp", a, x, x, self._rim(inputs[1])[0])
        elif op == Op.ISOGONAL_CONJUGATE:
            for p, q, r in ((self._points[(at + n) % 3] for n in range(3)) for at in range(3)):
                self._say("eqangle", p, q, p, a, p, x, p, r)
        elif op == Op.ANTIPODE:
            self._say("midp", self._rim(inputs[1])[0], a, x)
        elif op == Op.REFLECT_IN_LINE:
            self._mirror(a, x, *self._ends(inputs[1]))
        elif op == Op.ORTHOCENTRE:
            self._say("perp", a, x, b, c)
            self._say("perp", b, x, a, c)
        elif op == Op.CENTROID:
            for corner, p, q in ((a, b, c), (b, c, a)):
                self._say("coll", x, corner, self._midpoint(p, q))
        elif op == Op.PARALLELOGRAM:
            self._say("para", a, x, b, c)
            self._say("para", c, x, a, b)
        elif op == Op.ON_SEGMENT:
            self._say("coll", x, a, b)
        elif op != Op.INSIDE:
            self._say("cyclic", a, b, c, x)
            if op != Op.ON_ARC:
                self._say("cong", x, b, x, c)
        return x

    def _on(self, x: str, curve: int) -> Predicate:
        op, *inputs = self._steps[curve]
        a, b, c = (self._points.get(each, "") for each in (*inputs, -1, -1, -1)[:3])
        if op == Op.CIRCLE:
            return Predicate("cyclic", (a, b, c, x))
        if is_circle(op):
            centre, rim = self._rim(curve)
            return Predicate("cong", (centre, x, centre, rim))
        if op in (Op.PARALLEL, Op.PERPENDICULAR):
            return Predicate(
                "para" if op == Op.PARALLEL else "perp", (a, x, *self._ends(inputs[1]))
            )
        if op == Op.ALTITUDE:
            return Predicate("perp", (a, x, b, c))
        if op == Op.TANGENT_AT:
            return Predicate("perp", (a, x, a, self._rim(inputs[1])[0]))
        if op == Op.SYMMEDIAN:
            return Predicate("eqangle", (a, b, a, self._midpoint(b, c), a, x, a, c))
        if op == Op.ISOGONAL:
            p, corner, q = (self._points[each] for each in self._steps[inputs[1]][1:])
            return Predicate("eqangle", (corner, p, *self._ends(inputs[0]), corner, x, corner, q))
        if op == Op.PERP_BISECTOR:
            return Predicate("cong", (x, a, x, b))
        if op in (Op.BISECTOR, Op.EXTERNAL_BISECTOR):
            return Predicate("eqangle", (b, a, b, x, b, x, b, c))
        return Predicate("coll", (x, *self._ends(curve)))

    def _ends_of(self, line: int) -> tuple[str, str]:
        op, *inputs = self._steps[line]
        if op == Op.LINE:
            return self._points[inputs[0]], self._points[inputs[1]]
        if op == Op.REFLECTED_LINE:
            u, v = self._ends(inputs[1])
            p, q = (self._reflection(each, u, v) for each in self._ends(inputs[0]))
            return p, q
        if op == Op.OTHER_TANGENT:
            point, centre = self._points[inputs[0]], self._rim(inputs[1])[0]
            contact = self._reflection(self._foot(centre, *self._ends(inputs[2])), point, centre)
            self._say("perp", point, contact, contact, centre)
            return point, contact
        if op == Op.ISOGONAL:
            op, *inputs = self._steps[inputs[1]]  # it starts where its bisector does
        is_bisector = op in (Op.BISECTOR, Op.EXTERNAL_BISECTOR)
        first = self._points[inputs[is_bisector]]
        if op == Op.PERP_BISECTOR:
            first = self._midpoint(first, self._points[inputs[1]])
        second = self._new(self._at[first] + 1j * _APART * self._shapes[line][0])
        if op != Op.LINE_THROUGH:
            self._facts.append(self._on(second, line))
        return first, second

    def _rim_of(self, circle: int) -> tuple[str, str]:
        """The centre, and a point of the circle."""
        op, *inputs = self._steps[circle]
        if op == Op.GIVEN_CIRCLE:
            given = self._circles[circle]
            middle = self._circumcentre if given.through[2:] else self._midpoint
            return given.centre or middle(*given.through[:3]), given.through[0]
        a, b, c = (self._points.get(each, "") for each in (*inputs, -1)[:3])
        if op == Op.CIRCLE:
            return self._circumcentre(*sorted((a, b, c))), a
        if op in (Op.CENTRE_CIRCLE, Op.DIAMETER_CIRCLE):
            return a if op == Op.CENTRE_CIRCLE else self._midpoint(a, b), b
        if op in (Op.INCIRCLE, Op.EXCIRCLE):
            centre = self._incentre(*_corners(op == Op.EXCIRCLE, a, b, c))
            return centre, self._foot(centre, b, c)
        if op == Op.NINE_POINT_CIRCLE:
            middles = [self._midpoint(*side) for side in ((a, b), (b, c), (c, a))]
            return self._circumcentre(*middles), middles[0]
        scaled, curvature, _ = self._shapes[circle]
        centre = self._new(scaled / curvature)
        if op == Op.CIRCLE_THROUGH:
            self._say("cong", centre, a, centre, b)
            return centre, a
        outer = self._circumcentre(*sorted((a, b, c)))
        outwards = self._at[centre] - self._at[outer]
        contact = self._new(self._at[centre] + outwards / abs(outwards) / curvature)
        self._say("eqangle", a, b, a, centre, a, centre, a, c)
        self._say("coll", outer, centre, contact)
        self._say("cong", outer, contact, outer, a)
        for corner in (b, c):
            self._say("cong", centre, contact, centre, self._foot(centre, a, corner))
        return centre, contact

    def _midpoint(self, a: str, b: str) -> str:
        for fact in self._facts:
            if fact.name == "midp" and {*fact.points[1:]} == {a, b}:
                return fact.points[0]
        self._say("midp", x := self._new((self._at[a] + self._at[b]) / 2), a, b)
        return x

    def _projection(self, *points: str) -> complex:
        return foot(*(self._at[name] for name in points))

    def _new_foot(self, p: str, a: str, b: str) -> str:
        self._say("coll", x := self._new(self._projection(p, a, b)), a, b)
        self._say("perp", p, x, a, b)
        return x

    def _reflection(self, p: str, a: str, b: str) -> str:
        if p in (a, b):
            return p
        self._mirror(p, x := self._new(2 * self._projection(p, a, b) - self._at[p]), a, b)
        return x

    def _mirror(self, p: str, x: str, a: str, b: str) -> None:
        self._say("cong", a, p, a, x)
        self._say("cong", b, p, b, x)

    def _new_circumcentre(self, a: str, b: str, c: str) -> str:
        x = self._new(circumcentre(self._at[a], self._at[b], self._at[c]))
        self._say("cong", x, a, x, b)
        self._say("cong", x, a, x, c)
        return x

    def _new_incentre(self, sign: int, a: str, b: str, c: str) -> str:
        p, q, r = self._at[a], self._at[b], self._at[c]
        weights = (sign * abs(q - r), abs(r - p), abs(p - q))
        x = self._new((weights[0] * p + weights[1] * q + weights[2] * r) / sum(weights))
        for corner, u, v in ((a, b, c), (b, c, a), (c, a, b)):
            self._say("eqangle", corner, u, corner, x, corner, x, corner, v)
        return x

    def _goals(self) -> list[Predicate]:
        claim, u, v, *others = self._goal
        if claim == Claim.ON:
            return [self._on(self._points[u], v)]
        if claim == Claim.EQUAL:
            return [Predicate("cong", tuple(self._points[each] for each in (u, v, *others)))]
        if claim in (Claim.PERP, Claim.PARA):
            return [Predicate(Claim(claim).name.lower(), (*self._ends(u), *self._ends(v)))]
        (b, a, c), (other_b, other_a, other_c) = self._shapes[u], self._shapes[v]
        if claim == Claim.COAXAL and a:  # the search's circles of one orbit have a common point
            return [Predicate("coll", tuple(self._rim(each)[0] for each in (u, v, *others)))]
        if claim == Claim.COAXAL:
            x = self._new(1j * (b * other_c - other_b * c) / (2 * (b.conjugate() * other_b).imag))
            self._facts += [self._on(x, u), self._on(x, v)]
            return [self._on(x, others[0])]

        sign = 1 if dot(b, other_b) > (a * other_c + c * other_a) / 2 else -1
        place, centre = (b - sign * other_b) / (a - sign * other_a), self._rim(v)[0]
        named = [p for p in self._points.values() if abs(self._at.get(p, 99) - place) < VISIBLE]
        x = named[0] if named else self._new(place)
        axis = (
            ("coll", (x, centre, self._rim(u)[0])) if a else ("perp", (centre, x, *self._ends(u)))
        )
        found = [self._on(x, u), Predicate(*axis)]
        self._facts += [] if named else found
        return [*(found if named else ()), self._on(x, v)]


def _corners(is_outer: bool, a: str, b: str, c: str) -> tuple[int, str, str, str]:
    first, second, third = (a, *sorted((b, c))) if is_outer else sorted((a, b, c))
    return -1 if is_outer else 1, first, second, third


def _says_something(fact: Predicate) -> bool:
    """Not that a curve passes through a point that defines it."""
    points = fact.points
    if fact.name in ("coll", "cyclic", "midp"):
        return len(set(points)) == len(points)
    pairs = [frozenset(points[at : at + 2]) for at in range(0, len(points), 2)]
    return all(len(pair) == 2 for pair in pairs) and len(set(pairs)) > 1
