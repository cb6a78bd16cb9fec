"""Lines of the native language that stand among English ones."""

import re
from collections.abc import Sequence

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.discourse import Discourse, Goal, Stated
from tgfast.language.formats.english.script import VERBATIM
from tgfast.language.formats.english.terms import Term, fact
from tgfast.language.formats.native.tokens import is_points, split_word
from tgfast.language.names import NAME

_DEFINITION = re.compile(rf"({NAME}(?:\s*,\s*{NAME})*)\s*=\s*(\w+\s*\(.*)")


def read_native(text: str, before: Discourse, at: int) -> Discourse:
    """The line is kept as it is. Only the names that it defines and uses are taken from it."""
    discourse = before.copy()
    discourse.sentence = at
    definition = _DEFINITION.fullmatch(text)
    known = {*discourse.born, *discourse.written}
    words = re.findall(rf"{NAME}(?![\w']|\s*\()", definition[2] if definition else text)
    used = (name for word in words if is_points(word, known) for name in split_word(word, known))
    line = Term(definition[2] if definition else text, tuple(map(discourse.name, used)), VERBATIM)
    if definition:
        names = [discourse.name(each.strip()) for each in definition[1].split(",")]
        for each in names:
            discourse.declare(each)
        discourse.stated.append(Stated(fact("makes", line, *names), "given", at, names[0].head))
        is_polygon = len(names) > 2 and not line.parts
        discourse.mention("", [terms.polygon(*names)] if is_polygon else names)
    elif text.split()[0].lower() in ("prove", "find", "observe"):
        discourse.goals.append(Goal((line,), at))
    else:
        discourse.stated.append(Stated(line, "given", at, ""))
    return discourse


def gap(sentence: str, names: Sequence[Term], at: int) -> Stated:
    """The place of the line that the user has to write."""
    line = Term(("…  " if names else "") + f"# {sentence}" * bool(sentence), (), VERBATIM)
    return Stated(fact("makes", line, *names) if names else line, "given", at, "")


def skip(sentence: str, names: Sequence[str], before: Discourse, at: int) -> Discourse:
    """After a sentence that was not understood, the names that it brought count as defined."""
    discourse = before.copy()
    discourse.sentence = at
    new = [discourse.name(each) for each in dict.fromkeys(names) if each not in before.born]
    for each in new:
        discourse.declare(each)
    line = gap(sentence, new, at)
    needed = tuple(terms.name(each) for each in before.born if each not in before.unnamed)
    if new:  # it stays in its place among the others
        line = line._replace(fact=fact("makes", line.fact.parts[0]._replace(parts=needed), *new))
    discourse.stated.append(line if new else line._replace(fact=line.fact._replace(parts=needed)))
    return discourse
