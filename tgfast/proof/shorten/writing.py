"""From an outline to steps, with each cited lemma as one."""

from collections.abc import Iterator, Sequence

from tgfast.kernels.engine.rows import Row
from tgfast.kernels.engine.templates import premise_rows
from tgfast.language.facts import Fact
from tgfast.proof.product_steps import Inference
from tgfast.proof.shorten.outlines import Chain, Outline
from tgfast.proof.shorten.pool import NO_RULE, RULES, Derivation, Pool, Proposition
from tgfast.proof.step_writer import Application, Chase, Reason, Target, write_steps
from tgfast.proof.steps import Step


def steps_of(
    outline: Outline, pool: Pool, inferences: Sequence[Inference], goals: Sequence[Fact]
) -> tuple[Step, ...] | None:
    """None if it rests on a constant so fine that the tables take it only from the engine."""
    givens = pool.givens_with(outline.definitions)
    entries = {each: entry for entry, each in enumerate((*givens, *outline.uses))}
    reasons: dict[int, Reason] = {entries[each]: each.given for each in givens if each.given}
    targets = []

    def chase(fact: Fact, row: Row, chain: Chain) -> Chase | None:
        pool.database.push()
        for each in chain.cites:
            each.add_to(pool.database)
        numbered = pool.reasoner.numbered(row)
        weights = pool.database.explain(*numbered) if pool.database.knows(*numbered) else None
        pool.database.pop()
        if weights is None:
            return None
        return Chase.of(fact, row, [(entries[chain.cites[at]], weight) for at, weight in weights])

    for proposition, (derivation, chains, *_) in outline.uses.items():
        premises = zip(_premises(pool, proposition, derivation), chains, strict=True)
        chases = [each for (fact, row), chain in premises if (each := chase(fact, row, chain))]
        if len(chases) < len(chains):
            return None
        rule, points, p, q = derivation.instance
        if rule == NO_RULE:
            stating = entries[derivation.stated_by] if derivation.stated_by else None
            targets.append(Target(proposition.fact, chases, stating))
        else:
            names = [pool.reasoner.names[point] for point in points]
            reasons[entries[proposition]] = Application(RULES[rule], names, p, q, chases)
    auxiliaries = [each.action for each in outline.definitions]
    return write_steps(reasons, targets, inferences, goals, auxiliaries)


def _premises(
    pool: Pool, proposition: Proposition, derivation: Derivation
) -> Iterator[tuple[Fact, Row]]:
    rule, points, p, q = derivation.instance
    if rule != NO_RULE:
        for fact in RULES[rule].premises_on([pool.reasoner.names[i] for i in points], p, q):
            yield from ((fact, row) for row in premise_rows(fact, pool.reasoner.shape))
    elif derivation.stated_by is None:
        yield from ((proposition.fact, row) for row in pool.choices_for(proposition.fact)[p])
