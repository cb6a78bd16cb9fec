"""New problems that grow from a sketch."""

from loky import cpu_count
from msgspec import Struct

from tgfast.language import InputError
from tgfast.propose.contest import search_findings
from tgfast.propose.precedents import Precedents
from tgfast.propose.request import Request
from tgfast.propose.selection import propose
from tgfast.propose.sources import Source
from tgfast.propose.trials import Proposal
from tgfast.report.document import plain
from tgfast.report.pages.content import Content
from tgfast.sketchpad.drawing import problem_of
from tgfast.sketchpad.messages import Posed, Search, View
from tgfast.sketchpad.proving import posed
from tgfast.sketchpad.script import script_of
from tgfast.sketchpad.walkthrough import Stage, Walkthrough
from tgfast.sketchpad.wording import Typesetter
from tgfast.system.supervisor import Monitor

_SEARCH_SECONDS = 5.0
_COUNT = 3
_THUMBNAIL = View(380, 320)


class Offer(Struct):
    posed: Posed
    statement: str  # HTML
    stage: Stage
    text: str  # without the auxiliaries, which would give the solution away


def offers(request: Search, monitor: Monitor) -> list[Offer]:
    """The monitor's count is 1 once the search is over."""
    if not problem_of(request.sketch.text).actions:
        raise InputError("draw a figure first; the search goes on from it")
    script = script_of(request.sketch.text).without_clauses("auxiliary")
    start, workers = str(script.without_comments()), cpu_count()
    levels = (request.difficulty,) if request.difficulty else Request.difficulties
    wanted = Request(count=_COUNT, difficulties=levels)
    findings = search_findings(wanted, _SEARCH_SECONDS, request.seed, workers, _ignore, start)
    monitor.show_tries(1)
    sheet = propose(Source(lambda: findings), wanted, Precedents([], ()), workers)
    return [*map(_offer, sheet.proposals)]


def _offer(proposal: Proposal) -> Offer:
    sentences, walk = proposal.statement.sentences, Walkthrough(_THUMBNAIL)
    entry = posed(proposal.proof, " ".join(map(plain, sentences)), proposal.difficulty)
    assert entry is not None, "a proposal is proved"
    walk.add_statement(Content(proposal.proof, keeps_figure=True))
    bare = str(script_of(entry.text).without_clauses("auxiliary", ""))
    return Offer(entry, Typesetter(proposal.proof.points)(*sentences), walk.stages[0], bare)


def _ignore(note: str) -> None:
    """A search that lost a process still has its findings."""
