from tgfast.language.facts import Predicate
from tgfast.proof.shorten.reading_cost import price_of_proof
from tgfast.proof.steps import CHASES, Step

# Two triangles, and copies of them that are moved along.
CORNERS = {"A": 0j, "B": 1 + 0j, "C": 0.3 + 0.8j, "D": 0.9 + 0.45j}
PLACES = {
    f"{name}{copy}": ((z + 3 * copy).real, z.imag)
    for name, z in CORNERS.items()
    for copy in range(4)
}


def chase(*angles):
    """It cites that each angle is the same in two copies."""
    givens = []
    for (a, o, b), copy in angles:
        ends = (f"{name}{copy + step}" for step in (0, 1) for name in (o, a, o, b))
        givens.append(Step(Predicate("eqangle", tuple(ends)), "given"))
    last = Step(givens[0].fact, CHASES["direction"], tuple(range(len(givens))))
    return price_of_proof([*givens, last], places=PLACES)


def test_a_chase_of_one_angle_is_cheaper_than_one_that_adds_angles():
    plain = chase(("ABC", 0), ("ABC", 1), ("ABC", 2))
    assert plain < chase(("ABC", 0), ("ABC", 1), ("ABD", 0))
    assert chase(("ABC", 0), ("ABC", 1), ("ABD", 0)) < chase(("ABC", 0), ("ACD", 1), ("ABD", 0))
