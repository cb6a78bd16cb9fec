"""Symbolic numbers and curves. Calculating with them writes the interpreter's instructions."""

from dataclasses import dataclass
from typing import TypeAlias

from tgfast.kernels.numeric import interpreter as op

Operand: TypeAlias = "Value | complex"


@dataclass(frozen=True, slots=True)
class Parameter:
    """A free real number. One with a `usual` value is drawn near it in a share of the figures."""

    usual: float | None = None
    is_branch: bool = False  # only its sign matters


class Tape:
    def __init__(self) -> None:
        self.code: list[tuple[int, int, int, int, int]] = []
        self.constants: list[complex] = []
        self.parameters: list[Parameter] = []
        # For messages: the names of points, and how to word a curve or an unmet requirement.
        self.names: dict[int, str] = {}
        self.wordings: dict[int, tuple[str, tuple[Value, ...]]] = {}
        self._registers: dict[tuple[int, int, int, int, int], int] = {}
        self._constants: dict[complex, Value] = {}

    def write(self, operation: int, a: int = 0, b: int = 0, c: int = 0, point: int = -1) -> int:
        """The register of this instruction, which is shared if it has been written before."""
        instruction = (operation, a, b, c, point)
        register = self._registers.setdefault(instruction, len(self.code))
        if register == len(self.code):
            self.code.append(instruction)
        return register

    def value(self, operand: Operand) -> "Value":
        if isinstance(operand, Value):
            return operand
        if operand not in self._constants:
            self._constants[operand] = Value(self, self.write(op.CONSTANT, len(self.constants)))
            self.constants.append(operand)
        return self._constants[operand]

    def choose(self, operation: int, a: int, b: int, *parameters: Parameter) -> "Value":
        register = self.write(operation, a, b, len(self.parameters))
        self.parameters.extend(parameters)
        return Value(self, register)

    def guide(self, value: "Value", point: int) -> None:
        """If `value` is a choice, lets the guide of that point make it."""
        operation, a, b, c, _ = self.code[value.register]
        if op.FREE <= operation <= op.MEET:
            self.code[value.register] = (operation, a, b, c, point)

    def wording(self, register: int, otherwise: str) -> str:
        template, points = self.wordings.get(register, (otherwise, ()))
        if all(point.register in self.names for point in points):
            return template.format(*(self.names[point.register] for point in points))
        return otherwise


@dataclass(slots=True, eq=False)
class Value:
    """A complex number: a point, a vector or a real."""

    tape: Tape
    register: int

    def apply(self, operation: int, other: "Operand | None" = None) -> "Value":
        second = 0 if other is None else self.tape.value(other).register
        return Value(self.tape, self.tape.write(operation, self.register, second))

    def __add__(self, other: Operand) -> "Value":
        return self.apply(op.ADD, other)

    def __sub__(self, other: Operand) -> "Value":
        return self.apply(op.SUBTRACT, other)

    def __rsub__(self, other: Operand) -> "Value":
        return self.tape.value(other) - self

    def __mul__(self, other: Operand) -> "Value":
        return self.apply(op.MULTIPLY, other)

    def __truediv__(self, other: Operand) -> "Value":
        return self.apply(op.DIVIDE, other)

    def __neg__(self) -> "Value":
        return 0 - self

    def __abs__(self) -> "Value":
        return self.apply(op.ABSOLUTE)

    __radd__ = __add__
    __rmul__ = __mul__


@dataclass(slots=True, eq=False)
class Curve:
    tape: Tape
    register: int

    @property
    def kind(self) -> int:
        return self.tape.code[self.register][0]

    def called(self, template: str, *points: Value) -> "Curve":
        self.tape.wordings[self.register] = (template, points)
        return self

    def __and__(self, other: "Curve") -> Value:
        return self.tape.choose(op.MEET, self.register, other.register, Parameter(is_branch=True))
