"""A small seeded run of `make bench ONLY=verdicts`, and that it can fail."""

from functools import partial
from pathlib import Path

from soundness import loosened_problems, restated_problems, verdicts
from soundness.campaign import findings_of
from tgfast import read_problems
from tgfast.figure import failed_survey, figure_pool, goal_survey

OWN = Path(__file__).parents[2] / "data" / "problems"
SMALL = [read_problems(OWN / f"{name}.tg")[0] for name in ("simson_line", "miquel", "butterfly")]


def test_no_loosened_problem_is_proved():
    findings = findings_of(partial(verdicts.loosen, 0, 0, 12))
    assert (findings.faults, findings.counts["loosened and conditional"]) == ([], 12)


def test_no_restated_problem_is_refuted_or_unconstructible():
    for own, count in ((SMALL, 6), ((), 2)):
        findings = findings_of(partial(verdicts.restate, 0, 0, count, own))
        assert (findings.faults, findings.counts[restated_problems.RESTATED]) == ([], count)


def test_a_prover_that_seeks_no_counterexample_is_caught(monkeypatch):
    monkeypatch.setattr(goal_survey, "counterexample", lambda *_: None)
    (fault,) = findings_of(partial(verdicts.loosen, 0, 0, 1)).faults
    assert fault.startswith(loosened_problems.PROVED)


def test_a_solver_that_gives_up_and_blames_the_problem_is_caught(monkeypatch):
    real = figure_pool.FigurePool.add
    monkeypatch.setattr(failed_survey, "is_conclusive", lambda sampler: True)
    monkeypatch.setattr(figure_pool, "_PERSISTENCE", 0)
    monkeypatch.setattr(
        figure_pool.FigurePool,
        "add",
        lambda self, batch: real(self, batch[: 0 if self.problem.assumptions else None]),
    )
    (fault,) = findings_of(partial(verdicts.restate, 0, 0, 1, SMALL[:1])).faults
    assert fault.startswith(restated_problems.DENIED)
