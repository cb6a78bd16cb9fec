"""Reasons as parts of speech: how several are listed, and how they lead up to what they give."""

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from tgfast.report.document import Math, Prose, Reference, in_a_row, plain

SHOWN = "{}, from above"
CYCLIC = "{} is cyclic"
ON_CIRCLE = "{} lie on {}"
MIDPOINT = "{} is the midpoint of {}"
HYPOTENUSE = "{} is the midpoint of the hypotenuse of {}"
BISECTS = "{} bisects {}"
AXIS = "{} is the perpendicular bisector of {}"
ON_AXIS = "{} lies on the perpendicular bisector of {}"
TANGENT = "{} is tangent to {}"
DIAMETER = "{} is a diameter of {}"
INSCRIBED = "inscribed angles in {}"
POWER = "the power of {} with respect to {}"
SINES = "the law of sines in {}"
RATIO_LEMMA = "the ratio lemma in {}"
CENTRE = "{} is the circumcentre of {}"
NAMED_CENTRE = "{} is the centre of {}"
ANGLE_SUM = "the angle sum in {}"
_LINKS = ("so", "hence", "thus")
# For reasons of one kind that share their words: if their first slots differ, and if they agree.
_SHARED = {
    SHOWN: (SHOWN, ""),
    CYCLIC: ("{} are cyclic", ""),
    MIDPOINT: ("{} are the midpoints of {}", "{} is the midpoint of both {}"),
    BISECTS: ("{} bisect {}", ""),
    AXIS: ("{} are the perpendicular bisectors of {}", AXIS),
    ON_AXIS: ("{} lie on the perpendicular bisector of {}", ""),
    TANGENT: ("{} are tangent to {}", TANGENT),
    "{} is a parallelogram": ("{} are parallelograms", ""),
    HYPOTENUSE: (
        "{} are the midpoints of the hypotenuses of {}",
        "{} is the midpoint of the common hypotenuse of {}",
    ),
    "{} is a midline of {}": ("{} are midlines of {}", ""),
    INSCRIBED: (INSCRIBED, ""),
    POWER: ("the powers of {} with respect to {}", POWER),
    CENTRE: ("{} are the circumcentres of {}", "{} is the circumcentre of both {}"),
    NAMED_CENTRE: ("{} are the centres of {}", ""),
    "{} is the centre of the equilateral {}": ("{} are the centres of the equilateral {}", ""),
    ANGLE_SUM: ("the angle sums in {}", ""),
    SINES: (SINES, ""),
    RATIO_LEMMA: (RATIO_LEMMA, ""),
}


class Reason(NamedTuple):
    """A clause that can follow "since", or a noun that can follow "by"."""

    template: str
    slots: tuple[Prose, ...]
    is_noun: bool = False
    is_silent: bool = False  # the link itself says it
    aside: Prose = ()  # why it holds
    steps: frozenset[int] = frozenset()  # the asserted ones that it only repeats
    claims: tuple[int, ...] = ()  # the numbers of those that it rests on
    is_sequel: bool = False  # whether it follows from those claims, and is not one of them

    @property
    def words(self) -> Prose:
        parts = zip_longest(
            ([each] for each in self.template.split("{}")), self.slots, fillvalue=()
        )
        return tuple(filter(None, chain.from_iterable(chain.from_iterable(parts))))

    def because(self, others: Sequence["Reason"]) -> "Reason":
        """Its own claims stand for theirs."""
        why = listed([each._replace(claims=(), aside=()) for each in others])
        return self._replace(aside=("as ", *why)) if others else self


def as_reason(words: Prose) -> Reason:
    """A clause, in parts that several may share."""
    if len(words) == 2 and (template := f"{{}}{words[1]}") in _SHARED:
        return Reason(template, (words[:1],))
    if words[1:2] == (" is tangent to ",) or (len(words) == 3 and isinstance(words[1], str)):
        return Reason(f"{{}}{words[1]}{{}}", (words[:1], words[2:]))
    return clause(words)


def clause(words: Prose) -> Reason:
    return Reason("{}", (words,))


def noun(words: Prose) -> Reason:
    return Reason("{}", (words,), is_noun=True)


def distinct(reasons: Iterable[Reason]) -> list[Reason]:
    """`AB = AC` is `AC = BA`."""
    found: dict[object, Reason] = {}
    for reason in reasons:
        sides = plain(reason.words).split(" = ")
        is_short = len(sides) == 2 and not any(" " in side or side[0] in "∡∠" for side in sides)
        found.setdefault(frozenset(str(sorted(s)) if is_short else s for s in sides), reason)
    middles = {each.slots[0] for each in found.values() if each.template == HYPOTENUSE}
    return [e for e in found.values() if e.template != MIDPOINT or e.slots[0] not in middles]


def without(reasons: Sequence[Reason], words: Prose, setting: Prose = ()) -> list[Reason]:
    """No clause is its own reason, and a given circle that a lemma's `setting` names is none."""
    found, start = [], plain(words).replace(" both", "")
    for each in reasons:
        is_part = start.startswith(plain(each.words) + " and")
        if each.template == MIDPOINT:
            is_part |= start.startswith(HYPOTENUSE.format(plain(each.slots[0]), ""))
        elif each.template == ON_CIRCLE:
            is_part |= not each.steps and each.slots[1][0] in (*setting, *words)
        found += [each] * bool(each.aside or each.claims or not is_part)
        if words and each.aside == ("as ", *words):
            found[-1] = each._replace(aside=())
    others = [plain(each.words) for each in found if each.template == "{}" and not each.steps]
    return [e for e in found if not any(text.endswith(" and " + plain(e.words)) for text in others)]


def _merged(reasons: Sequence[Reason]) -> list[Reason]:
    groups: dict[object, list[Reason]] = {}
    for reason in reasons:
        can_share = reason.template in _SHARED and not reason.aside
        groups.setdefault(reason.template if can_share else reason, []).append(reason)
    found = []
    for first, *others in groups.values():
        columns = [
            [*dict.fromkeys(c)] for c in zip(first.slots, *(e.slots for e in others), strict=True)
        ]
        template = _SHARED[first.template][len(columns[0]) == 1] if others else ""
        if first.template == AXIS and len(columns[0]) == 2 > len(columns[1]):
            template = "both {} are the perpendicular bisector of {}"
        if template and all(len(column) in (1, len(others) + 1) for column in columns):
            claims = tuple(number for each in (first, *others) for number in each.claims)
            slots = tuple(map(_row, columns))
            found.append(first._replace(template=template, slots=slots, claims=claims))
        else:
            found += [first, *others]
    return found


def _row(items: Sequence[Prose]) -> Prose:
    if len(items) > 1 and all(item[0] == "circle " for item in items):
        return ("circles ", *in_a_row(item[1:] for item in items))
    return in_a_row(items)


def listed(reasons: Sequence[Reason], separator: str = "") -> Prose:
    """A claim is cited once, and so is an aside."""
    items, seen, merged = [], set[int](), _merged(reasons)
    for at, reason in enumerate(merged):
        claims: list[Prose] = [(Reference(n),) for n in sorted(set(reason.claims) - seen)]
        claims = [("by ", *in_a_row(claims))] if claims and reason.is_sequel else claims
        is_last = all(each.aside != reason.aside for each in merged[at + 1 :])
        is_last &= all(reason.aside != ("as ", *each.words) for each in merged)
        asides = [*filter(None, [reason.aside * is_last]), *claims]
        items.append((*reason.words, *((" (", *in_a_row(asides, ", "), ")") if asides else ())))
        seen.update(reason.claims)
    if separator:
        return tuple(part for item in items for part in (separator, *item))[1:]
    is_nested = any(" and " in plain(each.words) for each in merged)
    return in_a_row(items, ", and " if is_nested else " and ")


def is_formula(words: Prose) -> bool:
    """Whether it begins with one, so that it can follow "we have"."""
    return isinstance(words[0], Math) and any(sign in words[0].text for sign in "=∥⟂∼≅")


def that(words: Prose) -> str:
    """What keeps the first name of a clause apart from the last of the clause before."""
    if isinstance(words[0], str):
        return ""
    is_list = ", " in words[0].text or words[1:2] == (", ",)
    return "the points " if is_list else "we see that "


def reasoned(reasons: Sequence[Reason], words: Prose, follows: bool = False) -> Prose:
    """A clause after its reasons, of which there is one at least. It may also `follow` from the
    sentence before.
    """
    clauses, nouns = ([r for r in reasons if r.is_noun == kind] for kind in (False, True))
    are_formulas = all(len(each.words) == 1 for each in clauses)
    we_have, we_get = (
        ("we have ", "we get ") if is_formula(words) else (that(words), "we see that ")
    )
    gives = "gives " if is_formula(words) else "shows that "
    since = "as " if follows and not any(each.aside for each in clauses) else "since "
    if not nouns:
        if follows and are_formulas:
            return ("together with ", *listed(clauses), f", this {gives}", *words)
        if follows:
            return (since, *listed(clauses), ", it follows that ", *words)
        return ("since ", *listed(clauses), ", ", we_have, *words)
    if not clauses:
        comma = " " if plain(nouns[-1].words).endswith(",") else ", "
        is_run_on = not is_formula(words) and isinstance(words[0], Math)
        is_run_on &= isinstance(nouns[-1].words[-1], Math)
        return ("so " * follows, "by ", *listed(nouns), comma, we_have * is_run_on, *words)
    if all(each.template == INSCRIBED for each in nouns) and is_formula(words):
        return (since, *listed(clauses), ", ", *listed(nouns), " give ", *words)
    if are_formulas and len(reasons) == 2:
        return ("using ", *listed([*clauses, *nouns]), ", ", we_get, *words)
    return (since, *listed(clauses), ", it follows from ", *listed(nouns), " that ", *words)


def varied(words: Prose) -> Prose:
    """No sentence says "so" twice, nor "hence"."""
    used, found = set[str](), list[str | Math]()
    for part in filter(None, words):
        link = part.strip(", ").removeprefix("and ") if isinstance(part, str) else ""
        if link in _LINKS and link in used:
            link = next((each for each in _LINKS if each not in used), link)
            part = "and " + link + " " if found[-1] == ", " else f", and {link} "
        used.add(link)
        found.append(part)
    return tuple(found)


def with_have(conclusion: Prose) -> Prose:
    """`A, so B` as it follows "since"."""
    at = conclusion.index(", so ")
    rest = conclusion[at + 1 :]
    return (*conclusion[:at], ", we have " if is_formula(rest) else ", " + that(rest), *rest)
