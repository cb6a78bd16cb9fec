"""The peers' words mean here what they mean there. Each is measured in a figure."""

import pytest
from language.samples import BENCHMARKS, error_of, needs_benchmarks, problem_of, texts
from language.test_alphageometry import TRIANGLE, using

from tgfast.checker import ProofError
from tgfast.checker.figure import Figure
from tgfast.checker.measurements import require_condition
from tgfast.figure import holds, survey
from tgfast.figure.given_figure import meets
from tgfast.language import InputError, read_problems, write_problem
from tgfast.language.builder import ProblemBuilder
from tgfast.language.facts import Inequality, Position, Question
from tgfast.language.formats.alphageometry.aliases import NEWCLID
from tgfast.language.formats.flat.equations import Dialect
from tgfast.language.formats.flat.statements import parse_statements

# A square abcd about o, the midpoint m of ab, and p beyond b.
POINTS = {
    **{"a": (0, 0), "b": (2, 0), "c": (2, 2), "d": (0, 2)},
    **{"o": (1, 1), "m": (1, 0), "p": (6, 0)},
}
FLAT = "".join(f"point {name} {x} {y}\n" for name, (x, y) in POINTS.items())
PINNED = "; ".join(f"{name}@{x}_{y} = " for name, (x, y) in POINTS.items())
FREE = "; ".join(f"{name} = free {name}" for name in POINTS)


def is_true(statements, points=POINTS):
    assert statements
    return all(
        meets(each, points) if isinstance(each, Position | Inequality) else holds(each, points)
        for each in statements
    )


def claimed(text):
    problem = problem_of(text)
    return (*problem.goals, *problem.observations)


# A statement that is true in the figure, and a near one that is false.
NEWCLID_STATEMENTS = [
    ("simtrir a b c a d c", "simtrir a b c c d a"),
    ("contrir a b c a d c", "contrir a b c c d a"),
    ("simtrir b a c d a c", "simtrir b a c d c a"),  # the first angle is right
    ("contri2 a b c a d c", "contri2 a b c c d a"),
    ("aconst a b a c 1/4", "aconst a b a c 3/4"),
    ("r2const a c a b 2/1", "r2const a b a c 2/1"),
    ("r2const a b a m 4/1", "r2const a b a m 2/1"),
    ("lequation 1/1 a b 1/1 b p -1/1 a p 0/1", "lequation 1/1 a b 1/1 b c -1/1 a c 0"),
    ("lequation 2/1 a b * b c -1/1 a c * c a 0", "lequation 1/1 a b * b c -1/1 a c * a c 0"),
    ("aequation 1/1 a b a d -1/1 a b a c 45o", "aequation 1/1 a b a d 1/1 a b a c 45o"),
    ("eqangle b a c c a d", "eqangle b a c d a c"),
    ("equal_angles a b a c a c a d", "equal_angles a b a c a d a c"),
    ("circumcenter o a b c d", "circumcenter o a b c m"),
    ("ncoll a b m c", "ncoll a b m p"),
    ("npara a b a c", "npara a b d c"),
    ("nperp a b a c", "nperp a b a d"),
    ("obtuse_angle a m b", "obtuse_angle m a b"),
    ("sameclock a b c b c d", "sameclock a b c b a d"),
    ("sameside m a b o a c", "sameside m a b a o c"),
    ("nsameside m a b a o c", "nsameside a m b a o c"),
]


@pytest.mark.parametrize("start", [f"{FREE} ? ", f"{FLAT}prove "], ids=["newclid", "flat"])
@pytest.mark.parametrize(("true", "false"), NEWCLID_STATEMENTS)
def test_goals(start, true, false):
    assert is_true(claimed(start + true))
    assert not is_true(claimed(start + false))
    problem = problem_of(start + true)
    assert problem.conditions == problem.assumptions == ()


@pytest.mark.parametrize(("true", "false"), NEWCLID_STATEMENTS[-7:])
def test_the_checker_measures_conditions_alike(true, false):
    figure = Figure(POINTS, list(POINTS))
    require_condition(figure, *claimed(f"{FREE} ? {true}"))
    with pytest.raises(ProofError):
        require_condition(figure, *claimed(f"{FREE} ? {false}"))


@pytest.mark.parametrize(("true", "false"), NEWCLID_STATEMENTS)
def test_goals_are_written_back(true, false):
    for goal, truth in ((true, True), (false, False)):
        assert is_true(claimed(write_problem(problem_of(f"{FREE} ? {goal}"), "ag"))) == truth


@pytest.mark.parametrize(
    ("text", "is_direct"),
    [
        (f"{FLAT}prove simtri a b c a d c", True),
        (f"{FREE} ? simtri a b c a d c", False),
        (f"{FREE}; x = between_bound x a b ? simtri a b c a d c", True),
        (f"{FREE} ? simtri a b c a d c; sameclock a b c a b d", True),
        (f"{FREE} ? simtri* a b c a d c; sameclock a b c a b d", False),
        (f"{', '.join('abcd')} = Square(); prove simtri a b c a d c", False),
    ],
)
def test_plain_similarity_is_direct_in_newclid_and_yuclid(text, is_direct):
    assert is_true(claimed(text)) != is_direct


def test_a_hypothesis_has_its_orientation_too():
    assert is_true(problem_of(f"{FLAT}assume contrir a b c a d c").assumptions)
    assert not is_true(problem_of(f"{FLAT}assume contri a b c a d c").assumptions)


@pytest.mark.parametrize("goal", ["simtri a b c c d a", "simtrir a b c c d a"])
def test_the_flat_writer_keeps_a_stated_orientation_whatever_the_figure(goal):
    assert write_problem(problem_of(f"{FLAT}prove {goal}"), "flat").endswith(f".0\nprove {goal}\n")


@pytest.mark.parametrize(
    ("name", "meaning"),
    [
        ("test_r20", "circle o a b c; coll o a c"),
        ("test_r25", "midp m a b; midp m c d"),
        ("iso_triangle0", "cong a b a c"),
        ("on_pline0", "para x a b c"),
        ("iso_triangle_vertex", "cong x b x c"),
        ("iso_triangle_vertex_angle", "eqangle x b b c b c x c"),
        ("on_aline0", "eqangle a b c d e f g x"),
        ("aconst", "aconst a b c x 25o"),
        ("eqratio", "eqratio a b c d e f g x"),
        ("eqratio6", "eqratio a x c x e f g h"),
        ("rconst", "rconst a b c x 2/3"),
        ("rconst2", "rconst x a x b 2/3"),
        ("simtri", "simtri a b c p q r"),
        ("simtrir", "simtrir a b c p q r"),
        ("contri", "contri a b c p q r"),
        ("contrir", "contrir a b c p q r"),
        ("square", "aconst a b a x 45o; aconst a b b y 135o; perp a b a y; para a b x y"),
        ("cc_itangent", "cong o x o a; cong w i w b; perp z i o z; sameclock o w x w o y"),
    ],
)
def test_newclids_constructions(name, meaning):
    dialect = Dialect(ProblemBuilder("", None), direct_triangles=True)
    facts = [s for fact in meaning.split(";") for s in parse_statements(fact.split(), dialect)]
    figures = survey(using(NEWCLID[name])).figures
    assert figures
    assert all(is_true(facts, figure.points) for figure in figures)


def test_an_irrational_ratio_as_a_locus_is_assumed():
    problem = problem_of(f"{TRIANGLE}x = r2const a b c x 2/1, on_line x b c")
    assert str(problem.actions[-1]) == "x = OnLine(b, c)"
    assert problem.assumptions == claimed(f"{TRIANGLE}x = free x ? r2const a b c x 2/1")


def test_an_equation_may_give_its_points_in_capitals():
    goal = "lequation 1/1 A B 1/1 B C -1/1 A C 0"
    assert claimed(f"{TRIANGLE}? {goal}") == claimed(f"{TRIANGLE}? {goal.lower()}")


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("aconst a c a b 45", "aconst a b a c 45"),
        ("s_angle a c a b 1pi/4", "s_angle a c a b 1/4"),
        ("aconst a c a b 90/2", "aconst a c a b -45"),
        ("angeq a c a b 1 -1 -45", "angeq a c a b 1 -1 45"),
        ("angeq a b a c a d 1 -2 1 0", "angeq a b a c a d 1 -2 1 90"),
        ("distmeq a b a m 1 -1 1/2", "distmeq a b a m 1 -1 2"),
        ("distseq a m m b a b 1 1 -1", "distseq a o o b a b 1 1 -1"),
        ("cyclic_with_centers o a b c d 1", "cyclic_with_centers m a b c d 1"),
        ("cyclic_with_centers o m a b 2", "cyclic_with_centers a b c m 0"),
        ("rconst a b a m 2", "overlap a b"),
    ],
)
def test_alphageometry2(true, false):
    problem = problem_of(f"{PINNED}{true} ? {false}")
    assert (problem.pinned, problem.chooses_branches, problem.coordinates) == (True, False, POINTS)
    assert is_true(problem.assumptions)
    assert not is_true(problem.goals)


def test_alphageometry2_asks_for_its_own_angle():
    assert claimed(f"{PINNED}? acompute a c a b") == (Question("turn", tuple("abac")),)


def test_a_hypothesis_may_use_a_later_point():
    problem = problem_of("a@0_0 b@2_0 = cong a m m b; m@1_0 = coll a b m ? midp m a b")
    assert texts(problem.assumptions) == ["cong a m m b", "coll a b m"]


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("; x = coll a b x", "every point has coordinates"),
        ("distmeq a b 1 2", "must add up to 0"),
        ("angeq a b 1 30", "add up to 0"),
        ("distseq a b b c 1", "takes segments and then numbers"),
        ("s_angle a b c 30", "takes 4 points"),
        ("cyclic_with_centers o a b c", "and a count"),
        ("| x@3_3 = ", "no auxiliaries"),
    ],
)
def test_invalid_alphageometry2(rest, message):
    assert message in error_of(PINNED + rest).cause


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("ag", "parallelogram D A B C; E = s_angle A B E 165o | M = midpoint M A B ? rconst"),
        ("ag1", "parallelogram A B C D; E = s_angle A B E -15; M = midpoint M A B ? rconst"),
    ],
)
def test_each_dialect_is_written_alone(language, written):
    text = "A, B, C = Triangle(); D = Parallelogram(A, B, C); E = OnAngle(A, B, -15)\n"
    problem = problem_of(text + "auxiliary M = MidPoint(A, B); prove AB = 2 CD")
    ratio = "2/1" if language == "ag" else "2 1"
    assert write_problem(problem, language).endswith(f"{written} A B C D {ratio}\n")


def test_newclid_is_told_when_a_parallel_is_the_line_itself():
    problem = problem_of("A, B = Segment(); X = OnParallel(A, A, B)")
    assert "on_pline0 X A A B" in write_problem(problem, "ag")


def test_either_orientation_needs_a_figure_and_is_reported():
    problem, losses = problem_of("a, b, c, d = Square(); prove simtri(abc, adc)"), []
    with pytest.raises(InputError, match="without a figure"):
        write_problem(problem, "ag")
    assert "? simtrir a b c a d c\n" in write_problem(problem, "ag", POINTS, losses.append)
    assert "orientation" in losses[0]


@needs_benchmarks
def test_the_peers_own_files_are_read():
    files = [BENCHMARKS / "alphageometry2_imo.txt", *(BENCHMARKS / "newclid").glob("*.txt")]
    errors = [p for file in files for p in read_problems(file) if isinstance(p, InputError)]
    assert all("must stand first or last" in error.cause for error in errors)
