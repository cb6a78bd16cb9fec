"""The HTML pages, as a browser shows them."""

import re

import pytest
from report.programs import (
    MIDLINE,
    ODD_NAMES,
    ODD_TITLE,
    odd_problem,
    own,
    problem_of,
    program,
    result_of,
    results_of_each_verdict,
    text_of,
)
from sketchpad.visits import launched

from tgfast.report.pages import SheetEntry, write_report, write_sheet

STEPS = ".text > .steps > li"


@pytest.fixture(scope="module")
def browser():
    with launched(program("chromium")) as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a file. Whatever the test then does, the page may neither complain nor fetch."""
    page, complaints, requests, opened = browser.new_page(), [], [], []
    page.set_default_timeout(120_000)
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))

    def visit(path):
        opened.append(path.as_uri())
        page.goto(path.as_uri())
        return page

    yield visit
    page.close()
    assert complaints == []
    assert requests == opened


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    write_report([result_of(own("figure_1"))], path)
    return path


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheet") / "sheet.html"
    entries = [
        SheetEntry(result_of(own("figure_1")), "medium", ("A note for the coach.",)),
        SheetEntry(result_of(odd_problem()), ODD_TITLE, (ODD_TITLE,)),
    ]
    write_sheet(ODD_TITLE, entries, path)
    return path


def lit(page, layer):
    dots = page.locator(f"svg g.{layer} [data-point]")
    return set(dots.evaluate_all("dots => dots.map(dot => dot.dataset.point)"))


def colour(page, selector):
    return page.locator(selector).first.evaluate("element => getComputedStyle(element).stroke")


def test_each_checked_step_lights_up_its_points_and_those_of_its_premises(visit, report):
    page, steps = visit(report), result_of(own("figure_1")).steps
    assert lit(page, "claim") == set()
    assert not page.locator("#problem-1-fact-1").is_visible()
    page.click(".derivation summary")
    for number in range(1, len(steps) + 1, 11):
        page.focus(f"#problem-1-fact-{number}")
        step = steps[number - 1]
        assert lit(page, "claim") == set(step.fact.points)
        assert lit(page, "support") == {p for i in step.premises for p in steps[i].fact.points}


def test_a_click_lights_up_a_circle_that_is_not_otherwise_drawn(visit, report):
    page = visit(report)
    step = page.locator(STEPS, has=page.locator(".line", has_text="concyclic")).first
    step.locator(".line > span").first.click(position={"x": 5, "y": 5})
    page.mouse.move(0, 0)
    assert step.get_attribute("aria-current") == "step"
    assert lit(page, "claim") == set(step.locator(".line > span:first-child i").all_inner_texts())
    circle = page.locator("svg g.claim path").first
    assert circle.is_visible()
    assert "C" in circle.get_attribute("d")
    assert len({colour(page, f"svg g.{layer} path") for layer in ("claim", "support", "ink")}) == 3


def test_a_line_of_a_chain_lights_up_its_angle_while_the_pointer_is_on_it(visit, report):
    page = visit(report)
    link = page.locator(
        ".link", has=page.locator(".expression", has_text=re.compile(r"∡\w{3}$"))
    ).first
    link.locator(".expression").hover()
    assert lit(page, "claim") == set(link.locator(".lead i, .expression i").all_inner_texts())
    assert page.locator("svg g.claim .area").count() > 0
    page.mouse.move(0, 0)
    assert lit(page, "claim") == set()


def test_the_keyboard_walks_through_the_steps(visit, report):
    page = visit(report)

    def after(key):
        page.keyboard.press(key)
        return [each.get_attribute("id") for each in page.locator("[aria-current]").all()]

    first, second, *_ = (each.get_attribute("id") for each in page.locator(STEPS).all())
    assert after("Tab") == []  # the folded hints
    assert after("Tab") == [first]
    assert after("ArrowDown") == [second]
    assert lit(page, "claim")
    assert after("ArrowUp") == [first]
    assert after("Escape") == []
    assert not lit(page, "claim")


def test_a_citation_leads_to_its_step(visit, report):
    page = visit(report)
    citation = page.locator(f"{STEPS} a").last
    citation.click()
    chosen = page.locator("[aria-current]").get_attribute("id")
    assert chosen == f"problem-1-claim-{citation.inner_text().removeprefix('Claim ')}"


@pytest.mark.parametrize("width", [1280, 360])
def test_the_figure_stays_in_view_and_off_the_step(visit, report, width):
    page = visit(report)
    page.set_viewport_size({"width": width, "height": 600})
    step = page.locator(STEPS).nth(-2)
    step.focus()
    figure, text = page.locator("svg").bounding_box(), step.bounding_box()
    assert page.evaluate("scrollY") > 0
    assert -1 <= figure["y"] < figure["y"] + figure["height"] <= 600
    assert text["x"] + text["width"] <= figure["x"] or text["y"] >= figure["y"] + figure["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_policy_stops_a_script_that_is_not_the_pages_own(browser, report, tmp_path):
    (path := tmp_path / "changed.html").write_text(
        report.read_text("utf-8").replace("</main>", "</main><script>window.ran = 1</script>"),
        "utf-8",
    )
    page = browser.new_page()
    page.goto(path.as_uri())
    assert page.evaluate("[window.ran, window.tgfastListens]") == [None, True]


def test_a_report_holds_results_of_every_verdict(visit, tmp_path):
    results = results_of_each_verdict()
    write_report(results, path := tmp_path / "all.html")
    articles = visit(path).locator("article").all()
    assert [each.locator(".verdict").inner_text() for each in articles] == [
        *("proved", "unproved", "refuted", "unconstructible", "invalid")
    ]
    assert [each.locator("svg").count() for each in articles] == [1, 1, 1, 0, 0]
    for result, article in zip(results, articles, strict=True):
        assert result.message[1:] in article.inner_text()


def test_odd_names_stay_text(visit, sheet, tmp_path):
    write_report([result_of(odd_problem())], path := tmp_path / "odd.html")
    for page in map(visit, (path, sheet)):
        assert page.title() == ODD_TITLE
        assert page.locator("#odd").count() == 0
        statement = page.locator(".statement").last.inner_text()
        labels = page.locator("svg").last.locator(".names text").all_text_contents()
        assert all(name in statement and name in labels for name in ODD_NAMES[:3])


def test_a_sheet_gives_nothing_away_before_the_hints(visit, sheet):
    page = visit(sheet)
    assert [each.get_attribute("id") for each in page.locator("section").all()] == [
        *("problems", "hints", "solutions")
    ]
    posed, solved = page.locator("#problem-1"), page.locator("#solution-1")
    assert posed.locator(".difficulty").inner_text() == "medium"
    named = set(posed.locator(".statement i").all_inner_texts())
    assert set(posed.locator("svg text").all_text_contents()) == named
    assert posed.locator("[stroke-dasharray]").count() == 0
    assert "for the coach" not in posed.inner_text()
    assert {"J", "K"} <= set(solved.locator(".names text").all_text_contents())
    assert solved.locator("[stroke-dasharray]").count() > 0
    assert "for the coach" in solved.inner_text()
    targets = {link.get_attribute("href") for link in page.locator("a").all()}
    assert all(page.locator(target).count() == 1 for target in targets)


def test_hints_and_solutions_print_on_their_own_pages(visit, sheet, tmp_path):
    visit(sheet).pdf(path=tmp_path / "sheet.pdf", format="A4")
    pages = [text.split() for text in text_of(tmp_path / "sheet.pdf").split("\f") if text.strip()]
    starts = [words[0] for words in pages]
    assert starts.index("Solutions") == starts.index("Hints") + 1 > 1
    assert not any("derivation:" in words for words in pages)


def test_two_results_in_a_notebook_light_their_own_figures(visit, tmp_path):
    shown = (result_of(each)._repr_html_() for each in (problem_of(MIDLINE), own("figure_1")))
    (path := tmp_path / "notebook.html").write_text(
        f'<!doctype html><meta charset="utf-8"><h2 id="own">Notes</h2>{"".join(shown)}', "utf-8"
    )
    page = visit(path)
    page.locator(STEPS).last.focus()
    counts = [each.locator("g.claim > g").count() for each in page.locator("svg").all()]
    assert counts[0] == 0 < counts[1]
    assert page.evaluate("getComputedStyle(own).fontSize") == "24px"
