"""Stored problems written by their actions: `Foot ABC` makes the next letter after A, B and C."""

from tgfast.kernels.search.placement import draw_figure
from tgfast.search.sequences import row_of, stored_figure
from tgfast.store.encoding import padded
from tgfast.store.header import Effort, Header
from tgfast.store.records import Configuration, Harvest, StoredGoal
from tgfast.store.sampling import StoredProblem
from tgfast.store.vocabulary import ACTIONS, PREDICATES, SYMMETRIES
from tgfast.store.writer import write_harvests

_SHORT = {
    "Centre": "CircumscribedCircle",
    "Meet": "IntersectLineLine",
    "Again": "IntersectLineCircleOn",
}
INCIRCLE = "InCenter ABC; Foot ADB; Foot ADC; Foot BDC"
ALTITUDES = "MidPoint AB; Foot ABC; Foot BAC; Centre ABC; Meet AFBE"

# Problems that a coach could set.
CONCURRENT = f"{INCIRCLE}; Again CED; Again BFD; Meet BHCI ? coll AGJ"
CONCURRENT_VARIANT = f"{INCIRCLE}; Again CED; Again BFD; Meet EIFH ? coll AGJ"
CONCYCLIC = f"{ALTITUDES}; Meet CGEF; Meet DHEF ? cyclic ABIJ"
PERPENDICULAR = (
    "InCenter ABC; Centre ABC; Foot ADB; Centre ABD; Again CAG; Again CBG; MidPoint HI ? perp DEFJ"
)
# The feet from A and B to any line are equally far from the midpoint of AB.
OVERDRESSED = "MidPoint AB; Foot ACB; ExtendEqual DE; Centre CDE; Foot FAG; Foot FBG ? cong DHDI"
GERGONNE = f"{INCIRCLE}; Meet BFCE ? coll AGH"


def stored(text, *, trace_length=200, symmetry="self", is_open=False, new_facts=1):
    """Actions after a bar are auxiliary."""
    statement, _, auxiliaries = text.partition("|")
    context, goal = statement.split("?")
    rows = [row_of(ACTIONS.index("BaseAcuteTriangle"), []), *_rows(context)]
    actions = b"".join(rows + _rows(auxiliaries))
    figure = next(filter(None, (draw_figure(actions, seed, 0.5) for seed in range(500))))
    predicate, points = goal.split()
    record = StoredGoal(
        PREDICATES.index(predicate),
        padded(_numbers(points)),
        SYMMETRIES.index(symmetry),
        trace_length,
    )
    configuration = Configuration(
        actions, len(rows), 1, new_facts, is_open, stored_figure(figure), (record,)
    )
    return StoredProblem(configuration, record)


def write_store(path, problems):
    harvest = Harvest(1, True, [], [each.configuration for each in problems])
    write_harvests(path, [harvest], Header({7: {"seed": 0}}, {(7, 0): Effort(1, 1.0)}))
    return path


def _rows(text):
    calls = (call.split() for call in text.split(";") if call.strip())
    return [row_of(ACTIONS.index(_SHORT.get(kind, kind)), _numbers(on)) for kind, on in calls]


def _numbers(letters):
    return bytes(ord(letter) - ord("A") for letter in letters)
