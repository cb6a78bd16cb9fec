"""Moving figures: what moves with the points that vary, and claims that something stays fixed.

Such a claim follows from a plain one: that an object made of fixed points will do, or that a few
positions agree.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import takewhile

from tgfast.language.authored import Fixed, Sought
from tgfast.language.branches import branch_of
from tgfast.language.curves import Circle, Line
from tgfast.language.errors import InputError
from tgfast.language.facts import Claim, Predicate, different, renamed
from tgfast.language.loci import has_free_points, is_loose
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering.claims import tangent
from tgfast.language.lowering.draft import HERE, Curve, Draft, Statements, Thing, points_of
from tgfast.language.lowering.quantities import equal
from tgfast.language.polynomials import Atoms, Quotient
from tgfast.language.problem import Action, Call, Problem

_TWO_EQUATIONS = ("midp", "same", "circle", "simtri")


def varying(draft: Draft) -> list[str]:
    """The points with a freedom that move: those that `vary` names, and those tied to them.

    An assumption ties its last such point to the others. It ties an earlier one only if nothing
    could move without that.
    """
    order = [point for point in draft.builder.points if is_free(draft, point)]
    moving = set(draft.varied)
    ties = [
        (each, _ancestors(draft, each.points))
        for _, each in draft.supposed
        if isinstance(each, Claim)
    ]
    while True:
        tied = [(each, [p for p in order if p in ours]) for each, ours in ties if ours & moving]
        fellows = {other for point in moving for other in draft.action_of(point).outputs}
        more = {points[-1] for _, points in tied} - fellows
        freedom = sum(1 + has_free_points(draft.action_of(p).calls[0]) for p in moving)
        if not more and freedom <= sum(_equations(claim) for claim, _ in tied):
            resting = [p for p in order if p not in moving and any(p in ours for _, ours in tied)]
            more = set(resting[-1:])
        if not more:
            return [point for point in draft.builder.points if point in moving]
        moving.update(other for point in more for other in _moving_with(draft, point))


def freedoms(draft: Draft, name: str, clause: int) -> list[str]:
    """What `vary` sets moving for this name, which that clause gave."""
    point = draft.known.get(name, "")
    free = [point] if point and is_free(draft, point) else free_in_clause(draft, clause)
    if not point:  # a curve keeps its freedom when its centre gets a name
        made = (p for each in draft.definitions if each.clause == clause for p in each.outputs)
        free = [p for p in made if is_free(draft, p)]
    if not free:
        raise InputError(f"`{name}` has no freedom; vary what it is made from")
    fellows = [
        p for d in draft.definitions if d.clause == clause for p in d.outputs if p not in free
    ]
    if point in draft.made and any(
        p in draft.known.values() and p != point and _ancestors(draft, [p]) & {*free}
        for p in fellows
    ):
        raise InputError(f"other corners of its shape are made from `{name}`; define it by itself")
    return free


def _moving_with(draft: Draft, point: str) -> list[str]:
    """A named point that is free, or else the free points that its definition made."""
    if not draft.is_unnamed(point) and is_free(draft, point):
        return [point]
    return free_in_clause(draft, next(d.clause for d in draft.definitions if point in d.outputs))


def free_in_clause(draft: Draft, clause: int) -> list[str]:
    made = (point for each in draft.definitions if each.clause == clause for point in each.outputs)
    return [point for point in made if draft.is_unnamed(point) and is_free(draft, point)]


def is_free(draft: Draft, point: str) -> bool:
    is_stated = draft.builder.points.get(point) is False and point not in draft.constants
    return is_stated and is_loose(draft.action_of(point))


def _equations(claim: Claim) -> int:
    if not isinstance(claim, Predicate):
        return 1
    beyond = len(claim.points) - claim.kind.fixed_by
    return beyond if claim.kind.fixed_by else 1 + (claim.name in _TWO_EQUATIONS)


def _ancestors(draft: Draft, points: Iterable[str]) -> set[str]:
    found = set(points)
    for action in reversed(draft.builder.actions):
        if found.intersection(action.outputs):
            found.update(*map(draft.inputs_of, action.outputs))
    return found


def _motion(draft: Draft) -> Problem:
    """The part of the problem that moves. Its actions take the fixed points for given."""
    moving, actions, stated = set(varying(draft)), [], [each for _, each in draft.supposed]
    for action in draft.builder.actions:
        own = [point for point in action.outputs if point in moving]
        if moving.intersection(draft.inputs_of(action.outputs[0]) if action.outputs else ()) or (
            own and len(own) == len(action.outputs)
        ):
            actions.append(action)
            moving.update(action.outputs)
        elif own:  # some corners of a shape
            actions += [Action((point,), (Call("Free"),), action.origin) for point in own]
            stated += [*action.facts, *branch_of(action)]
    stated = [each for each in stated if moving.intersection(each.points)]
    return Problem(
        draft.builder.name,
        (*actions,),
        assumptions=tuple(each for each in stated if isinstance(each, Claim)),
        conditions=tuple(each for each in stated if not isinstance(each, Claim)),
    )


def fixed_points_on(draft: Draft, subject: Thing) -> list[str]:
    """Those that do not count as the fixed point of a curve, since they define it."""
    if not isinstance(subject, Curve):
        return []
    moving = _motion(draft).points
    return [p for p in subject.through if p not in moving and not draft.is_unnamed(p)]


def sought(draft: Draft, kind: Fixed, subject: str | Curve | Quotient) -> Sought:
    measured: str | Line | Circle | Quotient
    if not isinstance(subject, Curve):
        measured = subject
    elif subject.is_line:
        measured = Line(on.ends(draft, subject))
    elif subject.locus.construction in ("OnCircumcircle", "OnDiameterCircle"):
        measured = Circle(subject.locus.inputs)
    else:
        centre, rim = on.radius(draft, subject)
        measured = Circle((rim,), centre)
    motion = _motion(draft)
    fixed: dict[str, str | Circle] = {
        n: p for n, p in draft.known.items() if p not in motion.points
    }
    for name, thing in draft.things.items():
        is_circle = isinstance(thing, Curve) and not thing.is_line and thing.through
        if is_circle and isinstance(thing, Curve) and {*points_of(thing)}.isdisjoint(motion.points):
            fixed[name] = Circle(thing.through, thing.centre)
    return Sought(kind, measured, motion, fixed, draft.builder.unit)


def moving_names(draft: Draft) -> list[str]:
    """What the author has named that moves by a freedom of its own, and not only with others."""
    motion = _motion(draft).points
    free = {p for p in motion if is_free(draft, p)}
    own = [name for name, point in draft.known.items() if point in free]
    unnamed = {point for point in free if draft.is_unnamed(point)}
    return own + [name for name, thing in draft.things.items() if unnamed & {*points_of(thing)}]


def check_moves(draft: Draft, subject: Thing) -> None:
    if not draft.varied:
        raise InputError("nothing moves; say what does, as in `vary P`")
    if {*points_of(subject)}.isdisjoint(_motion(draft).points):
        raise InputError("this is made of fixed points alone, so the claim says nothing")


def by_witness(draft: Draft, kind: Fixed, subject: Thing, witness: Thing) -> Statements:
    """What says that this fixed object is the one that was claimed to exist."""
    if not {*points_of(witness)}.isdisjoint(_motion(draft).points):
        raise InputError("the fixed object is made of points that move")
    match kind, subject, witness:
        case "constant", Quotient() as value, Quotient() as fixed:
            atoms = Atoms()
            return equal(draft, atoms, atoms.adopted(value), atoms.adopted(fixed), False)
        case "point", str(point), str(fixed_point):
            return [Predicate("same", (point, fixed_point))]
        case "point", Curve() as curve, str(fixed_point):
            draft.suppose(*(different(fixed_point, p) for p in fixed_points_on(draft, curve)))
            return on.lies_on(draft, fixed_point, curve)
        case _, str(point), Curve() as curve if kind in (
            "locus",
            "line" if curve.is_line else "circle",
        ):
            return on.lies_on(draft, point, curve)
        case "tangent", Curve() as curve, Curve(False) as circle:
            return tangent(draft, curve, circle)
    raise InputError("the fixed object is not of the kind that is claimed")


def by_positions(draft: Draft, kind: Fixed, subject: Thing) -> Statements:
    """What says that enough positions agree. Not every claim can be put so."""
    match kind, subject:
        case "constant", Quotient() as value:
            atoms, (moved,) = Atoms(), _positions(draft, 1)
            return equal(draft, atoms, atoms.adopted(value), atoms.adopted(value, moved), False)
        case "point" | "line" | "circle", str(point):
            name, count = {"point": ("same", 1), "line": ("coll", 2), "circle": ("cyclic", 3)}[kind]
            return [Predicate(name, (point, *(moved(point) for moved in _positions(draft, count))))]
        case "point", Curve() as curve:
            fixed = fixed_points_on(draft, curve)
            room = (2 if curve.is_line else 3) - len(fixed)
            if room < 2:  # one more fixed point would fix all of it
                (moved,) = _positions(draft, 1)
                points = on.spanning_points(draft, curve.renamed(moved), len(fixed) + 1)
                return on.lies_on(draft, next(p for p in points if p not in fixed), curve)
            if room == 2:
                others = [on.whole(curve).renamed(moved) for moved in _positions(draft, 2)]
                again = [different(HERE, point) for point in fixed]
                return on.lies_on(draft, on.place(draft, others, again), curve)
    raise InputError("this claim cannot be proved by comparing positions")


def _positions(draft: Draft, count: int) -> list[Callable[[str], str]]:
    """Further positions of all that moves, each with the name that a point has in it."""
    motion, first = _motion(draft), varying(draft)[0]
    copies: list[dict[str, str]] = []
    for number in range(1, count + 1):
        images: dict[str, str] = {}
        copies.append(images)
        moved = _naming(images)
        for action in motion.actions:
            calls = (replace(call, inputs=(*map(moved, call.inputs),)) for call in action.calls)
            names = [draft.new_name(point + "'" * number) for point in action.outputs]
            images.update(zip(action.outputs, names, strict=True))
            draft.mentioned += names
            older = takewhile(action.outputs[0].__ne__, draft.builder.points)
            shuns = tuple(map(moved, older if action.shuns is None else action.shuns))
            unnamed = tuple(map(moved, action.unnamed))
            draft.construct(Action((*names,), (*calls,), action.origin, False, unnamed, shuns))
        draft.suppose(*(renamed(each, moved) for each in motion.assumptions + motion.conditions))
        others: Collection[str] = (first, *(each[first] for each in copies[:-1]))
        draft.suppose(*(different(images[first], other) for other in others))
    return [*map(_naming, copies)]


def _naming(images: dict[str, str]) -> Callable[[str], str]:
    return lambda point: images.get(point, point)
