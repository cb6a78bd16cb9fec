"""Reads a solution's formulas back from their text, without the code that wrote them."""

import cmath
import math
import re
from fractions import Fraction

from tgfast.checker.equations import equation, translate
from tgfast.checker.figure import Figure
from tgfast.checker.knowledge import Knowledge, common_names, substitute
from tgfast.language.facts import Predicate, Relation
from tgfast.report.document import Math, plain

NAME = r"[A-Za-z][0-9']*"
POWER = r"(?:[²³]|\^\d+)?"


def power_of(text):
    match = re.search(r"([²³]|\^\d+)$", text)
    return 1 if not match else {"²": 2, "³": 3}.get(match[1]) or int(match[1][1:])


def signed_parts(text):
    parts = re.split(r" ([+−]) ", text)
    signs = ["−" if parts[0].startswith("−") else "+", *parts[1::2]]
    for sign, part in zip(signs, parts[::2], strict=True):
        count, term = re.fullmatch(r"−?(?:(\d+) )?(.+)", part).groups()
        yield int(count or 1) * (1 if sign == "+" else -1), term


def read_angles(text):
    terms, constant = [], Fraction(0)
    for count, term in signed_parts(text):
        if term.endswith("°"):
            constant += count * Fraction(term.strip("()°")) / 180
            continue
        names = re.findall(NAME, term)
        a, b, c, d = names if len(names) == 4 else (names[1], names[0], names[1], names[2])
        terms += [(-count, (a, b)), (count, (c, d))]
    return terms, constant


def read_product(text):
    terms, constant = [], Fraction(1)
    for sign, half in zip((1, -1), re.split(" [/:] ", text), strict=False):
        for factor in re.findall(rf"\(?(?:sin ∠)?(?:{NAME})+\)?{POWER}|\d+", half):
            if factor.isdigit():
                constant *= Fraction(factor) ** sign
            else:
                names = re.findall(NAME, factor.replace("sin", "").partition("^")[0])
                terms.append((sign * power_of(factor), tuple(names)))
    return terms, constant


def read_sum(text, power):
    parts = [] if text == "0" else list(signed_parts(text))
    if not all(re.fullmatch(f"(?:{NAME}){{2}}" + "²" * (power == 2), term) for _, term in parts):
        return None
    return [(count, tuple(re.findall(NAME, term))) for count, term in parts], Fraction(0)


def relations(left, right):
    """What `left = right` says, in each table that can read it."""
    both = f"{left} {right}"
    if "∡" in both or "°" in both:
        readers = {"direction": read_angles}
    else:
        readers = {"length": lambda text: read_sum(text, 1), "square": lambda t: read_sum(t, 2)}
        if not re.search("[+−]", both) and "0" not in (left, right):
            readers["log"] = read_product
    for table, read in readers.items():
        if (one := read(left)) and (other := read(right)):
            terms = [*one[0], *((-count, points) for count, points in other[0])]
            constant = other[1] / one[1] if table == "log" else other[1] - one[1]
            yield Relation(table, tuple((Fraction(n), points) for n, points in terms), constant)


def error_of(relation, points):
    place = {name: complex(*xy) for name, xy in points.items()}

    def size(names):
        arm = place[names[0]] - place[names[1]]
        if len(names) == 3:
            return math.log(abs(math.sin(cmath.phase(arm / (place[names[2]] - place[names[1]])))))
        if relation.of == "direction":
            return cmath.phase(arm)
        return (
            math.log(abs(arm))
            if relation.of == "log"
            else abs(arm) ** (1 + (relation.of == "square"))
        )

    total = sum(count * size(names) for count, names in relation.terms)
    if relation.of == "direction":
        return abs(math.sin(total - relation.equals * math.pi))
    return abs(total - math.log(relation.equals) if relation.of == "log" else total)


def follows(result, relation, facts):
    """Exactly, from these facts and the lines of the construction."""
    figure = Figure(result.points, result.problem.points)
    givens = [*result.problem.hypotheses, *(f for each in result.auxiliaries for f in each.facts)]
    lines = [f.points for f in givens if isinstance(f, Predicate) and f.name in ("coll", "midp")]
    facts = [*facts, *(Predicate("coll", points) for points in lines)]
    twins = common_names(facts)
    facts = [substitute(fact, twins) for fact in facts]
    for name, shared in (("coll", 2), ("cyclic", 3)):
        facts += joined(figure, facts, name, shared)
    relation = substitute(relation, twins)
    wanted = equation(figure, relation.of, relation.terms, relation.equals)
    return translate(wanted, relation.of) and Knowledge(figure, facts, [relation.of]).follows(
        wanted
    )


def joined(figure, facts, name, shared):
    kinds = (name, "midp") if name == "coll" else (name,)
    loci = [set(f.points) for f in facts if isinstance(f, Predicate) and f.name in kinds]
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


def links_of(solution):
    """Each link, with the text before it and after it."""
    for step in solution.steps:
        before = None
        for link in step.chain:
            text = plain(link.expression)
            if text.startswith("= "):
                yield before, text[2:], link
            before = text.removeprefix("= ")


def faults(result, solution):
    """Links that do not follow from the facts beside them, and equations that are false."""
    for before, after, link in links_of(solution):
        if not any(follows(result, each, link.facts) for each in relations(before, after)):
            yield f"{before} = {after} does not follow from {plain(link.reason)}"
    for step in solution.steps:
        parts = [*step.claim, *step.reason, *(part for link in step.chain for part in link.reason)]
        for text in (part.text for part in parts if isinstance(part, Math)):
            if "≅" in text:
                a, b, _, x, y, _ = re.findall(NAME, text)
                text = f"{a}{b} = {x}{y}"
            if text.count(" = ") == 1 and not re.search(r"\(\d+/\d+\) |∠\S+ [+=] ∠", text):
                errors = [error_of(each, result.points) for each in relations(*text.split(" = "))]
                if errors and min(errors) > 1e-6:
                    yield f"{text} is false"
