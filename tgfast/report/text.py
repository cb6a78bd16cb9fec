"""Plain text: a result with its solution or its whole derivation."""

from collections.abc import Iterable, Iterator, Sequence

from tgfast.language import describe
from tgfast.language.names import printable
from tgfast.prover.result import Result
from tgfast.report import remarks
from tgfast.report.document import Link, Math, Part, Prose, Solution, plain
from tgfast.report.layout import (
    TEXT_WIDTH,
    paragraph,
    paragraphs,
    run_on,
    section,
    wrapped,
    write_places,
)
from tgfast.report.solution import write_solution
from tgfast.report.statement.authored import prose
from tgfast.report.statement.distinctness import figure_to_word
from tgfast.report.statement.point_names import in_capitals
from tgfast.report.statement.word_for_word import (
    LOCAL,
    write_actions,
    write_answers,
    write_bare_statement,
    write_figure,
    write_unnamed,
)

# Reasons line up in a column, but one long fact does not push them all out of sight.
_WIDEST_FACT = 48

_WIDEST_LINK = 56  # reasons line up in a column, but one long link does not push them all out
_NARROWED = "  The statement below is not the given one: it has this condition too."
_DIRECTED_ANGLES = "∡ABC is a directed angle: the turn from line BA to line BC, modulo 180°."


def write_readable(result: Result) -> str:
    """With the statement in English and the proof as a solution. It does not shorten the proof."""
    is_open = result.has_proof or result.verdict == "unproved" or bool(result.parts)
    if not is_open or result.problem is None or not (result.points or result.parts):
        return write_result(result)
    narrowed, result = remarks.narrowed(result), in_capitals(result)
    parts, findings = [_heading(result)], _findings(result)
    if narrowed:  # what follows the findings can then be handed out
        parts += [*findings[:-1], [*findings[-1], _NARROWED]]
        result, findings = in_capitals(narrowed), []
    assert result.problem is not None
    statement = remarks.statement_of(result)
    parts.append(section("Statement", paragraph(statement.sentences, TEXT_WIDTH)))
    if result.problem.pinned:
        parts.append(section("Figure", write_places(result.problem.coordinates)))
    parts += findings
    scope = ", for some figures only: those with the added condition" * bool(narrowed)
    for heading, proof in remarks.proofs_of(result, "Solution"):
        solution = write_solution(proof, statement)
        lines = solution_lines(solution, TEXT_WIDTH)
        parts.append(section("Hints", hint_lines(solution, TEXT_WIDTH)))
        parts.append(section(heading, [*_family(proof, result), *lines]))
        parts.append([f"Checked: {remarks.measures_of(proof)}{scope}."])
    return paragraphs(*parts)


def write_result(result: Result) -> str:
    """With every checked step, and all that they read from the figure."""
    parts, problem = [_heading(result)], result.problem
    if problem and (result.parts or result.verdict not in ("invalid", "unconstructible")):
        points = figure_to_word(problem, result.points, result.counterexample)
        others = (write_bare_statement(e.problem or problem, e.points) for e in result.parts)
        # With the notes that any of its readings needs.
        parts += [
            max([write_bare_statement(problem, points), *others], key=len),
            *_findings(result),
        ]
    for heading, proof in remarks.proofs_of(result, "Proof"):
        own, is_conditional = proof.problem or problem, proof.verdict == "conditional"
        assert own is not None
        if proof.computation:
            solution = write_solution(proof)
            parts += [
                section(heading, [*_family(proof, result), *solution_lines(solution, TEXT_WIDTH)]),
                section("Read from the figure", run_on(proof.conditions)),
                [f"Checked: {remarks.measures_of(proof)}."],
            ]
            continue
        used = {point for step in proof.steps for point in step.fact.points}
        used.update(point for action in proof.auxiliaries for point in action.inputs)
        preface = paragraph(map(prose, own.authored.preface if own.authored else ()), TEXT_WIDTH)
        parts += [
            write_unnamed(own, used),
            section("Auxiliary points", write_actions(proof.auxiliaries)),
            section(heading, [*_family(proof, result), *preface, *_derivation(proof)]),
            write_answers(own, proof.goals, is_conditional),
            section("Read from the figure", run_on(proof.conditions)),
            [f"Checked: {remarks.measures_of(proof)}."],
        ]
    return paragraphs(*parts)


def _family(proof: Result, result: Result) -> list[str]:
    """Plain text has no picture, so coordinates say which family is meant."""
    has_families = any(e.cases and e.reading == proof.reading for e in (result, *result.parts))
    return [*write_figure(proof.problem, proof.points), ""] if has_families else []


def _findings(result: Result) -> list[list[str]]:
    """What other figures showed."""
    counterexample = result.points if result.verdict == "refuted" else result.counterexample
    return [
        section("Counterexample", write_figure(result.problem, counterexample or {})),
        section("Values found", remarks.values_met(result)),
        section("Proved with this line added", filter(None, [result.suggested])),
    ]


def _heading(result: Result) -> list[str]:
    effort = []
    if result.has_proof or result.verdict == "unproved":
        effort.append(f"{result.seconds:.2f} s")
    if result.tries:
        effort.append(f"{result.tries:,} {'try' if result.tries == 1 else 'tries'}")
    title = f"{printable(result.name)}: {result.verdict}"
    title += f" ({', '.join(effort)})" if effort else ""
    return section(title, remarks.remarks_on(result)) or [title]


def _derivation(result: Result) -> list[str]:
    steps = result.steps
    local = remarks.local_facts(result, (step.fact for step in steps))
    facts = [describe(step.fact) for step in steps]
    width = max((len(fact) for fact in facts if len(fact) <= _WIDEST_FACT), default=0)
    digits = len(str(len(steps)))
    lines = explain_notation(facts)
    for number, (fact, step) in enumerate(zip(facts, steps, strict=True), start=1):
        cited = ", ".join(str(index + 1) for index in step.premises)
        reason = f"{step.rule}: {cited}" if cited else step.rule
        reason += f"; {LOCAL}" * (step.fact in local)
        lines.append(f"{number:>{digits}}. {fact:<{width}}   [{reason}]")
    return lines


def solution_lines(solution: Solution, width: int) -> list[str]:
    parts = [paragraph(solution.opening, width), *(_part(each, width) for each in solution.parts)]
    parts.append(paragraph(solution.closing, width))
    return [line for part in parts if part for line in ("", *part)][1:]


def hint_lines(solution: Solution, width: int, label: str = "") -> list[str]:
    """Lettered, from the nudge to the key claim."""
    return [
        line
        for at, (letter, hint) in enumerate(zip("abc", solution.hints, strict=False))
        for line in paragraph([hint], width, f"{' ' * len(label) if at else label}({letter}) ")
    ]


def _part(part: Part, width: int) -> list[str]:
    lines: list[str] = []
    waiting: list[Prose] = []
    if part.number:
        lines += paragraph([(*part.claim, ".")], width, f"Claim {part.number}. ")
        waiting.append(("Proof.",))
    for sentence in part.sentences:
        waiting.append(sentence.words)
        if sentence.display:
            lines += [*paragraph(waiting, width), *_display(sentence.display, width)]
            waiting = []
    if part.number and waiting:
        waiting[-1] += (Math(" ∎"),)
    elif part.number:
        lines[-1] += " ∎"
    return lines + paragraph(waiting, width)


def _display(links: Sequence[Link], width: int) -> Iterator[str]:
    """The equals signs line up, and so do the reasons."""
    lead = max(len(plain(link.lead)) for link in links)
    texts = [f"  {plain(link.lead):>{lead}} {plain(link.expression)}" for link in links]
    column = max((len(text) for text in texts if len(text) <= _WIDEST_LINK), default=0) + 3
    for text, link in zip(texts, links, strict=True):
        start, reason = f"{text + '   ':<{column}}", ("[", *link.reason, "]") if link.reason else ()
        if reason and len(start + plain(reason)) > width >= len(text + plain(reason)) + 3:
            start = text.ljust(width - len(plain(reason)))
        if reason and (len(text) <= _WIDEST_LINK or len(start + plain(reason)) <= width):
            yield from wrapped(reason, width, start, " " * (len(start) + 1))
        else:
            indent = text[: len(text) - len(text.lstrip())]
            yield from wrapped((Math(text.lstrip()),), width, indent, " " * (lead + 3))
            yield from wrapped(reason, width, " " * column, " " * (column + 1))


def explain_notation(facts: Iterable[str]) -> list[str]:
    return [_DIRECTED_ANGLES] if any("∡" in fact for fact in facts) else []
