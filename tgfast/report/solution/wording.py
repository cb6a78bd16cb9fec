"""Arguments in words: claims, reasons, and the links of chains."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tgfast.language.facts import Fact, Predicate
from tgfast.language.notation import describe, write_points
from tgfast.proof.steps import CHASES
from tgfast.prover.result import Result
from tgfast.report.document import Link, SolutionStep
from tgfast.report.prose import Math, Prose
from tgfast.report.solution.arguing import Argument
from tgfast.report.solution.chains import Chain, Move
from tgfast.report.solution.circles import Circles
from tgfast.report.solution.folding import Folding, Role
from tgfast.report.solution.loci import kind_of
from tgfast.report.solution.phrases import claim, hypothesis, listed, names, theorem
from tgfast.report.solution.sides import tables_of

_PARTS = {2: "half", 3: "third"}


class Worder:
    def __init__(
        self, result: Result, folding: Folding, circles: Circles, numbers: Mapping[int, int]
    ) -> None:
        self._steps, self._points = result.steps, result.points
        self._folding, self._circles, self._numbers = folding, circles, numbers

    def step(self, index: int, argument: Argument) -> SolutionStep:
        reason = self._rule(index, argument)
        said = [i for i in argument.cited if i not in self._numbers]
        twins = list(dict.fromkeys(i for chain in argument.chains for i in chain.twins))
        if grounds := listed(dict.fromkeys(map(self._ground, said + twins))):
            reason = (*reason, ", as ", *grounds)
        facts = (self._steps[index].fact, *filter(None, [argument.goal]))
        return SolutionStep(
            claim=self._claim(index, argument),
            reason=reason,
            cites=self._cites([*argument.cited, *twins]),
            chain=tuple(link for chain in argument.chains for link in self._links(chain)),
            facts=facts,
            support=self._facts(argument.sources),
        )

    def _facts(self, indices: Iterable[int]) -> tuple[Fact, ...]:
        return tuple(dict.fromkeys(self._steps[index].fact for index in indices))

    def _cites(self, indices: Iterable[int]) -> tuple[int, ...]:
        """What is said in passing hands on the numbers that it rests on."""
        numbers = set()
        for index in indices:
            if index in self._numbers:
                numbers.add(self._numbers[index])
            else:
                numbers.update(self._cites(self._steps[index].premises))
        return tuple(sorted(numbers))

    def _claim(self, index: int, argument: Argument) -> Prose:
        fact, goal = argument.fact, argument.goal
        words = claim(fact)
        if goal and kind_of(goal) == kind_of(fact) and set(goal.points) <= set(fact.points):
            if kind_of(goal) in (
                "coll",
                "cyclic",
                "cong",
                "perp",
                "para",
                "simtri",
                "midp",
                "same",
            ):
                return claim(goal)
        circle = self._circles.of_step.get(index)
        if goal:
            return words if claim(goal) == words else (*words, ", that is, ", *claim(goal))
        if circle and circle.name and (news := self._circles.news.get(index)):
            return (names(news), " lies on " if len(news) == 1 else " lie on ", Math(circle.name))
        if circle and circle.name and not circle.is_introduced:
            circle.is_introduced = True
            return (names(fact.points), " lie on a circle ", Math(circle.name))
        if (
            kind_of(fact) == "direction"
            and argument.rule == CHASES["direction"]
            and argument.chains
        ):
            return (Math("{} = {}".format(*argument.chains[0].sides)),)
        return words

    def _rule(self, index: int, argument: Argument) -> Prose:
        rule, kind = argument.rule, kind_of(argument.fact)
        if rule == "divide angle":
            return (
                ("dividing the angles below, in the way that the figure shows",)
                if argument.chains
                else ("dividing, in the way that the figure shows",)
            )
        if rule == "definition" and argument.chains:
            tests = {"cyclic": "inscribed angles", "simtri": "similar by AA"}
            is_single = bool(tables_of(argument.fact)) or kind == "coll"
            chase = CHASES[argument.chains[0].sides.left.table]
            rule = tests.get(kind) or (chase if is_single else rule)
        if (
            rule in CHASES.values()
            and not any(chain.moves for chain in argument.chains)
            and not argument.cited
        ):
            return (
                ("adding up the directed angles",)
                if kind == "direction"
                else ("the lines of the construction",)
            )
        return theorem(rule, self._steps[index].instance.get("on", ()))

    def _links(self, chain: Chain) -> Iterator[Link]:
        left, right = chain.sides
        if not chain.moves and (str(left) == str(right) or len(left.terms) != len(right.terms)):
            return
        yield Link((Math(str(left)),))
        if not chain.moves:
            reason = "the same two lines" if left.table == "direction" else "the same segments"
            yield Link((Math(f"= {right}"),), (reason,), facts=self._facts(chain.twins))
        for move in chain.moves:
            facts = self._facts([*move.sources, *chain.twins])
            yield Link(
                (Math(f"= {move.result}"),), self._reason(move), self._cites(move.sources), facts
            )

    def _reason(self, move: Move) -> Prose:
        index, equality = move.sources[0], move.equality
        step = self._steps[index]
        kind, shown = kind_of(step.fact), Math(describe(equality))
        if kind == "cyclic":
            rim = sorted(set(equality.points), key=self._circles.of_step[index].points.__contains__)
            circle = self._circle(index, move.sources, [p for p in self._points if p in rim])
            return (
                "angles in " if move.is_evident else shown,
                *[" in "] * (not move.is_evident),
                *circle,
            )
        if kind_of(equality) == "para" and kind in ("coll", "midp"):
            return listed(claim(fact) for fact in self._facts(move.sources))
        if kind in ("simtri", "contri"):
            return claim(step.fact) if move.is_evident else (shown, " in similar triangles")
        if kind == "circle":
            return (shown,)
        if self._folding.roles[index] == Role.PASSING and kind not in ("cong", "rconst", "midp"):
            words = self._in_passing(index)
            if step.rule in ("segment sum", "law of sines", "known sine") or move.is_evident:
                return words
            return (
                *claim(equality),
                ", ",
                *(("as ",) if step.rule == "base angles" else ()),
                *words,
            )
        return self._ground(index)

    def _circle(self, index: int, sources: Sequence[int], rim: Sequence[str]) -> Prose:
        words = self._circles.mention(index, rim)
        steps = [self._steps[i] for i in sources if i not in self._numbers]
        centres = [step.instance["on"][0] for step in steps if step.rule == "equal radii"]
        if centres and not (
            self._circles.of_step[index].name and self._circles.of_step[index].centre
        ):
            return (*words, " with centre ", names(centres[:1]))
        return words

    def _ground(self, index: int) -> Prose:
        """A clause that can follow `as`."""
        step = self._steps[index]
        role, kind = self._folding.roles[index], kind_of(step.fact)
        if role == Role.GIVEN and kind != "cyclic":
            return hypothesis(step.fact, self._points)
        if kind == "cyclic" and (name := self._circles.of_step[index].name):
            return (names(step.fact.points), " lie on ", Math(name))
        if step.rule == "equal radii":
            return (
                names(step.fact.points),
                " are equally far from ",
                names(step.instance["on"][:1]),
            )
        if role == Role.PASSING and kind not in ("cong", "rconst", "midp"):
            return (*claim(step.fact), " (", *self._in_passing(index), ")")
        return claim(step.fact)

    def _in_passing(self, index: int) -> Prose:
        step = self._steps[index]
        on = step.instance["on"]
        if step.rule == "base angles":
            return claim(Predicate("cong", (on[0], on[1], on[0], on[2])))
        if step.rule == "central angle":
            return ("centre ", names(on[:1]), " of circle ", Math(write_points(on[1:])))
        if step.rule == "segment sum":
            return (names(on[1:2]), " lies between ", names(on[:1]), " and ", names(on[2:]))
        if step.rule == "Pythagoras":
            return ("Pythagoras with ", *claim(Predicate("perp", tuple(on))))
        if step.rule == "power of a point":
            return ("the power of ", names(on[:1]), " in circle ", Math(write_points(on[1:])))
        words = theorem(step.rule, on)
        if step.rule in (
            "equal sines",
            "known sine",
            "power by tangent",
            "equal products",
            "equal products converse",
            "proportional segments",
        ):
            sources = self._folding.sources(step.premises)
            said = [
                i
                for i in sources
                if i not in self._numbers and kind_of(self._steps[i].fact) != "coll"
            ]
            if said:
                return (*words, ", as ", *listed(map(self._ground, said)))
        return words
