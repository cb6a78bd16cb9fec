"""How well a statement will please a committee, whatever its difficulty."""

import math
from collections.abc import Sequence

from tgfast.kernels.contest.statement import Claim, Statement
from tgfast.kernels.contest.steps import Op
from tgfast.search.contest.openings import Start
from tgfast.search.contest.vocabulary import (
    CENTRES,
    COSTS,
    FAMILIAR_COSTS,
    FREE,
    GIVEN,
    TWINS,
    in_order,
    is_circle,
    is_point,
)
from tgfast.tolerances import VISIBLE

LEAST_CLEARANCE = 0.035
_AMPLE_CLEARANCE = 0.08
_MIRRORED = 0.2  # the share of a step's cost
_LINEAR = {Op.MIDPOINT, Op.REFLECT_IN_POINT, Op.PARALLELOGRAM, Op.CENTROID}
_AFFINE = _LINEAR | {Op.MEET, Op.LINE, Op.PARALLEL, Op.ON_SEGMENT, Op.ON_LINE, Op.INSIDE}
_RESTATING = {Op.PERP_BISECTOR, Op.REFLECTED_LINE, Op.PARALLEL, Op.CENTRE_CIRCLE}
# With one circle these stay true under projection, so Pascal's or Brianchon's theorem says them.
_PROJECTIVE = {
    *(Op.MEET, Op.MEET_AGAIN, Op.LINE, Op.CONTACT, Op.TANGENT_AT, Op.OTHER_TANGENT, *TWINS),
    *(Op.ON_SEGMENT, Op.ON_LINE, Op.ON_ARC, Op.ON_CIRCLE, Op.INSIDE, Op.LINE_THROUGH),
}
_NOVELTY = (-4.5, -1.8, 0.0, 0.3)  # by the kinds of point that are built on other new ones
_SQUARE_SET = {Op.FOOT, Op.PERPENDICULAR, Op.PARALLEL, Op.PERP_BISECTOR}


class Appraisal:
    def __init__(self, start: Start, statement: Statement) -> None:
        self._setting = start.cost
        self._statement, self._steps = statement, statement.steps
        self._claim, *self._subjects = statement.goal
        self._made = [at for at, step in enumerate(self._steps) if step[0] not in GIVEN]
        self.is_moving = any(step[0] in FREE for step in self._steps)
        self.symmetry, self.orbits = self._symmetry()
        self._depths: list[int] = []  # how many new points stand between it and the opening
        for op, *inputs in self._steps:
            deepest = max((self._depths[each] for each in inputs), default=0)
            self._depths.append(deepest + (is_point(op) and op not in GIVEN | FREE))

    def merit(self) -> float:
        clearance, _ = self._statement.roomiest()
        if clearance < LEAST_CLEARANCE or self._has_idle_curve():
            return -math.inf
        return sum(self.parts().values()) + math.log2(min(clearance / _AMPLE_CLEARANCE, 1))

    def parts(self) -> dict[str, float]:
        return {
            "size": -self._setting - self._words(),
            "symmetry": 0.0 if self.symmetry == "none" else 0.6,
            "goal": self._appeal(),
            "ingredients": self._ingredients(),
            "novelty": self.novelty(),
        }

    def _has_idle_curve(self) -> bool:
        """A free point that only gives one line its direction could lie on any curve."""
        for at in self._made:
            if self._steps[at][0] in (Op.ON_LINE, Op.ON_CIRCLE, Op.ON_ARC, Op.INSIDE):
                users = [op for op, *inputs in self._steps if at in inputs]
                return users == [Op.LINE] and at not in self._subjects
        return False

    def _forms(self, labelling: Sequence[int]) -> list[int]:
        """Equal for steps that say the same, once the opening's objects are relabelled."""
        forms: list[int] = [*labelling]
        for op, *inputs in self._steps[len(labelling) :]:
            said = in_order(op, [forms[each] for each in inputs])
            is_exchanged = list(labelling) != sorted(labelling)
            forms.append(hash((TWINS.get(op, op) if is_exchanged else op, *said)))
        return forms

    def _symmetry(self) -> tuple[str, list[int]]:
        """Its label, and for each step the first one that it mirrors."""
        same, *others = self._statement.opening.labellings
        numbers = {form: at for at, form in enumerate(self._forms(same))}
        orbits, label = list(range(len(self._steps))), "none"
        best = 0
        for labelling in others:
            images = [numbers.get(form) for form in self._forms(labelling)]
            is_whole = all(
                images[at] is not None for at in self._made if is_point(self._steps[at][0])
            )
            mirrored = [at if image is None else image for at, image in enumerate(images)]
            firsts = [min(at, image, mirrored[image]) for at, image in enumerate(mirrored)]
            saved = sum(firsts[at] != at for at in self._made) + len(orbits) * is_whole
            if saved > best:
                is_swap = all(labelling[image] == at for at, image in enumerate(labelling))
                best, orbits = saved, firsts
                label = ("self" if is_swap else "rotational") if is_whole else "none"
        return label, orbits

    def _words(self) -> float:
        total = 0.0
        for at in self._made:
            op, *inputs = self._steps[at]
            share = _MIRRORED if self.orbits[at] != at else 1
            is_familiar = not any(self._depths[each] or self._moves(each) for each in inputs)
            total += share * (FAMILIAR_COSTS if is_familiar else COSTS)[op]
        return total

    def _moves(self, number: int) -> bool:
        op, *inputs = self._steps[number]
        return op in FREE or any(map(self._moves, inputs))

    def _appeal(self) -> float:
        claim, first = self._claim, self._subjects[0]
        ops = [self._steps[each][0] for each in self._subjects]
        # The construction comes home to something that is known.
        worth = 0.3 * any(not self._depths[each] for each in self._subjects)
        for each in self._subjects:  # a new circle on a diameter mostly restates a right angle
            worth -= 0.6 * (self._steps[each][0] == Op.DIAMETER_CIRCLE and self._depths[each] > 0)
        if claim == Claim.TANGENT:
            if self._has_named_contact():
                return worth + 0.2
            return worth + (1.8 if is_circle(ops[0]) else 1.3)
        if claim == Claim.FIXED_POINT:
            return 1.4
        if claim == Claim.COAXAL:
            return 0.9 if is_circle(ops[0]) else 0.2  # Ceva's theorem settles three like lines
        if claim == Claim.ON:
            worth -= 0.4 * (ops[1] in _RESTATING)
            # That three lines meet is too common to count.
            hides_point = self._is_unnamed(first) and is_circle(ops[1])
            return worth + 0.45 * hides_point + 0.35 * is_circle(ops[1]) + 0.8
        if claim == Claim.EQUAL:  # its segments are no steps, and so cost no words
            return worth - 0.2
        return worth + (0.8 if claim == Claim.PERP else 0.3)

    def _is_unnamed(self, point: int) -> bool:
        """Whether the goal only says that curves meet there."""
        return (
            self._claim == Claim.ON
            and self._steps[point][0] in (Op.MEET, Op.CIRCLES_MEET_AGAIN)
            and all(point not in step[1:] for step in self._steps)
            and self.orbits.count(self.orbits[point]) == 1
        )

    def _has_named_contact(self) -> bool:
        figure = self._statement.figure(self._statement.roomiest()[1])
        places = [
            z for (z, _, _), step in zip(figure, self._steps, strict=False) if is_point(step[0])
        ]
        return any(all(_is_on(z, figure[each]) for each in self._subjects) for z in places)

    def _ingredients(self) -> float:
        firsts = [at for at in self._made if self.orbits[at] == at]
        ops = [self._steps[at][0] for at in firsts]
        new = [
            self._steps[at][0] for at in firsts if self._depths[at] > is_point(self._steps[at][0])
        ]
        return (
            0.6 * self.is_moving
            + 0.3 * any(op in (Op.MEET_AGAIN, Op.CIRCLES_MEET_AGAIN) for op in ops)
            - 2.0 * _AFFINE.issuperset(ops)  # coordinates settle it
            - 2.0 * self._is_projective()
            - 0.3 * max(0, sum(op in _SQUARE_SET for op in new) - 1)
            - 0.4 * max(0, sum(op in _LINEAR for op in new) - 1)
            - 0.5 * max(0, sum(op in CENTRES for op in new) - 1)
            - 0.25 * max(0, max(self._depths) - 3)
        )

    def _is_projective(self) -> bool:
        ops = [op for op, *_ in self._steps if op not in (Op.GIVEN_POINT, *_PROJECTIVE)]
        is_incidence = self._claim not in (Claim.PERP, Claim.PARA, Claim.EQUAL)
        return is_incidence and len(ops) <= 1 and all(map(is_circle, ops))

    def novelty(self) -> float:
        """What stays close to the classical points is in print, though the index may lack it."""
        points = [at for at in self._made if is_point(self._steps[at][0]) and self.orbits[at] == at]
        points = [at for at in points if not self._is_unnamed(at)]
        new = sum(
            self._steps[at][0] not in FREE and (self._depths[at] > 1 or self._moves(at))
            for at in points
        )
        return _NOVELTY[min(new, len(_NOVELTY) - 1)]


def _is_on(place: complex, curve: tuple[complex, float, float]) -> bool:
    b, a, c = curve
    return abs(a * abs(place) ** 2 - 2 * (b.conjugate() * place).real + c) < VISIBLE
