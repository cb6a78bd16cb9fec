"""Statements in the words that a peer reads. What it has no words for is refused."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import TypeAlias

from tgfast.language.directed_angles import turning
from tgfast.language.errors import InputError
from tgfast.language.facts import (
    Condition,
    Goal,
    Inequality,
    Points,
    Position,
    Predicate,
    Question,
    Relation,
    Term,
)
from tgfast.language.incidence import Incidence
from tgfast.language.limits import MAX_DEGREE
from tgfast.language.lowering.equations import simplest
from tgfast.language.notation import describe, paired_turns
from tgfast.language.problem import Problem
from tgfast.language.signatures import Peer
from tgfast.language.similarity import oriented, stated_mirroring
from tgfast.language.validation import groups_of

Report: TypeAlias = Callable[[str], None]  # is told each thing that the text does not keep

_LANGUAGES = {
    "ag": "Newclid's language",
    "ag1": "the first AlphaGeometry's language",
    "flat": "the flat format",
}


def cannot_say(peer: Peer, thing: str) -> InputError:
    return InputError(f"{_LANGUAGES[peer]} cannot say {thing}")


def fraction(value: Fraction) -> str:
    return f"{value.numerator}/{value.denominator}"


def newclid_angle(value: Fraction) -> str:
    turn = value % 1
    degrees = turn * 180
    return f"{degrees}o" if degrees.denominator == 1 else fraction(turn).replace("/", "pi/")


def spell_goals(problem: Problem, peer: Peer, figure: Points, report: Report) -> list[str]:
    stated = (*problem.hypotheses, *problem.goals)
    observations = (_observation(each, peer, stated) for each in problem.observations)
    return [*spell_claims(problem.goals, peer, figure, report), *observations]


def spell_claims(
    claims: Sequence[Goal], peer: Peer, figure: Points, report: Report
) -> Iterator[str]:
    """Newclid's and Yuclid's `simtri` has an orientation, and so says two of our angles too."""
    stated = set(claims)
    words: dict[Goal, str] = {}
    implied: set[Goal] = set()
    for claim in claims if peer != "ag1" else ():
        if isinstance(claim, Predicate) and claim.name in ("simtri", "contri"):
            is_mirrored = stated_mirroring(claim, stated)
            if is_mirrored is None:
                is_mirrored = _is_mirrored(claim, peer, figure)
                report(f"`{describe(claim)}` is given the orientation that it has in one figure")
            words[claim] = " ".join((claim.name + "r" * is_mirrored, *claim.points))
            implied.update(oriented(claim, is_mirrored)[1:])
    return (words.get(claim) or _claim(claim, peer) for claim in claims if claim not in implied)


def _is_mirrored(fact: Predicate, peer: Peer, figure: Points) -> bool:
    if not all(point in figure for point in fact.points):
        raise cannot_say(peer, f"`{describe(fact)}` without a figure that shows its orientation")
    return turning(figure, *fact.points[:3]) != turning(figure, *fact.points[3:])


def _claim(claim: Goal, peer: Peer) -> str:
    match simplest(claim) if isinstance(claim, Relation) else claim:
        case Question() as question if peer in question.kind.peers:
            return " ".join((question.kind.flat_names[0], *question.points))
        case Predicate("aconst", points, Fraction() as value) if peer != "flat":
            return " ".join(("aconst", *points, fraction(value % 1).replace("/", "pi/")))
        case Predicate("rconst", points, Fraction() as value) if peer == "ag1":
            return " ".join(("rconst", *points, fraction(value).replace("/", " ")))
        case Predicate() as fact if peer in fact.kind.peers:
            return str(fact)
        case Relation("log", ((2, (a, b)), (-2, (c, d))), value) if peer != "ag1":
            return f"r2const {a} {b} {c} {d} {fraction(value)}"
        case Relation("log", ((-2, (c, d)), (2, (a, b))), value) if peer != "ag1":
            return f"r2const {a} {b} {c} {d} {fraction(value)}"
        case Relation() as relation if peer == "ag" and (text := _equation(relation)):
            return text
    raise cannot_say(peer, f"`{describe(claim)}`")


def _equation(relation: Relation) -> str | None:
    if relation.of == "direction":
        left, right, unpaired = paired_turns(relation)
        turns = [*left, *((-weight, lines) for weight, lines in right)]
        if unpaired or not turns:
            return None
        words = (" ".join((fraction(weight), *lines)) for weight, lines in turns)
        return f"aequation {' '.join(words)} {newclid_angle(relation.equals)}"
    if not (products := _products(relation)):
        return None
    terms = (
        f"{fraction(weight)} {' * '.join(map(' '.join, groups_of(2, points)))}"
        for weight, points in products
    )
    return f"lequation {' '.join(terms)} 0/1"


def _products(relation: Relation) -> list[Term]:
    """The relation as a sum of products of lengths that is 0, if it is one."""
    if relation.of != "log":
        factors = 2 if relation.of == "square" else 1
        return [(weight, points * factors) for weight, points in relation.terms]
    if any(power.denominator != 1 or len(ends) != 2 for power, ends in relation.terms):
        return []
    powers = [power for power, _ in relation.terms]
    if sum(powers) or not 0 < sum(map(abs, powers)) <= 2 * MAX_DEGREE:
        return []
    above, below = (
        tuple(point for power, ends in relation.terms for point in ends * int(sign * power))
        for sign in (1, -1)
    )
    return [(Fraction(1), above), (-relation.equals, below)]


def _observation(condition: Condition, peer: Peer, stated: Sequence[Goal]) -> str:
    match condition if peer != "ag1" else None:
        case Position() as position if peer in position.kind.peers:
            return " ".join((position.kind.flat_names[0], *position.points))
        case Position("between", points) if Incidence(stated).is_stated_collinear(points):
            return " ".join(("obtuse_angle", *points))
        case Position("alike_angles" | "unlike_angles" as name, (b, a, c, y, x, z)):
            return f"{'n' * (name == 'unlike_angles')}sameside {a} {b} {c} {x} {y} {z}"
        case Position("same_side" | "opposite_side" as name, (p, q, a, b)):
            return f"sameclock {a} {b} {p} {f'{a} {b}' if name == 'same_side' else f'{b} {a}'} {q}"
        case Inequality("product", ((1, (a, b)),), 0) if peer == "ag":
            return f"diff {a} {b}"
    raise cannot_say(peer, f"`{describe(condition)}`")
