"""The one table of constructions. Readers, writers, drawing, search and reports all read it.

Seed facts are independent: they match the freedom that the construction removes, and the rest
(an incentre's third bisector) is derived. The checker relies on that to accept an auxiliary.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from tgfast.language.facts import Predicate, instantiate


@dataclass(frozen=True)
class Construction:
    name: str
    outputs: str
    inputs: str
    facts: str  # in the flat format, joined by semicolons; `value` stands for the number
    phrase: str  # English, with {A} for a point
    draw: str  # a recipe in the words of figure/vocabulary.py; a locus ends in its curve
    branch: str = ""  # in the native language: what tells it from the facts' other solutions
    symmetries: str = ""  # reorderings of the inputs that generate all that change nothing
    grouping: str = ""  # the inputs that may be written as one argument: see argument_groups.py
    is_locus: bool = False  # one output, free on a curve
    value: Literal["angle", "ratio"] | None = None  # a number after the inputs

    @property
    def slots(self) -> list[str]:
        return f"{self.outputs} {self.inputs}".split()

    def seed_facts(
        self, outputs: tuple[str, ...], inputs: tuple[str, ...], value: Fraction | None
    ) -> list[Predicate]:
        actual = dict(zip(self.slots, (*outputs, *inputs), strict=True))
        return instantiate(self.facts, actual, value)


_TABLE = (
    # Free shapes
    Construction("Free", "X", "", facts="", phrase="{X} is a point", draw="X = free()"),
    Construction(
        "Segment",
        "A B",
        "",
        facts="",
        phrase="{A}{B} is a segment",
        draw="A = free(215); B = free(325)",
    ),
    Construction(
        "Triangle",
        "A B C",
        "",
        facts="",
        phrase="{A}{B}{C} is a triangle",
        draw="A = free(100); B = free(215); C = free(335); polygon(A, B, C)",
        branch="convex(ABC)",
    ),
    Construction(
        "AcuteTriangle",
        "A B C",
        "",
        facts="",
        phrase="{A}{B}{C} is an acute triangle",
        draw="A = free(100); B = free(215); C = free(335); acute(A, B, C)",
        branch="acute(ABC)",
    ),
    Construction(
        "Quadrilateral",
        "A B C D",
        "",
        facts="",
        phrase="{A}{B}{C}{D} is a quadrilateral",
        draw="A = free(215); B = free(325); C = free(50); D = free(120); polygon(A, B, C, D)",
    ),
    Construction(
        "Pentagon",
        "A B C D E",
        "",
        facts="",
        phrase="{A}{B}{C}{D}{E} is a pentagon",
        draw="A = free(215); B = free(325); C = free(50); D = free(100); E = free(165); "
        "polygon(A, B, C, D, E)",
    ),
    Construction(
        "IsoscelesTriangle",
        "A B C",
        "",
        facts="cong A B A C",
        phrase="{A}{B}{C} is a triangle with {A}{B} = {A}{C}",
        draw="B = free(215); C = free(325); A = on(mediator(B, C)); polygon(A, B, C)",
        branch="convex(ABC)",
    ),
    Construction(
        "EquilateralTriangle",
        "A B C",
        "",
        facts="cong A B B C; cong B C C A",
        phrase="{A}{B}{C} is an equilateral triangle",
        draw="A = free(215); B = free(325); C = either_side(A, B, (-1) ** (1 / 3))",
    ),
    Construction(
        "RightTriangle",
        "A B C",
        "",
        facts="perp A B A C",
        phrase="{A}{B}{C} is a triangle with a right angle at {A}",
        draw="A = free(215); B = free(325); C = on(perpendicular(A, A, B)); polygon(A, B, C)",
    ),
    Construction(
        "RightIsoscelesTriangle",
        "A B C",
        "",
        facts="perp A B A C; cong A B A C",
        phrase="{A}{B}{C} is an isosceles triangle with a right angle at {A}",
        draw="A = free(215); B = free(325); C = either_side(A, B, 1j)",
    ),
    Construction(
        "DoubleSideTriangle",
        "A B C",
        "",
        facts="rconst A B A C 1/2",
        phrase="{A}{B}{C} is a triangle with {A}{C} = 2{A}{B}",
        draw="A = free(215); B = free(325); C = on(circle(A, 2 * B - A)); polygon(A, B, C)",
        branch="convex(ABC)",
    ),
    Construction(
        "Trapezoid",
        "A B C D",
        "",
        facts="para A B C D",
        phrase="{A}{B}{C}{D} is a trapezoid with {A}{B} ∥ {C}{D}",
        draw="A = free(215); B = free(325); C = free(50); D = on(ray(C, A - B)); "
        "polygon(A, B, C, D)",
        branch="convex(ABCD)",
    ),
    Construction(
        "RightTrapezoid",
        "A B C D",
        "",
        facts="para A B C D; perp A B A D",
        phrase="{A}{B}{C}{D} is a trapezoid with right angles at {A} and {D}",
        draw="A = free(215); B = free(325); D = on(perpendicular(A, A, B)); "
        "C = on(ray(D, B - A)); polygon(A, B, C, D)",
        branch="convex(ABCD)",
    ),
    Construction(
        "IsoscelesTrapezoid",
        "A B C D",
        "",
        facts="para A B C D; cong A D B C",
        phrase="{A}{B}{C}{D} is an isosceles trapezoid with {A}{B} ∥ {C}{D}",
        draw="A = free(215); B = free(325); C = free(50); D = across(C, A, B); "
        "polygon(A, B, C, D); require(dot(C - D, B - A), 'its legs cross')",
        branch="convex(ABCD); AC = BD",
    ),
    Construction(
        "EqualSidesQuadrilateral",
        "A B C D",
        "",
        facts="cong A D B C",
        phrase="{A}{B}{C}{D} is a quadrilateral with {A}{D} = {B}{C}",
        draw="A = free(215); B = free(325); C = free(50); D = on(circle(A, A + C - B)); "
        "polygon(A, B, C, D)",
    ),
    Construction(
        "EqualDiagonalsQuadrilateral",
        "A B C D",
        "",
        facts="cong A C B D",
        phrase="{A}{B}{C}{D} is a quadrilateral with {A}{C} = {B}{D}",
        draw="A = free(215); B = free(325); C = free(50); D = on(circle(B, B + C - A)); "
        "polygon(A, B, C, D)",
    ),
    Construction(
        "Rectangle",
        "A B C D",
        "",
        facts="perp A B B C; para A B C D; para A D B C",
        phrase="{A}{B}{C}{D} is a rectangle",
        draw="A = free(215); B = free(325); C = on(perpendicular(B, A, B)); D = A + C - B; "
        "polygon(A, B, C)",
    ),
    Construction(
        "Square",
        "A B C D",
        "",
        facts="perp A B B C; cong A B B C; para A B C D; para A D B C",
        phrase="{A}{B}{C}{D} is a square",
        draw="A = free(215); B = free(325); C = either_side(B, A, 1j); D = A + C - B",
    ),
    Construction(
        "SplitSegment",
        "X A B",
        "",
        facts="coll X A B",
        phrase="{X} lies inside a segment {A}{B}",
        draw="A = free(215); B = free(325); X = on(segment(A, B))",
        branch="foot_between(A, X, B)",
    ),
    # The paper's actions, in canonical order
    Construction(
        "BaseAcuteTriangle",
        "A B C",
        "",
        facts="",
        phrase="{A}{B}{C} is an acute triangle",
        draw="A = free(-40); B = free(-140); C = free(75); acute(A, B, C); "
        "require(bulge(C, B, A), 'it runs counter-clockwise')",
        branch="acute(ABC); counter_clockwise(CBA)",
    ),
    Construction(
        "AnyPoint",
        "X",
        "A B",
        facts="coll X A B",
        phrase="{X} lies on segment {A}{B}",
        draw="segment(A, B)",
        branch="foot_between(A, X, B)",
        symmetries="B A",
        is_locus=True,
    ),
    Construction(
        "MidPoint",
        "X",
        "A B",
        facts="midp X A B",
        phrase="{X} is the midpoint of {A}{B}",
        draw="X = (A + B) / 2",
        symmetries="B A",
    ),
    Construction(
        "ExtendEqual",
        "X",
        "A B",
        facts="midp B A X",
        phrase="{X} is the reflection of {A} in {B}",
        draw="X = 2 * B - A",
    ),
    Construction(
        "CenterCircle",
        "",
        "O A",
        facts="",
        phrase="draw the circle about {O} through {A}",
        draw="",
        grouping="⊙OA",
    ),
    Construction(
        "Foot",
        "X",
        "A B C",
        facts="coll X A C; perp B X A C",
        phrase="{X} is the foot of the perpendicular from {B} to {A}{C}",
        draw="X = foot(B, A, C)",
        symmetries="C B A",
    ),
    Construction(
        "InCenter",
        "X",
        "A B C",
        facts="eqangle A B A X A X A C; eqangle B C B X B X B A",
        phrase="{X} is the incentre of {A}{B}{C}",
        draw="X = touching_centre(A, B, C, 1)",
        branch="inside(X, ABC)",
        symmetries="B A C; B C A",
    ),
    Construction(
        "CircumscribedCircle",
        "X",
        "A B C",
        facts="circle X A B C",
        phrase="{X} is the circumcentre of {A}{B}{C}",
        draw="X = circumcentre(A, B, C)",
        symmetries="B A C; B C A",
    ),
    Construction(
        "AnyArc",
        "X",
        "A B O",
        facts="cong O X O A",
        phrase="{X} lies on the counter-clockwise arc from {A} to {B} about {O}",
        draw="arc(A, B, O)",
        branch="counter_clockwise(AXB)",
        is_locus=True,
        grouping="AB O",
    ),
    Construction(
        "MidArc",
        "X",
        "A B O",
        facts="cong O X O A; cong X A X B",
        phrase="{X} is the midpoint of the counter-clockwise arc from {A} to {B} about {O}",
        draw="X = O + (A - O) * turn(sweep(A, B, O) / 2)",
        branch="counter_clockwise(AXB)",
        grouping="AB O",
    ),
    Construction(
        "Perpendicular",
        "X",
        "A B C",
        facts="coll X B C; perp X A A B",
        phrase="{X} lies on {B}{C} with {X}{A} ⟂ {A}{B}",
        draw="X = line(B, C) & perpendicular(A, A, B)",
    ),
    Construction(
        "Para",
        "X",
        "A B C D",
        facts="coll X C D; para A X B C",
        phrase="{X} lies on {C}{D} with {A}{X} ∥ {B}{C}",
        draw="X = line(C, D) & parallel(A, B, C)",
    ),
    Construction(
        "IntersectLineLine",
        "X",
        "A B C D",
        facts="coll X A B; coll X C D",
        phrase="{A}{B} meets {C}{D} at {X}",
        draw="X = line(A, B) & line(C, D)",
        symmetries="B A C D; C D A B",
        grouping="AB CD",
    ),
    Construction(
        "IntersectLineCircleOn",
        "X",
        "A B O",
        facts="coll X A B; cong O X O B",
        phrase="{A}{B} meets the circle about {O} through {B} again at {X}",
        draw="X = 2 * foot(O, A, B) - B; "
        "require(abs(X - B), 'line {}{} touches the circle about {}', A, B, O)",
        branch="diff X B",
        grouping="AB O",
    ),
    Construction(
        "IntersectLineCircleOff",
        "X Y",
        "A B O D",
        facts="coll X A B; cong O X O D; coll Y A B; cong O Y O D",
        phrase="{A}{B} meets the circle about {O} through {D} at {X} and {Y}",
        draw="X = first(line(A, B), circle(O, D)); Y = second(line(A, B), circle(O, D))",
        branch="same_way(AB, XY)",
        grouping="AB ⊙OD",
    ),
    Construction(
        "IntersectCircleCircle",
        "X Y",
        "O A Q B",
        facts="cong O X O A; cong Q X Q B; cong O Y O A; cong Q Y Q B",
        phrase="the circles about {O} through {A} and about {Q} through {B} meet at {X} and {Y}",
        draw="X = first(circle(O, A), circle(Q, B)); Y = second(circle(O, A), circle(Q, B))",
        branch="counter_clockwise(OQX); counter_clockwise(QOY)",
        grouping="⊙OA ⊙QB",
    ),
    Construction(
        "IsogonalConjugate",
        "X",
        "A B C Q",
        facts="eqangle A B A Q A X A C; eqangle B C B Q B X B A",
        phrase="{X} is the isogonal conjugate of {Q} in {A}{B}{C}",
        draw="triangle(A, B, C); "
        "X = heading(A, (C - A) * rotation(Q, A, B)) & heading(B, (C - B) * rotation(Q, B, A))",
        symmetries="B A C Q; B C A Q",
        grouping="ABC Q",
    ),
    # Loci: one leaves a point free on a curve, two fix it
    Construction(
        "OnLine",
        "X",
        "A B",
        facts="coll X A B",
        phrase="{X} lies on line {A}{B}",
        draw="line(A, B)",
        symmetries="B A",
        is_locus=True,
    ),
    Construction(
        "OnRay",
        "X",
        "A B",
        facts="coll X A B",
        phrase="{X} lies on ray {A}{B}",
        draw="ray(A, B - A)",
        branch="same_way(AB, AX)",
        is_locus=True,
    ),
    Construction(
        "OnOppositeRay",
        "X",
        "A B",
        facts="coll X A B",
        phrase="{X} lies on line {B}{A} beyond {A}",
        draw="ray(A, A - B)",
        branch="foot_between(X, A, B)",
        is_locus=True,
    ),
    Construction(
        "OnParallel",
        "X",
        "P A B",
        facts="para X P A B",
        phrase="{X} lies on the parallel to {A}{B} through {P}",
        draw="parallel(P, A, B)",
        symmetries="P B A",
        is_locus=True,
        grouping="P AB",
    ),
    Construction(
        "OnPerpendicular",
        "X",
        "P A B",
        facts="perp X P A B",
        phrase="{X} lies on the perpendicular to {A}{B} through {P}",
        draw="perpendicular(P, A, B)",
        symmetries="P B A",
        is_locus=True,
        grouping="P AB",
    ),
    Construction(
        "OnTangent",
        "X",
        "A O",
        facts="perp A X A O",
        phrase="{X} lies on the tangent at {A} to the circle about {O}",
        draw="perpendicular(A, A, O)",
        is_locus=True,
    ),
    Construction(
        "OnPerpBisector",
        "X",
        "A B",
        facts="cong X A X B",
        phrase="{X} lies on the perpendicular bisector of {A}{B}",
        draw="mediator(A, B)",
        symmetries="B A",
        is_locus=True,
    ),
    Construction(
        "OnBisector",
        "X",
        "A B C",
        facts="eqangle B A B X B X B C",
        phrase="{X} lies on the bisector of angle {A}{B}{C}",
        draw="bisector(A, B, C)",
        branch="opposite_side(A, C, BX)",
        symmetries="C B A",
        is_locus=True,
    ),
    Construction(
        "OnExternalBisector",
        "X",
        "A B C",
        facts="eqangle B A B X B X B C",
        phrase="{X} lies on the external bisector of angle {A}{B}{C}",
        draw="heading(B, 1j * divider(A, B, C, 1 / 2))",
        branch="same_side(A, C, BX)",
        symmetries="C B A",
        is_locus=True,
    ),
    Construction(
        "OnEitherBisector",
        "X",
        "A B C",
        facts="eqangle B A B X B X B C",
        phrase="{X} lies on a bisector of the lines {B}{A} and {B}{C}",
        draw="heading(B, either(divider(A, B, C, 1 / 2), 1j * divider(A, B, C, 1 / 2)))",
        symmetries="C B A",
        is_locus=True,
    ),
    Construction(
        "OnMirroredLine",
        "X",
        "A B C",
        facts="eqangle B A B C B C B X",
        phrase="{X} lies on the reflection of line {B}{A} in {B}{C}",
        draw="heading(B, (C - B) * rotation(A, B, C))",
        is_locus=True,
    ),
    Construction(
        "OnAngleCopy",
        "X",
        "A B C D E",
        facts="eqangle A X A B D C D E",
        phrase="{X} lies on the line with ∡{X}{A}{B} = ∡{C}{D}{E}",
        draw="heading(A, (B - A) * rotation(E, D, C))",
        is_locus=True,
        grouping="AB CDE",
    ),
    Construction(
        "OnAngle",
        "X",
        "A B",
        facts="aconst B A B X value",
        phrase="{X} lies on the line with ∡{A}{B}{X} = {value}",
        draw="heading(B, (A - B) * turn(value))",
        is_locus=True,
        value="angle",
    ),
    Construction(
        "OnTurn",
        "X",
        "P A B",
        facts="aconst A B P X value",
        phrase="{X} lies on the line through {P} with ∡({A}{B}, {P}{X}) = {value}",
        draw="heading(P, (B - A) * turn(value))",
        symmetries="P B A",
        is_locus=True,
        value="angle",
        grouping="P AB",
    ),
    Construction(
        "OnTurnCopy",
        "X",
        "P A B C D E F",
        facts="eqangle A B P X C D E F",
        phrase="{X} lies on the line through {P} with ∡({A}{B}, {P}{X}) = ∡({C}{D}, {E}{F})",
        draw="heading(P, (B - A) * direction(E, F) / direction(C, D))",
        is_locus=True,
        grouping="P AB CD EF",
    ),
    Construction(
        "OnCircle",
        "X",
        "O A",
        facts="cong O X O A",
        phrase="{X} lies on the circle about {O} through {A}",
        draw="circle(O, A)",
        is_locus=True,
        grouping="⊙OA",
    ),
    Construction(
        "AtDistance",
        "X",
        "O A B",
        facts="cong O X A B",
        phrase="{X} lies at distance {A}{B} from {O}",
        draw="circle(O, O + B - A)",
        symmetries="O B A",
        is_locus=True,
        grouping="O AB",
    ),
    Construction(
        "AtRatio",
        "X",
        "O A B",
        facts="rconst A B O X value",
        phrase="{X} satisfies {A}{B} : {O}{X} = {value}",
        draw="circle(O, O + (B - A) / value)",
        symmetries="O B A",
        is_locus=True,
        value="ratio",
        grouping="O AB",
    ),
    Construction(
        "AtProportion",
        "X",
        "O A B C D E F",
        facts="eqratio A B C D E F O X",
        phrase="{X} satisfies {A}{B} : {C}{D} = {E}{F} : {O}{X}",
        draw="circle(O, O + (F - E) * distance(C, D) / distance(A, B))",
        is_locus=True,
        grouping="O AB CD EF",
    ),
    Construction(
        "OnCircumcircle",
        "X",
        "A B C",
        facts="cyclic A B C X",
        phrase="{X} lies on the circle {A}{B}{C}",
        draw="circumcircle(A, B, C)",
        symmetries="B A C; B C A",
        is_locus=True,
    ),
    Construction(
        "OnDiameterCircle",
        "X",
        "A B",
        facts="perp X A X B",
        phrase="{X} lies on the circle with diameter {A}{B}",
        draw="diameter_circle(A, B)",
        symmetries="B A",
        is_locus=True,
    ),
    Construction(
        "SeeingAngle",
        "X",
        "A B C D E",
        facts="eqangle X A X B D C D E",
        phrase="{X} lies on the circle with ∡{A}{X}{B} = ∡{C}{D}{E}",
        draw="seeing(A, B, C, D, E)",
        is_locus=True,
        grouping="AB CDE",
    ),
    Construction(
        "OnApollonius",
        "X",
        "A B C D E F",
        facts="eqratio A X B X C D E F",
        phrase="{X} satisfies {A}{X} : {B}{X} = {C}{D} : {E}{F}",
        draw="apollonius(A, B, distance(C, D) / distance(E, F))",
        is_locus=True,
        grouping="AB CD EF",
    ),
    Construction(
        "OnRatio",
        "X",
        "A B",
        facts="rconst A X B X value",
        phrase="{X} satisfies {A}{X} : {B}{X} = {value}",
        draw="apollonius(A, B, value)",
        is_locus=True,
        value="ratio",
    ),
    Construction(
        "OnEqualAngles",
        "X",
        "A B C",
        facts="eqangle A B A X C X C B",
        phrase="{X} satisfies ∡{B}{A}{X} = ∡{X}{C}{B}",
        draw="X = free(); X = line(A, X) & heading(C, (B - C) * rotation(X, A, B))",
        symmetries="C B A",
        is_locus=True,
    ),
    # Centres and other fixed points
    Construction(
        "ExCenter",
        "X",
        "A B C",
        facts="eqangle A B A X A X A C; eqangle B C B X B X B A",
        phrase="{X} is the excentre of {A}{B}{C} opposite {A}",
        draw="X = touching_centre(A, B, C, -1)",
        branch="opposite_side(X, A, BC)",
        symmetries="A C B",
        grouping="A BC",
    ),
    Construction(
        "OrthoCenter",
        "X",
        "A B C",
        facts="perp A X B C; perp B X C A",
        phrase="{X} is the orthocentre of {A}{B}{C}",
        draw="X = A + B + C - 2 * circumcentre(A, B, C)",
        symmetries="B A C; B C A",
    ),
    Construction(
        "InCircle",
        "X Y Z I",
        "A B C",
        facts="eqangle A B A I A I A C; eqangle B C B I B I B A; coll X B C; perp I X B C; "
        "coll Y C A; perp I Y C A; coll Z A B; perp I Z A B",
        phrase="the incircle of {A}{B}{C}, with centre {I}, touches {B}{C}, {C}{A}, {A}{B} at "
        "{X}, {Y}, {Z}",
        draw="I = touching_centre(A, B, C, 1); X = foot(I, B, C); Y = foot(I, C, A); "
        "Z = foot(I, A, B)",
        branch="inside(I, ABC)",
    ),
    Construction(
        "ExCircle",
        "X Y Z I",
        "A B C",
        facts="eqangle A B A I A I A C; eqangle B C B I B I B A; coll X B C; perp I X B C; "
        "coll Y C A; perp I Y C A; coll Z A B; perp I Z A B",
        phrase="the excircle of {A}{B}{C} opposite {A}, with centre {I}, touches {B}{C}, {C}{A}, "
        "{A}{B} at {X}, {Y}, {Z}",
        draw="I = touching_centre(A, B, C, -1); X = foot(I, B, C); Y = foot(I, C, A); "
        "Z = foot(I, A, B)",
        branch="opposite_side(I, A, BC)",
    ),
    Construction(
        "Centroid",
        "X Y Z G",
        "A B C",
        facts="midp X B C; midp Y C A; midp Z A B; coll G A X; coll G B Y",
        phrase="the medians {A}{X}, {B}{Y}, {C}{Z} meet at {G}",
        draw="triangle(A, B, C); X = (B + C) / 2; Y = (C + A) / 2; Z = (A + B) / 2; "
        "G = (A + B + C) / 3",
    ),
    Construction(
        "NinePointCenter",
        "X Y Z N",
        "A B C",
        facts="midp X B C; midp Y C A; midp Z A B; circle N X Y Z",
        phrase="{N} is the centre of the circle through the midpoints {X}, {Y}, {Z} of the sides "
        "of {A}{B}{C}",
        draw="triangle(A, B, C); X = (B + C) / 2; Y = (C + A) / 2; Z = (A + B) / 2; "
        "N = circumcentre(X, Y, Z)",
    ),
    Construction(
        "Reflect",
        "X",
        "P A B",
        facts="perp P X A B; cong A P A X",
        phrase="{X} is the reflection of {P} in {A}{B}",
        draw="X = reflect(P, A, B)",
        symmetries="P B A",
        grouping="P AB",
    ),
    Construction(
        "Parallelogram",
        "X",
        "A B C",
        facts="para A B C X; para A X B C",
        phrase="{A}{B}{C}{X} is a parallelogram",
        draw="triangle(A, B, C); X = A + C - B",
        symmetries="C B A",
    ),
    Construction(
        "Translate",
        "X",
        "P A B",
        facts="para P X A B; cong P X A B",
        phrase="{X} is the image of {P} under the translation that takes {A} to {B}",
        draw="X = P + B - A",
        branch="same_way(AB, PX)",
        grouping="P AB",
    ),
    Construction(
        "IsoscelesTrapezoidPoint",
        "X",
        "A B C",
        facts="para X C A B; cong X A C B",
        phrase="{X} is the reflection of {C} in the perpendicular bisector of {A}{B}",
        draw="X = across(C, A, B)",
        branch="XB = CA",
        symmetries="B A C",
        grouping="AB C",
    ),
    Construction(
        "EquilateralPoint",
        "X",
        "A B",
        facts="cong X A A B; cong X B A B",
        phrase="{X}{A}{B} is an equilateral triangle",
        draw="X = either_side(A, B, (-1) ** (1 / 3))",
        symmetries="B A",
    ),
    Construction(
        "TurnLeft",
        "X",
        "A B",
        facts="perp X A A B; cong X A A B",
        phrase="{X} is the image of {B} under a counter-clockwise quarter turn about {A}",
        draw="X = A + (B - A) * 1j",
        branch="counter_clockwise(ABX)",
    ),
    Construction(
        "TurnRight",
        "X",
        "A B",
        facts="perp X A A B; cong X A A B",
        phrase="{X} is the image of {B} under a clockwise quarter turn about {A}",
        draw="X = A - (B - A) * 1j",
        branch="counter_clockwise(AXB)",
    ),
    Construction(
        "SquareOn",
        "X Y",
        "A B",
        facts="perp A B B X; cong A B B X; para A B X Y; para A Y B X",
        phrase="{A}{B}{X}{Y} is a square",
        draw="X = either_side(B, A, 1j); Y = A + X - B",
    ),
    Construction(
        "SquareOnLeft",
        "X Y",
        "A B",
        facts="perp A B B X; cong A B B X; para A B X Y; para A Y B X",
        phrase="{A}{B}{X}{Y} is a square that runs counter-clockwise",
        draw="X = B + (B - A) * 1j; Y = A + X - B",
        branch="counter_clockwise(ABX)",
    ),
    Construction(
        "TrisectSegment",
        "X Y",
        "A B",
        facts="coll X A B; coll Y A B; cong A X X Y; cong X Y Y B",
        phrase="{X} and {Y} trisect segment {A}{B}, with {X} nearer to {A}",
        draw="X = (2 * A + B) / 3; Y = (A + 2 * B) / 3",
        branch="foot_between(A, X, Y); foot_between(X, Y, B)",
    ),
    Construction(
        "TrisectAngle",
        "X Y",
        "A B C",
        facts="coll X A C; coll Y A C; eqangle B A B X B X B Y; eqangle B X B Y B Y B C",
        phrase="the trisectors of angle {A}{B}{C} meet {A}{C} at {X} and {Y}, with {X} nearer "
        "to {A}",
        draw="triangle(A, B, C); X = line(A, C) & heading(B, divider(A, B, C, 1 / 3)); "
        "Y = line(A, C) & heading(B, divider(A, B, C, 2 / 3))",
        branch="foot_between(A, X, Y); foot_between(X, Y, C)",
    ),
    Construction(
        "TangentPoints",
        "X Y",
        "P O A",
        facts="cong O X O A; perp P X O X; cong O Y O A; perp P Y O Y",
        phrase="the tangents from {P} touch the circle about {O} through {A} at {X} and {Y}",
        draw="X = circle(O, A) & diameter_circle(O, P); Y = reflect(X, O, P)",
        branch="opposite_side(X, Y, OP)",
        grouping="P ⊙OA",
    ),
    Construction(
        "CommonTangent",
        "X Y",
        "O A Q B",
        facts="cong O X O A; cong Q Y Q B; perp O X X Y; perp Q Y X Y",
        phrase="an outer common tangent touches the circle about {O} through {A} at {X} and the "
        "circle about {Q} through {B} at {Y}",
        draw="X = outer_tangency(O, A, Q, B); Y = Q + direction(O, X) * distance(Q, B)",
        branch="same_way(OX, QY)",
        grouping="⊙OA ⊙QB",
    ),
    Construction(
        "CommonTangents",
        "X Y Z W",
        "O A Q B",
        facts="cong O X O A; cong Q Y Q B; perp O X X Y; perp Q Y X Y; cong O Z O A; "
        "cong Q W Q B; perp O Z Z W; perp Q W Z W",
        phrase="the outer common tangents {X}{Y} and {Z}{W} touch the circle about {O} through {A} "
        "at {X} and {Z}, and the circle about {Q} through {B} at {Y} and {W}",
        draw="X = outer_tangency(O, A, Q, B); Y = Q + direction(O, X) * distance(Q, B); "
        "Z = reflect(X, O, Q); W = reflect(Y, O, Q)",
        branch="same_way(OX, QY); same_way(OZ, QW); opposite_side(X, Z, OQ)",
        grouping="⊙OA ⊙QB",
    ),
    Construction(
        "InnerTangents",
        "X Y Z W",
        "O A Q B",
        facts="cong O X O A; cong Q Y Q B; perp O X X Y; perp Q Y X Y; cong O Z O A; "
        "cong Q W Q B; perp O Z Z W; perp Q W Z W",
        phrase="the inner common tangents {X}{Y} and {Z}{W} touch the circle about {O} through {A} "
        "at {X} and {Z}, and the circle about {Q} through {B} at {Y} and {W}",
        draw="cosine = (distance(O, A) + distance(Q, B)) / distance(O, Q); "
        "sine = root(1 - cosine * cosine, 'the circles are not apart'); "
        "radius = direction(O, Q) * distance(O, A); "
        "X = either(O + radius * (cosine + sine * 1j), O + radius * (cosine - sine * 1j)); "
        "Y = Q - direction(O, X) * distance(Q, B); Z = reflect(X, O, Q); W = reflect(Y, O, Q)",
        branch="same_way(OX, YQ); same_way(OZ, WQ); opposite_side(X, Z, OQ)",
        grouping="⊙OA ⊙QB",
    ),
    Construction(
        "NearestTouch",
        "X",
        "O A Q B",
        facts="coll X O Q; cong O X O A",
        phrase="line {O}{Q} meets the circle about {O} through {A} at {X}, with {X} nearer to the "
        "radical axis of this circle and the circle about {Q} through {B}",
        draw="ahead = dot(A - O, A - O) + dot(Q - O, Q - O) - dot(B - Q, B - Q); "
        "X = O + direction(O, Q) * distance(O, A) * unit(ahead)",
        branch="(OX^2 + OQ^2 - XQ^2) * (OA^2 + OQ^2 - QB^2) > 0",
        grouping="⊙OA ⊙QB",
    ),
    Construction(
        "CornerCircle",
        "X Y Z I",
        "A B C O",
        facts="coll X A C; coll Y B C; perp I X A C; perp I Y B C; cong I X I Y; cong O Z O A; "
        "coll I O Z; cong I Y I Z",
        phrase="the largest circle that touches rays {C}{A} and {C}{B} at {X} and {Y}, and "
        "internally touches the circle about {O} through {A} at {Z}, has centre {I}",
        draw="I = corner_centre(A, B, C, O); X = foot(I, A, C); Y = foot(I, B, C); "
        "Z = O + direction(O, I) * distance(O, A)",
        branch="same_way(CA, CX); same_way(CB, CY); foot_between(O, I, Z); same_way(IZ, CZ)",
        grouping="ABC O",
    ),
    Construction(
        "CircleTouchingLine",
        "X O",
        "A B C D",
        facts="coll X C D; perp O X C D; cong O A O B; cong O A O X",
        phrase="a circle through {A} and {B} has centre {O} and touches {C}{D} at {X}",
        draw="heights = cross(D - C, A - C) / cross(D - C, B - C); "
        "X = line(C, D) & apollonius(A, B, root(heights, 'the line parts the points')); "
        "O = circumcentre(A, B, X)",
        grouping="AB CD",
    ),
    Construction(
        "CircleTouchingCircle",
        "X Q",
        "A B O D",
        facts="cong O X O D; coll O Q X; cong Q A Q B; cong Q A Q X",
        phrase="a circle through {A} and {B} has centre {Q} and touches the circle about {O} "
        "through {D} at {X}",
        draw="powers = power(A, O, D) / power(B, O, D); "
        "X = circle(O, D) & apollonius(A, B, root(powers, 'the circle parts the points')); "
        "Q = circumcentre(A, B, X)",
        grouping="AB ⊙OD",
    ),
    Construction(
        "CircleTouchingLines",
        "X Y Z I",
        "A B C O D",
        facts="coll X A B; coll Y B C; perp I X A B; perp I Y B C; cong I X I Y; cong O Z O D; "
        "coll I O Z; cong I Y I Z",
        phrase="a circle has centre {I} and touches the lines {B}{A} and {B}{C} and the circle "
        "about {O} through {D} at {X}, {Y} and {Z}",
        # At t along a bisector, touching is a quadratic in t. The sine's sign says from which side.
        draw="triangle(A, B, C); half = divider(A, B, C, 1 / 2); axis = either(half, half * 1j); "
        "sine = either(cross(axis, direction(B, A)), cross(direction(B, A), axis)); "
        "leading = 1 - sine * sine; middle = dot(O - B, axis) + distance(O, D) * sine; "
        "gap = root(middle * middle - leading * power(B, O, D), 'no such circle exists'); "
        "t = either(middle + gap, middle - gap) / leading; I = B + axis * t; "
        "X = foot(I, A, B); Y = foot(I, B, C); "
        "Z = O + (I - O) * distance(O, D) / (distance(O, D) + t * sine)",
        grouping="ABC ⊙OD",
    ),
    Construction(
        "InversePoint",
        "X",
        "P O A",
        facts="coll X O P; eqratio O P O A O A O X",
        phrase="{X} is the inverse of {P} in the circle about {O} through {A}",
        draw="X = O + (P - O) * dot(A - O, A - O) / dot(P - O, P - O)",
        branch="same_way(OP, OX)",
        grouping="P ⊙OA",
    ),
    Construction(
        "SpiralPoint",
        "X",
        "P O A B",
        facts="eqangle O A O B O P O X; eqratio O A O B O P O X",
        phrase="{X} is the image of {P} under the spiral similarity about {O} that takes {A} "
        "to {B}",
        draw="X = O + (P - O) * (B - O) / (A - O)",
        branch="like_turns(OA, OB, OP, OX)",
    ),
    Construction(
        "TurnedPoint",
        "X",
        "P O A B C",
        facts="eqangle B A B C O P O X; cong O X O P",
        phrase="{X} is the image of {P} under the turn about {O} that takes the direction of "
        "{B}{A} to that of {B}{C}",
        draw="X = O + (P - O) * rotation(A, B, C)",
        branch="like_turns(BA, BC, OP, OX)",
        grouping="P O ABC",
    ),
    Construction(
        "TurnLeftBy",
        "X",
        "O P",
        facts="cong O X O P; aconst O P O X value",
        phrase="{X} is the image of {P} under a counter-clockwise turn of {value} about {O}",
        draw="X = O + (P - O) * turn(value)",
        branch="counter_clockwise(OPX)",
        value="angle",
    ),
    Construction(
        "TurnRightBy",
        "X",
        "O P",
        facts="cong O X O P; aconst O X O P value",
        phrase="{X} is the image of {P} under a clockwise turn of {value} about {O}",
        draw="X = O + (P - O) / turn(value)",
        branch="counter_clockwise(OXP)",
        value="angle",
    ),
    Construction(
        "TangentSecantPoints",
        "X Y",
        "A B C D",
        facts="cong C B C X; coll Y A B; coll X Y D; eqangle A B A D X A X Y",
        phrase="a line through {D} meets the circle about {C} through {B} at {X} and {A}{B} at "
        "{Y}, with ∡{B}{A}{D} = ∡{A}{X}{Y}",
        draw="X = circle(C, B) & seeing(A, D, B, A, D); Y = line(A, B) & line(X, D)",
    ),
    Construction(
        "BisectedTransversal",
        "X Y Z",
        "A B C",
        facts="coll Z B C; coll X A B; coll Y A C; midp Z X Y",
        phrase="{X} lies on {A}{B}, {Y} on {A}{C}, and the midpoint {Z} of {X}{Y} on {B}{C}",
        draw="triangle(A, B, C); Z = on(line(B, C)); X = line(A, B) & parallel(2 * Z - A, A, C); "
        "Y = 2 * Z - X",
    ),
)

CONSTRUCTIONS: dict[str, Construction] = {entry.name: entry for entry in _TABLE}

# What the problem search and the models may use: the paper's seventeen actions. Stores and models
# number them in this order, so a new one goes last.
SEARCH_ACTIONS = (
    *("BaseAcuteTriangle", "AnyPoint", "MidPoint", "ExtendEqual", "CenterCircle", "Foot"),
    *("InCenter", "CircumscribedCircle", "AnyArc", "MidArc", "Perpendicular", "Para"),
    *("IntersectLineLine", "IntersectLineCircleOn", "IntersectLineCircleOff"),
    *("IntersectCircleCircle", "IsogonalConjugate"),
)
