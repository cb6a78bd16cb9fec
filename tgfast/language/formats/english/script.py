"""Writes a planned statement in the native language."""

import re
from collections.abc import Iterator, Sequence

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.discourse import Discourse, Stated
from tgfast.language.formats.english.plan import Plan, Step, is_one_of_several
from tgfast.language.formats.english.terms import MisfitError, Term, fact, key, names_in
from tgfast.language.names import spelled

VERBATIM = "native"  # the kind of a term whose head is a line of the native language

_SIGNS = {"equal": "=", "same": "=", "unequal": "!=", "differ": "!=", "less": "<", "on": "on"}
_SIGNS |= {"para": "∥", "perp": "⟂"}
_PRECEDENCE = {"+": 1, "-": 1, "·": 2, "/": 2, "^": 3}
_CALLS = {
    "circumcircle": "Circumcircle",
    "internally": "tangent_internally",
    "externally": "tangent_externally",
}
_CHOICES = {"other": "other than", "nearer": "nearer to", "farther": "farther from"}
_OBSERVED = ("convex", "between", "inside", "outside", "same_side", "opposite_side", "same_turn")
_CONDITIONS = {*_OBSERVED, "unequal", "differ", "less", "not_", "not_between", "acute", "obtuse"}
_CONDITIONS |= {"scalene", "meets", "counter_clockwise", "same_way", "noncollinear"}
_CONDITIONS |= {"alike_angles", "unlike_angles"}
_MOVING_GOALS = ("constant", "fixed_point", "fixed_line", "fixed_circle", "locus")
_NOT_CLAIMED = {"inscribed": "a polygon inscribed in another", "spread": "an angle between lines"}
_POINTS_IN_A_ROW = ("pair", "line", "polygon")


def native(term: Term) -> str:
    head, parts = term.head, term.parts
    if term.kind == VERBATIM or term.kind == "free":
        return head
    if not parts and (term.is_name or head[0].isdigit()):
        return spelled(head) if term.is_name else head
    texts = [native(each) for each in parts]
    if head in _PRECEDENCE:
        return _operation(term)
    if head in _SIGNS:
        return f" {_SIGNS[head]} ".join(texts)
    if head in _POINTS_IN_A_ROW or head == "angle":
        if all(each.is_name for each in parts):
            return "∠" * (head == "angle") + "".join(texts)
        call = {"pair": "distance", "polygon": ""}.get(head, head)
        return f"{call}({', '.join(texts)})" if call else ", ".join(texts)
    match head:
        case "turn" if all(each.head == "line" for each in parts) and (
            parts[0].parts[0] == parts[1].parts[0]
        ):
            return "∡" + native(terms.polygon(*parts[0].parts[::-1], parts[1].parts[1]))
        case "or_" | "iff":
            return f" {head.strip('_')} ".join(texts)
        case "all":
            return " and ".join(texts)
        case "not_":
            return f"not ({', '.join(texts)})"
        case "not_between":
            return f"not foot_between({', '.join(texts)})"
        case "arc_without":
            return f"arc({texts[0]}) not containing {texts[1]}"
        case "acute" | "obtuse" if parts[0].kind == "angle":
            return f"{head}(angle({texts[0][1:]}))"
    return f"{_CALLS.get(head, head)}({', '.join(texts)})"


def _operation(term: Term) -> str:
    texts, own = [], _PRECEDENCE[term.head]
    for at, part in enumerate(term.parts):
        inner = _PRECEDENCE.get(part.head, 2 if re.fullmatch("[0-9]+/[0-9]+", part.head) else 4)
        is_looser = inner < own or (inner == own and (own == 3 or (at > 0 and term.head in "-/")))
        texts.append(f"({native(part)})" if is_looser else native(part))
    sign = {"^": "^", "·": " * "}.get(term.head, f" {term.head} ")
    return sign.join(texts)


class Script:
    def __init__(self, plan: Plan, claims: Sequence[Term], discourse: Discourse) -> None:
        self._plan, self._claims, self._discourse = plan, claims, discourse
        self._inlined: dict[Term, Term] = {}
        self._given = [e.fact for e in plan.steps if isinstance(e, Stated) and e.role == "given"]

    def lines(self) -> list[str]:
        lines: list[str] = []
        presupposed: list[Term] = []
        for step in self._plan.steps:
            if isinstance(step, Step):
                lines += self._definition(step)
            elif step.role == "given":
                lines += self._assumption(step.fact)
            elif step.role == "aside":
                raise MisfitError(
                    f"`{self._text(step.fact)}` stands after the goal, so it could be a hypothesis "
                    "or a claim; put Suppose or Prove before it"
                )
            elif step.fact.head != "shape":
                presupposed.append(step.fact)
        claims = [each for each in self._claims if not self._plan.known.is_evident(each)]
        if presupposed and any(each.head in ("iff", "or_", "find") for each in claims):
            raise MisfitError(f"its goal takes `{self._text(presupposed[0])}` for granted")
        claims = [*{key(each): each for each in (*(claims or self._claims), *presupposed)}.values()]
        return [*lines, *self._variation(), *map(self._goal, claims)]

    def _text(self, term: Term) -> str:
        return native(terms.substituted(self._simplified(term), self._inlined))

    def _simplified(self, term: Term) -> Term:
        """Within `iff` and `or`, what is evident is left out too."""
        match term.head, term.parts:
            case "all", parts:
                kept = [each for each in parts if not self._plan.known.is_evident(each)]
                parts = tuple({key(each): each for each in kept or parts}.values())
                return term._replace(parts=tuple(map(self._simplified, parts)))
            case "iff" | "or_" | "not_", parts:
                return term._replace(parts=tuple(map(self._simplified, parts)))
            case "external" | "internal", (tangent,) if len(touched := self._touched(tangent)) == 2:
                word = "same_side" if term.head == "external" else "opposite_side"
                centres = (terms.point("Center", each) for each in touched)
                return fact(word, *centres, terms.whole(tangent))
            case "in_this_order", points:
                return self._order(points)
            case "nearer" | "farther", (thing, mark) if other := self._sibling(thing):
                gaps = [Term("pair", (each, mark), "segment") for each in (thing, other)]
                return fact("less", *(gaps if term.head == "nearer" else gaps[::-1]))
            case (
                "again"
                | "nearer"
                | "farther"
                | "largest"
                | "unique"
                | "external"
                | "internal"
                | "fixed"
                | "semicircle" as word,
                _,
            ):
                raise MisfitError(f'it is not clear what "{word}" chooses among')
        return term

    def _touched(self, tangent: Term) -> list[Term]:
        said = (e.parts for e in self._plan.given if e.head == "tangent" and tangent in e.parts)
        return [*dict.fromkeys(each[each[0] == tangent] for each in said)]

    def _sibling(self, thing: Term) -> Term | None:
        """The point that it was named with, as in "E and F on BC, with E nearer to B"."""
        pairs = (each.things for each in self._discourse.mentions if len(each.things) == 2)
        return next(
            (
                e[e[0] == thing]
                for e in pairs
                if thing in e and self._plan.kind_of(thing) == "point"
            ),
            None,
        )

    def _order(self, points: tuple[Term, ...]) -> Term:
        said, things = self._plan.said, (e for m in self._discourse.mentions for e in m.things)
        circles = [each for each in things if self._plan.kind_of(each) == "circle"]
        is_round = any(all(said.lies(point, each) for point in points) for each in circles)
        is_round |= any(e.head == "cyclic" and {*points} <= {*e.parts} for e in self._claims)
        if is_round or (points[3:] and said.is_evident(fact("cyclic", *points))):
            return fact("convex", terms.polygon(*points))
        return fact("between", *points)

    def _definition(self, step: Step) -> Iterator[str]:
        (first, *others), value = step.names, terms.substituted(step.value, self._inlined)
        is_plain = not (step.is_free or step.choices or is_one_of_several(value, self._plan))
        if first.head in self._discourse.unnamed and is_plain and not others:
            self._inlined[first] = value
            return
        if value.is_name:  # a second name for the same thing
            are_named = not {first.head, value.head} & self._discourse.unnamed
            if are_named and self._plan.kind_of(first) == "point":
                raise MisfitError(f"it makes `{first.head}` and `{value.head}` one point")
            self._inlined[first] = value
            return
        text = (
            f"line({', '.join(map(native, value.parts))})"
            if value.head in ("line", "pair") and self._plan.kind_of(first) == "line"
            else native(value)
        )
        for choice in step.choices:
            text += " " + " ".join(
                [_CHOICES.get(choice.head, choice.head), *map(self._text, choice.parts)]
            )
        yield f"{', '.join(map(native, step.names))} = {text}"

    def _assumption(self, claim: Term) -> Iterator[str]:
        if claim.kind == VERBATIM:
            yield claim.head
        elif claim.head == "shape":
            shape = claim.parts[0]
            is_cyclic = fact("cyclic", *shape.parts) in self._plan.given
            if is_cyclic:  # a cyclic quadrilateral has its corners in this order
                yield f"where convex({self._text(shape)})"
        elif claim.head != "or_" or not {*map(key, claim.parts)} & {*map(key, self._given)}:
            is_condition = self._simplified(claim).head in _CONDITIONS
            yield f"{'where' if is_condition else 'assume'} {self._text(claim)}"

    def _goal(self, claim: Term) -> str:
        for each in terms.walk(claim):
            if each.head in _NOT_CLAIMED:
                raise MisfitError(f"{_NOT_CLAIMED[each.head]} is not read in this place")
        if claim.kind == VERBATIM:
            return claim.head
        if claim.head == "find":
            return f"find {self._text(claim.parts[0])}"
        keyword = "observe" if self._simplified(claim).head in _OBSERVED else "prove"
        return f"{keyword} {self._text(claim)}"

    def _variation(self) -> Iterator[str]:
        """What is said to vary; else what is called arbitrary; else all that is not fixed."""
        if not any(e.head in _MOVING_GOALS for claim in self._claims for e in terms.walk(claim)):
            return
        plan, marks = self._plan, self._discourse.marks
        steps = [each for each in plan.steps if isinstance(each, Step) and each.is_free]
        free = [name for each in steps for name in each.names]

        def marked(word: str) -> list[Term]:
            names = (terms.name(each) for each in self._discourse.born if (word, each) in marks)
            return [plan.stand_ins.get(each.head, each) for each in names]

        later = [e for e in free if self._discourse.born[e.head] > 0] or free[-1:]
        unfixed = [each for each in later if each not in marked("fixed")]
        said = [each for each in marked("moving") if each in free]
        if marked("moving") and not said:
            needed = self._ancestors(marked("moving"))
            said = [each for each in free if each in needed][-1:]
        moving = said + [each for each in marked("arbitrary") if each in free]
        corners = {each for shape in self._discourse.polygons[:1] for each in shape.parts}
        still = (each for each in free if each not in (*unfixed, *corners, *marked("fixed")))
        if not moving and not any(corners and plan.kind_of(each) == "point" for each in still):
            moving = unfixed
        if not moving:
            raise MisfitError("it does not say what varies")
        yield f"vary {', '.join(map(native, dict.fromkeys(moving)))}"

    def _ancestors(self, things: Sequence[Term]) -> set[Term]:
        found = {*things}
        for step in reversed(self._plan.steps):
            if isinstance(step, Step) and found & {*step.names}:
                found.update(map(terms.name, names_in(step.value)))
        return found
