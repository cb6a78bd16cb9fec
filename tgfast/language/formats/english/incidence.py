"""What lies on what, as far as the words show it without any reasoning."""

from collections.abc import Iterable, Iterator

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.terms import Term, key, line, polygon, whole

_FROM_FIRST = ("Perpendicular", "Parallel", "Altitude", "Median", "Symmedian", "LineThrough")
_THROUGH_ALL = ("line", "DiameterCircle", "CircleThrough", "TangentCircle")
_OF_POLYGON = ("circle", "circumcircle", "arc")
# Two things that are made by one of these calls need not be the same.
_SEVERAL = frozenset(
    {"Intersect", "On", "Free", "Inside", "TangentFrom", "ExternalTangent", "InternalTangent"}
    | {"TangentCircle", "FreeCircle", "CircleThrough", "LineThrough", "FreeLine", "Bisector"}
    | {"FreeRatio", "FreeLength"}
)
_TOUCHING_SIDES = ("Incircle", "Excircle", "Mixtilinear", "ExMixtilinear")


def corners_of(circle: Term) -> tuple[Term, ...]:
    """Of the polygon that a circle is drawn around, if it is."""
    is_around = circle.head in _OF_POLYGON and circle.parts[0].head == "polygon"
    return circle.parts[0].parts if is_around else ()


def sides_of(shape: Term) -> list[tuple[Term, Term]]:
    """A triangle's side comes in the place of the corner opposite."""
    corners = shape.parts
    sides = list(zip(corners, corners[1:] + corners[:1], strict=True))
    return sides[1:] + sides[:1] if len(sides) == 3 else sides


class Incidence:
    def __init__(self, facts: Iterable[Term] = ()) -> None:
        self._values: dict[Term, Term] = {}
        self._on: list[tuple[Term, Term]] = []
        self._touching: list[tuple[Term, Term]] = []
        for each in facts:
            self.add(each)

    def add(self, fact: Term) -> None:
        match fact.head, fact.parts:
            case "same", (name, value) if name.is_name and name not in self._values:
                if name not in terms.walk(self.value(value)):
                    self._values[name] = value
            case "on", (point, curve):
                self._on.append((point, curve))
            case "tangent", (one, other):
                self._touching.append((one, other))
            case "cyclic", points:
                circle = Term("circumcircle", (polygon(*points),), "circle")
                self._on += [(point, circle) for point in points]

    def value(self, thing: Term) -> Term:
        while thing in self._values:
            thing = self._values[thing]
        return thing

    def _unique(self, thing: Term) -> Term:
        """Its value, as far as that tells it from all other things."""
        while (value := self._values.get(thing)) and not any(
            each.head in _SEVERAL and (each.head != "Bisector" or each.parts[1:])
            for each in terms.walk(value)
        ):
            thing = value
        return thing

    def is_same(self, one: Term, other: Term) -> bool:
        """Segments count as their lines, and arcs as their circles."""
        one, other = self._carrier(one), self._carrier(other)
        corners, others = {*corners_of(one)}, {*corners_of(other)}
        return key(one) == key(other) or len(corners & others) > 2

    def is_one_curve(self, one: Term, other: Term) -> bool:
        """Whether one of two lines, or of two circles, is named by points of the other."""
        pairs = ((self._carrier(a), b) for a, b in ((one, other), (other, one)))
        named = ((a.parts if a.head == "line" else corners_of(a), b) for a, b in pairs)
        return any(points and all(self.lies(e, b) for e in points) for points, b in named)

    def _carrier(self, curve: Term) -> Term:
        curve = whole(self._unique(curve))
        match curve.head, curve.parts:
            case "minor_arc" | "major_arc", (_, circle):
                return self._carrier(circle)
            case "arc_without", (ends, point):
                return Term("circle", (polygon(*ends.parts, point),), "circle")
        return curve

    def lies(self, point: Term, curve: Term) -> bool:
        """On the whole line or circle."""
        carrier, value = self._carrier(curve), key(self._unique(point))
        defining = self._defining_points(self.value(carrier))
        if any(value == key(self._unique(each)) for each in defining):
            return True
        return any(self.is_same(each, carrier) for each in self._curves_through(point))

    def _defining_points(self, curve: Term) -> tuple[Term, ...]:
        if curve.head in (*_FROM_FIRST, "TangentAt", "TangentFrom"):
            return curve.parts[:1]
        if curve.head in ("Bisector", "ExternalBisector", "Trisector") and not curve.parts[1:]:
            return curve.parts[0].parts[1:2]
        if curve.head == "circle" and curve.parts[1:]:
            return curve.parts[1:]
        return curve.parts if curve.head in _THROUGH_ALL else corners_of(curve)

    def _curves_through(self, point: Term) -> Iterator[Term]:
        yield from (curve for each, curve in self._on if each == point)
        made = self.value(point)
        match made.head, made.parts:
            case "MidPoint", (a, b):
                yield line(a, b)
            case "Foot", (source, curve):
                yield curve
                yield from (Term(head, (source, curve)) for head in ("Altitude", "Perpendicular"))
            case "Antipode", (_, curve):
                yield curve
            case "Intersect" | "Contact" | "On" | "MidPoint", curves:
                yield from curves

    def meet(self, one: Term, other: Term) -> bool:
        points = (*(each for each, _ in self._on), *corners_of(self._carrier(one)))
        return self.touch(one, other) or any(
            self.lies(e, one) and self.lies(e, other) for e in points
        )

    def touch(self, one: Term, other: Term) -> bool:
        return self._touches(one, other) or self._touches(other, one)

    def _touches(self, one: Term, other: Term) -> bool:
        if any(self.is_same(a, one) and self.is_same(b, other) for a, b in self._touching):
            return True
        made = self.value(one)
        if made.head in _TOUCHING_SIDES:
            (shape,), is_mixed = made.parts, "Mixtilinear" in made.head
            touched = [line(*ends) for ends in sides_of(shape)][is_mixed:]
            touched += [Term("circle", (shape,), "circle")] * is_mixed
            return any(self.is_same(each, other) for each in touched)
        is_tangent = "Tangent" in made.head
        return is_tangent and any(self.is_same(each, other) for each in made.parts)

    def is_evident(self, fact: Term) -> bool:
        """Whether it goes without saying. A segment's bounds do so only for its own points."""
        match fact.head, fact.parts:
            case "on", (point, curve) if curve.head in ("side", "ray", "extension") or (
                self.value(curve).kind == "arc"
            ):
                is_within = any(key(each) == key(curve) for each in self._curves_through(point))
                middle = terms.point("MidPoint", *curve.parts)
                is_middle = curve.head == "side" and key(self.value(point)) == key(middle)
                return (
                    is_within or is_middle or (curve.head != "extension" and point in curve.parts)
                )
            case "on", (point, curve):
                return self.lies(point, curve)
            case "tangent", (one, other):
                is_bounded = "side" in (one.head, other.head) and "Excircle" in (
                    self.value(each).head for each in (one, other)
                )
                return self.touch(one, other) and not is_bounded
            case "internally", (one, other):
                made = {self.value(each).head for each in (one, other)}
                return "Mixtilinear" in made and self.touch(one, other)
            case "same" | "equal", (one, other):
                return key(self._unique(one)) == key(self._unique(other))
            case "cyclic", points:
                circle = Term("circle", (polygon(*points[:3]),), "circle")
                return all(self.lies(each, circle) for each in points[3:])
        return False
