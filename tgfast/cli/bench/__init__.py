"""Counts and times the proofs of each file or folder, beside Yuclid where it is installed."""

import json
import os
from dataclasses import asdict
from functools import partial

from tgfast.cli.console import Status, complain
from tgfast.cli.options import ProvingOptions
from tgfast.cli.parser import declared, flag, option
from tgfast.cli.supervised import prepare, prove_by
from tgfast.language.formats.folders import Entry, named, read_entries
from tgfast.system.supervisor import Supervisor


@declared
class Options(ProvingOptions):
    yuclid: bool = option("leave out the comparison with Yuclid", default=True)
    json: bool = flag("print one line of JSON a set")


def run(options: Options) -> Status:
    sets = _read_sets(options)

    from tgfast.cli.bench.comparison import NOT_INSTALLED, Comparison, compare, write_comparisons
    from tgfast.cli.bench.tally import Tally, count, write_tallies, write_unproved
    from tgfast.cli.bench.yuclid import find_yuclid
    from tgfast.proof.rule_sets import RULE_SETS
    from tgfast.prover.pipeline import warm_up

    warm_up()  # before any fork, or the first problem would be charged for loading the kernels
    yuclid = find_yuclid() if options.yuclid else None
    if options.yuclid and not yuclid:
        complain(NOT_INSTALLED)
    rule_sets = [rules for rules in RULE_SETS.values() if options.rules in ("auto", rules.name)]
    tallies: list[tuple[str, Tally]] = []
    comparisons: list[tuple[str, Comparison]] = []
    with Supervisor() as supervisor:
        if note := prepare(supervisor, options.settings()):
            complain(note)
        for label, entries in sets:
            tally = count(entries, options.settings(), partial(prove_by, supervisor))
            for message in tally.bad_input + tally.bugs:
                complain(message)
            beside = [
                compare(entries, rules, yuclid, options.seed, options.time_limit)
                for rules in rule_sets
                if yuclid and tally.drawn
            ]
            if options.json:
                record = {"set": label, **asdict(tally), "yuclid": list(map(asdict, beside))}
                print(json.dumps(record), flush=True)
            tallies.append((label, tally))
            comparisons += [(label, each) for each in beside]
    if not options.json:
        parts = [write_tallies(tallies), write_unproved(tallies)]
        parts += [write_comparisons(comparisons)] if comparisons else []
        print("\n\n".join(filter(None, parts)))
    if any(tally.bad_input for _, tally in tallies):
        return Status.BAD_INPUT
    return Status.FAILED if any(tally.bugs for _, tally in tallies) else Status.DONE


def _read_sets(options: Options) -> list[tuple[str, list[Entry]]]:
    """With `--name`, only the sets that have the problem."""
    sets = [(os.path.basename(file.rstrip("/")), read_entries([file])) for file in options.files]
    chosen = named([entry for _, entries in sets for entry in entries], options.name)
    names = {entry.name for entry in chosen}
    kept = [(label, [each for each in entries if each.name in names]) for label, entries in sets]
    return [(label, entries) for label, entries in kept if entries]
