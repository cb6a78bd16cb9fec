"""Each job of the sketchpad, with the mouse and the keyboard, in a real browser."""

import pytest
from cli.running import ENDLESS
from geogebra.drawings import TRIANGLE, archive, drawing_xml
from report.programs import ODD_TITLE, compiled, program
from sketchpad.visits import Pad, launched, serving

import tgfast

CORNERS = (0.42, 0.2), (0.22, 0.68), (0.8, 0.68)
MIDLINE = "A, B, C = Triangle(); M = MidPoint(A, B); N = MidPoint(A, C)\nprove para(MN, BC)"


@pytest.fixture(scope="module")
def browser():
    with launched(program("chromium")) as browser:
        yield browser


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as address:
        yield address


@pytest.fixture
def pad(browser, address):
    """Whatever the test does, the page may neither complain nor fetch from elsewhere."""
    page, complaints, requests = browser.new_page(viewport={"width": 1366, "height": 768}), [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))
    page.on("dialog", lambda dialog: dialog.accept())
    yield Pad(page).visit(address)
    page.close()
    assert complaints == []
    assert [
        each for each in requests if not each.removeprefix("blob:").startswith(address[:22])
    ] == []


def distance(pad, a, b):
    return abs(pad.where(a) - pad.where(b))


def test_the_simson_line_is_drawn_noticed_and_proved(pad):
    pad.blank()
    pad.click(*CORNERS)
    pad.press("Circumcircle")
    pad.click(*"ABC")
    pad.press("Point")
    near = pad.where("w", 0.8) + 4
    pad.page.mouse.move(near.real, near.imag)
    pad.spot("P", "ghost").wait_for()
    pad.click(near)
    pad.press("Foot")
    pad.click("P", "BC", "CA", "P", "P", "AB")  # in either order
    assert pad.text.endswith("P = On(w)\nD = Foot(P, BC)\nE = Foot(P, CA)\nF = Foot(P, AB)\n")

    fact = pad.page.locator("#news .fact", has_text="D, E, F are collinear")
    fact.hover()
    pad.spot("F", "light").wait_for()
    assert pad.names("light") == {*"DEF"}
    assert "collinear" in pad.page.locator(".fact").first.inner_text()
    fact.click()
    assert pad.verdict() == "proved"
    assert "Known as: Simson line" in pad.page.inner_text("#verdict")
    for count in (1, 2):
        pad.press(f"Show hint {count} of 3")
        assert pad.page.locator(".hints li").count() == count
    pad.press("Show the solution")
    assert "your figure" in pad.page.inner_text("#staging")
    pad.keys("ArrowDown", "ArrowDown")
    assert pad.page.inner_text(".stepper span").startswith("Step 3 of")
    assert "P" in pad.names("light")
    pad.keys("Escape")
    assert pad.spot("A").is_visible()


def test_everything_can_be_done_with_the_keyboard(pad):
    pad.keys(*["Control+o"] * (not pad.page.is_visible("#start")), "Enter")
    pad.page.wait_for_selector("[data-tool=Triangle][aria-pressed=true]")
    pad.keys("t", *["ArrowUp"] * 8, "Enter", *["ArrowDown"] * 14, *["ArrowLeft"] * 6, "Enter")
    pad.keys(*["ArrowRight"] * 16, "Enter")
    pad.keys("/", *"ortho", "Enter", "n", "A", "Enter", "B", "Enter", "C", "Enter")
    pad.spot("H").wait_for()
    pad.keys("Escape", "r", "n", "H", "Enter", *"BC", "Enter")
    pad.spot("D").wait_for()
    assert pad.text == "A, B, C = Triangle()\nH = OrthoCenter(A, B, C)\nD = Reflect(H, BC)\n"

    before = pad.where("B")
    pad.keys("Escape", "v")
    while "B" not in pad.page.locator(".spot.hovered").evaluate_all(
        "s => s.map(e => e.dataset.point)"
    ):
        pad.keys(".")
    pad.keys("Enter", "ArrowLeft")
    assert pad.where("B") == pytest.approx(before - 16, abs=0.1)
    pad.keys("F2", "P", "Enter")
    pad.fact("A, P, C, D are concyclic").wait_for()
    pad.keys("3", "Tab", "Enter")
    assert pad.verdict() == "proved"


def test_text_and_figure_follow_each_other_and_an_error_keeps_the_figure(pad):
    pad.blank()
    pad.page.click("#text")
    pad.page.keyboard.insert_text("A, B, C = Triangle()\nM = MidPoint(B, C)")
    pad.spot("M").wait_for()
    pad.page.keyboard.insert_text("\nN = MidPiont(A, C)")
    assert "MidPoint" in pad.page.inner_text("#faults p:has-text('Line 3')")
    assert pad.page.inner_text(".faulty") == "N = MidPiont(A, C)"
    assert pad.names() == {*"ABCM"}
    pad.press("Midpoint")
    pad.click("A", "B")
    assert "mend it first" in pad.page.inner_text("#notice.fault")

    pad.page.fill("#text", "#" * 100_001)
    assert "at most 100,000" in pad.page.inner_text("#notice.fault")
    pad.kept()
    pad.page.reload()
    assert pad.loaded().text.endswith("MidPiont(A, C)")
    assert pad.names() == {*"ABCM"}
    pad.page.fill("#text", "A, B, C = Triangle()\nX = Intersect(AB, Parallel(C, AB))")
    assert "parallel" in pad.page.inner_text("#faults p:has-text('Line 2')")


def test_rename_hide_delete_undo_mirror_pan_and_zoom(pad):
    pad.paste("A, B, C = Triangle()")
    pad.page.check("#mirror")
    pad.press("Midpoint")
    pad.click("A", "B")
    assert distance(pad, "A", "N") == pytest.approx(distance(pad, "N", "C"))
    pad.press("Move")
    pad.click("M")
    pad.press("Rename")
    pad.keys("C", "Enter")
    assert "taken" in pad.page.inner_text("#notice.fault")
    pad.keys("Backspace", "K", "Enter")
    pad.spot("K").wait_for()
    pad.click("BC")
    pad.press("Hide")
    pad.settle()
    assert pad.page.locator('.target[data-term="BC"]').count() == 0
    pad.page.click("#objects-tab")
    pad.page.click('#objects [data-name="BC"]')
    pad.press("Show")
    pad.click("K")
    pad.keys("Delete")
    assert pad.text == "A, B, C = Triangle()\n"
    pad.keys("Control+z")
    assert "similarly(K, BC)" in pad.text
    pad.press("Redo")
    assert "K" not in pad.text

    a, side = pad.where("A"), distance(pad, "B", "C")
    pad.drag((0.05, 0.05), 60 + 30j)
    assert pad.where("A") == pytest.approx(a + 60 + 30j, abs=0.1)
    pad.page.mouse.wheel(0, 200)
    pad.page.wait_for_timeout(300)
    assert distance(pad, "B", "C") < 0.8 * side
    pad.press("Fit")
    assert pad.where("A") == pytest.approx(a, abs=0.1)


def test_a_drag_keeps_the_assumptions_and_traces_a_locus(pad):
    pad.paste("A, B, C = Triangle(); assume AB = AC; M = MidPoint(A, B)")
    pad.click("M")
    pad.press("Trace")
    start = pad.where("A")
    pad.drag("A", 70 + 40j)
    assert pad.where("A") == pytest.approx(start + 70 + 40j, abs=0.1)
    assert distance(pad, "A", "B") == pytest.approx(distance(pad, "A", "C"), rel=1e-4)
    assert pad.page.locator(".traces polyline").count() == 1
    pad.drag("M", 30)
    assert "follows from others" in pad.page.inner_text("#notice")
    pad.press("Undo")
    assert pad.where("A") == pytest.approx(start, abs=0.1)


def test_english_is_read_and_its_auxiliaries_appear_in_the_solution(pad):
    pad.paste(
        "Let ABC be a triangle with orthocenter H and circumcenter O, and let M be the midpoint "
        "of BC. Prove that AH = 2 OM."
    )
    assert pad.text.startswith("# Let ABC be a triangle")
    pad.press("Start…")
    pad.page.get_by_text("More examples").click()
    pad.press("Figure 1")
    pad.page.wait_for_selector("#start", state="hidden")
    pad.press("Prove the goal")
    pad.press("Show the solution")
    stages = []
    for step in pad.page.locator(".steps li").all():
        step.click()
        stages.append(pad.names("stage"))
    assert stages[0] < stages[-1]


def test_a_conditional_verdict_shows_the_counterexample_and_offers_a_condition(pad):
    pad.paste("A, B, C = Triangle(); D = Foot(A, BC)\nprove BD + DC = BC")
    pad.keys("Control+Enter")
    assert pad.verdict() == "conditional"
    pad.page.get_by_text("moved to a counterexample").wait_for()
    assert distance(pad, "B", "D") + distance(pad, "D", "C") > distance(pad, "B", "C") + 1
    pad.press("Add the condition and prove")
    pad.page.wait_for_selector(".verdict.proved")
    assert "\nwhere " in pad.text
    assert not pad.page.is_visible("#verdict .warning")
    pad.press("Undo")
    pad.page.get_by_text("The sketch has changed since").wait_for()

    pad.page.fill("#claim", "AB = AC")
    pad.keys("Enter")
    pad.page.wait_for_selector(".verdict.refuted")
    pad.page.fill("#claim", "AB = AZ")
    assert pad.page.locator(".verdict").count() == 0  # it is not about what now stands above it
    pad.keys("Enter")
    assert "Z is not defined" in pad.page.inner_text("#proving .fault")


def test_a_hard_proof_leaves_the_figure_free_and_can_be_stopped(pad):
    pad.paste(ENDLESS)
    pad.press("Prove the goal")
    pad.page.wait_for_selector("#proving progress")
    pad.page.fill("#text", MIDLINE)
    pad.spot("N").wait_for()
    pad.press("Stop")
    pad.page.get_by_text("Stopped.", exact=True).wait_for()
    pad.page.fill("#claim", "BC = 2 MN")
    pad.keys("Enter")
    assert pad.verdict() == "proved"


def test_proposals_are_collected_reordered_and_printed(pad, tmp_path):
    pad.paste(MIDLINE)
    pad.press("Prove the goal")
    pad.press("Add to sheet")
    pad.paste("A, B, C = AcuteTriangle(); I = InCenter(A, B, C)")
    pad.page.click("#propose-tab")
    pad.page.select_option("#level", "easy")
    offers = pad.page.locator("#offers article")
    while not offers.count():  # a crowded machine may find nothing in one search
        pad.press("Propose from here")
        pad.page.wait_for_selector("#offers > *")
    offers.get_by_text("Add to sheet").first.click()
    pad.page.click("#sheet-tab")
    pad.press("Move problem 2 up")
    pad.page.wait_for_selector("#problems li:last-child:has-text('midpoints of AB and AC')")
    pad.page.fill("#sheet-title", ODD_TITLE)

    pad.press("Print…")
    sheet = pad.page.frame_locator("#printed")
    assert sheet.locator("h1").first.inner_text() == ODD_TITLE
    assert sheet.locator("#solutions article").count() == 2
    pad.keys("Escape")
    pad.page.uncheck("#with-solutions")
    (tmp_path / "sheet.tex").write_bytes(pad.download("Download LaTeX"))
    printed = compiled(tmp_path / "sheet.tex")
    assert "Problem 2" in printed
    assert "Solution" not in printed
    pad.press("Remove")
    pad.page.wait_for_selector("#sheet-count:text('1')")
    pad.page.click("#propose-tab")
    offers.get_by_text("Open").first.click()
    pad.page.wait_for_selector("#goal:visible")
    assert "prove" in pad.text


def test_a_sketch_is_saved_opened_and_exported(pad, tmp_path):
    pad.paste(MIDLINE)
    pad.drag("A", 50)
    shape = distance(pad, "A", "B") / distance(pad, "A", "C")
    (tmp_path / "saved.tg").write_bytes(pad.download("Save"))
    assert tgfast.prove(tgfast.read_problems(tmp_path / "saved.tg")[0]).verdict == "proved"
    pad.blank()
    pad.page.set_input_files("#file", tmp_path / "saved.tg")
    pad.spot("N").wait_for()
    assert distance(pad, "A", "B") / distance(pad, "A", "C") == pytest.approx(shape, rel=1e-4)
    marks = {
        "SVG": b"<svg",
        "PDF": b"%PDF",
        "Asymptote": b"pair M",
        "LaTeX, with the statement": b"midpoints",
    }
    for label, mark in marks.items():
        pad.press("Export")
        (tmp_path / "last.tex").write_bytes(content := pad.download(label))
        assert mark in content
    assert "Prove that" in compiled(tmp_path / "last.tex")


def drop(pad, name, content):
    script = """([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    pad.page.evaluate(script, [name, [*content]])


def test_files_are_dropped_and_bad_ones_lose_nothing(pad):
    drop(pad, "mine.ggb", archive(*drawing_xml(f"{TRIANGLE}; M = Midpoint(A, B) @ 3, 0")))
    pad.page.wait_for_selector("#start", state="hidden")
    pad.spot("M").wait_for()
    text = pad.text
    for content, cause in (
        (b"%PDF-1.4", "is a PDF"),
        (b"", "is empty"),
        (b"Let ABC be a <img id=odd src=x> wombat. Prove that it flies.", "wombat"),
        (b"PK\x03\x04 broken", "archive"),
    ):
        drop(pad, "<b id=odd>.txt", content)
        pad.page.wait_for_selector(f"#opening .fault:has-text('{cause}')")
    assert pad.text == text

    two = 'problem one\nA = Free()\nproblem "<i id=odd>"\n"<b/id=odd>", B, C = Triangle()\n'
    drop(pad, "two.tg", (two + 'H = OrthoCenter("<b/id=odd>", B, C); X = Reflect(H, BC)').encode())
    pad.press("<i id=odd>")
    pad.fact("concyclic").first.click()
    pad.press("Show the solution")
    assert pad.page.locator("#odd").count() == 0


def test_two_tabs_on_one_sketch_keep_both_changes(pad, browser):
    pad.paste("A, B, C = Triangle()")
    pad.kept()
    other = Pad(browser.new_page(viewport={"width": 1366, "height": 768})).visit(pad.page.url)
    for each, name in ((pad, "M"), (other, "N")):
        each.page.fill("#text", f"A, B, C = Triangle(); {name} = MidPoint(B, C)")
        each.spot(name).wait_for()
        each.kept()
    for each, name in ((pad, "M"), (other, "N")):
        each.page.reload()
        assert name in each.loaded().names()
    other.page.close()


def test_a_restart_loses_nothing_and_a_tablet_has_room(browser, tmp_path):
    (tmp_path / "given.tg").write_text(MIDLINE)
    screen = {"viewport": {"width": 768, "height": 1024}, "color_scheme": "dark", "has_touch": True}
    pad = Pad(browser.new_page(**screen))
    with serving(tmp_path, tmp_path / "given.tg") as address:
        pad.visit(address).press("Midpoint")
        for name in "BC":
            pad.page.touchscreen.tap(pad.where(name).real + 15, pad.where(name).imag)
        pad.drag("A", 40)
        pad.kept()
        text, place = pad.text, pad.where("A")
        assert "K = MidPoint(BC)" in text
    pad.press("Fit")
    pad.page.get_by_text("The sketchpad has stopped").wait_for()
    with serving(tmp_path) as address:
        assert pad.visit(address).text == text
        assert pad.where("A") == pytest.approx(place, abs=0.1)
        pad.press("Undo")
        assert pad.where("A") == pytest.approx(place - 40, abs=0.1)
        assert pad.page.evaluate("document.documentElement.scrollWidth") == 768
        paper = "getComputedStyle(document.getElementById('drawing')).backgroundColor"
        assert pad.page.evaluate(paper) != "rgb(255, 255, 255)"
        pad.press("Light or dark")
        assert pad.page.evaluate(paper) == "rgb(255, 255, 255)"
    assert (tmp_path / "given.tg").read_text() == MIDLINE
    pad.page.close()
