import pytest
from language.samples import TONG, error_of, problem_of, texts

POINTS = 'Action(BaseAcuteTriangle, "", "ABC")\nAction(BaseAcuteTriangle, "", "OQU")\n'


def test_the_second_block_is_auxiliary():
    problem = problem_of(TONG)
    assert texts(problem.actions[2:]) == ["CenterCircle(O, A)", "m = MidArc(B, C, O)"]
    assert texts(problem.auxiliaries) == ["D = Foot(B, O, C)"]


def test_double_spacing_makes_no_auxiliary():
    plain = TONG.replace("\n\n", "\n")
    assert problem_of(plain).auxiliaries == ()
    assert problem_of(plain.replace("\n", "\n\n")) == problem_of(plain)


def test_the_layouts_of_python_are_read():
    formatted = TONG.replace('Fact("', 'Fact(\n    "').replace("])\n", "],\n)\n")
    assert problem_of(formatted) == problem_of(TONG.replace(")\n", "),\n")) == problem_of(TONG)


def test_a_point_of_the_goal_is_never_auxiliary():
    assert problem_of(TONG + 'Fact("midp", ["D", Segment(*"BC")])').auxiliaries == ()


def test_missing_outputs_take_the_next_letters():
    problem = problem_of('Action(BaseAcuteTriangle, "")\nAction(MidPoint, \'AB\', "")')
    assert problem.points == tuple("ABCD")


@pytest.mark.parametrize(
    ("fact", "goals"),
    [
        ('"eqline", [Segment(*"AB"), Segment(*"BC")]', ["coll A B C"]),
        ('"eqline", [Segment(*"AB"), Segment("O", "Q")]', ["coll A B O Q"]),
        ('"perp", [Angle(*"ABC")]', ["perp B A B C"]),
        ('"eqangle", [Angle(*"ABC"), Angle(*"OQU")]', ["eqangle B A B C Q O Q U"]),
        ('"midp", ["O", Segment(*"AB")]', ["midp O A B"]),
        ('"contri", [Triangle(*"ABC"), Triangle(*"OQU")]', ["contri A B C O Q U"]),
        (
            '"eqratio", [Ratio(Segment(*"AB"), Segment(*"AC")), Ratio(*"OQ", *"OU")]',
            ["eqratio A B A C O Q O U"],
        ),
        ('"eqcircle", [Circle(None, [*"ABC"]), Circle(None, [*"ABU"])]', ["cyclic A B C U"]),
        ('"eqcircle", [Circle("Q", ["U"]), Circle("Q", ["A"])]', ["cong Q U Q A"]),
        ('"eqcircle", [Circle("Q", ["U"]), Circle("O", ["A"])]', ["same Q O", "cong Q U O A"]),
        ('"eqcircle", [Circle(None, [*"ABC"]), Circle("Q", ["A"])]', ["circle Q A B C"]),
        (
            '"eqcircle", [Circle("Q", ["U"]), Circle(None, [*"ABC"])]',
            ["circle Q A B C", "cong Q U Q A"],
        ),
    ],
)
def test_facts(fact, goals):
    assert texts(problem_of(f"{POINTS}Fact({fact})").goals) == goals


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('Action(MidPiont, "AB", "M")', "did you mean `MidPoint`"),
        ('Action(MidPoint, "ABC", "M")', "takes 2 points"),
        ('Action(MidPoint, str(1 + 1), "M")', "points in quotes"),
        *(
            (f'Action({name}, "ABC")', "orders its points unlike ours")
            for name in ("InCircle", "ExCircle", "Centroid", "Reflect", "Orthocenter")
        ),
        ('Action(ExCenter, "ABC")', "in the native language"),
        ('Action(Mirror, "AB")', "in the native language"),
        ('Fact("eqlin", [])', "did you mean `eqline`"),
        ('Fact("eqline", [Segment(*"AA"), Segment(*"BC")])', "to itself"),
        ('Fact("eqcircle", [Circle("O", [*"AB"]), Circle(None, [*"ABC"])])', "a circle is"),
        ('print("hello")', "expected `Action"),
    ],
)
def test_invalid_lines(line, message):
    error = error_of(POINTS + line)
    assert (message in error.cause, error.origin.line) == (True, 3)
