"""Plain text as tokens: words, names of points side by side, numbers and signs."""

import re
from collections.abc import Iterator, Sequence

from tgfast.language.formats.english import words
from tgfast.language.formats.english.latex import MATH
from tgfast.language.formats.english.words import Name, Token

_GREEK = "Α-Ωα-ορ-ωϑϕϖϱϵ"  # less π
_INDEX = r"(?:_\{[^{}\s]{1,12}\}|_[^\W_]|[0-9₀-₉]+|[ₐₑₒₓᵢ])"
_SUFFIX = rf"'*{_INDEX}?'*"
POINT = rf"[A-Z{_GREEK}]{_SUFFIX}"
_SHORT_WORDS = "An|As|At|Be|By|Do|If|In|Is|It|No|Of|On|Or|So|To|Up|We"
_SLOPPY_POINT = rf"(?!{_SHORT_WORDS})[A-Z][a-z](?![a-z_])[0-9]*'*"  # Ia for I_a
_TOKEN = re.compile(
    rf"(?P<possessive>(?<=[\w{MATH}])'s\b)"
    rf"|(?P<run>(?!WRT\b|WLOG\b)(?:{_SLOPPY_POINT}|{POINT}){{2,}}(?![a-z]{{2}})|{_SLOPPY_POINT}|(?!WRT\b|WLOG\b){POINT}(?![a-z]))"
    rf"|(?P<letter>[a-z](?:_[A-Z]{{2,3}}\b|'*{_INDEX}'*|'*(?![a-z])))"
    r"|(?P<word>WRT|WLOG|[A-Za-z][a-z]+(?:n't|'t)?)"
    r"|(?P<number>[0-9]+(?:\.[0-9]+)?|[¼½¾⅓⅔])"
    r"|(?P<sign>:=|\|\||//|!=|<=>|=>|\S)"
)
_ONE_POINT = re.compile(rf"{_SLOPPY_POINT}|{POINT}")
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉ₐₑₒₓᵢ", "0123456789aeoxi")
_FRACTIONS = {"¼": "1/4", "½": "1/2", "¾": "3/4", "⅓": "1/3", "⅔": "2/3"}
_SIGNS = {
    **dict.fromkeys("·⋅×∗∙•*", "·"),
    **dict.fromkeys(("||", "//", "‖", "⫽"), "∥"),
    **dict.fromkeys("∆▵⊿", "△"),
    **dict.fromkeys("⨀○◯", "⊙"),
    **dict.fromkeys("~∽", "∼"),
    **dict.fromkeys(("!=", "≢"), "≠"),
    **{
        "{": "(",
        "}": ")",
        "⊥": "⟂",
        ":=": "=",
        "⋂": "∩",
        "∢": "∠",
        "≡": "=",
        ";": ",",
        "<=>": "⟺",
        "=>": "⟹",
        "∣": "|",
    },
}
_MARKS = "△∠∡⊙⌒→‾"
_SET_OF_NAMES = re.compile(rf"(?<![_^])\{{((?:{POINT}|[ ,])+)\}}")
_ABBREVIATIONS = re.compile(
    r"\b(?:s\.\s?t|i\.\s?e|w\.\s?r\.\s?t|wrt)\b\.?"
    r"|(?<=\()resp\."
    rf"|\b(?:resp|reps)\.(?=\s*(?:[a-z,)]|[\w'{MATH}]+\s*(?:[.)]|$)))"
)
_COUNTING = ("first", "second", "other", "larger", "smaller", "bigger", "inner", "outer")


def tokens_of(text: str) -> list[Token]:
    spaced = _ABBREVIATIONS.sub(lambda found: found[0].replace(".", " "), text)
    spaced = _SET_OF_NAMES.sub(r" \1 ", re.sub(r'(?<=[A-Z])"(?=[A-Z])', "″", spaced))
    return _with_nouns(_named([*_tokens(spaced)]))


def _tokens(text: str) -> Iterator[Token]:
    is_math = False
    for found in _TOKEN.finditer(text):
        kind, written, (start, end) = found.lastgroup, found[0], found.span()
        if written == MATH:
            is_math = not is_math
        elif kind == "run" and (area := re.fullmatch(rf"S_\{{△?((?:{POINT}){{3,}})\}}", written)):
            yield Token("area", start, start + 1)
            yield Token(
                "", start, end, name=Name(tuple(map(_spelled, _ONE_POINT.findall(area[1]))))
            )
        elif kind == "run":
            points = tuple(_spelled(each, text) for each in _ONE_POINT.findall(written))
            yield Token("a" * (written == "A" and not is_math), start, end, name=Name(points))
        elif kind == "letter":
            is_word = written == "a" and not is_math
            is_word |= written in "stwrie" and bool(
                re.search(r"\b(s +t|i +e|w +r +t)\b", _around(found))
            )
            named = None if is_word and written != "a" else Name((_spelled(written),))
            yield Token(written * is_word, start, end, name=named)
        elif kind == "word":
            word = written.lower()
            word = word if words.stem(word) else words.mended(word) or word
            base, ending = words.stem(word) or (word, "")
            yield Token(base, start, end, ending, written=word)
        elif written == "." and is_math and re.match(r"\s*[A-Z(]", text[end:]):
            yield Token("·", start, end)
        elif written == "-" and not is_math and re.match(r"\s-\s+[a-z]{2}", text[start - 1 :]):
            yield Token(",", start, end)  # a dash
        elif written in "²³":
            yield from (Token("^", start, end), Token("23"[written == "³"], start, end))
        elif (
            written == ":"
            and not is_math
            and re.search(r"[a-z]{2}\s*$", text[max(start - 9, 0) : start])
        ):
            yield Token(",", start, end)
        elif written not in '"`':
            yield Token(_FRACTIONS.get(written) or _SIGNS.get(written, written), start, end)


def _around(found: re.Match[str]) -> str:
    return found.string[max(found.start() - 5, 0) : found.end() + 5]


def _spelled(written: str, text: str = "_") -> str:
    """`A_1`, `A₁` and `A1` are one name, and so are `I'_a`, `I_a'` and `Ia'`."""
    if "_" not in text and written.isascii():
        return re.sub("('+)(.+)", r"\2\1", written) if not written[1:2].isalpha() else written
    index = re.sub("[_{}']", "", written[1:]).translate(_DIGITS)
    return (
        written[0] + "_" * (bool(index) and not index.isdigit()) + index + "'" * written.count("'")
    )


def _named(tokens: Sequence[Token]) -> list[Token]:
    """Puts together the points of `A B C`, and the signs of `△ABC` and `(O)` with their names."""
    joined: list[Token] = []
    for at, token in enumerate(tokens):
        last, after = joined[-1] if joined else None, tokens[at + 1 : at + 2]
        if last and last.name and token.name and _are_side_by_side(last, token, after):
            name = last.name._replace(points=last.name.points + token.name.points)
            joined[-1] = last._replace(word="", end=token.end, name=name)
        elif last and last.name == Name(("Δ",)) and token.name:
            joined[-1] = token._replace(start=last.start, name=token.name._replace(mark="△"))
        elif (
            last
            and last.word
            and last.word in _MARKS
            and token.name
            and (last.word != "‾" or token.name.points[1:])
        ):
            name = token.name._replace(mark=last.word)
            joined[-1] = token._replace(word="", start=last.start, name=name)
        elif token.word == ")" and last and last.name and [e.word for e in joined[-2:-1]] == ["("]:
            *joined, opening, inner = joined
            joined.append(_bracketed(joined, inner._replace(start=opening.start, end=token.end)))
        elif token.word == ")" and (count := _only_words(joined)):  # "the (smaller) arc"
            del joined[-count - 1]
        elif token.word == "]" and last and last.name and _is_segment(joined):
            *joined, opening, _ = joined
            name = last.name._replace(mark="[")
            joined.append(last._replace(start=opening.start, end=token.end, name=name))
        elif token.word == ")" and _has_radius(joined):  # (O; R)
            *joined, opening, centre, comma, radius = joined
            joined.append(_bracketed(joined, centre._replace(start=opening.start)))
            joined += [comma._replace(word="with"), comma._replace(word="radius"), radius]
        elif token.word == "-" and last and last.written and after and after[0].written:
            continue  # a hyphen between words
        elif token.name and token.name.points[0] == "Δ" and token.name.points[3:]:
            joined.append(token._replace(name=Name(token.name.points[1:], "△")))
        else:
            joined.append(token)
    return joined


def _only_words(tokens: Sequence[Token]) -> int:
    """How many words follow the last opening bracket, if they are few and nothing else does."""
    for count in (1, 2, 3):
        inner = tokens[-count:]
        if [e.word for e in tokens[-count - 1 : -count]] == ["("] and all(e.written for e in inner):
            return count * all(
                each.word not in ("not", "or", "respectively", "resp") for each in inner
            )
    return 0


def _is_segment(tokens: Sequence[Token]) -> bool:
    """`[AB]`, whereas `[ABC]` is an area."""
    name = tokens[-1].name
    return (
        [each.word for each in tokens[-2:-1]] == ["["]
        and name is not None
        and len(name.points) == 2
    )


def _has_radius(tokens: Sequence[Token]) -> bool:
    last = tokens[-4:]
    if [each.word for each in last[::2]] != ["(", ","] or not (last[1].name and last[-1].name):
        return False
    return len(last[1].name.points) == 1 and bool(re.match("[Rr]", last[-1].name.points[0]))


def _with_nouns(tokens: Sequence[Token]) -> list[Token]:
    """ "The second one" is of the noun that was last counted or compared."""
    made: list[Token] = []
    noun = ""
    for before, token in zip([None, *tokens], tokens, strict=False):
        is_counted = before is not None and before.word in _COUNTING
        if is_counted and noun and (token.word == "one" or _is_left_out(made, token)):
            made.append(token._replace(word=noun, written="one", name=None, ending=""))
            if token.word == "one":
                continue
        noun = (
            token.word
            if token.word in ("circle", "line") and (is_counted or token.is_plural)
            else noun
        )
        made.append(token)
    return made


def _is_left_out(before: Sequence[Token], token: Token) -> bool:
    """As in "meets the second again"."""
    is_nested = [e.word for e in before[-3:-2]] in (
        ["inside"],
        ["outside"],
    )  # "one inside the other"
    return (
        not is_nested
        and [e.word for e in before[-2:-1]] == ["the"]
        and token.word
        in (
            "again",
            "at",
            "in",
            ",",
            "and",
            ".",
        )
    )


def _are_side_by_side(first: Token, second: Token, after: Sequence[Token]) -> bool:
    assert first.name
    assert second.name
    are_capitals = all(each.points[0][0].isascii() for each in (first.name, second.name)) and all(
        each.points[0][0].isupper() for each in (first.name, second.name)
    )
    is_prefix = [each.word for each in after] == ["-"] and not first.name.mark  # A B-excircle
    is_touching = first.name.mark != "⊙" or len(first.name.points) < 3
    return are_capitals and not (is_prefix and first.word) and is_touching


def _bracketed(before: list[Token], inner: Token) -> Token:
    """`(ABC)` and `(O)` are circles, unless a sign or a word before them says otherwise."""
    assert inner.name
    last, points = before[-1] if before else Token("", 0, 0), inner.name.points
    if last.word and last.word in _MARKS:
        before.pop()
        return inner._replace(word="", start=last.start, name=Name(points, last.word))
    if last.name == Name(("m",)) and inner.name.mark == "∠":  # m(∠ABC), the measure
        before.pop()
    is_plain = last.word in (*words.listed("functions"), "triangle", "angle", "/", "line")
    is_circle = len(points) != 2 and points[0][0].isupper() and points[0][0].isascii()
    mark = inner.name.mark or ("‾" if len(points) == 2 else "⊙" * is_circle) * (not is_plain)
    return inner._replace(word="", name=Name(points, mark))
