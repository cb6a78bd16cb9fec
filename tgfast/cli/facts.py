"""Lists what deduction knows of a figure, and what the figure shows but deduction cannot reach."""

import json
from dataclasses import field
from typing import Literal

from tgfast.cli.console import Status
from tgfast.cli.options import InputOptions, about_time_limit
from tgfast.cli.parser import declared, flag, option
from tgfast.cli.per_problem import print_each
from tgfast.language import fact_to_json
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
    json: bool = flag("print one line of JSON a problem")


def run(options: Options) -> Status:
    entries = named(read_entries(options.files), options.name)
    with Supervisor() as supervisor:
        return print_each(
            entries,
            lambda problem: supervisor.call(options.time_limit, _write, problem, options),
            gap="" if options.json else "\n",
        )


def _write(monitor: Monitor, problem: Problem, options: Options) -> str:
    with monitor.loading():
        from tgfast.figure import warm_up
        from tgfast.prover.diagram import Diagram
        from tgfast.report.facts import write_facts

        warm_up()
    diagram = Diagram.of(problem, seed=options.seed, rules=options.rules)
    local, conjectures = dict.fromkeys(diagram.local_facts()), diagram.conjectures()
    known = [fact for fact in diagram.facts() if fact not in local]
    if not options.json:
        return write_facts(diagram.problem or problem, diagram.points, known, [*local], conjectures)
    record = {
        "name": problem.name,
        "points": dict(diagram.points),
        "facts": [fact_to_json(fact) for fact in known],
        "local_facts": [fact_to_json(fact) for fact in local],
        "conjectures": [fact_to_json(fact) for fact in conjectures],
    }
    return json.dumps(record)
