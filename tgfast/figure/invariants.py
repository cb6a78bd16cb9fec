"""What one figure shows and every other figure of its problem shows too, whatever the goals do."""

from collections.abc import Callable, Sequence
from itertools import combinations, product

import numpy as np

from tgfast.figure.batch import Batch, spacing
from tgfast.figure.budget import Budget
from tgfast.figure.degeneracy import degeneracies
from tgfast.figure.normalisation import Frame
from tgfast.figure.program import Program, all_positive, readings_of, worst
from tgfast.figure.sampler import Sampler, generator
from tgfast.kernels.numeric import interpreter as op
from tgfast.kernels.numeric.interpreter import Flags, Integers, Places, Reals
from tgfast.language.facts import Claim, Points, Predicate
from tgfast.language.problem import Problem
from tgfast.language.validation import groups_of
from tgfast.tolerances import DISTINCT, EQUAL, ROUNDING, VANISHING

Margins = Callable[[Places], Reals]  # from figures, one a row, to a row of margins for each

_DRAWS = 1024
_ENOUGH = 16
_ROUNDS = 4
_PARENTS = 16
_CHILDREN = 128
_MOST_TIES = 0.02  # a greater share is a whole branch, and no accident
_MOST_TRIPLES = 200
_ROOMY = 1e-4  # in a more cramped figure, rounding could pass for a failure
_CLEARLY = 1e-4
_WORK = 4_000_000  # figures times the points that the claims name
_CHUNK = 1000  # points that the claims of one program name
_MOST_CHOICES = 6
_PLACES = 4
_SHOWN = 48  # figures, so that the branches before a choice are all met
_FAR = 1e8 * np.exp(0.3j)  # guides here and opposite choose different intersections
_ISOSCELES = np.array([(h * 1j, -s, s) for h in (0.83, 1.37, 2.21) for s in (1, -1)])


class Configurations:
    """Many figures of a problem, without its auxiliaries. The columns are its points."""

    def __init__(self, problem: Problem, draws: int = _DRAWS) -> None:
        # Of the goals, only `same` counts here: it lets points coincide.
        same = [
            goal for goal in problem.goals if isinstance(goal, Predicate) and goal.name == "same"
        ]
        self.program = Program((), problem.actions, problem.assumptions, problem.conditions, same)
        random = generator(0)
        sampler = Sampler(self.program, random, Budget())
        # Points at many scales reach the orders that draws near the usual figure seldom do.
        x, y, scale = random.standard_normal((3, draws // 2, len(self.program.names)))
        scattered = sampler.guided((x + 1j * y) * np.exp(1.5 * scale))
        self.batch = sampler.fresh(draws) + scattered

    def aimed(self, margins: Margins, given: Places) -> Batch:
        """With the given figure, and more from attempts to drive each margin below zero."""
        random = generator(1)
        sampler = Sampler(self.program, random, Budget())
        found = sampler.guided(given) + self.batch
        values = np.nan_to_num(margins(found.points), nan=np.inf)
        for _ in range(_ROUNDS):
            standing = values[:, values.min(axis=0, initial=np.inf) > -VANISHING]
            if not standing.size:
                break
            count = -(-_PARENTS // standing.shape[1])
            lowest = np.argsort(standing, axis=0)[:count] if count > 1 else standing.argmin(axis=0)
            parents = random.permutation(np.unique(lowest))[:_CHILDREN]
            children = sampler.around(found[parents], _CHILDREN)
            found += children
            values = np.concatenate([values, np.nan_to_num(margins(children.points), nan=np.inf)])
        return found

    def keep_positive(self, margins: Margins, points: Points) -> bool:
        """Whether these margins, which have no unit, are positive here and never negative."""
        given = Frame.around(points).guides(self.program.names, points)
        if len(self.batch) < _ENOUGH or not (margins(given) > DISTINCT).all():
            return False
        values = margins(self.batch.points)
        if (values < -VANISHING).any() or (np.abs(values) < ROUNDING).mean() > _MOST_TIES:
            return False
        return not (margins(self.aimed(margins, given).points) < -VANISHING).any()


def bearing(rows: Places, a: Integers | int, vertex: Integers | int, b: Integers | int) -> Places:
    """The cosine and sine of an angle, as one number; 0 if it has no meaning."""
    turn = (rows[:, b] - rows[:, vertex]) * (rows[:, a] - rows[:, vertex]).conj()
    bearings: Places = turn / (np.abs(turn) + 1e-12)
    return bearings


def varying(problem: Problem, points: Points, claims: Sequence[Claim]) -> set[Claim]:
    """The claims that fail in some other figure of the problem.

    Where an auxiliary leaves a choice, each figure takes the one that suits the claims best.
    """
    claims = [claim for claim in dict.fromkeys(claims) if claim.points]
    if problem.pinned or not claims:
        return set()
    program = Program(problem.points, problem.auxiliaries)
    ways = _branch_guides(program)
    tries = len(ways)
    figures = _unlike(problem, points, _WORK // tries // sum(len(each.points) for each in claims))
    rows = _with_auxiliaries(program, figures, ways)
    residuals = np.concatenate([_residuals(program.names, c, rows) for c in _chunks(claims)], 1)
    residuals = residuals.reshape(len(figures), tries, len(claims))
    best = (residuals < _CLEARLY).sum(axis=2).argmax(axis=1)
    fails = (residuals[np.arange(len(figures)), best] > _CLEARLY).any(axis=0)
    return {claim for claim, has_failed in zip(claims, fails, strict=True) if has_failed}


def _unlike(problem: Problem, points: Points, most: int) -> Places:
    """One figure for each way that the angles were seen to lie, the commonest ways first."""
    configurations = Configurations(problem)
    given = Frame.around(points).guides(problem.points, points)
    a, b, c = _corners(given)
    model = bearing(given, a, b, c)
    signs = np.ascontiguousarray(model[0]).view(np.float64)  # a cosine and a sine in turn
    clear = np.flatnonzero(np.abs(signs) > DISTINCT)
    first, second = b * given.shape[1] + a, b * given.shape[1] + c

    def margins(rows: Places) -> Reals:
        """Single precision is enough to tell the ways apart, and each ray is scaled only once."""
        rays = (rows[:, None, :] - rows[:, :, None]).reshape(len(rows), given.size**2)
        units = (rays / (np.abs(rays) + 1e-12)).astype(np.complex64)
        turns = units.take(second, axis=1) * units.conj().take(first, axis=1)
        values: Reals = turns.view(np.float32).take(clear, axis=1)
        return values * np.sign(signs[clear]).astype(np.float32)

    found = configurations.aimed(margins, given)
    flaws = degeneracies(configurations.program, np.concatenate([given, found.points]))
    found = found[(found.separation > _ROOMY) & (flaws[1:] <= flaws[0])].roomiest_first()
    ways = np.packbits(margins(found.points) > 0, axis=1)
    keys = ways.view(f"V{ways.shape[1]}")[:, 0] if ways.size else np.zeros(len(ways))
    _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
    # Figures that lie alike may still differ in a sum of angles, so some more come along.
    rows = dict.fromkeys([*firsts[np.argsort(-counts)], *range(0, len(found), 8)])
    return found.points[np.array(list(rows)[: max(most, 64)], np.int64)]


def _corners(given: Places) -> Integers:
    """Angles to watch: first those on a line, which say the order of its points."""
    triples = np.array(list(combinations(range(given.shape[1]), 3)), np.int64).reshape(-1, 3)
    triples = generator(0).permutation(triples)
    is_bent = np.abs(bearing(given, *triples.T).imag[0]) > DISTINCT
    triples = triples[np.argsort(is_bent, kind="stable")[:_MOST_TRIPLES]]
    return np.concatenate([np.roll(triples, shift, axis=1) for shift in range(3)]).T


def _branch_guides(program: Program) -> Places:
    """Guides for each choice of branches, several times over if an auxiliary is free.

    Only a guide reaches an intersection that is an earlier point, as an auxiliary's may be.
    """
    chosen = [program.names.index(name) for name in program.chosen[:_MOST_CHOICES]]
    ways = np.full((2 ** len(chosen), len(program.names)), np.nan, np.complex128)
    ways[:, chosen] = list(product((_FAR, -_FAR), repeat=len(chosen)))
    return ways.repeat(_PLACES if len(program.continuous) else 1, axis=0)


def _with_auxiliaries(program: Program, figures: Places, ways: Places) -> Places:
    """Each figure in each way. The new points are NaN where they cannot be drawn or judged."""
    guides = np.tile(ways, (len(figures), 1))
    guides[:, : program.given] = figures.repeat(len(ways), axis=0)
    parameters = generator(0).standard_normal((len(guides), len(program.tape.parameters)))
    draws = program.run(parameters, guides)
    guides[:, program.given :] = np.nan
    is_sound = (draws.stops[:, 1] == op.DRAWN) & _hold(program, draws.readings)
    is_cramped = is_sound.copy()
    is_cramped[is_sound] = spacing(draws.points[is_sound])[0] <= _ROOMY
    # The cramped way may be the right one, so the others prove nothing.
    is_sound &= ~is_cramped.reshape(-1, len(ways)).any(axis=1).repeat(len(ways))
    return np.where(is_sound[:, None], draws.points, guides)


def _hold(program: Program, readings: Reals) -> Flags:
    return worst(readings_of(program.constraints, readings)) < 100 * EQUAL


def _chunks(claims: Sequence[Claim]) -> list[list[Claim]]:
    chunks: dict[int, list[Claim]] = {}
    named = 0
    for claim in claims:
        chunks.setdefault(named // _CHUNK, []).append(claim)
        named += len(claim.points)
    return list(chunks.values())


def _residuals(names: Sequence[str], claims: Sequence[Claim], rows: Places) -> Reals:
    """A column for each claim; NaN where it lacks a point or a meaning."""
    program, is_missing = Program(names, goals=claims), np.isnan(rows)
    readings = program.run(np.empty((len(rows), 0)), np.nan_to_num(rows)).readings
    columns = []
    for claim, check in zip(claims, program.goals, strict=True):
        lacks = is_missing[:, [names.index(name) for name in claim.points]].any(axis=1)
        columns.append(np.where(lacks, np.nan, worst(readings[:, check.columns])))
    return np.stack(columns, axis=1)


def avoided_coincidences(problem: Problem, points: Points) -> list[tuple[str, str]]:
    """Each point with an earlier one that it could fall on, if its words were all that counted.

    The language takes the new one of two intersections, and keeps a free point off the others.
    """
    configurations = Configurations(problem, _DRAWS // 8)
    program, others = configurations.program, configurations.batch
    given = Frame.around(points).guides(program.names, points)
    figures = np.concatenate([given, others.points[others.separation > 10 * _ROOMY][:_SHOWN]])
    usual = _coinciding(given)[0]

    def redrawn(rows: Places, point: int, guide: Places | complex) -> tuple[Flags, Reals]:
        """The earlier points on which it then falls, and the readings."""
        guides = rows.copy()
        guides[:, point] = guide
        parameters = np.zeros((len(rows), len(program.tape.parameters)))
        draws = program.run(parameters, guides, follow=True)
        return (_coinciding(draws.points) & ~usual)[:, point], draws.readings

    pairs = set()
    for point, guide in product(map(program.names.index, program.chosen), (_FAR, -_FAR)):
        coinciding, _ = redrawn(figures, point, guide)
        pairs |= {(point, int(row.argmax())) for row in coinciding if row.any()}
    for point in np.flatnonzero(~program.may_coincide).tolist() if program.constraints else ():
        # The last guide is a place of no note: a point that may go there is not constrained.
        guides = np.append(given[0, :point], given[0, point] + 0.37 + 0.21j)
        coinciding, readings = redrawn(given.repeat(point + 1, axis=0), point, guides)
        holds = _hold(program, readings)
        fits = (
            holds & all_positive(readings_of(program.conditions, readings)) & coinciding.any(axis=1)
        )
        pairs |= {(point, int(row.argmax())) for row in coinciding[fits & ~holds[-1]]}
    return [(program.names[later], program.names[earlier]) for later, earlier in sorted(pairs)]


def missing_on_a_branch(problem: Problem) -> set[str]:
    """The points that a share of the figures lack, as where two lines are then parallel."""
    program = Program((), problem.actions)
    sampler = Sampler(program, generator(0), Budget())
    is_lost = ~np.isfinite(sampler.run(sampler.usual_parameters(_DRAWS // 4)).points)
    is_first = is_lost[:, 1:] & ~is_lost[:, :-1]
    shares = is_first.sum(axis=0) / np.maximum((~is_lost[:, :-1]).sum(axis=0), 1)
    return {
        name for name, share in zip(program.names[1:], shares, strict=True) if share > _MOST_TIES
    }


def needs_unequal_sides(problem: Problem) -> list[str]:
    """The corners of its first triangle at which equal sides leave it no figure or no goal.

    Lines that should meet are then parallel, or the points that should fix one coincide.
    """
    corners = problem.actions[0].outputs
    goals = [goal for goal in problem.goals if isinstance(goal, Predicate)]
    program = Program(corners, problem.actions[1:], (), problem.conditions)
    sampler = Sampler(program, generator(0), Budget(), trusted=len(corners))
    lines = [
        [program.names.index(point) for point in ends]
        for goal in goals
        if goal.kind.table == "direction"
        for ends in groups_of(2, goal.points)
    ]

    def has_figure(triangles: Places) -> bool:
        guides = np.full((_SHOWN, len(program.names)), np.nan, np.complex128)
        guides[:, :3] = np.resize(triangles, (_SHOWN, 3))
        rows = sampler.guided(guides).points
        gaps = (np.abs(rows[:, a] - rows[:, b]) for a, b in lines)
        return bool(np.all([np.ones(len(rows)), *(gap > DISTINCT for gap in gaps)], axis=0).any())

    return [
        corner
        for at, corner in enumerate(corners)
        if not has_figure(triangles := np.roll(_ISOSCELES, at, axis=1))
        and has_figure(triangles + np.array([0.11, 0.03j, -0.07]))
    ]


def _coinciding(rows: Places) -> Flags:
    """For each figure, whether a point coincides with an earlier one."""
    gaps = np.abs(rows[:, :, None] - rows[:, None, :])
    size = np.nan_to_num(gaps).max(axis=(1, 2), keepdims=True)
    coinciding: Flags = np.tril(gaps < VANISHING * size, -1)
    return coinciding
