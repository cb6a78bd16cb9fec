"""For each theorem: true instances that cite just what they need, and degenerate ones."""
# ruff: noqa: C408  (figures read best as keywords)

from checker.harness import Case, angles, meet, polar, relation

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

RADIAL = relation("direction", "1/2", OA=1, BC=1, AB=-1, AC=-1)
ORTHOGONAL = relation("square", AH=1, BC=1, AC=-1, BH=-1)
POWER_LOG = relation("log", 1, PA=1, PB=1, PC=-1, PD=-1)
POWER_SQUARE = relation("square", PA=1, PB=1, AB=-1, PC=-1, PD=-1, CD=1)
SUM = relation("length", AB=1, BC=1, AC=-1)
FAN_SUMS = "eqangle OA OC QX QZ"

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
]
# fmt: on
