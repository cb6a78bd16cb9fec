"""How a step names what it rests on: by number, or in words if that has no number."""

from collections.abc import Iterable, Mapping, Sequence

from tgfast.language.facts import Fact, Points, Predicate
from tgfast.language.notation import describe, write_points
from tgfast.proof.steps import Step
from tgfast.report.document import Math, Prose, in_a_row
from tgfast.report.solution.chains import Move
from tgfast.report.solution.circle_names import Circles
from tgfast.report.solution.fact_kinds import isosceles_of, kind_of
from tgfast.report.solution.numbered_steps import Numbering, Role
from tgfast.report.solution.phrases import claim, hypothesis, names
from tgfast.report.solution.theorems import theorem
from tgfast.tolerances import VISIBLE

_NEEDING_GROUNDS = ("equal sines", "known sine", "power by tangent", "equal prod", "proportional")


class Citations:
    """For one numbered step, since circles gain their names as the proof goes on."""

    def __init__(
        self,
        now: int,
        numbering: Numbering,
        circles: Circles,
        numbers: Mapping[int, int],
        points: Points,
    ) -> None:
        self._now, self._numbering, self._steps = now, numbering, numbering.steps
        self._circles, self._numbers, self._points = circles, numbers, points

    def facts(self, indices: Iterable[int]) -> tuple[Fact, ...]:
        return tuple(dict.fromkeys(self._numbering.facts[index] for index in indices))

    def unnumbered(self, indices: Iterable[int]) -> tuple[Fact, ...]:
        """The facts that are said in passing, since they have no step of their own."""
        return self.facts(index for index in indices if index not in self._numbers)

    def numbers(self, indices: Iterable[int]) -> tuple[int, ...]:
        """What is said in passing hands on the numbers that it rests on."""
        seen: set[int] = set()
        while news := set(self._numbering.sources(indices)) - seen:
            seen |= news
            indices = [p for i in news if i not in self._numbers for p in self._steps[i].premises]
        return tuple(sorted(self._numbers[index] for index in seen if index in self._numbers))

    def grounds(self, indices: Iterable[int]) -> Prose:
        """Clauses that can follow `as`, for those of the steps that have no number."""
        clauses: dict[object, Prose] = {}
        rims: dict[object, list[str]] = {}
        for index in indices:
            if index in self._numbers or self._numbering.is_given_line(index):
                continue
            circle = self._circles.at(index, self._now)
            if circle is None:
                clauses[self._clause(index)] = self._clause(index)
                continue
            rims.setdefault(circle, []).extend(self._numbering.facts[index].points)
            on = (" lie on ", Math(circle.name)) if circle.name else (" are concyclic",)
            clauses[circle] = (names(self._in_order(rims[circle])), *on, *self._centre([index]))
        return in_a_row(clauses.values())

    def reason(self, move: Move) -> Prose:
        index, equality = move.sources[0], move.equality
        step = self._steps[index]
        kind, shown = kind_of(self._numbering.facts[index]), Math(describe(equality))
        if kind == "cyclic":
            start = ("angles in ",) if move.is_evident else (shown, " in ")
            return (*start, *self._circle(index, equality.points), *self._centre(move.sources))
        if kind in ("simtri", "contri"):
            if move.is_evident:
                return claim(self._numbering.facts[index])
            if isosceles_of(step.fact):
                return (shown, " in an isosceles triangle")
            return (shown, f" in {'congruent' if kind == 'contri' else 'similar'} triangles")
        if kind == "circle":
            return (shown,)
        if len(move.sources) > 1 and kind == "cong":
            return ("equal radii about ", names(equality.points[:1]))
        if step.rule == "central angle" and move.size == 2 and (right := self._thales(step)):
            return right
        if len(move.sources) > 1 and step.rule != "central angle":
            return in_a_row(map(self._clause, move.sources))
        if len(move.sources) > 1 or self._numbering.is_passing_theorem(index):
            words = self._in_passing(index)
            is_plain = move.is_evident and step.rule != "central angle"
            if is_plain or step.rule in ("segment sum", "law of sines", "line of centres"):
                return words
            if step.rule == "equal sines":
                return (shown, *self._because(index))
            is_clause = step.rule in ("base angles", "central angle")
            return (*claim(equality), ", as " if is_clause else ", by ", *words)
        return self._clause(index)

    def _thales(self, step: Step) -> Prose:
        """The central angle theorem for a triangle that has the centre on a side."""
        centre, *rim = step.instance["on"]
        place = {name: complex(*self._points[name]) for name in (centre, *rim)}
        for apex in rim:
            a, b = (point for point in rim if point != apex)
            if abs(place[a] + place[b] - 2 * place[centre]) < VISIBLE * abs(place[a] - place[b]):
                angle, diameter = write_points((a, apex, b)), write_points((a, b))
                return (
                    Math(f"∡{angle} = 90°"),
                    " on the diameter ",
                    Math(diameter),
                    " through ",
                    names([centre]),
                )
        return ()

    def _in_order(self, points: Iterable[str]) -> list[str]:
        return sorted(set(points), key=list(self._points).index)

    def _circle(self, index: int, rim: Sequence[str]) -> Prose:
        circle = self._circles.at(index, self._now)
        if circle and circle.name:
            return (Math(circle.name),)
        return ("circle ", Math(write_points(self._in_order(rim))))

    def _centre(self, indices: Iterable[int]) -> Prose:
        """For a circle that is known by its radii, unless its name tells that."""
        for index in indices:
            step, circle = self._steps[index], self._circles.at(index, self._now)
            is_told = circle and circle.name and circle.centre
            if step.rule == "equal radii" and index not in self._numbers and not is_told:
                return (" with centre ", names(step.instance["on"][:1]))
        return ()

    def _clause(self, index: int) -> Prose:
        fact = self._numbering.facts[index]
        if self._numbering.roles[index] == Role.GIVEN:
            return hypothesis(fact, self._points)
        if self._numbering.is_passing_theorem(index):
            return (*claim(fact), " (", *self._in_passing(index), ")")
        return claim(fact)

    def _in_passing(self, index: int) -> Prose:
        step = self._steps[index]
        on = tuple(step.instance["on"])
        match step.rule:
            case "base angles":
                return claim(Predicate("cong", (on[0], on[1], on[0], on[2])))
            case "central angle":
                return claim(Predicate("circle", (on[0], *self._in_order(on[1:]))))
            case "segment sum":
                return (names(on[1:2]), " lies between ", names(on[:1]), " and ", names(on[2:]))
            case "line of centres":
                line, chord = write_points(on[:2]), write_points((on[2], on[7]))
                return (Math(line), " is the perpendicular bisector of ", Math(chord))
            case "Pythagoras":
                return ("Pythagoras with ", *claim(Predicate("perp", on)))
            case "power of a point":
                sources = self._numbering.sources(step.premises)
                known = next((i for i in sources if self._circles.at(i, self._now)), index)
                circle = (*self._circle(known, on[1:]), *self._centre(sources))
                return ("the power of ", names(on[:1]), " in ", *circle)
        words = theorem(step.rule, on)
        return (*words, *self._because(index)) if step.rule.startswith(_NEEDING_GROUNDS) else words

    def _because(self, index: int) -> Prose:
        grounds = self.grounds(self._numbering.sources(self._steps[index].premises))
        return (", as ", *grounds) if grounds else ()
