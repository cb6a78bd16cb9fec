"""Clauses with logic in them, and goals that ask for a value or for something fixed.

Each such goal is a case by itself, so that what it supposes touches no other goal.
"""

from collections.abc import Callable, Sequence

from tgfast.language.action_checks import name_key
from tgfast.language.authored import (
    BY_POSITIONS,
    Alternatives,
    Fixed,
    Reading,
    Sought,
    Split,
    listed,
    math,
)
from tgfast.language.errors import InputError
from tgfast.language.facts import Question
from tgfast.language.formats.native.expressions import TURN_WORDS, ExpressionReader
from tgfast.language.formats.native.signatures import curve_of
from tgfast.language.formats.native.statements import Said, negation, read_all
from tgfast.language.formats.native.terms import TermReader
from tgfast.language.formats.native.tokens import Cursor, is_points, split_word
from tgfast.language.lowering import lengths, moving, quantities
from tgfast.language.lowering.draft import Curve, Draft
from tgfast.language.lowering.wording import clause, mention
from tgfast.language.names import spelled
from tgfast.language.polynomials import Quotient, atoms_of, degree_of

MOVING: dict[str, tuple[Fixed, str]] = {
    "constant": ("constant", "{} is constant"),
    "fixed_point": ("point", "{} passes through a fixed point"),
    "fixed_line": ("line", "{} lies on a fixed line"),
    "fixed_circle": ("circle", "{} lies on a fixed circle"),
    "locus": ("locus", "a fixed line or circle on which {} lies"),
}
# What a fixed object may be made by. Each exists in all figures but the degenerate ones, so that
# naming it does not narrow the statement.
_TOTAL = {
    *("midpoint", "foot", "reflect", "circumcenter", "orthocenter", "incenter", "excenter"),
    *("centroid", "center", "parallelogram", "translate", "intersectlineline", "pole"),
    *("line", "circle", "parallel", "perpendicular", "arc", "without"),
    *("distance", "radius", "angle", "sqrt"),
}


class Decisions:
    """Hands out the entries of a reading, and notes the first thing that it leaves open."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.used = reading, 0
        self.pending: Split | Alternatives | Sought | None = None
        self.preface: list[str] = []
        self.answers: list[str] = []
        self.suppositions: list[str] = []  # what sets this case apart

    def next(self, wanted: Callable[[], Split | Alternatives | Sought]) -> str | None:
        if self.used == len(self.reading):
            self.pending = self.pending or wanted()
            return None
        self.used += 1
        return self.reading[self.used - 1]

    def case(self, count: int) -> int | None:
        return _number(self.next(lambda: Split(count)), count) if count > 1 else 0


def _number(text: str | None, count: int) -> int | None:
    if text is not None and text not in map(str, range(1, count + 1)):
        raise InputError(f"the reading must name one of {count} cases")
    return None if text is None else int(text) - 1


def alternatives(cursor: Cursor) -> list[Cursor]:
    if cursor.at_call() and cursor.peek().keyword == "isosceles":
        corners = [
            p
            for word in cursor.names()[1:]
            if is_points(word, cursor.known)
            for p in split_word(word, cursor.known)
        ]
        if len(corners) != 3 or not cursor.rest().endswith(")") or cursor.rest().count("(") > 1:
            raise InputError("`isosceles(ABC)` stands alone in its clause")
        pairs = ([spelled(corners[at - step]) for step in (0, 1, 0, 2)] for at in range(3))
        return [Cursor("cong({} {}, {} {})".format(*pair), cursor.known) for pair in pairs]
    return cursor.split("or")


def words_of(saids: Sequence[Said]) -> str:
    return listed(said.words for said in saids)


def assumed(cursor: Cursor, draft: Draft, decisions: Decisions) -> tuple[list[Said], str]:
    """What is assumed in this case, and the words for all the cases."""
    options = alternatives(cursor)
    number = decisions.case(len(options))
    read = [
        read_all(each, draft if at == number else draft.trial()) for at, each in enumerate(options)
    ]
    if options[1:] and number is not None:
        decisions.suppositions.append(words_of(read[number]))
        decisions.preface.append(f"In this case {words_of(read[number])}.")
    draft.is_lowered |= bool(options[1:])
    return [] if number is None else read[number], " or ".join(map(words_of, read))


def claimed(cursor: Cursor, draft: Draft, decisions: Decisions) -> tuple[list[Said], str]:
    """What is to be shown under this reading, and the words for the whole claim."""
    options = alternatives(cursor)
    if not options[1:]:
        return (saids := read_all(cursor, draft)), words_of(saids)
    text, _, otherwise = (decisions.next(lambda: Alternatives(len(options))) or "").partition(" ")
    number, draft.is_lowered = _number(text or None, len(options)), True
    if otherwise not in ("", "otherwise"):
        raise InputError("the reading must name one of the alternatives")
    read = [
        read_all(each, draft if at == number or otherwise else draft.trial())
        for at, each in enumerate(options)
    ]
    others = [saids for at, saids in enumerate(read) if at != number]
    for saids in others if otherwise else ():
        draft.suppose(negation(Said([each for said in saids for each in said.statements], "")))
    if number is not None:
        where = f"Unless {' or '.join(map(words_of, others))}, we" if otherwise else "We"
        decisions.preface.append(f"{where} show that {words_of(read[number])}.")
    return [] if number is None else read[number], " or ".join(map(words_of, read))


def plain_question(cursor: Cursor, draft: Draft) -> Question | None:
    """One that the figure answers with a fact: an angle, a turn or a ratio."""
    reader = ExpressionReader(TermReader(cursor, draft))
    if cursor.accept(*TURN_WORDS):
        question = Question("turn", reader.turn_lines())
    else:
        match [[*side.items()] for side in reader.expression()]:
            case [[((angle,), 1)], [((), 1)]] if angle.kind == "angle":
                question = Question("angle", angle.points)
            case [[((first,), 1)], [((second,), 1)]] if first.kind == second.kind == "length":
                question = Question("ratio", first.points + second.points)
            case _:
                return None
    cursor.finish()
    return question


def is_moving(cursor: Cursor) -> bool:
    return cursor.at_call() and cursor.peek().keyword in MOVING


def value_goal(cursor: Cursor, draft: Draft, decisions: Decisions) -> tuple[list[Said], str]:
    """`find` of any expression. The reading gives its value, which is then claimed."""
    reader = ExpressionReader(TermReader(cursor, draft))
    value, words = reader.worded()
    cursor.finish()
    kinds, atoms = {atom.kind for atom in atoms_of(*value)} - {"degree"}, reader.atoms
    if (
        not kinds
        or "direction" in kinds
        or ("angle" in kinds and len(kinds) > 1)
        or not value.above
    ):
        raise InputError("`find` takes `turn(AB, CD)`, or an expression in lengths or in angles")
    if "angle" not in kinds:
        value = lengths.homogeneous(draft.builder, atoms, value)
        above, below = (degree_of(next(iter(side))) for side in value)
        value = value.times(lengths.unit_power(draft.builder, atoms, below - above))
    draft.is_lowered = True
    text = decisions.next(lambda: Sought("value", value))
    if text is None:
        return [], words
    answer, answer_words = ExpressionReader(TermReader(witness := Cursor(text), draft)).worded()
    witness.finish()
    if not answer.is_number:
        raise InputError("an answer is a number")
    decisions.answers.append(text)
    statements = quantities.equal(draft, atoms, value, atoms.adopted(answer), False)
    return [Said(statements, f"{words} equals {answer_words}")], words


def moving_goal(cursor: Cursor, draft: Draft, decisions: Decisions) -> tuple[list[Said], str]:
    kind, template = MOVING[name := cursor.take().keyword]
    draft.is_lowered, terms = True, TermReader(cursor, draft)
    subject: str | Curve | Quotient | None
    with cursor.brackets():
        if kind == "constant":
            subject, words = ExpressionReader(terms).worded()
        else:
            term = terms.term()
            subject, words = term.points[0] if term.is_point else curve_of(term), term.words
            words = subject.words if isinstance(subject, Curve) else words
    cursor.finish()
    if isinstance(subject, Curve) and kind == "circle":
        kind, template = "tangent", "{} is tangent to a fixed circle"
    if subject is None or (
        isinstance(subject, Curve) and (subject.bounds or kind in ("line", "locus"))
    ):
        raise InputError(
            f"`{name}` takes a point"
            + ", a line or a circle" * (kind in ("point", "tangent", "circle"))
        )
    moving.check_moves(draft, subject)
    if isinstance(subject, Curve):
        draft.curves.append(subject)
    if kind == "point":
        besides = [*map(draft.words_for, moving.fixed_points_on(draft, subject))]
        template = "{} is a fixed point" if isinstance(subject, str) else template
        template += (
            f" other than {listed(besides)}".replace("{", "{{").replace("}", "}}")
            if besides
            else ""
        )
    sought, said = moving.sought(draft, kind, subject), template.format(words)
    text, count = decisions.next(lambda: sought), len(draft.sentences)
    if text is None:
        return [], said
    if text == BY_POSITIONS:
        statements = moving.by_positions(draft, kind, subject)
        mention(draft, (point for each in statements for point in each.points))
        opening = "Primes mark further positions of the points that move."
        closing = f"It is enough to show that {' and '.join(map(clause, statements))}."
    else:
        witness, opening = _witness(Cursor(text, draft.known), draft, kind)
        statements, closing = moving.by_witness(draft, kind, subject, witness), ""
    decisions.preface += filter(
        None, (opening, *(str(each) for _, each in draft.sentences[count:]), closing)
    )
    del draft.sentences[count:]
    return [Said(statements, said if kind != "locus" else f"{words} lies on it")], said


def _witness(cursor: Cursor, draft: Draft, kind: Fixed) -> tuple[str | Curve | Quotient, str]:
    """The fixed object that the reading gives, and the sentence that names it."""
    for name in cursor.names():
        if (
            name_key(name) not in _TOTAL
            and name not in draft.things
            and not is_points(name, cursor.known)
        ):
            raise InputError(f"a fixed object cannot be made by `{name}`")
    terms, hypotheses = (
        TermReader(cursor, draft),
        len(draft.builder.hypotheses) - len(draft.builder.seed_facts),
    )
    witness: str | Curve | Quotient | None
    if kind == "constant":
        witness, words = ExpressionReader(terms).worded()
        sentence = f"We show that it always equals {words}."
    elif (term := terms.term()).is_point:
        (witness,) = term.points
        if witness != term.words and draft.is_unnamed(witness):
            draft.mentioned.append(witness)
            sentence = f"We show that the fixed point is {math(witness)}, {term.words}."
        else:
            sentence = f"We show that the fixed point is {term.words}."
    else:
        witness = curve_of(term)
        noun = "line" if witness and witness.is_line else "circle"
        sentence = f"We show that the fixed {noun} is {witness and witness.words}."
        draft.curves += [witness] if witness else []
    cursor.finish()
    if (
        witness is None
        or len(draft.builder.hypotheses) - len(draft.builder.seed_facts) > hypotheses
    ):
        raise InputError("the fixed object must be a plain construction")
    return witness, sentence
