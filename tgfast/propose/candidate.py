"""One stored problem on its way to the sheet, through ever dearer tests."""

import struct
from dataclasses import dataclass, replace

import numpy as np

from tgfast.checker import ProofError
from tgfast.figure import Figure
from tgfast.proof.rule_sets import FULL
from tgfast.proof.shorten.reading_cost import price_of_proof
from tgfast.propose.easiest_proof import easiest_proof, effort_of
from tgfast.propose.known.library import Library
from tgfast.propose.paper import weights
from tgfast.propose.paper.drawn_problem import DrawnProblem
from tgfast.propose.paper.merit import Appraisal, merit_of_picture
from tgfast.propose.paper.point_roles import PointRoles
from tgfast.propose.paper.redundancy import fault_of
from tgfast.propose.request import Reason, Request, band_of
from tgfast.prover.auxiliary.reduction import proof_of
from tgfast.prover.auxiliary.search import Find
from tgfast.prover.result import Result
from tgfast.report.document import Statement, count_words
from tgfast.report.picture.best_figure import with_best_points
from tgfast.report.statement.point_names import with_conventional_extras, with_conventional_names
from tgfast.report.statement.writer import word_statement
from tgfast.store.sampling import StoredProblem
from tgfast.store.vocabulary import SYMMETRIES

_FEW_STEPS = 22  # before shortening, which saves about half
_HANDEDNESS = 1.5  # of a statement that cannot name an arc without saying which way it turns
_FREE_WORDS, _WORD = 40, 0.03


@dataclass(frozen=True)
class Proposal:
    stored: StoredProblem
    proof: Result  # checked, under the names that the statement uses
    statement: Statement
    difficulty: str
    merits: dict[str, float]

    @property
    def symmetry(self) -> str:
        return SYMMETRIES[self.stored.goal.symmetry]


class Candidate:
    """Each test returns the reason to reject it, or else makes its merits more exact."""

    def __init__(self, stored: StoredProblem, request: Request) -> None:
        self.stored, self._request = stored, request
        self.merits: dict[str, float] = {}
        self.is_screened = False
        self.complaint = ""
        self.proposal: Proposal | None = None

    def inspect(self) -> Reason | None:
        """By its figure alone."""
        problem = DrawnProblem(self.stored)
        if not problem.figures:
            return Reason.CRAMPED
        roles = PointRoles(problem)
        if fault := fault_of(roles):
            return fault
        appraisal = Appraisal(roles)
        if appraisal.is_cramped:
            return Reason.CRAMPED
        configuration, goal = self.stored
        self._figure, self.profile = problem.figures[0], appraisal.profile()
        aim = weights.aim_of_auxiliaries(configuration.new_facts, configuration.auxiliary_steps)
        self.merits = appraisal.parts() | {
            "symmetry": weights.GRACE[SYMMETRIES[goal.symmetry]],
            "auxiliaries": float(aim),
        }
        self._expect_effort(goal.trace_length / weights.INFLATION)
        return None

    def screen(self, library: Library) -> Reason | None:
        """By its words, by deduction without auxiliaries, and against the known problems."""
        self.is_screened = True
        problem = self.stored.problem().without_auxiliaries()
        points = dict(zip(problem.points, struct.iter_unpack("2d", self._figure), strict=True))
        steps = proof_of(Find(problem, Figure.of(problem, points)), FULL, np.inf)
        if steps and price_of_proof(steps) < _FEW_STEPS:
            return Reason.ROUTINE
        if fault := self._count_words(word_statement(problem, points)):
            return fault
        return Reason.KNOWN if library.match(problem) else None

    def solve(self) -> Reason | None:
        """By its easiest proof, and by the figure and the words that the sheet would have."""
        problem = with_conventional_names(replace(self.stored.problem(), coordinates={}))
        proof = easiest_proof(problem)
        if not proof.has_proof or proof.rejected:
            self.complaint = proof.message
            return Reason.UNCHECKED
        if proof.verdict != "proved" or proof.holds_in[0] < proof.holds_in[1]:
            return Reason.FRAGILE
        effort = effort_of(proof)
        if (difficulty := band_of(effort)) is None:
            return Reason.SLIGHT
        if difficulty not in self._request.difficulties:
            return Reason.OTHER_DIFFICULTY
        self._expect_effort(effort)

        proof = with_best_points(proof, hidden=_worded(proof).hidden)
        statement = _worded(proof)
        merit = merit_of_picture(problem.without_auxiliaries(), proof.points, statement.hidden)
        if merit is None:
            return Reason.CRAMPED
        self.merits["figure"] = merit
        if fault := self._count_words(statement):
            return fault
        try:
            proof = with_conventional_extras(proof, statement.hidden)
        except ProofError as error:
            self.complaint = f"the checker rejected it under other names: {error}"
            return Reason.UNCHECKED
        self.proposal = Proposal(self.stored, proof, _worded(proof), difficulty, self.merits)
        return None

    def _expect_effort(self, effort: float) -> None:
        self.merits["proof"] = float(weights.depth_of_proof(effort, self._request.best_efforts))

    def _count_words(self, statement: Statement) -> Reason | None:
        count = count_words(statement.sentences)
        self.merits["words"] = -_WORD * max(0, count - _FREE_WORDS)
        if statement.says_clockwise:
            self.merits["words"] -= _HANDEDNESS
        return Reason.WORDY if count > self._request.most_words else None


def _worded(proof: Result) -> Statement:
    assert proof.problem is not None
    return word_statement(proof.problem, proof.points)
