"""Tells what is true in a figure, the most surprising first, and which of it is proved."""

import json
from dataclasses import field
from typing import Literal

from tgfast.cli.console import Status
from tgfast.cli.options import InputOptions, about_time_limit
from tgfast.cli.parser import declared, flag, option
from tgfast.cli.per_problem import print_each
from tgfast.language.formats.folders import named, read_entries
from tgfast.language.problem import Problem
from tgfast.settings import Settings
from tgfast.system.supervisor import Monitor, Supervisor


@declared
class Options(InputOptions):
    rules: Literal["synthetic", "full"] = option(
        "the rule set (default: synthetic)", default="synthetic"
    )
    time_limit: float = field(default=Settings.time_limit, metadata=about_time_limit())
    all: bool = flag("list every fact that deduction knows, and not only the first")
    json: bool = flag("print one line of JSON a problem")


def run(options: Options) -> Status:
    entries = named(read_entries(options.files, goals=()), options.name)
    with Supervisor() as supervisor:
        return print_each(
            entries,
            lambda problem: supervisor.call(options.time_limit, _write, problem, options),
            gap="" if options.json else "\n",
        )


def _write(monitor: Monitor, problem: Problem, options: Options) -> str:
    with monitor.loading():
        from tgfast.figure import warm_up
        from tgfast.prover.findings.report import facts_of
        from tgfast.report.facts import write_facts

        warm_up()
    facts = facts_of(problem, options.seed, options.rules, options.time_limit, monitor.loading)
    return json.dumps(facts.to_json()) if options.json else write_facts(facts, options.all)
