"""Sums of products of lengths: two identities, and two ways to turn one relation into another."""

from collections.abc import Sequence
from fractions import Fraction

from tgfast.checker.equations import equation
from tgfast.checker.errors import ProofError
from tgfast.checker.figure import Figure
from tgfast.checker.knowledge import Knowledge
from tgfast.checker.theorems.declaration import Claim, Family, Instance
from tgfast.language.facts import Fact, Predicate, Relation, Term

FAMILY = Family()


@FAMILY.theorem("Ptolemy", "ABCD")
def ptolemy(on: Instance) -> list[Claim]:
    on.needs("cyclic ABCD")
    if on.figure.likeness(on["ACB"], on["ACD"]) > 0:
        raise ProofError("the points are not in this order on the circle")
    return [on.relation("product", ABCD=1, ADBC=1, ACBD=-1)]


@FAMILY.theorem("Stewart's theorem", "A BDC")
def stewarts_theorem(on: Instance) -> list[Claim]:
    on.needs("coll BDC")
    if on.figure.side(*on["DBC"]) > 0:
        raise ProofError("the middle point is not between the others")
    return [on.relation("product", ABABDC=1, ACACBD=1, ADADBC=-1, BCBDDC=-1)]


def check_rescaling(figure: Figure, fact: Fact, cited: Sequence[Fact]) -> None:
    """A cited sum is 0, and each of its terms times one common factor is a term of this one."""
    terms, known = _monomials(fact), Knowledge(figure, cited)
    for source in cited:
        model = _monomials(source)
        if len(model) == len(terms) > 1:  # a lone term is 0 only if its factor is
            pairs = list(zip(terms, model, strict=True))
            if all(_is_same_factor(figure, known, pairs[0], pair) for pair in pairs[1:]):
                return
    raise ProofError("it is not a cited sum with every term multiplied by one factor")


def check_collinear_products(figure: Figure, fact: Fact, cited: Sequence[Fact]) -> None:
    """For P, A, B in line, 2 PA·PB = ±(PA² + PB² − AB²). So the sum is one of squares."""
    known, squares = Knowledge(figure, cited), []
    for count, points in _monomials(fact):
        shared = [point for point in points[:2] if point in points[2:]]
        if len(points) != 4 or not shared:
            raise ProofError("a term is not a product of two lengths from one point")
        p = shared[0]
        a, b = (ends[ends[0] == p] for ends in (points[:2], points[2:]))
        if not known.follows(Predicate("coll", (p, a, b))):
            raise ProofError(f"that {p}, {a}, {b} are collinear does not follow")
        count *= figure.side(p, a, b)
        squares += [(count, (p, a)), (count, (p, b)), (-count, (a, b))]
    if not squares or not known.follows(equation(figure, "square", squares, 0)):
        raise ProofError("its form in squares does not follow from the cited facts")


def _monomials(fact: Fact) -> list[Term]:
    """The terms of a sum of lengths, squares or products. Other facts have none."""
    if not isinstance(fact, Relation) or fact.of in ("direction", "log") or fact.equals:
        return []
    return [(count, points * (2 if fact.of == "square" else 1)) for count, points in fact.terms]


def _is_same_factor(
    figure: Figure, known: Knowledge, first: tuple[Term, Term], other: tuple[Term, Term]
) -> bool:
    above, below = (other[0], first[1]), (other[1], first[0])
    counts = [Fraction(count) for count, _ in (*above, *below)]
    if not all(counts) or (value := counts[2] * counts[3] / (counts[0] * counts[1])) < 0:
        return False
    logs = [
        (sign, points[i : i + 2])
        for sign, terms in ((1, above), (-1, below))
        for _, points in terms
        for i in range(0, len(points), 2)
    ]
    return known.follows(equation(figure, "log", logs, value))
