"""What a problem adds to the variety of a sheet, in the units of merit."""

from collections import Counter
from collections.abc import Sequence

from tgfast.propose.candidate import Candidate
from tgfast.propose.request import DIFFICULTIES, Request, band_of

# A sheet aims at one such problem in so many.
_ONE_IN = {"new kind": 2, "tangent": 5, "moving": 5, "auxiliaries": 2}
_LACK = 6.0  # for what each place that is left must supply
_LEVEL_SHARES = {"easy": 1, "medium": 2, "hard": 2}
_LEVEL_LACK, _LEVEL_EXCESS = 2.0, 0.5
_ENOUGH_KINDS = 5  # the rarer kinds have few good problems
# What each earlier problem with the same kind of goal costs. A hidden point keeps its surprise.
_SAME_GOAL = {"tangent": 0.1, "fixed": 0.2, "coll": 0.3}
_SAME_PLAIN_GOAL = 0.5
_BEYOND_DEDUCTION = 0.4  # a solver needs an idea too


class Mix:
    def __init__(self, chosen: Sequence[Candidate], request: Request) -> None:
        self._kinds = Counter(each.goal_kind for each in chosen)
        has = Counter(trait for each in chosen for trait in self._traits(each))
        has["new kind"] = len(self._kinds) if len(self._kinds) < _ENOUGH_KINDS else request.count
        self._sameness = min(1, Request.count / request.count)
        left = max(1, request.count - len(chosen))
        self._bonuses = {
            trait: _LACK * min(1, max(0, request.count // one_in - has[trait]) / left)
            for trait, one_in in _ONE_IN.items()
        }
        levels = Counter(map(_level, chosen))
        whole = sum(_LEVEL_SHARES[name] for name in request.difficulties)
        for name in request.difficulties:
            lack = request.count * _LEVEL_SHARES[name] / whole - levels[name]
            self._bonuses[name] = (
                _LEVEL_LACK * lack / left if lack > 0 else _LEVEL_EXCESS * (lack - 1)
            )

    def worth_of(self, candidate: Candidate) -> float:
        traits = (*self._traits(candidate), _level(candidate))
        bonus = sum(self._bonuses.get(trait, 0.0) for trait in traits)
        bonus += _BEYOND_DEDUCTION * candidate.needs_auxiliaries
        repeats = self._sameness * self._kinds[candidate.goal_kind]
        return bonus - repeats * _SAME_GOAL.get(candidate.goal_kind, _SAME_PLAIN_GOAL)

    def _traits(self, candidate: Candidate) -> list[str]:
        marks = {
            "new kind": candidate.goal_kind not in self._kinds,
            "tangent": candidate.goal_kind == "tangent",
            "moving": candidate.is_moving,
            "auxiliaries": candidate.needs_auxiliaries,
        }
        return [trait for trait, is_met in marks.items() if is_met]


def _level(candidate: Candidate) -> str:
    return band_of(candidate.effort) or DIFFICULTIES[0]
