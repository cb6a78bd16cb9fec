"""Finding a cheap chart by running them all in turns. One that is far for its work goes first."""

import heapq
from collections.abc import Sequence

from tgfast.algebra.branching import Branching
from tgfast.algebra.charts import CHARTS, Chart
from tgfast.algebra.derivation import Derivation
from tgfast.algebra.plan import Plan
from tgfast.algebra.work import SECOND, OutOfWorkError, UndecidedError, Work

_HEAD_START = SECOND // 100  # enough for the first chart to finish most problems
_FIRST_TURN = SECOND // 400
_GROWTH = 1.5  # of a chart's work, at each of its turns
_DISCOUNT = 0.8  # for each point that a chart has


def race(plan: Plan, work: Work, charts: Sequence[Chart] = CHARTS) -> Derivation:
    """The first derivation in which the goals hold. Raises UndecidedError or OutOfWorkError."""
    if plan.is_round:  # as a contestant would
        charts = sorted(charts, key=lambda chart: chart != CHARTS[1])
    queue: list[tuple[float, int, float]] = [
        (0, k, _FIRST_TURN if k else _HEAD_START) for k in range(len(charts))
    ]
    running: dict[int, Derivation] = {}
    failure: Exception = UndecidedError("no chart suits it")
    while queue:
        _, k, pause = heapq.heappop(queue)
        own = running[k].work if k in running else Work(work.limit, work.deadline)
        before = own.spent
        own.limit, own.pause = before + work.limit - work.spent, pause
        try:
            if k not in running:
                running[k] = Derivation(plan, charts[k], own, Branching())
            if running[k].goals_hold():
                return running[k]
            failure = UndecidedError("a goal is not an identity near the figure")
            break
        except OutOfWorkError as error:
            if pause < error.wanted <= own.limit and k in running:
                running[k].was_paused, pause = True, _GROWTH * error.wanted
                heapq.heappush(queue, (pause * _DISCOUNT ** running[k].progress, k, pause))
            else:
                failure = error
        except UndecidedError as error:
            if k in running and not isinstance(failure, OutOfWorkError):
                failure = error
        finally:
            work.spent += own.spent - before
    raise failure
