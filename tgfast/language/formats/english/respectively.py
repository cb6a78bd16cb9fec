"""The word "respectively": after a list, for "and", and in brackets that give a second sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from tgfast.language.formats.english.words import Token

_SPELLINGS = ("resp", "respectively")
_OWN_CONDITION = ("prove", "show", "find", "if")  # each version keeps its "if" to itself


class _Bracket(NamedTuple):
    start: int  # of the words that it replaces
    opening: int
    end: int
    others: list[list[Token]]  # what stands in their place, for each further version


def unfolded(run: list[Token], text: Sequence[Token]) -> list[list[Token]]:
    """ "It meets AB (resp. AC) at M (resp. N)" is two sentences.

    Hypotheses such as "AB = AC (resp. AB ⟂ AC)" are cases, which must not be supposed together.
    They keep their brackets, and so are refused.
    """
    brackets = _brackets(run)
    counts = {len(each.others) for each in brackets}
    if len(counts) != 1 or counts == {0}:
        return [run]
    known = {p for e in text if e.name and e.start < run[0].start for p in e.name.points}
    names = (e.name.points for one in brackets for e in one.others[0] if e.name)
    is_definition = any(len(points) == 1 and points[0] not in known for points in names)
    if not is_definition and run[0].word not in _OWN_CONDITION:
        return [run]
    if _has_unnamed_thing(run[: brackets[0].start]):
        are_names = all(e.opening - e.start == 1 and run[e.start].name for e in brackets)
        return [_merged(run, brackets) if are_names else run]
    return [_version(run, brackets, at) for at in range(counts.pop() + 1)]


def _brackets(run: Sequence[Token]) -> list[_Bracket]:
    found, words = [], [each.word for each in run]
    for at, word in enumerate(words):
        rest = words[at + 1 :]
        if word == "(" and ")" in rest[2:] and rest[0] in _SPELLINGS:
            end = at + rest.index(")") + 2
            inner = [each for each in run[at + 2 : end - 1] if each.word not in (",", "and")]
            before = run[max(at - len(inner), 0) : at]
            if [bool(each.name) for each in inner] == [bool(each.name) for each in before]:
                found.append(_Bracket(at - len(inner), at, end, [inner] * bool(inner)))
            else:  # "D (resp. E, F)"
                are_names = at and all(each.name for each in (run[at - 1], *inner))
                found.append(_Bracket(at - 1, at, end, [[e] for e in inner if are_names]))
    return found


def _has_unnamed_thing(tokens: Sequence[Token]) -> bool:
    """As in "A line meets AB (resp. AC)", where two sentences would make two lines."""
    return any(
        each.word == "a"
        and not any(e.name for e in tokens[at + 1 : at + 3])
        and not any(e.name or e.word in ("be", "is") for e in tokens[max(at - 1, 0) : at])
        for at, each in enumerate(tokens)
    )


def _version(run: list[Token], brackets: Sequence[_Bracket], at: int) -> list[Token]:
    made = [*run]
    for start, opening, end, others in reversed(brackets):
        made[start:end] = [run[start:opening], *others][at]
    return made


def _merged(run: list[Token], brackets: Sequence[_Bracket]) -> list[Token]:
    made = [*run, run[brackets[0].opening + 1]]
    for _, opening, end, others in reversed(brackets):
        joint = run[opening]._replace(word="and")
        made[opening:end] = [each for other in others for each in (joint, *other)]
    return made


def in_lists(tokens: Sequence[Token]) -> list[Token]:
    """Without "respectively", which in "P, respectively Q" stands for "and"."""
    kept: list[Token] = []
    for at, token in enumerate(tokens):
        if token.word != "respectively":
            kept.append(token)
            continue
        after = [each.word or "name" for each in tokens[at + 1 : at + 3]]
        if kept and kept[-1].word == "(" and after[:1] == [")"]:
            kept[-1] = token._replace(word=",")
        elif kept and kept[-1].word == "(":
            kept.append(token._replace(word="unread"))
        if len(kept) > 1 and kept[-2].name and kept[-1].word == "," and after[:1] == ["name"]:
            kept[-1] = token._replace(word="and")
    return kept
