"""Finds the problems of a text and their parts, titles and native lines."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tgfast.language.formats.english import latex, words
from tgfast.language.formats.english.latex import ITEM, MATH
from tgfast.language.formats.source import FENCE, LINE_BREAK
from tgfast.language.names import NAME, plain_text

_HEADING = re.compile(
    r"(?:#+\s*)?(?:(?i:problem|exercise|question|task|lemma|theorem|proposition)\s*(?P<number>[A-Z]?[0-9][\w.]*(?<!\.))?"
    r"(?=\s*[.:(\[]|\s*$|(?<=[0-9])\s)|(?P<bare>[A-Z]?[0-9]{1,3})(?=[.)]\s))[.:)]?\s*"
)
_NATIVE_HEADING = re.compile(r"problem\s+(?![0-9]+[.:])(.+)")
_PART = re.compile(
    rf"(?:^|(?<=[.,:;{MATH}]\s)|(?<=that\s)|(?<=and\s))\s*\(?([a-h]|i{{1,3}}|iv|(?<=\()[1-9])\)\s",
    re.M,
)
_SOURCE = re.compile(r"\s*(\([^()]*\)|\[[^\[\]]*\])[.:]?\s*")
_WHO = r"(?:\b[A-Z]\.|[^\n.)\]])*+[.)\]]*"  # up to the end of its sentence or bracket
_CREDIT = re.compile(
    rf"[(\[]?\b(?:Proposed|Submitted|Suggested|Composed) by\b{_WHO}|\b(?:Authors?|Source):{_WHO}"
    r"|[(\[][0-9]+ (?:points|marks)[)\]]"
)
# Advice on how to solve it is no part of the statement. A second sentence after a hint might be.
_ADVICE = re.compile(
    r"\(Hint\b[^()]*\)"
    r"|(?:(?<=\.\s)|^)Hint[.:]\s*+(?:[^.\n]|\n(?=[a-z]))*+\.?(?= *$| \(?[b-h]\)\s)"
    r"|,? ?\(?\b(?:preferably )?[Ww]ithout (?:using|the use of)"
    r"(?: (?!and\b|prove|show|that)[A-Za-z']+){1,4}+\)?(?:,|(?=\.|$))",
    re.M,
)
_TRAILING_SOURCE = re.compile(
    rf"(?<=[.{MATH}])(?:[ \n(,{MATH}-]{{1,4}}[^\W\d_a-z][\w']{{0,30}}+\.?\)?){{1,8}}[ .]*$", re.M
)
_NATIVE = re.compile(
    rf"(?:{NAME}(?:\s*,\s*{NAME})*\s*=\s*[A-Za-z]\w+\(|(?:assume|where|prove|find|observe|vary)\s)"
)
_PROSE = re.compile(r"\b(?:that|the|is|are|be|of|lies?|with|at|a|to|has)\b(?!\()|[\x02]")
_STATING = re.compile(
    r"(?i:\b(?:let|prove|show|find|suppose|assume|given|consider|if|is|are|be|lies?|has|meets?)\b)"
    r"|[=<>≠∥⟂⊥∈∠≅∼]"
)
_OPENING = re.compile(rf"(?!Prove|Show|Find|Then|Also|Now|Suppose|Assume|If)[A-Z{MATH}]")
# Points or Greek letters. The capitals of a contest end in O or TST, or have a number after them.
_NAMED = re.compile(r"\b(?!A [a-z])[A-Z]+\b(?<!MO)(?<!GO)(?<!TST)(?! ?[0-9]| [A-Z])|[α-ωΑ-Ω]")
_TITLE_LINES = 8
_ASKING = re.compile(r"\b(?:prove|show|find|determine|compute)\b", re.I)
_LEAD_IN = re.compile(r"\b(?:prove|show)(?: that| the following(?: statements)?)?[\s:]*$", re.I)


class Passage(NamedTuple):
    text: str
    line: int
    part: str = ""
    is_native: bool = False


class Text(NamedTuple):
    """One problem."""

    title: str
    line: int
    passages: list[Passage]
    may_go_on: bool = False  # only a blank line parts it from the problem before


def texts(source: str) -> list[Text]:
    lines = _plain_lines(source)
    starts, found = _starts(lines), list[Text]()
    for start, end in pairwise([*starts, len(lines)]):
        text = _text(lines[start:end], start + 1)._replace(may_go_on=starts[start])
        if text.may_go_on and found and not _ASKING.search(" ".join(lines[start:end])):
            found[-1].passages.extend(text.passages)
        elif text.passages:
            found.append(text)
    return found


def _plain_lines(source: str) -> list[str]:
    lines = [plain_text(each) for each in LINE_BREAK.split(source)]
    lines = ["" if FENCE.fullmatch(each.strip()) else each for each in lines]
    text = re.sub(r"</?[ibp]>|\[/?[ib]\]|\*\*|^> ?", "", "\n".join(lines), flags=re.M)
    if latex.is_latex(text):
        text = latex.to_text(text)
        text = "".join(
            part if part in (MATH, ITEM, "\n") else plain_text(part)
            for part in re.split(f"([{MATH}{ITEM}\n])", text)
        )
    # A word that was broken at the end of a line keeps its hyphen only if both halves are words.
    text = re.sub(r"\b([A-Za-z]+)-[ ]*\n[ ]*([a-z]+)[ ]?", _unbroken, text)
    text = _ADVICE.sub(lambda advice: "\n" * advice[0].count("\n"), text)
    return _TRAILING_SOURCE.sub(_if_no_source, _CREDIT.sub(_if_stating, text)).split("\n")


def _if_stating(credit: re.Match[str]) -> str:
    return credit[0] if _STATING.search(credit[0]) else ""


def _if_no_source(bracket: re.Match[str]) -> str:
    """A country or an author after the last full stop: words with capitals that state nothing."""
    found = re.findall(r"[^\W\d_]{2,}", bracket[0])
    is_source = all(e[0].isupper() and not words.stem(e.lower()) for e in found)
    blank = "\n" * bracket[0].count("\n") + MATH * (bracket[0].count(MATH) % 2)
    return blank if is_source and any(each[2:].islower() for each in found) else bracket[0]


def _unbroken(found: re.Match[str]) -> str:
    is_word = words.stem((found[1] + found[2]).lower())
    are_words = found[1].isupper() or all(words.stem(each.lower()) for each in found.groups())
    return f"{found[1]}{'-' * (bool(are_words) and not is_word)}{found[2]}\n"


def _starts(lines: list[str]) -> dict[int, bool]:
    """The first line of each problem, and whether it may rather go on with the one before.

    A number begins a problem, unless it follows hypotheses that still lack their goal.
    """
    starts, last = {0: False}, ""
    is_stated = is_asked = is_in_parts = False
    for at, line in enumerate(map(str.strip, lines)):
        if not line:
            continue
        heading = _HEADING.match(line)
        is_item = bool(re.match(f"{ITEM}(?!{ITEM})", line) or (heading and heading["bare"]))
        is_open = is_stated and (not is_asked or bool(_LEAD_IN.search(last[-60:])))
        is_in_parts |= is_item and is_open
        is_named = bool(heading and not is_item) or (line.startswith("#") and not is_open)
        is_new = is_named or bool(_NATIVE_HEADING.match(line)) or (is_item and not is_in_parts)
        is_paragraph = is_asked and not is_open and not lines[at - 1].strip()
        if at and (is_new or (is_paragraph and _OPENING.match(line))):
            starts[at] = not is_new
            is_stated = is_asked = is_in_parts = False
        is_stated |= bool(_STATING.search(line))
        is_asked, last = is_asked or bool(_ASKING.search(line)), line
    return starts


def _text(lines: list[str], first: int) -> Text:
    title, lines = _titled([each.strip() for each in lines])
    passages: list[Passage] = []
    for number, line in enumerate(lines, first):
        line = "" if line.startswith("#") else line
        is_after_stop = (
            not passages
            or passages[-1].is_native
            or not line[:1].islower()
            or (passages[-1].text.rstrip()[-1:] in ".?")
        )
        if _NATIVE.match(line) and not _PROSE.search(line) and is_after_stop:
            passages += [Passage(e.strip(), number, "", True) for e in line.split(";") if e.strip()]
        elif passages and not passages[-1].is_native:
            passages[-1] = passages[-1]._replace(text=f"{passages[-1].text}\n{line}")
        elif line:
            passages.append(Passage(line, number))
    return Text(title, first, [*_in_parts(passages)])


def _titled(lines: list[str]) -> tuple[str, list[str]]:
    """A heading, a source in brackets and a first line are a title if they state nothing."""
    titles, filled = [], [at for at, line in enumerate(lines) if line]
    for at, following in pairwise([*filled[:_TITLE_LINES], 0]):
        line = lines[at].lstrip(ITEM + " ")
        if native := _NATIVE_HEADING.match(line):
            titles, line = [native[1]], ""
        elif heading := _HEADING.match(line):
            titles.append(heading[0].strip("#.:) "))
            line = line[heading.end() :]
        while (source := _SOURCE.match(line)) and _is_title(source[1]) and _is_source(source[1]):
            titles.append(source[1][1:-1].replace(MATH, "").strip("* "))
            line = line[source.end() :]
        is_before_sentence = following and (
            lines[following][0].isupper() or lines[following][0] == MATH
        )
        is_alone = is_before_sentence and (following > at + 1 or not _is_prose(line))
        if line.startswith("#") or (is_alone and _is_title(line) and not _NAMED.search(line)):
            titles.append(line.replace(MATH, "").strip("#.: "))
            line = ""
        lines[at] = line
        if line:
            break
    return ", ".join(filter(None, titles)), lines


def _is_title(text: str) -> bool:
    return len(text) < 100 and not _STATING.search(text)


def _is_source(text: str) -> bool:
    """Unlike the circle `(ABC)`, and the label of a part."""
    return not re.fullmatch(r"\W*(?:[A-Z][\w']*|[a-h]|i+)\W*", text) or bool(
        re.search("[a-z]{3}", text)
    )


def _is_prose(line: str) -> bool:
    """Whether it could be the first line of a sentence."""
    return all(words.stem(each.lower()) for each in re.findall("[A-Za-z][a-z]+", line))


def _in_parts(passages: list[Passage]) -> Iterator[Passage]:
    """A "Prove that" before a list of parts belongs to each of them."""
    part, count, lead = "", 0, ""
    for passage in passages:
        if passage.is_native:
            yield passage._replace(part=part)
            continue
        text, line = re.sub(rf"{ITEM}+|^[0-9][.)]\s", ITEM, passage.text, flags=re.M), passage.line
        labels = [each[1] for each in _PART.finditer(text)]
        is_asked = (first := _PART.search(text)) and (
            (
                _ASKING.search(text, first.end())
                and not re.search(r"(such that|conditions?)\W*$", text[: first.start()])
            )
            or _LEAD_IN.search(text[: first.start()])
        )
        if is_asked and labels[0] in ("a", "i", "1"):
            text = _PART.sub(lambda each: ITEM + "\n" * each[0].count("\n"), text)
        elif labels:  # they number conditions
            text = _PART.sub(" ", text)
        for at, piece in enumerate(re.split(f"{ITEM}(?:\\s*{ITEM})*", text)):
            if at:
                part, count = chr(ord("a") + count % 26), count + 1
            if found := _LEAD_IN.search(piece):
                piece, lead = piece[: found.start()], "Prove that "
            elif at and not _ASKING.search(piece):
                piece = lead + piece
            if piece.strip():
                yield Passage(piece, line, part)
            line += piece.count("\n")
