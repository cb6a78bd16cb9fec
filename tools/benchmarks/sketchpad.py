"""The section of `make bench` that times the sketchpad, as a browser's user meets it."""

import shutil
import statistics
from importlib import import_module
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.suite import Suite
from tgfast.cli.bench.tables import table
from tgfast.language import InputError

_FIGURE = """A, B, C = AcuteTriangle(); w = circle(ABC); O = Center(w)
H = OrthoCenter(A, B, C); I = InCenter(A, B, C)
D = Foot(A, BC); E = Foot(B, CA); F = Foot(C, AB)
M = MidPoint(B, C); N = MidPoint(C, A); L = MidPoint(A, B)
P = On(w); X = Foot(P, BC); Y = Foot(P, CA); Z = Foot(P, AB)
S = Intersect(AI, w); T = Intersect(EF, BC); Q = Intersect(AT, w)"""
# Each adds the twentieth point, and is undone.
_STEPS = [("Midpoint", a, b) for a, b in ("PH", "AH", "OH", "BH", "EF", "AI", "AP", "IS")]
_STEPS += [("Foot", point, side) for point, side in (("I", "BC"), ("S", "AB"), ("Q", "BC"))]
_SECONDS = 5.0  # of dragging

# Moves the pointer at each of the browser's frames, and counts those in which the figure is new.
_DRAG = """async ([x, y, seconds]) => {
  const [area, start] = [document.getElementById("canvas"), performance.now()];
  const ink = area.querySelector(".figure .ink");
  let [count, last] = [0, ink.firstChild];
  while (performance.now() - start < 1000 * seconds) {
    const turn = (performance.now() - start) / 200;
    const at = { clientX: x + 25 * Math.cos(turn), clientY: y + 25 * Math.sin(turn) };
    area.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...at }));
    await new Promise(requestAnimationFrame);
    count += ink.firstChild !== last;
    last = ink.firstChild;
  }
  return count / seconds;
}"""
# From the click that ends a step to the frame that has its facts.
_WATCH = """() => {
  let start;
  addEventListener("pointerup", () => { start = performance.now(); }, true);
  window.delay = new Promise((resolve) => {
    const seen = () => requestAnimationFrame(() => resolve(performance.now() - start));
    new MutationObserver(seen).observe(document.getElementById("news"), { childList: true });
  });
}"""


def sketchpad(suite: Suite) -> list[str]:
    """The sketchpad in headless Chromium, on a figure of 20 points"""
    if not (chromium := shutil.which("chromium")):
        raise InputError("chromium is not installed")
    visits = import_module("sketchpad.visits")
    with (
        TemporaryDirectory() as home,
        visits.serving(home) as address,
        visits.launched(chromium) as browser,
    ):
        pad = visits.Pad(browser.new_page(viewport={"width": 1366, "height": 768})).visit(address)
        pad.paste(_FIGURE)
        delays = [_delay(pad, *each) for each in _STEPS[: suite.most_problems]]
        pad.page.fill("#text", pad.text + "K = MidPoint(P, H)")
        pad.spot("K").wait_for()
        pad.press("Move")
        rates = [_rate(pad, point, suite.limit(_SECONDS)) for point in "AP"]
        count = len(pad.names())
    headings = (
        "points",
        "frames a second, dragging A",
        "dragging P",
        "new facts, median",
        "slowest",
    )
    waits = (f"{each:.0f} ms" for each in (statistics.median(delays), max(delays)))
    return [table(headings, [(count, *map(round, rates), *waits)])]


def _delay(pad: Any, tool: str, first: str, second: str) -> float:
    pad.page.wait_for_selector("#facts-panel[aria-busy=false]")
    pad.press(tool)
    pad.click(first)
    at = pad.where(second, 0.07)
    pad.page.mouse.move(at.real, at.imag)
    pad.page.wait_for_timeout(200)  # a hand rests before it clicks
    pad.page.evaluate(_WATCH)
    pad.page.mouse.click(at.real, at.imag)
    delay: float = pad.page.evaluate("window.delay")
    pad.press("Undo")
    pad.settle()
    return delay


def _rate(pad: Any, point: str, seconds: float) -> float:
    pad.page.wait_for_selector("#facts-panel[aria-busy=false]")
    at = pad.where(point)
    pad.page.mouse.move(at.real, at.imag)
    pad.page.mouse.down()
    rate: float = pad.page.evaluate(_DRAG, [at.real, at.imag, seconds])
    pad.page.mouse.up()
    pad.press("Undo")
    return rate
