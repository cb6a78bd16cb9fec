"""Proves each problem of each file, and prints the proofs that the checker accepts."""

import json
from collections import Counter
from dataclasses import dataclass, field

from tgfast.batch.bugs import describe_rejections, is_bug
from tgfast.batch.progress import Progress
from tgfast.batch.reading import named, read_entries
from tgfast.batch.settings import usable_cores
from tgfast.cli.console import Status, complain
from tgfast.cli.options import ProvingOptions, about, about_workers

_STATUS_OF = {
    "proved": Status.DONE,
    "unproved": Status.FAILED,
    "refuted": Status.FAILED,
    "unconstructible": Status.BAD_INPUT,
    "invalid": Status.BAD_INPUT,
}


@dataclass(kw_only=True)
class Options(ProvingOptions):
    workers: int = field(default=usable_cores(), metadata=about_workers("all usable cores"))
    json: bool = field(default=False, metadata=about("print one line of JSON a problem"))


def run(options: Options) -> Status:
    entries = named(read_entries(options.files), options.name)

    from tgfast.batch.proving import prove_entry
    from tgfast.report.text import write_result

    status = Status.DONE
    verdicts: Counter[str] = Counter()
    with Progress(len(entries)) as progress:
        for entry in entries:
            progress.begin(entry.name)
            result = prove_entry(entry, options.settings(), progress.show_tries)
            progress.clear()
            if options.json:
                print(json.dumps(result.to_json()), flush=True)
            else:
                print("\n" * bool(verdicts) + write_result(result), flush=True)
            verdicts[result.verdict] += 1
            status = max(status, _STATUS_OF[result.verdict])
            if result.rejected:
                complain(f"{result.name}: {describe_rejections(result.rejected)}")
                status = max(status, Status.FAILED)
            if is_bug(result.message):
                complain(f"{result.name}: {result.message}")
    if len(entries) > 1:
        counts = [f"{verdicts[verdict]} {verdict}" for verdict in _STATUS_OF if verdicts[verdict]]
        complain(f"{len(entries)} problems: {', '.join(counts)}")
    return status
