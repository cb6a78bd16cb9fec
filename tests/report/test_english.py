"""The wording of each pattern, of every construction and claim, and the names of points."""

import re
from dataclasses import replace

import pytest
from language.samples import BENCHMARKS, SAMPLES, needs_benchmarks, problem_of
from language.test_constructions import action_of, drawings
from language.test_manual import POINTS, examples

from tgfast.figure import holds, place, survey
from tgfast.language import parse_action, parse_problems, write_problem
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.formats.folders import read_entries
from tgfast.language.problem import Action, Call, Problem
from tgfast.report.document import Math, plain
from tgfast.report.statement.point_names import with_conventional_names
from tgfast.report.statement.writer import introduce, word_statement

TRIANGLE = "A, B, C = Triangle(); "
ACUTE = "A, B, C = BaseAcuteTriangle(); "
CENTRE = "O = Circumcenter(A, B, C); "
FEET = "E = Foot(A, B, C); F = Foot(A, C, B); "
ON_ARC = CENTRE + "X = OnArc(B, C, O), OnLine(A, O); prove ∠BAX + ∠XAC = ∠BAC"
INCENTRE = "I = InCenter(A, B, C); "


def statement_of(text):
    problem = problem_of(text)
    return word_statement(problem, survey(problem).figures[0].points)


def text_of(statement):
    return " ".join(map(plain, statement.sentences))


def formulas_of(statement):
    return [part.text for each in statement.sentences for part in each if isinstance(part, Math)]


PATTERNS = [
    (
        TRIANGLE + FEET + CENTRE + "H = Intersect(B, E, C, F); prove eqangle(BAH, OAC)",
        "Let ABC be a triangle with circumcentre O and orthocentre H. Here ∡ is a directed angle "
        "modulo 180°. Prove that ∡BAH = ∡OAC.",
        "E F",
    ),
    (
        TRIANGLE
        + "M = MidPoint(A, B); N = MidPoint(A, C); G = Intersect(C, M, B, N); X = Foot(B, G, C); "
        "D = Foot(B, A, C); prove AD = 3 GX",
        "Let ABC be a triangle with centroid G and altitude AD. Let X be the foot of the "
        "perpendicular from G to BC. Prove that AD = 3 GX.",
        "M N",
    ),
    (
        TRIANGLE
        + INCENTRE
        + "D = Foot(B, I, C); E = Foot(C, I, A); F = Foot(A, I, B); G = Intersect(B, E, C, F); "
        "prove coll(A, G, D)",
        "Let ABC be a triangle. The incircle of triangle ABC touches BC, CA and AB at D, E and F,"
        " respectively. Prove that lines AD, BE and CF are concurrent.",
        "G I",
    ),
    (
        TRIANGLE
        + INCENTRE
        + "J = Perpendicular(B, I, A); M = MidPoint(I, J); prove cyclic(A, B, C, M)",
        "Let ABC be a triangle with incentre I. Let J be the excentre of triangle ABC opposite A."
        " Prove that the midpoint of IJ lies on the circumcircle of triangle ABC.",
        "M",
    ),
    (
        TRIANGLE
        + "I = OnBisector(A, B, C), OnBisector(B, C, A); M = OnLine(A, I), OnCircumcircle(A, B, "
        "C); prove cong(MB, MI)",
        "Let ABC be a triangle with circumcircle Ω and incentre I. Let M be the midpoint of the "
        "arc BC of Ω not containing A. Prove that MB = MI.",
        "",
    ),
    (
        ACUTE + CENTRE + INCENTRE + "M = MidArc(C, B, O); prove cong(MB, MI)",
        "Let ABC be an acute scalene triangle with circumcircle Ω and incentre I. Let M be the "
        "midpoint of the arc BC of Ω not containing A. Prove that MB = MI.",
        "O",
    ),
    (
        ACUTE
        + CENTRE
        + "N = MidArc(B, C, O); P = Foot(A, N, B); Q = Foot(A, N, C); prove cong(BP, CQ)",
        "Let ABC be an acute scalene triangle with circumcircle Ω. Let N be the midpoint of the "
        "arc BC of Ω containing A. Denote by P and Q the feet of the "
        "perpendiculars from N to AB and AC, respectively. Prove that BP = CQ.",
        "O",
    ),
    (
        TRIANGLE
        + CENTRE
        + "M = MidPoint(B, C); T = Perpendicular(B, O, M); prove eqangle(BAT, MAC)",
        "Let ABC be a triangle. Let M be the midpoint of BC. The tangent at B to the circumcircle"
        " of triangle ABC meets the perpendicular bisector of BC at T. Here ∡ is a directed angle"
        " modulo 180°. Prove that ∡BAT = ∡MAC.",
        "O",
    ),
    (
        TRIANGLE + CENTRE + "T = OnTangent(B, O), OnTangent(C, O); prove cyclic(B, O, C, T)",
        "Let ABC be a triangle with circumcentre O. Prove that the tangents at B and C to the "
        "circumcircle of triangle ABC meet on the circumcircle of triangle BCO.",
        "T",
    ),
    (
        TRIANGLE + CENTRE + "D = Mirror(A, O); H = OrthoCenter(A, B, C); prove cong(BH, CD)",
        "Let ABC be a triangle with orthocentre H. Let D be the antipode of A on the circumcircle"
        " of triangle ABC. Prove that BH = CD.",
        "O",
    ),
    (
        TRIANGLE
        + "D = Foot(B, A, C); X = Mirror(A, D); M = MidPoint(B, C); Y = Mirror(A, M); prove "
        "cyclic(B, C, X, Y)",
        "Let ABC be a triangle. Let X be the reflection of A in line BC, and let Y be the "
        "reflection of A in the midpoint of BC. Prove that B, C, X and Y are concyclic.",
        "D M",
    ),
    (
        TRIANGLE
        + FEET
        + "K = Circumcenter(A, E, F); M = Circumcenter(B, C, E); prove perp(KE, ME)",
        "Let ABC be a triangle with altitudes BE and CF. Let M be the midpoint of BC. Prove that "
        "line EM is tangent to the circumcircle of triangle AEF.",
        "K",
    ),
    (
        TRIANGLE + CENTRE + "M = MidPoint(A, B); N = MidPoint(A, C); O1 = Circumcenter(A, M, N); "
        "prove coll(O1, O, A)",
        "Let ABC be a triangle. Let M and N be the midpoints of AB and AC, respectively. Prove "
        "that the circumcircles of triangles ABC and AMN are tangent.",
        "O O1",
    ),
    (
        TRIANGLE + "D, E, F, I = InCircle(A, B, C); K, L, M, N = NinePointCenter(A, B, C); "
        "T = NearestTouch(I, D, N, K); prove cong(NT, NK)",
        "Let ABC be a triangle. Prove that the incircle of triangle ABC is tangent to the "
        "nine-point circle of triangle ABC.",
        "D E F I K L M N T",
    ),
    (
        TRIANGLE + "L = MidPoint(B, C); M = MidPoint(C, A); N = MidPoint(A, B); "
        "X = Intersect(A, L, B, M); prove coll(X, C, N)",
        "Let ABC be a triangle. Let L, M and N be the midpoints of BC, CA and AB, respectively. "
        "Prove that lines AL, BM and CN are concurrent.",
        "X",
    ),
    (
        TRIANGLE
        + CENTRE
        + "P = Free(); X = IntersectLineCircleOn(P, B, O); Y = IntersectLineCircleOn(P, C, O); "
        "prove PX * PB = PY * PC",
        "Let ABC be a triangle with circumcircle Ω. Let P be a point. Lines BP and CP meet Ω "
        "again at X and Y, respectively. Prove that PX : PY = PC : PB.",
        "O",
    ),
    (
        ACUTE + "M = MidPoint(B, C); P, Q = IntersectLineCircleOff(B, C, M, A); prove perp(AP, AQ)",
        "Let ABC be an acute scalene triangle. Let M be the midpoint of BC. Line BC meets the "
        "circle centred at M through A at P and Q. Prove that AP ⟂ AQ.",
        "",
    ),
    (
        ACUTE + "M = MidPoint(B, C); P, Q = IntersectLineCircleOff(B, C, M, A); prove cong(BP, CQ)",
        "Let ABC be an acute scalene triangle. Let M be the midpoint of BC. Line BC meets the "
        "circle centred at M through A at P and Q, with P nearer to B. Prove that BP = CQ.",
        "",
    ),
    (
        ACUTE + "M = MidPoint(B, C); P, Q = IntersectLineCircleOff(B, C, M, A); prove AM = MB + BP",
        "Let ABC be an acute scalene triangle. Let M be the midpoint of BC. Line BC meets the "
        "circle centred at M through A at P and Q, with P nearer to B. Prove that AM = MB + BP.",
        "",
    ),
    (
        TRIANGLE
        + "P = OnBisector(B, A, C), OnLine(B, C); Q = OnBisector(A, B, C), OnLine(A, C); assume "
        "angle(BAC) = 60; AB + BP = AQ + QB; find angle(ABC)",
        "Let ABC be a triangle with ∠BAC = 60°. The internal bisectors of angles BAC and ABC meet "
        "BC and AC at P and Q, respectively. Suppose that AB + BP = AQ + QB. Points with different "
        "names are distinct. Find ∠ABC.",
        "",
    ),
    (
        TRIANGLE
        + "D = AnyPoint(B, C), OnPerpendicular(A, B, C); E = Foot(A, B, C); H = Intersect(A, D, "
        "B, E); M = MidPoint(A, H); N = MidPoint(B, C); prove perp(ME, EN)",
        "Let ABC be a triangle with orthocentre H and altitude BE. Segment BC meets the altitude "
        "from A to BC at D. Let M be the midpoint of AH. Prove that line EM is tangent to the "
        "circle with diameter BC.",
        "N",
    ),
]
# A classical name would tell the reader the goal.
UNSPOILT = [
    (
        TRIANGLE + FEET + "H = Intersect(B, E, C, F); prove perp(AH, BC)",
        "Let ABC be a triangle with altitudes BE and CF. Lines BE and CF meet at H. Prove that AH"
        " ⟂ BC.",
        "",
    ),
    (
        TRIANGLE
        + "M = MidPoint(A, B); N = MidPoint(A, C); G = Intersect(C, M, B, N); X = Intersect(A, G,"
        " B, C); prove midp(X, BC)",
        "Let ABC be a triangle. Let M and N be the midpoints of AB and AC, respectively. Lines BN"
        " and CM meet at G. Prove that line AG bisects segment BC.",
        "X",
    ),
    (
        TRIANGLE + CENTRE + "D = Foot(B, O, C); prove cong(DB, DC)",
        "Let ABC be a triangle with circumcentre O. Let D be the foot of the perpendicular from O"
        " to BC. Prove that DB = DC.",
        "",
    ),
    (
        TRIANGLE + FEET + "M = MidPoint(B, C); N = MidPoint(E, F); prove perp(MN, EF)",
        "Let ABC be a triangle with altitudes BE and CF. Let M and N be the midpoints of BC and "
        "EF, respectively. Prove that EF ⟂ MN.",
        "",
    ),
    (
        TRIANGLE
        + "J = OnExternalBisector(A, B, C), OnExternalBisector(B, C, A); prove eqangle(BAJ, JAC)",
        "Let ABC be a triangle. The external bisectors of angles ABC and ACB meet at J. Prove that "
        "lines AB and AC are symmetric about AJ.",
        "",
    ),
]


@pytest.mark.parametrize(("text", "words", "hidden"), PATTERNS + UNSPOILT)
def test_wording(text, words, hidden):
    statement = statement_of(text)
    assert text_of(statement) == words
    assert statement.hidden == set(hidden.split())


def test_free_points_of_one_line_share_a_clause():
    text = text_of(
        statement_of(TRIANGLE + "P = OnLine(B, C); Q = OnLine(B, C); R = AnyPoint(A, B)")
    )
    assert "Let P and Q be points on line BC, and let R be a point on segment AB." in text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "C, A, B = IsoscelesTriangle(); " + INCENTRE + "prove IA = IB",
            "Let ABC be an isosceles triangle with CA = CB and incentre I.",
        ),
        (
            "A, B, C, D = Quadrilateral(); where convex(ABCD), AB < BC; prove AC = BD",
            "Let ABCD be a convex quadrilateral with AB < BC. Prove",
        ),
        (
            TRIANGLE + CENTRE + "P = OnTangent(A, O), OnLine(B, C); prove PA^2 = PB * PC",
            "Let ABC be a triangle with AB ≠ AC.",
        ),
        (
            TRIANGLE + "D = AnyPoint(A, B); E = AnyPoint(A, C); assume BD = CE; prove AD = AE",
            "Let D and E be points on segments AB and AC, respectively, such that BD = CE.",
        ),
        (
            TRIANGLE + "P = OnCircumcircle(A, B, C); where opposite_side(P, A, BC); prove PB = PC",
            "a point on the arc BC of the circumcircle of triangle ABC not containing A. Prove",
        ),
        (
            TRIANGLE + "E = EquilateralPoint(C, A); F = EquilateralPoint(A, B); "
            "where opposite_side(E, B, CA), opposite_side(F, C, AB); prove BE = CF",
            "Equilateral triangles CAE and ABF are erected externally on sides AC and AB of",
        ),
        (
            TRIANGLE + "M = MidPoint(B, C); L = OnLine(A, B), OnCircle(C, M); prove LM = LA",
            "let L be a point on line AB such that CL = CM.",
        ),
        (
            TRIANGLE + "M = MidPoint(B, C); P = OnLine(B, C), OnCircle(M, A); Q = Mirror(P, M); "
            "prove perp(AP, AQ)",
            "Line BC meets the circle centred at M through A at P and Q.",
        ),
        (
            TRIANGLE + "O = OnPerpBisector(B, C); E = OnLine(A, C), OnCircle(O, B); "
            "F = OnLine(A, B), OnCircle(O, B); prove AE * AC = AF * AB",
            "Let ω be a circle with centre O that passes through B and C.",
        ),
        (
            "O, A = Segment(); B = OnCircle(O, A); P = OnLine(A, B); "
            "T = OnCircle(O, A), OnDiameterCircle(O, P); prove PT^2 = PA * PB",
            "Let ω be a circle with centre O, and A a point on ω. Let B be a point on ω, and let P "
            "be a point on line AB. A tangent from P touches ω at T.",
        ),
    ],
)
def test_what_is_supposed_is_said_where_a_contest_would(text, words):
    assert words in text_of(statement_of(text))


def test_a_point_that_nothing_needs_is_left_out():
    text = TRIANGLE + FEET + "M = MidPoint(B, C); N = MidPoint(E, F); prove ME = MF"
    assert statement_of(text).hidden == {"N"}


def test_a_common_point_that_the_proof_supposes_is_named():
    """Without it the statement would claim that the circles meet, which is not proved."""
    text = TRIANGLE + "D, E, F, I = InCircle(A, B, C); K, L, M, N = NinePointCenter(A, B, C); "
    text += "T = OnCircle(N, K), OnCircle(I, {}); prove coll(I, N, T)"
    assert "T" not in statement_of(text.format("D")).hidden
    assert "T" not in statement_of(text.format("A")).hidden


def test_a_coincidence_of_the_figure_names_nothing():
    """D is the midpoint of BC in every figure, but by a theorem and not by its construction."""
    text = text_of(
        statement_of("A, B, C = IsoscelesTriangle(); D = OnBisector(B, A, C), OnLine(B, C)")
    )
    assert "midpoint" not in text
    assert "foot" not in text


def test_a_circle_is_named_when_it_comes_twice():
    text = (
        ACUTE
        + CENTRE
        + FEET
        + "X = IntersectLineCircleOn(E, B, O); Y = IntersectLineCircleOn(F, C, O); "
    )
    statement = statement_of(text + "prove cong(AX, AY)")
    (circle,) = statement.circles
    assert (circle.name, circle.centre, circle.through[:3]) == ("Ω", "O", ("A", "B", "C"))
    assert "with circumcircle Ω" in text_of(statement)
    renamed = statement_of(text.replace("X", "Ω") + "prove cong(AΩ, AY)")
    assert [each.name for each in renamed.circles] == ["ω"]


def test_a_long_mirrored_figure_is_defined_by_halves():
    half = "{P} = Foot(A, {E}, {B}); {X} = Foot(B, {P}, C); {K} = Circumcenter({P}, {X}, {E}); "
    half += "{U} = Foot(A, {K}, {X}); {S} = Mirror({B}, {U}); "
    halves = (
        half.format(**dict(zip("BEPXKUS", each, strict=True))) for each in ("BEPXKUS", "CFQYLVT")
    )
    text = text_of(statement_of(ACUTE + FEET + "".join(halves)))
    assert "Define Q, Y, L, V and T like P, X, K, U and S, swapping B and C." in text


def assert_is_whole(problem, statement):
    """Each point is mentioned or hidden, and a formula holds nothing but points and signs."""
    mentioned = " ".join(formulas_of(statement))
    for point in problem.points:
        assert point in statement.hidden or point in mentioned
    for sentence in statement.sentences:
        assert re.fullmatch(r"[^a-z{}@~|\[\]][^{}@~|\[\]]*\.", plain(sentence))


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_every_construction_is_worded_with_all_of_its_points(name):
    action, (points,) = action_of(name), drawings(name, 1)
    free = tuple(Action((point,), (Call("Free"),)) for point in action.inputs)
    problem = Problem(name, (*free, action))
    statement = word_statement(problem, points)
    assert_is_whole(problem, statement)
    assert not statement.hidden
    introduction = introduce(action, Problem(name, free), points).sentence
    said = "".join(part.text for part in introduction if isinstance(part, Math))
    assert set(said) >= {*action.outputs, *action.inputs}
    assert plain(introduction).count(".") == 1


@pytest.mark.parametrize(
    "clause",
    [f"{word} {each}" for word in ("prove", "assume") for each in examples("Claims")]
    + [f"where {each}" for each in examples("Conditions")]
    + ["find angle(ABC)", "find turn(AB, CD)", "find AB/CD"],
)
def test_every_claim_is_worded_with_all_of_its_points(clause):
    problem = problem_of(POINTS + clause)
    bare = replace(problem, goals=(), assumptions=(), conditions=())
    statement = word_statement(problem, survey(bare).figures[0].points)
    assert_is_whole(problem, statement)
    opening = {"prove": "Prove that", "find": "Find"}.get(clause.split()[0], "Suppose that")
    own = [each for each in statement.sentences if plain(each).startswith(opening)]
    usual = word_statement(bare, survey(bare).figures[0].points).sentences
    sentence = (own or [each for each in statement.sentences if each not in usual])[0]
    said = "".join(part.text for part in sentence if isinstance(part, Math))
    claims = (*problem.goals, *problem.assumptions, *problem.conditions)
    if not any(word in clause for word in ("tangent", "concurrent")):
        assert set(said) >= {point for claim in claims for point in claim.points}
    assert ("∡" in said) == ("directed angle" in text_of(statement))


@pytest.mark.parametrize("language", SAMPLES)
def test_every_language_keeps_its_users_names(language):
    for problem in parse_problems(SAMPLES[language]):
        statement = word_statement(problem, survey(replace(problem, goals=())).figures[0].points)
        assert_is_whole(problem, statement)
        assert ("as in the figure" in text_of(statement)) == problem.pinned


def test_names_that_look_like_markup_stay_names():
    problem = problem_of(
        'A, "{}", "@" = Triangle(); "[a|b]" = MidPoint(A, "{}"); "~x<y>" = MidPoint(A, "@")\n'
        'prove para("[a|b]" "~x<y>", "{}" "@")'
    )
    statement = word_statement(problem, survey(problem).figures[0].points)
    assert plain(statement.sentences[-1]) == 'Prove that "@" "{}" ∥ "[a|b]" "~x<y>".'


@needs_benchmarks
def test_the_outside_problems_are_worded_and_renamed():
    files = [BENCHMARKS / "imo_ag_30.txt", BENCHMARKS / "imo_2024_2025.txt"]
    for problem in read_entries(files):
        points = survey(problem).figures[0].points
        assert_is_whole(problem, word_statement(problem, points))
        named = with_conventional_names(replace(problem, coordinates=points))
        assert all(holds(claim, named.coordinates) for claim in (*named.hypotheses, *named.goals))


def test_an_auxiliary_is_introduced_in_the_statements_terms():
    problem = problem_of(
        TRIANGLE + CENTRE + "H = OrthoCenter(A, B, C); D = Mirror(A, O); prove cong(BH, CD)"
    )
    points = survey(problem).figures[0].points
    action = parse_action("X = OnLine(A, H), OnCircle(O, A)", points)
    points |= place(action, points)
    words = "Line AH meets the circumcircle of triangle ABC again at X."
    assert plain(introduce(action, problem, points).sentence) == words


def test_an_auxiliary_uses_the_statements_circle_and_its_known_point():
    problem = problem_of(
        TRIANGLE + "P = OnCircumcircle(A, B, C); Q = OnCircumcircle(A, B, C); M = MidPoint(B, C); "
        "prove eqangle(BPC, BQC); cong(MB, MC)"
    )
    points = survey(problem).figures[0].points
    action = parse_action("X = OnLine(M, P), OnCircumcircle(A, B, C)", points)
    points |= place(action, points)
    assert plain(introduce(action, problem, points).sentence) == "Line MP meets Ω again at X."


@pytest.mark.parametrize(
    ("action", "ending"),
    [
        ("OnCircumcircle(E, F, I), OnCircumcircle(A, B, C)", ", other than A."),
        ("OnLine(A, C), OnCircle(C, B)", "(on ray CA|on AC extended beyond C) with CX = CB."),
        ("OnLine(A, I), OnCircle(I, E)", "(on ray IA|on AI extended beyond I) with IX = IE."),
        ("OnPerpBisector(B, C), OnCircumcircle(A, B, C)", "arc BC of .* containing A."),
        ("OnLine(E, F), OnCircumcircle(A, B, C)", ", chosen as in the figure."),
    ],
)
def test_an_auxiliary_says_which_common_point_it_is(action, ending):
    problem = problem_of(
        TRIANGLE + INCENTRE + "E = Foot(A, I, C); F = Foot(A, I, B); prove perp(AI, EF)"
    )
    points = survey(problem).figures[0].points
    action = parse_action("X = " + action, points)
    points |= place(action, points)
    words = plain(introduce(action, problem, points).sentence)
    assert re.search(ending + "$", words)
    if found := re.search(r"on ray (.)(.)|on (.)(.) extended", words):
        names = found.group(1, 2) if found[1] else found.group(4, 3)
        centre, mark, x = (complex(*points[p]) for p in (*names, "X"))
        assert (((x - centre) / (mark - centre)).real > 0) == ("ray" in words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            CENTRE + FEET + "P = OnLine(O, B), OnCircle(F, B); Q = OnLine(O, C), OnCircle(E, C); "
            "prove cong(BQ, CP)",
            "through B again at P, and line CO meets the circle centred at E through C again at Q.",
        ),
        (
            "D = OnPerpendicular(B, A, B), OnPerpendicular(C, A, C); prove eqangle(DBC, DAC)",
            "D be the intersection of the perpendicular to AB at B and the perpendicular to AC",
        ),
    ],
)
def test_curves_with_long_descriptions_stay_readable(text, words):
    assert words in text_of(statement_of(TRIANGLE + text))


def names_of(text):
    problem = problem_of(text)
    named = with_conventional_names(problem)
    assert problem_of(write_problem(named, "tg")) == named
    assert survey(named).status == "holds"
    old, new = (
        [p for each in (*x.actions[1:], *x.auxiliaries) for p in each.outputs]
        for x in (problem, named)
    )
    return named, dict(zip(old, new, strict=True))


def test_the_apex_of_a_mirror_symmetry_becomes_a():
    named, names = names_of(
        "U, V, W = BaseAcuteTriangle(); a = Foot(U, W, V); b = Foot(V, U, W); c = MidPoint(U, W); "
        "d = Foot(a, W, b); e = Foot(a, U, b); auxiliary f = MidPoint(a, b); prove cong(cd, ce)"
    )
    assert named.actions[0].outputs == ("A", "B", "C")
    assert names == {"a": "E", "b": "F", "c": "M", "d": "P", "e": "Q", "f": "D"}
    assert text_of(word_statement(named, survey(named).figures[0].points)) == (
        "Let ABC be an acute scalene triangle with altitudes BE and CF. Let M be the midpoint of "
        "BC, and let P and Q be the feet of the perpendiculars from B and C to EF, respectively. "
        "Prove that MP = MQ."
    )


def test_classical_points_get_their_letters():
    _, names = names_of(
        "U, V, W = Triangle(); a = Circumcenter(U, V, W); b = OrthoCenter(U, V, W); "
        "c = InCenter(U, V, W); d = ExCenter(U, V, W); e = Mirror(U, a); f = Foot(V, c, W)"
    )
    assert names == {"a": "O", "b": "H", "c": "I", "d": "J", "e": "A'", "f": "D"}


def test_renaming_moves_the_coordinates_and_keeps_arcs():
    problem = problem_of(
        ACUTE + CENTRE + INCENTRE + "X = MidArc(A, C, O); Y = Foot(A, X, C); prove cong(XA, XI)"
    )
    named = with_conventional_names(replace(problem, coordinates=survey(problem).figures[0].points))
    assert all(holds(claim, named.coordinates) for claim in (*named.hypotheses, *named.goals))
    held, drawn = survey(named).holds_in
    assert held == drawn > 0


def test_a_problem_without_a_figure_is_renamed_in_order():
    named = with_conventional_names(
        problem_of("p, q = Segment(); m = MidPoint(p, q); x = Circumcenter(p, q, m)")
    )
    assert named.points == ("A", "B", "C", "D")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "D = Foot(B, A, C); X = OnSegment(B, C), OnCircle(A, B); prove BX + XC = BC",
            "Segment BC",
        ),
        (
            "D = Foot(B, A, C); X = OnOppositeRay(C, B), OnCircle(A, B); prove BC + CX = BX",
            "the extension of BC beyond C",
        ),
        (ON_ARC + "; where counter_clockwise(ABC)", "not containing A"),
        (ON_ARC, "the counter-clockwise arc from B to C"),  # whichever arc the goal would need
    ],
)
def test_a_classical_name_never_drops_a_segment_ray_or_arc(text, words):
    assert words in text_of(statement_of(TRIANGLE + text))


def test_a_triangle_with_equal_sides_is_not_called_scalene():
    text = text_of(statement_of(ACUTE + "assume AB = AC; prove ∠ABC = ∠ACB"))
    assert text.startswith("Let ABC be an acute isosceles triangle with AB = AC.")


def test_the_size_of_a_directed_angle_comes_with_the_triangles_orientation():
    text = ACUTE + "X = OnAngle(A, B, 30), OnLine(A, C); prove ∠XBC + 30° = ∠ABC"
    assert "labelled clockwise" in text_of(statement_of(text))


def test_a_circle_does_not_take_an_auxiliarys_name():
    text = TRIANGLE + "X = OnCircumcircle(A, B, C); Y = OnCircumcircle(A, B, C); "
    statement = statement_of(text + "prove cyclic(A, B, X, Y); auxiliary Ω = MidPoint(A, B)")
    assert [circle.name for circle in statement.circles] == ["ω"]
