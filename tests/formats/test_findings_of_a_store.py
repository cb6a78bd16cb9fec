"""A store in format 2, which every later version must open. It is never made again."""

import json
from pathlib import Path

from tgfast.store.reading import Store

HERE = Path(__file__).parent


def test_its_findings_are_read_as_they_were():
    with Store(HERE / "store_2.h5") as store:
        findings = list(store.findings())
    found = [each._asdict() | {"key": each.key.hex(), "name": each.name} for each in findings]
    assert found == json.loads((HERE / "store_2.json").read_text())
    assert [each.problem().name for each in findings] == [each["name"] for each in found]
