"""Writes AlphaGeometry's language, with Newclid's additions only where they are needed."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from tgfast.language.alphageometry_aliases import ALIAS_OF
from tgfast.language.equations import simplest
from tgfast.language.errors import InputError
from tgfast.language.facts import (
    Claim,
    Condition,
    Goal,
    Inequality,
    Points,
    Position,
    Predicate,
    Question,
    Relation,
)
from tgfast.language.loci import locus, pieces
from tgfast.language.notation import describe
from tgfast.language.problem import Action, Call, Problem
from tgfast.language.spelling import bare_title, plain_text

_RESERVED = '=?|;,#"`~'
# A name has no keyword before it, so it could pass for a clause of another language.
_LIKE_A_CLAUSE = re.compile(r"point\s+\S+\s+[-+.\d]|format[\s:]*\d|(action|fact)\s*\(", re.I)


def write_alphageometry(problem: Problem, points: Points | None) -> str:
    if problem.conditions:
        raise _cannot_say(f"`{describe(problem.conditions[0])}`")
    translator = _Translator(problem, points)
    context, auxiliaries = map(translator.translate, (problem.actions, problem.auxiliaries))
    coordinates = translator.figure if translator.needs_figure else problem.coordinates
    body = "; ".join(_clause(action, coordinates) for action in context)
    if auxiliaries:
        body += " | " + "; ".join(_clause(action, coordinates) for action in auxiliaries)
    if statements := (*problem.goals, *problem.observations):
        body += " ? " + "; ".join(map(_goal, statements))
    title = bare_title(problem.name, _RESERVED)
    return f"{'_' * bool(_LIKE_A_CLAUSE.match(title))}{title}\n{body}\n"


def _cannot_say(thing: str) -> InputError:
    return InputError(f"AlphaGeometry's language cannot say {thing}")


class _Translator:
    """Rewrites actions and assumptions as actions that have an alias."""

    def __init__(self, problem: Problem, points: Points | None) -> None:
        self.figure = {**problem.coordinates, **(points or {})}
        self.needs_figure = bool(problem.assumptions)
        self._is_drawn = points is not None
        actions = (*problem.actions, *problem.auxiliaries)
        order = (point for action in actions for point in action.outputs)
        self._rank = {point: index for index, point in enumerate(order)}
        self._assumed = self._loci(problem.assumptions)

    def translate(self, actions: Iterable[Action]) -> list[Action]:
        return [part for action in actions for part in self._parts(action)]

    def _parts(self, action: Action) -> Iterator[Action]:
        """One action if the language has it; else one for each point, from the seed facts."""
        outputs = action.outputs
        kept = [call for call in action.calls if self._has_alias(call)]
        is_constrained = any(point in self._assumed for point in outputs)
        if len(kept) == len(action.calls) and not is_constrained:
            yield action
            return
        self.needs_figure = True
        if len(outputs) == 3 and not (action.facts or is_constrained):
            yield Action(outputs, (Call("Triangle"),))
            return
        kept = [call for call in kept if call.inputs and len(outputs) == 1]
        others = Action(outputs, tuple(call for call in action.calls if call not in kept))
        loci = self._loci(others.facts)
        if loci.keys() - set(outputs):
            raise _cannot_say(f"`{action}`")
        for point in outputs:
            calls = (*kept, *loci.get(point, ()), *self._assumed.get(point, ()))
            yield Action((point,), tuple(dict.fromkeys(calls)) or (Call("Free"),))

    def _has_alias(self, call: Call) -> bool:
        alias = ALIAS_OF.get(call.construction)
        # Where coordinates can keep the branch, stay within what AlphaGeometry itself reads.
        return alias is not None and (alias.is_original or not self._is_drawn)

    def _loci(self, claims: Iterable[Claim]) -> dict[str, list[Call]]:
        found: dict[str, list[Call]] = {}
        for claim in claims:
            for piece in pieces(_predicate(claim), self._rank):
                point = max(piece.points, key=self._rank.__getitem__)
                call = locus(piece, point, self.figure)
                if call is None:
                    raise _cannot_say(f"`{describe(claim)}` as a locus of {point}")
                found.setdefault(point, []).append(call)
        return found


def _predicate(statement: Goal | Condition) -> Predicate:
    fact = simplest(statement) if isinstance(statement, Relation) else statement
    if not isinstance(fact, Predicate) or fact.name == "same":
        raise _cannot_say(f"`{describe(statement)}`")
    return fact


def _pi_fraction(value: Fraction) -> str:
    return f"{value.numerator}pi/{value.denominator}"


def _clause(action: Action, coordinates: Points) -> str:
    declared = []
    for point in action.outputs:
        if re.search(f"[{_RESERVED}@()]", point) or plain_text(point) != point:
            raise _cannot_say(f"the name `{point}`")
        position = "_".join(repr(float(part)) for part in coordinates.get(point, ()))
        declared.append(f"{point}@{position}" if position else point)
    return f"{' '.join(declared)} = {', '.join(_call(c, action.outputs) for c in action.calls)}"


def _call(call: Call, outputs: tuple[str, ...]) -> str:
    alias = ALIAS_OF[call.construction]
    slots = (*alias.new_slots, *alias.templates[0].inputs)
    actual = dict(zip(slots, outputs + call.inputs, strict=True))
    words = [alias.name, *(actual[slot] for slot in alias.slots)]
    if call.value is not None:
        degrees = call.value * 180
        words.append(str(degrees) if degrees.denominator == 1 else _pi_fraction(call.value))
    return " ".join(words)


def _goal(statement: Goal | Condition) -> str:
    match statement:
        case Question("turn" | "ratio" as asks, points):
            return " ".join(("acompute" if asks == "turn" else "rcompute", *points))
        case Position("acute" | "obtuse" as name, points):
            return " ".join((f"{name}_angle", *points))
        case Position("convex" | "noncollinear", (a, b, c)):
            return f"ncoll {a} {b} {c}"
        case Inequality("product", ((1, (a, b)),), 0):
            return f"diff {a} {b}"
    fact = _predicate(statement)
    if fact.value is None:
        return str(fact)
    ratio = f"{fact.value.numerator} {fact.value.denominator}"
    number = _pi_fraction(fact.value) if fact.name == "aconst" else ratio
    return " ".join((fact.name, *fact.points, number))
