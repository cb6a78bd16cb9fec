"""From the words that were written to those of the grammar: forms, synonyms, phrases and slips."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from tgfast.language.formats.english import lexicon

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("d", ""), ("ing", ""), ("ing", "e"))
_DOUBLED = re.compile(r"(.*(.))\2(?:ing|ed)")  # cutting
_SHORTEST_SLIP = 5  # letters; a shorter word is too near to too many others
_LONG_WORD = 10  # may have two slips


class Name(NamedTuple):
    """One name, or several points side by side, with the sign that was put on them."""

    points: tuple[str, ...]
    mark: str = ""  # △, ∠, ∡, ⊙, ⌒ or →


class Token(NamedTuple):
    word: str  # in the grammar's form; empty for a name
    start: int
    end: int
    ending: str = ""  # that was taken off
    name: Name | None = None
    written: str = ""

    @property
    def is_plural(self) -> bool:
        return self.ending.endswith("s")


@cache
def listed(heading: str) -> list[str]:
    lines = (line for under, line in lexicon.data_lines("words.txt") if under == heading)
    return [each for line in lines for each in line.split(", " if ", " in line else " ")]


@cache
def paired(heading: str) -> dict[str, str]:
    pairs = (each.rpartition(" ") for each in listed(heading))
    return {word.replace(" ", "_"): value for word, _, value in pairs}


@cache
def keywords() -> frozenset[str]:
    """The words that the rules for sentences name."""
    rules = (files(__package__) / "grammar" / "sentences.lark").read_text("utf-8")
    return frozenset(re.findall(r'"([^"\s]+)"', rules))


@cache
def grammar_words() -> frozenset[str]:
    small = (*listed("articles"), *listed("pronouns"), *listed("functions"), "not", "perhaps")
    counts = (*paired("numbers"), *paired("multiples"))
    tables = (*lexicon.nouns(), *lexicon.relations(), *lexicon.prepositions(), *lexicon.ADVERBS)
    return keywords() | {*small, *counts, *tables}


@cache
def _synonyms() -> dict[tuple[str, ...], str]:
    """A filler is a synonym of nothing."""
    table = {tuple(phrase.split()): "" for phrase in listed("fillers")}
    for heading, line in lexicon.data_lines("words.txt"):
        if heading == "synonyms":
            word, _, others = line.partition(": ")
            table |= {tuple(phrase.split()): word for phrase in others.split(", ")}
    return table | {("respectively",): "respectively"}


@cache
def _phrases(with_synonyms: bool) -> dict[str, list[tuple[tuple[str, ...], str]]]:
    """By their first words, the longest first."""
    table = {tuple(word.split("_")): word for word in grammar_words() if "_" in word[1:]}
    by_first = defaultdict(list)
    for phrase, word in (table | (_synonyms() if with_synonyms else {})).items():
        by_first[phrase[0]].append((phrase, word))
    return {first: sorted(same, key=lambda each: -len(each[0])) for first, same in by_first.items()}


@cache
def known_words() -> frozenset[str]:
    phrases = (*_synonyms(), *(word.split("_") for word in grammar_words()))
    return frozenset(word for phrase in phrases for word in phrase)


@cache
def _whole_words() -> frozenset[str]:
    """Those that mean something alone, and not only in a phrase."""
    return grammar_words() | {phrase[0] for phrase in _synonyms() if not phrase[1:]}


def is_whole(word: str) -> bool:
    return word in _whole_words()


def stem(word: str) -> tuple[str, str] | None:
    """A word that the grammar knows, and the ending that makes this one of it."""
    if word in paired("plurals"):
        return paired("plurals")[word], "s"
    forms = [*[(word, "")] * (word in known_words()), *_stems(word)]
    return min(forms, key=lambda each: each[0] not in _whole_words(), default=None)


def _stems(word: str) -> Iterator[tuple[str, str]]:
    forms = [(word[: -len(end)] + rest, end) for end, rest in _ENDINGS if word.endswith(end)]
    forms += [(doubled[1], "ing")] if (doubled := _DOUBLED.fullmatch(word)) else []
    return ((base, ending) for base, ending in forms if len(base) > 2 and base in known_words())


def mended(word: str) -> str | None:
    """The one word of which this is a slip of the pen.

    The first letter must be right: `noncyclic` and `asymmetric` are no slips.
    """
    if len(word) < _SHORTEST_SLIP:
        return None
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    forms = [each + ending for each in known_words() for ending in ("", "s")]
    limit = 1 + (len(word) >= _LONG_WORD)
    near = process.extract(word, forms, scorer=OSA.distance, score_cutoff=limit, limit=8)
    best = sorted(form for form, distance, _ in near if distance == near[0][1])
    bases = (found[0] for form in best if (found := stem(form)))
    meanings = {_synonyms().get((base,), base) for base in bases}
    if len(meanings) != 1 or best[0][0] != word[0]:
        return None
    # `bisect` and `trisect`, `incircle` and `excircle`: two slips may make another word.
    return best[0] if near[0][1] == 1 or best[0][:2] == word[:2] else None


def in_grammar_words(tokens: Sequence[Token]) -> list[Token]:
    """Synonyms come first, so that "exterior angle bisector" can then be one noun."""
    joined = _joined(_joined(_joined(tokens, True), True, is_again=True), False, is_again=True)
    kept: list[Token] = []
    for token in joined:
        kinds = {each.kind for each in lexicon.nouns().get(kept[-1].word, ())} if kept else set()
        if token.word == "line" and kinds == {"line"} and not kept[-1].is_plural:  # tangent lines
            kept[-1] = kept[-1]._replace(end=token.end, ending=token.ending)
        else:
            kept.append(token)
    return kept


def _joined(tokens: Sequence[Token], with_synonyms: bool, is_again: bool = False) -> list[Token]:
    joined, at, table = [], 0, _phrases(with_synonyms)
    forms = [{token.word} if is_again else _forms(token) for token in tokens]
    while at < len(tokens):
        phrases = sorted(
            (each for form in forms[at] for each in table.get(form, ())),
            key=lambda each: (-len(each[0]), each[0] != _written(tokens[at:], len(each[0]))),
        )
        size, word = 1, tokens[at].word
        for phrase, meant in phrases:
            # `circumscribed` and `taken` are words of their own, and not forms of others.
            fits = all(each in form for each, form in zip(phrase, forms[at:], strict=False))
            if fits and at + len(phrase) <= len(tokens) and (phrase[1:] or phrase == (word,)):
                size, word = len(phrase), meant
                break
        run = tokens[at : at + size]
        if word or run[0].name:
            ending = next((each.ending for each in run if each.ending), "")
            made = run[0]._replace(end=run[-1].end, ending=ending)
            joined += [made._replace(word=each) for each in word.split(" ")]
        at += size
    return joined


def _written(tokens: Sequence[Token], count: int) -> tuple[str, ...]:
    return tuple(each.written for each in tokens[:count])


def _forms(token: Token) -> set[str]:
    forms = {token.word, token.written, *(base for base, _ in _stems(token.written))}
    return forms | {_synonyms().get((token.word,)) or token.word}
