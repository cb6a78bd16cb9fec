"""Words for steps that say more than a theorem's name: its ranges, or its factor."""

from collections import Counter
from collections.abc import Sequence

from tgfast.checker.interface import ProofFigure
from tgfast.language.facts import Relation
from tgfast.language.validation import groups_of
from tgfast.proof.steps import Step
from tgfast.report.document import Math, Prose, in_a_row
from tgfast.report.solution.expressions import Expression
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.phrases import claim, fill, names, theorem


def projection(
    rule: str, on: Sequence[str], figure: ProofFigure, circle: Prose
) -> tuple[Prose, Prose]:
    """Names both cross-ratios. Last on a line, the centre stands for the point at infinity."""

    def name(points: Sequence[str]) -> str:
        is_far = points[3] == on[0] and not figure.is_triangle(*points[:3])
        return "∞" if is_far else names(points[3:]).text

    def ratio(points: Sequence[str]) -> str:
        return f"({names(points[:2]).text}; {names(points[2:3]).text}, {name(points)})"

    equal = Math(f"{ratio(on[1:5])} = {ratio(on[5:])}")
    lines = (half for half in (on[1:5], on[5:]) if name(half) == "∞")
    far = [part for half in lines for part in fill(", with ∞ the point at infinity of {01}", half)]
    if rule.endswith("converse"):
        pairs = (fill("{0} to {1}", each) for each in zip(on[1:4], on[5:8], strict=True))
        words = fill(". Projection from {0} preserves cross-ratios and takes ", on)
        last = [name(half) for half in (on[1:5], on[5:])]
        return (), (
            equal,
            *far,
            *words,
            *in_a_row(pairs),
            "; it therefore takes ",
            Math(last[0]),
            " to ",
            Math(last[1]),
        )
    onto = circle if figure.is_triangle(*on[5:8]) else fill("{56}", on)
    return (*fill("projection from {0} onto ", on), *onto), (equal, *far)


def rescaling(step: Step, steps: Sequence[Step]) -> Prose:
    """The factor is given as the first term has it."""
    product = step.fact
    for model in (steps[index].fact for index in step.premises):
        is_sum = kind_of(model) in ("length", "product")
        if is_sum and isinstance(model, Relation) and isinstance(product, Relation):
            powers: Counter[tuple[str, ...]] = Counter()
            for sign, (_, points) in ((1, product.terms[0]), (-1, model.terms[0])):
                for ends in groups_of(2, points):
                    powers[tuple(sorted(ends))] += sign
            terms = tuple((power, ends) for ends, power in powers.items() if power)
            factor = str(Expression("log", terms, abs(product.terms[0][0] / model.terms[0][0])))
            if factor == "1":
                return ("putting equal products into ", *claim(model))
            return ("multiplying each term of ", *claim(model), " by ", Math(factor))
    return theorem("rescale", ())
