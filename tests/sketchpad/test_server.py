"""Whom the server answers, and what it does with requests that its page would not send."""

import json
import socket
import stat
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from cli.running import run
from sketchpad.visits import serving

KEY = "0123456789abcdef"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def address(home):
    with serving(home) as address:
        yield urlsplit(address)


def fetch(address, path, body=None, method=None, **headers):
    connection = HTTPConnection(address.netloc, timeout=120)
    connection.request(method or ("POST" if body else "GET"), path, body, headers)
    response = connection.getresponse()
    return response.status, response.read()


def cause_of(reply):
    return json.loads(reply[1].splitlines()[-1])["faults"][0]["cause"]


def test_only_its_own_address_and_page_are_answered(address):
    assert address.hostname == "127.0.0.1"
    root = address.path
    assert fetch(address, root + "start", Origin=f"http://{address.netloc}")[0] == 200
    for path in ("/", "/start", "/main.js", root[:-2] + "/start", "/%C3%A9/"):
        assert fetch(address, path)[0] == 403
    assert fetch(address, root, Host=f"example.test:{address.port}")[0] == 403
    for origin in ("http://example.test", "null", f"http://127.0.0.1:{address.port + 1}"):
        assert fetch(address, root + "sheet", b"{}", "PUT", Origin=origin)[0] == 403


@pytest.mark.parametrize(
    "path", ["..%2Fserver.py", "../server.py", "examples/..%2F..%2Fmain", "sketches/sheet"]
)
def test_no_other_file_is_served(address, path):
    assert fetch(address, address.path + path)[0] == 404


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{", "cannot take"),
        ({"text": "A = Free()", "places": {"A": [1e300, 0]}}, "<= 1e+100"),
        ({"text": "#" * 100_001}, "length <= 100000"),
        ({"text": "\n".join(f"P{n} = Free()" for n in range(129))}, "at most 128 points"),
        ({"text": "#" * (17 << 20)}, "limit of 8 MiB"),
    ],
    ids=["broken", "far", "long", "crowded", "huge"],
)
def test_what_is_past_a_limit_is_refused(address, body, cause):
    message = json.dumps({"sketch": body, "view": {"width": 500, "height": 500}})
    assert cause in cause_of(fetch(address, address.path + "tasks/draw", message))


def test_the_shelf_is_private_and_keeps_what_it_cannot_read(address, home):
    shelf = home / "tgfast" / "sketchpad"
    assert stat.S_IMODE(shelf.stat().st_mode) == 0o700
    (shelf / f"{KEY}.json").write_text('{"format": 2}')
    work = json.dumps({"now": {"text": "", "drawn": {"text": ""}}, "revision": 1})
    assert "later tgfast" in cause_of(fetch(address, f"{address.path}sketches/{KEY}", work, "PUT"))
    assert (shelf / f"{KEY}.json").read_text() == '{"format": 2}'


def test_a_bad_file_or_a_taken_port_is_told_at_once(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    missing = run("sketchpad", "--no-browser", tmp_path / "none.tg")
    assert missing.status == 2
    assert "cannot read" in missing.err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = run("sketchpad", "--no-browser", "--port", taken.getsockname()[1])
    assert refused.status == 2
    assert "cannot listen" in refused.err
