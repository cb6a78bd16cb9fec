"""The outline of a problem that has more than points, from its author's sentences."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tgfast.figure.invariants import avoided_coincidences
from tgfast.language.authored import MATH, Authored
from tgfast.language.curves import Line
from tgfast.language.facts import Points, different
from tgfast.language.loci import has_two_solutions, loci_of
from tgfast.language.lowering.wording import action_sentence
from tgfast.language.plane import places_of
from tgfast.language.problem import Problem
from tgfast.report.statement import author_phrases as nouns
from tgfast.report.statement.author_phrases import AuthorPhrases
from tgfast.report.statement.authored import asking
from tgfast.report.statement.claims import FIND, concurrent, together
from tgfast.report.statement.curve_words import CIRCLE_ROLES, CurveWords, is_round
from tgfast.report.statement.definitions import (
    ALTITUDE_FOOT,
    CENTRE,
    CENTRES,
    COMMON_POINT,
    FOOT,
    MEETING,
    SECOND_MEETING,
    TOUCHES,
    Definition,
    centre_template,
    define,
    in_speaking_order,
    members,
)
from tgfast.report.statement.outline import Outline, told_apart
from tgfast.report.statement.phrases import Name, Part, Phrase, Several, listed, say
from tgfast.report.statement.setting import Setting

_LET = re.compile(f"Let {MATH}(.*?){MATH} be (.*?)(?:, and {MATH}([^{MATH}]*){MATH} the other)?\\.")
_VARYING = re.compile("Now (.*?) var(?:y|ies)(?:, and with it (.*))?, while the other free .*")
_BOTH = re.compile(r"^(Let \S+) be an? (.*?(?:circle|tangent))( .*), and (\S+) the other\.")
_SUPPOSE = "Suppose that "
_CENTRED = {"circumcircle": "circumcentre", "incircle": "incentre"}
_ROLES = {centre_template(role): role for role in CENTRES} | CIRCLE_ROLES


def authors_outline(problem: Problem, authored: Authored, points: Points) -> Outline:
    """A sentence that fits no template is kept word for word."""
    setting = Setting(problem, points, literal=True)
    setting.taken |= {*authored.text}
    reader, task = _Reader(setting, authored), asking(authored)
    sentences = authored.sentences[: len(authored.sentences) - len(task)]
    definitions, supposed, moving = list[Definition](), list[Phrase](), None
    # Such a sentence may repeat the suppositions before it, or name a quantity for a later one.
    keeps_order = any(e.startswith("Define ") for e in sentences) or authored.has_quantities
    for each in sentences[0], *sorted(sentences[1:], key=reader.is_main_circle, reverse=True):
        if found := _VARYING.fullmatch(each):
            names = [name for text in found.groups("") for name in text.split(MATH)[1::2]]
            moving = say("as {} <varies|vary>", listed(names))
        elif not each.startswith(_SUPPOSE):
            definitions += reader.definitions(each)
        elif keeps_order and definitions[1:]:
            definitions.append(reader.verbatim(each))
        else:
            supposed += reader.phrases.claims(each.removeprefix(_SUPPOSE)[:-1])
    at = places_of(points)
    asked = [_plainer(phrase, at) for each in task for phrase in _asked(each, reader.phrases)]
    supposed = [*dict.fromkeys(supposed)]
    outline = Outline(setting, _with_two_circles(definitions), (*supposed,), (*asked,), moving)
    return told_apart(outline)


def takes_new_points(outline: Outline, hidden: frozenset[str]) -> bool:
    """Whether the language keeps a point off an earlier one, and no word says so."""
    problem = outline.setting.problem
    if not any(has_two_solutions(each) and {*each.outputs} - hidden for each in problem.actions):
        return False
    said = {(name, p) for each in outline.definitions for name in each.names for p in each.avoids}
    return any(
        hidden.isdisjoint(pair)
        and outline.setting.makers[pair[0]].shuns != ()
        and pair not in said
        and {different(*pair), different(*pair[::-1])}.isdisjoint(problem.conditions)
        for pair in avoided_coincidences(problem, outline.setting.points)
    )


class _Reader:
    def __init__(self, setting: Setting, authored: Authored) -> None:
        self._setting, self._curves = setting, authored.curves
        self._centred: dict[tuple[str, ...], str] = {}  # the triangle's circles, with their centres
        self._actions = {action_sentence(each, {}): each for each in setting.problem.actions}
        self.phrases = AuthorPhrases(authored, setting.problem.points)

    def definitions(self, words: str) -> list[Definition]:
        found = self._by_noun(words) or self._by_action(words) or [self.verbatim(words)]
        self.phrases.known.update(name for each in found for name in each.names)
        return found

    def is_main_circle(self, words: str) -> bool:
        """Such a one is named first, so that every sentence can use the name."""
        phrase = self.phrases.noun(said[2]) if (said := _LET.fullmatch(words)) else None
        return bool(
            phrase
            and phrase.template in CIRCLE_ROLES
            and {*phrase.points} == {*self.phrases.corners}
        )

    def verbatim(self, words: str) -> Definition:
        """One that gives no name to a point or a curve goes by its own words."""
        both = _BOTH.sub(r"\1 and \4 be the two \2s\3.", words)
        phrase = self.phrases.verbatim(re.sub("^Let ", "let ", both[:-1]))
        names = [name for name in dict.fromkeys(phrase.points) if name not in self.phrases.known]
        phrase = replace(phrase, template=phrase.template.replace("convex cyclic", "cyclic"))
        return Definition((*names,) or (words,), phrase, is_noun=False)

    def _by_action(self, words: str) -> list[Definition]:
        action, known = self._actions.get(words), frozenset(self.phrases.known)
        if not action or not action.outputs:
            return []
        unseen = frozenset(self._setting.places) - known - {*action.outputs}
        found: dict[str, Definition] = {}
        for point in action.outputs:
            if (own := found.get(point) or define(point, self._setting, unseen)) is None:
                return []
            found |= dict.fromkeys(own.names, own)
        definitions = [*dict.fromkeys(found.values())]
        return definitions * all(each.needs <= known for each in definitions)

    def _by_noun(self, words: str) -> list[Definition]:
        if not (said := _LET.fullmatch(words)) or not (phrase := self.phrases.noun(said[2])):
            return []
        names, template, slots = self.phrases.names_in(said[1]), phrase.template, phrase.slots
        if said[3]:
            meeting = Phrase(MEETING, in_speaking_order(slots), is_unordered=True)
            pair = Definition((*names, said[3]), meeting, is_noun=False, is_choice=True)
            return [pair] * (template == COMMON_POINT)
        if template == nouns.CONTACTS and len(names) == len(slots[1].slots):
            contacts = zip(names, slots[1].slots, strict=True)
            return [self._of(name, say(nouns.CONTACT, slots[0], each)) for name, each in contacts]
        return [self._of(names[0], phrase)] if len(names) == 1 else []

    def _of(self, name: str, phrase: Phrase) -> Definition:
        template, slots, corners = phrase.template, phrase.slots, self.phrases.corners
        if template == nouns.CROSSING + " other than {}" and self._is_second(name, slots[2]):
            second = self._of(name, Phrase(nouns.SECOND_CROSSING, slots[:2]))
            return replace(second, avoids=slots[2].points)
        if template == CENTRE and (role := self._centred.get(slots[0].points)):
            return self._of(name, say(centre_template(role), Name(corners, "set")))
        is_crossing = template == nouns.CROSSING and not any(map(is_round, slots))
        if is_crossing or template == nouns.SECOND_CROSSING:
            verb, role = (MEETING, "crossing") if is_crossing else (SECOND_MEETING, "")
            meeting = Phrase(verb, in_speaking_order(slots), is_unordered=True)
            return Definition((name,), meeting, is_noun=False, role=role)
        if template == nouns.CONTACT:
            slots = slots if is_round(slots[0]) else slots[::-1]
            return Definition((name,), Phrase(TOUCHES, slots), is_noun=False, role="contact")
        if template == FOOT and (contact := self._setting.contacts.get(name)):
            unseen = frozenset(self._setting.places) - self.phrases.known
            words = CurveWords(self._setting, unseen, len(self._setting.places))
            if phrase.points[0] == contact[0] and (
                circle := words.classical_circle(contact[0], name)
            ):
                return self._of(name, say(nouns.CONTACT, circle, slots[1]))
        is_named = all(isinstance(each, Name) for each in slots)
        if template == FOOT and is_named and sorted(phrase.points) == sorted(corners):
            altitude = say(ALTITUDE_FOOT, Name(corners, "set"), slots[0])
            return Definition((name,), altitude, role="altitude")
        role = _ROLES.get(template, "") * is_named
        is_choice = template.startswith(("[a ", "a "))
        if role in _CENTRED and sorted(phrase.points) == sorted(corners) and len(corners) == 3:
            self._centred[name,] = _CENTRED[role]
        return Definition((name,), replace(phrase, circle=None), role=role, is_choice=is_choice)

    def _is_second(self, name: str, first: Part) -> bool:
        """Whether both of its curves evidently pass through that point."""
        setting = self._setting
        curves = CurveWords(setting, frozenset(), len(setting.places))
        loci = loci_of(setting.makers[name])
        lines = {each.definition: each for each in self._curves if isinstance(each, Line)}
        on_loci = (members(name, each, curves).union(lines.get(each, ())) for each in loci)
        return bool(loci) and all(each >= {*first.points} for each in on_loci)


def _with_two_circles(definitions: Sequence[Definition]) -> tuple[Definition, ...]:
    """Two circles that meet are a shape to open with."""
    free = [each.names for each in definitions[:2] if each.phrase.template == nouns.FREE_CIRCLE]
    for third in definitions[2:3] if free[1:] else ():
        if third.phrase.template == MEETING and third.needs == {*free[0], *free[1]}:
            names = (*free[0], *free[1], *third.names)
            phrase = say("let {} and {} be two circles that meet at {} and {}", *names)
            return (Definition(names, phrase, is_noun=False, is_choice=True), *definitions[3:])
    return (*definitions,)


def _asked(words: str, phrases: AuthorPhrases) -> Iterator[Phrase]:
    if words.startswith("Find "):
        yield say(FIND, listed(phrases.claims(words.removeprefix("Find ")[:-1])))
    else:
        yield from phrases.claims(words.removeprefix("Prove that ")[:-1])


def _plainer(claim: Phrase, at: Mapping[str, complex]) -> Phrase:
    match claim:
        case Phrase("{} are concurrent", (Several(lines),)):
            return concurrent(lines)
        case Phrase("{} are collinear" | "{} are concyclic", (Several(items),)):
            names = [each for each in items if isinstance(each, Name)]
            return say(
                claim.template, listed([*sorted(names), *(e for e in items if e not in names)])
            )
        case Phrase(template, (Phrase("[line|lines] {}", (line,)), Name((_, _)) as other)):
            sign = {"{} is parallel to {}": "∥", "{} is perpendicular to {}": "⟂"}.get(template)
            return say(f"{{}} {sign} {{}}", line, other) if sign else claim
        case Phrase("{} have a common point other than {}", (Several(curves) as all_, point)):
            circles = (each.circle for each in curves if isinstance(each, Phrase))
            if any(each and not each.holds(point.points[0], at) for each in circles):
                return say("{} have a common point", all_)
        case Phrase("{} lies on {}", (Phrase(nouns.CROSSING, lines), curve)):
            return (
                claim if any(map(is_round, lines)) else say("{} meet on {}", together(lines), curve)
            )
    return claim
