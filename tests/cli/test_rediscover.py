"""`tgfast rediscover` on small stores whose contents are known."""

from pathlib import Path

import pytest
from cli.running import run, saved
from cli.test_propose_findings import TOUCHING, UNREADABLE, finding
from propose.samples import stored, write_store

from benchmarks.rediscovery import rediscovery
from benchmarks.suite import Suite
from tgfast.proof.lemmas.library import classical_lemmas
from tgfast.propose.known import sightings
from tgfast.store.header import Effort, Header
from tgfast.store.records import Harvest
from tgfast.store.writer import write_harvests

DATA = Path(__file__).parents[2] / "data"
INCIRCLE = "InCenter ABC; Foot ADB; Foot ADC; Foot BDC"
GERGONNE = stored(f"{INCIRCLE}; Meet BFCE ? coll AGH")
LONGER_GERGONNE = stored(f"{INCIRCLE}; MidPoint AB; Meet BFCE ? coll AGI")
# The auxiliary is the foot of the Iran lemma.
POLAR = stored(f"{INCIRCLE}; Meet EFBC ? perp DHAG | Foot BCD")
OPEN = stored("Foot ABC; Foot ACB; Meet BDCE; MidPoint BC; Foot AFG ? cyclic BCFH", is_open=True)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    path = tmp_path_factory.mktemp("rediscover") / "store.h5"
    write_store(path, [LONGER_GERGONNE, GERGONNE, POLAR, OPEN])
    return path


def test_goals_and_configurations_are_told_apart(store):
    outcome = run("rediscover", store, "--json")
    found = {record.pop("name"): record for record in outcome.records}
    found = {name: record for name, record in found.items() if "is_contest" not in record}
    assert outcome.status == 0
    assert list(found) == [lemma.name for lemma in classical_lemmas()]
    assert found["Gergonne point"] == {
        "by_deduction": False,
        "problem": GERGONNE.name,
        "configuration": GERGONNE.name,
    }
    assert found["Iran lemma"] == {
        "by_deduction": True,
        "problem": None,
        "configuration": POLAR.name,
    }
    as_problems = {name for name, record in found.items() if record["problem"]}
    assert as_problems == {"Gergonne point", "polar of a point of contact"}
    assert found["Humpty point"]["configuration"] is None  # only an open problem has it


def test_the_table_names_the_examples(store):
    lines = run("rediscover", store).out.splitlines()
    (row,) = (line for line in lines if line.startswith("Gergonne point"))
    assert row.split()[2:] == ["yes", GERGONNE.name, GERGONNE.name]
    assert lines[-2].startswith(f"Of {len(classical_lemmas())}: 2 as problems")


def test_the_users_own_lemmas(store, tmp_path):
    path = saved(
        tmp_path,
        "problem mine\nP, Q, R = Triangle(); X, Y, Z, J = InCircle(P, Q, R)\n",
        "prove concurrent(PX, RZ, QY)\n",
        "problem false\nP, Q, R = Triangle(); prove cong(PQ, QR)\n",
        "problem segment\nP, Q = Segment(); M = MidPoint(P, Q); prove cong(MP, MQ)\n",
    )
    outcome = run("rediscover", store, "--json", "--lemmas", path)
    examples = [(each["name"], each["problem"], each["configuration"]) for each in outcome.records]
    assert examples == [
        ("mine", GERGONNE.name, GERGONNE.name),
        ("segment", None, LONGER_GERGONNE.name),
    ]
    assert "false is left out" in outcome.err


def lines_of(example):
    lines = (DATA / "problems" / f"{example}.tg").read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith(("#", "problem"))]


def test_findings_show_lemmas_and_contest_problems(tmp_path, monkeypatch):
    triangle = "A, B, C = AcuteTriangle()"
    centres = "O = Circumcenter(A, B, C); H = OrthoCenter(A, B, C)"
    incentre = "I = InCenter(A, B, C); ω = circle(ABC)"
    expected = {
        "Feuerbach's theorem": "prove tangent(Incircle(ABC), NinePointCircle(ABC))",
        "Euler line": f"{centres}; G = Centroid(ABC); prove coll(H, G, O)",
        "nine-point centre": f"{centres}; N = NinePointCenter(ABC); prove midp(N, OH)",
        "incentre-excentre lemma": f"{incentre}; M = Intersect(BI, ω); prove MA = MI",
        "mixtilinear incircle and the midpoint of arc BAC": f"{incentre}; N = MidPoint(arc(ABC)); "
        "T = Contact(Mixtilinear(BCA), ω); prove coll(T, I, N)",
    }
    findings = {name: finding("coll", triangle, text) for name, text in expected.items()}
    findings["Shortlist 2017 G3"] = finding("coll", *lines_of("imo_shortlist_2017_g3"))
    findings["Feuerbach's theorem"] = findings["Feuerbach's theorem"]._replace(is_open=True)
    harvest = Harvest(1, True, [], [], [*findings.values(), TOUCHING, UNREADABLE])
    path = tmp_path / "store.h5"
    write_harvests(path, [harvest], Header({7: {"seed": 0}}, {(7, 0): Effort(1, 1.0)}))
    monkeypatch.setattr(sightings, "_LEAST_FOR_A_WORKER", 1)
    outcome = run("rediscover", path, "--json", "--workers", 2)
    assert (outcome.status, outcome.err.split(": ")[-1]) == (0, "1\n")
    records = outcome.records
    found = {record["name"]: record["problem"] for record in records}
    assert {name: found.get(name) for name in findings} == {n: f.name for n, f in findings.items()}
    assert [each["name"] for each in records if "is_contest" in each] == ["Shortlist 2017 G3"]


def test_an_open_finding_does_not_count_without_a_proof(monkeypatch):
    monkeypatch.setattr(sightings, "_is_proved", lambda _: False)
    unproved = finding("coll", *lines_of("imo_shortlist_2017_g3"))._replace(is_open=True)
    seen = sightings.Sightings([], with_contests=True)
    seen.take([unproved])
    assert (seen.count, seen.contests) == (1, {})


def test_bad_input(store, tmp_path):
    text = saved(tmp_path, "A, B, C = Triangel()")
    for arguments, cause in [
        ([tmp_path / "absent.h5"], "there is no file or folder"),
        ([tmp_path], "not the folder of a run"),
        ([text], "not a tgfast problem store"),
        ([store, "--lemmas", text], "Triangel"),
    ]:
        outcome = run("rediscover", *arguments)
        assert (outcome.status, outcome.out) == (2, "")
        assert cause in outcome.err


def test_the_bench_section_reads_a_real_run(tmp_path):
    progress, _, lemmas, missing = rediscovery(Suite(tmp_path, tmp_path, longest_time=1))
    assert [row.split("|")[1].strip() for row in progress.splitlines()[2:]] == [
        "mirror",
        "rotation",
    ]
    named = [row.split("|")[1].strip() for row in lemmas.splitlines()[2:]]
    named += missing.removeprefix("Not found: ").removesuffix(".").split("; ")
    assert sorted(named) == sorted(lemma.name for lemma in classical_lemmas())
