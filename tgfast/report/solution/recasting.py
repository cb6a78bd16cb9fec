"""Checked steps as people would argue them. Their facts stay, and so does all that they rest on."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tgfast.language.facts import Fact
from tgfast.proof.steps import CHASES, Step, in_reading_order

PAIRS = "spiral similarities come in pairs"


def recast(steps: Sequence[Step], goals: Collection[Fact]) -> tuple[Step, ...]:
    found = [
        as_test(step, "SAS") if step.citation and step.citation.name == PAIRS else step
        for step in steps
    ]
    for at, step in enumerate(steps):
        if step.rule == "isosceles" and steps[step.premises[0]].rule == CHASES["direction"]:
            _by_equal_sides(found, at)
    return in_reading_order(found, goals)


def as_test(step: Step, test: str) -> Step:
    """For a lemma that only spares a test of similarity, when its premises need chains anyway."""
    return Step(step.fact, f"similar by {test}", step.premises, {"on": step.fact.points})


def tangent_of(step: Step) -> tuple[str, ...]:
    """Where equal angles show a tangent: a point of it, its contact, and two more of the circle."""
    on = tuple(step.instance.get("on", ()))
    if step.rule == "power by tangent converse":
        return on[0], on[3], on[1], on[2]
    return on[:4] * (step.rule == "common tangent")


def _by_equal_sides(steps: list[Step], isosceles: int) -> None:
    """Equal base angles are remembered as the equal sides that they give."""
    angles, *_ = steps[isosceles].premises
    again = Step(steps[angles].fact, "base angles", (isosceles,), steps[isosceles].instance)
    for at, step in enumerate(steps):
        if at != isosceles and angles in step.premises:
            premises = (len(steps) if each == angles else each for each in step.premises)
            steps[at] = replace(step, premises=tuple(premises))
    steps.append(again)
