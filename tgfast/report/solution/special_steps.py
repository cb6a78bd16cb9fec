"""Words for steps that say more than a theorem's name: its case, its ranges, or its factor."""

from collections import Counter
from collections.abc import Sequence

from tgfast.checker.interface import ProofFigure
from tgfast.language.facts import Relation
from tgfast.language.validation import groups_of
from tgfast.proof.steps import Step
from tgfast.report.document import Math, Prose, in_a_row
from tgfast.report.solution.argument import Argument
from tgfast.report.solution.expressions import Expression
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.labels import SECANTS
from tgfast.report.solution.notation import Notation
from tgfast.report.solution.ordinary_angles import size_of
from tgfast.report.solution.phrases import claim, fill, names, theorem

# By rule: the places in its instance of a point and a segment, and of the angles, that it reads.
_SEGMENTS = {
    "power of a point converse": ("012", "034"),
    "radical axis": ("034", "056"),
    "common tangent": ("023", "045"),
    "Menelaus converse": ("312", "420", "501"),
    "Ceva converse": ("312", "420", "501"),
}
_SIGNED = (*SECANTS, "altitude on a hypotenuse", "shooting lemma")
_ANGLES = {"similar by SSA": ("021", "354")}


def case_of(step: Step, argument: Argument, notation: Notation) -> Prose:
    """What a converse reads from the figure, as a remark after its conclusion."""
    on, points = step.instance.get("on", ()), notation.points
    triples = [tuple(on[int(i)] for i in each) for each in _SEGMENTS.get(step.rule, ())]
    inside = [size_of(points, (a, p, b)) > 0.5 for p, a, b in triples]
    if len(triples) == 2 and all(a != b for _, a, b in triples):
        steps = notation.arguer.roles.steps
        used = [
            steps[i]
            for c in argument.chains
            for o in c.offers
            for i in o.sources
            if c.sides.left.table == "log"
        ]
        if used and all(_is_signed(each) for each in used):
            return ("with signed lengths",)
        place = "inside" if inside[0] else "outside"
        return fill(
            f"here {{0}} lies {place} both segments {{12}} and {{45}}", (*triples[0], *triples[1])
        )
    if len(triples) == 3:
        count = ("none", "one", "two", "all")[sum(inside)]
        return (
            f"here {count} of ",
            names(on[3:6]),
            f" lie{'s' * (sum(inside) < 2)} inside the sides",
        )
    if corners := [[on[int(i)] for i in each] for each in _ANGLES.get(step.rule, ())]:
        kind = "acute" if size_of(points, (*corners[0],)) < 0.5 else "obtuse"
        return fill(f"here {{∠012}} and {{∠345}} are both {kind}", corners[0] + corners[1])
    if step.rule == "same point" and not {"line", "perpendicular"} >= {*step.instance["curves"]}:
        return ("here they are the same one of the two common points",)
    if step.rule == "equal sines converse":
        is_equal = abs(size_of(points, (*on[:3],)) - size_of(points, (*on[3:],))) < 1e-6
        return (f"in the configuration shown they are {'equal' if is_equal else 'supplementary'}",)
    return ()


def _is_signed(step: Step) -> bool:
    """Whether its products of lengths are equal with their signs, in every figure."""
    return step.citation.name in _SIGNED if step.citation else step.rule.startswith("power")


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
