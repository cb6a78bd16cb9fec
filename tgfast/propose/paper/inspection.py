"""The second stage for the paper's problems: needless points and merit, by the figure alone."""

from tgfast.propose.candidate import Candidate
from tgfast.propose.paper import weights
from tgfast.propose.paper.drawn_problem import DrawnProblem
from tgfast.propose.paper.merit import Appraisal
from tgfast.propose.paper.point_roles import PointRoles
from tgfast.propose.paper.redundancy import fault_of
from tgfast.propose.request import Reason, Request
from tgfast.store.sampling import StoredProblem


def inspected(stored: StoredProblem, request: Request) -> Candidate | Reason:
    problem = DrawnProblem(stored)
    if not problem.figures:
        return Reason.CRAMPED
    roles = PointRoles(problem)
    if fault := fault_of(roles):
        return fault
    appraisal = Appraisal(roles)
    if appraisal.is_cramped:
        return Reason.CRAMPED
    if not (request.allows(appraisal.form) or request.allows(problem.predicate)):
        return Reason.OTHER_GOAL
    configuration, goal = stored
    aim = weights.aim_of_auxiliaries(configuration.new_facts, configuration.auxiliary_steps)
    merits = {"symmetry": weights.GRACE[stored.symmetry], "auxiliaries": float(aim)}
    return Candidate(
        stored,
        appraisal.form,
        is_moving=bool(problem.free),
        needs_auxiliaries=True,
        effort=goal.trace_length / weights.INFLATION,
        merits=appraisal.parts() | merits,
        profile=appraisal.profile(),
    )
