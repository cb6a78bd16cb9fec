"""For each theorem: true instances that cite just what they need, and degenerate ones."""
# ruff: noqa: C408  (figures read best as keywords)

from checker.harness import Case, angles, meet, polar, relation


def cross_at(points, **crossings):
    for name, lines in crossings.items():
        points[name] = meet(*(points[end] for end in lines.replace(" ", "")))
    return points


def hexagon(*corners):
    return cross_at(dict(zip("ABCDEF", corners, strict=True)), X="AB DE", Y="BC EF", Z="CD FA")


def secant(centre, power, names, degrees):
    """Where a line from the origin meets a circle to which the origin has this power."""
    middle = (centre / polar(degrees)).real
    half = (middle**2 - power) ** 0.5
    return {names[0]: polar(degrees, middle - half), names[1]: polar(degrees, middle + half)}


def tangent(centre, power):
    return power / centre.conjugate() * (1 + 1j * (abs(centre) ** 2 / power - 1) ** 0.5)


def with_image(*corners):
    """ABCD, and its image WXYZ under a Möbius map: they are alike after inversion."""
    images = [5 + 7 / (z - 1.3 + 2.1j) for z in corners]
    return dict(zip("ABCDWXYZ", (*corners, *images), strict=True))


def inverted(*sides):
    """ABCD that inverts about D into a triangle with these corners, and WXY likewise about Z."""
    first, second = [1 / z for z in sides[:3]], [9 + 3j / z for z in sides[3:]]
    return dict(zip("ABCDWXYZ", (*first, 0, *second, 9), strict=True))


LINE = dict(A=0, B=1 + 1j, C=3 + 3j, M=0.5 + 0.5j, X=5, Y=7, Z=11, P=2 + 7j, Q=-1 + 2j)
CIRCLE = dict(O=0, A=polar(10), B=polar(80), C=polar(170), D=polar(300))
CIRCLE["P"] = meet(*(CIRCLE[name] for name in "ABCD"))
TRIANGLE = dict(A=0, B=4, C=3j, I=1 + 1j, P=2 + 0.5j)
TRIANGLE["Q"] = meet(0, 0.5 + 2j, 4, 4 + (3j - 4) / (2 - 0.5j))
ORTHIC = dict(A=0, B=4, C=1 + 3j, H=1 + 1j)
MIRRORED = dict(A=0, B=4, C=1 + 3j, X=10, Y=18, Z=12 - 6j)
FAN = dict(O=0, A=1, B=polar(30, 2), C=polar(60, 3), D=polar(90, 2), E=polar(150, 1.5))
TWO_FANS = dict(O=0, A=1, B=polar(20), C=polar(70), Q=5, X=5 + polar(15))
TWO_FANS |= dict(Y=5 + polar(35, 2), Z=5 + polar(85), W=5 + polar(65))
TWINS = dict(P=0, Q=1e-12, A=2 + 1j, B=-1 + 3j, C=1 - 2j, D=3 + 5j)
AMBIGUOUS = dict(A=3j, B=-9, C=4, D=-4)  # AC = AD
FLAT = dict(A=0, B=1, C=3, D=7, O=2 + 2j)
SQUARE = dict(A=0, B=1, C=1 + 1j, D=1j, O=0.5 + 1.5j, X=3, Y=4, Z=4 + 2j)

CEVIANS = dict(A=1 + 3j, B=0, C=4, P=1.2 + 1j)
cross_at(CEVIANS, D="AP BC", E="BP CA", F="CP AB", T="EF BC")
MEDIANS = dict(A=2 + 6j, B=0, C=10, D=5, E=6 + 3j, F=1 + 3j, P=4 + 2j)
BISECTED = dict(A=0, B=4, C=3j, D=12 / 7 + 12j / 7)
# P has the power 36 to the circles about O and K, which meet at U and V.
RADICAL = dict(P=0, U=4j, V=9j, O=3 + 6.5j, K=-5 + 6.5j)
RADICAL |= secant(3 + 6.5j, 36, "AB", 45) | secant(-5 + 6.5j, 36, "CD", 140)
RADICAL["T"] = tangent(3 + 6.5j, 36)
KISSING = dict(P=0, U=6j) | secant(3 + 6j, 36, "AB", 50) | secant(-5 + 6j, 36, "CD", 140)
PAPPUS = hexagon(0, 1 + 3j, 2, 3 + 4j, 7, 7 + 6j)
PASCAL = hexagon(*map(polar, (10, 200, 80, 250, 145, 295)))
TOUCHED = dict(PASCAL, X=meet(polar(10), polar(10) * (1 + 1j), polar(250), polar(145)))
cross_at(TOUCHED, Y="AC EF")
DESARGUES = dict(O=0, A=1, B=1 + 1j, C=1j, U=2, V=5 + 5j, W=3j)
cross_at(DESARGUES, D="BC VW", E="CA WU", F="AB UV")
MONGE = dict(A=0, B=4, C=3j, P=-1, Q=6, R=7j, D=8 - 3j, E=-1j, F=-4)
HARMONIC = dict(A=-2, B=2, C=1, D=4, M=0, P=2.5 + polar(70, 1.5))
PENCIL = dict(P=3j, A=-1, B=0, C=2, D=5, W=3j + 2 * (-1 - 3j), X=-2j)
cross_at(PENCIL, Y="PC WX", Z="PD WX")
ROUND_PENCIL = PENCIL | {
    w: 3j + 9 / (PENCIL[a] - 3j).conjugate() for a, w in ("AW", "BX", "CY", "DZ")
}
TWIN_FEET = CEVIANS | dict(D=CEVIANS["T"] + 1e-12)
INVERSES = with_image(0, 4, 1 + 3j, 2.3 + 0.7j)
ROUND_INVERSES = with_image(*map(polar, (10, 83, 171, 302)))
MIRRORED_INVERSE = INVERSES | {
    w: 7 + 5 / (INVERSES[a] - INVERSES["D"]).conjugate() for a, w in ("AW", "BX", "CY")
}
TURNED_BACK = inverted(1j, 1j + 1, 1j + 3, 2j, 2j + 1, 2j - 3)
RIGHT_INVERSES = inverted(1 + 4j, 5 + 1j, 1 + 1j, 2 + 5j, 6 + 2j, 2 + 2j)

FEET = ["coll DBC", "coll ECA", "coll FAB"]
TWO_CEVIANS = [*FEET, "coll PBE", "coll PCF"]
PRODUCT = relation("log", 1, DB=1, DC=-1, EC=1, EA=-1, FA=1, FB=-1)
TRANSVERSAL = CEVIANS | dict(D=CEVIANS["T"])
TWO_CIRCLES = ["coll PAB", "coll PCD", "cyclic UVAB", "cyclic UVCD"]
SIDES = ["coll XAB", "coll YBC", "coll ZCD", "coll XDE", "coll YEF", "coll ZFA"]
RANGE = ["coll ABCD", "eqratio CA CB DA DB"]
RAYS = ["coll ABCD", "coll PAW", "coll PBX", "coll PCY"]
CROSS_RATIOS = relation("log", 1, AC=1, BD=1, AD=-1, BC=-1, WY=-1, XZ=-1, WZ=1, XY=1)
RADIAL = relation("direction", "1/2", OA=1, BC=1, AB=-1, AC=-1)
ORTHOGONAL = relation("square", AH=1, BC=1, AC=-1, BH=-1)
POWER_LOG = relation("log", 1, PA=1, PB=1, PC=-1, PD=-1)
POWER_SQUARE = relation("square", PA=1, PB=1, AB=-1, PC=-1, PD=-1, CD=1)
SUM = relation("length", AB=1, BC=1, AC=-1)
FAN_SUMS = "eqangle OA OC QX QZ"
# What ABC inverted about D shares with WXY inverted about Z.
ANGLE_A = relation("direction", AC=1, BD=1, AB=-1, CD=-1, WY=-1, XZ=-1, WX=1, YZ=1)
ANGLE_B = relation("direction", AB=1, CD=1, BC=-1, AD=-1, WX=-1, YZ=-1, XY=1, WZ=1)
RATIO_A = relation("log", 1, AC=1, BD=1, AB=-1, CD=-1, WY=-1, XZ=-1, WX=1, YZ=1)
RATIO_B = relation("log", 1, AB=1, CD=1, BC=-1, AD=-1, WX=-1, YZ=-1, XY=1, WZ=1)
MIRRORED_ANGLE_A = relation("direction", AC=1, BD=1, AB=-1, CD=-1, WY=1, WX=-1)
MIRRORED_ANGLE_B = relation("direction", AB=1, CD=1, BC=-1, AD=-1, WX=1, XY=-1)
PLAIN_RATIO_A = relation("log", 1, AC=1, BD=1, AB=-1, CD=-1, WY=-1, WX=1)
BOTH_ROUND = ["cyclic ABCD", "cyclic WXYZ"]
PTOLEMY = relation("product", ABCD=1, ADBC=1, ACBD=-1)
STEWART = relation("product", ABABDC=1, ACACBD=1, ADADBC=-1, BCBDDC=-1)

# fmt: off
TRUE = [
    Case("same direction", "ABC", LINE, ["para AB AC"], "coll CBA"),
    Case("segment sum", "ABC", LINE, ["coll ABC"], SUM),
    Case("triangle equality", "ABC", LINE, [SUM], "coll ABC"),
    Case("midpoint", "MAB", LINE, ["coll MABC", "cong MA BM"], "rconst AM AB 1/2"),
    Case("proportional segments", "ABC XYZ", LINE, ["coll ABC", "coll XYZ", "eqratio AB AC XY XZ"],
         "eqratio AB BC XY YZ"),
    Case("third altitude", "ABC H", ORTHIC, ["perp AH BC", "perp BH CA"], "perp CH AB"),
    Case("isogonal conjugates", "ABC PQ", TRIANGLE,
         ["eqangle AB AP AQ AC", "eqangle BC BP BQ BA"], "eqangle CA CP CQ CB"),
    Case("third bisector", "ABC I", TRIANGLE,
         ["eqangle AB AI AI AC", "eqangle BC BI BI BA"], "eqangle CA CI CI CB"),
    Case("inscribed angles", "ABCD", CIRCLE, ["eqangle CA CB DA DB"], "cyclic DCBA"),
    Case("equal radii", "O ABCD", CIRCLE, ["circle O ABC", "cong OC OD"], "cyclic ABCD"),
    Case("central angle", "O ABC", CIRCLE, ["cong OA OB", "cong OB OC"], RADIAL),
    Case("centre on radius", "O ABC BC", CIRCLE, [RADIAL, "cong OB OC"], "cong OA OB"),
    Case("centre of chords", "O ABCD", CIRCLE, ["cyclic ABCD", "cong OA OB", "cong OC OD"],
         "cong OA OC"),
    Case("base angles", "O AB", CIRCLE, ["cong OA OB"], "eqangle AO AB BA BO"),
    Case("isosceles", "O AB", CIRCLE, ["eqangle AO AB BA BO"], "cong OA OB"),
    Case("similar by AA", "ABC XYZ", MIRRORED, ["eqangle AB AC XZ XY", "eqangle BC BA YX YZ"],
         "simtri ABC XYZ"),
    Case("similar by SAS", "ABC XYZ", MIRRORED, ["eqangle AB AC XZ XY", "eqratio AB AC XY XZ"],
         "eqangle BC BA YX YZ"),
    Case("similar by SSS", "ABC XYZ", MIRRORED, ["rconst AB XY 1/2", "rconst BC YZ 1/2",
         "rconst XZ AC 2"], "simtri BCA YZX"),
    Case("similar by SSA", "ABC XYZ", MIRRORED, ["eqangle BC BA YX YZ", "eqratio AB AC XY XZ"],
         "simtri ABC XYZ"),
    Case("Pythagoras", "AB CH", ORTHIC, ["perp AB CH"], ORTHOGONAL),
    Case("Pythagoras", "AB AC", TRIANGLE, ["perp AB AC"], relation("square", AB=1, AC=1, BC=-1)),
    Case("Pythagoras converse", "AB CH", ORTHIC, [ORTHOGONAL], "perp AB CH"),
    Case("Stewart", "AB CA PQ", LINE, ["coll ABC", "rconst AB AC 1/3"],
         relation("square", AQ=2, AP=-2, BP=3, BQ=-3, CQ=1, CP=-1), ratio="1/3"),
    Case("power by centre", "P AB O", CIRCLE, ["coll PAB", "cong OA OB"],
         relation("square", PA=1, PB=1, AB=-1, OP=-2, OA=2)),
    Case("equal products", "PAB PCD", CIRCLE, ["coll PAB", "coll PCD", POWER_LOG], POWER_SQUARE,
         ratio="1"),
    Case("equal products", "BAC XYY", LINE, ["coll ABC", relation("log", 1, BA=1, BC=1, XY=-2)],
         relation("square", BA=1, BC=1, AC=-1, XY=2), ratio="1"),
    Case("equal products converse", "PAB PCD", CIRCLE, ["coll PAB", "coll PCD", POWER_SQUARE],
         POWER_LOG, ratio="1"),
    Case("law of sines", "ABC", ORTHIC, [], relation("log", 1, AC=1, CBA=-1, AB=-1, ACB=1)),
    Case("equal sines", "CAB XYZ", MIRRORED | dict(X=12 - 6j, Y=10, Z=18), ["simtri ABC YZX"],
         relation("log", 1, BAC=1, XYZ=-1)),
    Case("equal sines converse", "AOB AOE", FAN, [relation("log", 1, AOB=1, AOE=-1)],
         "eqangle OA OB OE OA"),
    Case("known sine", "AOE", FAN, ["aconst OA OE 5/6"], relation("log", "1/2", AOE=1)),
    Case("known sine converse", "EOA", FAN, [relation("log", "1/2", AOE=1)], "aconst OE OA 1/6"),
    Case("known sine converse", "AOD", FAN, [relation("log", 1, AOD=2)], "perp OA OD"),
    Case("double angle", "AOB BOD AOC", FAN, ["perp OA OD", "eqangle OA OB OB OC"],
         relation("log", 2, AOC=1, AOB=-1, BOD=-1)),
    Case("sine ratio", "AOB BOC XQY YQZ", TWO_FANS,
         [FAN_SUMS, relation("log", 1, AOB=1, BOC=-1, XQY=-1, YQZ=1)], "eqangle OA OB QX QY"),
    Case("sine product", "AOB BOC XQY YQZ", TWO_FANS,
         [FAN_SUMS, relation("log", 1, AOB=1, BOC=1, XQY=-1, YQZ=-1)], "eqangle OA OB QX QY"),
    Case("same point", "PQ AA CC", TWINS, ["coll PQA", "para PC QC"], "same PQ",
         curves="line line"),
    Case("same point", "PQ AA BC", TWINS, ["cong AP AQ", "cyclic BCPQ"], "same QP",
         curves="circle arc"),
    Case("same point", "PQ AB CD", TWINS,
         ["eqratio PA PB QA QB", relation("square", PC=1, PD=-1, QC=-1, QD=1)], "same PQ",
         curves="apollonius perpendicular"),
    Case("bisector ratio", "ABC D", BISECTED, ["coll DBC", "eqangle AB AD AD AC"],
         "eqratio DB DC AB AC"),
    Case("bisector ratio converse", "ABC D", BISECTED | dict(D=-12 + 12j),
         ["coll DBC", "eqratio DB DC AB AC"], "eqangle AB AD AD AC"),
    Case("medians", "ABC DEF P", MEDIANS,
         ["midp DBC", "midp ECA", "midp FAB", "coll PBE", "coll PCF"], "coll APD"),
    Case("Menelaus", "ABC DEF", TRANSVERSAL, [*FEET, "coll DEF"], PRODUCT),
    Case("Menelaus converse", "ABC DEF", TRANSVERSAL, [*FEET, PRODUCT], "coll DEF"),
    Case("Ceva", "ABC DEF P", CEVIANS, [*TWO_CEVIANS, "coll APD"], PRODUCT),
    Case("Ceva converse", "ABC DEF P", CEVIANS, [*TWO_CEVIANS, PRODUCT], "coll APD"),
    Case("Monge", "ABC DEF PQR", MONGE,
         [*FEET, "eqratio DB DC BQ CR", "eqratio EC EA CR AP", "eqratio FA FB AP BQ"], "coll DEF"),
    Case("complete quadrilateral", "ABC DEF P T", CEVIANS,
         [*TWO_CEVIANS, "coll TBC", "coll TEF", "coll APD"], "eqratio DB DC TB TC"),
    Case("complete quadrilateral converse", "ABC DEF P T", CEVIANS,
         [*TWO_CEVIANS, "coll TBC", "coll TEF", "eqratio DB DC TB TC"], "coll APD"),
    Case("power of a point", "P AB CD", CIRCLE, ["coll PAB", "coll PCD", "cyclic ABCD"], POWER_LOG),
    Case("power of a point converse", "P AB CD", CIRCLE, ["coll PAB", "coll PCD", POWER_LOG],
         "cyclic ABCD"),
    Case("power by tangent", "P AB T", RADICAL, ["coll PAB", "eqangle TP TA BT BA"],
         "eqratio PA PT PT PB"),
    Case("power by tangent converse", "P AB T", RADICAL, ["coll PAB", "eqratio PA PT PT PB"],
         "eqangle TP TA BT BA"),
    Case("radical centre", "P UV AB CD", RADICAL, [*TWO_CIRCLES, "cyclic ABCD"], "coll PUV"),
    Case("radical axis", "P UV AB CD", RADICAL, [*TWO_CIRCLES, POWER_LOG], "coll PUV"),
    Case("radical axis", "P UV TT CD", RADICAL,
         ["eqangle TP TU VT VU", "coll PCD", "cyclic UVCD", "eqratio PC PT PT PD"], "coll PUV"),
    Case("common tangent", "P U AB CD", KISSING,
         ["coll PAB", "coll PCD", angles(AUC=1, BUD=1, APC=-1), POWER_LOG], "eqangle UP UA BU BA"),
    Case("line of centres", "OK P ABCD U UUUU", RADICAL,
         ["coll PAB", "coll PCD", "circle O ABU", "circle K CDU", POWER_LOG], "perp PU OK"),
    Case("line of centres", "OK P TTCD U UUUU", RADICAL,
         ["perp OT PT", "coll PCD", "cong OT OU", "circle K CDU", "eqratio PC PT PT PD"],
         "perp PU OK"),
    Case("Pappus", "ABCDEF XYZ", PAPPUS, ["coll ACE", "coll BDF", *SIDES], "coll XYZ"),
    Case("Pascal", "ABCDEF XYZ", PASCAL, ["cyclic ABCDEF", *SIDES], "coll XYZ"),
    Case("Pascal", "AACDEF XYZ", TOUCHED,
         ["cyclic ACDEF", "eqangle AX AC DA DC", "coll YAC", *SIDES[2:]], "coll XYZ"),
    Case("Pascal converse", "ABCDEF XYZ", PASCAL, ["cyclic ABCDEF", "coll XYZ", *SIDES[1:]],
         "coll XAB"),
    Case("Desargues", "ABC DEF UVW O", DESARGUES,
         [*FEET, "coll DVW", "coll EWU", "coll FUV", "coll OAU", "coll OBV", "coll OCW"],
         "coll DEF"),
    Case("harmonic bisector", "ABCD P", HARMONIC, [*RANGE, "perp PC PD"], "eqangle PA PC PC PB"),
    Case("harmonic midpoint", "ABCD M", HARMONIC, [*RANGE, "midp MAB"], "eqratio MC MA MA MD"),
    Case("cross-ratio", "P ABCD WXYZ", PENCIL, [*RAYS, "coll WXYZ", "coll PDZ"], CROSS_RATIOS),
    Case("cross-ratio", "P ABCD WXYZ", ROUND_PENCIL, [*RAYS, "cyclic PWXYZ", "coll PDZ"],
         CROSS_RATIOS),
    Case("cross-ratio converse", "P ABCD WXYZ", PENCIL, [*RAYS, "coll WXYZ", CROSS_RATIOS],
         "coll PDZ"),
    Case("inversion and AA", "ABCD WXYZ", INVERSES, [ANGLE_A, ANGLE_B], RATIO_A),
    Case("inversion and AA", "ABCD WXYW", MIRRORED_INVERSE, [MIRRORED_ANGLE_A, MIRRORED_ANGLE_B],
         PLAIN_RATIO_A),
    Case("inversion and SAS", "ABCD WXYZ", INVERSES, [ANGLE_A, RATIO_A], ANGLE_B),
    Case("inversion and SSS", "ABCD WXYZ", INVERSES, [RATIO_A, RATIO_B], ANGLE_A),
    Case("inversion and SSA", "ABCD WXYZ", INVERSES, [ANGLE_B, RATIO_A], RATIO_B),
    Case("inversion onto a line", "ABCD WXYZ", ROUND_INVERSES, [*BOTH_ROUND, RATIO_A], RATIO_B),
    Case("inversion onto a line converse", "ABCD WXYZ", ROUND_INVERSES,
         ["cyclic ABCD", RATIO_A, RATIO_B], "cyclic WXYZ"),
    Case("Ptolemy", "ABCD", CIRCLE, ["cyclic ABCD"], PTOLEMY),
    Case("Stewart's theorem", "A BDC", CEVIANS, ["coll BDC"], STEWART),
]

# The cited facts are true and give the premises. Only the side condition stands in the way.
DEGENERATE = [
    (Case("segment sum", "BAC", LINE, ["coll ABC"], relation("length", AB=1, AC=1, BC=-1)),
     "not between"),
    (Case("midpoint", "APQ", TWINS, ["coll APQ", "cong AP AQ"], "rconst AP PQ 1/2"), "coincide"),
    (Case("proportional segments", "ABC XYZ", LINE | dict(Y=3),
          ["coll ABC", "coll XYZ", "eqratio AB AC XY XZ"], "eqratio AB BC XY YZ"), "orders"),
    (Case("third altitude", "BCA H", TRIANGLE | dict(H=0), ["perp BH CA", "perp CH AB"],
          "perp AH BC"), "coincide"),
    (Case("third bisector", "ABC D", FLAT, ["coll ABCD"], "eqangle CA CD CD CB"), "real triangle"),
    (Case("inscribed angles", "ABCD", FLAT, ["coll ABCD"], "cyclic ABCD"), "real triangle"),
    (Case("central angle", "A BPQ", TWINS | dict(B=4 + 2j), ["cong AB AP", "cong AP AQ"],
          "perp AP PQ"), "coincide"),
    (Case("centre on radius", "O ABC BC", dict(A=1j, B=-1, C=1, O=-3j), [RADIAL, "cong OB OC"],
          "cong OA OB"), "is perpendicular"),
    (Case("centre on radius", "O ABC AD", CIRCLE, [RADIAL, "cong OA OD"], "cong OA OB"), "chord"),
    (Case("centre of chords", "O ABCD", SQUARE, ["cyclic ABCD", "cong OA OB", "cong OC OD"],
          "cong OA OC"), "is parallel"),
    (Case("isosceles", "ABC", FLAT, ["coll ABC"], "cong AB AC"), "real triangle"),
    (Case("isosceles", "ABC", FLAT | dict(C=3 + 1e-8j), ["coll ABC"], "cong AB AC"),
     "real triangle"),
    (Case("similar by AA", "ABC ABD", FLAT, ["coll ABCD"], "cong AC AD"), "real triangle"),
    (Case("similar by SAS", "ABC ABD", dict(A=0, B=3, C=1 + 1j, D=-1 - 1j),
          ["midp A CD"], "cong BC BD"), "premise"),
    (Case("similar by SSA", "ABC ABD", AMBIGUOUS, ["coll BCD", "cong AC AD"], "cong BC BD"),
     "acute and the other obtuse"),
    (Case("similar by SSA", "ABC ABD", AMBIGUOUS | dict(C=1e-9, D=-1e-9),
          ["coll BCD", "cong AC AD"], "cong BC BD"), "is right"),
    (Case("Pythagoras converse", "AB PQ", TWINS, ["cong AP AQ", "cong BP BQ"], "perp AB PQ"),
     "coincide"),
    (Case("Stewart", "AB AC PQ", LINE, ["coll ABC", "rconst AB AC 1/3"], "coll ABC", ratio="3"),
     "premise"),
    (Case("power by centre", "P AA O", CIRCLE, [], relation("square", PA=1, OP=-1, OA=1)),
     "coincide"),
    (Case("equal products", "PAB PCD", CIRCLE, ["coll PAB", "coll PCD", POWER_LOG], POWER_SQUARE),
     "ratio"),
    (Case("law of sines", "ABC", FLAT, [], "cong AB AC"), "real triangle"),
    (Case("equal sines converse", "ABC XYZ", SQUARE, [relation("log", 1, ABC=1, XYZ=-1)],
          "eqangle BA BC YX YZ"), "is right"),
    (Case("known sine", "AOB", TWO_FANS, ["aconst OA OB 1/9"], relation("log", "1/4", AOB=2)),
     "multiple of 30"),
    (Case("sine ratio", "AOB BOA XQW WQX", TWO_FANS, [], "eqangle OA OB QX QW"), "add up to 180"),
    (Case("sine ratio", "AOB BOD AOE EOD", FAN,
          ["perp OA OD", relation("log", 1, AOB=1, BOD=-1, AOE=-1, EOD=1)], "para OB OE"),
     "differ by 180"),
    (Case("sine product", "AOB BOC XQW WQZ", TWO_FANS,
          [FAN_SUMS, relation("log", 1, AOB=1, BOC=1, XQW=-1, WQZ=-1)], "eqangle OA OB QX QW"),
     "are equal"),
    (Case("sine product", "AOB BOD AOE EOD", FAN,
          [angles(AOB=1, BOD=1, AOE=-1, EOD=-1), relation("log", 1, AOB=1, BOD=1, AOE=-1, EOD=-1)],
          "para OB OE"), "differ by 180"),
    (Case("same point", "CD BB AA", AMBIGUOUS, ["coll BCD", "cong AC AD"], "same CD",
          curves="line circle"), "apart"),
    (Case("same point", "CD BB AA", AMBIGUOUS | dict(C=1e-9, D=-1e-9), ["coll BCD", "cong AC AD"],
          "same CD", curves="line circle"), "do not cross"),
    (Case("same point", "CD BB AA", dict(A=1e-3j, B=-9, C=1e-8, D=-1e-8),
          ["coll BCD", "cong AC AD"], "same CD", curves="line circle"), "again too near"),
    (Case("bisector ratio", "ABC D", FLAT, ["coll ABCD"], "eqratio DB DC AB AC"), "real triangle"),
    (Case("Menelaus converse", "ABC DEF", CEVIANS, [*FEET, PRODUCT], "coll DEF"), "odd"),
    (Case("Ceva converse", "ABC DEF P", TRANSVERSAL, [*TWO_CEVIANS, PRODUCT], "coll APD"), "even"),
    (Case("Monge", "ABC DEF PQR", MONGE | dict(F=4 / 3),
          [*FEET, "eqratio DB DC BQ CR", "eqratio EC EA CR AP", "eqratio FA FB AP BQ"],
          "coll DEF"), "odd"),
    (Case("complete quadrilateral converse", "ABC DEF P T", TWIN_FEET,
          [*TWO_CEVIANS, "coll TBC", "coll TEF", "eqratio DB DC TB TC"], "coll APD"), "coincide"),
    (Case("power of a point converse", "P AB CD", RADICAL | dict(D=-RADICAL["D"]),
          ["coll PAB", "coll PCD", POWER_LOG], "cyclic ABCD"), "inside one chord"),
    (Case("radical axis", "P UV AB CD", CIRCLE | dict(U=polar(120), V=polar(220)),
          [*TWO_CIRCLES, POWER_LOG], "coll PUV"), "are the same"),
    (Case("Pappus", "ABCABC XYZ", LINE | dict(Y=2 + 2j, Z=5 + 5j, X=7 + 7j), ["coll ABCXYZ"],
          "coll XYZ"), "real triangle"),
    (Case("harmonic midpoint", "ABCD M", HARMONIC | dict(D=1), [*RANGE, "midp MAB"],
          "eqratio MC MA MA MD"), "coincide"),
    (Case("cross-ratio converse", "P ABCD ABCZ", HARMONIC | dict(D=-1, Z=-4),
          ["coll ABCDZ", "eqratio DA DB ZA ZB"], "para PD PZ"), "opposite signs"),
    (Case("inversion and AA", "ABCD WXYZ", ROUND_INVERSES, BOTH_ROUND, RATIO_A), "is flat"),
    (Case("inversion and SAS", "ABCD WXYZ", TURNED_BACK, [*BOTH_ROUND, RATIO_A], RATIO_B),
     "is flat"),
    (Case("inversion and SAS", "ABCD WXYZ", inverted(1j, 1j + 2, 1 + 3j, 5j, 5j + 2, 3j - 1),
          [ANGLE_A, RATIO_A], RATIO_B), "premise"),
    (Case("inversion and SSS", "ABCD WXYZ", ROUND_INVERSES, [RATIO_A, RATIO_B], ANGLE_A),
     "is flat"),
    (Case("inversion and SSA", "ABCD WXYZ", inverted(4j, 1j - 9, 1j + 4, 5j, 2j - 9, 2j - 4),
          [ANGLE_B, RATIO_A], RATIO_B), "both acute or both obtuse"),
    (Case("inversion and SSA", "ABCD WXYZ", RIGHT_INVERSES, [ANGLE_B, RATIO_A], RATIO_B),
     "both acute or both obtuse"),
    (Case("inversion onto a line", "ABCD WXYZ", TURNED_BACK, [*BOTH_ROUND, RATIO_A], RATIO_B),
     "both acute or both obtuse"),
    (Case("inversion onto a line converse", "ABCD WXYZ", INVERSES | dict(D=1e-12), ["coll ABD"],
          "cyclic WXYZ"), "coincide"),
    (Case("Ptolemy", "ABCD", CIRCLE | dict(D=polar(120)), ["cyclic ABCD"], PTOLEMY),
     "not in this order"),
    (Case("Ptolemy", "ABCB", CIRCLE, [], PTOLEMY), "not in this order"),
    (Case("Stewart's theorem", "A BDC", TRANSVERSAL, ["coll BDC"], STEWART), "not between"),
]

# These two rules are not theorems on slots: they turn one sum into another.
SCALED_SUM = relation("product", ABAY=1, BCAY=1, ACAY=-1)
HALVED = CIRCLE | dict(X=3, Y=3 + (CIRCLE["B"] - CIRCLE["A"]) * polar(33, 0.5))
HALVED_PTOLEMY = relation("product", XYCD=2, ADBC=1, ACBD=-1)
# BE and CF are altitudes, so BF·BA + CE·CA = BC².
ALTITUDES = cross_at(dict(ORTHIC), E="BH CA", F="CH AB")
ALTITUDE_SQUARES = relation("square", BF=1, BA=1, AF=-1, CE=1, CA=1, AE=-1, BC=-2)
ALTITUDE_PRODUCTS = relation("product", BFBA=1, CECA=1, BCBC=-1)
SUMS = [
    Case("rescale", "", LINE, [SUM], SCALED_SUM),
    Case("rescale", "", HALVED, [PTOLEMY, "rconst XY AB 1/2"], HALVED_PTOLEMY),
    Case("collinear products", "", ALTITUDES, ["coll AFB", "coll AEC", ALTITUDE_SQUARES],
         ALTITUDE_PRODUCTS),
]
# fmt: on
