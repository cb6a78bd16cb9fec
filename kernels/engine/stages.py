"""The stages of the closure, cheapest first. Proofs prefer the rules of earlier ones."""

from typing import Literal

# The rule sets are made of these. A listing stage derives nothing, but knows which facts there are.
Group = Literal["core", "theorems", "transversals", "metric", "listing"]

# By name: the module that states the stage's rules and finds their instances, and its group.
_TABLE: dict[str, tuple[str, Group]] = {
    "lines": ("handlers.lines", "core"),
    "coincident points": ("theorems.coincident_points", "core"),
    "centres": ("theorems.centres", "core"),
    "segments": ("handlers.segments", "core"),
    "circles": ("handlers.circles", "core"),
    "ratios": ("handlers.ratios", "core"),
    "triangle centres": ("theorems.centres", "theorems"),
    "cevians": ("theorems.cevians", "theorems"),
    "powers": ("theorems.powers", "theorems"),
    "similar": ("handlers.triangles", "core"),
    "magnitudes": ("theorems.magnitudes", "core"),
    "radical axes": ("theorems.radicals", "theorems"),
    "isogonals": ("theorems.isogonals", "theorems"),
    "incidences": ("theorems.incidences", "theorems"),
    "harmonics": ("theorems.harmonics", "theorems"),
    "pencils": ("theorems.pencils", "theorems"),
    "perpendiculars": ("handlers.directions", "metric"),
    "squares": ("theorems.squares", "metric"),
    "transversals": ("theorems.transversals", "transversals"),
    "angles": ("handlers.angles", "metric"),
    "sines": ("theorems.sines", "metric"),
    "inversions": ("theorems.inversion", "metric"),
    "parallels": ("handlers.directions", "listing"),
    "congruent": ("handlers.triangles", "listing"),
}

STAGES = {name: 1 << place for place, name in enumerate(_TABLE)}  # the bit of each
FAMILIES = tuple(module for module, _ in _TABLE.values())


def stages_of(*groups: Group) -> tuple[str, ...]:
    return tuple(name for wanted in groups for name, (_, of) in _TABLE.items() if of == wanted)
