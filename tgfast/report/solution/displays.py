"""A chain in type: inside its sentence if it is short, and else set out with a reason a line."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tgfast.report.document import Link, Math, Prose, Reference, in_a_row, plain
from tgfast.report.solution.argument import Argument
from tgfast.report.solution.chain import Chain
from tgfast.report.solution.equalities import Offer
from tgfast.report.solution.fact_kinds import bisected, kind_of, tables_of
from tgfast.report.solution.grounds import Grounds
from tgfast.report.solution.labels import run
from tgfast.report.solution.notation import Notation
from tgfast.report.solution.ordinary_angles import LETTERS
from tgfast.report.solution.reasons import CENTRE, ON_AXIS, SHOWN, Reason, distinct, listed, noun
from tgfast.report.solution.regroupings import Polygon
from tgfast.report.solution.roles import Role, Roles

_MOST_REASONS, _MOST_IF_TERSE = 2, 3  # of a chain inside a sentence
_LONGEST_INLINE = 84  # characters
_MOST_SHARED = 2  # reasons of equations that share a sentence
_LONGEST_SHARED = 90  # characters of their formulas
_LONGEST_ROW, _WIDEST = 52, 58  # of a display, if it has several links; and with its left side


class Equation(NamedTuple):
    """The `formula` stands inside a sentence, and the `display` below one."""

    reasons: list[Reason]
    formula: Prose = ()
    display: tuple[Link, ...] = ()
    ends: tuple[str, str] = ("", "")
    combines: int = 0  # how many of the equations before it are multiplied or added to give it
    verb: str = ""
    is_sequel: bool = False  # whether it uses the equations before it


class _Link(NamedTuple):
    text: str
    offers: list[Offer]
    polygons: Sequence[Polygon] = ()
    renamed: str = ""  # the link before, with its angles as this one's reasons name them


def equations_of(
    chain: Chain, argument: Argument, grounds: Grounds, notation: Notation
) -> list[Equation]:
    """If it shows a premise in another form, it ends on that premise."""
    if chain.is_listed:
        return [*_listed(chain, grounds, notation)]
    is_premise = chain.fact and not argument.test and kind_of(chain.fact) in ("para", "perp")
    if chain.fact and is_premise and chain.is_of_lines:
        if not grounds.is_new(chain.fact):
            return [Equation([], notation.fact(chain.fact))]
        found = [reason for offer in chain.offers for reason in grounds.of_offer(offer)]
        return [
            Equation(distinct(found + grounds.of_lines(chain.known)), notation.fact(chain.fact))
        ]
    if chain.fact and kind_of(chain.fact) == "cong" and _is_one_proportion(chain):
        found = [reason for offer in chain.offers for reason in grounds.of_offer(offer, False)]
        return [Equation(distinct(found), notation.fact(chain.fact))]
    lemmas = [each for lemma in chain.lemmas for each in _lemma(lemma, grounds, notation)]
    own = _chained(chain, argument.factor, grounds, notation)
    own = own._replace(is_sequel=bool(lemmas))
    if chain.fact and is_premise and lemmas and len(chain.lines) < 4 and not own.display:
        return [*lemmas, own._replace(formula=notation.fact(chain.fact))]
    if chain.fact and is_premise and own.display:
        return [*lemmas, own, Equation([], notation.fact(chain.fact), combines=1)]
    is_detour = chain.fact and kind_of(chain.fact) == "cong" and "/" in own.ends[0]
    if chain.fact and is_detour and argument.test != (chain.fact,) and own.ends[1] != "1":
        return [*lemmas, own, Equation([], notation.fact(chain.fact), combines=1)]
    if chain.fact and is_premise and (kind_of(chain.fact) == "para" or chain.sides.right.terms):
        own = own._replace(formula=(*own.formula, ", that is, ", *notation.fact(chain.fact)))
    return [*lemmas, own]


def _is_one_proportion(chain: Chain) -> bool:
    """Whether two lengths are equal as their like in a similar triangle are: no chain to 1."""
    sizes = sorted(len(o.form.left.terms + o.form.right.terms) for o in chain.offers)
    is_one = chain.sides.left.table == "log" and not chain.sides.right.terms
    return is_one and sizes in ([2, 4], [2, 2, 4]) and "sin" not in str(chain.lines[1].expression)


def _lemma(chain: Chain, grounds: Grounds, notation: Notation) -> list[Equation]:
    """Equal angles at a transversal are used as the parallels or the right angle that they show."""
    own = _chained(chain, 1, grounds, notation)
    if not (words := notation.of_two_lines(chain.sides)):
        return [own]
    if own.display:
        return [own, Equation([], words, combines=1)]
    return [own._replace(formula=(*own.formula, ", that is, ", *words))]


def _chained(chain: Chain, factor: int, grounds: Grounds, notation: Notation) -> Equation:
    expressions = [e for line in chain.lines for e in (line.renamed, line.expression) if e]
    written = iter(notation.chain(expressions, factor))
    pairs = [(next(written) if line.renamed else "", next(written)) for line in chain.lines]
    renamed, texts = ([*each] for each in zip(*pairs, strict=True))
    links = _without_repeats(chain, texts, renamed, notation)
    is_product = not any("/" in text for text in texts)
    each = [
        distinct(r for offer in link.offers for r in grounds.of_offer(offer, is_product=is_product))
        for link in links[1:]
    ]
    known, ends = grounds.of_lines(chain.known), (texts[0], texts[-1])
    texts = [link.text for link in links]
    told = [
        reason
        for at, reasons in enumerate(each)
        for each in reasons
        if each.template != SHOWN
        for reason in _if_needed(each, links[at].text, links[at + 1], notation, len(links) > 2)
    ]
    if len(texts) == 3 and texts[1] == "90°":
        texts = [texts[0], texts[2], texts[1]]
    told, shapes = distinct(told), [grounds.labels.polygons(link.polygons) for link in links[1:]]
    is_easy = _is_easy(chain, told, known, notation.is_terse)
    if not notation.is_terse:
        is_easy |= sum(map(bool, each)) < 2 and len(texts) < 4  # they serve the one link
        if any(shapes):  # one exterior angle needs no word
            is_easy &= len(chain.offers) + sum(map(len, shapes)) <= _MOST_REASONS
    if is_easy and len(" = ".join(texts)) <= _LONGEST_INLINE:
        return Equation(distinct(told + known), (Math(" = ".join(texts)),), ends=ends)
    roles = notation.arguer.roles
    each = [
        [_beside(r, links[at].text, links[at + 1].text, links[at + 1].offers, roles) for r in own]
        for at, own in enumerate(each)
    ]
    if not notation.is_terse:
        each = [own + more for own, more in zip(each, shapes, strict=True)]
    return Equation(known, display=tuple(_rows(links, each, notation)), ends=ends)


def _beside(
    reason: Reason, before: str, after: str, offers: Sequence[Offer], roles: Roles
) -> Reason:
    """A line is not its own reason."""
    if reason.aside or sorted(plain(reason.slots[0])) != sorted(f"{before} = {after}"):
        return reason
    if reason.claims:
        return noun(in_a_row((Reference(number),) for number in reason.claims))
    if [roles.of[index] for offer in offers for index in offer.sources] == [Role.GIVEN]:
        return noun(("given",))
    return noun(("from above",)) if reason.steps or reason.template == SHOWN else reason


def _is_easy(chain: Chain, told: Sequence[Reason], known: Sequence[Reason], is_terse: bool) -> bool:
    """Whether a reader can tell which of the reasons before a chain serves which of its links."""
    said = [each for each in told if not each.is_silent]
    has_sums = any(line.expression.terms[1:] for line in chain.lines)
    if is_terse:
        is_few = len(said) <= _MOST_IF_TERSE and len(said) + len(chain.offers) <= 2 * _MOST_IF_TERSE
        return is_few if has_sums else len(said) <= _MOST_IF_TERSE + 1
    if chain.is_row and len(plain(listed(said))) <= _LONGEST_ROW:
        return True
    if chain.lemmas and len(chain.offers) > 2:
        return False
    is_mixed = len({each.is_noun for each in said}) > 1 and chain.sides.left.table != "log"
    is_few = len(said) + bool(known) <= _MOST_REASONS and not is_mixed
    return is_few and len(chain.offers) <= _MOST_REASONS + 1


def _without_repeats(
    chain: Chain, texts: Sequence[str], renamed: Sequence[str], notation: Notation
) -> list[_Link]:
    """Letters for the angles of a triangle may make a link with a bisector needless."""
    links, waiting = [_Link(texts[0], [])], list[Offer]()
    for at, (text, line) in enumerate(zip(texts[1:], chain.lines[1:], strict=True), start=1):
        seen = [link.text for link in links]
        if _is_padded(chain, at):
            waiting += line.offers
        elif text not in seen or texts[0] == texts[-1]:
            start = renamed[at] * (renamed[at] not in (*seen, text) and not waiting)
            links.append(_Link(text, [*waiting, *line.offers], line.polygons, start))
            waiting = []
        elif text != seen[-1]:
            del links[seen.index(text) + 1 :]
        else:
            facts = notation.arguer.roles.facts
            has_letters = not set(text).isdisjoint(LETTERS)
            waiting += (
                o for o in line.offers if not (has_letters and bisected(facts[o.sources[0]]))
            )
    links[-1].offers.extend(waiting)
    return links


def _is_padded(chain: Chain, at: int) -> bool:
    """Whether this line only adds to one angle terms whose sum is zero, which the next one uses."""
    before, line, *rest = chain.lines[at - 1 :]
    own, known = line.expression.terms, before.expression.terms
    is_padded = len(known) == 1 < len(own) and known[0] in own and len(line.offers) == 1
    return (
        is_padded and bool(rest) and len(rest[0].offers) < 2 and len(rest[0].expression.terms) < 4
    )


def _if_needed(
    reason: Reason, before: str, link: _Link, notation: Notation, is_inner: bool
) -> list[Reason]:
    """A right angle that the statement gives needs no reason, and a link is not its own.

    If it `is_inner`, it is one of several links.
    """
    roles, (offer, *others) = notation.arguer.roles, link.offers
    if others or reason.aside:
        return [reason]
    if "90°" in (before, link.text) and not offer.law and " " not in before + link.text:
        return [reason] * (roles.of[offer.sources[0]] != Role.GIVEN)
    if reason.template == CENTRE and not is_inner and (before + link.text).isalnum():
        return [reason._replace(is_silent=True)]  # two radii
    if sorted(plain(reason.words)) == sorted(f"{before} = {link.text}"):
        if is_inner and (on := roles.on_bisector(offer.sources[0])):
            return [Reason(ON_AXIS, (run(on[0]), run(*notation.line(*on[1:]))))]
        claims = [noun((Reference(number),)) for number in reason.claims]
        return claims or [reason._replace(is_silent=True)]
    return [reason]


def _rows(
    links: Sequence[_Link], reasons: Sequence[list[Reason]], notation: Notation
) -> list[Link]:
    """A line has the reasons of one link. Those that need none join it, if there is room."""
    rows: list[tuple[str, list[Offer], list[Reason]]] = []
    room = min(_LONGEST_ROW, _WIDEST - len(links[0].text))
    for at, (link, own) in enumerate(zip(links[1:], reasons, strict=True), start=1):
        text = f"= {link.text}"
        last, offers, said = rows[-1] if rows else ("", [], [])
        is_closing = at + 1 == len(links) or len(link.text) < len(links[at - 1].text)
        is_joined = not own and (is_closing or notation.is_terse) if said else bool(rows)
        if is_joined and len(last + text) < (room if own or link.text[4:] else _WIDEST):
            rows[-1] = (f"{last} {text}", offers + link.offers, said + own)
            continue
        if link.renamed and len(link.renamed + text) + 3 < room and not notation.is_terse:
            text = f"= {link.renamed} {text}"
        rows.append((text, link.offers, own))
    facts = notation.arguer.roles.facts
    return [
        Link(
            () if at else (Math(links[0].text),),
            (Math(text),),
            listed(said, "; ") or ("regrouping",) * (not notation.is_terse and " + " in text),
            tuple(facts[index] for offer in offers for index in offer.sources),
        )
        for at, (text, offers, said) in enumerate(rows)
    ]


def _listed(chain: Chain, grounds: Grounds, notation: Notation) -> Iterator[Equation]:
    """A few equal lengths, equal sines and earlier equations are only mentioned at the end."""
    roles, facts = notation.arguer.roles, notation.arguer.roles.facts
    major = [
        offer
        for offer in chain.offers
        if sum(len(side.terms) for side in offer.form) > 2
        and (
            offer.law
            or roles.is_passing_theorem(offer.sources[0])
            or not tables_of(facts[offer.sources[0]])
        )
    ]
    if len(major) > 2 and len(chain.offers) - len(major) > _MOST_IF_TERSE and not notation.is_terse:
        major = chain.offers
    minor = [r for offer in chain.offers if offer not in major for r in grounds.of_offer(offer)]
    if len(major) > 2:
        rows = (
            Link(
                (Math(str(offer.form.left)),),
                (Math(f"= {offer.form.right}"),),
                listed(
                    [
                        _beside(r, str(offer.form.left), str(offer.form.right), [offer], roles)
                        for r in grounds.of_offer(offer)
                    ],
                    "; ",
                ),
                tuple(facts[index] for index in offer.sources),
            )
            for offer in major
        )
        yield Equation([], display=tuple(rows))
    else:
        yield from (Equation(grounds.of_offer(o), (Math(str(o.form)),)) for o in major)
    left, right = map(str, chain.sides)
    yield Equation(
        distinct(minor + grounds.of_lines(chain.known)),
        (Math(f"{left} = {right}"),),
        ends=(left, right),
        combines=len(major),
        verb="combining"
        if chain.is_weighted
        else "multiplying"
        if chain.sides.left.table == "log"
        else "adding",
    )


def shared(equations: Sequence[Equation], is_terse: bool) -> list[Equation]:
    """Short equations with the same reasons stand in one sentence. If it `is_terse`, with few."""
    groups: list[list[Equation]] = []
    for each in equations:
        is_ordered = is_terse or any(e.combines or e.is_sequel for e in equations)
        earlier = groups[-1:] if is_ordered else groups
        if group := next((g for g in earlier if _can_share([*g, each], is_terse)), None):
            group.append(each)
        else:
            groups.append([each])
    return [
        group[-1]._replace(
            reasons=distinct(reason for each in group for reason in each.reasons),
            formula=in_a_row(each.formula for each in group),
        )
        for group in groups
    ]


def _can_share(group: Sequence[Equation], is_terse: bool) -> bool:
    count = _count(distinct(reason for each in group for reason in each.reasons))
    counts = [_count(each.reasons) for each in group]
    is_few = count <= max(_MOST_SHARED, *counts) if is_terse else count == min(counts)
    length = sum(len(plain(each.formula)) for each in group)
    is_short = length <= _LONGEST_SHARED + 30 * (count < 2)
    return is_few and is_short and not any(e.display or e.combines or e.is_sequel for e in group)


def _count(reasons: Sequence[Reason]) -> int:
    return sum(not each.is_silent for each in reasons)
