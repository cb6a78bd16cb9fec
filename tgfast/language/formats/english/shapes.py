"""The parts of polygons, circles and cevians, as far as the words so far tell them."""

from itertools import permutations

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.discourse import Discourse
from tgfast.language.formats.english.incidence import Incidence, corners_of, sides_of
from tgfast.language.formats.english.terms import (
    MisfitError,
    Term,
    fact,
    line,
    number,
    point,
    polygon,
    whole,
)

_OTHER_ORDER = 0.7  # so dear that it is never taken for being true


def side(a: Term, b: Term) -> Term:
    return Term("side", (a, b), "segment")


def sides(discourse: Discourse, shape: Term) -> list[Term]:
    """Three points "on the sides" lie on BC, CA and AB, unless the sentence says otherwise."""
    usual = [side(*ends) for ends in sides_of(shape)]
    are_placed = len(usual) == len(discourse.topic) == 3
    if are_placed and discourse.choices.choose([False, True], _OTHER_ORDER):
        return [*discourse.choices.choose([*permutations(usual)][1:], 0)]
    return usual


def trisectors(discourse: Discourse, *angle: Term) -> list[Term]:
    lines = [Term("Trisector", (polygon(*each),), "line") for each in (angle, angle[::-1])]
    return discourse.choices.choose([lines, lines[::-1]], _OTHER_ORDER)


def base_of(cevian: Term) -> Term | None:
    """The line on which an altitude, a bisector or the like ends."""
    match cevian.head, cevian.parts:
        case "Altitude" | "Perpendicular" | "Median" | "Symmedian", (_, base):
            return whole(base)
        case "Bisector" | "ExternalBisector", (angle,):
            return line(*angle.parts[::2])
    return None


def foot(cevian: Term) -> Term:
    base = base_of(cevian)
    if cevian.head == "pair":
        return cevian.parts[1]
    if base is None:
        raise MisfitError("only a line from a point to another line has a foot")
    if cevian.head == "Median":
        return point("MidPoint", *base.parts)
    if cevian.head in ("Altitude", "Perpendicular"):
        return point("Foot", cevian.parts[0], base)
    return point("Intersect", cevian, base)


def corner(vertex: Term, shape: Term) -> Term:
    if vertex not in shape.parts:
        raise MisfitError(f"`{vertex.head}` is no corner of a polygon, so its angle is not known")
    at = shape.parts.index(vertex)
    return Term(
        "angle", (shape.parts[at - 1], vertex, (*shape.parts, *shape.parts)[at + 1]), "angle"
    )


def _is_smaller(small: Term, large: Term) -> Term:
    return fact("less", *(Term("radius", (each,), "quantity") for each in (small, large)))


def built_on(built: Term, shape: Term, is_outward: bool) -> Term:
    shared = [each for each in built.parts if each in shape.parts]
    if len(shared) != 2:
        raise MisfitError("the two polygons have no side in common")
    own, other = (next(e for e in each.parts if e not in shared) for each in (built, shape))
    return fact("opposite_side" if is_outward else "same_side", own, other, line(*shared))


def diagonals(shape: Term) -> list[Term]:
    """The long ones, if the corners are even in number."""
    half, odd = divmod(len(shape.parts), 2)
    if odd:
        raise MisfitError("the diagonals of this polygon need names")
    return [side(shape.parts[at], shape.parts[at + half]) for at in range(half)]


def start(cevian: Term) -> Term:
    first = cevian.parts[0] if cevian.parts else cevian
    return first.parts[1] if first.kind == "polygon" else first


def point_off(straight: Term, other: Term) -> Term:
    if straight.kind != "segment":
        raise MisfitError("between two lines, each must be given by two points")
    return straight.parts[straight.parts[0] in other.parts]


def which_case(discourse: Discourse, facts: list[Term]) -> list[Term]:
    """A base says which sides are equal or parallel, but not that any are."""
    said = discourse.facts
    cases = {terms.key(e) for one in said for e in (one.parts if one.head == "or_" else [one])}
    if not cases.issuperset(map(terms.key, facts)):
        raise MisfitError("only an isosceles triangle or a trapezoid is read as having a base")
    return facts


def in_any_order(discourse: Discourse, shape: Term) -> Term:
    """A claim in words need not list the corners in the order in which they match."""
    if discourse.role != "described" or len(shape.parts) != 3:
        return shape
    if not discourse.choices.choose([False, True], 0.3):
        return shape
    return polygon(*discourse.choices.choose([*permutations(shape.parts)][1:], 0))


def centre(discourse: Discourse, shape: Term) -> Term:
    """Of a parallelogram, or of a polygon that is said to have a circumcircle."""
    facts = discourse.facts
    said = {each.head for each in facts if each.parts == (shape,)}
    options = [
        point("Center", terms.circumcircle(shape)),
        point("MidPoint", *shape.parts[:3:2]),
    ]
    is_cyclic = Incidence(facts).is_evident(fact("cyclic", *shape.parts))
    if said & {"parallelogram", "rhombus", "rectangle", "square"}:
        return options[1]
    if len(shape.parts) == 3 and said & {"equilateral", "regular"}:
        return point("Centroid", shape)
    if (not is_cyclic or len(shape.parts) == 3) and "regular" not in said:
        raise MisfitError("only a parallelogram, or a regular or cyclic polygon, has a centre")
    return options[0]


def by_size(discourse: Discourse, one: Term, other: Term) -> tuple[Term, Term]:
    """The smaller circle and the larger. If nothing says which is which, the figure will."""
    facts = [each.fact for each in discourse.stated]
    for small, large in ((one, other), (other, one)):
        if {_is_smaller(small, large), fact("inside", small, large)} & {*facts}:
            return small, large
    small, large = discourse.choices.choose([(one, other), (other, one)], 0.2)
    discourse.state([_is_smaller(small, large)])
    return small, large


def special_sides(discourse: Discourse, shape: Term, are_bases: bool) -> list[Term]:
    """A hypotenuse counts as a base. The facts so far must tell the bases from the legs."""
    facts = discourse.facts
    known = {*map(terms.key, facts)}
    possible = {terms.key(one) for each in facts if each.head == "or_" for one in each.parts}
    edges, signs = [side(*ends) for ends in sides_of(shape)], {}
    for at, base in enumerate(edges):
        before, after = (whole(edges[e]) for e in (at - 1, (at + 1) % len(edges)))
        if len(edges) == 3:
            apex = corner(shape.parts[at], shape)
            signs[fact("equal", before, after)] = signs[fact("equal", apex, number(90))] = [base]
        elif at < 2:
            signs[fact("para", whole(base), whole(edges[at - 2]))] = [base, edges[at - 2]]
    options = [each for each in signs if terms.key(each) in known][:1]
    options = options or [each for each in signs if terms.key(each) in possible]
    if not options:
        raise MisfitError("it does not say which sides are the bases and which the legs")
    sign = discourse.choices.choose(options, 0)
    discourse.state([sign] * (terms.key(sign) not in known))
    return signs[sign] if are_bases else [each for each in edges if each not in signs[sign]]


def plain_arc(discourse: Discourse, a: Term, b: Term, circle: Term) -> Term:
    """That without the triangle's third corner, or else the minor one."""
    corners = corners_of(discourse.incidence().value(circle))
    others = [each for each in corners if each not in (a, b)]
    if len(others) == len(corners) - 2 and all(
        (corners.index(a) - corners.index(b)) % len(corners) in (1, len(corners) - 1)
        for _ in others[:1]
    ):
        options = [Term("arc_without", (line(a, b), others[0]), "arc")]
        options.append(Term("arc", (polygon(a, others[0], b),), "arc"))
    else:
        options = [Term(e, (line(a, b), circle), "arc") for e in ("minor_arc", "major_arc")]
    return discourse.choices.choose(options, 0.4)


def opposite_sides(discourse: Discourse, shape: Term) -> list[Term]:
    """Opposite the corners, or a quadrilateral's sides, from which the lines spoken of start."""
    lines = [line(*ends) for ends in sides_of(shape)]
    known, found = Incidence(discourse.facts), []
    if len(lines) == 4:
        points = [p for each in discourse.topic for p in each.parts if p not in shape.parts]
        starts = [at for at, each in enumerate(lines) for p in points if known.lies(p, each)]
        is_clear = len(starts) == len(discourse.topic) == 1
        return [lines[at] for at in ((starts[0] - 2,) if is_clear else (0, 2, 3, 1))]
    for each in discourse.topic:
        is_line = discourse.kinds_of(each) <= terms.LINE
        base = base_of(known.value(each))
        corners = [at for at, e in enumerate(shape.parts) if is_line and known.lies(e, each)]
        if base and known.value(each).head != "Perpendicular":
            found.append(base)
        elif len(corners) == 1 and len(lines) == 3:
            found.append(lines[corners[0]])
    if not found or len(found) < len(discourse.topic):
        raise MisfitError("it is not clear what the sides are opposite to")
    return found


def right_angle(discourse: Discourse, shape: Term) -> Term:
    (hypotenuse,) = special_sides(discourse, shape, are_bases=True)
    angle = corner(next(each for each in shape.parts if each not in hypotenuse.parts), shape)
    if terms.key(fact("equal", angle, number(90))) not in map(terms.key, discourse.facts):
        raise MisfitError("the triangle is not said to have a right angle")
    return angle


def nested(discourse: Discourse, one: Term, other: Term) -> Term:
    """Which lies inside which matters only if the circles have names of their own."""
    inside = fact("inside", other, one)
    if {one.head, other.head} <= discourse.unnamed:
        return inside
    return fact("or_", inside, fact("inside", one, other))


def on_one_side(discourse: Discourse, one: Term, other: Term, straight: Term) -> Term:
    known = Incidence(discourse.facts)
    tips = [[e for e in each.parts if e not in straight.parts] for each in (one, other)]
    tips = [[e for e in some if not known.lies(e, straight)] for some in tips]
    if any(
        not 0 < len(some) <= len(each.parts) - 2
        for some, each in zip(tips, (one, other), strict=True)
    ):
        raise MisfitError("the polygons do not stand on that line")
    return fact("same_side", tips[0][0], tips[1][0], whole(straight))
