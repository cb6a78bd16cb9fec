"""Cuts a text into sentences, and long ones into the pieces that are parsed."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from tgfast.language.formats.english import lexicon, words
from tgfast.language.formats.english.latex import MATH
from tgfast.language.formats.english.respectively import in_lists, unfolded
from tgfast.language.formats.english.tokens import POINT, tokens_of
from tgfast.language.formats.english.words import Token

_RELATIONS = "=≠<>∥⟂∼≅∈∉"
_FULL_STOPS = ".?!"
_ASKING = ("prove", "find")
_BEGINNING = ("let", "denote", "suppose", "consider", "define")  # after a comma or "and"
_FRONTED = ("on", "from", "through", "outside", "inside", "at")  # "On BC, take a point D"
_LOOSE_ENDS = (",", "and", "then", ":", ")", "(")

# What says how two lists go together: "A and B both lie on l and m".
Pairing: TypeAlias = Literal["", "respectively", "both"]


class Sentence(NamedTuple):
    """A sentence, or the part of one that begins at "let" or "prove"."""

    tokens: tuple[Token, ...]
    text: str
    offset: int  # of the text, from which the tokens count too
    goes_on: bool  # no full stop parts it from the one before
    pairing: Pairing
    slips: tuple[tuple[str, str], ...]  # what was written, and what it was read as

    def quoted(self, start: int, end: int) -> str:
        return _tidy(self.text[start - self.offset : end - self.offset])

    @property
    def words(self) -> str:
        return _tidy(self.text)


def _tidy(text: str) -> str:
    return " ".join(re.sub(r"_\{(\w)\}", r"_\1", text.replace(MATH, "")).split())


def sentences(text: str) -> Iterator[Sentence]:
    written = tokens_of(text)
    for run in (
        each for whole in _between_full_stops(written) for each in unfolded(whole, written)
    ):
        tokens = words.in_grammar_words(run)
        pairing: Pairing = ""
        if any(each.word == "respectively" for each in tokens):
            pairing = "respectively"
        elif any(
            a.name and b.word in ("both", "all")
            for a, b in pairwise(e for e in run if e.word != "be")
        ):
            pairing = "both"
        for at, piece in enumerate(filter(None, map(_trimmed, _pieces(in_lists(tokens))))):
            start, end = piece[0].start, max(each.end for each in piece)
            slips = tuple(
                (text[each.start : each.end], each.written)
                for each in run
                if start <= each.start < end and each.written
                if text[each.start : each.end].lower() != each.written != "one"
            )
            yield Sentence((*piece,), text[start:end], start, at > 0, pairing, slips)


def _between_full_stops(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    run: list[Token] = []
    for token, after in zip(tokens, [*tokens[1:], None], strict=False):
        if not token.word or token.word not in _FULL_STOPS:
            run.append(token)
        elif not after or after.word != "respectively":
            yield run
            run = []
    yield run


def _pieces(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """A long sentence is quicker to parse in pieces, and its task is told from what is given."""
    piece: list[Token] = []
    is_asking = False
    for token in tokens:
        is_conditional = "if" in (each.word for each in piece[:4])
        if is_asking and token.word == "that" and piece[-1].word == "and" and not is_conditional:
            yield piece  # a claim of its own, beyond the reach of an earlier "or" or "where"
            piece = [token._replace(word="prove")]
        last = [each.word for each in piece if each.word != ","][-1:]
        begins = token.word in _BEGINNING and piece and piece[-1].word in (",", "and")
        is_fronted = (
            piece
            and piece[0].word in _FRONTED
            and not any(e.word in ("be", "let", "consider", "meet") for e in piece)
        )
        if token.word in _ASKING or (
            (begins or token.word == "let")
            and last != ["similarly"]
            and not is_asking
            and not is_fronted
        ):
            yield piece
            piece, is_asking = [], token.word in _ASKING
        piece.append(token)
    yield piece


def _trimmed(piece: list[Token]) -> list[Token]:
    while piece and piece[0].word in (",", "(", ")", ":", "and"):
        piece = piece[1:]
    while piece and piece[-1].word in _LOOSE_ENDS and not _ends_formula(piece):
        piece = piece[:-1]
    return piece


def _ends_formula(piece: Sequence[Token]) -> bool:
    """Or a measure in words, as in "AB = (the radius of ω)"."""
    if piece[-1].word != ")":
        return False
    openings = [at for at, each in enumerate(piece) if each.word == "(" and at]
    is_operand = any(piece[at - 1].word in ("=", "+", "-", "·", "/") for at in openings[-1:])
    return is_operand or not is_prose_bracket(piece, len(piece) - 1)


def is_prose_bracket(tokens: Sequence[Token], at: int) -> bool:
    """Whether this bracket encloses words or a statement, and so may stand for a comma."""
    step, depth = (1 if tokens[at].word == "(" else -1), 0
    for token in tokens[at::step]:
        depth += step * {"(": 1, ")": -1}.get(token.word, 0)
        is_word = (
            token.word[:2].isalpha()
            and token.word not in ("a", "π")
            and token.word not in words.listed("functions")
        )
        if not depth or is_word or (token.word and token.word in _RELATIONS):
            return bool(depth)
    return True


def unjoined(sentence: Sentence) -> Iterator[Sentence]:
    """With one set phrase taken word by word, as "on the side of" must be before a triangle."""
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        written = sentence.quoted(token.start, token.end).lower().split()
        alone = [
            part
            for each in written
            if (stem := words.stem(each))
            for part in words.in_grammar_words(
                [token._replace(word=stem[0], ending=stem[1], written=each)]
            )
        ]
        are_words = len(alone) == len(written) > 1 and all(words.is_whole(e.word) for e in alone)
        if are_words and token.word in (*lexicon.nouns(), *lexicon.prepositions()):
            yield sentence._replace(tokens=(*tokens[:at], *alone, *tokens[at + 1 :]))


def is_remark(sentence: Sentence) -> bool:
    """Whether it says only what the native language takes for granted."""
    return bool(_remarks().fullmatch(sentence.words.rstrip(".")))


@cache
def _remarks() -> re.Pattern[str]:
    names = rf"(?:{POINT}|,|and|or| )+"
    lines = (re.escape(line).replace("…", names) for _, line in lexicon.data_lines("remarks.txt"))
    return re.compile("|".join(lines))
