"""Runs the instructions that draw a figure, on exact numbers.

The recipes in the table of constructions compile to one tape. Drawing runs it on floats; here each
register is evaluated exactly, and only if a point needs it.
"""

import cmath
import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from tgfast.algebra.charts import Chart
from tgfast.algebra.curves import Circle, apollonius, line_through, meetings
from tgfast.algebra.field import IMAGINARY, Number
from tgfast.algebra.plan import FINEST, Plan
from tgfast.algebra.plane import Complex, Plane, nonzero
from tgfast.algebra.roots import FieldChangedError
from tgfast.algebra.work import UndecidedError
from tgfast.kernels.numeric import interpreter as op

_NEW = 3  # the rank of a place that no point has
_BOUNDED = (op.RAY, op.SEGMENT, op.ARC)
_LINEAR: dict[int, Callable[[Fraction, Fraction], Fraction]] = {
    op.ADD: operator.add,
    op.SUBTRACT: operator.sub,
    op.MULTIPLY: operator.mul,
    op.DIVIDE: operator.truediv,
}


class Angle(NamedTuple):
    """offset + share × the argument in a register, as a multiple of π."""

    register: int
    share: Fraction
    offset: Fraction


class Interpreter:
    def __init__(self, plan: Plan, plane: Plane, chart: Chart) -> None:
        self._plan, self._tape, self._plane, self._chart = plan, plan.program.tape, plane, chart
        self._solver, self._field, guides = plane.solver, plane.field, plan.guides
        free = chart.in_order(plan.free)
        anchors, zero, one = chart.frame(self._field, [guides[each] for each in free])
        self.guides = {each: (place - zero) / (one - zero) for each, place in guides.items()}
        self._anchors = dict(zip(free, anchors, strict=False))
        self._parameters: dict[tuple[int, int], Number] = {}
        self._values: dict[int, Any] = {}
        self._angle_roots: dict[tuple[int, int], Number] = {}
        self._sides: dict[int, int] = {}
        self.drawn: dict[str, Complex] = {}
        self.first = 0  # the number of the current action's first point

    def point(self, register: int) -> Complex:
        self._values[register] = point = self._plane.evaluated(self.value(register))
        return point

    def value(self, register: int) -> Any:
        if register not in self._values:
            self._values[register] = self._evaluate(register)
        return self._values[register]

    def carry_over(self, change: FieldChangedError) -> None:
        """Parameters are carried over, and so are choices if no branch was lost."""

        def is_stale(value: Any) -> bool:
            numbers = value.numbers if isinstance(value, Complex) else value
            return any(change.stale & n.variables for n in numbers if isinstance(n, Number))

        def image(number: Number) -> Number:
            return change.image(number) if is_stale([number]) else number

        stale = {
            k: self._values.pop(k) for k, value in list(self._values.items()) if is_stale(value)
        }
        self._angle_roots = {k: x for k, x in self._angle_roots.items() if not is_stale([x])}
        self._plane.carry_over(change.stale, image if change.is_faithful else None)
        self._parameters = {k: image(x) for k, x in self._parameters.items()}
        self._anchors = {k: Complex(image(p.z), image(p.w)) for k, p in self._anchors.items()}
        for register, point in stale.items():
            if (
                change.is_faithful
                and self._tape.code[register][0] >= op.EITHER
                and register not in self._sides
            ):
                self._values[register] = Complex(image(point.z), image(point.w))

    def _evaluate(self, register: int) -> Any:
        plane, (operation, a, b, c, _) = self._plane, self._tape.code[register]
        if operation == op.CONSTANT:
            return self._constant(complex(self._tape.constants[a]))
        if operation >= op.FREE:
            return self._choice(register)
        if operation == op.APOLLONIUS:
            ratio = plane.evaluated(self.value(c).power(2))
            return apollonius(self.point(a), self.point(b), ratio.z)
        if operation in (op.CIRCLE, op.ARC):
            centre, radius = self.point(a), nonzero(self.value(b))
            return Circle(centre.z, centre.w, plane.evaluated(radius.dot(radius)).z)
        if operation >= op.LINE:
            return line_through(self.point(a), self.value(b))
        if operation == op.ARGUMENT:
            return Angle(a, Fraction(1), Fraction(0))
        u = self.value(a)
        if operation == op.TURN:
            return self._turn(u) if isinstance(u, Angle) else plane.turn(_rational(u))
        if operation < op.LENGTH:
            return self._arithmetic(operation, u, b)
        match operation if isinstance(u, Complex) else None:
            case op.LENGTH:
                return plane.length(nonzero(u))
            case op.ABSOLUTE:
                return plane.length(u)
            case op.UNIT:
                return plane.unit(u)
            case op.ROOT:
                return plane.root(plane.evaluated(u).z)
        raise UndecidedError("a recipe is not algebraic")

    def _arithmetic(self, operation: int, u: Any, second: int) -> Complex | Angle:
        v = self.value(second)
        if isinstance(u, Angle) or isinstance(v, Angle):
            return _linear(operation, u, v)
        result: Complex
        match operation:
            case op.ADD | op.SUBTRACT:
                result = self._plane.add(u, v if operation == op.ADD else v.negated())
            case op.MULTIPLY:
                result = u.times(v)
            case op.DIVIDE if self._is_positive(second):  # so that its sign is known
                result = u.over(self._plane.root(self._plane.evaluated(v).z).power(2))
            case op.DIVIDE:
                result = u.over(v)
            case _:
                result = u.dot(v) if operation == op.DOT else u.cross(v)
        return result

    def _is_positive(self, register: int) -> bool:
        """Whether it is a sum of squared lengths and positive constants."""
        operation, a, b, *_ = self._tape.code[register]
        if operation == op.CONSTANT:
            return not (value := self._tape.constants[a]).imag and value.real > 0
        if operation == op.ADD:
            return self._is_positive(a) and self._is_positive(b)
        return operation == op.DOT and a == b

    def _constant(self, value: complex) -> Complex:
        field = self._field
        x, y = _read_back(value.real), _read_back(value.imag)
        if x is not None and y is not None:
            z = field.i * y + x
            return Complex(z, field.i * -y + x if y else z)
        angle = Fraction(cmath.phase(value) / math.pi).limit_denominator(360)
        if abs(cmath.rect(1, math.pi * angle) - value) < 1e-15:
            return self._plane.turn(angle)
        raise UndecidedError(f"the constant {value:g} is not known exactly")

    def _turn(self, angle: Angle) -> Complex:
        plane, (power, degree) = self._plane, angle.share.as_integer_ratio()
        unit = plane.unit(self.value(angle.register))
        if degree == 2:
            unit = plane.halved(unit)
        elif degree > 2:
            if (key := (angle.register, degree)) not in self._angle_roots:
                z = plane.evaluated(unit).z
                parts = [-z, *[self._field.constant(0)] * (degree - 1), self._field.one]
                self._angle_roots[key] = self._solver.solve(parts, z.near ** (1 / degree))
            unit = Complex(self._angle_roots[key], self._angle_roots[key].inverse())
        return unit.power(power).times(plane.turn(angle.offset))

    def _choice(self, register: int) -> Complex:
        operation, a, b, *_ = self._tape.code[register]
        near = self.guides.get(register, 0j)
        if operation == op.FREE:
            return self._anchors.get(register) or self._free(register, near)
        if operation == op.ON:
            return self._on(register, a, near)
        if operation == op.EITHER and register in self._plan.sides:
            if register not in self._sides:
                misses = [side != self._plan.sides[register] for side in (0, 1)]
                self._sides[register] = self._solver.branching.choose(misses)
            chosen: Complex = self.value((a, b)[self._sides[register]])
            return chosen
        if operation == op.EITHER:
            return self._newest([self.point(a), self.point(b)], near, is_bounded=False)
        code, curves = self._tape.code, (self.value(a), self.value(b))
        if operation == op.SECOND and (first := (op.FIRST, *code[register][1:])) in code:
            return meetings(self._solver, *curves, [self.point(code.index(first))], near)[-1]
        found = meetings(self._solver, *curves, self.drawn.values(), near)
        if operation >= op.FIRST or register not in self.guides:
            return found[self._solver.branching.choose([abs(p.z.near - near) for p in found])]
        return self._newest(found, near, any(code[k][0] in _BOUNDED for k in (a, b)))

    def _newest(self, points: list[Complex], near: complex, is_bounded: bool) -> Complex:
        """As in drawing, a new point comes before an old one, and that before an input."""
        if len(points) == 1:
            return points[0]
        branching, program = self._solver.branching, self._plan.program
        older = list(
            zip(self.drawn.values(), program.ranks[self.first, : self.first], strict=False)
        )
        ranks = [min((rank for p, rank in older if p == point), default=_NEW) for point in points]
        misses = [abs(point.z.near - near) for point in points]
        if branching.follows_figure and ranks[nearest := misses.index(min(misses))] < max(ranks):
            branching.is_complete = False
            return points[nearest]
        # The end of a ray may leave the newer point out, and then the older is taken.
        if ranks[0] == ranks[1] or (is_bounded and (max(ranks) < _NEW or program.says_same)):
            return points[branching.choose(misses)]
        return points[ranks.index(max(ranks))]

    def _parameter(self, register: int, part: int, near: complex) -> Number:
        if (register, part) not in self._parameters:
            self._parameters[register, part] = self._field.parameter(near)
        return self._parameters[register, part]

    def _free(self, register: int, near: complex) -> Complex:
        z, w = self._parameter(register, 0, near), self._parameter(register, 1, near.conjugate())
        return Complex(z, w)

    def _on(self, register: int, curve: int, near: complex) -> Complex:
        kind, origin, vector, *_ = self._tape.code[curve]
        start, step = self._field.constant(0), self._field.one
        if self._chart.style == "relative" and kind != op.APOLLONIUS:
            start, step = self.point(origin).z, nonzero(self.value(vector)).z
            if IMAGINARY in step.variables:  # a parameter need not be real
                step = min(step * self._field.i, step, key=lambda x: IMAGINARY in x.variables)
        position = self._parameter(register, 0, (near - start.near) / (step.near or math.nan))
        point: Complex = self.value(curve).at(start + position * step)
        return point


def _read_back(value: float) -> Fraction | None:
    candidates = (Fraction(value).limit_denominator(FINEST), Fraction(f"{value:.0e}"))
    return next((each for each in candidates if float(each) == value), None)


def _rational(value: Complex) -> Fraction:
    if value.z.variables or value.radical:
        raise UndecidedError("a recipe is not algebraic")
    return Fraction(
        int(value.z.above.leading_coefficient()), int(value.z.below.leading_coefficient())
    )


def _linear(operation: int, u: Complex | Angle, v: Complex | Angle) -> Angle:
    if isinstance(v, Angle) and operation in (op.ADD, op.MULTIPLY):
        u, v = v, u
    if isinstance(u, Complex) or isinstance(v, Angle) or operation not in _LINEAR:
        raise UndecidedError("a recipe is not algebraic")
    apply, number = _LINEAR[operation], _rational(v)
    share = apply(u.share, number) if operation >= op.MULTIPLY else u.share
    return Angle(u.register, share, apply(u.offset, number))
