"""The steps from a model to the sum of products that it shows."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tgfast.language.facts import Fact, Predicate, Quantity, Relation
from tgfast.proof.products import Model, Sum, in_squares
from tgfast.proof.reasoner import Reasoner


class Inference(NamedTuple):
    fact: Fact
    rule: str
    premises: list[Fact]
    on: list[str]


def product_inferences(reasoner: Reasoner, goal: Relation, model: Model) -> Iterator[Inference]:
    """Their premises are known to the tables, or are the facts of earlier ones."""

    def relation(of: Quantity, terms: Sum) -> Relation:
        named = ((count, tuple(reasoner.names[i] for i in points)) for count, points in terms)
        return Relation(of, tuple(named), Fraction(0))

    source = relation("length" if model.source == "length" else "product", model.terms)
    on = [reasoner.names[point] for point in model.points]
    if model.source == "square":
        lines = {(p, a, b) for _, (p, a, _, b) in source.terms if a != b}
        premises: list[Fact] = [Predicate("coll", line) for line in sorted(lines)]
        premises.append(relation("square", in_squares(reasoner.database, model.terms)))
        yield Inference(source, "collinear products", premises, [])
    elif model.source == "Ptolemy":
        yield Inference(source, model.source, [Predicate("cyclic", tuple(on))], on)
    elif model.source == "Stewart's theorem":
        yield Inference(source, model.source, [Predicate("coll", tuple(on[1:]))], on)
    elif model.source == "given":
        yield Inference(source, "definition", [reasoner.givens[model.entry][0]], [])
    yield Inference(goal, "rescale", [source, *_common_factor(goal, source)], [])


def _common_factor(goal: Relation, source: Relation) -> Iterator[Relation]:
    """Each term of the goal is to the source's as the first is."""
    first, *others = zip(goal.terms, source.terms, strict=True)
    for wanted, known in others:
        powers: Counter[tuple[str, ...]] = Counter()
        value = Fraction(1)
        for sign, (count, points) in ((1, wanted), (1, first[1]), (-1, known), (-1, first[0])):
            value /= count**sign
            for i in range(0, len(points), 2):
                powers[tuple(sorted(points[i : i + 2]))] += sign
        if terms := tuple((Fraction(power), ends) for ends, power in powers.items() if power):
            yield Relation("log", terms, value)
