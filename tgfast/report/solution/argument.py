"""The argument of one asserted step: its chains, and what else it cites."""

from typing import NamedTuple

from tgfast.language.facts import Fact
from tgfast.proof.steps import CITED
from tgfast.report.solution.chain import Chain
from tgfast.report.solution.fact_kinds import ALIKE, kind_of
from tgfast.report.solution.roles import Roles


class Argument(NamedTuple):
    fact: Fact
    rule: str
    chains: tuple[Chain, ...] = ()
    cited: tuple[int, ...] = ()  # beside the chains
    test: tuple[Fact, ...] = ()  # the premises that were shown, where the rule leaves a choice
    factor: int = 1  # the chains are of this multiple of an angle
    goal: Fact | None = None  # one that only says the fact in other words
    side: Chain | None = None  # the one of the chains that makes similar triangles congruent
    rim: tuple[str, ...] = ()  # of a known circle, on which the fact puts one more point
    is_pair: bool = False  # of a spiral similarity that it cites
    model: int | None = None  # the step whose argument gives this one too, on other points
    renaming: tuple[tuple[str, str], ...] = ()  # those points, where a reader could not guess them

    @property
    def sources(self) -> list[int]:
        return [*self.cited, *(index for chain in self.chains for index in chain.sources)]

    @property
    def is_of_isosceles(self) -> bool:
        """Whether its test is that two triangles have equal legs, and equal angles between them."""
        halves = zip(self.test[1:], (self.fact.points[:3], self.fact.points[3:]), strict=False)
        is_test = self.rule == "similar by SAS" and len(self.test) == 3
        return is_test and all({*legs.points} == {*corners} for legs, corners in halves)

    @property
    def is_halved(self) -> bool:
        return self.factor > 1 and not any(chain.is_evident for chain in self.chains)


def is_evident(chain: Chain, argument: Argument, roles: Roles) -> bool:
    """Whether a chain's reasons say all that its equations would."""
    laws = [offer.law for offer in chain.offers]
    kind, is_own = kind_of(argument.fact), len(argument.chains) == 1 and bool(argument.test)
    is_flat = len(laws) <= 1 and not chain.sides.right.terms and not chain.sides.right.constant
    if kind == "coll" and is_own and (is_flat or not laws) and chain.sources:
        return True
    if not laws or chain.lemmas:
        return False
    if argument.factor > 1:  # two bisectors, or an axis of symmetry
        return (
            argument.factor == 2 and len(laws) <= 2 and kind in ("perp", "coll") and not any(laws)
        )
    if kind in ALIKE and argument.rule != CITED:
        offers = (offer for each in argument.chains for offer in each.offers)
        is_parallel = all(kind_of(roles.facts[o.sources[0]]) == "para" for o in offers)
        return is_parallel and all(len(each.offers) <= 1 for each in argument.chains)
    if (
        argument.rule == CITED
        and len(laws) == 1
        and not (chain.is_of_lines and chain.offers[0].sources[1:])
        and (kind in ALIKE or kind_of(roles.facts[chain.offers[0].sources[0]]) not in ALIKE)
    ):
        return True
    if kind == "cyclic" and is_own:
        return laws == ["inscribed"] and set(chain.offers[0].on) == set(argument.fact.points)
    if argument.rule == "power by tangent":
        return len(laws) == 1
    if is_own and kind in ("perp", "para", "coll"):
        return chain.is_of_lines
    return is_own and kind == "cong" and len(laws) == 1 and len(chain.lines) == 2
