"""Checked steps as people would argue them. Their facts stay, and so does all that they rest on."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from tgfast.language.facts import Fact, Points, Predicate
from tgfast.language.incidence import radii_of
from tgfast.proof.steps import CHASES, GIVENS, Step, in_reading_order
from tgfast.report.solution.fact_kinds import is_bisector, is_line, kind_of
from tgfast.tolerances import DISTINCT

CONTACT = "common point on the line of centres"
# Three points that take a theorem to put in line deserve a sentence.
_ONE_LINE = ("one parallel through a point", "one perpendicular through a point")
_AXIS = re.compile(r"^{(.)} and {(.)} are symmetric|is the perpendicular bisector of {(.)}{(.)}$")
_ARC = re.compile(r"^the circumcentre {M} .* is the midpoint of an arc {B}{C}$")
PAIRS = "spiral similarities come in pairs"


def recast(
    steps: Sequence[Step], goals: Collection[Fact], points: Points, is_tangency: bool
) -> tuple[Step, ...]:
    """It `is_tangency` if that is what the statement asks for."""
    found = [
        as_test(step, "SAS") if step.citation and step.citation.name == PAIRS else step
        for step in steps
    ]
    for at, step in enumerate(steps):
        if step.rule == "isosceles" and steps[step.premises[0]].rule == CHASES["direction"]:
            _by_equal_sides(found, at)
        elif step.citation and step.citation.name in _ONE_LINE:
            is_given = all(steps[index].rule in GIVENS for index in step.premises)
            found[at] = step if is_given else Step(step.fact, "same direction", step.premises)
        elif axis := _same_axis(found, step) or _same_arc(found[:at], step):
            found[at] = replace(
                axis, fact=step.fact, premises=(*{*axis.premises, *_lines(found, step)},)
            )
        elif (
            is_tangency
            and step.rule in ("triangle equality", CHASES["length"])
            and {*step.fact.points} in ({*goal.points} for goal in goals)
        ):
            found[at] = _by_contact(found, step, points) or step
    return in_reading_order(found, goals)


def _same_axis(steps: Sequence[Step], step: Step) -> Step | None:
    """An earlier step that has shown all of the symmetry which this one would show again."""
    ends = _mirrored(step)
    for axis in (
        steps[i]
        for i in step.premises
        if ends and _mirrored(steps[i]) == ends and steps[i].citation
    ):
        if (
            kind_of(step.fact) == "eqangle"
            and axis.citation
            and "symmetric" not in axis.citation.words
        ):
            continue
        others = (index for index in step.premises if steps[index] is not axis)
        news = _grounds(steps, others) - _grounds(steps, axis.premises)
        if all(is_line(steps[index].fact) for index in news):
            return axis
    return None


def _same_arc(steps: Sequence[Step], step: Step) -> Step | None:
    """A lemma whose words have called a point the midpoint of an arc has put it on the circle."""
    for lemma in steps if kind_of(step.fact) == "cyclic" else ():
        if (citation := lemma.citation) and _ARC.search(citation.setting):
            rim = {citation.roles.get(role) for role in "ABCM"}
            if rim == {*step.fact.points}:
                return lemma
    return None


def _mirrored(step: Step) -> set[str]:
    """The two points that a school fact says to be symmetric."""
    if is_bisector(step.rule, on := step.instance.get("on", ())):
        return {on[2], on[7]}
    match = step.citation and step.citation.is_school and _AXIS.search(step.citation.words)
    return (
        {step.citation.roles[r] for r in match.groups() if r} if match and step.citation else set()
    )


def _grounds(steps: Sequence[Step], cited: Iterable[int]) -> set[int]:
    """What these steps rest on, but for chases and lines."""
    found = set[int]()
    for index in cited:
        is_chase = steps[index].rule in ("same direction", CHASES["direction"])
        found |= _grounds(steps, steps[index].premises) if is_chase else {index}
    return found


def _lines(steps: Sequence[Step], step: Step) -> list[int]:
    under = _grounds(steps, step.premises) if _mirrored(step) else ()
    return sorted(index for index in under if kind_of(steps[index].fact) == "coll")


def as_test(step: Step, test: str) -> Step:
    """For a lemma that only spares a test of similarity, when its premises need chains anyway."""
    return Step(step.fact, f"similar by {test}", step.premises, {"on": step.fact.points})


def tangent_of(step: Step) -> tuple[str, ...]:
    """Where equal angles show a tangent: a point of it, its contact, and two more of the circle."""
    on = tuple(step.instance.get("on", ()))
    if step.rule == "power by tangent converse":
        return on[0], on[3], on[1], on[2]
    return on[:4] * (step.rule == "common tangent")


def _by_contact(steps: list[Step], step: Step, points: Points) -> Step | None:
    """Two circles touch if any common point is on their line of centres: no sum need show that."""
    is_line = step.rule == "triangle equality"
    under = steps[step.premises[0]].premises if is_line else step.premises
    sums = [steps[index] for index in under if steps[index].rule == "segment sum"]
    radii = [index for index in under if kind_of(steps[index].fact) in ("cong", "circle", "midp")]
    if len(sums) + is_line != 2 or len(radii) + len(sums) != len(under):
        return None
    # The statement has one point of contact, and the proof has found its twin.
    sums.sort(key=lambda each: all(steps[index].rule in GIVENS for index in each.premises))
    found, own = (
        set(sums[0].instance["on"]),
        set(step.fact.points if is_line else sums[1].instance["on"]),
    )
    if len(own & found) != 2 or (own - found).isdisjoint(step.fact.points):
        return None
    (twin,), (point,) = own - found, found - own
    size = math.dist(*(points[centre] for centre in own & found))
    if math.dist(points[twin], points[point]) > DISTINCT * size:
        return None
    on = (point, *sorted(own & found))
    radii = [_without_twin(steps, index, twin) for index in radii]
    return Step(step.fact, CONTACT, (*sums[0].premises, *radii), {"on": on})


def _without_twin(steps: list[Step], index: int, twin: str) -> int:
    """A chase to a radius that ends at the twin can stop at the radius that defined that one."""
    step = steps[index]
    uses = [i for i in step.premises if twin in steps[i].fact.points]
    ends, given = radii_of(step.fact), radii_of(steps[uses[0]].fact) if len(uses) == 1 else ()
    if step.rule not in CHASES.values() or not (ends and given and given[0] == ends[0]):
        return index
    if len(others := {*ends[1:]} ^ {*given[1:]}) != 2 or twin in others:
        return index
    fact = Predicate("cong", tuple(p for end in sorted(others) for p in (ends[0], end)))
    rest = tuple(i for i in step.premises if i not in uses)
    steps.append(Step(fact, step.rule, rest))
    return rest[0] if len(rest) == 1 and kind_of(steps[rest[0]].fact) == "cong" else len(steps) - 1


def _by_equal_sides(steps: list[Step], isosceles: int) -> None:
    """Equal base angles are remembered as the equal sides that they give."""
    angles, *_ = steps[isosceles].premises
    again = Step(steps[angles].fact, "base angles", (isosceles,), steps[isosceles].instance)
    for at, step in enumerate(steps):
        if at != isosceles and angles in step.premises:
            premises = (len(steps) if each == angles else each for each in step.premises)
            steps[at] = replace(step, premises=tuple(premises))
    steps.append(again)
