"""`propose` on contest figures, which are written by hand here. So they may be in print."""

from hashlib import blake2b

import pytest
from cli.running import run
from cli.test_propose import left_out

from tgfast.proof.shorten import walks
from tgfast.propose import contest
from tgfast.propose.request import Reason
from tgfast.store.header import Header
from tgfast.store.records import Finding, Harvest
from tgfast.store.writer import write_harvests


def finding(goal_kind, *lines):
    key = blake2b((text := "\n".join(lines)).encode(), digest_size=16).digest()
    return Finding(key, text, goal_kind, "self", 4, False, True, False, 20.0, -4.0)


TOUCHING = finding(
    "tangent",
    "A, B, C = AcuteTriangle(); J = ExCenter(A, B, C); D = Foot(A, BC); K = Foot(D, AJ)",
    "P = Reflect(K, BJ); Q = Reflect(K, CJ); ω = circle(ADK)",
    "prove tangent(ω, circle(JPQ))",
)
MIDLINE = finding(
    "para", "A, B, C = Triangle(); M = MidPoint(A, B); N = MidPoint(A, C); prove para(MN, BC)"
)
ROUTINE = finding(
    "cong",
    "A, B, C = Triangle(); P = OnLine(B, C); Q = Reflect(P, AB); R = Reflect(Q, AC)",
    "S = Reflect(R, AP); prove AS = AP",
)
FEUERBACH = finding(
    "tangent", "A, B, C = AcuteTriangle(); prove tangent(Excircle(ABC), NinePointCircle(ABC))"
)
FALSE = finding("perp", MIDLINE.text.replace("para", "perp"))
UNREADABLE = finding("coll", "prove ?")


class Searcher:
    def __init__(self, settings, seed, stream):
        assert (settings.figures, settings.about, seed) == ("contest", "excentre", 7)
        self.finds = [[MIDLINE], [TOUCHING, MIDLINE]][stream]

    def walk(self):
        finds, self.finds = self.finds, []
        return Harvest(0, True, [], [], finds)


@pytest.fixture(autouse=True)
def less_work(monkeypatch):
    monkeypatch.setattr(walks, "_MOST_WORK", 300_000)


def store_of(folder, *findings):
    write_harvests(path := folder / "store.h5", [Harvest(0, True, [], [], findings)], Header())
    return path


def test_without_a_store_it_searches_and_the_history_bars_a_repeat(tmp_path, monkeypatch):
    monkeypatch.setattr(contest, "searcher_for", Searcher)
    history, page = tmp_path / "past.tg", tmp_path / "sheet.html"
    search = ("--seconds", 0.05, "--seed", 7, "--workers", 2, "--about", "excenter")
    outcome = run("propose", *search, "--history", history, "--json", "--out", page)
    (record,) = outcome.records
    assert (outcome.status, left_out(outcome)) == (0, {Reason.OTHER_THEME: 1})
    assert (record["verdict"], record["goal_kind"]) == ("proved", "tangent")
    assert record["needs_auxiliaries"]
    assert "excentre" in record["statement"]
    assert "ω" in page.read_text()
    (proofs := tmp_path / "proofs.jsonl").write_text(outcome.out)
    assert run("check", proofs).status == 0

    before = history.read_text()
    assert record["problem"] in before
    renamed = finding("tangent", TOUCHING.text.replace("K", "Z"))
    again = run("propose", store_of(tmp_path, TOUCHING, renamed), "--history", history)
    assert (again.status, left_out(again)) == (1, {Reason.SET_BEFORE: 2})
    assert history.read_text() == before


def test_what_is_false_routine_known_or_unreadable_is_left_out(tmp_path):
    (past := tmp_path / "past.tg").write_text(f"problem Camp 2019 G3\n{TOUCHING.text}")
    store = store_of(tmp_path, TOUCHING, MIDLINE, ROUTINE, FALSE, FEUERBACH, UNREADABLE)
    outcome = run("propose", store, "--known", past)
    assert left_out(outcome) == {
        Reason.FOLKLORE: 1,
        Reason.KNOWN: 2,
        Reason.ROUTINE: 1,
        Reason.FRAGILE: 1,
        Reason.UNREADABLE: 1,
    }
    assert "known: Camp 2019 G3" in outcome.err


def test_a_fixed_point_is_looked_up_once_its_proof_has_named_it(tmp_path):
    newton = finding(
        "fixed",
        "A, B, C = AcuteTriangle(); D = OnSegment(B, C)",
        "l = TangentFrom(D, Incircle(ABC)) other than BC; P = Intersect(AB, l)",
        "Q = Intersect(AC, l); X = MidPoint(C, P); Y = MidPoint(B, Q)",
        "vary D; prove fixed_point(XY)",
    )
    assert "known: Newton's theorem" in run("propose", store_of(tmp_path, newton)).err


def test_a_history_that_cannot_be_added_to_is_refused_before_the_search(tmp_path):
    store, page = store_of(tmp_path), tmp_path / "sheet.html"
    for options, complaint in (
        (("--history", page, "--out", page), "one file"),
        ((store, "--history", store), "one of the inputs"),
        (("--history", store), "HDF5"),
        (("--history", tmp_path), "a folder"),
    ):
        status, _, err = run("propose", *options)
        assert (status, complaint in err, "searching" in err) == (2, True, False), err
