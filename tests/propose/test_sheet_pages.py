import re

import pytest

from tgfast.language import parse_problems
from tgfast.prover.pipeline import prove
from tgfast.report.pages import SheetEntry, write_sheet
from tgfast.report.pages.content import Content

FIXED = """A, B, C = AcuteTriangle(); P = On(side(B, C))
E = Intersect(Parallel(P, AB), AC); F = Intersect(Parallel(P, AC), AB)
vary P; prove fixed_point(circle(AEF))"""
BOTH_WAYS = "A, B, C = Triangle(); M = MidPoint(B, C); prove AB = AC iff AM ⟂ BC"


def test_the_figure_of_a_statement_does_not_show_the_fixed_point():
    content = Content(prove(parse_problems(FIXED)[0], search="none"))
    posed, solved = (
        {each.name for each in scene.dots} for scene in (content.bare_scene, content.scene)
    )
    assert set("ABCPEF") == posed < solved


@pytest.mark.parametrize("name", ["sheet.html", "sheet.tex"])
def test_a_sheet_solves_both_directions(tmp_path, name):
    proof = prove(parse_problems(BOTH_WAYS)[0], search="none")
    write_sheet("Converses", [SheetEntry(proof, "easy")], tmp_path / name)
    assert len(re.findall("Solution: if", (tmp_path / name).read_text())) == 2
