"""What the sections of `make bench` share: the problem sets, and the faults found so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tgfast.cli.bench.tally import Tally, count
from tgfast.language import InputError
from tgfast.language.formats.folders import Entry, read_entries
from tgfast.settings import Settings

IMO = "IMO-AG-30"
JGEX = "JGEX-231"
LARGER = "larger-172"
CASES = "cases-195"
RECENT = "IMO 2024 and 2025"
WEAKENED = "weakened"
THEOREM_SETS = (IMO, JGEX, LARGER, CASES, RECENT)
_FILES = {
    IMO: "imo_ag_30.txt",
    JGEX: "jgex_ag_231.txt",
    LARGER: "larger_imo_eval.txt",
    CASES: "tong_cases",
    RECENT: "imo_2024_2025.txt",
    WEAKENED: "weakened",
}


@dataclass
class Suite:
    benchmarks: Path
    own_problems: Path
    most_problems: int | None = None
    longest_time: float | None = None
    sections: Sequence[str] = ()  # all that are to run, so that they can share work
    store: Path | None = None
    models: Sequence[Path] = ()
    faults: list[str] = field(default_factory=list)  # unsound or rejected proofs, and crashes

    @property
    def is_trial(self) -> bool:
        return bool(self.most_problems or self.longest_time)

    def outside_set(self, name: str) -> list[Entry]:
        if not self.benchmarks.is_dir():
            raise InputError(
                f"there is no folder {self.benchmarks}. The outside problem sets are not part of "
                "this project; name their folder, as in `make bench BENCHMARKS=DIR`"
            )
        if not (path := self.benchmarks / _FILES[name]).exists():
            raise InputError(f"{path} is absent")
        return self._read(path)

    def own_set(self) -> list[Entry]:
        if not self.own_problems.exists():
            raise InputError(f"{self.own_problems} is absent; run this in the project's folder")
        return self._read(self.own_problems)

    def limit(self, seconds: float) -> float:
        return min(seconds, self.longest_time or seconds)

    def count(self, entries: Sequence[Entry], settings: Settings) -> Tally:
        tally = count(entries, replace(settings, time_limit=self.limit(settings.time_limit)))
        self.faults += tally.bugs
        return tally

    def _read(self, path: Path) -> list[Entry]:
        entries = read_entries([path])
        if all(isinstance(entry, InputError) for entry in entries):
            raise InputError(str(entries[0]))
        return entries[: self.most_problems]
