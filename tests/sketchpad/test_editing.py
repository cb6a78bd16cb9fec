"""Steps, edits and drags, without a browser."""

import math

import pytest

from tgfast.figure import holds
from tgfast.figure.given_figure import meets
from tgfast.language import InputError, parse_problems
from tgfast.sketchpad import discovery, editing
from tgfast.sketchpad.board import Board
from tgfast.sketchpad.claims import statements_of
from tgfast.sketchpad.messages import (
    Discovery,
    Drag,
    Edit,
    Lighting,
    Look,
    Opening,
    Pick,
    Sketch,
    Step,
    View,
)
from tgfast.sketchpad.opening import opened
from tgfast.sketchpad.tools import tools
from tgfast.system.supervisor import Monitor

VIEW = View(800, 600)
TRIANGLE = {"A": (-0.3, 1.0), "B": (-1.0, -0.5), "C": (1.1, -0.5)}


def drawn(text, **places):
    sketch = Sketch(text, TRIANGLE | places)
    return Sketch(text, editing.draw(Look(sketch, VIEW)).places)


def stepped(sketch, tool, *picks, is_mirrored=False):
    picks = [Pick(point=each) if isinstance(each, str) else each for each in picks]
    return editing.step(Step(sketch, VIEW, tool, picks, is_mirrored))


def dragged(sketch, point, *stops):
    for to in stops:
        frame = editing.drag(Drag(sketch, VIEW, point, to))
        sketch = Sketch(sketch.text, frame.places)
    return sketch, frame.hindrance


def news(sketch, new):
    known = [each.name for each in Board.of(sketch).things() if each.name != new]
    return discovery.facts(Discovery(sketch, known)).facts


def claims(sketch, new):
    return [each.claim for each in news(sketch, new)]


WORKSHOP = """A = Free(); B = Free(); C = Free(); D = Free(); E = Free(); F = Free(); G = Free()
O = Free(); R = Free(); Q = Free(); S = Free(); U = Free(); V = Free()
w = DiameterCircle(O, R); k = circle(Q, S); c = circle(U, V)
l = line(A, E); m = line(B, F); n = line(C, G)"""
WORKSHOP_PLACES = {
    **{"D": (0.25, 0.1), "E": (1.5, 1.3), "F": (-1.4, 0.9), "G": (0.1, -1.6)},
    **{"O": (3, 0), "R": (3.5, 0.1), "Q": (3.2, 2), "S": (3.4, 2.2), "U": (5, 1), "V": (5.3, 1.1)},
}
# The points for the tools that need them in a special position.
SPECIAL = {
    "IntersectLineCircleOff": "A B D C",
    "TangentPoints": "A O R",
    "CommonTangent": "O R Q S",
    "CommonTangents": "O R Q S",
    "InnerTangents": "O R Q S",
    "IntersectCircleCircle": "A B C D",
    "CircleTouchingLine": "A D B C",
    "CircleTouchingCircle": "A B O R",
    "CircleTouchingLines": "A B C O R",
}
# These take for granted what free points do not satisfy, such as OA = OB.
PRESUPPOSING = {"AnyArc", "MidArc", "CornerCircle", "Contact K K", "TangentSecantPoints"}


@pytest.mark.parametrize("key", sorted(tools().keys() - PRESUPPOSING - {"Point"}))
def test_each_tool_adds_what_it_says(key):
    tool, before = tools()[key], drawn(WORKSHOP, **WORKSHOP_PLACES)
    points, lines, circles = (
        iter(SPECIAL.get(key, "ABCDEFG").replace(" ", "")),
        iter("lmn"),
        iter("wkc"),
    )
    make = {
        "point": lambda: Pick(point=next(points)),
        "any": lambda: Pick(point=next(points)),
        "line": lambda: Pick(curves=[next(lines) if "Triangle" in key or "L L" in key else "CG"]),
        "segment": lambda: Pick(curves=["AB"]),
        "curve": lambda: Pick(curves=[next(lines)]),
        "circle": lambda: Pick(curves=[next(circles)]),
        "number": lambda: Pick(number="2"),
        "spot": lambda: Pick(at=(0.1, 0.3)),
    }
    after = stepped(before, key, *(make[each]() for each in tool.inputs))
    old = {each.name for each in Board.of(before).things()}
    kinds = [each.kind for each in Board.of(after).things() if each.name not in old]
    expected = {"same": "point", "segment": "line", "polygon": "line"}.get(tool.makes, tool.makes)
    assert kinds == [expected] * (len(tool.inputs) if tool.makes == "polygon" else tool.count)
    assert all(math.dist(after.places[name], z) < 1e-9 for name, z in before.places.items())


def test_a_click_snaps_to_a_side_a_circle_or_the_nearer_crossing():
    sketch = drawn("A, B, C = Triangle()\nw = circle(A, B)")
    sketch = stepped(sketch, "Point", Pick(at=(0.0, -0.47), curves=["BC"]))
    assert sketch.places["P"] == pytest.approx((0, -0.5))
    sketch = stepped(sketch, "Point", Pick(at=(0.42, -0.48), curves=["w", "BC"]))
    assert sketch.text.endswith("P = OnSegment(B, C)\nX = Intersect(w, BC)\n")
    assert sketch.places["X"] == pytest.approx((0.4, -0.5))


def test_a_step_goes_before_the_goal_and_keeps_comments():
    sketch = drawn("# mine\nA, B, C = Triangle(); M = MidPoint(A, B)  # half\nprove\n AM = MB")
    assert stepped(sketch, "MidPoint", Pick(curves=["AC"])).text == (
        "# mine\nA, B, C = Triangle()\nM = MidPoint(A, B)  # half\nN = MidPoint(AC)\n"
        "prove AM = MB\n"
    )


def test_what_is_there_is_not_drawn_twice():
    with pytest.raises(InputError, match="that is M, which is there already"):
        stepped(drawn("A, B, C = Triangle(); M = MidPoint(A, B)"), "MidPoint", Pick(curves=["BA"]))


def test_a_mirrored_step_adds_its_image_unless_it_is_its_own():
    sketch = stepped(
        drawn("A, B, C = Triangle()"), "MidPoint", Pick(curves=["AB"]), is_mirrored=True
    )
    assert sketch.places["N"] == pytest.approx((0.4, 0.25))
    sketch = stepped(sketch, "Foot P L", "A", Pick(curves=["BC"]), is_mirrored=True)
    assert [*sketch.places] == [*"ABCMND"]


def test_renaming_reaches_every_word_and_moves_nothing():
    sketch = drawn("A, B, C = Triangle()\nw = Incircle(ABC)\nD = Foot(A, BC)\nprove AD ⟂ BC")
    sketch.hidden = ["AB"]
    renamed = editing.rename(Edit(sketch, "B", "B1"))
    assert "B" not in renamed.places
    assert renamed.places["B1"] == sketch.places["B"]
    assert renamed.text.replace("B1", "B").replace(" ", "") == sketch.text.replace(" ", "") + "\n"
    assert [each.replace(" ", "") for each in renamed.hidden] == ["AB1"]


@pytest.mark.parametrize("name", ["C", "", "a b", "prove", "<b>", "X = Free()\nY", "1"])
def test_a_name_that_is_taken_or_is_none_is_refused(name):
    with pytest.raises(InputError, match=r"taken|no name"):
        editing.rename(Edit(drawn("A, B, C = Triangle()"), "B", name))


def test_deleting_takes_all_that_rests_on_it_and_no_more():
    text = "A, B, C = Triangle(); M = MidPoint(A, B); N = similarly(M, BC); K = MidPoint(B, C)\n"
    sketch = editing.delete(Edit(drawn(text + "prove para(MN, BC)\n BK = KC"), "M"))
    assert sketch.text == "A, B, C = Triangle()\nK = MidPoint(B, C)\nprove BK = KC\n"


def test_a_saved_sketch_is_a_problem_file_and_opens_as_it_was():
    sketch = drawn("A, B, C = Triangle()\nw = Incircle(ABC)\nt = TangentFrom(A, w)\nP = On(w)\n")
    sketch.hidden = ["P", "w"]
    text = editing.save(Edit(sketch))
    assert parse_problems(text)[0].coordinates["A"] == pytest.approx(TRIANGLE["A"])
    again = opened(Opening("saved.tg", text.encode("utf-16")), Monitor()).sketch
    assert (again.text, again.hidden) == (sketch.text, sketch.hidden)
    assert all(math.dist(again.places[name], z) < 1e-9 for name, z in sketch.places.items())


def test_a_drag_keeps_the_branch_that_the_nearest_place_would_lose():
    sketch = drawn(
        "A, B, C = Triangle(); X = Intersect(BC, circle(A, M))".replace("X =", "M = Free(); X ="),
        M=(-0.3, -0.6),
        X=(0.2, -0.5),
    )
    moved, _ = dragged(sketch, "A", (1.5, 1.0))
    assert moved.places["A"] == pytest.approx((1.5, 1.0))
    assert moved.places["X"][0] > 1.5  # still the one on the right


def test_a_drag_keeps_assumptions_and_moves_later_points_first():
    sketch = drawn("A, B, C = Triangle(); D = On(BC); assume angle(BAD) = angle(DAC)")
    moved, _ = dragged(sketch, "A", (-0.2, 1.1), (0, 1.2), (0.3, 1.2))
    assert holds(Board.of(moved).problem.assumptions[0], moved.places)
    assert moved.places["A"] == pytest.approx((0.3, 1.2))
    assert moved.places["B"] == pytest.approx(sketch.places["B"])


def test_a_drag_stops_at_a_condition_and_names_it():
    sketch = drawn("A, B, C = Triangle(); where AB < AC")
    moved, hindrance = dragged(sketch, "A", (0.8, 1.0))
    assert -0.3 < moved.places["A"][0] < 0.05
    assert meets(Board.of(moved).problem.conditions[0], moved.places)
    assert "AB < AC" in hindrance or "AC > AB" in hindrance


def test_a_new_condition_moves_the_figure_to_where_it_holds():
    sketch = drawn("A, B, C = Triangle(); where AB > AC")
    assert meets(Board.of(sketch).problem.conditions[0], sketch.places)


def test_news_are_about_the_last_step():
    text = "A, B, C = Triangle(); w = circle(ABC); P = On(w)\n"
    sketch = drawn(text + "D = Foot(P, BC); E = Foot(P, CA); F = Foot(P, AB); M = MidPoint(A, B)")
    assert claims(sketch, "F")[0] == "coll(D, E, F)"
    assert claims(sketch, "M") == []


def test_lines_without_points_are_seen_to_concur_and_light_up():
    sketch = drawn(
        "A, B, C = Triangle(); l = PerpBisector(AB); m = PerpBisector(BC); n = PerpBisector(CA)"
    )
    (fact,) = news(sketch, "n")
    assert sorted(fact.claim) == sorted("concurrent(l, m, n)")
    assert len(editing.light(Lighting(sketch, VIEW, fact.subject)).strokes) == 3


def test_what_holds_only_where_the_points_were_dragged_is_no_fact():
    text = "A, B, C = Triangle(); M = MidPoint(B, C)"
    assert claims(drawn(text, A=(0.05, 1.0)), "M") == []


def test_a_mirrored_segment_is_a_segment():
    sketch = drawn(
        "A, B, C = Triangle(); M = MidPoint(A, C); N = MidPoint(A, B); K = MidPoint(B, C)"
    )
    sketch = stepped(sketch, "segment PP", "B", "M", is_mirrored=True)
    sketch = stepped(sketch, "segment PP", "A", "K", is_mirrored=True)
    named = [each.ends for each in Board.of(sketch).curves if each.name]
    assert [{*each} for each in named] == [{*"BM"}, {*"CN"}, {*"AK"}]


@pytest.mark.parametrize("claim", ["para(MN, BC)", "MN is parallel to BC", "Show that MN || BC."])
def test_a_claim_is_stated_without_what_it_does_not_need(claim):
    text = (
        "A, B, C = Triangle(); M = MidPoint(AB); K = MidPoint(BC); N = MidPoint(AC)\nprove BK = KC"
    )
    pruned, whole = (parse_problems(each)[0] for each in statements_of(text, claim))
    assert (pruned.points, whole.points) == ((*"ABCMN",), (*"ABCMKN",))
    assert [goal.name for goal in pruned.goals] == ["para"]


@pytest.mark.parametrize("rest", ["problem p\n", "choose branches\n", "reserved X\n"])
def test_the_whole_figure_can_be_deleted_and_drawn_again(rest):
    sketch = editing.delete(Edit(drawn(rest + "A, B, C = Triangle()"), "A"))
    assert sketch.text == rest
    assert [*stepped(sketch, "Point", Pick(at=(0, 0))).places] == ["A"]


def test_points_before_a_bracket_are_points():
    sketch = drawn("A, B, C = Triangle()\nM = MidPoint(BC)\nprove BM (BM + CM) = BC^2 / 2")
    assert "BK (BK + CK)" in editing.rename(Edit(sketch, "M", "K")).text


def test_a_claim_has_no_branch_chosen_for_it_and_keeps_what_varies():
    text = "A, B, C = Triangle(); D = On(BC)\n"
    assert "choose" not in statements_of(text + "choose branches\nprove AB = AB", "AB = AD")[1]
    assert "vary D" in statements_of(text + "vary D\nprove fixed_line(D)", "fixed_point(AD)")[0]


def test_a_side_of_an_iff_gives_no_facts():
    sketch = drawn(
        "A, B, C = Triangle(); E = Foot(B, AC); F = Foot(C, AB)\nprove AB = AC iff BE = CF"
    )
    assert claims(sketch, "F") == ["cyclic(B, C, E, F)"]


def test_a_saved_text_with_an_error_opens_to_be_mended():
    text = "A, B, C = Triangle()\nM = MidPoint(B, Q)\n"
    assert opened(Opening("mine.tg", text.encode()), Monitor()).sketch.text == text
