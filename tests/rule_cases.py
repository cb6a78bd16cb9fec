"""For each of the engine's rules: figures in which it must apply, and ones in which it must not."""
# ruff: noqa: C408  (figures read best as keywords)

import math
from dataclasses import replace

from checker import instances as on
from checker.harness import Case, meet, polar, relation
from checker.instances import cross_at, secant, tangent

GAP = 1e-7  # neither equal nor clearly different


def squashed(rule):
    """The rule's first true case, pressed so flat that no triangle is real. Ratios survive that."""
    case = next(case for case in on.TRUE if case.rule == rule)
    points = {name: z.real + GAP * z.imag * 1j for name, z in case.points.items()}
    return replace(case, points=points)


def refused(rule):
    """The first case of this rule that the checker refuses."""
    return next(case for case, _ in on.DEGENERATE if case.rule == rule)


def case(rule, points, cited, fact):
    return Case(rule, "", points, cited.split("; ") if isinstance(cited, str) else cited, fact)


def inscribed(*degrees):
    """A hexagon in a circle. Where two neighbours coincide, their side is a tangent."""
    corners = [polar(angle) for angle in degrees]
    ends = zip(corners, corners[1:] + corners[:1], strict=True)
    sides = [(a, b if a != b else a * (1 + 1j)) for a, b in ends]
    meetings = {name: meet(*sides[i], *sides[i + 3]) for i, name in enumerate("XYZ")}
    return dict(zip("ABCDEF", corners, strict=True)) | meetings


def on_circle(centre, through, *points):
    """Where the lines from a point of a circle to other points meet it again."""
    return [through + 2 * (z - through) * ((centre - through) / (z - through)).real for z in points]


APART = (
    dict(O=10, K=-5, P=1j, Q=-2j) | secant(10 - 1j, 17, "AB", 5) | secant(-5 - 1j, 17, "CD", 170)
)
APART |= {name: APART[name] + 1j for name in "ABCD"}
APART |= {name: z - 2j for name, z in secant(10 + 2j, 20, "EF", 30).items()}
APART["G"] = tangent(-5 + 2j, 20) - 2j
TANGENTS = on.RADICAL | dict(S=tangent(-5 + 6.5j, 36), W=polar(20, abs(3 + 2.5j)) + 3 + 6.5j)
KISSING = on.KISSING | dict(S=polar(2 * math.degrees(math.atan2(6, -5)) - 90, 6))
PARALLEL = on.PENCIL | dict(X=on.PENCIL["W"] + 5 - 3j)
cross_at(PARALLEL, X="PB WX", Y="PC WX")
ROUND = on.PENCIL | dict(zip("WXYZV", on_circle(1 + 2j, 3j, -1, 0, 2, 5, 1 + 3j), strict=True))
ROUND["T"] = -3  # on the tangent at P
TOUCHING = dict(A=3j, B=-9, C=0, D=1e-12)
ONE_CIRCLE = on.RADICAL | secant(3 + 6.5j, 36, "CD", 70)
IN_LINE = dict(P=0, A=1, B=6, C=2, D=3)
EQUAL_FANS = dict(O=0, A=1, B=polar(25, 2), C=polar(50, 1.3), Q=5)
EQUAL_FANS |= dict(X=5 + polar(15), Y=5 + polar(40, 3), Z=5 + polar(65, 1.7))
NEARLY_ROUND = on.with_image(polar(10), polar(83), polar(171), polar(302, 1 + GAP))

THREE_RAYS = ["coll PAW", "coll PBX", "coll PCY"]
TO_INFINITY = relation("log", 1, AC=1, BD=1, AD=-1, BC=-1, WY=-1, XY=1)
TO_TANGENT = relation("log", 1, AC=1, BT=1, AT=-1, BC=-1, WY=-1, XP=-1, WP=1, XY=1)
FROM_INFINITY = relation("log", 1, AC=1, BC=-1, WY=-1, XV=-1, WV=1, XY=1)
FOURTH_RAYS = [
    (PARALLEL, ["coll ABCD", "coll WXY"], "para PD WX", TO_INFINITY),
    (ROUND, ["coll ABCD", "cyclic PWXYZ"], "coll PDZ", on.CROSS_RATIOS),
    (ROUND, ["coll ABCT", "cyclic PWXY"], "eqangle PT PW XP XW", TO_TANGENT),
    (ROUND, ["coll ABC", "cyclic PWXYV"], "para AB PV", FROM_INFINITY),
]

# In the checker's cases of these, the goal is known before the rule or by a plainer one.
_BYPASSED = {("inscribed angles", "ABCD"), ("similar by AA", "ABC XYZ")}
_BYPASSED |= {("radical axis", "P UV AB CD"), ("line of centres", "OK P TTCD U UUUU")}

# fmt: off
DERIVED = [
    *(true for true in on.TRUE if (true.rule, true.on) not in _BYPASSED),
    *on.SUMS,
    case("given", on.SQUARE, "para AB CD", "para DC BA"),
    case("restated", dict(A=0, B=1, C=3, D=5j, E=1 + 5j, F=7, G=9 + 2j, H=8 + 1j),
         "coll ABC; midp HFG; eqratio AB DE FH HG", relation("length", DE=1, BC=1, AC=-1)),
    case("inscribed angles", on.CIRCLE, "eqangle CA CB DA DB", "eqangle BA BC DA DC"),
    case("similar by AA", on.MIRRORED, "eqangle AB AC XZ XY; eqangle BC BA YX YZ",
         "eqratio AB AC XY XZ"),
    case("radical axis", TANGENTS, "eqangle TP TU VT VU; eqangle SP SU VS VU; cong PS PT",
         "coll PUV"),
    case("common tangent", KISSING,
         ["coll PAB", relation("direction", UA=1, UB=1, PA=-1, US=-2, PS=1), "eqratio PA PS PS PB"],
         "eqangle UP UA BU BA"),
    case("line of centres", TANGENTS,
         "perp OT PT; coll PCD; circle OTUW; circle KCDU; eqratio PC PT PT PD", "perp PU OK"),
    case("line of centres", APART,
         "coll PAB; coll PCD; coll QEF; perp KG QG; circle OABE; cong OA OF; circle KCDG; "
         "eqratio PA PC PD PB; eqratio QE QG QG QF", "perp PQ OK"),
    case("Pascal", inscribed(10, 10, 80, 80, 200, 295),
         "cyclic ACEF; eqangle AX AC EA EC; coll YAC; eqangle CZ CA EC EA; coll XCE; coll YEF; "
         "coll ZFA", "coll XYZ"),
    case("Pascal", inscribed(10, 10, 80, 150, 150, 295),
         "cyclic ACDF; eqangle AX AC DA DC; coll YAC; coll ZCD; eqangle DX DA CD CA; coll YDF; "
         "coll ZFA", "coll XYZ"),
    case("Pascal", inscribed(10, 10, 80, 80, 200, 200) | dict(G=polar(300)),
         "cyclic ACEG; eqangle AX AC EA EC; coll YAC; eqangle CZ CA EC EA; coll XCE; "
         "eqangle EY EA CE CA; coll ZEA", "coll XYZ"),
    case("Desargues", on.DESARGUES,
         [*on.FEET, "coll DVW", "coll EWU", "coll FUV", "coll OAU", "coll OBV", "coll DEF"],
         "coll OCW"),
    case("bisector ratio converse", on.HARMONIC, [*on.RANGE, "eqangle PA PC PC PB"], "perp PC PD"),
    *(case("cross-ratio", points, [*ranges, *THREE_RAYS, ray], ratios)
      for points, ranges, ray, ratios in FOURTH_RAYS[:-1]),  # similar triangles give the last
    *(case("cross-ratio converse", points, [*ranges, *THREE_RAYS, ratios], ray)
      for points, ranges, ray, ratios in FOURTH_RAYS),
]

# Most of these facts are true in the figure. None follows from what is given.
NOT_DERIVED = [
    # Points that coincide are distinct until proved equal, and fix no line or circle.
    case("given", on.TWINS | dict(A=1j, B=2 + 1j, C=3j, D=5 + 3j),
         "para PQ AB; para PQ CD", "para AB CD"),
    case("same direction", on.TWINS | dict(A=1, B=3), "coll PQA; coll PQB", "coll PAB"),
    case("segment sum", on.TWINS, "coll APQ", "cong AP AQ"),
    case("triangle equality", on.TWINS, [relation("length", AP=1, PQ=1, AQ=-1)], "para AP AQ"),
    case("equal radii", on.CIRCLE | dict(D=polar(170) + 1e-12), "circle OABC; cong OA OD",
         "para AC AD"),
    case("central angle", on.CIRCLE | dict(C=polar(80) + 1e-12), "cong OA OB; cong OA OC",
         "para OB OC"),
    case("third altitude", on.TRIANGLE | dict(H=0), "perp BH CA; perp CH AB", "perp AB AC"),
    case("Pythagoras", on.TWINS | dict(A=1j, B=3j), "perp AB PQ",
         relation("square", AP=1, AQ=-1, BP=-1, BQ=1)),
    case("Pythagoras converse", on.TWINS | dict(A=1, B=3), "cong AP AQ; cong BP BQ", "para AP AQ"),
    case("power by centre", TOUCHING, "coll BCD; cong AC AD",
         relation("square", BC=1, AC=1, AB=-1)),
    case("Menelaus", dict(A=1 + 3j, B=0, C=4, D=0, E=2.5 + 1.5j, F=0), [*on.FEET, "coll DEF"],
         "cong EA EC"),
    case("Pascal", inscribed(10, 10, 80, 250, 145, 295), ["cyclic ABCDEF", *on.SIDES], "coll XYZ"),
    case("Pascal converse", inscribed(10, 200, 80, 250, 145, 145),
         ["cyclic ABCDEF", "coll XYZ", *on.SIDES[1:]], "coll XAB"),
    case("harmonic bisector", on.HARMONIC | dict(P=1 + 1e-12j), [*on.RANGE, "perp PC PD"],
         "eqangle PA PD PD PB"),
    case("Ptolemy", on.CIRCLE | dict(E=on.CIRCLE["D"] + 1e-12), "cyclic ABCE", on.PTOLEMY),
    refused("harmonic midpoint"),
    refused("complete quadrilateral converse"),

    # Collinear points make no triangle and no circle.
    case("similar by AA", dict(A=0, B=1, C=2, D=4), "coll ABCD", "eqratio AB AC AC AD"),
    case("law of sines", on.LINE, "coll ABC; coll XYZ", "eqratio AB AC XY XZ"),
    case("equal sines", on.LINE, "coll ABC; coll XYZ", relation("log", 1, ABC=1, XYZ=-1)),
    case("bisector ratio", on.HARMONIC, "coll ABCD", "eqratio CA CB DA DB"),
    case("power of a point", IN_LINE, "coll PABCD", on.POWER_LOG),
    case("power by tangent", IN_LINE | dict(B=4), "coll PABC", "eqratio PA PC PC PB"),

    # Neither do points in the gap, which are not collinear either.
    case("isosceles", dict(A=GAP * 1j, B=-1, C=1), "coll ABC", "cong AB AC"),
    case("midpoint", dict(M=GAP * 1j, A=-1, B=1), "cong MA MB", "rconst MA AB 1/2"),
    case("inscribed angles", {name: x + GAP * 1j * x * x for name, x in IN_LINE.items()},
         "eqangle CA CB DA DB", "eqangle BA BC DA DC"),
    case("third bisector", dict(A=-1, B=1, C=2j * GAP, I=1j * GAP),
         "eqangle AB AI AI AC; eqangle BC BI BI BA", "eqangle CA CI CI CB"),
    case("isogonal conjugates", dict(A=-1, B=1, C=3j * GAP, P=1j * GAP, Q=2j * GAP),
         "eqangle AB AP AQ AC; eqangle BC BP BQ BA", "eqangle CA CP CQ CB"),
    case("bisector ratio converse", on.HARMONIC | dict(D=4 + GAP * 1j),
         "coll ABC; eqratio CA CB DA DB", "eqangle DA DC DC DB"),
    *map(squashed, ["similar by SSS", "medians", "Menelaus", "Ceva", "Pappus", "Desargues",
                    "complete quadrilateral", "cross-ratio"]),

    # Two branches meet, or two curves touch.
    case("equal sines converse", on.SQUARE, [relation("log", 1, ABC=1, XYZ=-1)],
         "eqangle BA BC YX YZ"),
    case("known sine converse", on.SQUARE, [relation("log", 1, ABC=1, XYZ=-1)], "perp BA BC"),
    case("similar by SSA", TOUCHING, "coll BCD; cong AC AD", "cong BC BD"),
    case("same point", TOUCHING, "coll BCD; cong AC AD", "same CD"),
    case("centre of chords", on.SQUARE | dict(O=0.5 + 0.5j), "cyclic ABCD; cong OA OB; cong OC OD",
         "cong OA OC"),
    case("centre on radius", dict(O=0, A=1j, B=polar(200), C=polar(340)), [on.RADIAL, "cong OB OC"],
         "cong OA OB"),
    case("sine ratio", on.TWO_FANS, "coll OAQ", "eqangle OA OB QX QY"),
    case("sine product", EQUAL_FANS,
         [on.FAN_SUMS, relation("log", 1, AOB=1, BOC=1, XQY=-1, YQZ=-1)], "eqangle OA OB QX QY"),

    case("inversion and SSA", on.RIGHT_INVERSES, [on.ANGLE_B, on.RATIO_A], on.RATIO_B),

    # An inverted triangle is flat, or in the gap.
    refused("inversion and AA"),
    case("inversion and SSS", NEARLY_ROUND, [on.RATIO_A, on.RATIO_B], on.ANGLE_A),
    case("inversion onto a line converse", NEARLY_ROUND, ["cyclic ABCD", on.RATIO_A, on.RATIO_B],
         "cyclic WXYZ"),

    # The two circles are one.
    case("radical centre", ONE_CIRCLE, [*on.TWO_CIRCLES, "cyclic ABCD"], "coll PUV"),
    case("radical axis", ONE_CIRCLE, "cyclic UVCDT; coll PCD; eqangle TP TU VT VU", "coll PUV"),
    case("common tangent", KISSING | secant(3 + 6j, 36, "CD", 70),
         "cyclic UABCD; coll PAB; coll PCD", "eqangle UP UA BU BA"),

    # The sizes agree and the signs do not.
    *map(refused, ["proportional segments", "similar by SAS", "Menelaus converse", "Ceva converse",
                   "Monge", "power of a point converse", "cross-ratio converse",
                   "inversion and SAS", "inversion onto a line", "Stewart's theorem"]),
    case("collinear products", on.CIRCLE, "coll PAB; cong OA OB",
         relation("product", PAPB=1, OPOP=1, OAOA=-1)),
    case("equal products", on.RADICAL | dict(D=-on.RADICAL["D"]),
         ["coll PAB", "coll PCD", on.POWER_LOG], on.POWER_SQUARE),
    case("power by tangent converse", dict(P=0, A=-1, B=4, T=polar(60, 2)),
         "coll PAB; eqratio PA PT PT PB", "eqangle TP TA BT BA"),
    case("line of centres", on.RADICAL | dict(K=-5 - 2.5j) | secant(-5 - 2.5j, -36, "CD", 140),
         ["coll PAB", "coll PCD", "circle OABU", "circle KCDU", on.POWER_LOG], "perp PU OK"),

    # A constant is neither swapped, nor rounded, nor read from the figure.
    case("restated", dict(A=0, B=1, C=polar(50, 2), D=1 - 1j), "rconst AB AC 1/2; cong AB BD",
         relation("length", AB=1, BD=1, AC=-4)),
    case("base angles", dict(A=0, B=1, C=polar(50, 2)), "rconst AB AC 1/2", "eqangle BA BC CB CA"),
    case("base angles", dict(A=0, B=1, C=polar(50, 1 + 1e-10)),
         "rconst AC AB 10000000001/10000000000", "eqangle BA BC CB CA"),
    case("Stewart", on.LINE, "coll ABC", relation("square", AQ=2, AP=-2, BP=3, BQ=-3, CQ=1, CP=-1)),
    case("equal products converse", on.CIRCLE, ["coll PCD", on.POWER_SQUARE], on.POWER_LOG),
    refused("known sine"),
    case("rescale", on.HALVED, [on.PTOLEMY], on.HALVED_PTOLEMY),
    case("double angle", on.FAN | dict(B=polar(45, 3)), "perp OA OD",
         relation("log", 2, AOD=1, AOB=-1, BOD=-1)),
]
# fmt: on
