"""What a part of the campaign comes to."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Findings:
    counts: Counter[str] = field(default_factory=Counter)
    kinds: Counter[tuple[str, str]] = field(default_factory=Counter)  # a shape, and how special
    firings: Counter[int] = field(default_factory=Counter)  # by the rule's number
    drawn: Counter[str] = field(default_factory=Counter)  # worded problems, by construction
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    faults: list[str] = field(default_factory=list)  # each with a problem that reproduces it

    def add(self, other: "Findings") -> None:
        self.counts.update(other.counts)
        self.kinds.update(other.kinds)
        self.firings.update(other.firings)
        self.drawn.update(other.drawn)
        self.skipped.update(other.skipped)
        self.faults += other.faults

    def fault(self, heading: str, detail: str, problem: str) -> None:
        self.counts[heading] += 1
        self.faults.append(f"{heading}: {detail}\n{problem}")
