"""Clauses with logic in them, and goals that ask for a value.

Each such goal is a case by itself, so that what it supposes touches no other goal.
"""

from collections.abc import Callable, Sequence

from tgfast.language.authored import (
    MATH,
    Alternatives,
    Reading,
    Sought,
    Split,
    listed,
    math,
    unmarked,
)
from tgfast.language.errors import InputError
from tgfast.language.facts import Condition, Question
from tgfast.language.formats.native.expressions import TURN_WORDS, ExpressionReader
from tgfast.language.formats.native.statements import Said, lone_draft, negation, read_all
from tgfast.language.formats.native.terms import TermReader
from tgfast.language.formats.native.tokens import Cursor, is_points, split_word
from tgfast.language.lowering import lengths, quantities
from tgfast.language.lowering.draft import Draft
from tgfast.language.names import spelled
from tgfast.language.notation import write_points
from tgfast.language.polynomials import atoms_of, degree_of

MOST_CASES = 256  # each is proved by itself, and every assumed `or` multiplies them


class Decisions:
    """Hands out the entries of a reading, and notes the first thing that it leaves open."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.used = reading, 0
        self.pending: Split | Alternatives | Sought | None = None
        self._cases = 1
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
        self._cases *= count
        if self._cases > MOST_CASES:
            raise InputError(f"a problem may have at most {MOST_CASES} cases")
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
    words = [said.words for said in saids]
    is_open_ended = any(each.startswith("it is not the case") for each in words[:-1])
    return ", and that ".join(words) if is_open_ended else listed(words)


def refuse_narrowing(draft: Draft, earlier: Draft) -> None:
    if draft.narrows(earlier):
        raise InputError(
            "a side of `or` or `iff` makes a point that may not exist; define it first"
        )


def refuse_conditions(saids: Sequence[Said]) -> None:
    if any(isinstance(each, Condition) for said in saids for each in said.statements[:1]):
        raise InputError(
            "order and inequalities are not proved; write `where` to select figures by them, "
            "or `observe` to claim them of every figure"
        )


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
    return [] if number is None else read[number], _either(cursor, read)


def _either(cursor: Cursor, read: Sequence[Sequence[Said]]) -> str:
    if cursor.peek().keyword == "isosceles" and read[1:]:
        a, c, _, b = read[0][0].statements[0].points
        return f"triangle {math(write_points((a, b, c)))} is isosceles"
    return " or ".join(map(words_of, read))


def claimed(cursor: Cursor, draft: Draft, decisions: Decisions) -> tuple[list[Said], str]:
    """What is to be shown under this reading, and the words for the whole claim."""
    options = alternatives(cursor)
    if not options[1:]:
        return (saids := read_all(cursor, draft)), words_of(saids)
    text, _, otherwise = (decisions.next(lambda: Alternatives(len(options))) or "").partition(" ")
    number, draft.is_lowered = _number(text or None, len(options)), True
    if otherwise not in ("", "otherwise"):
        raise InputError("the reading must name one of the alternatives")
    read = []
    for at, option in enumerate(options):
        earlier, own = draft.trial(False), draft if at == number or otherwise else draft.trial()
        read.append(read_all(option, own))
        refuse_conditions(read[-1])
        draft.lacks_unit = draft.lacks_unit or own.lacks_unit
        refuse_narrowing(own, earlier)
    others = [saids for at, saids in enumerate(read) if at != number]
    for saids in others if otherwise else ():
        draft.suppose(negation(Said([each for said in saids for each in said.statements], "")))
    if otherwise:
        decisions.suppositions += [f"it is not the case that {words_of(each)}" for each in others]
    if number is not None:
        where = f"Unless {' or '.join(map(words_of, others))}, we" if otherwise else "We"
        decisions.preface.append(f"{where} show that {words_of(read[number])}.")
    return [] if number is None else read[number], _either(cursor, read)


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
    witness = Cursor(text)
    answer, answer_words = ExpressionReader(TermReader(witness, lone_draft(witness))).worded()
    witness.finish()
    if not answer.is_number:
        raise InputError("an answer is a number")
    decisions.answers.append(text)
    statements = quantities.equal(draft, atoms, value, atoms.adopted(answer), False)
    is_formula = words.count(MATH) == 2 and words[0] == words[-1] == MATH
    said = (
        math(f"{unmarked(words)} = {unmarked(answer_words)}")
        if is_formula
        else f"{words} equals {answer_words}"
    )
    return [Said(statements, said, said if is_formula else answer_words)], words
