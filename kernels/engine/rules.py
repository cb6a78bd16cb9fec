"""The engine's rules, each stated once. The checker states them again, on its own."""

from itertools import product

from tgfast.kernels.engine.rule import Rule
from tgfast.kernels.theorems.inversion_rules import INVERSION_RULES
from tgfast.kernels.theorems.named_rules import NAMED_RULES

GIVEN = "given"
RESTATED = "restated"  # one table's relation, passed on to the others

_SEEDS = [
    Rule(GIVEN, slots, "", f"{name} {slots}")
    for name, slots in [
        ("coll", "ABC"),
        ("cyclic", "ABCD"),
        ("para", "ABCD"),
        ("perp", "ABCD"),
        ("cong", "ABCD"),
        ("midp", "MAB"),
        ("circle", "OABC"),
        ("eqangle", "ABCDEFGH"),
        ("eqratio", "ABCDEFGH"),
    ]
]

_RESTATEMENTS = [
    Rule(RESTATED, "ABCD", "log AB -CD = p/q", "rconst AB CD p/q"),
    Rule(RESTATED, "ABCD", "length qAB -pCD", "rconst AB CD p/q"),
    Rule(RESTATED, "ABCD", "square qqAB -ppCD", "rconst AB CD p/q"),
    Rule(RESTATED, "ABCD", "log 2AB -2CD = p/q", "square qAB -pCD"),
    Rule(RESTATED, "ABCD", "square qAB -pCD", "log 2AB -2CD = p/q"),
]

_RADIAL = "direction OA +BC -AB -AC = 1/2"
_LINES_AND_CIRCLES = [
    Rule("same direction", "ABC", "para AB AC", "coll ABC"),
    Rule("segment sum", "ABC", "coll ABC", "length AB +BC -AC"),
    Rule("triangle equality", "ABC", "length AB +BC -AC", "coll ABC"),
    Rule("midpoint", "MAB", "coll MAB; cong MA MB", "midp MAB"),
    Rule(
        "proportional segments",
        "ABCXYZ",
        "coll ABC; coll XYZ; eqratio AB AC XY XZ",
        "eqratio AB BC XY YZ",
    ),
    Rule("inscribed angles", "ABCD", "eqangle CA CB DA DB", "cyclic ABCD"),
    Rule("equal radii", "OABCD", "cong OA OB; cong OA OC; cong OA OD", "cyclic ABCD"),
    Rule("central angle", "OABC", "cong OA OB; cong OA OC", _RADIAL),
    Rule("centre on radius", "OABCPQ", f"{_RADIAL}; cong OP OQ", "circle OABC"),
    Rule("centre of chords", "OABCD", "cyclic ABCD; cong OA OB; cong OC OD", "cong OA OC"),
    Rule("base angles", "OAB", "cong OA OB", "eqangle AO AB BA BO"),
    Rule("isosceles", "OAB", "eqangle AO AB BA BO", "cong OA OB"),
    Rule("third altitude", "ABCH", "perp AH BC; perp BH CA", "perp CH AB"),
    Rule(
        "third bisector", "ABCI", "eqangle AB AI AI AC; eqangle BC BI BI BA", "eqangle CA CI CI CB"
    ),
]

_ANGLE_AT_A = ("eqangle AB AC XY XZ", "eqangle AB AC XZ XY")
_ANGLE_AT_B = ("eqangle BC BA YZ YX", "eqangle BC BA YX YZ")
_SIMILARITY = [
    Rule(
        f"similar by {test}",
        "ABCXYZ",
        premises.format(A=_ANGLE_AT_A[mirrored], B=_ANGLE_AT_B[mirrored]),
        "simtri ABC XYZ",
        mirrored=mirrored,
    )
    for test, premises in [
        ("AA", "{A}; {B}"),
        ("SAS", "{A}; eqratio AB AC XY XZ"),
        ("SSS", "eqratio AB AC XY XZ; eqratio AB BC XY YZ"),
        ("SSA", "{B}; eqratio AB AC XY XZ"),
    ]
    for mirrored in (False, True)
]

# That P and Q lie on one curve, which the points {0} and {1} fix.
_CURVES = {
    "line": "para P{0} Q{0}",
    "circle": "cong P{0} Q{0}",
    "arc": "eqangle P{0} P{1} Q{0} Q{1}",
    "apollonius": "eqratio P{0} P{1} Q{0} Q{1}",
    "perpendicular": "square P{0} -P{1} -Q{0} +Q{1}",
}
_TWINS = [
    Rule(
        "same point",
        "PQABCD",
        f"{_CURVES[first].format('A', 'B')}; {_CURVES[second].format('C', 'D')}",
        "same PQ",
        remarks={"curves": [first, second]},
    )
    for first, second in product(_CURVES, repeat=2)
]

_DIAGONALS = "square AC +BD -AD -BC"
_SECANTS = "coll PAB; coll QCD"
_PRODUCTS = "log PA +PB -QC -QD = p/q"
_DOT_PRODUCTS = "square qPA +qPB -qAB -pQC -pQD +pCD"  # the signs of p and q are the orders
_SQUARES = [
    Rule("Pythagoras", "ABCD", "perp AB CD", _DIAGONALS),
    Rule("Pythagoras converse", "ABCD", _DIAGONALS, "perp AB CD"),
    Rule(
        "Stewart",
        "ABCDPQ",
        "para AB CD; rconst AB CD p/q",
        "square qAQ +qBP -qAP -qBQ -pCQ -pDP +pCP +pDQ",
    ),
    Rule("power by centre", "PABO", "coll PAB; cong OA OB", "square PA +PB -AB -2OP +2OA"),
    Rule("equal products", "PABQCD", f"{_SECANTS}; {_PRODUCTS}", _DOT_PRODUCTS),
    Rule("equal products", "PABQCD", f"coll PAB; {_PRODUCTS}", _DOT_PRODUCTS),
    Rule("equal products converse", "PABQCD", f"{_SECANTS}; {_DOT_PRODUCTS}", _PRODUCTS),
    Rule("equal products converse", "PABQCD", f"coll PAB; {_DOT_PRODUCTS}", _PRODUCTS),
]

_ANGLE_SUMS = "direction BC -BA +EF -ED -HI +HG -KL +KJ"
_KNOWN_SINES = {"1/6": "1/4", "1/4": "1/2", "1/3": "3/4", "1/2": "1"}
_SINES = [
    Rule("equal sines", "ABCXYZ", "eqangle BA BC YX YZ", "log ABC -XYZ"),
    Rule("equal sines converse", "ABCXYZ", "log ABC -XYZ", "eqangle BA BC YX YZ"),
    *(
        Rule("known sine", "ABC", f"aconst BA BC {angle}", f"log 2ABC = {square}")
        for angle, square in _KNOWN_SINES.items()
    ),
    *(
        Rule("known sine converse", "ABC", f"log 2ABC = {square}", f"aconst BA BC {angle}")
        for angle, square in _KNOWN_SINES.items()
    ),
    Rule(
        "double angle",
        "ABCDEFXYZ",
        "direction BC -BA +EF -ED = 1/2; direction 2BC -2BA -YZ +YX",
        "log XYZ -ABC -DEF = 2",
    ),
    Rule(
        "sine ratio",
        "ABCDEFGHIJKL",
        f"{_ANGLE_SUMS}; log ABC -DEF -GHI +JKL",
        "eqangle BA BC HG HI",
    ),
    Rule(
        "sine product",
        "ABCDEFGHIJKL",
        f"{_ANGLE_SUMS}; log ABC +DEF -GHI -JKL",
        "eqangle BA BC HG HI",
    ),
]

# Never fired: it is built into the log table's variables, and proofs cite it afterwards.
LAW_OF_SINES = Rule("law of sines", "ABC", "", "log AC -ABC -AB +ACB")

RULES: tuple[Rule, ...] = (
    *_SEEDS,
    *_RESTATEMENTS,
    *_LINES_AND_CIRCLES,
    *_SIMILARITY,
    *_TWINS,
    *_SQUARES,
    *_SINES,
    *INVERSION_RULES,
    *NAMED_RULES,
)

# The rule that adds a predicate, by its name and number of points.
SEED_RULES = {
    (rule.conclusion.split()[0], len(rule.slots)): number for number, rule in enumerate(_SEEDS)
}


def rule_number(name: str) -> int:
    """The number of a rule's first variant."""
    return [rule.name for rule in RULES].index(name)
