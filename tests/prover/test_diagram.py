import pytest

from tgfast import Diagram, InputError, parse_problems

FIGURE_1 = [
    "A, B, C = BaseAcuteTriangle()",
    "D = MidPoint(B, C)",
    "E = InCenter(A, B, C)",
    "F = Foot(B, E, C)",
    "G = Foot(A, E, C)",
    "H = Foot(A, E, B)",
    "I = IntersectLineLine(E, F, G, H)",
]
AUXILIARIES = ["J = Para(I, C, B, A)", "K = Para(I, B, C, A)"]


def diagram_of(actions, **options):
    diagram = Diagram(**options)
    for action in actions:
        diagram.apply(action)
    return diagram


def test_auxiliaries_close_the_papers_conjecture_and_undo_opens_it():
    diagram = diagram_of(FIGURE_1)
    facts = diagram.facts()
    assert any(f.name == "coll" and set(f.points) == set("AID") for f in diagram.conjectures())
    for action in AUXILIARIES:
        assert not diagram.knows("eqline(AI, DI)")
        diagram.apply(action)
    assert diagram.knows("eqline(AI, DI)")

    trace = diagram.trace("eqline(AI, DI)")
    assert [str(action) for action in trace.construction_sequence] == FIGURE_1
    assert [str(action) for action in trace.proof_sequence] == FIGURE_1 + AUXILIARIES
    assert trace.length == sum(len(step.premises) for step in trace.steps) > 20

    assert [str(diagram.undo()), str(diagram.undo())] == AUXILIARIES[::-1]
    assert diagram.facts() == facts
    assert list(diagram.points) == list("ABCDEFGHI")


def test_all_ten_handlers_list_their_facts():
    diagram = diagram_of([*FIGURE_1, "L = MidPoint(A, B)", "M = MidPoint(A, C)"])
    assert {fact.name for fact in diagram.facts()} == {
        *("coll", "cyclic", "cong", "midp", "para", "perp"),
        *("eqangle", "eqratio", "simtri", "contri"),
    }


def test_a_relation_with_another_constant_is_not_known():
    diagram = diagram_of(FIGURE_1[:4])
    assert diagram.knows("2 BD = BC")
    assert not diagram.knows("BD = BC")
    assert diagram.knows("perp(EF, BC)")
    assert not diagram.knows("para(EF, BC)")
    with pytest.raises(InputError, match="not known"):
        diagram.trace("para(EF, BC)")


@pytest.mark.parametrize(
    "action", ["X = IntersectLineLine(B, D, D, C)", "D = MidPoint(A, B)", "X = MidPoint(A, Z)"]
)
def test_a_refused_action_changes_nothing(action):
    diagram = diagram_of(FIGURE_1[:2])
    before = diagram.facts(), diagram.points, diagram.actions
    with pytest.raises(InputError):
        diagram.apply(action)
    assert (diagram.facts(), diagram.points, diagram.actions) == before


def test_a_problems_own_actions_cannot_be_undone():
    (problem,) = parse_problems("\n".join(FIGURE_1))
    diagram = Diagram.of(problem, rules="full")
    assert diagram.knows("eqline(AI, DI)")
    with pytest.raises(IndexError, match="nothing to undo"):
        diagram.undo()


def test_free_points_are_independent():
    diagram = diagram_of(["A, B, C = Triangle()", "D = AnyPoint(A, B)", "E = AnyPoint(A, C)"])
    assert diagram.conjectures() == []
