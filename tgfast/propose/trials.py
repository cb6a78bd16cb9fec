"""The two dear tests of a candidate. Each depends on nothing but its arguments."""

import math
import re
from dataclasses import dataclass, replace

from tgfast.checker import ProofError
from tgfast.figure import survey
from tgfast.language import InputError
from tgfast.language.authored import BY_POSITIONS
from tgfast.language.problem import Problem
from tgfast.proof.shorten.reading_cost import price_of_proof
from tgfast.propose.candidate import Candidate
from tgfast.propose.contest import profile_of
from tgfast.propose.easiest_proof import easiest_proof
from tgfast.propose.known.index import Match, fingerprint
from tgfast.propose.picture import merit_of_picture
from tgfast.propose.precedents import Precedents
from tgfast.propose.request import Reason, Rejection, Request, band_of
from tgfast.propose.taste import taste
from tgfast.prover.pipeline import prove
from tgfast.prover.result import Result
from tgfast.prover.shortening import price_of
from tgfast.report import remarks
from tgfast.report.document import Statement, count_words, plain
from tgfast.report.picture.best_figure import with_best_points
from tgfast.report.solution import write_solution
from tgfast.report.statement.authored import prose
from tgfast.report.statement.point_names import with_conventional_extras, with_conventional_names
from tgfast.report.statement.writer import word_statement
from tgfast.search.themes import themes_of
from tgfast.store.records import Finding

_FEW_STEPS = 22  # before shortening, which saves about half
_FEWEST_POINTS = 5  # what can be said with fewer names is in print, though the index may lack it
_MOST_TRIES = 1000  # with auxiliary points. A count, so that load changes no sheet.
_HANDEDNESS = 1.5  # of a statement that cannot name an arc without saying which way it turns
_FREE_WORDS, _WORD = 40, 0.03
_USUAL_LIKENESS, _LIKENESS = 0.45, 5.0  # to the nearest known problem
_TASTE, _MOST_TASTE = 0.25, 3.0  # for each unit of its log-odds, up to so many
_THEME = 2.0  # for each further one
_FREE_SOLUTION_WORDS, _SOLUTION_WORD = 450, 0.004
_FREE_EFFORT, _DOUBLED_EFFORT = 40, 2.0  # a far dearer proof is the prover's, and not a person's
_FREE_SINES, _SINE = 4, 0.1
_UNNAMED = 2.5  # a solution that shows that there is a fixed object, but not what it is


@dataclass(frozen=True, eq=False)
class Proposal:
    candidate: Candidate
    proof: Result  # checked, under the names that the statement uses
    statement: Statement
    difficulty: str
    relative: Match | None  # the nearest known problem


def screen(candidate: Candidate, request: Request, precedents: Precedents) -> Candidate | Rejection:
    """By its words, by deduction without auxiliaries, and against the known problems."""
    try:
        problem = replace(candidate.stored.problem().without_auxiliaries(), coordinates={})
    except InputError:
        return Rejection(Reason.UNREADABLE)
    if len(set(problem.points) - problem.unnamed) > request.most_points:
        return Rejection(Reason.LARGE)
    # An author's words need no figure, and a theme rules out most problems.
    sentences = tuple(map(prose, problem.authored.sentences)) if problem.authored else ()
    if sentences and (fault := _fault_of(Statement(sentences), request)):
        return Rejection(fault)
    if not (figures := survey(problem).figures):
        return Rejection(Reason.CRAMPED)
    statement = word_statement(problem, figures[0].points)
    if fault := _fault_of(statement, request):
        return Rejection(fault)
    if len(set(problem.points) - statement.hidden) < _FEWEST_POINTS - candidate.is_moving:
        return Rejection(Reason.FOLKLORE)
    marks = fingerprint(problem)
    relative = precedents.compare(problem.name, lambda index: index.lookup(marks))
    if isinstance(relative, Rejection):
        return relative
    deduced = prove(problem, rules="full", search="none")
    if deduced.counterexample or deduced.verdict == "refuted":
        return Rejection(Reason.FRAGILE)
    if deduced.has_proof and max(price_of_proof(e.steps) for e in _all(deduced)) < _FEW_STEPS:
        return Rejection(Reason.ROUTINE)
    merits = candidate.merits | _merits_of(statement, request, relative)
    merits["taste"] = _TASTE * max(-_MOST_TASTE, min(taste(problem), _MOST_TASTE))
    return replace(
        candidate,
        merits=merits,
        needs_auxiliaries=not deduced.has_proof,
        profile=candidate.profile or profile_of(problem),
        fingerprint=marks,
    )


def solve(candidate: Candidate, request: Request, precedents: Precedents) -> Proposal | Rejection:
    """By a closer look for it in print, by its easiest proof, and as the sheet would have it."""
    problem = replace(candidate.stored.problem(), coordinates={})
    bare = problem.without_auxiliaries()
    relative = precedents.compare(problem.name, lambda index: index.examine(bare))
    if isinstance(relative, Rejection):
        return relative
    if not problem.authored:  # an author's names are part of the text
        problem = with_conventional_names(problem)
    proof = easiest_proof(problem, method="deduction", most_tries=_MOST_TRIES)
    if proof.rejected:
        return Rejection(Reason.UNCHECKED, proof.message)
    if proof.counterexample or proof.verdict == "refuted" or proof.holds_in[0] < proof.holds_in[1]:
        return Rejection(Reason.FRAGILE)
    if proof.verdict != "proved":  # the paper's problems come with the auxiliaries of a proof
        is_expected = isinstance(candidate.stored, Finding)
        return Rejection(Reason.UNSOLVED if is_expected else Reason.UNCHECKED, proof.message)
    if not bare.goals:  # only the proof says what is fixed, and that may be a known theorem
        answered = _problem_of(proof)
        known = precedents.compare(problem.name, lambda index: index.examine(answered))
        if isinstance(known, Rejection):
            return known
    effort = max(map(price_of, _all(proof)))
    if (difficulty := band_of(effort)) is None:
        return Rejection(Reason.SLIGHT)
    if difficulty not in request.difficulties:
        return Rejection(Reason.OTHER_DIFFICULTY)

    proof = with_best_points(proof, hidden=remarks.statement_of(proof).hidden)
    hidden = remarks.statement_of(proof).hidden
    if (picture := merit_of_picture(_problem_of(proof), proof.points, hidden)) is None:
        return Rejection(Reason.CRAMPED)
    if not (problem.authored or proof.cases):
        try:
            proof = with_conventional_extras(proof, hidden)
        except ProofError as error:
            return Rejection(
                Reason.UNCHECKED, f"the checker rejected it under other names: {error}"
            )
    statement = remarks.statement_of(proof)
    if fault := _fault_of(statement, request):
        return Rejection(fault)
    merits = {name: merit for name, merit in candidate.merits.items() if name != "open"}
    merits |= _merits_of(statement, request, relative)
    merits |= {"figure": picture, "solution": _merit_of_solution(proof, statement, effort)}
    return Proposal(
        replace(candidate, effort=effort, merits=merits), proof, statement, difficulty, relative
    )


def _all(proof: Result) -> list[Result]:
    """With the proofs of its other readings and families."""
    return [each for _, each in remarks.proofs_of(proof, "")]


def _problem_of(proof: Result) -> Problem:
    assert proof.problem is not None
    return proof.problem


def _themes_in(statement: Statement, request: Request) -> int:
    return len(themes_of(" ".join(map(plain, statement.sentences))).intersection(request.themes))


def _fault_of(statement: Statement, request: Request) -> Reason | None:
    if request.themes and not _themes_in(statement, request):
        return Reason.OTHER_THEME
    return Reason.WORDY if count_words(statement.sentences) > request.most_words else None


def _merits_of(statement: Statement, request: Request, relative: Match | None) -> dict[str, float]:
    excess = max(0, count_words(statement.sentences) - _FREE_WORDS)
    merits = {"words": -_WORD * excess - _HANDEDNESS * statement.says_clockwise}
    merits["originality"] = -_LIKENESS * max(
        0, relative.likeness - _USUAL_LIKENESS if relative else 0
    )
    if request.themes:
        merits["theme"] = _THEME * (_themes_in(statement, request) - len(request.themes))
    return merits


def _merit_of_solution(proof: Result, statement: Statement, effort: float) -> float:
    """Nobody wants to hand out pages of text, or long products of sines."""
    prose = [words for each in _all(proof) for words in write_solution(each, statement).prose]
    sines = sum(len(re.findall(r"\bsin(?![a-z])", plain(each))) for each in prose)
    excess = max(0, count_words(prose) - _FREE_SOLUTION_WORDS)
    toil = _DOUBLED_EFFORT * math.log2(max(1, effort / _FREE_EFFORT))
    evasion = _UNNAMED * (BY_POSITIONS in proof.reading)
    return -_SOLUTION_WORD * excess - _SINE * max(0, sines - _FREE_SINES) - toil - evasion
