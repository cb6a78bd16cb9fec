"""Orders the facts of a statement into constructions. What no construction makes true is assumed.

A thing is defined as soon as the facts determine it. When none is, the first thing of the text that
waits for no other is chosen freely.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.discourse import Discourse, Stated
from tgfast.language.formats.english.incidence import Incidence
from tgfast.language.formats.english.loci import Solution, far_end, solve
from tgfast.language.formats.english.terms import MisfitError, Term, fact, key, names_in

_PLACING = ("on", "same", "tangent", "para", "perp", "makes", "between", "inside")
_DEFINING = ("on", "same")
_CHOOSING = ("again", "nearer", "farther", "largest")
_POLYGONS = {3: "Triangle", 4: "Quadrilateral", 5: "Pentagon", 6: "Hexagon"}
# The opening that makes a claim true, and whether it is convex. The first that fits is taken.
_OPENINGS = {
    "square": "Square",
    "rhombus": "Rhombus",
    "rectangle": "Rectangle",
    "parallelogram": "Parallelogram",
    "regular": "Regular{}",
    "acute": "AcuteTriangle",
    "cyclic": "Cyclic{}",
    "tangential": "Tangential{}",
    "convex": "Convex{}",
}
_CIRCLES_ABOUT = {"InCenter": "Incircle", "ExCenter": "Excircle", "Circumcenter": "circle"}


class Step(NamedTuple):
    names: tuple[Term, ...]
    value: Term
    choices: tuple[Term, ...] = ()  # such as `again` and `other than A`
    is_free: bool = False


class UndefinedError(MisfitError):
    def __init__(self, name: str) -> None:
        super().__init__(f"`{name}` is used, but it is never said what it is")
        self.name = name


class Plan:
    def __init__(
        self, discourse: Discourse, stated: Sequence[Stated], names: Sequence[str]
    ) -> None:
        """`names` are all that must be defined, in the order of the text."""
        self._discourse = discourse
        self._open = [*{key(each.fact): each for each in reversed(stated)}.values()][::-1]
        self._open = [each for each in self._open if not Incidence().is_evident(each.fact)]
        self._unknown = [*names]
        self.said = Incidence(each.fact for each in stated)
        self.given = [each.fact for each in stated if each.role == "given"]
        self.known = Incidence()  # by the steps so far
        self.steps: list[Step | Stated] = []
        self.stand_ins: dict[str, Term] = {}  # the point by which a free line or circle is chosen

    def kind_of(self, thing: Term) -> str:
        kinds = self._discourse.kinds_of(thing)
        if len(kinds) > 1:
            return "point" if "point" in kinds else "curve"
        return {"segment": "line", "arc": "circle"}.get(kind := next(iter(kinds)), kind)

    def make(self) -> None:
        while self._unknown:
            if not (
                self._opening()
                or self._foot()
                or self._determined()
                or self._made()
                or self._free()
            ):
                raise UndefinedError(self._unknown[0])
            self._settle()

    def _is_ready(self, term: Term, *unknowns: str) -> bool:
        return all(each in unknowns or each not in self._unknown for each in names_in(term))

    def _usable(self, name: str) -> list[Term]:
        """What a goal describes defines only what the goal brings in."""
        own = [e for e in self._open if name in names_in(e.fact) and self._is_ready(e.fact, name)]
        is_given = any(e.role == "given" and e.owner == name for e in self._open)
        is_given |= name in self._discourse.declared and self._is_of_hypothesis(name)
        return [each.fact for each in own if each.role == "given" or not is_given]

    def _is_of_hypothesis(self, name: str) -> bool:
        sentence = self._discourse.declared[name]
        return not any(e.sentence == sentence and e.role != "given" for e in self._open)

    def _awaited(self, name: str, *heads: str) -> list[Term]:
        """The facts that were said of it, but speak of things that are not defined yet."""
        own = (e.fact for e in self._open if e.owner == name and e.fact.head in (heads or _PLACING))
        return [each for each in own if not self._is_ready(each, name)]

    def _solution(self, name: str) -> Solution | None:
        discourse, thing = self._discourse, terms.name(name)
        if any(e.fact.head == "makes" and thing in e.fact.parts[1:] for e in self._open):
            return None
        # "Ray BI meets EF at K" says nothing of I, however well it would place it.
        is_known = name in discourse.declared or name in discourse.ends | discourse.unnamed
        is_known |= any(e.fact.head in _DEFINING and thing in e.fact.parts[:1] for e in self._open)
        if not is_known and self.kind_of(thing) == "point":
            return None
        return solve(terms.name(name), self._usable(name), self)

    def _opening(self) -> bool:
        """A polygon of new points, of which nothing else is said, comes first."""
        shapes = [each for each in self._open if each.fact.head == "shape"]
        for said in sorted(shapes, key=lambda e: [*e.fact.parts] != self._discourse.polygons[:1]):
            shape = said.fact.parts[0]
            names = [each.head for each in shape.parts]
            is_placed = any(
                e.fact.head in _DEFINING and e.fact.parts[0].head == e.owner in names
                for e in self._open
                if self.steps or e.sentence < said.sentence or self._places_corner(e.fact)
            )
            is_next = not self.steps or self._unknown[0] in names
            if {*names} <= {*self._unknown} and is_next and not is_placed:
                self._open_with(shape)
                return True
            if self._square_on(shape):
                return True
        return False

    def _square_on(self, shape: Term) -> bool:
        """A square on a side that is there."""
        square = fact("square", shape)
        if any(each.fact == square and each.role == "given" for each in self._open):
            for at in range(4):
                a, b, *new = (shape.parts * 2)[at : at + 4]
                if self._is_ready(terms.line(a, b)) and all(e.head in self._unknown for e in new):
                    self._define(Step((*new,), Term("SquareOn", (a, b))), [square])
                    return True
        return False

    def _places_corner(self, said: Term) -> bool:
        """A circle through corners of the first polygon is made from it, unless they move."""
        first = said.parts[0].head if said.parts else ""
        return said.head == "same" or ("moving", first) in self._discourse.marks

    def _open_with(self, shape: Term) -> None:
        size, given = len(shape.parts), [e.fact for e in self._open if e.role == "given"]
        claims = {
            each.head: each
            for each in given
            if each.parts == (shape,) or (each.head == "cyclic" and {*each.parts} == {*shape.parts})
        }
        word = _POLYGONS.get(size, "Polygon")
        head = next((each for each in _OPENINGS if each in claims), "")
        call = _OPENINGS[head].format(word) if head else word if size < 6 else "Polygon"
        used = [claims[each] for each in (head, "convex" * bool(head), "shape") if each in claims]
        if size == 3 and "equilateral" in claims:
            call, used = "EquilateralTriangle", [claims["equilateral"], claims["shape"]]
        self._define(Step(shape.parts, Term(call), is_free=True), used)

    def _foot(self) -> bool:
        """The altitudes AD and CF end on the sides, even where H on CF would place F as well."""
        for name in (each for each in self._unknown if each in self._discourse.ends):
            thing = terms.name(name)
            own = [
                e.fact for e in self._open if e.fact.head in _DEFINING and e.fact.parts[0] == thing
            ]
            is_alone = (
                len(own) == 1
                and self._is_ready(own[0], name)
                and ("end", name) not in self._discourse.marks
            )
            solution = solve(thing, own, self) if is_alone else None
            end = solution and solution.freedom and far_end(solution)
            if end and end.value.head != "Contact":
                self._take(name, end)
                return True
        return False

    def _determined(self) -> bool:
        for name in self._unknown:
            solution = self._solution(name)
            is_defined_later = any(
                terms.name(name) == e.parts[0] for e in self._awaited(name, "same")
            )
            is_defined_later |= bool(self._awaited(name, "nearer", "farther"))
            is_centre = any(e.parts[1].head == "Center" for e in self._awaited(name, "same"))
            if solution and not solution.freedom and (not is_defined_later or is_centre):
                self._take(name, solution)
                return True
        return False

    def _made(self) -> bool:
        """A native line, or `similarly`, which repeats all that was said before it."""
        for each in self._open:
            if each.fact.head == "makes":
                call, *names = each.fact.parts
                earlier = (self._discourse.born[name] < each.sentence for name in self._unknown)
                if self._is_ready(call) and (call.head != "similarly" or not any(earlier)):
                    self._define(Step((*names,), call, is_free=call.kind == "free"), [each.fact])
                    return True
        return False

    def _free(self) -> bool:
        solutions = {name: each for name in self._unknown if (each := self._solution(name))}
        for name in sorted(solutions, key=self._turn):
            solution = solutions[name]
            if name in self._discourse.ends:
                solution = far_end(solution) or solution
            if circle := self._known_circle(name, solution):
                solution = circle
            if solution.freedom and not self._may_be_free(name):
                continue
            if self.kind_of(terms.name(name)) != "point" and self._by_stand_in(
                name, solution, solutions
            ):
                return True
            self._take(name, solution)
            return True
        return False

    def _turn(self, name: str) -> tuple[bool, int]:
        """What moves is chosen after what stays, and before what it carries along."""
        moving = {each for mark, each in self._discourse.marks if mark == "moving"}
        is_carried = any(names_in(each) & moving - {name} for each in self._awaited(name, "equal"))
        return bool(self._awaited(name)), 2 if is_carried else name in moving

    def _may_be_free(self, name: str) -> bool:
        discourse = self._discourse
        if ("arbitrary", name) in discourse.marks or name in discourse.ends:
            return True
        owned = (each.role for each in self._open if each.owner == name)
        return name in discourse.declared and all(role == "given" for role in owned)

    def _known_circle(self, name: str, solution: Solution) -> Solution | None:
        """`(I)` is the incircle where I is the incentre, unless the text says more of it."""
        if (
            name in self._discourse.declared
            or solution.value.head != "circle"
            or not solution.freedom
        ):
            return None
        centre = self.said.value(solution.value.parts[0])
        if centre.head not in _CIRCLES_ABOUT:
            return None
        circle = Term(_CIRCLES_ABOUT[centre.head], (terms.polygon(*centre.parts),), "circle")
        self.said.add(fact("same", terms.name(name), circle))
        return Solution(circle, solution.used)

    def _by_stand_in(self, name: str, own: Solution, solutions: dict[str, Solution]) -> bool:
        """A free curve is chosen by its centre or a named point, which spares an unnamed one."""
        curve, is_circle = terms.name(name), self.kind_of(terms.name(name)) == "circle"
        given = [each.fact for each in self._open if each.role == "given"]
        touched = [
            e.parts[e.parts[0] == curve] for e in given if e.head == "tangent" and curve in e.parts
        ]
        for other, solution in solutions.items():
            thing = terms.name(other)
            if self.kind_of(thing) != "point" or other in self._discourse.unnamed:
                continue
            waits = [e for e in self._awaited(other) if not e.parts[-1].is_name]
            if fact("same", thing, terms.point("Center", curve)) in given:
                fits = own.freedom > 1 and not waits[1:] and not touched
            else:
                has_centre = is_circle and own.value.head == "circle"
                fits = fact("on", thing, curve) in given and not waits and own.freedom == 1
                fits &= solution.freedom == 1 or has_centre
                fits &= not touched
            if fits:
                self.stand_ins[name] = thing
                self._take(other, solution)
                return True
        return False

    def _take(self, name: str, solution: Solution) -> None:
        thing, value = terms.name(name), solution.value
        picking = [e for e in self._usable(name) if e.head in _CHOOSING and e.parts[0] == thing]
        choices = [Term(solution.choice)] * bool(solution.choice)
        used = [*solution.used]
        if (
            self.kind_of(thing) != "point"
            and not solution.freedom
            and is_one_of_several(value, self)
        ):
            for each in (
                e for e in self._usable(name) if e.head == "differ" and e.parts[0] == thing
            ):
                choices.append(Term("other", (terms.whole(each.parts[1]),)))
                used.append(each)
        for each in picking:
            if each.head == "largest":
                used += [each] * self._is_largest(thing, value)
                continue
            is_pair = sum(
                thing in e.things and len(e.things) == 2 for e in self._discourse.mentions
            )
            if each.head != "again" and (is_pair or not is_one_of_several(value, self)):
                continue
            if each.head != "again" or self._is_second(thing, value, choices):
                choices += [Term(each.head, each.parts[1:])] * (each.head != "again")
                used.append(each)
        twins = [e for e in self.steps if isinstance(e, Step) and key(e.value) == key(value)]
        if twins and not solution.freedom and is_one_of_several(value, self):
            if self.kind_of(thing) != "point" or name in self._discourse.unnamed:
                choices += [Term("other", twins[0].names)] * (not choices)
            elif value.head == "Contact":
                self._open.append(Stated(fact("differ", thing, *twins[0].names), "given", 0, name))
        self._define(Step((thing,), value, (*choices,), bool(solution.freedom)), used)
        self.known.add(fact("same", thing, value))

    def _is_largest(self, thing: Term, value: Term) -> bool:
        """Of the circles in an angle that touch a third, it does so on its far side."""
        rays = [each for each in value.parts if each.head == "ray"]
        if value.head != "TangentCircle" or len(rays) != 2 or rays[0].parts[0] != rays[1].parts[0]:
            return False
        corner, (circle,) = rays[0].parts[0], [each for each in value.parts if each not in rays]
        if not self.said.lies(corner, circle):
            touch = terms.point("Contact", thing, circle)
            ways = (terms.line(each, touch) for each in (terms.point("Center", thing), corner))
            self._open.append(Stated(fact("same_way", *ways), "given", 0, thing.head))
        return True

    def _is_second(self, thing: Term, value: Term, choices: list[Term]) -> bool:
        """Adds the words for "again". A line is the second if another tangent is at hand."""
        if self.kind_of(thing) == "point":
            is_round = value.head == "Intersect" and is_one_of_several(value, self)
            # `similarly` may repeat the call where its point has a name, which `again` refuses.
            is_repeated = (
                any(e.fact.head == "makes" for e in self._open)
                and thing.head not in self._discourse.unnamed
            )
            choices += [Term("again")] * (is_round and not is_repeated)
            return True
        mentioned = (e for each in reversed(self._discourse.mentions) for e in each.things)
        for other in mentioned:
            if other != thing and self.kind_of(other) == "line" and self._is_ready(other):
                fits = (
                    self.said.lies(e, other)
                    if self.kind_of(e) == "point"
                    else self.said.touch(e, other)
                    for e in value.parts
                )
                if all(fits):
                    choices.append(Term("other", (terms.whole(other),)))
                    return True
        return False

    def _define(self, step: Step, used: Sequence[Term]) -> None:
        self.steps.append(step)
        self._unknown = [each for each in self._unknown if terms.name(each) not in step.names]
        self._open = [each for each in self._open if each.fact not in used]
        for each in used:
            if each.head != "same":
                self.known.add(each)

    def _settle(self) -> None:
        """The facts whose things are all defined now."""
        ready = [each for each in self._open if self._is_ready(each.fact)]
        self._open = [each for each in self._open if each not in ready]
        for each in ready:
            # Points with names of their own are distinct anyway.
            is_idle = each.fact.head == "again" and any(
                e.head == "on" and e.parts[0] == each.fact.parts[0] for e in self.given
            )
            if not is_idle and not self.known.is_evident(each.fact):
                self.steps.append(each)
                if each.role == "given":
                    self.known.add(each.fact)


def is_one_of_several(value: Term, plan: Plan) -> bool:
    """Whether the same call could give another thing."""
    for each in terms.walk(value):
        if each.head == "Intersect" and any(plan.kind_of(part) != "line" for part in each.parts):
            return True
        if each.head in ("TangentFrom", "ExternalTangent", "InternalTangent", "TangentCircle"):
            return True
        if each.head == "Bisector" and each.parts[1:]:
            return True
    return False
