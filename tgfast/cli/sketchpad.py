"""Serves the sketchpad to this machine's browser, and prints its address. Ctrl-C ends it."""

import asyncio
import gc
import os
import secrets
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from tgfast.cli.console import Status, complain
from tgfast.cli.example import example_paths
from tgfast.cli.parser import declared, flag, number, optional
from tgfast.language import InputError
from tgfast.language.formats.files import read_bytes, shown_name
from tgfast.language.formats.readers import problems_in

if TYPE_CHECKING:
    from tgfast.sketchpad.server import Server

_LOOPBACK = "127.0.0.1"


@declared
class Options:
    file: Path | None = optional(
        "a problem or a drawing to open; it is never written to",
        "FILE",
        Path,
        args=["file"],
        nargs="?",
    )
    port: int = number("to listen on (default: any free one)", 0, 65535, 0)
    no_browser: bool = flag("only print the address")


def run(options: Options) -> Status:
    from tgfast.prover.pipeline import warm_up
    from tgfast.sketchpad.messages import Opening
    from tgfast.sketchpad.server import MOST_FILE_BYTES, Server
    from tgfast.sketchpad.shelf import Shelf

    given = None
    if options.file:
        given = Opening(Path(shown_name(options.file)).name, read_bytes(options.file))
        if len(given.content) > MOST_FILE_BYTES:
            raise InputError(
                f"{given.name} is larger than the limit of {MOST_FILE_BYTES >> 20} MiB"
            )
        problems_in(given.content, given.name)  # a file in no language is refused here
    shelf = Shelf(user_data_path("tgfast") / "sketchpad")
    try:
        listener = socket.create_server((_LOOPBACK, options.port))
    except OSError as error:
        cause = f"cannot listen on port {options.port}: {os.strerror(error.errno or 0)}"
        raise InputError(f"{cause}; leave out --port to take any free one") from None
    with listener, TemporaryDirectory(prefix="tgfast-") as private:
        warm_up()  # once for all the workers
        gc.freeze()  # or each of them would stall to search all that for garbage
        server = Server(shelf, example_paths(), given)
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(server, listener, None if options.no_browser else Path(private)))
    return Status.DONE


async def _serve(server: "Server", listener: socket.socket, private: Path | None) -> None:
    from aiohttp import web

    token, port = secrets.token_urlsafe(18), listener.getsockname()[1]
    runner = web.AppRunner(
        server.application(token, port), handler_cancellation=True, shutdown_timeout=0.1
    )
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        address = f"http://{_LOOPBACK}:{port}/{token}/"
        print(address, flush=True)
        complain("the sketchpad is at this address; Ctrl-C ends it, and your work is kept")
        if private:
            _open_browser(address, private)
        await asyncio.Event().wait()
    finally:
        await runner.cleanup()
        server.close()


def _open_browser(address: str, private: Path) -> None:
    """By way of a private file, since other users can read a command's arguments."""
    page = private / "sketchpad.html"
    page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">')
    subprocess.Popen(  # it may be a program that keeps running
        [sys.executable, "-I", "-m", "webbrowser", "-t", page.as_uri()],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
