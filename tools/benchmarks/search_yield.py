"""The sections of `make bench` that measure what the problem search yields."""

from collections import Counter

from loky import cpu_count

from benchmarks import jobs
from benchmarks.long_run import long_run
from benchmarks.meter import megabytes
from benchmarks.suite import Suite
from tgfast.cli.bench.tables import duration, table
from tgfast.prover.pipeline import prove
from tgfast.store.reading import Store
from tgfast.store.sampling import StoredProblem, select
from tgfast.store.statistics import Statistics, statistics_of

_COMPARISON_SECONDS = 60
_SAMPLE = 1000
_MEMORY_ROWS = 6
_PAPER_CORE_SECONDS = 10_368 * 30 * 86_400
_WHAT_IS_COUNTED = (
    "Counts are after `merge`, with its filters, and leave out open problems. A configuration is a "
    "context with its auxiliaries, and a problem is a configuration with one goal. A core-second "
    "is the CPU time of the search, with its start-up, shards and compactions."
)


def search_yield(suite: Suite) -> list[str]:
    """The yield of one rank: mirror search to 28 actions, with synthetic rules"""
    totals = statistics_of(long_run(suite).early_store)
    counts = (
        ("paths walked", totals.paths, 170_883_417),
        ("distinct paths", totals.distinct_paths, 143_379_886),
        ("distinct full-length paths", totals.distinct_full_paths, 0),
        (
            "distinct states" + " (estimate)" * (not totals.states_are_exact),
            totals.states,
            1_851_166_755,
        ),
        ("unique configurations", totals.configurations, 70_703_508),
        ("problems", totals.problems, 6_688_310_403),
        ("symmetric problems", totals.symmetric_problems, 4_096_680_574),
        ("open problems", totals.open_problems, 0),
    )
    rows = [
        (name, f"{n:,}", _rate(n, totals), f"{paper / _PAPER_CORE_SECONDS:.2g}" if paper else "")
        for name, n, paper in counts
    ]
    headings = (
        f"in {totals.cpu_seconds:.0f} core-seconds",
        "count",
        "a core-second",
        "the paper's",
    )
    return [table(headings, rows), _WHAT_IS_COUNTED]


def memory(suite: Suite) -> list[str]:
    """The memory of one rank over a long search"""
    run = long_run(suite)
    span, rows = run.resident_bytes[-1][0] / _MEMORY_ROWS, []
    for row in range(_MEMORY_ROWS):
        sizes = sorted(size for at, size in run.resident_bytes if row <= at / span <= row + 1)
        if sizes:
            period = f"{row * span:.0f} to {(row + 1) * span:.0f}"
            rows.append((period, megabytes(sizes[len(sizes) // 2]), megabytes(sizes[-1])))
    return [
        table(("seconds", "median resident", "highest seen"), rows),
        f"The peak of the process was {megabytes(run.peak_bytes)}.",
    ]


def sample(suite: Suite) -> list[str]:
    """Sampled problems, proved with their auxiliaries and without"""
    path = long_run(suite).early_store
    steps: Counter[int] = Counter()
    with_them = conditional = without = 0
    with Store(path) as store:
        for stored in select(store, min(_SAMPLE, suite.most_problems or _SAMPLE)):
            assert isinstance(stored, StoredProblem)  # the search was of the paper's kind
            problem = stored.problem()
            helped, bare = (
                prove(problem, rules="synthetic", search="none", ignore_auxiliaries=ignore)
                for ignore in (False, True)
            )
            steps[stored.configuration.auxiliary_steps] += 1
            with_them += helped.verdict == "proved"
            conditional += helped.verdict == "conditional"
            without += bare.has_proof
            if not helped.has_proof or bare.verdict != "unproved" or helped.rejected:
                verdicts = f"{helped.verdict} with its auxiliaries, {bare.verdict} without"
                suite.faults.append(f"{stored.name} is {verdicts}: {helped.message}")
    headings = (
        *("sampled", "proved with the auxiliaries", "conditional with them"),
        "solved by synthetic deduction without",
    )
    whole = statistics_of(path).auxiliary_steps
    return [
        table(headings, [(steps.total(), with_them, conditional, without)]),
        table(
            ("auxiliary steps (a symmetric pair is one)", "in the sample", "in the store"),
            [(length, steps[length], f"{count:,}") for length, count in whole.items()],
        ),
    ]


def guidance(suite: Suite) -> list[str]:
    """The yield of a core-second with the prior or the replay buffer switched off"""
    rows, seconds = [], suite.limit(_COMPARISON_SECONDS)
    for name, *options in (("both",), ("no prior", "--no-prior"), ("no buffer", "--no-buffer")):
        jobs.search(folder := jobs.new_folder(), "--seconds", seconds, *options)
        totals = jobs.merged(folder)
        longer = (
            sum(count for steps, count in totals.auxiliary_steps.items() if steps >= least)
            for least in (2, 5)
        )
        counts = (totals.distinct_full_paths, totals.configurations, totals.problems, *longer)
        rows.append((name, *(_rate(count, totals) for count in counts)))
    headings = ("", "full-length paths", "configurations", "problems", "2+ steps", "5+ steps")
    return [table(headings, rows), f"Each ran for {duration(seconds)}."]


def ranks(suite: Suite) -> list[str]:
    """Two ranks under mpiexec against one, for each second on the clock"""
    rates, seconds = {}, suite.limit(_COMPARISON_SECONDS)
    for number in (1, 2):
        outcome = jobs.search(folder := jobs.new_folder(), "--seconds", seconds, ranks=number)
        totals = jobs.merged(folder)
        counts = (totals.distinct_full_paths, totals.configurations)
        rates[number] = [count / outcome["seconds"] for count in counts]
    ratios = [f"{two / one:.2f}×" if one else "" for one, two in zip(*rates.values(), strict=True)]
    rows = [(number, *(f"{rate:.1f}" for rate in each)) for number, each in rates.items()]
    headings = ("ranks", "distinct full-length paths", "unique configurations")
    return [
        table(headings, [*rows, ("ratio", *ratios)]),
        f"Each ran for {duration(seconds)}. Usable cores: {cpu_count()}.",
    ]


def _rate(count: int, totals: Statistics) -> str:
    rate = count / totals.cpu_seconds
    return f"{rate:,.{(rate < 100) + (rate < 1)}f}"
