"""The routes: the page's files, the tasks, and the shelf."""

import hashlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar, get_type_hints

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from tgfast.errors import TaskError
from tgfast.language import InputError
from tgfast.language.problem import MAX_POINTS
from tgfast.sketchpad import discovery, editing, opening, printing, proposing, proving
from tgfast.sketchpad.access import add_headers, gate, printed_policy
from tgfast.sketchpad.lanes import Lane, refusal
from tgfast.sketchpad.messages import MOST_CHARACTERS, File, Opening
from tgfast.sketchpad.shelf import KEY, KeptSheet, Shelf, Work
from tgfast.sketchpad.tools import tools

MOST_FILE_BYTES = 8 << 20
_PAGE = Path(__file__).with_name("page")
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
}

_Message = TypeVar("_Message")


class _Task(NamedTuple):
    run: Callable[..., object]
    lane: str
    seconds: float  # past which its worker is ended


_TASKS = {
    "draw": _Task(editing.draw, "figure", 15),
    "drag": _Task(editing.drag, "figure", 5),
    "light": _Task(editing.light, "figure", 5),
    "preview": _Task(editing.preview, "figure", 5),
    "step": _Task(editing.step, "figure", 15),
    "rename": _Task(editing.rename, "figure", 15),
    "delete": _Task(editing.delete, "figure", 15),
    "suppose": _Task(editing.suppose, "figure", 15),
    "place": _Task(editing.place, "figure", 15),
    "save": _Task(editing.save, "figure", 15),
    "news": _Task(discovery.facts, "news", 15),
    "facts": _Task(discovery.facts, "facts", 15),
    "open": _Task(opening.opened, "files", 60),
    "export": _Task(printing.export, "files", 60),
    "prove": _Task(proving.prove, "proofs", 200),
    "report": _Task(proving.report, "proofs", 200),
    "print": _Task(printing.sheet, "sheets", 600),
    "propose": _Task(proposing.offers, "search", 180),
}
_QUICK = ("figure", "news", "facts")


class Server:
    def __init__(self, shelf: Shelf, examples: Mapping[str, Path], given: Opening | None) -> None:
        """`given` is the file that the command was given."""
        self._shelf, self._examples, self._given = shelf, examples, given
        self._lanes = {each.lane: Lane(each.lane not in _QUICK) for each in _TASKS.values()}
        self._files = {each.name: each for each in _PAGE.iterdir() if each.suffix in _TYPES}
        self._printed = b""

    def application(self, token: str, port: int) -> web.Application:
        # A file travels in base 64.
        middlewares = [gate(token, port), _refusing]
        app = web.Application(middlewares=middlewares, client_max_size=2 * MOST_FILE_BYTES)
        app.on_response_prepare.append(add_headers)
        root, sketch = f"/{token}/", f"/{token}/sketches/{{key:{KEY}}}"
        app.add_routes(
            [
                web.get(root + "start", self._start),
                web.get(root + "examples/{name}", self._example),
                web.post(root + "tasks/{name}", self._task),
                web.get(root + "sketches", self._listing),
                web.get(sketch, self._work),
                web.put(sketch, self._keep),
                web.delete(sketch, self._discard),
                web.get(root + "sheet", self._sheet),
                web.put(root + "sheet", self._keep_sheet),
                web.get(root + "printed", self._printed_sheet),
                web.get(root + "{name:[^/]*}", self._file),
                web.get(root[:-1], self._to_root),
            ]
        )
        return app

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.close()

    async def _to_root(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(request.path + "/")

    async def _file(self, request: web.Request) -> web.Response:
        if not (path := self._files.get(request.match_info["name"] or "index.html")):
            raise web.HTTPNotFound
        return web.Response(
            body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8"
        )

    async def _start(self, request: web.Request) -> web.Response:
        # The same file opens as the same sketch, so that a restart goes on where the user stopped.
        key = self._given and hashlib.sha256(msgspec.json.encode(self._given)).hexdigest()[:16]
        return _answer(
            {
                "tools": [*tools().values()],
                "examples": [*self._examples],
                "given": self._given,
                "given_key": key,
                "limits": {
                    "bytes": MOST_FILE_BYTES,
                    "characters": MOST_CHARACTERS,
                    "points": MAX_POINTS,
                },
            }
        )

    async def _example(self, request: web.Request) -> web.Response:
        if not (path := self._examples.get(request.match_info["name"])):
            raise web.HTTPNotFound
        return _answer(Opening(path.name, path.read_bytes()))

    async def _task(self, request: web.Request) -> web.StreamResponse:
        """Lines of JSON: how far a slow task has come, and last its answer."""
        if not (task := _TASKS.get(name := request.match_info["name"])):
            raise web.HTTPNotFound
        message: object = await _read(request, get_type_hints(task.run)["request"])
        lane = self._lanes[task.lane]
        if task.lane in _QUICK:
            return _json(await lane.run(task.seconds, task.run, message))
        response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        await response.prepare(request)

        async def tell(count: int) -> None:
            await response.write(b'{"progress":%d}\n' % count)

        try:
            reply = await lane.run(task.seconds, task.run, message, tell)
        except TaskError as error:
            reply = refusal(error)
        if name == "print" and (printed := msgspec.json.decode(reply, type=_Printed).answer):
            self._printed = printed.content
        await response.write_eof(reply)
        return response

    async def _printed_sheet(self, request: web.Request) -> web.Response:
        headers = {"Content-Security-Policy": printed_policy()}
        return web.Response(body=self._printed, content_type="text/html", headers=headers)

    async def _listing(self, request: web.Request) -> web.Response:
        return _answer(self._shelf.listing())

    async def _work(self, request: web.Request) -> web.Response:
        return _answer(self._shelf.work(request.match_info["key"]))

    async def _keep(self, request: web.Request) -> web.Response:
        return _answer(self._shelf.keep(request.match_info["key"], await _read(request, Work)))

    async def _discard(self, request: web.Request) -> web.Response:
        self._shelf.discard(request.match_info["key"])
        return _answer(None)

    async def _sheet(self, request: web.Request) -> web.Response:
        return _answer(self._shelf.sheet())

    async def _keep_sheet(self, request: web.Request) -> web.Response:
        self._shelf.keep_sheet(await _read(request, KeptSheet))
        return _answer(None)


class _Printed(msgspec.Struct):
    answer: File | None = None


@web.middleware
async def _refusing(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except (InputError, TaskError) as error:
        return _json(refusal(error))


async def _read(request: web.Request, kind: type[_Message]) -> _Message:
    try:
        return msgspec.json.decode(await request.read(), type=kind)
    except web.HTTPRequestEntityTooLarge:
        raise InputError(f"this is larger than the limit of {MOST_FILE_BYTES >> 20} MiB") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"the sketchpad cannot take this: {error}") from None


def _answer(answer: object) -> web.Response:
    return _json(msgspec.json.encode({"answer": answer}))


def _json(body: bytes) -> web.Response:
    return web.Response(body=body, content_type="application/json")
