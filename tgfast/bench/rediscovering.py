"""The section of `make bench` that shows which classical lemmas an unguided search finds."""

from tgfast.bench import jobs
from tgfast.bench.suite import Suite
from tgfast.bench.tables import table
from tgfast.propose.lemmas import Library
from tgfast.propose.rediscovery import Rediscovery
from tgfast.store.statistics import statistics_of

_LOOKS = (5, 15, 45, 120)  # core-seconds, in all
_NEARLY = 0.85
_UNGUIDED = ("--no-prior", "--no-buffer", "--open-tries", 0)


def rediscovery(suite: Suite) -> list[str]:
    """Classical lemmas that a mirror search finds without the prior and the replay buffer"""
    watching, folder = Rediscovery(Library.load().known), jobs.new_folder()
    as_problem: dict[str, str] = {}
    as_configuration: dict[str, str] = {}
    searched, progress = 0.0, []
    for seconds in sorted({suite.limit(seconds) for seconds in _LOOKS}):
        while searched < _NEARLY * seconds:  # a busy machine gives less than the clock says
            jobs.search(folder, "--seconds", seconds - searched, *_UNGUIDED)
            searched = (totals := statistics_of(folder)).cpu_seconds
        spent = f"{searched:.0f}"
        watching.read(folder)
        for each in watching.findings:
            if each.problem:
                as_problem.setdefault(each.name, spent)
            if each.configuration:
                as_configuration.setdefault(each.name, spent)
        progress.append((spent, f"{totals.problems:,}", len(as_problem), len(as_configuration)))
    findings = watching.findings
    rows = [
        (
            each.name,
            "no" if each.by_deduction else "yes",
            as_problem.get(each.name, ""),
            as_configuration[each.name],
        )
        for each in findings
        if each.name in as_configuration
    ]
    missing = [each.name for each in findings if each.name not in as_configuration]
    easy = sum(each.by_deduction for each in findings)
    return [
        table(("core-seconds", "problems", "lemmas as problems", "as configurations"), progress),
        f"The library has {len(findings)} lemmas. Synthetic deduction alone proves {easy}, and the "
        "search does not store such a goal. Below are the core-seconds of the first look that "
        "showed each lemma; they include a start-up each time that the run resumes.",
        table(("lemma", "needs auxiliaries", "as a problem", "as a configuration"), rows),
        f"Not found: {'; '.join(missing) or 'none'}.",
    ]
