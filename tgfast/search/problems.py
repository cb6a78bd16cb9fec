"""From the gains of a path to configurations: auxiliaries reduced, all confirmed, canonical."""

from collections.abc import Iterator, Mapping, Sequence

from tgfast.kernels.board import Board
from tgfast.kernels.canonical import least_form
from tgfast.kernels.claims import holds
from tgfast.kernels.tree import Path
from tgfast.search.contexts import Context, renamed
from tgfast.search.sequences import Fact, everything, latest_first, renamed_figure, stored_figure
from tgfast.store.encoding import padded
from tgfast.store.records import Configuration, StoredGoal

Gains = Mapping[int, Mapping[Fact, int]]  # by context: facts, each with its proof sequence


def configurations(path: Path, gains: Gains, stem: int, board: Board) -> Iterator[Configuration]:
    """Leaves out what the stem, a set of actions, had shown on an earlier path."""
    actions, figure = path.actions, path.figure
    seen = set()
    for moves, facts in gains.items():
        proofs = {fact: proof for fact, proof in facts.items() if proof}
        if not any(proof & ~stem for proof in proofs.values()):
            continue
        context = Context(actions, figure, moves)
        if context.actions in seen:  # the partner of an earlier one
            continue
        seen.add(context.actions)
        if not (goals := context.goals(proofs, board)):
            continue
        board.load(actions, figure)
        board.lay(moves)
        by_auxiliaries: dict[int, dict[Fact, int]] = {}
        for goal, symmetry in goals.items():
            if auxiliaries := _reduced(goal, proofs[goal], moves, board):
                by_auxiliaries.setdefault(auxiliaries, {})[goal] = symmetry
        lemmas = [
            fact
            for inner, within in gains.items()
            if inner | moves == moves != inner
            for fact in within
        ]
        for auxiliaries, group in by_auxiliaries.items():
            if found := _configuration(path, moves, auxiliaries, group, lemmas, board):
                yield found


def _reduced(goal: Fact, proof: int, context: int, board: Board) -> int:
    """Auxiliaries of which each is needed, or 0. The board has the context."""

    def used_of(auxiliaries: int) -> int:
        board.lay(auxiliaries, [goal])
        used = board.proof_sequence(goal) & ~context
        board.lift()
        return used

    auxiliaries, needed = proof & ~context, 0
    # Whatever a needed action is built on is needed too, so only the last ones are tried.
    while auxiliaries.bit_count() > 1 and (untried := board.leaves(auxiliaries) & ~needed):
        last = 1 << next(latest_first(untried))
        if fewer := used_of(auxiliaries ^ last):
            auxiliaries = fewer
        else:
            needed |= last
    return auxiliaries


def _configuration(
    path: Path,
    context: int,
    auxiliaries: int,
    symmetries: Mapping[Fact, int],
    lemmas: Sequence[Fact],
    board: Board,
) -> Configuration | None:
    """Proves the goals once more, from the very actions that are stored."""
    actions, renamings = least_form(path.actions, context, auxiliaries)
    figure = renamed_figure(path.figure, renamings[0])
    goals = {renamed(goal, renamings): symmetry for goal, symmetry in symmetries.items()}
    board.load(actions, figure)
    board.lay(everything(actions))
    stored = tuple(
        StoredGoal(goal[0], padded(goal[1]), symmetry, length)
        for goal, symmetry in sorted(goals.items())
        if holds(figure, goal) and (length := board.trace_length(goal))
    )
    if not stored:
        return None
    ends = path.lengths
    steps = {sum(end <= move for end in ends) for move in latest_first(auxiliaries)}
    shown = sum(board.knows(renamed(lemma, renamings[:1])) for lemma in lemmas)
    return Configuration(
        actions,
        context.bit_count(),
        len(steps),
        len(stored) + shown,
        False,
        stored_figure(figure),
        stored,
    )
