"""A store may hold a problem that is true in only some figures. No command passes it on as true."""

import pytest
from cli.running import run
from propose.samples import stored, write_store

from tgfast.propose.candidate import Candidate
from tgfast.propose.precedents import Precedents
from tgfast.propose.request import Reason, Request
from tgfast.propose.trials import solve
from tgfast.prover.pipeline import prove

# Which intersection is G depends on whether the foot D lies before or beyond the midpoint E.
FRAGILE = "Foot BAC; MidPoint BC; InCenter ABC; IntersectLineCircleOff DEBA ? perp BFAG"


def test_it_is_conditional():
    assert prove(stored(FRAGILE).problem(), search="none").verdict == "conditional"


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("form", ["tg", "ag", "jsonl"])
def test_export_leaves_it_out(tmp_path, form, is_open):
    store = write_store(tmp_path / "store.h5", [stored(FRAGILE, is_open=is_open)])
    status, out, err = run("export", store, "--format", form, "--open")
    assert (status, out) == (0, "")
    assert "is left out, as it is false in some figures" in err


def test_propose_does_not_set_it():
    candidate = Candidate(stored(FRAGILE), "perp", False, True, 20.0, {})
    assert solve(candidate, Request(), Precedents()).reason is Reason.FRAGILE
