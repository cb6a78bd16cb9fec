from tgfast.language.curves import Circle, Line, curve_of
from tgfast.language.facts import Predicate
from tgfast.language.incidence import Incidence
from tgfast.language.loci import has_two_solutions, lines_made_on, needs_solver
from tgfast.language.problem import Action, Call


def facts(text):
    return [Predicate(name, tuple(points)) for name, points in map(str.split, text.split(";"))]


def point_on(*loci, name="X"):
    return Action((name,), tuple(Call(kind, tuple(on)) for kind, on in map(str.split, loci)))


def test_lines_that_share_two_points_are_one():
    known = Incidence(facts("coll ABX; midp YAB; coll AUV"))
    assert known.line("X", "Y") == set("ABXY")
    assert known.line("X", "U") == set("XU")
    assert known.is_collinear("BXY")
    assert not known.is_stated_collinear("BXY")


def test_points_that_coincide_fix_no_curve():
    known = Incidence(
        facts("coll ABX; coll ABY; cyclic ABCD; cyclic ABCE"), lambda *pair: {*pair} != {"A", "B"}
    )
    assert not known.is_collinear("AXY")
    assert len(known.circles()) == 2


def test_a_circle_grows_by_radii_and_by_concyclic_points():
    known = Incidence(facts("circle OABC; cyclic ABCD; cong OEDO; cong OPOQ"))
    assert known.circle_about("O", "A") == Circle(tuple("ABCDE"), "O")
    assert known.centre_of(*"ABC") == "O"
    assert known.centre_of(*"AP") is None


def test_a_line_keeps_its_name_and_definition_as_it_grows():
    locus = Call("OnLine", ("A", "B"))
    line = Incidence(facts("coll ABX; coll BXY"), lines=[curve_of(locus, "ℓ")]).line("X", "Y")
    assert (line, line.name, line.definition) == (set("ABXY"), "ℓ", locus)


def test_points_made_on_one_locus_share_its_line():
    actions = [point_on("OnTangent AO", name=name) for name in "XY"]
    assert lines_made_on([*actions, point_on("OnCircle OA", name="Z")]) == [Line("AXY")]


def test_how_much_choice_loci_leave():
    assert not has_two_solutions(point_on("OnLine AB", "OnPerpBisector CD"))
    assert has_two_solutions(point_on("OnLine AB", "OnCircle OC"))
    assert not needs_solver(point_on("OnLine AB", "OnCircle OC"))
    assert needs_solver(point_on("OnLine AB", "OnEqualAngles ABC"))
