"""The tokens of a clause, and the reading of words such as `O1I_a` as points."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tgfast.language.constants import DECIMAL, parse_rational
from tgfast.language.errors import InputError
from tgfast.language.limits import MAX_NAME_LENGTH, MAX_NESTING, MAX_TOKENS
from tgfast.language.names import ESCAPE, NAME, VULGAR_FRACTIONS, plain_text, shortened
from tgfast.language.validation import check_known, unknown_point

_TOKEN = re.compile(
    rf'(?P<quoted>"(?:[^"\\]|\\.)*+")|(?P<number>{DECIMAL}|[{VULGAR_FRACTIONS}])|(?P<word>{NAME})'
    r"|(?P<sign>\|\||\*\*|[<>=!]=|\S)"
)
_SAME_SIGNS = {
    **dict.fromkeys("·⋅×∗∙•", "*"),
    **dict.fromkeys(("||", "‖", "⫽"), "∥"),
    **dict.fromkeys("∆▵⊿", "△"),
    **dict.fromkeys("~∽", "∼"),
    **{"==": "=", "**": "^", "⊥": "⟂", "∢": "∠", "≌": "≅", "∣": "|", "⩽": "≤", "⩾": "≥"},
    **{"≠": "!=", "⇔": "iff", "⟺": "iff", "∈": "on"},
}


class Token(NamedTuple):
    kind: str  # quoted, number, word, sign or end
    text: str
    start: int
    keyword: str  # the token as a sign or a word of the language, which a name in quotes never is

    @property
    def is_name(self) -> bool:
        return self.kind in ("word", "quoted")


def unquote(text: str) -> str:
    """A backslash is itself, as in `"\\beta"`, unless it begins one of the three escapes."""
    inner = re.sub(rf"({ESCAPE})|\\", lambda sign: sign[1] or "\\\\", text[1:-1])
    try:
        return str(json.loads(f'"{inner}"', strict=False))
    except ValueError:
        raise InputError(f"`{shortened(text)}` is not a well-formed name in quotes") from None


def _token(match: re.Match[str]) -> Token:
    kind, text = str(match.lastgroup), match[0]
    if text == '"':
        raise InputError("a quotation mark is not closed")
    if kind == "number" and not text.isascii():
        text = plain_text(unicodedata.normalize("NFKC", text))
    text = unquote(text) if kind == "quoted" else _SAME_SIGNS.get(text, text)
    return Token(kind, text, match.start(), "" if kind == "quoted" else text.lower())


@lru_cache(maxsize=256)  # a clause is looked at several times
def _tokens(text: str) -> tuple[Token, ...]:
    tokens = tuple(map(_token, _TOKEN.finditer(text)))
    if len(tokens) > MAX_TOKENS:
        raise InputError(f"a clause may have at most {MAX_TOKENS:,} words and signs")
    return (*tokens, Token("end", "", len(text), ""))


def split_word(word: str, known: Collection[str]) -> tuple[str, ...]:
    """The points of a word. A point's own name is that point; otherwise one split must fit."""
    if word in known:
        return (word,)
    if len(word) > 8 * MAX_NAME_LENGTH:
        raise unknown_point(word, known)
    # splits[n] has up to two readings of the first n characters: a second one means ambiguity.
    splits: dict[int, list[tuple[str, ...]]] = {0: [()]}
    longest = max(map(len, known), default=0)
    for end in range(1, len(word) + 1):
        reach = range(max(0, end - longest), end)
        starts = [start for start in reach if start in splits and word[start:end] in known]
        if starts:
            splits[end] = [(*head, word[at:end]) for at in starts for head in splits[at]][:2]
    if len(word) not in splits:
        rest = word[max(splits) :]
        culprit = re.match(r"[^\W\d_][^A-Z]*", rest)
        is_misspelt_name = not culprit or any(name.lower() == word.lower() for name in known)
        raise unknown_point(culprit[0] if culprit and not is_misspelt_name else word, known)
    first, *others = splits[len(word)]
    if others:
        readings = " or ".join(f"`{' '.join(points)}`" for points in (first, *others))
        raise InputError(f"`{word}` may mean {readings}; put spaces between the points")
    return first


def is_points(word: str, known: Collection[str]) -> bool:
    try:
        return bool(split_word(word, known))
    except InputError:
        return False


class Cursor:
    """A position in the tokens of one clause."""

    def __init__(self, text: str, known: Collection[str] = ()) -> None:
        # By its name, the point that is meant. They differ until the lowering has its names.
        self.known = known if isinstance(known, dict) else {name: name for name in known}
        self._text = text
        self._tokens = _tokens(text)
        self._index = 0
        self._depth = 0

    def peek(self, ahead: int = 0) -> Token:
        return self._tokens[min(self._index + ahead, len(self._tokens) - 1)]

    def take(self) -> Token:
        token = self.peek()
        self._index += 1
        return token

    def take_text(self, until: str | None = None) -> str:
        """The text as it is written, up to this sign or the end."""
        start = self.peek().start
        while self.peek().kind != "end" and self.peek().keyword != until:
            self.take()
        return self._text[start : self.peek().start]

    def accept(self, *keywords: str) -> str:
        """Pass and return the next token if it is one of these, else return an empty string."""
        return self.take().keyword if self.peek().keyword in keywords else ""

    def at_word(self, *words: str, ahead: int = 0) -> bool:
        """Whether one of these is next, and not points such as O and R."""
        token = self.peek(ahead)
        return token.keyword in words and not is_points(token.text, self.known)

    def accept_word(self, *words: str) -> str:
        return self.take().keyword if self.at_word(*words) else ""

    def text_since(self, start: int) -> str:
        return self._text[start : self.peek().start].strip()

    def rest(self) -> str:
        return self._text[self.peek().start :].strip()

    def split(self, *words: str) -> list["Cursor"]:
        """What is left, in the parts between these words or signs outside brackets."""
        if not any(token.keyword in words for token in self._tokens):
            return [Cursor(self.rest(), self.known)]
        parts, start, depth = [], self.peek().start, 0
        for ahead in range(len(self._tokens) - self._index):
            token = self.peek(ahead)
            depth += {"(": 1, ")": -1}.get(token.keyword, 0)
            if token.kind == "end" or (not depth and self.at_word(*words, ahead=ahead)):
                parts.append(Cursor(self._text[start : token.start], self.known))
                start = self.peek(ahead + 1).start
        return parts

    def names(self) -> list[str]:
        return [token.text for token in self._tokens[self._index :] if token.is_name]

    def expect(self, keyword: str) -> None:
        if not self.accept(keyword):
            raise self.unexpected(f"`{keyword}`")

    def finish(self) -> None:
        if self.peek().kind != "end":
            raise self.unexpected("a `;` or the end of the line")

    def unexpected(self, wanted: str) -> InputError:
        token = self.peek()
        found = "the end of the clause" if token.kind == "end" else f"`{shortened(token.text)}`"
        return InputError(f"expected {wanted}, found {found}")

    def at_call(self) -> bool:
        return self.peek().kind == "word" and self.peek(1).keyword == "("

    @contextmanager
    def brackets(self, opening: str = "(", closing: str = ")") -> Iterator[None]:
        self.expect(opening)
        with self.nested():
            yield
        self.expect(closing)

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise InputError(f"brackets may be nested at most {MAX_NESTING} deep")
        yield
        self._depth -= 1

    def name(self, wanted: str) -> str:
        if not self.peek().is_name:
            raise self.unexpected(wanted)
        return self.take().text

    def points(self) -> tuple[str, ...]:
        """The points of the next word."""
        is_quoted = self.peek().kind == "quoted"
        name = self.name("a point")
        if is_quoted:
            check_known([name], self.known)
        return tuple(map(self.known.__getitem__, split_word(name, self.known)))

    def rational(self) -> Fraction:
        """A number with an optional sign and denominator."""
        text = self.accept("-", "+") + self.number()
        return parse_rational(text + "/" + self.number() if self.accept("/") else text)

    def number(self) -> str:
        if self.peek().kind != "number":
            raise self.unexpected("a number")
        token, comma, after = self.take(), self.peek(), self.peek(1)
        if comma.keyword == "," and after.kind == "number" and after.start == comma.start + 1:
            raise InputError(
                f"`{shortened(f'{token.text},{after.text}')}` may be one number or two"
            )
        return token.text
