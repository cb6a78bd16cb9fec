"""How each point of a problem is defined, in the contest's words, whatever language it came in.

Languages differ most in how they say circles. So a centre that only stands for its circle is no
point here, and a second intersection is the same whether one construction or two loci make it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tgfast.language.facts import Predicate
from tgfast.language.problem import Action, Call
from tgfast.propose.known.parts import Part

POINT_KINDS = (
    *("midpoint", "reflect_in_point", "foot", "reflect_in_line", "meet", "meet_again"),
    *("circles_meet_again", "circumcentre", "orthocentre", "incentre", "excentre", "centroid"),
    *("antipode", "arc_midpoint", "parallelogram", "contact", "pole"),
    *("free_on_line", "free_on_circle", "free"),
)
CURVE_KINDS = (
    *("line", "parallel", "perpendicular", "perp_bisector", "bisector", "external_bisector"),
    *("tangent_at", "circle", "diameter_circle", "centre_circle", "incircle", "excircle"),
    *("mixtilinear", "nine_point_circle"),
)
OTHER = "other"

# The kinds of a construction's points, the last for all that remain; then its curves.
_CONSTRUCTIONS = {
    "Free": "free",
    "MidPoint": "midpoint",
    "ExtendEqual": "reflect_in_point",
    "Foot": "foot",
    "Reflect": "reflect_in_line",
    "IntersectLineLine": "meet | line line",
    "Perpendicular": "meet | line perpendicular",
    "Para": "meet | line parallel",
    "IntersectLineCircleOn": "meet_again | line",
    "IntersectLineCircleOff": "meet_again | line",
    "IntersectCircleCircle": "circles_meet_again",
    "CircumscribedCircle": "circumcentre",
    "OrthoCenter": "orthocentre",
    "InCenter": "incentre",
    "ExCenter": "excentre",
    "InCircle": "contact contact contact incentre | incircle",
    "ExCircle": "contact contact contact excentre | excircle",
    "Centroid": "midpoint midpoint midpoint centroid",
    "NinePointCenter": "midpoint midpoint midpoint circumcentre",
    "MidArc": "arc_midpoint",
    "Parallelogram": "parallelogram",
    "Translate": "parallelogram",
    "TangentPoints": "contact",
    "CommonTangent": "contact",
    "CommonTangents": "contact",
    "InnerTangents": "contact",
    "NearestTouch": "contact",
    "CornerCircle": "contact contact contact circumcentre | mixtilinear",
}
_LINES = {
    **dict.fromkeys(("OnLine", "OnRay", "OnOppositeRay", "AnyPoint"), "line"),
    "OnParallel": "parallel",
    "OnPerpendicular": "perpendicular",
    "OnTangent": "tangent_at",
    "OnPerpBisector": "perp_bisector",
    "OnBisector": "bisector",
    "OnExternalBisector": "external_bisector",
    **dict.fromkeys(("OnEitherBisector", "OnMirroredLine", "OnAngleCopy", "OnAngle"), OTHER),
    **dict.fromkeys(("OnTurn", "OnTurnCopy"), OTHER),
}
_CIRCLES = {
    "OnCircumcircle": "circle",
    "OnDiameterCircle": "diameter_circle",
    **dict.fromkeys(("AtDistance", "AtRatio", "AtProportion"), "centre_circle"),
    **dict.fromkeys(("SeeingAngle", "OnApollonius", "OnRatio"), OTHER),
}
# Where a construction has the centre of a circle among its inputs.
_CENTRES = {
    **dict.fromkeys(("AnyArc", "MidArc", "IntersectLineCircleOn", "IntersectLineCircleOff"), (2,)),
    **dict.fromkeys(("IntersectCircleCircle", "NearestTouch", "CommonTangent"), (0, 2)),
    **dict.fromkeys(("CommonTangents", "InnerTangents"), (0, 2)),
    **dict.fromkeys(("OnTangent", "TangentPoints"), (1,)),
    "OnCircle": (0,),
    "CornerCircle": (3,),
}
_CIRCLE_ABOUT = {
    "CircumscribedCircle": "circle",
    "CornerCircle": "mixtilinear",
    "MidPoint": "diameter_circle",
    "NinePointCenter": "nine_point_circle",
    **dict.fromkeys(("InCenter", "InCircle"), "incircle"),
    **dict.fromkeys(("ExCenter", "ExCircle"), "excircle"),
}


class Definition(NamedTuple):
    point: str
    kind: str  # one of POINT_KINDS, or OTHER
    curves: tuple[str, ...]  # those that it is defined by
    parents: frozenset[str]  # the points that it is made from


class Definitions:
    """Of the points that a statement in words would name, after the opening."""

    def __init__(self, part: Part) -> None:
        self._part, problem = part, part.problem
        self._makers = {point: action for action in problem.actions for point in action.outputs}
        self.opening = problem.actions[0].outputs
        self._centres = {
            call.inputs[at]
            for action in problem.actions
            for call in action.calls
            for at in _CENTRES.get(call.construction, ())
        }
        self._centres |= {point for point in part.facts if self._circle_about(point) == "circle"}
        self._hidden = set(part.facts) - set(self._named()) - set(self.opening)
        shown = [point for point in part.facts if point not in {*self._hidden, *self.opening}]
        self.points = [self._definition(point) for point in shown]

    @property
    def goal_curves(self) -> list[str]:
        """With the curves that meet or touch at a point which the goal does not name."""
        curves = []
        for goal in self._part.problem.goals:
            name = goal.name if isinstance(goal, Predicate) else ""
            curves += {"coll": ["line"], "cyclic": ["circle"]}.get(name, [])
            curves += ["line"] * 2 * (name in ("perp", "para"))
            for point in self._hidden.intersection(goal.points):
                is_centre = point in self._centres
                curves += [self._circle_about(point)] if is_centre else []
        return curves

    @property
    def goal_points(self) -> frozenset[str]:
        points = [
            p for goal in (*self._part.problem.goals, *self._part.subject) for p in goal.points
        ]
        return self._shown(points)

    def _named(self) -> Iterator[str]:
        """The points that are more than the centre of a circle, or than a mark on a curve."""
        problem = self._part.problem
        for action in problem.actions:
            for call in action.calls:
                centres = self._centre_slots(call)
                inputs = (p for at, p in enumerate(call.inputs) if at not in centres)
                yield from (point for point in inputs if point not in problem.unnamed)
        for claim in (*problem.goals, *problem.assumptions, *self._part.subject):
            implied = (p for p in claim.points if p in problem.unnamed and p in self._centres)
            yield from set(claim.points).difference(implied)
        yield from (p for p in self._centres if self._circle_about(p) == "centre_circle")

    def _centre_slots(self, call: Call) -> tuple[int, ...]:
        if call.construction == "Foot" and self._is_contact(call):
            return (1,)
        if self._is_tangent(call):
            return (1, 2) if call.inputs[0] not in call.inputs[1:2] else (2,)
        return _CENTRES.get(call.construction, ())

    def _is_contact(self, foot: Call) -> bool:
        start, centre, end = foot.inputs
        is_touching = self._circle_about(centre) in ("incircle", "excircle")
        return is_touching and {start, end} <= set(self._makers[centre].inputs)

    def _is_tangent(self, call: Call) -> bool:
        """A perpendicular to a radius at its end."""
        if call.construction != "OnPerpendicular":
            return False
        point, *ends = call.inputs
        return point in ends and bool(self._centres.intersection(ends) - {point})

    def _circle_about(self, centre: str) -> str:
        action = self._makers[centre]
        is_centre = centre == action.outputs[-1] and len(action.calls) == 1
        return _CIRCLE_ABOUT.get(action.calls[0].construction if is_centre else "", "centre_circle")

    def _shown(self, points: tuple[str, ...] | list[str]) -> frozenset[str]:
        """In place of a hidden point, those that it is made from."""
        groups = (self._shown(self._makers[p].inputs) if p in self._hidden else {p} for p in points)
        return frozenset().union(*groups)

    def _definition(self, point: str) -> Definition:
        action = self._makers[point]
        circles = [
            self._circle_about(call.inputs[at])
            for call in action.calls
            if call.construction != "OnTangent"
            for at in _CENTRES.get(call.construction, ())
        ]
        entry = _CONSTRUCTIONS.get(action.calls[0].construction) if not action.calls[1:] else None
        if entry:
            kinds, _, own = (each.split() for each in entry.partition("|"))
            kind, curves = kinds[min(action.outputs.index(point), len(kinds) - 1)], own + circles
        else:
            kind, curves = self._on_loci(action, circles)
        inputs = action.calls[0].inputs
        if entry == "foot" and self._is_contact(action.calls[0]):
            kind, curves = "contact", [self._circle_about(inputs[1])]
        elif kind == "reflect_in_point" and self._circle_about(inputs[1]) == "circle":
            kind = "antipode" if inputs[0] in self._makers[inputs[1]].inputs else kind
        elif kind == "meet_again" and len(set(action.inputs) & self._centres) == 1:
            (centre,) = set(action.inputs) & self._centres
            kind = "antipode" if action.inputs.count(centre) > 1 else kind
        return Definition(point, kind, tuple(curves), self._shown(action.inputs))

    def _on_loci(self, action: Action, circles: list[str]) -> tuple[str, list[str]]:
        names = [call.construction for call in action.calls]
        circles = circles + [_CIRCLES[name] for name in names if name in _CIRCLES]
        lines = [
            "tangent_at" if self._is_tangent(call) else _LINES[call.construction]
            for call in action.calls
            if call.construction in _LINES
        ]
        match sorted(lines), len(circles):
            case ["tangent_at", "tangent_at"], 0:
                return "pole", []
            case ["perp_bisector"], 1:
                return "arc_midpoint", circles
            case ["perp_bisector", "perp_bisector"], 0:
                return "circumcentre", []
            case ["parallel", "parallel"], 0:
                return "parallelogram", []
            case ["line", "perpendicular"], 0 if _is_foot(action):
                return "foot", []
        kinds = {(1, 0): "free_on_line", (0, 1): "free_on_circle", (2, 0): "meet"}
        kinds |= {(1, 1): "meet_again", (0, 2): "circles_meet_again"}
        return kinds.get((len(lines), len(circles)), OTHER), lines + circles


def _is_foot(action: Action) -> bool:
    one, other = (set(call.inputs[-2:]) for call in action.calls)
    return one == other
