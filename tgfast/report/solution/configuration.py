"""What a step takes from the configuration, said where the step needs it.

Definitions and known incidences may settle the case, and are then its reason. Otherwise the words
give an order or an orientation that the figure shows, with which the step follows as printed.
"""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from tgfast.language.curves import Circle
from tgfast.language.facts import AngleEquation
from tgfast.language.plane import places_of
from tgfast.proof.steps import Citation, Step
from tgfast.report.document import Prose, in_a_row
from tgfast.report.solution.argument import Argument
from tgfast.report.solution.labels import SECANTS, Labels
from tgfast.report.solution.ordinary_angles import size_of
from tgfast.report.solution.phrases import fill, meaning, names
from tgfast.report.solution.reasons import Reason, clause
from tgfast.tolerances import DISTINCT

# By rule: the places in its instance of a point and a segment, for each order that it reads.
_SEGMENTS = {
    "bisector ratio converse": ("312",),
    "power of a point converse": ("012", "034"),
    "radical axis": ("034", "056"),
    "common tangent": ("023", "045"),
    "Menelaus converse": ("312", "420", "501"),
    "Ceva converse": ("312", "420", "501"),
}
_SIGNED = (*SECANTS, "altitude on a hypotenuse", "shooting lemma")
_AN_ARC = "an arc "


def between(on: Sequence[str], labels: Labels, doubt: Prose = ()) -> Reason:
    """With its reason if the definitions give one, and else with the words of `doubt`."""
    why = labels.notation.arguer.orders.why_between(*on)
    words = (*meaning("segment sum", on, {}), *doubt * (why is None))
    return clause(words)._replace(aside=("as ", *why) if why else ())


def case_of(step: Step, argument: Argument, labels: Labels) -> Prose:
    """As a remark after the step's conclusion."""
    on, points = tuple(step.instance.get("on", ())), labels.notation.points
    if step.citation:
        case = step.citation.case
        return ("here ", *labels.filled(case, step.citation.roles)) if case else ()
    if step.rule in _SEGMENTS:
        orders = [tuple(on[int(at)] for at in each) for each in _SEGMENTS[step.rule]]
        return _of_orders(orders, argument, labels)
    if step.rule == "similar by SSA":
        kind = "acute" if size_of(points, (on[0], on[2], on[1])) < 0.5 else "obtuse"
        return fill(f"here {{∠021}} and {{∠354}} are both {kind}", on)
    if step.rule == "same point":
        return _of_crossing(on, step.instance["curves"], labels)
    if step.rule == "equal sines converse":
        is_equal = abs(size_of(points, on[:3]) - size_of(points, on[3:])) < 1e-6
        return (f"in the configuration shown they are {'equal' if is_equal else 'supplementary'}",)
    return ()


def _of_orders(orders: Sequence[tuple[str, ...]], argument: Argument, labels: Labels) -> Prose:
    notation = labels.notation
    inside = [size_of(notation.points, (a, p, b)) > 0.5 for p, a, b in orders]
    if len(orders) == 1:  # a point inside a side is what a reader expects
        return fill("here {0} lies outside segment {12}", orders[0]) * (not inside[0])
    if len(orders) == 3:
        count, verb = ("none", "one", "two", "all")[sum(inside)], "lie" + "s" * (sum(inside) < 2)
        return (f"here {count} of ", names(p for p, _, _ in orders), f" {verb} inside the sides")
    if any(a == b for _, a, b in orders):  # a tangent's point is outside
        return ()
    products = (chain for chain in argument.chains if chain.sides.left.table == "log")
    used = [i for chain in products for offer in chain.offers for i in offer.sources]
    if used and all(_is_signed(notation.arguer.roles.steps[index]) for index in used):
        return ("with signed lengths",)
    whys = [notation.arguer.orders.why_between(a, p, b) for p, a, b in orders]
    if whys[0] is not None and whys[1] is not None:
        why = in_a_row(dict.fromkeys(filter(None, whys)))
        words = fill("{0} lies inside both segments {12} and {45}", orders[0] + orders[1])
        return (*words, ", as ", *why) if why else ()
    place = "inside" if inside[0] else "outside"
    return fill(f"here {{0}} lies {place} both segments {{12}} and {{45}}", orders[0] + orders[1])


def _is_signed(step: Step) -> bool:
    """Whether its products of lengths are equal with their signs, in every figure."""
    return step.citation.name in _SIGNED if step.citation else step.rule.startswith("power")


def _of_crossing(on: tuple[str, ...], curves: Sequence[str], labels: Labels) -> Prose:
    """Why two points that lie on the same two curves are one."""
    if {"line", "perpendicular"} >= {*curves}:
        return ()
    roles, twins = labels.notation.arguer.roles, on[:2]
    marks = {curve: on[at : at + 2] for curve, at in zip(curves, (2, 4), strict=True)}
    one, other = (
        set[str]().union(*_points_on(curve, twins, on[at : at + 2], labels))
        for curve, at in zip(curves, (2, 4), strict=True)
    )
    for third in labels.in_order(one & other):
        if roles.figure.apart(third, on[0]):
            return fill("neither is {}, the only other common point", [third])
    if "line" in marks and "apollonius" not in marks:
        rim = Circle((on[0], *marks.get("arc", ())), marks.get("circle", [None])[0])
        at = places_of(roles.figure.points)
        centre, radius = rim.measured(at)
        for inner in labels.in_order(one if curves[0] == "line" else other):
            if abs(at[inner] - centre) < (1 - DISTINCT) * abs(radius):
                words = "here both lie on the same side of {}, which is inside the circle"
                return fill(words, [inner])
    return ("here they are the same one of the two common points",)


def _points_on(
    curve: str, twins: Sequence[str], marks: Sequence[str], labels: Labels
) -> Iterator[Collection[str]]:
    """Those that are known on it by now, by way of either twin."""
    arguer, circles, now = labels.notation.arguer, labels.circles, labels.now
    for twin in twins:
        if curve == "line":
            yield arguer.lines.through(twin, marks[0])
        elif curve == "circle":
            yield arguer.roles.told.rim(marks[0], twin)
        elif curve == "arc":
            yield (circles.through((twin, *marks), now) or Circle((*marks,))).through


def orientation(argument: Argument, labels: Labels) -> Prose:
    """Sides do not show it, and angles that are equal modulo 180° may be supplementary."""
    notation, corners = labels.notation, argument.fact.points
    turn = notation.arguer.roles.figure.turn
    way = "equally" if turn(*corners[:3]) == turn(*corners[3:]) else "oppositely"
    return () if notation.is_ordinary else (f"{way} oriented",)


def with_arc(words: Prose, citation: Citation, labels: Labels) -> Prose:
    """A lemma's last words, "an arc BC", name the arc if it is the same one in every figure."""
    template, notation = citation.setting or citation.words, labels.notation
    if not words or _AN_ARC not in template or "," in template.partition(_AN_ARC)[2]:
        return words
    a, b, c = (citation.roles[role] for role in "ABC")
    middle, turn = citation.roles.get("M") or citation.roles["N"], notation.arguer.roles.figure.turn
    is_far = turn(b, c, a) != turn(b, c, middle)
    angles = ((Fraction(1), (b, a, c)), (Fraction(1 if is_far else -1), (b, middle, c)))
    if not notation.may_say(AngleEquation(angles, Fraction(is_far))):
        return words
    named = (e.replace(_AN_ARC, "the arc ") if isinstance(e, str) else e for e in words)
    return (*named, *fill(" not" * is_far + " containing {}", [a]))
