"""Statements in many hands, each with the native lines that it is read as."""

STATEMENTS = [
    (
        "Let $ABC$ be a triangle with orthocenter $H$. Prove that the reflection of $H$ in $BC$"
        " lies on the circumcircle of $ABC$.",
        "A, B, C = Triangle(); H = OrthoCenter(A, B, C); prove Reflect(H, BC) on circle(ABC)",
    ),
    (
        "In acute △ABC, D, E, F are the feet of the altitudes. Show that AD bisects ∠EDF.",
        "A, B, C = AcuteTriangle(); D = Foot(A, BC); E = Foot(B, CA); F = Foot(C, AB); prove A "
        "on Bisector(EDF)",
    ),
    (
        "The altitudes $AD$, $BE$ and $CF$ of an acute-angled triangle $ABC$ meet at $H$. Prove"
        r" that $AH\cdot HD = BH \cdot HE$.",
        "A, B, C = AcuteTriangle(); D = Foot(A, BC); E = Foot(B, CA); F = Foot(C, AB); H = "
        "Intersect(AD, BE); assume H on CF; prove AH * HD = BH * HE",
    ),
    (
        "The incircle of triangle $ABC$ touches $BC$, $CA$, $AB$ at $A_1$, $B_1$, $C_1$, "
        "respectively. Prove that $AA_1$, $BB_1$ and $CC_1$ pass through one point.",
        "A, B, C = Triangle(); A1 = Contact(Incircle(ABC), BC); B1 = Contact(Incircle(ABC), "
        "CA); C1 = Contact(Incircle(ABC), AB); prove concurrent(AA1, BB1, CC1)",
    ),
    (
        "Let ABC be a triangle. Its incircle is tangent to BC at D and to CA at E. Prove that "
        "CD = CE.",
        "A, B, C = Triangle(); D = Contact(Incircle(ABC), BC); E = Contact(Incircle(ABC), CA); "
        "prove CD = CE",
    ),
    (
        "Let P be a point on the bisector AD of triangle ABC, with D on BC. Let E and F be the "
        "projections of P onto AB and AC. Prove that PE = PF.",
        "A, B, C = Triangle(); D = Intersect(Bisector(BAC), BC); P = On(AD); E = Foot(P, AB); F"
        " = Foot(P, AC); prove PE = PF",
    ),
    (
        r"Circles $\omega_1$ and $\omega_2$ meet at $A$ and $B$. A line through $A$ meets them "
        "again at $C$ and $D$, and a line through $B$ meets them again at $E$ and $F$. Prove "
        r"that $CE \parallel DF$.",
        "ω1 = FreeCircle(); ω2 = FreeCircle(); A = Intersect(ω1, ω2); B = Intersect(ω1, ω2); C "
        "= On(ω1); D = Intersect(AC, ω2) again; E = On(ω1); F = Intersect(BE, ω2) again; prove "
        "CE ∥ DF",
    ),
    (
        "Two circles meet at A and B. The tangent to the first circle at A meets the second "
        "again at C, and the tangent to the second one at A meets the first again at D. Prove "
        "that AB² = BC · BD.",
        "w1 = FreeCircle(); w2 = FreeCircle(); A = Intersect(w1, w2); B = Intersect(w1, w2); C "
        "= Intersect(TangentAt(A, w1), w2) again; D = Intersect(TangentAt(A, w2), w1) again; "
        "prove AB^2 = BC * BD",
    ),
    (
        "Let ABC be a triangle, and M the midpoint of BC. The circle with diameter AM is drawn."
        " Prove that this circle passes through the foot of the altitude from A.",
        "A, B, C = Triangle(); M = MidPoint(B, C); prove Foot(A, BC) on DiameterCircle(A, M)",
    ),
    (
        "Let $X$ be the midpoint of the arc $BC$ of the circumcircle of $ABC$ not containing "
        "$A$, and define $Y$, $Z$ similarly. Prove that $AX$ is perpendicular to $YZ$.",
        "A, B, C = Triangle(); X = MidPoint(arc(BC) not containing A); Y, Z = similarly(X); "
        "prove AX ⟂ YZ",
    ),
    (
        "Let ABC be a triangle. Let E be the foot of the altitude from B. Define F analogously."
        " Prove that B, C, E, F lie on a circle.",
        "A, B, C = Triangle(); E = Foot(B, CA); F = similarly(E, BC); prove cyclic(B, C, E, F)",
    ),
    (
        "Let $ABC$ be a triangle. Prove that $IA' = A'B$, where $I$ is the incentre and $A'$ is"
        r" the second intersection of $AI$ with $\odot(ABC)$.",
        "A, B, C = Triangle(); I = InCenter(A, B, C); A' = Intersect(AI, circle(ABC)) again; "
        "prove IA' = A'B",
    ),
    (
        r"$ABCD$ is a cyclic quadrilateral. $AC\cap BD=P$. Prove $PA.PC=PB.PD$.",
        "A, B, C, D = CyclicQuadrilateral(); P = Intersect(AC, BD); prove PA * PC = PB * PD",
    ),
    (
        "From a point P outside a circle (O) draw tangents PA and PB. Prove that OP ⊥ AB.",
        "P = Free(); ω_O = FreeCircle(); where outside(P, ω_O); O = Center(ω_O); A = "
        "Contact(TangentFrom(P, ω_O), ω_O); B = Contact(TangentFrom(P, ω_O), ω_O); where B != "
        "A; prove OP ⟂ AB",
    ),
    (
        "On the sides AB and AC of triangle ABC, squares ABDE and ACFG are constructed "
        "externally. Prove that BG = CE.",
        "A, B, C = Triangle(); D, E = SquareOn(A, B); where opposite_side(D, C, AB); F, G = "
        "SquareOn(A, C); where opposite_side(F, B, AC); prove BG = CE",
    ),
    (
        "Let ABC be a triangle and let D be a point on side BC. Prove that AD bisects angle BAC"
        r" if and only if $\frac{BD}{DC} = \frac{AB}{AC}$.",
        "A, B, C = Triangle(); D = On(side(B, C)); prove D on Bisector(BAC) iff BD / DC = AB / AC",
    ),
    (
        r"Let $ABC$ be a triangle with $\angle A = \frac{\pi}{3}$ and incentre $I$. Find $\angle"
        " BIC$.",
        "A, B, C = Triangle(); assume ∠CAB = 180 / 3; I = InCenter(A, B, C); find ∠BIC",
    ),
    (
        "Let ABC be a triangle, and let P be a variable point on the arc BAC. Prove that the "
        "bisector of angle BPC passes through a fixed point.",
        "A, B, C = Triangle(); P = On(arc(BAC)); vary P; prove fixed_point(Bisector(BPC))",
    ),
    (
        "Let K, L, M, N be the midpoints of the sides of a quadrilateral ABCD. Prove that they "
        "are the vertices of a parallelogram.",
        "A, B, C, D = Quadrilateral(); K = MidPoint(A, B); L = MidPoint(B, C); M = MidPoint(C, "
        "D); N = MidPoint(D, A); prove parallelogram(KLMN)",
    ),
    (
        "The diagonals of a trapezium ABCD (AB ∥ CD) meet at P. Prove that triangles APD and "
        "BPC have the same area.",
        "A, B, C, D = ConvexQuadrilateral(); assume AB ∥ CD; P = Intersect(side(A, C), side(B, "
        "D)); prove area(APD) = area(BPC)",
    ),
    (
        "Let ABC be a triangle with centroid G. Prove that G lies on a median of the triangle.",
        "A, B, C = Triangle(); G = Centroid(ABC); prove G on Median(A, BC) or G on Median(B, "
        "CA) or G on Median(C, AB)",
    ),
    (
        "Let ABC be a triangle. The tangents at B and C to its circumcircle meet at T. Prove "
        "that AT is the A-symmedian.",
        "A, B, C = Triangle(); T = Intersect(TangentAt(B, circle(ABC)), TangentAt(C, "
        "circle(ABC))); prove T on Symmedian(A, BC)",
    ),
    (
        "Let ABC be a triangle and P a point. Prove that the polar of P with respect to the "
        "circumcircle is perpendicular to the line through P and the circumcentre.",
        "A, B, C = Triangle(); P = Free(); prove Polar(P, circle(ABC)) ⟂ line(P, "
        "Center(circle(ABC)))",
    ),
    (
        "Let ABC be a triangle. Prove that the bisector of ∠A and the perpendicular bisector of"
        " BC meet on the circumcircle.",
        "A, B, C = Triangle(); prove concurrent(Bisector(CAB), PerpBisector(B, C), circle(ABC))",
    ),
    (
        "Let ABC be a triangle with circumcentre O.\n"
        "H = OrthoCenter(A, B, C)\n"
        "Let M be the midpoint of BC.\n"
        "prove AH = 2 OM",
        "A, B, C = Triangle(); O = Circumcenter(A, B, C); M = MidPoint(B, C); H = "
        "OrthoCenter(A, B, C); prove AH = 2 OM",
    ),
    (
        r"Let $ABC$ be a triangle with $\angle C = 90^\circ$ and altitude $CH$. Prove that "
        r"$\frac{1}{CH^2} = \frac1{CA^2} + \dfrac{1}{CB^2}$.",
        "A, B, C = Triangle(); assume ∠BCA = 90; H = Foot(C, AB); prove 1 / CH^2 = 1 / CA^2 + 1"
        " / CB^2",
    ),
    (
        "The incircle of triangle ABC touches AC, AB at E, F. Prove that AE = AF.",
        "A, B, C = Triangle(); E = Contact(Incircle(ABC), AC); F = Contact(Incircle(ABC), AB); "
        "prove AE = AF",
    ),
    (
        "Let ABCD be a convex quadrilateral in which the sides AB and CD are equal and the "
        "sides BC and AD are equal. Prove that AB ∥ CD.",
        "A, B, C, D = ConvexQuadrilateral(); assume AB = CD; assume BC = AD; prove AB ∥ CD",
    ),
    (
        "In triangle ABC, the internal and external bisectors of angle A meet BC at D and E. "
        "Prove that AD ⊥ AE.",
        "A, B, C = Triangle(); D = Intersect(Bisector(CAB), CB); E = "
        "Intersect(ExternalBisector(CAB), CB); prove AD ⟂ AE",
    ),
    (
        "Let ABC be a triangle. The bisectors of the angles B and C meet the opposite sides at "
        "E and F. Prove that BE, CF and the bisector of ∠A are concurrent or parallel.",
        "A, B, C = Triangle(); E = Intersect(Bisector(ABC), AC); F = Intersect(Bisector(BCA), "
        "BA); prove concurrent(BE, CF, Bisector(CAB)) or BE ∥ CF and BE ∥ Bisector(CAB) and CF "
        "∥ Bisector(CAB)",
    ),
    (
        "Let ABCD be a cyclic quadrilateral. Lines AB and CD meet at P, and lines AD and BC at "
        "Q. Prove that PA · PB = PC · PD.",
        "A, B, C, D = CyclicQuadrilateral(); P = Intersect(AB, CD); Q = Intersect(AD, BC); "
        "prove PA * PB = PC * PD",
    ),
    (
        "Two circles intersect at A and B. Their common tangent touches them at P and Q. Prove "
        "that AB bisects PQ.",
        "w1 = FreeCircle(); w2 = FreeCircle(); A = Intersect(w1, w2); B = Intersect(w1, w2); l1"
        " = ExternalTangent(w1, w2); P = Contact(w1, l1); Q = Contact(w2, l1); prove "
        "MidPoint(P, Q) on AB",
    ),
    (
        "Let ABC be a triangle and D a point on side BC. The line through D parallel to AB "
        "meets AC at E. Prove that CE : CA = CD : CB.",
        "A, B, C = Triangle(); D = On(side(B, C)); E = Intersect(Parallel(D, AB), AC); prove CE"
        " / CA = CD / CB",
    ),
    (
        "Let P be a point inside triangle ABC. AP, BP, CP meet the opposite sides at D, E, F. "
        "Prove that BD · CE · AF = DC · EA · FB.",
        "A, B, C = Triangle(); P = Inside(ABC); D = Intersect(AP, BC); E = Intersect(BP, CA); F ="
        " Intersect(CP, AB); prove BD * CE * AF = DC * EA * FB",
    ),
    (
        "The tangents to the circumcircle of triangle ABC at A, B, C meet the opposite sides at "
        "D, E, F. Prove that these three points are collinear.",
        "A, B, C = Triangle(); D = Intersect(TangentAt(A, circle(ABC)), BC); E = "
        "Intersect(TangentAt(B, circle(ABC)), CA); F = Intersect(TangentAt(C, circle(ABC)), AB); "
        "prove coll(D, E, F)",
    ),
    (
        "Inside a square ABCD a point P is taken so that ∠PAB and ∠PBA add up to 90°. Prove that "
        "PA ⟂ PB.",
        "A, B, C, D = Square(); P = Inside(ABCD); assume ∠PAB + ∠PBA = 90; prove PA ⟂ PB",
    ),
    (
        "Prove that a convex quadrilateral ABCD is cyclic if and only if ∠BAC = ∠BDC.",
        "A, B, C, D = ConvexQuadrilateral(); prove cyclic(A, B, C, D) iff ∠BAC = ∠BDC",
    ),
    (
        "Given a △ABC with incenter I. The parallel through I to BC meets AB (resp. AC) at M "
        "(resp. N). Prove that MN = BM + CN.",
        "A, B, C = Triangle(); I = InCenter(A, B, C); M = Intersect(Parallel(I, BC), AB); N = "
        "Intersect(Parallel(I, BC), AC); prove MN = BM + CN",
    ),
    (
        "Let M be the midpoint of a chord PQ of a circle. Two other chords AB and CD pass through"
        " M. Prove that MA · MB = MC · MD.",
        "w1 = FreeCircle(); P = On(w1); Q = On(w1); M = MidPoint(P, Q); A = On(w1); B = "
        "Intersect(w1, extension(A, M)); C = On(w1); D = Intersect(w1, extension(C, M)); prove MA"
        " * MB = MC * MD",
    ),
    (
        "Lemma. In triangle ABC, AB = AC. Prove that if ∠A = 60° then AB = BC, and conversely. "
        "Hint: count the angles.",
        "A, B, C = Triangle(); assume AB = AC; prove ∠CAB = 60 iff AB = BC",
    ),
    (
        "Let ABC be a right triangle with hypotenuse BC. Let k be the triangle's incircle, whose "
        "center is S. Prove that AS bisects the right angle.",
        "A, B, C = Triangle(); assume ∠BAC = 90; k = Incircle(ABC); S = Center(k); prove S on "
        "Bisector(CAB)",
    ),
    (
        "Squares ABDE and ACFG are erected externally on the sides of △ABC. Prove that EC and BG "
        "meet at right angles.",
        "A, B, C = Triangle(); D, E = SquareOn(A, B); where opposite_side(D, C, AB); F, G = "
        "SquareOn(A, C); where opposite_side(F, B, AC); prove EC ⟂ BG",
    ),
    (
        "Three points are chosen on the sides of triangle ABC: D on BC, E on CA and F on AB. "
        "Given that AFDE is a parallelogram, prove that so is EAFD.",
        "A, B, C = Triangle(); D = On(side(B, C)); E = On(side(C, A)); F = Parallelogram(D, E, "
        "A); assume F on side(A, B); prove parallelogram(EAFD)",
    ),
    (
        "Extend the sides BA and CA of triangle ABC beyond A, and take on the extensions points D"
        " and E with AD = AB and AE = AC. Prove that DE is equal and parallel to BC.",
        "A, B, C = Triangle(); D = On(extension(B, A)); assume AD = AB; E = On(extension(C, A)); "
        "assume AE = AC; prove DE = BC; prove DE ∥ BC",
    ),
    (
        "In triangle ABC, the median AM meets the incircle at two points, the nearer of which to "
        "A is X. Prove that X lies between A and M.",
        "A, B, C = Triangle(); M = MidPoint(B, C); X = Intersect(AM, Incircle(ABC)) nearer to A; "
        "observe between(A, X, M)",
    ),
    (
        "Let ABC be a triangle, and PQRS a rectangle inscribed in it, with P, Q on BC, R on CA "
        "and S on AB. Prove that RS ∥ BC.",
        "A, B, C = Triangle(); P = On(side(B, C)); Q = On(side(B, C)); R = On(side(C, A)); S = "
        "On(side(A, B)); assume rectangle(PQRS); prove RS ∥ BC",
    ),
]
