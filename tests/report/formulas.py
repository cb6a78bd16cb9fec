"""Reads a solution's formulas back from their text, without the code that wrote them."""

import cmath
import math
import re
from fractions import Fraction
from itertools import combinations, pairwise, permutations

from tgfast.checker.equations import equation, translate
from tgfast.checker.figure import Figure
from tgfast.checker.knowledge import Knowledge, common_names, substitute
from tgfast.language.facts import Predicate, Relation
from tgfast.proof.steps import CITED
from tgfast.report.document import Math, plain
from tgfast.report.solution.equalities import INCENTRE_ANGLE

NAME = r"[A-Z](?:_\w|[a-z])?[0-9']*"
POWERS = {"": 1, "²": 2, "³": 3}
ANGLE = re.compile(r"(½|\d*)(?:([∠∡])(.+?)|([αβγ]))(?:/(\d+))?")
FACTOR = re.compile(rf"(sin ∠)?((?:{NAME} ?){{2,3}})\)*([²³]|\^\d+|)|(\d+)")


def names_in(text):
    return tuple(re.findall(NAME, text))


def signed_parts(text):
    parts = re.split(r" ([+−]) ", text)
    signs = ["−" if parts[0].startswith("−") else "+", *parts[1::2]]
    for sign, part in zip(signs, parts[::2], strict=True):
        yield 1 if sign == "+" else -1, part.removeprefix("−")


def read_angles(text, letters):
    """Multiples of angles, by their three or four points, and a multiple of 180°."""
    terms, constant = [], Fraction(0)
    for sign, term in signed_parts(text):
        if term.endswith("°"):
            constant += sign * Fraction(term.strip("()°")) / 180
            continue
        count, _, points, letter, below = ANGLE.fullmatch(term).groups()
        count = Fraction(count.replace("½", "1/2") or 1) / int(below or 1)
        terms.append((sign * count, letters[letter] if letter else names_in(points)))
    return terms, constant


def read_product(text):
    terms, constant = [], Fraction(1)
    for sign, half in zip((1, -1), re.split("[/:]", text), strict=False):
        for _, points, power, number in FACTOR.findall(half):
            if number:
                constant *= Fraction(number) ** sign
            else:
                terms.append((sign * (POWERS.get(power) or int(power[1:])), names_in(points)))
    return terms, constant


def read_sum(text):
    """Each term is a product."""
    return [(sign, *read_product(term)) for sign, term in signed_parts(text) if term != "0"]


class Reader:
    def __init__(self, result, solution):
        self.result, self.at = result, {name: complex(*xy) for name, xy in result.points.items()}
        opening = " ".join(map(plain, solution.opening))
        named = re.findall(r"([αβγ]) = ∠(\([^)]*\)|\w+)", opening)
        self.letters = {letter: names_in(points) for letter, points in named}
        self.steps = result.as_cited().steps
        self.figure = Figure(result.points, result.problem.points)
        actions = (*result.problem.actions, *result.auxiliaries)
        self.givens = [*result.problem.assumptions, *(f for each in actions for f in each.facts)]

    def turn(self, points):
        a, b, c, d = (self.at[p] for p in (points if points[3:] else points[1::-1] + points[1:]))
        turn = cmath.phase((d - c) / (b - a)) / math.pi
        return turn - round(turn) if points[3:] else turn

    def size(self, points):
        if len(points) == 3:
            return abs(math.sin(math.pi * self.turn(points)))
        return abs(self.at[points[0]] - self.at[points[1]])

    def value(self, text):
        if cross := re.fullmatch(r"\((.+), (.+); (.+), (.+)\)", text):
            a, b, c, d = (self.at.get(name, 1e9) for name in cross.groups())
            return (c - a) / (c - b) * (d - b) / (d - a)
        if text in self.at or text == "−1":
            return self.at.get(text, -1)
        if is_angle(text):
            terms, constant = read_angles(text, self.letters)
            measure = float if "∡" in text else abs
            return constant + sum(count * measure(self.turn(points)) for count, points in terms)
        return sum(
            sign * factor * math.prod(self.size(points) ** power for power, points in terms)
            for sign, terms, factor in read_sum(text)
        )

    def is_true(self, left, right):
        one, other = self.value(left), self.value(right)
        if "∡" in left + right:
            return abs(math.sin(math.pi * (one - other))) < 1e-6
        return cmath.isclose(one, other, rel_tol=1e-6, abs_tol=1e-6)

    def relations(self, left, right):
        """What `left = right` says, in each table that can read it."""
        if is_angle(left):
            (one, a), (other, b) = (read_angles(side, self.letters) for side in (left, right))
            terms, lines = [*one, *((-count, points) for count, points in other)], []
            for count, p in terms:
                sign = -1 if "∡" not in left + right and -1 + 1e-9 < self.turn(p) < -1e-9 else 1
                start, end = (p[:2], p[2:]) if p[3:] else (p[:2], p[1:])
                lines += [(-sign * count, start), (sign * count, end)]
            # An ordinary angle may be the half of one that the facts give.
            for times in (1,) if "∡" in left + right else (1, 2, 3, 4):
                if all((count * times).denominator == 1 for count, _ in lines):
                    scaled = tuple((count * times, line) for count, line in lines)
                    yield Relation("direction", scaled, (b - a) * times % 1)
            return
        terms = [*read_sum(left), *((-sign, *rest) for sign, *rest in read_sum(right))]
        if len(terms) == 2:
            (_, one, a), (_, other, b) = terms
            powers = (*one, *((-power, points) for power, points in other))
            yield Relation("log", tuple((Fraction(n), points) for n, points in powers), b / a)
        for table, power in (("length", 1), ("square", 2)):
            parts = [part for each in terms for part in in_squares(*each, self.at)]
            if all(len(factors) == 1 and factors[0][0] == power for _, factors in parts):
                yield Relation(table, tuple((n, each[0][1]) for n, each in parts), Fraction(0))

    def follows(self, left, right, facts):
        """Exactly, from these facts and the lines of the construction."""
        figure, facts = self.figure, [*facts, *self.taken_for_granted(facts, f"{left} {right}")]
        twins = common_names(facts)
        facts = [substitute(fact, twins) for fact in facts]
        for name, shared in (("coll", 2), ("cyclic", 3)):
            facts += joined(figure, facts, name, shared)
        for relation in (substitute(each, twins) for each in self.relations(left, right)):
            wanted = equation(figure, relation.of, relation.terms, relation.equals)
            known = Knowledge(figure, facts, [relation.of])
            if translate(wanted, relation.of) and known.follows(wanted):
                return True
        return False

    def taken_for_granted(self, facts, text):
        stated = [*self.givens, *(step.fact for step in self.steps)]
        is_told = [
            f
            for f in stated
            if kind(f) == "coll" and all(kind(e) != "coll" or e != f for e in facts)
        ]
        yield from (Predicate("coll", f.points) for f in self.givens if kind(f) in ("coll", "midp"))
        yield from (f for f in is_told if self.is_by_definition(f))
        if re.search("[αβγ]", text):
            yield from (f for f in stated if kind(f) == "eqangle" and len(set(f.points[::2])) == 1)
        for step in self.steps:  # these theorems hold at each corner alike
            if step.rule == "central angle" and step.fact in facts:
                o, *rim = step.instance["on"]
                circles = joined(self.figure, facts, "cyclic", 3)
                rim = {*rim}.union(*(c.points for c in circles if {*c.points} >= {*rim}))
                yield from (
                    Predicate("eqangle", (a, o, a, b, b, a, b, o)) for a, b in combinations(rim, 2)
                )
            if step.citation and step.citation.name == INCENTRE_ANGLE and step.fact in facts:
                *corners, i = (step.citation.roles[role] for role in "ABCI")
                yield from (
                    Predicate("eqangle", (a, b, a, i, a, i, a, c))
                    for a, b, c in permutations(corners)
                )
            if step.rule == "law of sines" and step.fact in facts:
                for a, b, c in permutations(step.instance["on"]):
                    terms = ((1, (a, c)), (-1, (a, b, c)), (-1, (a, b)), (1, (a, c, b)))
                    facts = [*facts, Relation("log", terms, Fraction(1))]
                    yield facts[-1]
        sines = {p for f in facts if kind(f) == "log" for _, p in f.terms if len(p) == 3}
        sines |= {names_in(each) for each in re.findall(r"sin ∠(\w+)", text)}
        for one, other in combinations(sines, 2):
            if one[1] == other[1] and self.lines_of(one) == self.lines_of(other):
                yield Relation("log", ((Fraction(1), one), (Fraction(-1), other)), Fraction(1))

    def is_by_definition(self, line):
        """Such as two points that are made on one tangent."""
        steps = self.steps

        def is_given(step):
            is_chase = step.rule in ("angle chase", "same direction", CITED)
            return not step.premises or (
                is_chase and all(is_given(steps[i]) for i in step.premises)
            )

        return any(step.fact == line and is_given(step) for step in steps)

    def lines_of(self, corner):
        arms = (self.at[end] - self.at[corner[1]] for end in corner[::2])
        return {
            (round(z.real, 6), round(z.imag, 6)) for z in (arm / arm.conjugate() for arm in arms)
        }


def kind(fact):
    return getattr(fact, "name", None) or getattr(fact, "of", "")


def is_angle(text):
    return bool(re.search("[∠∡°αβγ]", text)) and "sin" not in text


def in_squares(sign, factors, constant, at):
    """2 PA · PB = ±(PA² + PB² − AB²) along a line."""
    ends = [set(points) for power, points in factors if power == 1]
    if len(factors) == len(ends) == 2 and len(ends[0] & ends[1]) == 1:
        (p,), (a, b) = ends[0] & ends[1], ends[0] ^ ends[1]
        if abs((ratio := (at[a] - at[p]) / (at[b] - at[p])).imag) < 1e-7:
            half = sign * constant * (1 if ratio.real > 0 else -1) / 2
            return [(half, [(2, (p, a))]), (half, [(2, (p, b))]), (-half, [(2, (a, b))])]
    return [(sign * constant, factors)]


def joined(figure, facts, name, shared):
    kinds = (name, "midp") if name == "coll" else (name,)
    loci = [set(f.points) for f in facts if kind(f) in kinds]
    for _ in range(3):
        for one in loci:
            for other in loci:
                common = sorted(one & other)
                apart = [
                    p for i, p in enumerate(common) if all(figure.apart(p, q) for q in common[:i])
                ]
                if len(apart) >= shared:
                    one |= other
    return [Predicate(name, points) for points in {tuple(sorted(each)) for each in loci}]


def links_in(words):
    formulas = (part.text for part in words if isinstance(part, Math) and "√" not in part.text)
    return [list(pairwise(text.split(" = "))) for text in formulas if " = " in text]


def links_of(sentence):
    """Each link of a chain, with the facts that are given for it."""
    for links in links_in(sentence.words):
        if links[1:]:  # a single equation is a reason, or the conclusion
            yield from ((left, right, sentence.support) for left, right in links)
    lines = [fact for fact in sentence.support if kind(fact) in ("coll", "midp", "same")]
    lines = [Predicate("coll", f.points) if kind(f) == "midp" else f for f in lines]
    before = ""
    for link in sentence.display:
        sides = f"{plain(link.lead) or before} {plain(link.expression)}".split(" = ")
        yield from ((left, right, (*link.facts, *lines)) for left, right in pairwise(sides))
        before = sides[-1]


def faults(result, solution):
    """Equations that are false, and links that do not follow from the facts given for them."""
    reader = Reader(result, solution)
    prose = [*solution.prose, *solution.hints]
    for left, right in (link for words in prose for links in links_in(words) for link in links):
        if left and not reader.is_true(left.removeprefix("= "), right):
            yield f"{left} = {right} is false"
    for left, right, facts in (each for one in solution.sentences for each in links_of(one)):
        if not reader.is_true(left, right):
            yield f"{left} = {right} is false"
        elif not reader.follows(left, right, facts):
            yield f"{left} = {right} does not follow"
