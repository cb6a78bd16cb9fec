import pytest

from tgfast.language import describe, describe_action, parse_action, parse_goal

KNOWN = [*"ABCDEFGHM", "t1", "t2", "I_a", "A'"]


@pytest.mark.parametrize(
    ("goal", "text"),
    [
        ("cyclic A B C D", "A, B, C, D are concyclic"),
        ("midp M A B", "M is the midpoint of AB"),
        ("same A B", "A and B coincide"),
        ("simtri A B C D E F", "△ABC ∼ △DEF"),
        ("eqangle A B B C F E D E", "∡ABC = ∡FED"),
        ("aconst A B C D -1/7", "∡(AB, CD) = (1080/7)°"),
        ("relation(direction, 1 A B, 1 C D, -1 E F, -1 D E, 1/3)", "∡EDC + ∡(EF, AB) = 60°"),
        ("relation(direction, 2 A B, -1 C D, 0)", "∡(CD, AB) + direction(AB) = 0°"),
        ("relation(log, 1/2 A B, -1/2 C D, 2/3)", "3 AB^(1/2) = 2 CD^(1/2)"),
    ],
)
def test_descriptions(goal, text):
    assert describe(parse_goal(goal, KNOWN)) == text


@pytest.mark.parametrize(
    "text",
    [
        "AB ⟂ CD",
        "t1t2 ∥ (I_a A')",
        "∡ABC = ∡(DE, FG)",
        "∡(A I_a B) = ∡(I_a C, DE)",
        "∡ABC = 2 ∡DEF",
        "AB : CD = EF : GH",
        "AB : CD = 2 : 3",
        "AB + BC = AC",
        "AB² + (I_a B)² = 2 AC²",
        "AB · CD + AD · BC = AC · BD",
        "AC · sin ∠ACB = AB · sin ∠ABC",
        "2 (sin ∠ABC)² = 1",
        "∠ABC + ∠(D I_a F) = 180°",
        "∠ABC + 30° = (1/2) ∠DEF",
        "find ∠ABC",
    ],
)
def test_notation_reads_back_as_itself(text):
    assert describe(parse_goal(text, KNOWN)) == text


@pytest.mark.parametrize(
    ("action", "text"),
    [
        ("X = MidPoint(I_a, B)", "X is the midpoint of (I_a B)"),
        ("X = OnAngle(A, B, 30)", "X lies on the line with ∡ABX = 30°"),
        ("X = OnLine(A, B), OnLine(t1, t2)", "X lies on line AB, and X lies on line t1t2"),
    ],
)
def test_actions(action, text):
    assert describe_action(parse_action(action, KNOWN)) == text
