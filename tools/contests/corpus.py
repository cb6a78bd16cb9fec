"""The published problems that can be read and hold, under the names that people use for them."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tgfast.language import InputError, parse_problems
from tgfast.language.formats.folders import read_entries
from tgfast.language.problem import Problem
from tgfast.proof.lemmas.library import classical_lemmas
from tgfast.propose.known.library import classics
from tgfast.prover import rivals

DATA = Path(__file__).parents[2] / "data"

# Each set of formal statements, with what stands before a name that gives no contest.
_FORMAL = {
    "imo_ag_30.txt": "IMO",
    "larger_imo_eval.txt": "IMO",
    "imo_2024_2025.txt": "IMO",
    "alphageometry2_imo.txt": "IMO",
    "newclid/usamo.txt": "USAMO",
    "newclid/examples.txt": "Newclid",
    "newclid/large_examples.txt": "Newclid",
    "newclid/new_problems.txt": "Newclid",
    "newclid/testing_minimal_rules.txt": "Newclid",
    "jgex_ag_231.txt": "JGEX",
    "geogebra/prove": "GeoThms",
}
_NUMBERED = re.compile(
    r"(?:translated_)?([a-z]+_)??(?:sl_|shortlist_)?(\d{4})_(?:sl_)?([gp]\d+)", re.I
)
_SPELLINGS = {
    r"^(ISL|IMO Shortlist)": "Shortlist",
    r"^IRAN": "Iran",
    r"^USATST": "USA TST",
    r" (part ?\d|\(\d\)|from Siyu.*)$|, (only if|if|the \w+ angle)$": "",
}
_YEAR = re.compile(r"\b(19|20)\d\d\b")


class Published(NamedTuple):
    name: str
    source: str  # the set that has it
    problem: Problem

    @property
    def is_contest(self) -> bool:
        """Not a lemma, a textbook's exercise or a test of a rule."""
        return self.source == "english" or bool(_YEAR.search(self.name))

    @property
    def is_by_conditions(self) -> bool:
        """Whether its language has only free points and assumptions, and so no definitions."""
        return self.source == "alphageometry2_imo.txt"


def published(benchmarks: Path) -> Iterator[Published]:
    """A problem that several sets have comes once from each."""
    for each in _entries(benchmarks):
        try:
            problem = rivals.settled(each.problem).without_auxiliaries()
        except InputError:
            continue
        if rivals.truth_of(rivals.probed(problem, 0)) in (rivals.TRUE, rivals.PARTLY_TRUE):
            yield Published(usual_name(each.name), each.source, problem)


def usual_name(name: str) -> str:
    for pattern, spelling in _SPELLINGS.items():
        name = re.sub(pattern, spelling, name)
    return name.strip()


def _entries(benchmarks: Path) -> Iterator[Published]:
    for lemma in (*classical_lemmas(), *classics()):
        yield Published(lemma.name, "lemmas", lemma)
    for problem in _read(DATA / "problems"):
        yield Published(_titled(problem.name, ""), "examples", problem)
    for file, contest in _FORMAL.items():
        for problem in _read(benchmarks / file):
            yield Published(_titled(problem.name, contest), file, problem)
    for path in sorted((benchmarks / "tong_cases").glob("*.txt")):
        heading = re.match(r"\s*# (?!Action)(.*)", path.read_text(encoding="utf-8"))
        for problem in _read(path):
            yield Published(heading[1] if heading else f"TongGeometry {path.stem}", "tong", problem)
    lines = (benchmarks / "english" / "statements.jsonl").read_text(encoding="utf-8").splitlines()
    for statement in map(json.loads, lines):
        try:
            parts = parse_problems(statement["text"])
        except InputError:
            continue
        for part in parts:
            if isinstance(part, Problem):
                yield Published(_cited(statement["id"], statement["source"]), "english", part)


def _read(path: Path) -> list[Problem]:
    entries = read_entries([path])
    return [e for e in entries if isinstance(e, Problem) and (e.goals or e.open_text)]


def _titled(name: str, contest: str) -> str:
    if found := _NUMBERED.match(name):
        number = found[3].upper()
        contest = (found[1] or "").strip("_").upper() or contest.replace("Newclid", "IMO")
        return f"{'Shortlist' if number[0] == 'G' else contest} {found[2]} {number}"
    stem = name.rpartition("/")[2].removesuffix(".gex").removeprefix("complete_")
    return f"{contest} {stem}" if contest else stem[0].upper() + stem[1:].replace("_", " ")


def _cited(key: str, source: str) -> str:
    """Where the source names no single problem, the collection's own key does."""
    place = source.partition(": ")[2].replace(",", "")
    if key.startswith("imo-bench-"):
        own = key.replace("imo-bench-", "IMO-Bench ")
        return f"{place} ({own})" if _YEAR.search(place) else own
    if key.startswith("journal-"):
        own = key.replace("journal-", "MO Problem Journal ")
        return f"a Shortlist problem ({own})" if "Shortlist" in place else own
    return place
