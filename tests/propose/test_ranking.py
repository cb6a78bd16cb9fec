import pytest
from propose import samples
from propose.samples import stored

from tgfast.checker import check_saved
from tgfast.language import write_problem
from tgfast.proof.shorten import walks
from tgfast.propose.candidate import Candidate
from tgfast.propose.easiest_proof import easiest_proof
from tgfast.propose.paper.inspection import inspected
from tgfast.propose.precedents import Precedents
from tgfast.propose.request import BANDS, Reason, Request, band_of
from tgfast.propose.trials import screen
from tgfast.prover.pipeline import prove
from tgfast.prover.shortening import price_of

# The same problem as samples.CONCURRENT, about another corner.
TURNED = f"{samples.INCIRCLE}; Again CED; Again AGD; Meet AHCI ? coll BFJ"


def candidate(text):
    made = inspected(stored(text), Request())
    assert isinstance(made, Candidate)
    return made


def objection(text, known=(), **asked):
    outcome = screen(candidate(text), Request(**asked), Precedents(known))
    return None if isinstance(outcome, Candidate) else outcome.reason


def test_problems_on_the_same_new_points_are_variants_whatever_their_corner():
    first = candidate(samples.CONCURRENT).profile
    for text in (TURNED, samples.CONCURRENT_VARIANT):
        assert first.is_variant_of(candidate(text).profile)
    for text in (samples.CONCYCLIC, samples.PERPENDICULAR):
        assert not first.is_variant_of(candidate(text).profile)


def test_a_shared_setting_is_monotonous():
    first, incentre, altitudes = (
        candidate(text).profile
        for text in (samples.CONCURRENT, samples.PERPENDICULAR, samples.CONCYCLIC)
    )
    assert candidate(samples.CONCURRENT).goal_kind == "concurrent"
    assert first.monotony(first) > first.monotony(incentre) > first.monotony(altitudes)


def test_a_point_midway_between_classical_ones_is_no_novelty():
    # G is midway between the incircle's antipode F and the excircle's point of contact.
    text = "InCenter ABC; Foot ADB; ExtendEqual ED; Perpendicular DFC ? cong AGBG"
    assert candidate(text).merits["novelty"] < -1
    assert candidate(samples.CONCYCLIC).merits["novelty"] == 0


def test_a_figure_of_midpoints_alone_ranks_far_behind():
    linear = f"{samples.ALTITUDES}; MidPoint DH; MidPoint GI ? coll CDJ"
    merits = [sum(candidate(text).merits.values()) for text in (linear, samples.CONCYCLIC)]
    assert merits[0] < merits[1] - 2


def test_a_lopsided_goal_loses_to_a_balanced_one():
    circles = "InCenter ABC; Centre ABC; Foot ADB; Foot ADC; Foot BDC; Foot FGH; Again IBE"
    assert candidate(f"{circles} ? cyclic BDGJ").merits["balance"] == 0
    lopsided = "Foot ABC; Foot ACB; Centre ABC; Meet BDCE; IntersectLineCircleOff FGFA; MidPoint GH"
    assert candidate(f"{lopsided} ? cyclic BDIJ").merits["balance"] < 0


def test_what_deduction_does_at_once_is_routine():
    text = "Centre ABC; MidArc ABD; Para DEAC; Para DEBC ? cong AFBG"
    assert objection(text) is Reason.ROUTINE
    assert objection(samples.CONCYCLIC) is None


def test_a_past_problem_is_known_about_any_corner(tmp_path):
    (past := tmp_path / "past.tg").write_text(write_problem(stored(TURNED).problem(), "tg"))
    assert objection(samples.CONCURRENT, [past]) is Reason.KNOWN
    assert objection(samples.CONCYCLIC, [past]) is None


def test_a_long_statement_is_refused():
    assert objection(samples.CONCYCLIC, most_words=20) is Reason.WORDY


def test_the_easiest_proof_is_checked_and_no_dearer_than_the_first(monkeypatch):
    monkeypatch.setattr(walks, "_MOST_WORK", 1_200_000)
    problem = stored(samples.PERPENDICULAR).problem()
    proof = easiest_proof(problem)
    check_saved(proof.to_json())
    assert price_of(proof) < price_of(prove(problem, search="figure"))


@pytest.mark.parametrize("name", BANDS)
def test_a_band_begins_at_its_least_effort(name):
    assert band_of(BANDS[name]) == name != band_of(BANDS[name] - 0.1)
