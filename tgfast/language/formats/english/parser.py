"""The likeliest parses of a sentence.

Lark finds all that the rules allow, as a forest. Its trees are then built from the leaves up, and
a phrase is dropped as soon as the lexicon shows that its words do not go together.
"""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from lark import Lark
from lark.common import ParserConf
from lark.exceptions import UnexpectedEOF, UnexpectedToken
from lark.grammar import NonTerminal, Rule, Symbol, Terminal
from lark.parsers.earley import Parser
from lark.parsers.earley_forest import SymbolNode, TokenNode

from tgfast.garbage import uncollected
from tgfast.language.formats.english import lexicon, words
from tgfast.language.formats.english.phrases import Phrases
from tgfast.language.formats.english.sentences import Sentence, is_prose_bracket
from tgfast.language.formats.english.syntax import Node
from tgfast.language.formats.english.terms import MisfitError
from tgfast.language.formats.english.words import Token

MAX_WORDS = 150  # in a sentence; the time grows with their cube
_MOST_WORK = 25_000  # steps of the parser, which is a few seconds
_MOST_TREES = 25_000
_TANGLED = "it can be parsed in too many ways; make several sentences of it"
_KEPT = 12  # parses of one phrase
_KEPT_WHOLE = 40
_MARGIN = 3.0  # a parse that costs so much more than the best is dropped
_BRACKET_AS_COMMA = 0.3
_CLASSES = {
    "SIGN": "=≠<>∥⟂∼≅",
    "PLUS": "+-",
    "MULTIPLY": "·/:",
}

_Parses = list[tuple[float, Any]]


class UnreadError(MisfitError):
    """It has an unknown word, or is past a limit."""


class _Word:
    """A token as Lark sees it: of several classes at once, as "tangent" is."""

    def __init__(self, token: Token, classes: frozenset[str]) -> None:
        self.token, self.classes = token, classes


class _Phrase(NonTerminal):
    """Each is made once, which spares Lark millions of comparisons by name."""

    __eq__, __hash__ = object.__eq__, Symbol.__hash__


class _Terminal(Terminal):
    __eq__, __hash__ = object.__eq__, Symbol.__hash__


class _OrderedSet(dict[Any, None]):
    """The order makes ties between parses fall the same way each time. Lark's own is slower."""

    add = dict.setdefault


class _Node(SymbolNode):
    __slots__ = ()
    Set: Any = _OrderedSet


class _Lookahead:
    """Hands Lark the words, and the rules to expect: each once, if the next word can begin it.

    Lark's own table has every rule at every word, which takes five times as long.
    """

    def __init__(self, words: Sequence[_Word]) -> None:
        self._words, self._next = words, words[0].classes
        self._expected: set[str] = set()
        self._work = 0

    def lex(self, terminals: object) -> Iterator[_Word]:
        for word in self._words:
            self._next, self._expected = word.classes, set()
            yield word
        self._next = frozenset()

    def __getitem__(self, symbol: Symbol) -> Sequence[Rule]:
        self._work += 1
        if self._work > _MOST_WORK:
            raise UnreadError(_TANGLED)
        if symbol.name in self._expected:
            return ()
        self._expected.add(symbol.name)
        return _beginning(symbol.name, self._next)


@uncollected()  # walking the growing forest would take a third of the time
def parses(sentence: Sentence, phrases: Phrases) -> list[tuple[float, Node]]:
    """Each with its cost, the cheapest first."""
    tokens = sentence.tokens
    if len(tokens) > MAX_WORDS:
        raise UnreadError(f"a sentence may have at most {MAX_WORDS} words and signs")
    classed = [_Word(token, _classes(tokens, at)) for at, token in enumerate(tokens)]
    if unknown := [each.token for each in classed if not each.classes]:
        listed = dict.fromkeys(f'"{sentence.quoted(each.start, each.end)}"' for each in unknown)
        raise UnreadError(
            f"{', '.join(listed)} {'are' if len(listed) > 1 else 'is'} not understood"
        )
    parser, lookahead = copy(_parser()), _Lookahead(classed)
    parser.predictions = lookahead  # type: ignore[assignment]
    try:
        forest = parser.parse(lookahead, "start")  # type: ignore[no-untyped-call]
    except UnexpectedToken as error:
        rest = sentence.quoted(error.token.token.start, tokens[-1].end)
        raise MisfitError(f'the words from "{rest}" on are not understood') from None
    except UnexpectedEOF:
        raise MisfitError("this is not understood as a whole sentence") from None
    if found := _Forest(phrases).parses(forest):
        return found
    raise MisfitError("its words are known, but not in this combination")


def _classes(tokens: Sequence[Token], at: int) -> frozenset[str]:
    token = tokens[at]
    found = _classes_of(token.word) | ({"NAME"} if token.name else set())
    if token.word in ("(", ")") and is_prose_bracket(tokens, at):
        found |= {_terminals()[","], "_OPEN" if token.word == "(" else "_CLOSE"}
    return found


@lru_cache(maxsize=4096)
def _classes_of(word: str) -> frozenset[str]:
    is_in = {
        "NOUN": word in lexicon.nouns(),
        "RELATION": word in lexicon.relations(),
        "VERB": any(each.kind == "verb" for each in lexicon.relations().get(word, ())),
        "PREPOSITION": word in lexicon.prepositions(),
        "ADVERB": word in (*lexicon.ADVERBS, "not", "perhaps"),
        "ARTICLE": word in words.listed("articles"),
        "PRONOUN": word in words.listed("pronouns"),
        "FUNCTION": word in words.listed("functions"),
        "MULTIPLE": word in words.paired("multiples"),
        "NUMBER": word in words.paired("numbers") or re.fullmatch(r"[0-9][0-9./]*", word),
        **{name: word and word in signs for name, signs in _CLASSES.items()},
        _terminals().get(word, ""): word in _terminals(),
    }
    return frozenset(name for name, holds in is_in.items() if holds)


@cache
def _grammar() -> Lark:
    text = (files(__package__) / "grammar" / "sentences.lark").read_text("utf-8")
    return Lark(text, parser="earley", lexer="basic", ambiguity="forest", maybe_placeholders=False)


@cache
def _terminals() -> dict[str, str]:
    return {each.pattern.value: each.name for each in _grammar().terminals}


@cache
def _rules() -> list[Rule]:
    phrase, terminal = cache(_Phrase), cache(_Terminal)

    def once(symbol: Any) -> Any:
        name = str(symbol.name)
        return terminal(name, symbol.filter_out) if symbol.is_term else phrase(name)

    return [
        Rule(once(each.origin), [*map(once, each.expansion)], each.order, each.alias)
        for each in _grammar().rules
    ]


@cache
def _parser() -> Parser:
    rules = ParserConf(_rules(), {}, ["start"])
    parser = Parser(_grammar().lexer_conf, rules, _is_of, tree_class=None)
    vars(parser).update(Set=_OrderedSet, SymbolNode=_Node)
    return parser


@lru_cache(maxsize=8192)
def _beginning(phrase: str, classes: frozenset[str]) -> list[Rule]:
    """No rule is empty, so its first symbol decides."""
    rules = (each for each in _rules() if each.origin.name == phrase)
    first = _parser().FIRST
    return [each for each in rules if any(s.name in classes for s in first[each.expansion[0]])]


def _is_of(terminal: Symbol, word: _Word) -> bool:
    return terminal.name in word.classes


class _Forest:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._work = 0
        self._known: dict[int, _Parses] = {}

    def parses(self, node: Any) -> _Parses:
        """Of a whole phrase, or the children so far of a rule that is not complete."""
        if id(node) not in self._known:
            self._known[id(node)] = []
            best: dict[Any, float] = {}
            for packed in node:
                for cost, value in self._derived(packed, node.is_intermediate):
                    self._work += 1
                    if self._work > _MOST_TREES:
                        raise UnreadError(_TANGLED)
                    best[value] = min(cost, best.get(value, cost))
            ranked = sorted(((cost, value) for value, cost in best.items()), key=lambda e: e[0])
            kept = _KEPT_WHOLE if node.is_intermediate or node.start == 0 else _KEPT
            self._known[id(node)] = [e for e in ranked[:kept] if e[0] <= ranked[0][0] + _MARGIN]
        return self._known[id(node)]

    def _derived(self, packed: Any, is_partial: bool) -> Iterator[tuple[float, Any]]:
        rule = packed.rule
        symbol = rule.expansion[(packed.s[1] if is_partial else len(rule.expansion)) - 1]
        lefts = self.parses(packed.left) if packed.left is not None else [(0.0, ())]
        rights = self._children(packed.right, symbol) if lefts else []
        for left_cost, left in lefts:
            for right_cost, right in rights:
                cost, children = left_cost + right_cost, left + right
                if is_partial:
                    yield cost, children
                elif not rule.alias:
                    yield cost, children[0] if children else None
                elif made := self._phrases.build(rule, children):
                    yield cost + made[0], made[1]

    def _children(self, node: Any, symbol: Any) -> _Parses:
        """Words in quotes, and rules that begin with `_`, leave nothing in the tree."""
        if isinstance(node, TokenNode):
            token = node.token.token
            cost = _BRACKET_AS_COMMA * (symbol.name == _terminals()[","] and token.word != ",")
            return [(cost, () if symbol.filter_out else (token,))]
        is_silent = symbol.name.startswith("_")
        return [(cost, () if is_silent else (value,)) for cost, value in self.parses(node)]
