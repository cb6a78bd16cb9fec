import pytest
from propose import samples
from propose.samples import ALTITUDES, INCIRCLE, stored

from tgfast.kernels.search.actions import KINDS
from tgfast.kernels.search.claims import holds
from tgfast.propose.paper import weights
from tgfast.propose.paper.classical_points import classical_points
from tgfast.propose.paper.drawn_problem import DrawnProblem
from tgfast.propose.paper.point_roles import PointRoles, cross, facts_of, loci_of
from tgfast.propose.paper.redundancy import fault_of
from tgfast.propose.paper.weaker_statements import _SLIDES
from tgfast.propose.request import Reason

ARCS = "InCenter ABC; Centre ABC; MidArc BCE; MidArc CBE"


def roles_of(text):
    sketch = DrawnProblem(stored(text))
    assert len(sketch.figures) > 10, "the sample's goal is false"
    return PointRoles(sketch)


@pytest.mark.parametrize(
    "text",
    [
        samples.CONCURRENT,
        samples.CONCURRENT_VARIANT,
        samples.CONCYCLIC,
        samples.PERPENDICULAR,
        # A free point slides on its own line, and that is no needless condition.
        f"{INCIRCLE}; AnyPoint CE; Again HFD; Again HGD; Meet FGIJ ? coll ABK",
    ],
)
def test_a_lean_problem_passes(text):
    assert fault_of(roles_of(text)) is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (samples.OVERDRESSED, Reason.SPECIAL_CASE),
        # True for any point of AC, not only for the foot D.
        ("Foot ABC; Foot ADB; Foot BDC; Meet AFCE; Foot DBG ? cyclic ABCH", Reason.SPECIAL_CASE),
        # True for any point J of the circumcircle, though that circle is not what defines J.
        (
            f"{ALTITUDES}; ExtendEqual CG; Foot CID; MidPoint HJ ? cyclic DEFK",
            Reason.SPECIAL_CASE,
        ),
        # J is the midpoint of CD, and the arc midpoints H and I only lead to it.
        (
            "InCenter ABC; Centre ABC; Foot ADB; MidArc ABE; Again DAE; Again DBE; Foot HDI; "
            "Meet DGEJ ? cong CKFK",
            Reason.DETOUR,
        ),
        # J is the midpoint of HI.
        (f"{ALTITUDES}; Again DCG; Perpendicular DIH ? cyclic DEFJ", Reason.DETOUR),
        # True for the feet of any three cevians that meet.
        (f"{INCIRCLE}; Meet ABFG; Meet ACEG; Meet BCEF ? coll HIJ", Reason.SPECIAL_CASE),
        # The centre G of BDE is the midpoint of BC.
        (
            "Foot ABC; Foot ACB; Meet BDCE; Centre BDE; Meet BCDE ? perp AGFH",
            Reason.DISGUISE,
        ),
        # K, the midpoint of the midpoints I and J, is the midpoint of DH.
        (
            f"{ALTITUDES}; MidPoint AH; MidPoint BH; MidPoint IJ; MidPoint GK ? coll CDL",
            Reason.DETOUR,
        ),
        # A pole and its polar, for which B, C and the third point of contact do nothing.
        (
            f"{INCIRCLE}; AnyArc FED; AnyArc EGD; Again CHD; Again CID; Meet HIJK ? coll FGL",
            Reason.IDLE_TRIANGLE,
        ),
        (samples.GERGONNE, Reason.FOLKLORE),
        ("Foot ABC; Foot ACB; Centre ABC; Meet BDCE; MidPoint FG ? cong DHEH", Reason.FOLKLORE),
    ],
)
def test_what_a_coach_would_strike_out(text, reason):
    assert fault_of(roles_of(text)) is reason


def test_a_goal_point_that_only_restates_an_earlier_one_is_found():
    # K is the reflection of G in J, so it is on the line AG whenever J is.
    text = samples.CONCURRENT.replace(" ? coll AGJ", "; ExtendEqual GJ ? coll AGK")
    assert fault_of(roles_of(text)) is Reason.SWAP


def test_points_that_only_name_a_line_or_a_circle_are_not_shown():
    # E and F name the altitudes, and G is the centre of the circumcircle.
    text = f"{ALTITUDES}; Again DCG; Perpendicular DIH ? midp JHI"
    assert roles_of(text).shown == [0, 1, 2, 3, 7, 8, 9]


@pytest.mark.parametrize(
    ("actions", "name"),
    [
        ("Foot ABC; Foot ACB; Meet BDCE", "orthocentre"),
        ("MidPoint AB; MidPoint AC; Meet BECD", "centroid"),
        ("MidPoint AB; MidPoint AC; MidPoint BC; Centre DEF", "nine-point centre"),
        ("MidPoint AB; MidPoint AC; Meet BECD; IsogonalConjugate ABCF", "symmedian point"),
        ("InCenter ABC; Perpendicular BDA", "excentre"),
        ("InCenter ABC; Perpendicular BDA; Foot BEC", "touch point of an excircle"),
        (f"{INCIRCLE}; Meet BFCE", "Gergonne point"),
        ("Foot ABC; Foot ACB; Meet BCDE", "point of the orthic axis"),
        (f"{ALTITUDES}; Foot CHD", "Humpty point"),
        (f"{ALTITUDES}; Foot CHD; IsogonalConjugate ABCI", "Dumpty point"),
        (f"{ALTITUDES}; Foot DCH", "Queue point"),
        ("InCenter ABC; Centre ABC; ExtendEqual AE; Again DFE", "Sharky-Devil point"),
        (f"{ARCS}; Again DFE", "touch point of a mixtilinear incircle"),
    ],
)
def test_a_classical_point_is_where_its_construction_puts_it(actions, name):
    exact = DrawnProblem(stored(f"{actions} ? cong ABBA")).places
    assert classical_points(exact)[len(exact) - 1].name == name


def test_each_curve_heads_the_way_in_which_its_fact_stays_true():
    sketch = DrawnProblem(stored(samples.CONCYCLIC))
    places = sketch.places
    facts = facts_of(places)
    assert len({predicate for predicate, _ in facts}) >= 4
    for fact in facts:
        assert holds(sketch.figures[0], fact)
        for curve in loci_of(fact, places.tolist()):
            step = 1e-5 * curve.heading / abs(curve.heading)
            along, across = places.copy(), places.copy()
            along[curve.point] += step
            across[curve.point] += step * 1j
            assert holds(along.tobytes(), fact)
            assert not holds(across.tobytes(), fact)
            assert cross(curve, curve._replace(heading=curve.heading * 1j))


def test_every_action_that_makes_a_point_has_slides_and_a_weight():
    makers = {kind.name for kind in KINDS[1:] if kind.output_count}
    assert makers == _SLIDES.keys() == weights.TEDIUM.keys()
