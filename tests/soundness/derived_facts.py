"""Everything that a closed database holds: logged conclusions, handlers' classes, tables' rows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import isqrt
from operator import itemgetter

import numpy as np

from soundness.equations import (
    NAMES,
    NUMBERS,
    Measure,
    Places,
    curve_parts,
    equations_of,
)
from soundness.sketches import renamed, stated
from soundness.systems import Array, System
from tgfast.kernels.engine.database import FIRST_DIAMETER, HANDLERS, MODULUS, Database
from tgfast.kernels.engine.rows import TABLES
from tgfast.kernels.engine.rules import GIVEN, RULES
from tgfast.language.facts import Fact, Predicate, Relation
from tgfast.proof.known_facts import aligned

Instance = tuple[int, ...]

_RIGHT = 1e-7  # a cosine


class Form:
    """A fact on the points A, B, C…, of which many instances are measured together."""

    def __init__(self, fact: Fact) -> None:
        self.fact = fact
        self.system = System.of(equations_of(fact))

    def on(self, instance: Sequence[int]) -> Fact:
        return renamed(self.fact, {NAMES[i]: NAMES[point] for i, point in enumerate(instance)})


form_of = cache(Form)

_CURVES = {"coll": form_of(stated("coll ABC")), "cyclic": form_of(stated("cyclic ABCD"))}
_TWICE = ((Fraction(2), ("A", "B")), (Fraction(-2), ("D", "E")))
# What ties the first item ABC of a class to another, DEF.
_TIES = {
    "cong": form_of(stated("cong AB DE")),
    "midp": form_of(stated("midp DEF")),
    "para": form_of(stated("para AB DE")),
    "perp": form_of(Relation("direction", _TWICE, Fraction(0))),
    "eqangle": form_of(stated("eqangle BA BC ED EF")),
    "eqratio": form_of(stated("eqratio AB BC DE EF")),
    "simtri": form_of(stated("simtri ABC DEF")),
    "contri": form_of(stated("contri ABC DEF")),
}


class Derived:
    """Facts by their form. One that several databases hold is kept once."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self.conclusions: dict[Form, set[Instance]] = defaultdict(set)
        self.ties: dict[Form, set[Instance]] = defaultdict(set)
        self.firings: Counter[int] = Counter()  # by the rule's number
        self._terms: list[Array] = []
        self._starts: list[Array] = []

    def add(self, database: Database) -> None:
        self._add_log(database)
        self._add_classes(database)
        for table, name in enumerate(TABLES):
            self._add_rows(Measure[name.upper()], *database.rows(table))

    def rows(self) -> System:
        """Each is claimed to be constant. The engine reads the constant from its figure."""
        if not self._terms:
            return System.of([])
        terms, starts = np.concatenate(self._terms), np.concatenate(self._starts)
        # A sixth column has the denominators, which are cleared row by row.
        scales = np.lcm.reduceat(terms[:, 5], starts)
        terms[:, 0] *= np.repeat(scales, np.diff(starts, append=len(terms))) // terms[:, 5]
        return System(terms[:, :5], starts, [1] * len(starts))

    def _add_log(self, database: Database) -> None:
        for rule, points, p, q in map(database.entry, range(database.entry_count)):
            if rule >= 0 and RULES[rule].name != GIVEN:
                self.firings[rule] += 1
                form, pick = _conclusion(rule, p, q)
                if isinstance(form, Form):
                    self.conclusions[form].add(pick(points))
                else:
                    parts = curve_parts(form, pick(points), self._places)
                    self.conclusions[_CURVES[form]].update(parts)

    def _add_classes(self, database: Database) -> None:
        for name, curves in (("coll", database.lines()), ("cyclic", database.circles())):
            for points in curves:
                self.ties[_CURVES[name]].update(curve_parts(name, points, self._places))
        for handler in HANDLERS:
            classes = [each for group in database.groups(handler) for each in group if each[1:]]
            for each in filter(self._are_right, classes if handler == "eqangle" else ()):
                each[1:] = [aligned(database, each[0], other) for other in each[1:]]
            self.ties[_TIES[handler]].update(
                [each[0] + other for each in classes for other in each[1:]]
            )

    def _are_right(self, angles: Sequence[Instance]) -> bool:
        (a, b, c), places = angles[0], self._places
        turn = (places[a] - places[b]) / (places[c] - places[b])
        return abs(turn.real) < _RIGHT * abs(turn)

    def _add_rows(
        self, measure: Measure, variables: list[int], residues: list[int], starts: list[int]
    ) -> None:
        if not starts:
            return
        distinct, where = np.unique(np.array(residues), return_inverse=True)
        numerators, denominators = np.array([_fraction(n) for n in distinct.tolist()])[where].T
        numbers = np.array(variables)
        measures = np.where(numbers < FIRST_DIAMETER, measure, Measure.DIAMETER)
        points = _points_of_variables(len(self._places))[numbers]
        self._starts.append(np.array(starts) + sum(map(len, self._terms)))
        self._terms.append(np.column_stack((numerators, measures, points, denominators)))


@cache
def _conclusion(rule: int, p: int, q: int) -> tuple[Form | str, Callable[[list[int]], Instance]]:
    """Its form, or the name of its curve, and what takes its points from those of an entry."""
    fact = RULES[rule].conclusion_on(NAMES, p, q)
    is_curve = isinstance(fact, Predicate) and fact.name in _CURVES
    slots = fact.points if isinstance(fact, Predicate) else tuple(dict.fromkeys(fact.points))
    pick = itemgetter(*(NUMBERS[slot] for slot in slots))
    if isinstance(fact, Relation):
        return form_of(renamed(fact, dict(zip(slots, NAMES, strict=False)))), pick
    general = Predicate(fact.name, NAMES[: len(slots)], fact.value)
    return (fact.name if is_curve else form_of(general)), pick


@cache
def _points_of_variables(count: int) -> Array:
    """Segments and then triangles are numbered in order of their last point."""
    pairs, triples = (
        sorted(combinations(range(count), size), key=lambda points: points[::-1]) for size in (2, 3)
    )
    points = np.zeros((FIRST_DIAMETER + len(triples), 3), np.int64)
    points[: len(pairs), :2] = pairs
    points[FIRST_DIAMETER:] = np.reshape(triples, (-1, 3))
    return points


@cache
def _fraction(residue: int) -> tuple[int, int]:
    """The simplest fraction with this residue: n ≡ d × residue makes residue/MODULUS near k/d."""
    near = Fraction(residue, MODULUS).limit_denominator(isqrt(MODULUS // 2))
    return residue * near.denominator - near.numerator * MODULUS, near.denominator
