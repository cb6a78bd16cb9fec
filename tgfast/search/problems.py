"""From the gains of a context to configurations: auxiliaries reduced, all confirmed, canonical."""

from collections.abc import Iterator, Mapping, Sequence

from tgfast.kernels.search.canonical import least_form
from tgfast.kernels.search.claims import holds
from tgfast.kernels.search.layered_database import LayeredDatabase
from tgfast.search.contexts import Context, independent, renamed
from tgfast.search.sequences import (
    Fact,
    everything,
    latest_first,
    renamed_figure,
    rows_of,
    stored_figure,
)
from tgfast.search.symmetry import orbit_count
from tgfast.store.encoding import padded
from tgfast.store.records import Configuration, StoredGoal


def configurations(
    context: Context, proofs: Mapping[Fact, int], lemmas: Sequence[Fact], database: LayeredDatabase
) -> Iterator[Configuration]:
    """`proofs` has each gain's proof sequence; `lemmas` are the gains of contexts within."""
    if not (goals := context.goals(proofs, database)):
        return
    database.load(*context.diagram)
    database.lay(context.moves)
    by_auxiliaries: dict[int, dict[Fact, int]] = {}
    for goal, symmetry in goals.items():
        auxiliaries = _reduced(goal, proofs[goal], context.moves, database)
        by_auxiliaries.setdefault(auxiliaries, {})[goal] = symmetry
    for auxiliaries, group in by_auxiliaries.items():
        if found := _configuration(context, auxiliaries, group, lemmas, database):
            yield found


def _reduced(goal: Fact, proof: int, context: int, database: LayeredDatabase) -> int:
    """Auxiliaries of which each is needed. The database has the context."""
    auxiliaries, needed = proof & ~context, 0
    # Whatever a needed action is built on is needed too, so only the last ones are tried.
    while auxiliaries.bit_count() > 1 and (untried := database.leaves(auxiliaries) & ~needed):
        last = 1 << next(latest_first(untried))
        database.lay(auxiliaries ^ last, [goal])
        if fewer := database.proof_sequence(goal) & ~context:
            auxiliaries = fewer
        else:
            needed |= last
        database.lift()
    return auxiliaries


def _configuration(
    context: Context,
    auxiliaries: int,
    symmetries: Mapping[Fact, int],
    lemmas: Sequence[Fact],
    database: LayeredDatabase,
) -> Configuration | None:
    """Proves the goals once more, from the very actions that are stored."""
    actions, renamings = least_form(context.diagram.actions, context.moves, auxiliaries)
    figure = renamed_figure(context.diagram.figure, renamings[0])
    goals = {renamed(goal, renamings): symmetry for goal, symmetry in symmetries.items()}
    database.load(actions, figure)
    database.lay(everything(actions))
    stored = tuple(
        StoredGoal(goal[0], padded(goal[1]), symmetry, length)
        for goal, symmetry in sorted(goals.items())
        if holds(figure, goal) and (length := database.trace_length(goal))
    )
    if not (stored and auxiliaries):
        return None
    shown = [fact for lemma in lemmas if database.knows(fact := renamed(lemma, renamings[:1]))]
    context_length = context.moves.bit_count()
    if shown:
        database.clear()
        database.lay((1 << context_length) - 1)
        shown = independent(sorted(shown), database)
    return Configuration(
        actions=actions,
        context_length=context_length,
        auxiliary_steps=orbit_count(rows_of(actions), figure, context_length),
        new_facts=len(stored) + len(shown),
        is_open=False,
        figure=stored_figure(figure),
        goals=stored,
    )
