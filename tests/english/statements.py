"""Statements in many hands, each with the native lines that it is read as."""

T = "A, B, C = Triangle(); "
ACUTE = "A, B, C = AcuteTriangle(); "
FEET = "D = Foot(A, BC); E = Foot(B, CA); F = Foot(C, AB); "

STATEMENTS = [
    (
        "Let $ABC$ be a triangle with orthocenter $H$. Prove that the reflection of $H$ in $BC$ "
        "lies on the circumcircle of $ABC$.",
        T + "H = OrthoCenter(A, B, C); prove Reflect(H, BC) on circle(ABC)",
    ),
    (
        "In acute △ABC, D, E, F are the feet of the altitudes. Show that AD bisects ∠EDF.",
        ACUTE + FEET + "prove A on Bisector(EDF)",
    ),
    (
        "The altitudes $AD$, $BE$ and $CF$ of an acute-angled triangle $ABC$ meet at $H$. "
        r"Prove that $AH\cdot HD = BH \cdot HE$.",
        None,
    ),
    (
        "The incircle of triangle $ABC$ touches $BC$, $CA$, $AB$ at $A_1$, $B_1$, $C_1$, "
        "respectively. Prove that $AA_1$, $BB_1$ and $CC_1$ pass through one point.",
        None,
    ),
    (
        "Let ABC be a triangle. Its incircle is tangent to BC at D and to CA at E. "
        "Prove that CD = CE.",
        None,
    ),
    (
        "Let P be a point on the bisector AD of triangle ABC, with D on BC. Let E and F be the "
        "projections of P onto AB and AC. Prove that PE = PF.",
        None,
    ),
    (
        r"Circles $\omega_1$ and $\omega_2$ meet at $A$ and $B$. A line through $A$ meets them "
        r"again at $C$ and $D$, and a line through $B$ meets them again at $E$ and $F$. "
        r"Prove that $CE \parallel DF$.",
        None,
    ),
    (
        "Two circles meet at A and B. The tangent to the first circle at A meets the second again "
        "at C, and the tangent to the second one at A meets the first again at D. "
        "Prove that AB² = BC · BD.",
        None,
    ),
    (
        "Let ABC be a triangle, and M the midpoint of BC. The circle with diameter AM is drawn. "
        "Prove that this circle passes through the foot of the altitude from A.",
        None,
    ),
    (
        "Let $X$ be the midpoint of the arc $BC$ of the circumcircle of $ABC$ not containing $A$, "
        "and define $Y$, $Z$ similarly. Prove that $AX$ is perpendicular to $YZ$.",
        None,
    ),
    (
        "Let ABC be a triangle. Let E be the foot of the altitude from B. Define F analogously. "
        "Prove that B, C, E, F lie on a circle.",
        None,
    ),
    (
        r"Let $ABC$ be a triangle. Prove that $IA' = A'B$, where $I$ is the incentre and $A'$ is "
        r"the second intersection of $AI$ with $\odot(ABC)$.",
        None,
    ),
    (
        r"$ABCD$ is a cyclic quadrilateral. $AC\cap BD=P$. Prove $PA.PC=PB.PD$.",
        None,
    ),
    (
        "From a point P outside a circle (O) draw tangents PA and PB. Prove that OP ⊥ AB.",
        None,
    ),
    (
        "On the sides AB and AC of triangle ABC, squares ABDE and ACFG are constructed externally. "
        "Prove that BG = CE.",
        None,
    ),
    (
        "Let ABC be a triangle and let D be a point on side BC. Prove that AD bisects angle BAC "
        r"if and only if $\frac{BD}{DC} = \frac{AB}{AC}$.",
        None,
    ),
    (
        r"Let $ABC$ be a triangle with $\angle A = \frac{\pi}{3}$ and incentre $I$. "
        r"Find $\angle BIC$.",
        None,
    ),
    (
        "Let ABC be a triangle, and let P be a variable point on the arc BAC. Prove that the "
        "bisector of angle BPC passes through a fixed point.",
        None,
    ),
    (
        "Let K, L, M, N be the midpoints of the sides of a quadrilateral ABCD. Prove that they are "
        "the vertices of a parallelogram.",
        None,
    ),
    (
        "The diagonals of a trapezium ABCD (AB ∥ CD) meet at P. Prove that triangles APD and BPC "
        "have the same area.",
        None,
    ),
    (
        "Let ABC be a triangle with centroid G. Prove that G lies on a median of the triangle.",
        None,
    ),
    (
        "Let ABC be a triangle. The tangents at B and C to its circumcircle meet at T. Prove that "
        "AT is the A-symmedian.",
        None,
    ),
    (
        "Let ABC be a triangle and P a point. Prove that the polar of P with respect to the "
        "circumcircle is perpendicular to the line through P and the circumcentre.",
        None,
    ),
    (
        "Let ABC be a triangle. Prove that the bisector of ∠A and the perpendicular bisector of BC "
        "meet on the circumcircle.",
        None,
    ),
    (
        "Let ABC be a triangle with circumcentre O.\nH = OrthoCenter(A, B, C)\n"
        "Let M be the midpoint of BC.\nprove AH = 2 OM",
        None,
    ),
]
