"""Orders the definitions, joins those that are alike, and varies the sentences that they make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tgfast.report.document import Math, Prose, in_a_row
from tgfast.report.statement.claims import together
from tgfast.report.statement.curve_words import PERPENDICULAR_AT, TANGENT_TO
from tgfast.report.statement.definitions import (
    COMMON_POINT,
    FOOT,
    MEETING,
    SECOND_MEETING,
    Definition,
)
from tgfast.report.statement.phrases import (
    AGREES_WITH_NAMES,
    Name,
    Part,
    Phrase,
    joined,
    listed,
    say,
    sentence,
    set_out,
)
from tgfast.report.statement.symmetry import Images, orbit_of

_PROJECTION = "the [projection|projections] of {} onto {}"
_MOST_LISTS = 3  # in one clause, besides the new names
_MOST_ALIKE = 4
_LONGEST_SENTENCE = 30


@dataclass(frozen=True)
class Style:
    is_terse: bool = False
    by_analogy: bool = False  # define one half of a symmetric figure, and the other "similarly"


class Clause(NamedTuple):
    names: tuple[str, ...]
    phrase: Phrase
    is_noun: bool
    is_respective: bool = False
    demands: tuple[Phrase, ...] = ()


def write_definitions(
    definitions: Sequence[Definition], known: set[str], images: Images, style: Style
) -> list[Prose]:
    return list(_sentences(list(_clauses(list(definitions), set(known), images, style)), style))


def _clauses(
    pending: list[Definition], known: set[str], images: Images, style: Style
) -> Iterator[Clause]:
    while pending:
        half = _half(pending, known, images) if style.by_analogy else []
        if len(half) > 1:
            yield from _clauses(list(half), set(known), {}, replace(style, by_analogy=False))
            names = [each.names[0] for each in half]
            swapped = [name for name in images if images[name] != name][:2]
            template = "define @ like {}, swapping {} and {}"
            analogues = tuple(images[name] for name in names)
            yield Clause(analogues, say(template, listed(names), *swapped), is_noun=False)
            known.update(names, analogues)
        else:
            group = _group(pending, known, images)
            yield _clause(sorted(group, key=lambda each: each.names))
            known.update(name for each in group for name in each.names)
        pending[:] = [each for each in pending if each.names[0] not in known]


def _half(pending: Sequence[Definition], known: set[str], images: Images) -> list[Definition]:
    """One of each mirror pair, as far as they can be defined without their partners."""
    half: list[Definition] = []
    names: set[str] = set()
    by_name = {each.names[0]: each for each in pending}
    for each in pending:
        orbit = sorted(orbit_of(each.names[0], images))
        is_new = len(orbit) == 2 and names.isdisjoint(orbit) and known.isdisjoint(orbit)
        for name in orbit if is_new else ():
            if all(p in names or {p, images.get(p)} <= known for p in by_name[name].needs):
                half.append(by_name[name])
                names.add(name)
                break
        if not half:
            break
    return half


def _group(pending: Sequence[Definition], known: set[str], images: Images) -> list[Definition]:
    """The first definition, with its images and whatever else differs from it in little."""
    ready = {each.names[0]: each for each in pending if replace(each, demands=()).needs <= known}
    ready[pending[0].names[0]] = pending[0]

    def orbit(definition: Definition) -> list[Definition]:
        return [ready[name] for name in orbit_of(definition.names[0], images) if name in ready]

    group = orbit(pending[0])
    if _lists_in(group) > _MOST_LISTS or _is_tangled(group) or not _fit(group, known):
        return group[:1]
    for each in ready.values():
        if each not in group and len(larger := group + orbit(each)) <= _MOST_ALIKE:
            is_next = len(larger) < _MOST_ALIKE and pending[len(larger) - 1] in larger
            is_loose = len(orbit(each)) == len(orbit(group[0])) == 1 or {*larger} == {*pending[:3]}
            is_loose &= not _crosses(each, [*images][:3])
            if _lists_in(larger) <= 1 + (is_next and is_loose) and _fit(larger, known):
                group = larger
    return group


def _crosses(definition: Definition, corners: Sequence[str]) -> bool:
    """Two lines meet. Such pairs are hard to read from lists, unless one list is of sides."""
    are_named = all(isinstance(each, Name) for each in definition.phrase.slots)
    lines = definition.phrase.slots if definition.role == "crossing" and are_named else ()
    return bool(lines) and not any({*each.points} <= {*corners} for each in lines)


def _fit(group: Sequence[Definition], known: set[str]) -> bool:
    """Whether what is demanded of them can be said at once."""
    names = known.union(*(each.names for each in group))
    demands = [demand for each in group for demand in each.demands]
    is_short = len(demands) <= _MOST_ALIKE and all(each.is_formula for each in demands)
    chained = {name for each in group if each.demands for name in each.names}
    is_ready = all(each.needs <= names - chained for each in group)
    return is_ready and (is_short or not demands[1:])


def _lists_in(group: Sequence[Definition]) -> int:
    if len(group) == 1:
        return 0
    merged = joined([_spoken(each) for each in group])
    has_names = group[0].is_noun or "@" in group[0].phrase.template
    is_simple = not any((has_names and e.names[1:]) or e.phrase.list_count() for e in group)
    inflects = "|" in group[0].phrase.template
    if merged is None or not is_simple or not inflects:
        return _MOST_LISTS + 1
    is_free = group[0].phrase.template.startswith(AGREES_WITH_NAMES)
    return merged.list_count() or (0 if is_free else _MOST_LISTS + 1)


def _is_tangled(group: Sequence[Definition]) -> bool:
    """As "lines BO and CO meet the circles centred at F and E through B and C" is."""
    merged = joined([_spoken(each) for each in group]) if len(group) > 1 else None
    if not isinstance(merged, Phrase) or group[0].is_noun:
        return False
    return merged.list_count() == _MOST_LISTS and max(map(Part.list_count, merged.slots)) > 1


def _spoken(definition: Definition) -> Phrase:
    phrase = definition.phrase
    if phrase.template.startswith("{} <"):
        return replace(phrase, slots=(phrase.slots[0].as_subject(), *phrase.slots[1:]))
    return phrase


def _clause(group: Sequence[Definition]) -> Clause:
    first, names = group[0], tuple(name for each in group for name in each.names)
    demands = tuple(demand for each in group for demand in each.demands)
    if len(group) > 1:
        merged = joined([_spoken(each) for each in group])
        assert isinstance(merged, Phrase)
        is_respective = merged.list_count() > 0 and not merged.template.startswith("choose")
        return Clause(names, merged, first.is_noun, is_respective, demands)
    phrase = first.phrase
    is_meeting = phrase.template in (MEETING, SECOND_MEETING)
    if is_meeting and isinstance(pair := together(phrase.slots), Phrase):
        template = phrase.template.replace("<meets|meet> {}", "meet")
        return Clause(names, say(template, pair), is_noun=False)
    if phrase.template.startswith(COMMON_POINT):  # a name after a description would be misread
        both = sorted(phrase.slots[:2], key=lambda curve: not isinstance(curve, Name))
        first = replace(first, phrase=replace(phrase, slots=(*both, *phrase.slots[2:])))
    last = phrase.slots[-1] if phrase.template == MEETING and len(names) == 1 else None
    if isinstance(last, Phrase) and last.template in (PERPENDICULAR_AT, TANGENT_TO):  # "at D at C"
        return Clause(names, say("the intersection of {} and {}", *phrase.slots), is_noun=True)
    return Clause(names, _spoken(first), first.is_noun, demands=demands)


def _sentences(clauses: Sequence[Clause], style: Style) -> Iterator[Prose]:
    """Two short clauses of one kind share a sentence, and no two sentences open with "Let"."""
    groups: list[list[Clause]] = []
    feet = 0
    for clause in clauses:
        if clause.phrase.template == FOOT:
            if style.is_terse or feet:
                clause = clause._replace(phrase=replace(clause.phrase, template=_PROJECTION))
            feet += 1
        if groups and _can_join(groups[-1], clause, style):
            groups[-1].append(clause)
        else:
            groups.append([clause])
    follows_let = False
    for group in groups:
        pieces = _set_out(group, style, follows_let)
        follows_let = pieces[0] == "let "
        yield sentence(pieces)


def _can_join(group: Sequence[Clause], clause: Clause, style: Style) -> bool:
    whole = [*group, clause]
    if group[-1].demands or any(each.is_noun != clause.is_noun for each in group):
        return False
    if not clause.is_noun and not all(" at @" in each.phrase.template for each in whole):
        return False
    if sum(each.is_respective for each in whole) > 1 or len(whole) > 2 + style.is_terse:
        return False
    words = sum(piece.count(" ") for piece in _set_out(whole, style) if isinstance(piece, str))
    return words < _LONGEST_SENTENCE


def _set_out(group: Sequence[Clause], style: Style, follows_let: bool = False) -> list[str | Math]:
    items = []
    denotes = follows_let and not style.is_terse and len(group) == 1
    denotes = denotes and group[0].phrase.template.startswith("the ")
    for at, clause in enumerate(group):
        pieces = set_out(clause.phrase, clause.names, style.is_terse)
        if clause.is_noun:
            names = set_out(listed(clause.names))
            if denotes:
                pieces = ["denote by ", *names, " ", *pieces]
            elif at and (style.is_terse and len(clause.names) == 1):
                pieces = [*names, " ", *pieces]
            else:
                pieces = ["let ", *names, " be ", *pieces]
        pieces += [", respectively"] * clause.is_respective
        if clause.demands:
            pieces.append(", such that " if clause.is_respective else " such that ")
            pieces += in_a_row(set_out(each, (), style.is_terse) for each in clause.demands)
        items.append(pieces)
    return [*in_a_row(items, ", and ")]
