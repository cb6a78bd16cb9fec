"""Goals, assumptions and conditions as clauses. Each wording is equivalent to its claim."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from tgfast.language import describe
from tgfast.language.curves import Line
from tgfast.language.facts import Condition, Goal, Inequality, Position, Predicate, Question
from tgfast.language.incidence import radii_of
from tgfast.language.notation import write_points
from tgfast.language.validation import groups_of
from tgfast.report.document import is_in_words
from tgfast.report.statement.curve_words import CurveWords, is_round
from tgfast.report.statement.definitions import OPENING_ROLES, Definition, define
from tgfast.report.statement.phrases import (
    Formula,
    Name,
    Part,
    Phrase,
    Several,
    joined,
    listed,
    say,
)
from tgfast.report.statement.setting import Structure

TANGENT = "{} is tangent to {}"
FIND = "find {}"
_LONGEST_INLINED = 7  # words of a definition that takes its point's place in a claim


def word_claim(claim: Goal | Condition, curves: CurveWords) -> Phrase | None:
    """None if it cannot be said without a hidden point."""
    if isinstance(claim, Predicate):
        return curves.first(_wordings(claim, curves))
    if isinstance(claim, Position):
        return curves.first([_position(claim, curves)])
    if is_distinctness(claim):
        return curves.first([say("{} ≠ {}", *claim.points)])
    text = describe(claim).removeprefix("find ")
    greater, sign, less = text.partition(" > ")
    if sign and less[:1].isdigit() <= greater[:1].isdigit():  # as in AB < AC, but ∠A > 60°
        text = f"{less} < {greater}"
    formula = Formula(text, claim.points)
    return curves.first([say(FIND if isinstance(claim, Question) else "{}", formula)])


def is_distinctness(claim: Goal | Condition) -> bool:
    if not isinstance(claim, Inequality):
        return False
    return len(claim.points) == 2 and claim.terms[0][0] > claim.exceeds == 0


def _position(position: Position, curves: CurveWords) -> Phrase:
    points, problem = position.points, curves.setting.problem
    if position.name == "same_way" and (along := _along(points, curves)):
        return along
    if position.name == "between" and not _is_line(points, curves):
        template = "the projection of {} onto {} lies inside that segment"
        return say(template, points[1], Name(points[::2]))
    others = problem.conditions if position in problem.conditions else problem.observations
    acute = (each.points for each in others if each == Position("acute", each.points))
    if position.name == "acute" and len({a[1] for a in acute if {*a} == {*points}}) == 3:
        return say("triangle {} is acute", curves.figure(points))
    if position.name == "convex" and len(points) == 3:
        return say("{} is a triangle", Name(points))
    return _from_table(position)


def _from_table(claim: Predicate | Position) -> Phrase:
    """In the words of its record, or else as a formula."""
    kind, text = claim.kind, claim.kind.english or claim.kind.notation
    template, fields = kind.fields(text, claim.points)
    if not is_in_words(template, fields):
        return say("{}", Formula(describe(claim), claim.points))
    return say(template, *(listed(points) if mark else Name(points) for mark, points in fields))


def _is_line(points: Sequence[str], curves: CurveWords) -> bool:
    """By construction or by assumption, so in every figure."""
    problem = curves.setting.problem
    facts = (each for each in problem.hypotheses if isinstance(each, Predicate))
    stated = Structure(facts, curves.setting.points)
    return stated.line(*points[:2]).issuperset(points) or any(
        isinstance(goal, Predicate) and goal.name == "coll" and {*goal.points} >= {*points}
        for goal in problem.goals
        if Position("between", tuple(points)) in problem.observations
    )


def _along(points: tuple[str, ...], curves: CurveWords) -> Phrase | None:
    """Two vectors that make an acute angle, if they are parallel by construction."""
    (a, b, c, d), structure = points, curves.structure
    first, second = structure.line(a, b), structure.line(c, d)
    if first == second and (a == c or b == d):
        origin, *ends = (a, b, d) if a == c else (b, a, c)
        older, newer = curves.setting.in_order(ends)
        return say("{} lies on ray {}", newer, Name((origin, older)))
    if first == second and (a == d or b == c):
        return say("{} lies between {} and {}", *((a, c, b) if a == d else (b, a, d)))
    if first == second or second in structure.lines_at(first, right_angle=False):
        return say("the vectors {} and {} point the same way", Name((a, b)), Name((c, d)))
    return None


def _wordings(fact: Predicate, curves: CurveWords) -> Iterator[Phrase]:
    points = fact.points
    match fact.name:
        case "coll":
            yield from _collinear(points, curves)
        case "cyclic":
            yield from _concyclic(points, curves)
        case "perp" | "para":
            yield from _directions(fact, curves)
        case "cong":
            yield say("{} = {}", *sorted(_segment(ends, points) for ends in groups_of(2, points)))
            yield from _equidistant(radii_of(fact), curves)
        case "midp":
            yield say("{} is the midpoint of {}", points[0], curves.figure(points[1:]))
            yield from _bisected(points, curves)
        case "rconst" if fact.value is not None:
            sides = zip(fact.value.as_integer_ratio()[::-1], groups_of(2, points), strict=True)
            multiples = (f"{n} {write_points(ends)}".removeprefix("1 ") for n, ends in sides)
            yield say("{}", Formula(" = ".join(multiples), points))
        case "eqangle":
            yield from _equal_angles(points, curves)
            yield _from_table(fact)
        case _:
            yield _from_table(fact)


def _segment(ends: tuple[str, ...], points: tuple[str, ...]) -> Name:
    """A shared end comes first, as in MP = MQ."""
    return Name(tuple(sorted(ends, key=lambda end: (-points.count(end), end))), "length")


def _collinear(points: tuple[str, ...], curves: CurveWords) -> Iterator[Phrase]:
    setting, structure = curves.setting, curves.structure
    ordered = setting.in_order(points)
    if len(points) == 3 and set(ordered[:2]) <= set(setting.triangle):
        yield say("{} lies on {}", ordered[2], curves.line(*ordered[:2]).as_locus())
    yield say("{} are collinear", listed(sorted(points)))
    for point in ordered[::-1] if len(points) == 3 else ():
        a, b = (other for other in ordered if other != point)
        if not structure.apart(a, b) or point in structure.line(a, b):
            continue
        if all(len(structure.rim(centre, point)) > 1 for centre in (a, b)):
            yield say(TANGENT, curves.circle(a, point), curves.circle(b, point))
        line, inlined = curves.line(a, b), _inlined(point, points, curves)
        if inlined and inlined.role == "crossing" and not set(setting.triangle) >= {a, b}:
            yield concurrent((*inlined.phrase.slots, line))
        elif inlined and inlined.role == "midpoint":
            yield say("{} bisects segment {}", line.as_subject(), *inlined.phrase.slots)
        yield from _lying_on(point, line.as_locus(), points, curves)


def _concyclic(points: tuple[str, ...], curves: CurveWords) -> Iterator[Phrase]:
    ordered = curves.setting.in_order(points)
    splits = [
        (point, [other for other in ordered if other != point])
        for point in (ordered[::-1] if len(points) == 4 else ())
    ]
    splits = [(point, rest) for point, rest in splits if curves.structure.is_triangle(*rest)]
    for point, rest in splits:
        if set(rest) == set(curves.setting.triangle):
            yield say("{} lies on {}", point, curves.circle_through(*rest))
    yield say("{} are concyclic", listed(sorted(points)))
    for point, rest in splits:
        yield from _lying_on(point, curves.circle_through(*rest), rest, curves)


def _directions(fact: Predicate, curves: CurveWords) -> Iterator[Phrase]:
    pairs = groups_of(2, fact.points)
    for radius, ends in permutations(pairs) if fact.name == "perp" else ():
        for centre, point in permutations(radius):
            circle = curves.classical_circle(centre, point)
            if point in curves.structure.line(*ends) and (circle or not curves.has(centre)):
                line = curves.line(*ends).as_subject()
                yield say(TANGENT, line, circle or curves.circle(centre, point))
    first, second = (curves.line(*ends) for ends in pairs)
    if isinstance(first, Name) and isinstance(second, Name):
        sign = "⟂" if fact.name == "perp" else "∥"
        yield say(f"{{}} {sign} {{}}", *sorted((first, second)))
    word = "perpendicular" if fact.name == "perp" else "parallel"
    yield say(f"{{}} is {word} to {{}}", first.as_subject(), second)


def _equidistant(radii: tuple[str, ...], curves: CurveWords) -> Iterator[Phrase]:
    if not radii:
        return
    setting, centre = curves.setting, radii[0]
    for point, known in permutations(setting.in_order(radii[1:])[::-1]):
        circle, inputs = curves.circle(centre, known), setting.makers[point].inputs
        if setting.construction_of(point) == "NearestTouch" and inputs[2:] == (centre, known):
            yield say(TANGENT, curves.circle(*inputs[:2]), circle)
        elif setting.construction_of(point) == "Foot" and inputs[1] == centre:
            yield say(TANGENT, curves.line(*inputs[::2]).as_subject(), circle)
        if len(curves.structure.rim(centre, known)) > 1 or known in setting.contacts:
            yield from _lying_on(point, circle, (), curves)


def _bisected(points: tuple[str, ...], curves: CurveWords) -> Iterator[Phrase]:
    middle, *ends = points
    inlined = _inlined(middle, (), curves)
    crossing = inlined.phrase.slots if inlined and inlined.role == "crossing" else ()
    for first, second in permutations(crossing, 2):
        if isinstance(first, Name) and set(ends) <= curves.structure.line(*first.points):
            yield say("{} bisects segment {}", second.as_subject(), curves.figure(ends))


def _equal_angles(points: tuple[str, ...], curves: CurveWords) -> Iterator[Phrase]:
    """With three lines through one point, they say that a line is a tangent or an axis."""
    pairs = groups_of(2, points)
    lines = [curves.structure.line(*ends) for ends in pairs]
    for a, b, c, d in ((0, 1, 2, 3), (1, 0, 3, 2)):
        if lines[b] == lines[c] and lines[a] != lines[d] and lines[a] & lines[b] & lines[d]:
            first, axis, second = (curves.line(*pairs[at]) for at in (a, b, d))
            if isinstance(first, Name) and isinstance(second, Name):
                arms = sorted((first, second))
                yield say("lines {} and {} are symmetric about {}", *arms, axis)
    for a, b, c, d in ((0, 1, 2, 3), (1, 0, 3, 2), (2, 3, 0, 1), (3, 2, 1, 0)):
        meets = (lines[a] & lines[b] & lines[c], lines[b] & lines[d], lines[c] & lines[d])
        if all(len(each) == 1 for each in meets):
            corners = [point for each in meets for point in each]
            if curves.structure.is_triangle(*corners):
                line = curves.line(*pairs[a]).as_subject()
                yield say(TANGENT, line, curves.circle_through(*corners))
    for order in ((0, 1, 2, 3), (0, 2, 1, 3)):
        angles = [_angle(lines[order[at]], lines[order[at + 1]], curves) for at in (0, 2)]
        if angles[0] and angles[1]:
            yield say("∡{} = ∡{}", angles[0], angles[1])


def _angle(first: Line, second: Line, curves: CurveWords) -> Name | None:
    for vertex in curves.usable(first & second) if first != second else ():
        arms = [
            [end for end in curves.usable(line) if curves.structure.apart(end, vertex)]
            for line in (first, second)
        ]
        if all(arms):
            return Name((arms[0][0], vertex, arms[1][0]))
    return None


def _lying_on(
    point: str, curve: Part, fellows: Sequence[str], curves: CurveWords
) -> Iterator[Phrase]:
    yield say("{} lies on {}", point, curve)
    if (definition := _inlined(point, fellows, curves)) is None:
        return
    if definition.role == "crossing":
        yield say("{} meet on {}", together(definition.phrase.slots), curve)
    elif definition.is_noun and definition.phrase.word_count() <= _LONGEST_INLINED:
        yield say("{} lies on {}", definition.phrase, curve)


def _inlined(point: str, fellows: Sequence[str], curves: CurveWords) -> Definition | None:
    """The definition of a hidden point, if it may stand in a claim in the point's place.

    It may not if the claim has another point of its kind: the two are better defined together.
    """
    if curves.has(point):
        return None
    own, *others = (
        define(each, curves.setting, curves.hidden) for each in dict.fromkeys((point, *fellows))
    )
    if not own or not own.role or any(each and each.role == own.role for each in others):
        return None
    return None if own.role in OPENING_ROLES and own.needs == {*curves.setting.triangle} else own


def concurrent(lines: Sequence[Part]) -> Phrase:
    """Of three, two that are alike may meet on the third."""
    all_ = together(lines)
    for third in reversed(lines) if len(lines) == 3 and isinstance(all_, Several) else ():
        if isinstance(both := together([each for each in lines if each != third]), Phrase):
            return say("{} meet on {}", both, third.as_locus())
    return say("{} are concurrent", all_)


def with_circles_together(claim: Phrase) -> Phrase:
    """Once it is known which circles have a letter."""
    first, *rest = claim.slots or [claim]
    if isinstance(first, Several) and all(map(is_round, first.slots)):
        return replace(claim, slots=(together(first.slots), *rest))
    if not claim.template.startswith(TANGENT):
        return claim
    if isinstance(first, Name) and is_round(first) and not is_round(rest[0]):
        return claim
    pair = sorted(claim.slots[:2], key=lambda c: (is_round(c), isinstance(c, Name)))
    if not isinstance(pair[0], Name) and isinstance(both := together(pair), Phrase):
        return say(claim.template.replace(TANGENT, "{} are tangent"), both, *rest[1:])
    return replace(claim, slots=(pair[0].as_locus(), pair[1], *rest[1:]))


def together(curves: Sequence[Part]) -> Part:
    """Such as "lines AB and CD", or "line AB and the tangent at C to ω"."""
    named = [each for each in curves if isinstance(each, Name) and each.kind == "line"]
    if len(named) == len(curves):
        optional = "~" if named[0].points[0][:1].isupper() else ""
        return say(optional + "lines {}", Several(tuple(sorted(named))))
    alike = joined([each.as_subject() for each in curves])
    if alike is not None and alike.list_count() == 1:
        return alike
    # After "parallel to CD", a bare "and EF" would be misread.
    others = [each for each in curves if each not in named]
    return Several((*(say("line {}", each) for each in named), *others))
