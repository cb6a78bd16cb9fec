"""English for the facts and actions among an author's clauses. authored.py explains the marks."""

import re
from collections.abc import Iterable

from tgfast.language.authored import math
from tgfast.language.facts import Condition, Goal, Negation, Position, Predicate, Question
from tgfast.language.lowering.draft import Draft
from tgfast.language.notation import describe, describe_action, from_table, write_points
from tgfast.language.problem import Action

_SHORT = r"[^\W\d_][0-9']*"  # names that can stand side by side
_TYPED = (
    (r"\s*([-+=<>:]|!=)\s*", r" \1 "),
    (r"(^ |\( )- ", r"\1−"),
    (r"\( ", "("),
    (" - ", " − "),
    (r"\s*(\^|\*\*)\s*2\b", "²"),
    (r"\s*(\^|\*\*)\s*3\b", "³"),
    (r"\s*\*\s*", " · "),
    ("!=", "≠"),
    (r"(?i)sqrt\(([0-9]+)\)", r"√\1"),
    (r"(?i)sqrt", "√"),
    (rf"\|({_SHORT}) ?({_SHORT})\|", r"\1\2"),
    (rf"\b(angle|turn)\(({_SHORT}), *({_SHORT}), *({_SHORT})\)", r"\1(\2\3\4)"),
    (r"(?i)angle\((\w[\w']*)\)", r"∠\1"),
    (r"(?i)turn\((\w[\w']*)\)", r"∡\1"),
)


def formula(typed: str, is_of_angles: bool = False) -> str:
    if is_of_angles:  # a number that stands alone is degrees
        typed = re.sub(r"((?:^|[-+=<>(])\s*[0-9.]+)(?=\s*(?:$|[-+=<>!)]))", r"\1°", typed)
    for pattern, sign in _TYPED:
        typed = re.sub(pattern, sign, typed)
    return math(typed.strip())


def clause(statement: Goal | Condition) -> str:
    if isinstance(statement, Negation) and " ≠ " not in describe(statement):
        return "it is not the case that " + " and ".join(map(clause, statement.claims))
    if isinstance(statement, Question):
        return math(from_table(statement))
    if isinstance(statement, Predicate | Position):
        template = statement.kind.english or statement.kind.notation
        if statement.name == "between":
            template = "the projection of {M} onto {AB} lies inside that segment"
        if re.search("[a-z]{2}", template.replace("{value}", "")):
            return from_table(statement, template, math).replace("∠\x02", "\x02∠")
    return math(describe(statement))


def action_sentence(action: Action, names: dict[str, str]) -> str:
    """`names` has words for points that stand alone in the phrase."""

    def write(points: Iterable[str]) -> str:
        first, *others = points
        return (
            names[first] if first in names and not others else math(write_points([first, *others]))
        )

    said = describe_action(action, write)
    subject = r"^(\x02[^\x02]*\x02) "
    for verb, base in (("is", "be"), ("lies", "lie"), ("satisfies", "satisfy")):
        if len(action.calls) == 1 and re.match(f"{subject}{verb} ", said):
            return "Let " + said.replace(f"\x02 {verb} ", f"\x02 {base} ", 1) + "."
    return said[0].upper() + said[1:] + "."


def mention(draft: Draft, points: Iterable[str]) -> None:
    """Introduces, by their own names, the unnamed points that a sentence cannot do without."""
    for point in points:
        if draft.is_unnamed(point) and point not in draft.mentioned:
            if words := draft.words.get(point):
                draft.mentioned.append(point)
                draft.say(f"Let {math(point)} be {words}.")
            else:
                action = draft.action_of(point)
                draft.mentioned += action.outputs
                mention(draft, action.inputs)
                draft.say(action_sentence(action, {}))
