"""What statements are read as, and what is refused."""

from pathlib import Path

import pytest
from english.statements import STATEMENTS

import tgfast
from benchmarks.read_back import SAME, outcome
from tgfast.language import InputError, parse_problems, write_problem
from tgfast.language.formats.english import lexicon
from tgfast.language.lowering.vocabulary import Word
from tgfast.prover import rivals

PROBLEMS = Path(__file__).parents[2] / "data" / "problems"
TRIANGLE = "Let ABC be a triangle. "


def reading(text):
    (problem,) = parse_problems(text)
    assert not isinstance(problem, InputError), problem
    return rivals.settled(problem)


def lines(text):
    return reading(text).transcript.text.splitlines()


def refusal(text):
    (error,) = parse_problems(text)
    assert isinstance(error, InputError)
    return str(error)


@pytest.mark.parametrize(("text", "native"), STATEMENTS)
def test_a_statement_is_read_as_its_native_lines(text, native):
    problem = reading(text)
    assert "; ".join(problem.transcript.text.splitlines()) == native
    assert parse_problems(write_problem(problem, "tg")) == [problem]


def test_a_proof_of_a_pasted_statement_is_checked_from_its_json():
    result = tgfast.prove(parse_problems(STATEMENTS[0][0])[0])
    assert result.verdict == "proved"
    assert result.to_json()["notes"] == []
    tgfast.check_saved(result.to_json())


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("Let P be the Fermat point of ABC.", '"Fermat" is not understood'),
        ("Let P be a point on the noncyclic side.", '"noncyclic" is not understood'),
        ("Let P be the centre of the encircle.", '"encircle" is not understood'),
        (r"Let P be a point with $PA \geq PB$.", "is not understood"),
        (r"Let P be the midpoint of $\foo{BC}$.", "foo"),
        ("Let P be the midpoint of AI.", "`I` is used, but it is never said what it is"),
        ("Ray BI meets AC at P.", "`I` is used, but it is never said what it is"),
        ("Let P be the circumcentre of triangle BIC.", "`I` is used"),
        ("Let P be the point.", "nothing to point back to"),
        ("Let P, Q be the midpoints of AB, BC, CA.", "more names than things, or fewer"),
        ("Let P be a point. If PA = PB, then PA = PC.", "only in what is to be proved"),
        ("Let P be a point with PA = π.", "π is read only in an equation of angles"),
    ],
)
def test_nothing_is_dropped_or_guessed(sentence, cause):
    assert cause in refusal(f"{TRIANGLE}{sentence} Prove that PB = PC.")


def test_a_refusal_gives_the_rest_and_one_native_line_mends_it():
    given, goal = "Let ABC be a triangle with incentre I.\n", "\nProve that AP bisects ∠BAC."
    message = refusal(f"{given}Let P be the middle of the way from A to I.{goal}")
    assert "line 2" in message
    assert "    I = InCenter(A, B, C)\n    P = …  # Let P be the middle" in message
    assert message.endswith("prove P on Bisector(BAC)")
    assert tgfast.prove(reading(f"{given}P = MidPoint(A, I){goal}")).verdict == "proved"


def test_a_slip_is_mended_and_told():
    problem = reading(TRIANGLE + "Let M be the midpiont of BC. Prove that MB = MC.")
    assert problem.transcript.notes == ('"midpiont" is read as "midpoint".',)


def test_on_means_the_segment_only_if_the_line_will_not_do():
    text = TRIANGLE + "Let D be a point on BC. Prove that {}."
    assert "D = On(BC)" in lines(text.format("∡ADB = ∡ADC"))
    narrow = reading(text.format("BD + DC = BC")).transcript
    assert "D = On(side(B, C))" in narrow.text
    assert "read as on the segment" in narrow.notes[0]
    line = text.replace("on BC", "on line BC").format("BD + DC = BC")
    assert tgfast.prove(reading(line)).verdict == "conditional"


def test_the_midpoint_of_a_directed_arc_keeps_its_name():
    text = "Let M be the midpoint of the counter-clockwise arc from B to C of the circumcircle."
    assert "where counter_clockwise(BMC)" in lines(f"{TRIANGLE}{text} Prove that MB = MC.")


def test_a_noun_serves_its_whole_list():
    given = TRIANGLE + "Let P, Q and R be points on {}, respectively. Prove that PQ = PR."
    for parts, last in (
        ("segments BC, AC and AB", "side(A, B)"),
        ("half-line BC, CA and CB", "ray(C, B)"),
    ):
        (problem,) = parse_problems(given.format(parts))
        assert f"R = On({last})" in problem.transcript.text


def test_readings_that_differ_and_both_hold_are_asked_about():
    text = TRIANGLE + "Let J be the excentre. Prove that J is equidistant from AB and AC."
    result = tgfast.prove(parse_problems(text)[0])
    assert result.verdict == "invalid"
    assert "`J = ExCenter(A, B, C)` or `J = ExCenter(" in result.message


def test_the_one_reading_that_holds_is_taken_and_told():
    transcript = reading(TRIANGLE + "Let J be the excentre. Prove that BJ bisects ∠ABC.").transcript
    assert "J = ExCenter(B, C, A)" in transcript.text
    assert "in which the goal holds" in transcript.notes[0]


@pytest.mark.parametrize(
    "goal",
    [
        "AM is perpendicular to BC",
        "the circle through A, B, C and M has its centre on the perpendicular bisector of BC",
        "the altitude from A meets BC at M",
        "AM and the bisector of angle A meet on the circumcircle",
        "the line through M parallel to AB is tangent to the incircle",
        "B, M, C lie on a circle with centre A",
    ],
)
def test_what_a_goal_describes_is_no_hypothesis(goal):
    (entry,) = parse_problems(f"{TRIANGLE}Let M be the midpoint of BC. Prove that {goal}.")
    assert tgfast.prove(entry, time_limit=2).verdict in ("refuted", "invalid", "unconstructible")


def test_a_condition_holds_for_its_own_goal_alone():
    text = TRIANGLE + "If AB = AC, prove that ∠B = ∠C. Prove that ∠B = ∠C."
    verdicts = [tgfast.prove(each).verdict for each in parse_problems(text)]
    assert verdicts == ["proved", "refuted"]


def test_a_sentence_after_the_goal_may_only_define():
    goal = TRIANGLE + "Prove that AO = R. "
    assert "R = circumradius(ABC)" in lines(
        goal + "Here O is the circumcentre, R the circumradius."
    )
    assert "stands after the goal" in refusal(TRIANGLE + "Prove that ∠B = ∠C. AB = AC.")


def test_every_entry_of_the_lexicon_has_a_meaning_that_parses():
    tables = (lexicon.nouns(), lexicon.relations())
    entries = [each for table in tables for same in table.values() for each in same]
    assert all(each.templates or not each.meaning for each in entries)


def test_a_word_of_the_native_table_needs_no_entry():
    def lower(draft, point, circle) -> str:
        return point

    word = Word("Shadow", "thing", "P C", "the shadow of {} in {}", lower)
    assert lexicon.table_line(word) == ("point", "the shadow of P in w? : Shadow(P, w)")
    text = (
        TRIANGLE + "Let T be the pole of BC with respect to the circumcircle. Prove that TB = TC."
    )
    assert "T = Pole(BC, circle(ABC))" in lines(text)


@pytest.mark.parametrize(
    "action",
    [
        "X, Y = TrisectAngle(A, B, C)",
        "X = NearestTouch(A, B, C, D)",
        "X, Y, Z, I = CornerCircle(A, B, C, D)",
        "X = Free(); where unlike_angles(AXB, CXD)",
        "X = OnLine(A, B); Ye = OnLine(A, B); where same_way(A, B, X, Ye)",
    ],
)
def test_the_words_for_a_rare_construction_are_read_back(action):
    text = f"A, B, C, D = Quadrilateral(); {action}; M = MidPoint(X, D); prove MX = MD"
    assert outcome(rivals.probed(parse_problems(text)[0], 0)) == SAME


def test_points_in_small_letters_and_an_unused_circle_are_read_back():
    for text in (
        "a, b, A = Triangle(); α = MidPoint(a, b); prove cong(α, a, α, b)",
        "A, B, C = Triangle(); ω = Circumcircle(ABC); prove MidPoint(A, B) on AB",
    ):
        assert outcome(rivals.probed(parse_problems(text)[0], 0)) == SAME


@pytest.mark.parametrize("file", sorted(PROBLEMS.iterdir())[::12], ids=lambda file: file.stem)
def test_a_printed_statement_is_read_back(file):
    assert outcome(rivals.probed(tgfast.read_problems(file)[0], 0)) == SAME
