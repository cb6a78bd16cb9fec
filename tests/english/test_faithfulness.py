"""Statements that a careless reader would make true, or false."""

import pytest

import tgfast

T = "Let ABC be a triangle. "
M = T + "Let M be the midpoint of BC. "
H = T + "Let H be its orthocenter. "
P = "Let ABCD be a parallelogram. "

FALSE = [
    T + "Let D be the foot of the altitude from A. Prove that AB ⊥ AC.",
    M + "Prove that every median passes through M.",
    M + "Prove that each excenter lies on the bisector of angle A.",
    T + "Suppose that one of its angles is right. Prove that AB ⊥ BC.",
    T + "Let J be an excenter. Prove that J lies on the bisector of angle B.",
    "Let ABC be an equilateral triangle. Prove that the sum of the angles of ABC is 60°.",
    M + "Prove that M is the point where the incircle touches BC.",
    "Let ABC be a triangle in which two sides are equal. Prove that ∠A = 60°.",
    T + "Suppose one of the sides AB and AC is equal to BC. Prove that ∠A = ∠C.",
    T + "(a) Let D be the midpoint of BC. Prove that DB = DC. "
    "(b) Let D be the foot of the altitude from A. Prove that DB = DC.",
    "Let ABC be a triangle with AB = AC. Prove that ∠B = ∠C.\n\n"
    "Triangle ABC has incenter I. Prove that IB = IC.",
    M + "Prove that MB = MC exactly if AB = AC.",
    M + "Prove that exactly one of the points B or M lies on BC.",
    M + "Prove that M is the unique point such that MB = MC.",
    H + "Prove that circles ABH and ACH meet at a single point H.",
    T + "Suppose ∠B is 30° greater than ∠C. Prove that ∠B = 30°.",
    r"Let ABCD be a rectangle. Prove that $\overrightarrow{AC} = \overrightarrow{BD}$.",
    H + "Prove that the circles ABH and ACH are the same.",
    M + "Prove that rays MB and MC coincide.",
    M + "Prove that segments MB and BC coincide.",
    M + r"Prove that $B \in \overline{MC}$.",
    "Let ABC be a triangle with AB = AC. Prove that AB is the base of the isosceles triangle ABC.",
    M + "Prove that MB = MC and that AM is a side of ABC.",
    M + "Prove that MB = MC and M, B, C form a triangle.",
    T + "The altitude from A meets side BC, extended if necessary, at D. Prove that BD + DC = BC.",
    M + "Prove that (1) MB = MC, (2) MB = BC.",
    P + "Its diagonals meet at P. Prove that A and B both lie on PC and PD.",
    M + "Prove that if MB = MC, AB = AC and AM ⊥ BC.",
    "Let ABC be a triangle with base BC. Prove that AB = AC.",
    M + r"Prove that $BC = 2\{MB+MC\} - MC$.",
    M + r"Prove that $BC = 4\frac{1}{2} MB$.",
    M + "Prove that MB = MC (Proposed by John) and AB = AC.",
    T + "Let D be a point which can be on BC. Prove that B, C, D are collinear.",
    M + "If AB = AC, ∠B = 60°. Prove that AM ⊥ BC.",
    T + "Prove that AH ⊥ BC, where H is the orthocenter, and that HB = HC.",
    M + "Prove that MB = MC or AM ⊥ BC, and AB = AC.",
    M + "Prove that AB = AC if and only if AM ⊥ BC, and that ∠B = ∠C.",
    M + "Let E be the midpoint of AC. Prove that ME is parallel to AB and it passes through B.",
    T + "Let w be the circumcircle. Let k be the incircle and O its center. Prove that OA = OB.",
    T + "Let w be the circumcircle and k the incircle. Prove that the latter passes through A.",
    "Let ABCD be a square. Prove that A, B, C, D lie on a semicircle.",
    T + "Let P be a variable point on side BC. Let Q be the midpoint of AP. "
    "Prove that segment PQ passes through a fixed point.",
    M + "Prove that MB = MC and that B, M, C lie on a circle.",
    T + "Let I be the incenter. Let D be the reflection of I in A. "
    "Prove that ray AD bisects angle BAC.",
    H + "Prove that segment AH is an altitude of ABC.",
    T + "Let P be a variable point on BC. For every point Q on AB, let R be the midpoint of PQ. "
    "Prove that R lies on a fixed line.",
    M + "Prove that AB = AC, as AM ⊥ BC.",
    "Let ABC be a triangle, D on BC, E on CA, F on AB. Prove that D, E, F are collinear.",
    "Let ABCD be a square, E on BC, F on CD. Prove that AE = AC.",
    T + "Let D be a point inside AB and AC. Prove that AD + DB = AB.",
    "Let ABCD be a parallelogram with AC = BD (resp. AC ⊥ BD). "
    "Prove that ABCD is a rhombus (resp. rectangle).",
    M + "Prove that if AB = AC (resp. ∠A = 90°) then AM = BM (resp. AM ⊥ BC).",
    M + "(a) Prove that MB = MC. Hint: use the definition. (b) Prove that AM ⊥ BC.",
    M + "Prove that MB = MC. Hint: this is easy. Then prove that AM ⊥ BC.",
    M + "Prove that MB = MC without using trigonometry and deduce that the triangle is isosceles.",
    T + "The incircle touches BC at D. Prove that its center lies on BC.",
    P + "Its center is O. Let P be a point on side AB. The line PO meets the opposite side at Q. "
    "Prove that Q lies on AD.",
    M + "Prove that if ABC is a triangle with AB = BC then so is ABM.",
    T + "Extend AB beyond A. Let D be a point on the extension of AB. Prove that AD = AB + BD.",
    "Let ABC be a right triangle. Let M be the midpoint of the hypotenuse. Prove that ∠A = 90°.",
    M + "Note that AM ⊥ BC, and deduce that AB = AC.",
    T + "Suppose that BC is between AB and AC. Prove that C and the incenter lie on the same side "
    "of the perpendicular bisector of BC.",
    T + "Prove that AB = AC if ∠B = ∠C, and ∠A = 60°.",
    M + "Prove that MB = MC and that B, M, C, B lie on a circle.",
    M + "Prove that MB = MC only if AB = AC.",
]
TRUE = [
    T + "Let P, Q and R be points. Suppose that points P, Q and R lie on BC. Prove that PQ ∥ QR.",
    T + "Let P, Q and R be points. Suppose P, Q and R lie on BC. Prove that PQ ∥ QR.",
    T + "Let P and Q be points. Given that point P and point Q lie on BC. Prove that PQ ∥ QB.",
    "Prove that the medians are concurrent.",
    T + "Let D be on the minor arc BC not containing A. Prove that ∠BDC + ∠BAC = 180°.",
    T + "Let D be a point on the semicircle with diameter BC. Let E be a point on the semicircle. "
    "Prove that ∠DBE = ∠DCE.",
    T + "The circle with diameter AB meets the circle with diameter AC again at D. "
    "It meets AC again at E. Prove that BE ⊥ AC.",
    "Let ABCD be a square. Prove that A, B, C, D lie on a circle in this order.",
    T + "The bisectors of the angles B and C meet at I. Prove that AI bisects angle A.",
    M + "Prove that the sum of MB and MC equals BC.",
    M + "Prove that (1) MB = MC, (2) BC = 2MB.",
    M + r"Prove that $BC = 2\{BC - MC\}$.",
    M + "Prove that MB = 1/2 BC.",
    "Let ABC be a triangle with AB : BC : CA = 3 : 4 : 5. Prove that ∠B = 90°.",
    P + "Prove that triangles ABC and ACD are congruent.",
    "Let ABC be a triangle, P on BC, Q on CA, R on AB. "
    "Prove that the circles AQR, BRP, CPQ have a common point.",
    T + "A line parallel to BC meets AB (resp. AC) at M (resp. N). Prove that AM/AB = AN/AC.",
    T + "Let D (resp. E, F) be the midpoint of BC (resp. CA, AB). Prove that AD bisects EF.",
    "Points D, E, F lie on the sides of triangle ABC, with D on AB, E on BC and F on CA. "
    "Prove that AD + DB = AB.",
    "Let ABC be a right triangle with legs AB and AC. Prove that AB² + AC² = BC².",
    H + "Prove that the reflection of H in BC lies on the circumcircle, "
    "and so does its reflection in the midpoint of BC.",
    M + "Prove, without using Ceva's theorem, that AM ⊥ BC only if AB = AC.",
    T + "The trisectors of angle A meet BC at D and E, with D nearer to C. Prove that ∠A = 3∠CAD.",
    "Two circles, one inside the other, touch at T. Prove that T lies on the line of centres.",
    T + "Let E and F be points on extension of AB and AC. Prove that AC + CF = AF.",
    "Segments AB and AC have the same length.\n\n" + M + "Prove that AM ⊥ BC.",
]


def verdicts(text):
    return {tgfast.prove(each, time_limit=2).verdict for each in tgfast.parse_problems(text)}


@pytest.mark.parametrize("text", FALSE)
def test_a_false_statement_is_not_proved(text):
    assert verdicts(text) & {"refuted", "conditional", "invalid"}


@pytest.mark.parametrize("text", TRUE)
def test_a_true_statement_is_proved(text):
    assert verdicts(text) == {"proved"}


@pytest.mark.parametrize(
    ("said", "lines"),
    [
        ("Let D be a point, not necessarily on BC.", []),
        ("Let D be a point that lies neither on AB nor on AC.", ["not (D on AB)", "not (D on AC)"]),
        ("Let D be a point. AD is not parallel or perpendicular to BC.", None),
    ],
)
def test_denials(said, lines):
    (entry,) = tgfast.parse_problems(f"{T}{said} Prove that DA = DB.")
    text = "" if isinstance(entry, tgfast.InputError) else entry.transcript.text
    assert " or " not in text
    if lines is not None:
        assert text.splitlines()[2:-1] == [f"where {each}" for each in lines]


@pytest.mark.parametrize(
    "claim",
    ["sin A/2 = sin ∠BAM", "AB/2BC = 1", "△ABM = △ACM", "the angle between AB and AM is right"],
)
def test_a_formula_with_two_meanings_is_refused(claim):
    assert verdicts(f"{M}Prove that {claim}.") == {"invalid"}


def test_a_tangled_sentence_is_refused():
    text = f"{T}Let P be a point {'on the circle through A and B, ' * 14}on AB. Prove that PA = PB."
    assert "too many ways" in str(tgfast.parse_problems(text)[0])
