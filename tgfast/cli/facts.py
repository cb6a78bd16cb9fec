"""Lists what deduction knows of a figure, and what the figure shows but deduction cannot reach."""

import json
from dataclasses import dataclass, field
from typing import Literal

from tgfast.batch.reading import named, read_entries
from tgfast.cli.console import Status
from tgfast.cli.each import print_each
from tgfast.cli.options import InputOptions, about
from tgfast.language import fact_to_json
from tgfast.language.problem import Problem
from tgfast.report.facts import write_facts


@dataclass(kw_only=True)
class Options(InputOptions):
    rules: Literal["synthetic", "full"] = field(
        default="synthetic", metadata=about("the rule set (default: synthetic)")
    )
    json: bool = field(default=False, metadata=about("print one line of JSON a problem"))


def run(options: Options) -> Status:
    entries = named(read_entries(options.files), options.name)
    return print_each(entries, lambda each: _write(each, options), "" if options.json else "\n")


def _write(problem: Problem, options: Options) -> str:
    from tgfast.prover.diagram import Diagram

    diagram = Diagram.of(problem, seed=options.seed, rules=options.rules)
    known, conjectures = diagram.facts(), diagram.conjectures()
    if not options.json:
        return write_facts(problem, known, conjectures)
    record = {
        "name": problem.name,
        "points": dict(diagram.points),
        "facts": [fact_to_json(fact) for fact in known],
        "conjectures": [fact_to_json(fact) for fact in conjectures],
    }
    return json.dumps(record)
