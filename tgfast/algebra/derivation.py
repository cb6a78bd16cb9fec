"""One computation: every point exactly, in one chart and on one branch, and then the goals."""

from collections.abc import Callable
from typing import TypeVar

from flint import ctx, fmpz

from tgfast.algebra.branching import Branching
from tgfast.algebra.charts import Chart
from tgfast.algebra.claims import Claims
from tgfast.algebra.elimination import impose, seek_zero_divisor, split
from tgfast.algebra.field import BITS, Field, ZeroDivisorError
from tgfast.algebra.interpreter import Interpreter
from tgfast.algebra.plan import Plan
from tgfast.algebra.plane import Complex, Plane
from tgfast.algebra.roots import FieldChangedError, Solver
from tgfast.algebra.work import MOST_DEGREE, MOST_DIGITS, NoFigureError, UndecidedError, Work
from tgfast.language.facts import Claim, Relation
from tgfast.tolerances import VISIBLE

_Outcome = TypeVar("_Outcome")

_BOLD_TERMS = 40
_MOST_CHANGES = 400
_TOO_LONG = fmpz(10) ** MOST_DIGITS


class Derivation:
    """It can be run again after it has run out of work, and goes on where it stopped."""

    def __init__(self, plan: Plan, chart: Chart, work: Work, branching: Branching) -> None:
        self.plan, self.chart, self.work, self.branching = plan, chart, work, branching
        most_terms = _BOLD_TERMS if chart.is_bold else 1
        if plan.is_exhaustive and plan.program.constraints:
            most_terms = 0  # an assumption may hold just where changed parameters do not reach
        with ctx.workprec(BITS):
            self.field = Field(work)
            self.solver = Solver(self.field, branching, most_terms)
            self.plane = Plane(self.solver)
            self.interpreter = Interpreter(plan, self.plane, chart)
        self.points = self.interpreter.drawn
        self.claims = Claims(self.plane, self.points)
        self.progress = 0  # the most points that it has had
        self.was_paused = False  # if so, its list of choices may repeat some
        self._met: set[Claim] = set()
        self._changes = 0

    def goals_hold(self) -> bool:
        """Raises NoFigureError if the branch has no figure."""
        return self.after_drawing(self.goals_hold_now)

    def goals_hold_now(self) -> bool:
        """For a task of `after_drawing`."""
        return all(map(self._holds, self.plan.goals))

    def after_drawing(self, task: Callable[[], _Outcome]) -> _Outcome:
        """Draws what is missing, and does the task. Both begin again whenever the field changes."""
        with ctx.workprec(BITS):
            while self._changes < _MOST_CHANGES:
                try:
                    try:
                        self._draw()
                        return task()
                    except ZeroDivisorError as error:
                        self._split(error)
                except ArithmeticError:
                    raise UndecidedError("its values in the figure are beyond floats") from None
                except FieldChangedError as change:
                    self._changes += 1
                    if self.plan.must_be_complete and not self.branching.is_complete:
                        raise UndecidedError("a family of solutions may be missed") from None
                    with self.solver.undisturbed():
                        self.interpreter.carry_over(change)
                    # The lengths in a sum are part of the record, and so are found again.
                    self.claims = Claims(self.plane, self.points)
                    self._met = {each for each in self._met if self._stays_met(each)}
        raise UndecidedError("its assumptions are too many")

    def _stays_met(self, claim: Claim) -> bool:
        return not isinstance(claim, Relation) and claim not in self.plan.goals

    def _split(self, error: ZeroDivisorError) -> None:
        try:
            split(self.solver, error.polynomial, error.root)
        except ZeroDivisorError as earlier:
            self._split(earlier)

    def _draw(self) -> None:
        self.points.clear()
        for action in self.plan.problem.actions:
            self.interpreter.first = len(self.points)
            for name in action.outputs:
                self.branching.points = (*action.outputs, *action.inputs)
                self.points[name] = self._point(name)
                self.progress = max(self.progress, len(self.points))
                for claim in self.plan.assumed[name]:
                    self._assume(claim)

    def _point(self, name: str) -> Complex:
        plan, register = self.plan, self.plan.registers[name]
        point, guide = self.interpreter.point(register), self.interpreter.guides[register]
        miss = abs(point.z.near - guide) + abs(point.w.near - guide.conjugate())
        if self.branching.follows_figure and not miss < VISIBLE * (1 + abs(guide)):
            raise UndecidedError(f"{name} is not where the figure has it")
        polynomials = [x for z in (point.z, point.w) for x in (z.above, z.below)]
        if max(x.total_degree() for x in polynomials) > MOST_DEGREE:
            raise UndecidedError(f"the coordinates of {name} pass degree {MOST_DEGREE}")
        if max(abs(n) for x in polynomials for n in x.coeffs()) >= _TOO_LONG:
            raise UndecidedError(f"a coefficient of {name} has more than {MOST_DIGITS} digits")
        must_be_new = plan.is_exhaustive and not plan.program.may_coincide[len(self.points)]
        if must_be_new and any(point.z == p.z or point.w == p.w for p in self.points.values()):
            raise NoFigureError(f"the free point {name} falls on an older one")
        return point

    def _assume(self, claim: Claim) -> None:
        if claim not in self._met:
            for equation in self.claims.equations(claim, cancels=not self.plan.is_exhaustive):
                if equation:
                    impose(self.solver, equation.above, prefers_last=not self.chart.is_bold)
            self._met.add(claim)

    def _holds(self, goal: Claim) -> bool:
        if goal not in self._met:
            try:
                failure = next(filter(None, self.claims.equations(goal)), None)
            except NoFigureError:
                return False
            if failure:
                seek_zero_divisor(self.field, failure.above)
                return False
            self._met.add(goal)
        return True
