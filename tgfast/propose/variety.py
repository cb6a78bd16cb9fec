"""How alike two problems look on one sheet."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Self

from tgfast.propose.drawn_problem import CORNERS
from tgfast.propose.merit import Appraisal
from tgfast.propose.point_roles import PointRoles

_SAME_GOAL = 0.35
_SAME_SETTING = 0.3
_SAME_MEANS = 0.2


@dataclass(frozen=True)
class Profile:
    """Points are told by how they are made, whatever their names and their side of the figure."""

    form: str
    setting: frozenset[Hashable]  # the classical points
    novelties: frozenset[Hashable]
    means: frozenset[Hashable]  # the kinds of action that make those

    @classmethod
    def of(cls, roles: PointRoles, appraisal: Appraisal) -> Self:
        problem = roles.problem
        keys: list[Hashable] = []
        for point, inputs in enumerate(problem.inputs):
            is_alone = problem.partners_of(point) == 1 << point
            if CORNERS >> point & 1:
                keys.append(is_alone)
            elif point in roles.classical:
                keys.append((roles.classical[point].name, is_alone))
            else:
                given = Counter(keys[each] for each in inputs)
                keys.append((problem.kinds[point], frozenset(given.items())))
        return cls(
            appraisal.form,
            frozenset(roles.classical[p].name for p in roles.classical if p in problem.constructed),
            frozenset(keys[point] for point in appraisal.novel),
            frozenset(problem.kinds[point] for point in appraisal.novel),
        )

    def is_variant_of(self, other: "Profile") -> bool:
        """Whether half of what is new in the smaller figure is in the other too."""
        shared = len(self.novelties & other.novelties)
        if not (self.novelties and other.novelties):
            return (self.setting, self.novelties) == (other.setting, other.novelties)
        return 2 * shared >= min(len(self.novelties), len(other.novelties))

    def monotony(self, other: "Profile") -> float:
        """The merit that this problem loses by standing beside the other."""
        return (
            _SAME_GOAL * (self.form == other.form)
            + _SAME_SETTING * _overlap(self.setting, other.setting)
            + _SAME_MEANS * _overlap(self.means, other.means)
        )


def _overlap(first: frozenset[Hashable], second: frozenset[Hashable]) -> float:
    return len(first & second) / len(first | second) if first or second else 1.0
