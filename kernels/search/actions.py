"""The paper's seventeen actions as the problem search sees them, and the facts that it looks for.

Signatures, symmetries and seed facts come from the table of constructions. This file adds what
only the search needs: which inputs merely name a curve, and what a reflection does.
"""

from enum import IntEnum
from typing import NamedTuple

from tgfast.language.constructions import CONSTRUCTIONS, SEARCH_ACTIONS, Construction
from tgfast.language.facts import Predicate

ACTIONS = SEARCH_ACTIONS

# The plainest first.
PREDICATES = ("coll", "cyclic", "perp", "midp", "cong", "eqangle", "para", "simtri", "eqratio")


class Role(IntEnum):
    """What an input stands for, together with another input, its anchor."""

    EXACT = 0
    LINE = 1  # the two name a line, and any two of its points would do
    ALONG = 2  # it names a line through the anchor
    RIM = 3  # it names a circle about the anchor
    ON_CIRCLE = 4  # this very point, which lies on a drawn circle about the anchor


class _Usage(NamedTuple):
    roles: str = ""  # input, role and anchor, joined by semicolons
    swapping: str = ""  # a reordering of the inputs that only swaps the two outputs
    reflected: str = ""  # the order of the inputs in a mirror image
    reflection_swaps: bool = False


_ARC = _Usage("A ON_CIRCLE O; B ON_CIRCLE O", reflected="B A O")
_USAGES = {
    "CenterCircle": _Usage("A RIM O"),
    "Foot": _Usage("A LINE C; C LINE A"),
    "AnyArc": _ARC,
    "MidArc": _ARC,
    "Perpendicular": _Usage("C ALONG B"),
    "Para": _Usage("B ALONG C; D ALONG C"),
    "IntersectLineLine": _Usage("A LINE B; B LINE A; C LINE D; D LINE C"),
    "IntersectLineCircleOn": _Usage("A ALONG B; B ON_CIRCLE O"),
    "IntersectLineCircleOff": _Usage("A LINE B; B LINE A; D RIM O", swapping="B A O D"),
    "IntersectCircleCircle": _Usage("A RIM O; B RIM Q", "Q B O A", reflection_swaps=True),
}


class Spelling(NamedTuple):
    """The same action in other words: input i is the old input `order[i]`."""

    order: tuple[int, ...]
    swaps_outputs: bool


class Kind(NamedTuple):
    name: str
    input_count: int
    output_count: int
    is_free: bool
    roles: tuple[tuple[Role, int], ...]  # by input, with the anchor
    spellings: tuple[Spelling, ...]
    reflected: Spelling
    seeds: tuple[tuple[str, tuple[int, ...]], ...]  # on slots: the inputs, then the outputs


def _spellings(generators: list[Spelling], size: int) -> tuple[Spelling, ...]:
    found = [Spelling(tuple(range(size)), False)]
    for order, swaps in found:  # grows while it is read
        for step, step_swaps in generators:
            product = Spelling(tuple(order[i] for i in step), swaps != step_swaps)
            if product not in found:
                found.append(product)
    return tuple(found)


def _kind(entry: Construction, usage: _Usage) -> Kind:
    inputs, outputs = tuple(entry.inputs.split()), tuple(entry.outputs.split())

    def order(text: str) -> tuple[int, ...]:
        return tuple(map(inputs.index, text.split()))

    def on_slots(fact: Predicate) -> tuple[str, tuple[int, ...]]:
        return fact.name, tuple(map((*inputs, *outputs).index, fact.points))

    roles = [(Role.EXACT, slot) for slot in range(len(inputs))]
    for name, role, anchor in map(str.split, filter(None, usage.roles.split(";"))):
        roles[inputs.index(name)] = (Role[role], inputs.index(anchor))
    generators = [Spelling(order(text), False) for text in entry.symmetries.split(";") if text]
    generators += [Spelling(order(usage.swapping), True)] if usage.swapping else []
    return Kind(
        entry.name,
        len(inputs),
        len(outputs),
        entry.is_locus,
        tuple(roles),
        _spellings(generators, len(inputs)),
        Spelling(order(usage.reflected or entry.inputs), usage.reflection_swaps),
        tuple(map(on_slots, entry.seed_facts(outputs, inputs, None))),
    )


KINDS = tuple(_kind(CONSTRUCTIONS[name], _USAGES.get(name, _Usage())) for name in ACTIONS)
