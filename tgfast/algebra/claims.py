"""Claims as equations between exact coordinates, read from the table of predicates."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from tgfast.algebra.field import Number
from tgfast.algebra.plane import Complex, Plane, nonzero, real
from tgfast.algebra.work import NoFigureError, UndecidedError
from tgfast.language.facts import AngleEquation, Claim, Predicate, Relation, Term

Segment = tuple[str, ...]

_MOST_POWER = 64


def as_relation(claim: Claim) -> Claim:
    """A predicate that is one equation, as that equation."""
    if not isinstance(claim, Predicate) or not claim.kind.table:
        return claim
    terms = zip(map(Fraction, claim.kind.weights), claim.kind.segments(claim.points), strict=True)
    return Relation(claim.kind.table, tuple(terms), claim.constant)


class Claims:
    """For as long as the field stays the same."""

    def __init__(self, plane: Plane, points: Mapping[str, Complex]) -> None:
        self._plane, self._field, self._points = plane, plane.field, points
        self.lengths: dict[tuple[Segment, ...], Number] = {}  # the products that were needed
        self._vectors: dict[tuple[str, str], Complex] = {}

    def equations(self, claim: Claim, cancels: bool = True) -> Iterator[Number]:
        """Numbers that are all 0 if it holds. Raises NoFigureError if it has no meaning.

        Unless it `cancels`, they also vanish where it holds because two of its points coincide.
        """
        self._plane.solver.branching.points = claim.points
        claim = as_relation(claim)
        if isinstance(claim, AngleEquation):
            yield self._angles(claim)
        elif isinstance(claim, Predicate):
            yield from self._predicate(claim, cancels)
        elif claim.of == "direction":
            vectors = [(nonzero(self.vector(*ends)), n) for n, ends in _whole(claim.terms)[0]]
            constant = self._plane.solver.unity(claim.equals)
            yield self._balance([(v.z, v.w, n) for v, n in vectors], constant, cancels)
        elif claim.of == "log":
            terms, scale = _whole(claim.terms)
            squares = [(*self._squared(points), n) for n, points in terms]
            yield self._balance(squares, self._field.constant(claim.equals ** (2 * scale)), cancels)
        else:
            yield self._sum(claim)

    def vector(self, a: str, b: str) -> Complex:
        if (a, b) not in self._vectors:
            self._vectors[a, b] = self._points[a].to(self._points[b])
        return self._vectors[a, b]

    def _predicate(self, claim: Predicate, cancels: bool) -> Iterator[Number]:
        kind, names = claim.kind, list(dict.fromkeys(claim.points))
        if kind.name == "same":
            yield from self.vector(*claim.points)[:2]
            return
        for segment in kind.segments(claim.points):
            nonzero(self.vector(*segment))
        bases = [self._triangle(polygon) for polygon in kind.polygons(claim.points)]
        one = self._field.one
        if kind.parts:
            for part in claim.parts:
                yield from self.equations(part, cancels)
        elif kind.fixed_by == 2:
            pairs = (pair for pair in combinations(names, 2) if not self.vector(*pair).is_zero)
            a, b = next(pairs, names[:1] * 2)
            for p in names:
                u, v = self.vector(a, b), self.vector(a, p)
                if p != b and not v.is_zero:
                    yield self._balance([(u.z, u.w, 1), (v.z, v.w, -1)], one, cancels)
        elif kind.fixed_by == 3:
            a, b, c = bases[0]
            for p in (name for name in names if name not in bases[0]):
                chords = [self.vector(*ends) for ends in ((c, a), (c, b), (p, b), (p, a))]
                if not any(chord.is_zero for chord in chords):
                    slopes = [(v.z, v.w, (-1) ** k) for k, v in enumerate(chords)]
                    yield self._balance(slopes, one, cancels)
        elif kind.name == "simtri":
            for proportion in claim.instances("eqratio A B A C D E D F; eqratio A B B C D E E F"):
                yield from self.equations(proportion, cancels)
        else:
            raise UndecidedError(f"`{kind.name}` has no equation")

    def _triangle(self, names: Sequence[str]) -> tuple[str, str, str]:
        for a, b, c in combinations(names, 3):
            u, v = self.vector(a, b), self.vector(a, c)
            if not u.is_zero and not v.is_zero:
                sine = (u.z.near * v.w.near - u.w.near * v.z.near) / (u.z.near * v.w.near or 1)
                if abs(sine) > 1e-3 or u.cross(v).z:
                    return a, b, c
        raise NoFigureError("a triangle is flat")

    def _squared(self, points: Sequence[str]) -> tuple[Number, Number]:
        """A length or a sine, squared, as a quotient."""
        if len(points) == 2:
            z, w, _ = nonzero(self.vector(*points))
            return z, w.flipped()
        u, v = self.vector(points[1], points[0]), self.vector(points[1], points[2])
        return nonzero(u.cross(v)).z ** 2, u.dot(u).z * v.dot(v).z

    def _balance(
        self, quotients: Iterable[tuple[Number, Number, int]], constant: Number, cancels: bool
    ) -> Number:
        """The product of these powers of quotients is to equal the constant."""
        left, right = self._field.one, constant
        for above, below, power in quotients:
            if abs(power) > _MOST_POWER:
                raise UndecidedError("an equation has too high a power")
            above, below = (above, below) if power > 0 else (below, above)
            if cancels:
                left *= (above * below.flipped()) ** abs(power)
            else:
                left, right = left * above ** abs(power), right * below ** abs(power)
        return left - right

    def _sum(self, relation: Relation) -> Number:
        """Multiplied by the lengths that its first term has to an odd power."""
        total, first = self._field.constant(0), None
        for coefficient, ends in relation.terms:
            segments = [tuple(sorted(pair)) for pair in zip(ends[::2], ends[1::2], strict=True)]
            if not coefficient or any(self.vector(*each).is_zero for each in segments):
                continue
            powers = Counter(segments * (2 if relation.of == "square" else 1))
            first = [each for each, n in powers.items() if n % 2] if first is None else first
            powers.update(first)
            term = self._lengths(tuple(sorted(each for each, n in powers.items() if n % 2)))
            for segment, power in powers.items():
                vector = self.vector(*segment)
                term *= vector.dot(vector).z ** (power // 2)
            total += term * coefficient
        return total

    def _lengths(self, segments: tuple[Segment, ...]) -> Number:
        product = real(self._field.one)
        for segment in segments:
            product = product.times(self._plane.length(self.vector(*segment)))
        value = self._plane.evaluated(product).z
        if segments:
            self.lengths[segments] = value
        return value

    def _angles(self, claim: AngleEquation) -> Number:
        """It says that the sum is right but for whole turns."""
        plane, (terms, scale) = self._plane, _whole(claim.terms)
        total = plane.turn(-claim.equals * scale)
        for count, (a, b, c) in terms:
            u, v = self.vector(b, a), self.vector(b, c)
            if abs(count) > _MOST_POWER:
                raise UndecidedError("an equation has too high a power")
            sine = plane.evaluated(plane.length(u.cross(v))).z * self._field.i
            cosine, arms = u.dot(v).z, plane.length(u).times(plane.length(v))
            turn = Complex(cosine + sine, cosine - sine)
            turn = turn if count > 0 else Complex(turn.w, turn.z)
            total = total.times(turn.over(arms).power(abs(count)))
        return plane.evaluated(total).z - 1


def hides_whole_turns(claim: Claim) -> bool:
    """Whether the sum of its angles has room to be wrong by 360°."""
    if not isinstance(claim, AngleEquation):
        return False
    terms, scale = _whole(claim.terms)
    ends = (sum(n for n, _ in terms if n * sign > 0) for sign in (1, -1))
    return any(abs(end - claim.equals * scale) >= 2 for end in ends)


def _whole(terms: Sequence[Term]) -> tuple[list[tuple[int, tuple[str, ...]]], int]:
    scale = math.lcm(*(coefficient.denominator for coefficient, _ in terms))
    if scale > _MOST_POWER:
        raise UndecidedError("an equation has too high a power")
    return [(int(n * scale), points) for n, points in terms if n], scale
