"""All the engine's rules. Each is stated beside its finder; the checker states them again."""

from importlib import import_module

from tgfast.kernels.engine.rule import DECLARED, Rule, declare
from tgfast.kernels.engine.stages import FAMILIES

GIVEN = "given"

# The rule that adds a predicate, by its name and number of points.
SEED_RULES = {
    (name, len(slots)): declare(Rule(GIVEN, slots, "", f"{name} {slots}"))
    for name, slots in [
        ("coll", "ABC"),
        ("cyclic", "ABCD"),
        ("para", "ABCD"),
        ("perp", "ABCD"),
        ("cong", "ABCD"),
        ("midp", "MAB"),
        ("circle", "OABC"),
        ("eqangle", "ABCDEFGH"),
        ("eqratio", "ABCDEFGH"),
    ]
}

# Never fired: it is built into the log table's variables, and proofs cite it afterwards.
LAW_OF_SINES = Rule("law of sines", "ABC", "", "log AC -ABC -AB +ACB")

for _family in FAMILIES:  # each declares its rules and adds its stages
    import_module(f"tgfast.kernels.{_family}")

RULES = tuple(DECLARED)


def rule_number(name: str) -> int:
    """The number of a rule's first variant."""
    return [rule.name for rule in RULES].index(name)
