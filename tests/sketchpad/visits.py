"""A running sketchpad, and a browser's page on it that is worked by mouse and keyboard."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

QUIET = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)
PATIENCE = 180_000  # milliseconds; nothing here is timed

# The middle of a curve's path, or another share of it, in the window.
_ALONG = """(path, share) => {
  const { x, y } = path.getPointAtLength(share * path.getTotalLength())
    .matrixTransform(path.getScreenCTM());
  return [x, y];
}"""


@contextmanager
def launched(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


def _allow_interrupts():
    """A test run in the background inherits SIGINT ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def serving(home, *arguments):
    """Gives the address. The work is kept under `home`."""
    command = [sys.executable, "-m", "tgfast", "sketchpad", "--no-browser", *map(str, arguments)]
    environment = {**os.environ, "XDG_DATA_HOME": str(home)}
    options = {"env": environment, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, preexec_fn=_allow_interrupts, **options) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                server.wait(60)
            server.kill()
    assert server.returncode == 0


class Pad:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE)

    def visit(self, address):
        self.page.goto(address)
        return self.loaded()

    def loaded(self):
        self.page.wait_for_selector("body:not([aria-busy])")
        return self

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).first.click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def blank(self):
        if not self.page.is_visible("#start"):
            self.press("Start…")
        self.press("Start with a blank page")
        self.page.wait_for_selector("[data-tool=Triangle][aria-pressed=true]")

    def paste(self, text):
        if not self.page.is_visible("#start"):
            self.press("Start…")
        self.page.fill("#pasted", text)
        self.press("Draw it")
        self.page.wait_for_selector("#start", state="hidden")
        self.settle()

    def settle(self):
        """Until the changes that have been asked for are drawn."""
        self.page.evaluate("import('./sketch.js').then((sketch) => sketch.inTurn(() => {}))")

    def kept(self):
        self.settle()
        self.page.get_by_text("Kept on this computer").wait_for()

    @property
    def text(self):
        self.settle()
        return self.page.input_value("#text")

    def spot(self, name, layer="figure"):
        return self.page.locator(f'.{layer} .spot[data-point="{name}"]')

    def names(self, layer="figure"):
        spots = self.page.locator(f"#canvas .{layer} .spot")
        return set(spots.evaluate_all("spots => spots.map((spot) => spot.dataset.point)"))

    def where(self, what, share=0.4):
        """Of a point's name, a curve's term, or shares of the figure's width and height."""
        self.settle()
        if isinstance(what, tuple):
            box = self.page.locator("#canvas").bounding_box()
            return complex(box["x"] + what[0] * box["width"], box["y"] + what[1] * box["height"])
        curve = self.page.locator(f'.figure .narrow[data-term="{what}"]')
        if curve.count():
            return complex(*curve.evaluate(_ALONG, share))
        box = self.page.locator("#canvas").bounding_box()
        at = self.spot(what).evaluate("spot => [spot.cx.baseVal.value, spot.cy.baseVal.value]")
        return complex(box["x"], box["y"]) + complex(*at)

    def click(self, *whats, share=0.4):
        for what in whats:
            at = what if isinstance(what, complex) else self.where(what, share)
            self.page.mouse.click(at.real, at.imag)
        self.settle()

    def drag(self, what, by, steps=6):
        start, mouse = self.where(what), self.page.mouse
        mouse.move(start.real, start.imag)
        mouse.down()
        for step in range(1, steps + 1):
            mouse.move((start + by * step / steps).real, (start + by * step / steps).imag)
            self.page.wait_for_timeout(30)
        mouse.up()
        self.settle()

    def fact(self, words):
        return self.page.locator(".fact", has_text=words)

    def verdict(self):
        return self.page.inner_text("#verdict .verdict")

    def download(self, label):
        with self.page.expect_download() as coming:
            self.press(label)
        return Path(coming.value.path()).read_bytes()
