"""Reading a Unicode formula back into names, numbers, signs and words, to be set in type."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from tgfast.language.names import NAME, spelled
from tgfast.report.picture.lettering import Lettering

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉′", "0123456789'")
# To a regular expression ⁴ is a letter, but after a variable of a computation it is a power.
_WORD = rf"[a-z][₀-₉]*(?=[{_RAISED}]) | {NAME}"
_TOKEN = re.compile(
    rf"""(?P<quoted>"(?:[^"\\]|\\.)*")
    | (?P<raised>[{_RAISED}]+ | \^[0-9]+ | \^\([0-9/−-]+\))
    | (?P<number>[0-9]+(?:\.[0-9]+)?)
    | (?P<word>(?:{_WORD})′*)
    | (?P<space>\s+)
    | (?P<sign>.)""",
    re.VERBOSE | re.DOTALL,
)
_FUNCTIONS = frozenset({"sin", "cos", "tan", "cot", "log"})
# Points called o and f must not turn these words into segments.
_SMALL_WORDS = frozenset(
    {"and", "are", "at", "by", "in", "is", "lie", "lies", "line", "mod", "not", "of", "on", "or"}
    | {"the", "to", "way", "same", "side", "sides", "find", "acute", "obtuse", "convex", "point"}
)
_OPERATORS = frozenset("=≠+−-·:/⟂∥<>∠∡△∼≅(")
# A whole run of names (N for a single letter, n for any other), with its brackets.
_SINGLE_LETTERS = re.compile(r"((?<!w)\()?(?<![nN] )N(?: N)+(?! [nN])(\)(?!\^))?")


@dataclass(frozen=True)
class Token:
    kind: Literal["name", "raised", "number", "function", "word", "space", "sign"]
    text: str
    among: frozenset[str] = field(default=frozenset(), compare=False, repr=False)  # the points

    @property
    def lettering(self) -> Lettering:
        return Lettering.of(self.text, self.among, longest=None)


def tokens_of(formula: str, points: Collection[str]) -> list[Token]:
    """The points tell where `O1I_a` splits, and that `are` is a word."""
    among = frozenset(points)
    return _closed_up([Token(each.kind, each.text, among) for each in _read(formula, among)])


def _read(formula: str, points: frozenset[str]) -> list[Token]:
    if formula in points:
        return [Token("name", formula)]
    # Lists of points name them without quotes.
    if len(listed := formula.split(", ")) > 1 and all(name in points for name in listed):
        comma = [Token("sign", ","), Token("space", " ")]
        return [token for name in listed for token in (*comma, Token("name", name))][2:]
    tokens = []
    for match in _TOKEN.finditer(formula):
        text = match[0]
        if match.lastgroup == "quoted":
            known = next((name for name in points if spelled(name) == text), None)
            tokens.append(Token("word", text) if known is None else Token("name", known))
        elif match.lastgroup == "word":
            before, after = formula[: match.start()].rstrip(), formula[match.end() :].lstrip()
            tokens += _words(text, before[-1:], after[:1], points)
        elif match.lastgroup == "raised":
            digits = text.translate(str.maketrans(_RAISED, "0123456789"))
            tokens.append(Token("raised", digits.strip("^()")))
        elif match.lastgroup == "number":
            tokens.append(Token("number", text))
        else:
            tokens.append(Token("space", " ") if text.isspace() else Token("sign", text))
    return tokens


def terms_of(tokens: Sequence[Token], points: Collection[str]) -> list[tuple[bool, list[str]]]:
    """The runs of points' names, each with whether the sign of an angle stands before it."""
    terms, sign, names = [], "", list[str]()
    for token in (*tokens, Token("sign", ".")):
        if token.kind == "name" and token.text in points:
            names.append(token.text)
        elif token.kind != "space" and not (sign and token.text in "(,"):
            if names:
                terms.append((bool(sign), names))
            sign, names = token.text if token.text in "∠∡" else "", []
    return terms


def _closed_up(tokens: list[Token]) -> list[Token]:
    """Plain text needs the space and the brackets of `(I_a B)`, but type does not."""

    def letter(token: Token) -> str:
        if token.kind == "name":
            return "N" if len(base := token.lettering.base) == 1 and base.isalpha() else "n"
        return {"space": " ", "raised": "^", "word": "w"}.get(token.kind) or token.text[0]

    needless = set()
    for run in _SINGLE_LETTERS.finditer("".join(map(letter, tokens))):
        needless |= {index for index in range(*run.span()) if tokens[index].kind == "space"}
        if run[1] and run[2]:
            needless |= {run.start(), run.end() - 1}
    return [token for index, token in enumerate(tokens) if index not in needless]


def _words(word: str, before: str, after: str, points: frozenset[str]) -> Iterator[Token]:
    if word in _FUNCTIONS and after in ("∠", "∡", "("):
        yield Token("function", word)
        return
    is_last = not after and (not before or len(word) == 2)
    is_operand = is_last or bool({before, after} & _OPERATORS)
    names = _split(word, points) if is_operand or word not in _SMALL_WORDS else ()
    if names and (is_operand or len(set(names)) == len(names)):
        yield from (Token("name", name) for name in names)
        return
    if word.isascii() and word.isalpha() and word.isupper():  # an example, such as ∡PQR
        yield from (Token("name", letter) for letter in word)
        return
    name = word.translate(_LOWERED)  # of a circle, perhaps, or a quantity
    is_name = len(Lettering.of(name).base) == 1 and (word != "a" or is_operand)
    yield Token("name", name) if is_name else Token("word", word)


@lru_cache(maxsize=4096)
def _split(word: str, points: frozenset[str]) -> tuple[str, ...]:
    if word in points:
        return (word,)
    for cut in range(len(word) - 1, 0, -1):
        if word[:cut] in points and (rest := _split(word[cut:], points)):
            return (word[:cut], *rest)
    return ()
