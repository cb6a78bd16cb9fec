"""All the engine's rules. Each is stated beside its finder; the checker states them again."""

from importlib import import_module

from tgfast.kernels.engine.rule import DECLARED, Rule, declare
from tgfast.kernels.engine.stages import FAMILIES
from tgfast.language.predicates import PREDICATES

GIVEN = "given"
_SEEDS = ("coll", "cyclic", "para", "perp", "cong", "midp", "circle", "eqangle", "eqratio")

# The rule that adds a predicate, by its name and number of points.
SEED_RULES = {
    (kind.name, kind.arity): declare(Rule(GIVEN, kind.slots, "", f"{kind.name} {kind.slots}"))
    for kind in (PREDICATES[name] for name in _SEEDS)
}

# Never fired: it is built into the log table's variables, and proofs cite it afterwards.
LAW_OF_SINES = Rule("law of sines", "ABC", "", "log AC -ABC -AB +ACB")

for _family in FAMILIES:  # each declares its rules and adds its stages
    import_module(f"tgfast.kernels.{_family}")

RULES = tuple(DECLARED)


def rule_number(name: str) -> int:
    """The number of a rule's first variant."""
    return [rule.name for rule in RULES].index(name)
