"""A sketch's text as a list of clauses, so that the figure's tools can add, rename and delete."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import takewhile

from tgfast.language.builder import ProblemBuilder
from tgfast.language.formats.native.clauses import CLAIMING
from tgfast.language.formats.native.definitions import defined_names
from tgfast.language.formats.native.keywords import CHOICE, keyed_clauses
from tgfast.language.formats.native.moving_goals import is_moving
from tgfast.language.formats.native.reader import continued, sections
from tgfast.language.formats.native.tokens import Cursor, Token, is_points, split_word
from tgfast.language.formats.native.writer import as_word
from tgfast.language.formats.source import LINE_BREAK, clean_lines, comment_of, split_clauses
from tgfast.language.names import KEYWORDS, spelled
from tgfast.language.problem import Origin

_STATING = ("define", "quantity")
_NAMING = (*_STATING, "auxiliary")
_SUPPOSING = ("assume", "where")
_ASKING = (*CLAIMING, "vary")
_WORDLESS = (*_STATING, "")


@dataclass(frozen=True)
class Entry:
    """A line. Without a keyword it is a comment, a heading or a switch such as `pinned`."""

    keyword: str
    text: str
    comment: str = ""

    @cached_property
    def names(self) -> list[str]:
        return defined_names(Cursor(self.text)) if self.keyword in _NAMING else []

    @property
    def definition(self) -> str:
        return self.text.partition("=")[2].strip() or self.text

    def __str__(self) -> str:
        clause = self.text if self.keyword in _WORDLESS else f"{self.keyword} {self.text}"
        return "  ".join(filter(None, (clause, self.comment)))


@dataclass(frozen=True)
class Script:
    entries: tuple[Entry, ...]

    def __str__(self) -> str:
        return "".join(f"{each}\n" for each in self.entries)

    @cached_property
    def definitions(self) -> dict[str, Entry]:
        return {name: each for each in self.entries for name in each.names}

    @property
    def has_goal(self) -> bool:
        return any(each.keyword in CLAIMING for each in self.entries)

    def uses(self, entry: Entry) -> set[str]:
        used = {name for _, names in self._words(entry) for name in names}
        if entry.names and "similarly" in entry.text.lower():  # it may leave its model unsaid
            earlier = [e for e in takewhile(lambda e: e != entry, self.entries) if e.names]
            used.update(earlier[0].names, () if "(" in entry.text else earlier[-1].names)
        return used.difference(entry.names)

    def model_of(self, name: str) -> Entry:
        """Its definition, or the one that `similarly` repeats for it."""
        entry = self.definitions[name]
        match Cursor(entry.definition).names():
            case [word, model, *_] if word.lower() == "similarly" and model not in entry.names:
                return self.model_of(model) if model in self.definitions else entry
        return entry

    def with_step(self, text: str) -> "Script":
        """After the last definition. It is an auxiliary if it is made from one."""
        hints = {name for e in self.entries if e.keyword == "auxiliary" for name in e.names}
        is_hint = not hints.isdisjoint(self.uses(Entry("define", text)))
        keyword, before = ("auxiliary", _NAMING) if is_hint else ("define", _STATING)
        last = max((at for at, e in enumerate(self.entries) if e.keyword in before), default=-1)
        ends = (*_ASKING, "auxiliary", "place")
        later = (at for at, e in enumerate(self.entries) if at > last and e.keyword in ends)
        at = next(later, len(self.entries))
        return Script((*self.entries[:at], Entry(keyword, text), *self.entries[at:]))

    def with_condition(self, clause: str) -> "Script":
        """Before the first goal."""
        asked = (at for at, each in enumerate(self.entries) if each.keyword in _ASKING)
        at = next(asked, len(self.entries))
        return Script((*self.entries[:at], Entry("", clause), *self.entries[at:]))

    def without(self, name: str) -> "Script":
        """Whatever speaks of it goes too."""
        gone = {name}
        for entry in self.entries:  # a definition uses only what stands before it
            gone.update(entry.names if gone & {*entry.names, *self.uses(entry)} else ())
        return self._keeping([e for e in self.entries if not gone & {*e.names, *self.uses(e)}])

    def without_clauses(self, *keywords: str) -> "Script":
        return Script(tuple(each for each in self.entries if each.keyword not in keywords))

    def renamed(self, old: str, new: str) -> "Script":
        known = [new if name == old else name for name in self.definitions]

        def rewritten(entry: Entry) -> Entry:
            text = entry.text
            for token, names in reversed([*self._words(entry)]):
                length = len(spelled(token.text) if token.kind == "quoted" else token.text)
                word = as_word(tuple(new if name == old else name for name in names), known)
                text = text[: token.start] + word + text[token.start + length :]
            return replace(entry, text=text)

        return Script(tuple(map(rewritten, self.entries)))

    def asking(self, clauses: Iterable[str]) -> "Script":
        """With these goals alone. The auxiliaries that they speak of join the statement.

        Branches are not chosen for them, as that could mean another point than the one drawn.
        """
        split = (each.partition(" ") for each in clauses)
        goals = [Entry(keyword.lower().rstrip(":"), text) for keyword, _, text in split]
        needed, moves = self._behind(goals), any(is_moving(Cursor(e.text)) for e in goals)
        rest = self.without_places().without_clauses(*CLAIMING if moves else _ASKING).entries
        kept = (
            replace(each, keyword="define") if each.keyword == "auxiliary" else each
            for each in rest
            if (each.keyword != "auxiliary" or needed & {*each.names})
            and not CHOICE.fullmatch(each.text)
        )
        return self._keeping([*kept, *goals])

    def pruned(self) -> "Script":
        """It defines only what its goals, its hypotheses and its auxiliaries use."""
        entries = self.without_places().entries
        needed = self._behind([each for each in entries if each.keyword not in _STATING])
        is_idle = (e.keyword in _STATING and needed.isdisjoint(e.names) for e in entries)
        return Script(tuple(e for e, idle in zip(entries, is_idle, strict=True) if not idle))

    def without_places(self) -> "Script":
        return self if self.is_pinned else self.without_clauses("place")

    def without_comments(self) -> "Script":
        return Script(tuple(replace(each, comment="") for each in self.entries if each.text))

    def with_places(self, places: Mapping[str, tuple[float, float]]) -> "Script":
        lines = (Entry("place", f"{spelled(p)} ({x!r}, {y!r})") for p, (x, y) in places.items())
        return Script((*self.without_clauses("place").entries, *lines))

    @property
    def is_pinned(self) -> bool:
        return any(each.text.lower() == "pinned" for each in self.entries)

    def _keeping(self, entries: Collection[Entry]) -> "Script":
        """The language refuses a quantity that is never used."""
        used = self._behind([each for each in entries if each.keyword != "quantity"])
        return Script(tuple(e for e in entries if e.keyword != "quantity" or used & {*e.names}))

    def _behind(self, entries: Collection[Entry]) -> set[str]:
        names = [name for each in entries for name in self.uses(each)]
        for name in names:
            names += self.uses(self.definitions[name]).difference(names)
        return {*names}

    def _words(self, entry: Entry) -> Iterator[tuple[Token, tuple[str, ...]]]:
        """Its tokens that are names, or points side by side."""
        cursor, known = Cursor(entry.text if entry.keyword else ""), self.definitions
        while (token := cursor.take()).kind != "end":
            is_call = cursor.peek().keyword == "(" and re.search("[a-z]{2}|^On$", token.text)
            if token.is_name and token.text in known:
                yield token, (token.text,)
            elif token.kind == "word" and not is_call and is_points(token.text, known):
                yield token, split_word(token.text, known)


@lru_cache(maxsize=64)
def script_of(text: str) -> Script:
    """Of a text that can be read: a clause a line, each with its own keyword."""
    lines = [*continued(split_clauses(clean_lines(text, "")))]
    stated = {*continued(line for each in sections(clean_lines(text, "")) for line in each.lines)}
    builder = ProblemBuilder("", Origin("", 1, ""))
    clauses = keyed_clauses([line for line in lines if line in stated], builder, [])
    by_number: defaultdict[int, list[Entry]] = defaultdict(list)
    for line in lines:
        own = [Entry(each.keyword, each.text) for each in clauses if each.line is line]
        is_bare = line.text.lower().rstrip(" :.") in {*KEYWORDS, "observe"} - {"pinned"}
        by_number[line.number] += own or [Entry("", line.text)] * (not is_bare)
    entries: list[Entry] = []
    for number, raw in enumerate(LINE_BREAK.split(text.rstrip()) if text.strip() else (), 1):
        *others, last = by_number[number] or [Entry("", "")]
        if by_number[number] or comment_of(raw) or not raw.strip():
            entries += [*others, replace(last, comment=comment_of(raw))]
    return Script((*entries,))
