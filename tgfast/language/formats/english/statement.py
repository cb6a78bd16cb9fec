"""From the sentences of one problem to its readings in the native language, the likeliest first."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, takewhile

from tgfast.language.formats.english import parser, terms
from tgfast.language.formats.english.clauses import SentenceReader
from tgfast.language.formats.english.discourse import Choices, Discourse
from tgfast.language.formats.english.layout import Passage
from tgfast.language.formats.english.native_lines import read_native, skip
from tgfast.language.formats.english.nouns import Alternatives
from tgfast.language.formats.english.phrases import Phrases
from tgfast.language.formats.english.readings import Reading, Said, readings_of, rest_of
from tgfast.language.formats.english.sentences import Sentence, is_remark, sentences, unjoined
from tgfast.language.formats.english.syntax import Node
from tgfast.language.formats.english.terms import MisfitError, Term, key
from tgfast.language.formats.english.words import Name, Token

MAX_SENTENCES = 200
_BEAM = 6  # readings that are carried from one sentence to the next
_MARGIN = 1.0
_MOST_RUNS = 60  # of one sentence, from one reading of those before it
_NAMED_BY_THREE_POINTS = ("angle", "arc", "circle", "circumcircle", "secant")
_THEOREMS = ("conditional", "equivalence")
_MOST_UNJOINED = 4
_Beam = list[tuple[float, Discourse]]
_SUPPOSING = ("suppose", "let", "given", "if")


@dataclass
class Statement:
    parts: dict[str, list[Reading]] = field(default_factory=dict)  # by their labels
    notes: list[str] = field(default_factory=list)
    faults: list[tuple[Said, str]] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)  # what could be read, if there are faults


def read_statement(passages: Sequence[Passage]) -> Statement:
    statement, said = Statement(), [*_said(passages)]
    if len(said) > MAX_SENTENCES:
        statement.faults.append((said[0], f"a problem may have at most {MAX_SENTENCES} sentences"))
        return statement
    slips = dict.fromkeys(slip for each in said if each.sentence for slip in each.sentence.slips)
    statement.notes += [f'"{written}" is read as "{meant}".' for written, meant in slips]
    beam = _Reader(said, statement).read()
    failure = None
    for cost, discourse in beam:
        try:
            for label, readings in readings_of(discourse, cost, said).items():
                statement.parts.setdefault(label, []).extend(readings)
        except MisfitError as error:
            failure = failure or error
    if failure and not statement.parts and not statement.faults:
        name = getattr(failure, "name", "")
        statement.faults.append((said[beam[0][1].born.get(name, -1)], str(failure)))
    if statement.faults:
        statement.parts, statement.rest = {}, rest_of(beam[0][1])
    for readings in statement.parts.values():
        readings[:] = [*{each.lines: each for each in sorted(readings, reverse=True)}.values()]
        readings.sort()
    return statement


def _said(passages: Sequence[Passage]) -> Iterator[Said]:
    for text, line, part, is_native in passages:
        if is_native:
            yield Said(None, text, line, part)
            continue
        for each in sentences(text):
            if not is_remark(each):
                yield Said(each, each.words, line + text.count("\n", 0, each.offset), part)


class _Reader:
    def __init__(self, said: Sequence[Said], statement: Statement) -> None:
        self._said, self._faults = said, statement.faults
        tokens = [token for each in said if each.sentence for token in each.sentence.tokens]
        names = [
            each.name
            for each in tokens
            if (each.name and each.word != "a") or each.name == Name(("A",))
        ]
        points = {p for each in names if each.points[1:] for p in each.points}
        points |= {*_centres(tokens)}
        written = {p for e in names if e.mark != "⊙" or e.points[1:] for p in e.points}
        self._phrases = Phrases(points)
        self._start = Discourse(points, written, _main_polygon(said, written))

    def read(self) -> _Beam:
        beam = [(0.0, self._start)]
        for at, each in enumerate(self._said):
            try:
                beam = self._advanced(beam, at)
            except MisfitError as error:
                self._faults.append((each, str(error)))
                beam = [
                    (cost, skip(each.text, each.names, before, at)) for cost, before in beam[:1]
                ]
        return beam

    def _advanced(self, beam: _Beam, at: int) -> _Beam:
        said = self._said[at]
        if said.sentence is None:
            return [(cost, read_native(said.text, before, at)) for cost, before in beam]
        try:
            return self._through(said.sentence, beam, at)
        except MisfitError as error:
            others = () if isinstance(error, parser.UnreadError) else unjoined(said.sentence)
            for each in islice(others, _MOST_UNJOINED):
                with suppress(MisfitError):
                    return self._through(each, beam, at)
            raise

    def _through(self, sentence: Sentence, beam: _Beam, at: int) -> _Beam:
        made: dict[object, tuple[float, Discourse]] = {}
        parses, failure = parser.parses(sentence, self._phrases), None
        for before_cost, before in beam:
            runs: list[tuple[float, Node, tuple[int, ...]]] = [
                (cost, tree, ()) for cost, tree in parses
            ]
            for _ in range(_MOST_RUNS):
                best = min((cost for cost, _ in made.values()), default=float("inf"))
                if not runs or before_cost + runs[0][0] > best + _MARGIN:
                    break
                cost, tree, picks = runs.pop(0)
                after = before.copy()
                after.choices = choices = Choices(picks)
                try:
                    self._interpret(tree, at, after)
                    total, meaning = before_cost + cost + choices.cost, _meaning(after)
                    if meaning not in made or total < made[meaning][0]:
                        made[meaning] = total, after
                except MisfitError as error:
                    failure = failure or error
                runs += [(cost, tree, each) for each in choices.others()]
                runs.sort(key=lambda run: run[0] + 0.2 * sum(run[2]))
        if not made:
            raise failure or MisfitError("this is not understood")
        ranked = sorted(made.values(), key=lambda each: each[0])[:_BEAM]
        return [each for each in ranked if each[0] <= ranked[0][0] + _MARGIN]

    def _interpret(self, tree: Node, at: int, discourse: Discourse) -> None:
        said, later = self._said[at], self._said[at + 1 :]
        assert said.sentence
        has_tasks = any(each.is_task for each in self._said)
        is_trailing = has_tasks and not any(each.is_task for each in (said, *later))
        is_aside = is_trailing and said.sentence.tokens[0].word not in _SUPPOSING
        discourse.sentence, discourse.role = at, "aside" if is_aside else "given"
        discourse.unstated = []
        is_last = not later or (later[0].part != said.part and bool(said.part))
        first = tree.parts[0]
        goes_on = bool(later and later[0].sentence and later[0].sentence.goes_on)
        if (
            getattr(first, "tag", "") == "condition"
            and first.parts[0].tag == "both"
            and not goes_on
        ):
            raise MisfitError("an `if … then` is read only in what is to be proved")
        # A theorem is stated, and not asked: "Then…", "If…, then…", "… if and only if …"
        is_theorem = tree.tag == "concluded" or getattr(tree.parts[0], "tag", "") in _THEOREMS
        try:
            reader = SentenceReader(
                discourse,
                said.sentence.pairing,
                said.sentence.tokens[0].word in ("let", "denote", "define"),
            )
            reader.read(tree, is_task=not has_tasks and is_last and is_theorem)
        except Alternatives:
            raise MisfitError("`or` is not read in this place") from None
        discourse.check_places()


def _centres(tokens: Sequence[Token]) -> Iterator[str]:
    """The names after "centred at" can only be points, too."""
    for at in (at for at, each in enumerate(tokens) if each.word == "centred_at"):
        listed = takewhile(lambda e: e.name or e.word in (",", "and"), tokens[at + 1 : at + 4])
        yield from (e.name.points[0] for e in listed if e.name and "A" <= e.name.points[0] < "a")


def _meaning(discourse: Discourse) -> object:
    facts = frozenset((key(each.fact), each.role) for each in discourse.stated)
    goals = tuple(frozenset(map(key, each.claims)) for each in discourse.goals)
    return facts, goals, frozenset(discourse.marks), frozenset(discourse.declared)


def _main_polygon(said: Sequence[Said], written: set[str]) -> Term | None:
    """It may be spoken of before it is named: "the incentre I of triangle ABC"."""
    for tokens in (each.sentence.tokens for each in said if each.sentence):
        found = [
            each.name.points
            for before, each in zip([None, *tokens], tokens, strict=False)
            if each.name and each.name.points[2:] and each.name.mark in ("", "△")
            if not before or before.word not in _NAMED_BY_THREE_POINTS
        ]
        if found:
            corners = min(found, key=lambda each: "".join(each) not in "ABCDEFGH")
            return terms.polygon(*map(terms.name, corners))
    return terms.polygon(*map(terms.name, "ABC")) if {*"ABC"} <= written or not written else None
