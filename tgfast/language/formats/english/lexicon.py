"""The words of geometry, from the files in grammar/ and from the table of the native language.

An entry gives a word, the phrases that may follow it in any order, and what they mean together.
docs/english.md explains the notation.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.terms import Kinds
from tgfast.language.lowering.vocabulary import WORDS, Word

TOPICS = ("points", "lines", "circles", "polygons", "maps", "quantities")
ADVERBS = (
    *("again", "internally", "externally", "orthogonally"),
    *("in_half", "counter_clockwise", "clockwise"),
)
NAMED = "@"  # in place of a preposition: the thing's own name, as in "altitude AD"
OBJECT = "_"  # no preposition

_LETTERS = {
    **dict.fromkeys("lmno", terms.LINE),
    **dict.fromkeys("wkv", terms.CIRCLE),
    **dict.fromkeys("cd", terms.CURVE),
    **dict.fromkeys("xyz", terms.THING | {"quantity"}),
    **dict.fromkeys("fg", terms.POLYGON),
    **dict.fromkeys("qru", terms.QUANTITY),
    "s": frozenset({"arc"}),
    "t": frozenset({"map"}),
}
_PATTERN = re.compile(r"@?((?:∠?[A-Z]+|[a-z])(?:&(?:∠?[A-Z]+|[a-z]))*)(…?)(\??)")
_TABLE_PHRASE = re.compile(r"(the|a) ([a-zA-Z -]+?)((?: (?:of|from|to|in|with respect to) .*))")
_TABLE_SLOT = re.compile(r" (of|from|to|in|with respect to) (?:triangle )?\{\}")
_TABLE_LETTERS = {"P": "PQO", "L": "lmn", "C": "wkv", "PP": ["AB"], "PPP": ["ABC"]}


@dataclass(frozen=True)
class Slot:
    prepositions: frozenset[str]
    patterns: tuple[str, ...]  # several if it takes so many things together
    takes_all: bool = False  # however many things are listed
    is_optional: bool = False

    @cached_property
    def kinds(self) -> Kinds:
        return frozenset().union(*map(kinds_of, self.patterns))

    @cached_property
    def corners(self) -> int:
        """How many a polygon in this slot must have, or 0."""
        return len(self.patterns[0]) * (self.patterns[0].isupper() and self.kinds == terms.POLYGON)

    @property
    def is_from_context(self) -> bool:
        """Whether the triangle or circle at hand is meant where this is left out."""
        return self.is_optional and self.kinds in (terms.POLYGON, terms.CIRCLE)

    @property
    def is_together(self) -> bool:
        return self.takes_all or len(self.patterns) > 1


@dataclass(frozen=True)
class Entry:
    kind: str  # of a noun; or `relation`, or `verb` for one that also stands in a command
    subject: Slot | None
    slots: tuple[Slot, ...]
    adverbs: frozenset[str]  # those that it allows
    needed_adverbs: frozenset[str]
    meaning: str
    is_indefinite: bool = False  # it makes a new thing, `it`, of which the meaning has facts
    takes_each: bool = False  # lists are not paired off unless the sentence says "respectively"

    @cached_property
    def templates(self) -> list[ast.expr]:
        """A definite noun's thing comes first; the rest are facts."""
        parsed = ast.parse(f"[{self.meaning}]", mode="eval").body
        assert isinstance(parsed, ast.List)
        return parsed.elts

    @cached_property
    def letters(self) -> frozenset[str]:
        """Those that the meaning uses and the thing's own name need not give."""
        used = "".join(re.findall(r"\b(?:[A-Z]+|[a-z])\b", self.meaning))
        named = (s for s in self.slots if NAMED in s.prepositions and not s.is_optional)
        return frozenset(used).difference(*(slot.patterns[0] for slot in named))


def kinds_of(pattern: str) -> Kinds:
    if pattern[0] == "∠":
        return terms.ANGLE
    if pattern.isupper():
        return (terms.POINT, terms.SEGMENT, terms.POLYGON)[min(len(pattern), 3) - 1]
    return _LETTERS[pattern]


def data_lines(file: str) -> Iterator[tuple[str, str]]:
    """The lines of a file of the grammar, each with the heading that it stands under."""
    heading = ""
    for line in (files(__package__) / "grammar" / file).read_text("utf-8").splitlines():
        if re.fullmatch(r"\[\w+\]", line):
            heading = line[1:-1]
        elif line and not line.startswith("#"):
            yield heading, line


@cache
def nouns() -> dict[str, list[Entry]]:
    return _entries()[0]


@cache
def relations() -> dict[str, list[Entry]]:
    return _entries()[1]


@cache
def prepositions() -> frozenset[str]:
    entries = (each for table in _entries() for listed in table.values() for each in listed)
    found = frozenset().union(*(slot.prepositions for each in entries for slot in each.slots))
    return found - {NAMED, OBJECT, "-"}


@cache
def _entries() -> tuple[dict[str, list[Entry]], dict[str, list[Entry]]]:
    tables: tuple[dict[str, list[Entry]], ...] = defaultdict(list), defaultdict(list)
    lines = [each for topic in TOPICS for each in data_lines(f"{topic}.txt")]
    listed = {head for _, line in lines for head in line.split()[1].split("|")}
    from_table = filter(None, (table_line(word) for same in WORDS.values() for word in same))
    for kind, line in (*lines, *(e for e in from_table if e[1].split()[1] not in listed)):
        heads, entry = _entry(kind, line)
        for head in heads:
            tables[entry.subject is not None][head].append(entry)
    return dict(tables[0]), dict(tables[1])


def table_line(word: Word) -> tuple[str, str] | None:
    """A word of the native language needs no entry if its own English is a noun and phrases."""
    phrase, made = _TABLE_PHRASE.fullmatch(word.english), word.lower.__annotations__.get("return")
    signature = word.signature.split()
    if not phrase or _TABLE_SLOT.sub("", phrase[3]) or not {*signature} <= _TABLE_LETTERS.keys():
        return None
    module = word.lower.__module__.rpartition(".")[2]
    curve = "line" if module == "lines" else "circle"
    kind = "quantity" if word.role == "quantity" else "point" if made is str else curve
    letters = [
        _TABLE_LETTERS[each][signature[:at].count(each)] for at, each in enumerate(signature)
    ]
    slots = [
        f"{preposition.replace(' ', '_')} {letter}{'?' * (letter in ('ABC', 'w'))}"
        for preposition, letter in zip(_TABLE_SLOT.findall(phrase[3]), letters, strict=False)
    ]
    head, call = re.sub("[ -]", "_", phrase[2].lower()), f"{word.name}({', '.join(letters)})"
    meaning = call if phrase[1] == "the" else f"same(it, {call})"
    return kind, f"{phrase[1]} {head} {' '.join(slots)} : {meaning}"


def _entry(kind: str, line: str) -> tuple[list[str], Entry]:
    form, _, meaning = line.partition(" :")
    first, heads, *rest = form.split()
    slots, adverbs, needed, before = [], set(), set(), OBJECT
    for word in rest:
        if word.removesuffix("?") in ADVERBS:
            adverbs.add(word.removesuffix("?"))
            needed |= {word} - {f"{each}?" for each in ADVERBS}
        elif _PATTERN.fullmatch(word):
            slots.append(_slot(NAMED if word[0] == NAMED else before, word))
            before = OBJECT
        elif word != "each":
            before = word
    is_noun = kind not in ("relation", "verb")
    return heads.split("|"), Entry(
        kind,
        None if is_noun else _slot(OBJECT, first),
        tuple(slots),
        frozenset(adverbs),
        frozenset(needed),
        meaning.strip(),
        is_indefinite=is_noun and first == "a",
        takes_each="each" in rest,
    )


def _slot(prepositions: str, word: str) -> Slot:
    pattern = _PATTERN.fullmatch(word)
    assert pattern, word
    patterns = tuple(pattern[1].split("&"))
    return Slot(frozenset(prepositions.split("|")), patterns, bool(pattern[2]), bool(pattern[3]))
