"""An author's words as phrases, which can be joined and reordered as those for points are."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tgfast.language.authored import MATH, Authored
from tgfast.language.curves import Circle, Line
from tgfast.report.statement import claims, suppositions
from tgfast.report.statement import curve_words as curves
from tgfast.report.statement import definitions as points
from tgfast.report.statement.authored import mentions
from tgfast.report.statement.phrases import ANY_POINT, Formula, Name, Part, Phrase, listed

CROSSING = "the intersection of {} and {}"
SECOND_CROSSING = "the second intersection of {} and {}"
CONTACT = "the point where {} touches {}"
CONTACTS = "the points where {} touches {}"
FREE_CIRCLE = "[a circle|circles]"

# From the English of the native language to a template. A hole may have the place of its slot, and
# a kind: that of a `Name`, `locus` for "line AB", `list`, or `formula`.
_NOUNS = {
    "the midpoint of {set}": points.MIDPOINT,
    "the foot of the perpendicular from {} to {}": points.FOOT,
    "the reflection of {locus} in {locus}": curves.REFLECTION,
    "the point diametrically opposite {} on {}": points.ANTIPODE,
    "the centre of {}": points.CENTRE,
    "the excentre of {} opposite {}": points.EXCENTRE,
    **{f"the {role} of {{}}": points.centre_template(role) for role in points.CENTRES},
    **{f"the {role} of triangle {{}}": points.centre_template(role) for role in points.CENTRES},
    "the isogonal conjugate of {} in triangle {}": points.CONJUGATE,
    CROSSING: CROSSING,
    SECOND_CROSSING: SECOND_CROSSING,
    **{CROSSING + f" {way} {{}}": CROSSING + f" {way} {{}}" for way in ("other than", "nearer to")},
    "an intersection of {} and {}": points.COMMON_POINT,
    CONTACT: CONTACT,
    "the points where {} touches {list} respectively": CONTACTS,
    "a point": ANY_POINT,
    "a point on {locus}": points.POINT_ON,
    "a point inside triangle {}": ANY_POINT + " inside triangle {}",
    "segment {set}": "[segment|segments] {}",
    "ray {exact}": "[ray|rays] {}",
    "the extension of {set} beyond {}": "the [extension|extensions] of {} beyond {}",
    "a line through {}": "[a line|lines] through {}",
    "the line through {} parallel to {}": curves.PARALLEL,
    "the line through {} perpendicular to {}": curves.PERPENDICULAR,
    "the altitude from {} to {}": curves.ALTITUDE,
    "the median from {} to {set}": curves.MEDIAN,
    "the symmedian from {} to {set}": "the [symmedian|symmedians] from {} to {}",
    "the perpendicular bisector of {set}": curves.MEDIATOR,
    "the bisector of angle {angle}": curves.BISECTOR.replace("@", "~internal"),
    "the external bisector of angle {angle}": curves.BISECTOR.replace("@", "external"),
    "the tangent to {1} at {0}": curves.TANGENT_AT,
    "the Euler line of triangle {}": "the Euler [line|lines] of ~[triangle|triangles] {}",
    "the radical axis of {} and {}": "the radical axis of {} and {}",
    "a circle": FREE_CIRCLE,
    "a circle through {list}": "a circle through {}",
    **dict.fromkeys(("circle {}", "the circle {}"), curves.CIRCUMCIRCLE),
    "the circumcircle of triangle {}": curves.CIRCUMCIRCLE,
    "the circumcircle of quadrilateral {}": curves.POLYGON_CIRCUMCIRCLE,
    "the incircle of triangle {}": curves.INCIRCLE,
    "the incircle of quadrilateral {}": curves.POLYGON_INCIRCLE,
    "the excircle of triangle {} opposite {}": curves.EXCIRCLE,
    **{
        f"the mixtilinear {kind} of triangle {{1}} in the angle at {{0}}": (
            f"the {{}}-mixtilinear [{kind}|{kind}s] of ~[triangle|triangles] {{}}"
        )
        for kind in ("incircle", "excircle")
    },
    "the nine-point circle of triangle {}": curves.NINE_POINT_CIRCLE,
    "the circle with diameter {set}": curves.ON_DIAMETER,
    "the circle about {} through {}": curves.CENTRED,
    "the arc {set} that does not contain {}": "the [arc|arcs] {} not containing {}",
    "the arc {set} that contains {}": "the [arc|arcs] {} containing {}",
    "arc {exact}": "the [arc|arcs] {}",
    **{
        f"the {s} arc {{set}} of {{}}": f"the {s} [arc|arcs] {{}} of {{}}"
        for s in ("minor", "major")
    },
}
_CLAIMS = {
    "{formula}": "{}",
    "{list} lie on one line": "{} are collinear",
    "{list} lie on one circle": "{} are concyclic",
    "{} is tangent to {}": claims.TANGENT,
    "{} is tangent to {} at {}": claims.TANGENT + " at {}",
    **{
        pattern: re.sub(r"\{\w+\}", "{}", pattern)
        for pattern in (
            *(
                f"{{list}} are {word}"
                for word in ("collinear", "concyclic", "concurrent", "coaxal")
            ),
            *("{list} have a common point", "{list} have a common point other than {}"),
            *("{} lies on {locus}", "{locus} passes through {}", "{locus} bisects segment {set}"),
            *("{locus} is parallel to {}", "{locus} is perpendicular to {}"),
            "{} is the midpoint of {set}",
            *("{locus} passes through a fixed point", "{locus} is tangent to a fixed circle"),
            "{locus} passes through a fixed point other than {list}",
            *("{} lies on a fixed line", "{} lies on a fixed circle", "{} is a fixed point"),
            "a fixed line or circle on which {} lies",
            *(suppositions.SAME_SIDE, suppositions.OPPOSITE_SIDES, "{} lies between {} and {}"),
            *("{exact} is convex", "triangle {} is acute", "triangle {} is scalene"),
            "{} lies inside {}",
        )
    },
}
_NOT = "it is not the case that "
_NEGATIVES = {
    " is ": " is not ",
    " are ": " are not ",
    " lies ": " does not lie ",
    " passes ": " does not pass ",
}
_HOLE = re.compile(r"\{(\d?)(\w*)\}")
_FORMULA = re.compile(f"{MATH}([^{MATH}]*){MATH}")
_RELATION = re.compile(" [=≠<>∥⟂] ")

_Reading = tuple[Part, int]  # with the place at which its words end


class AuthorPhrases:
    """Words that fit no template, or fit in two ways, give no phrase."""

    def __init__(self, authored: Authored, names: tuple[str, ...]) -> None:
        self._circles, self._points = authored.circles, names
        self._lines = [each for each in authored.curves if isinstance(each, Line)]
        self._curves = {
            each.name: Name((each.name,), "circle" if isinstance(each, Circle) else "line")
            for each in authored.curves
            if each.name
        }
        self.corners = self.verbatim(authored.sentences[0]).slots[0].points
        self.known: set[str] = set()  # the names that the sentences so far have given
        self._found: dict[tuple[str, int, str], list[_Reading]] = {}

    def noun(self, words: str) -> Phrase | None:
        found = self._whole(words, "")
        return found if isinstance(found, Phrase) else None

    def claims(self, words: str) -> list[Phrase]:
        found = self._whole(words, "claims")
        parts = () if found is None else (found,) if isinstance(found, Phrase) else found.slots
        phrases = [each for each in parts if isinstance(each, Phrase)]
        return phrases or [self._denial(words) or self._either(words) or self.verbatim(words)]

    def _denial(self, words: str) -> Phrase | None:
        denied = self._whole(words.removeprefix(_NOT), "claim") if words.startswith(_NOT) else None
        for verb, negative in _NEGATIVES.items():
            if isinstance(denied, Phrase) and denied.template.startswith("{}" + verb):
                return replace(denied, template=denied.template.replace(verb, negative, 1))
        return None

    def _either(self, words: str) -> Phrase | None:
        """Alternatives that differ only in their last part say the rest once."""
        read = [self._whole(each, "claim") for each in words.split(" or ")]
        phrases = [e for e in read if isinstance(e, Phrase) and e.template.endswith(" {}")]
        if len(phrases) < max(len(read), 2):
            return None
        first, *others = phrases
        if any((e.template, e.slots[:-1]) != (first.template, first.slots[:-1]) for e in others):
            return None
        template = first.template + ", {}" * (len(others) - 1) + " or {}"
        return Phrase(template, (*first.slots, *(each.slots[-1] for each in others)))

    def verbatim(self, words: str) -> Phrase:
        formulas = (Formula(text, self.names_in(text)) for text in _FORMULA.findall(words))
        return Phrase(_FORMULA.sub("{}", words), (*formulas,))

    def names_in(self, formula: str) -> tuple[str, ...]:
        if formula in self._curves:
            return (formula,)
        return tuple(p for each in mentions(MATH + formula, self._points) for p in each.points)

    def _whole(self, words: str, kind: str) -> Part | None:
        self._found.clear()  # more names may be known by now
        found = {part for part, end in self._read(words, 0, kind) if end == len(words)}
        return found.pop() if len(found) == 1 else None

    def _read(self, words: str, at: int, kind: str) -> list[_Reading]:
        if (place := (words, at, kind)) not in self._found:
            self._found[place] = [*self._readings(*place)]
        return self._found[place]

    def _readings(self, words: str, at: int, kind: str) -> Iterator[_Reading]:
        found = _FORMULA.match(words, at)
        if (
            kind == "list"
            and found
            and {*(names := found[1].split(", "))} <= {*self._points}
            and names[1:]
        ):
            yield listed(names), found.end()
        if kind in ("list", "claims"):
            yield from self._lists(words, at, "claim" * (kind == "claims"))
            return
        if kind == "claim":
            yield from self._by_table(_CLAIMS, words, at)
            return
        start = at + len("line ") * words.startswith("line ", at)
        if found := _FORMULA.match(words, start):
            if part := self._name(found[1], kind):
                yield part, found.end()
        elif kind != "formula":
            for phrase, end in self._by_table(_NOUNS, words, at):
                yield self._plainest(phrase, words[at:end]), end

    def _lists(self, words: str, at: int, kind: str) -> Iterator[_Reading]:
        pending: list[tuple[list[Part], int, bool]] = [([], at, False)]
        while pending:
            items, start, is_last = pending.pop()
            for part, end in self._read(words, start, kind):
                yield listed([*items, part]), end
                for link in () if is_last else (", ", " and "):
                    if words.startswith(link, end):
                        pending.append(([*items, part], end + len(link), link != ", "))

    def _by_table(
        self, table: Mapping[str, str], words: str, at: int
    ) -> Iterator[tuple[Phrase, int]]:
        for pattern, template in table.items():
            head, *holes = _HOLE.split(pattern)
            ways = [(dict[int, Part](), at + len(head))] * words.startswith(head, at)
            for number, (place, kind, tail) in enumerate(zip(*[iter(holes)] * 3, strict=True)):
                ways = [
                    (slots | {int(place or number): part}, end + len(tail))
                    for slots, start in ways
                    for part, end in self._read(words, start, kind)
                    if words.startswith(tail, end)
                ]
            for slots, end in ways:
                yield Phrase(template, tuple(slots[key] for key in sorted(slots))), end

    def _name(self, text: str, kind: str) -> Part | None:
        names = self.names_in(text)
        if kind == "formula":
            return Formula(text, names) if _RELATION.search(text) else None
        if not names or "".join(names) != re.sub("[ ()]", "", text):
            return None
        match kind, names:
            case "angle", (a, vertex, b):
                return Name((min(a, b), vertex, max(a, b)), "angle")
            case "exact", _:
                return Name(names)
            case ("set", (_, _)) | (_, (_, _, _)):
                return Name(names, "set")
        name = self._curves.get(text) or Name(names, "line" if len(names) == 2 else "exact")
        return name.as_locus() if kind == "locus" and len(names) == 2 else name

    def _plainest(self, phrase: Phrase, words: str) -> Part:
        """The usual words for the same thing. An arc says which circle it is on."""
        match phrase:
            case Phrase(points.CENTRE, (Phrase(curves.CIRCUMCIRCLE, triangle),)):
                return Phrase(points.centre_template("circumcentre"), triangle)
            case Phrase(curves.PERPENDICULAR, (Name((point,)), Name(span) as base)):
                if sorted(phrase.points) == sorted(self.corners):
                    return replace(phrase, template=curves.ALTITUDE)
                lines = (e for e in self._lines if (e.name,) == span or e.issuperset(span))
                if point in span or any(point in each for each in lines):
                    return Phrase(curves.PERPENDICULAR_AT, (base, Name((point,))))
            case Phrase(template, (ends, *rest)) if template.startswith("the [arc|arcs] {}"):
                own = Phrase(curves.CIRCUMCIRCLE, (Name(phrase.points, "set"),))
                slots = (ends, self._as_circle(own, words), *rest)
                return Phrase(template.replace("{}", "{} of {}", 1), slots)
        return self._as_circle(phrase, words)

    def _as_circle(self, phrase: Phrase, words: str) -> Part:
        """A circle goes by the author's name for it, or by the quadrilateral that is on it."""
        rim = {*phrase.points} if phrase.template == curves.CIRCUMCIRCLE else {words}
        same = (each for each in self._circles.values() if rim <= {*each.through})
        circle = self._circles.get(words) or next(same, None)
        if circle and circle.name in self.known:
            return self._curves[circle.name]
        if phrase.template in (curves.CIRCUMCIRCLE, curves.POLYGON_CIRCUMCIRCLE):
            circle = circle or Circle(phrase.points)
            if len(self.corners) == 4 and {*self.corners} <= {*circle.through}:
                phrase = Phrase(curves.POLYGON_CIRCUMCIRCLE, (Name(self.corners),))
        return replace(phrase, circle=circle if circle and circle.through else None)
