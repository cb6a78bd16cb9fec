"""A stored problem on its way to the sheet, from either kind of search."""

from collections.abc import Hashable
from dataclasses import dataclass

from tgfast.propose.known.index import Fingerprint
from tgfast.store.sampling import Stored

_SAME_SETTING = 0.3
_SAME_MEANS = 0.2
_SAME_RECIPE = 1.0  # just the same means often show one lemma in another setting


@dataclass(frozen=True)
class Profile:
    """Points are told by how they are made, whatever their names and their side of the figure."""

    setting: frozenset[Hashable]  # the classical points
    novelties: frozenset[Hashable]
    means: frozenset[Hashable]  # the kinds of action that make those

    def is_variant_of(self, other: "Profile") -> bool:
        """Whether half of what is new in the smaller figure is in the other too."""
        shared = len(self.novelties & other.novelties)
        if not (self.novelties and other.novelties):
            return (self.setting, self.novelties) == (other.setting, other.novelties)
        return 2 * shared >= min(len(self.novelties), len(other.novelties))

    def monotony(self, other: "Profile") -> float:
        """The merit that this problem loses by standing beside the other."""
        setting, means = _overlap(self.setting, other.setting), _overlap(self.means, other.means)
        return _SAME_SETTING * setting + _SAME_MEANS * means + _SAME_RECIPE * (means == 1)


def _overlap(first: frozenset[Hashable], second: frozenset[Hashable]) -> float:
    return len(first & second) / len(first | second) if first or second else 1.0


@dataclass(frozen=True, eq=False)
class Candidate:
    """What is believed of it so far. Each test gives a copy that is more exact."""

    stored: Stored
    goal_kind: str
    is_moving: bool
    needs_auxiliaries: bool  # under the `full` rules
    effort: float
    merits: dict[str, float]  # all but those of the effort, which depend on the request
    profile: Profile | None = None  # of a finding, once it is screened
    fingerprint: Fingerprint | None = None  # once it is screened
