"""The server's workers. Each kind of work has its own, so a drag waits for no proof."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec

from tgfast.errors import TaskError
from tgfast.language import InputError
from tgfast.sketchpad.drawing import ForeignText
from tgfast.system.supervisor import TICK_SECONDS, Monitor, Supervisor


class Lane:
    def __init__(self, is_slow: bool) -> None:
        """A slow lane's tasks also take the monitor, and are ended if nobody waits for them."""
        self._is_slow = is_slow
        self._supervisor, self._turn = Supervisor(), asyncio.Lock()
        self._unread: int | None = None  # the descriptor of an answer that nobody wants any more

    async def run(
        self,
        seconds: float,
        task: Callable[..., object],
        request: object,
        progress: Callable[[int], Awaitable[None]] | None = None,
    ) -> bytes:
        """Its answer or its refusal, as JSON. A crash or a hang is a TaskError."""
        async with self._turn:
            if self._unread is not None:
                with suppress(TaskError):
                    await self._answer(self._unread, None)
            descriptor = self._supervisor.begin(seconds, _reply, task, request, self._is_slow)
            return await self._answer(descriptor, progress)

    def close(self) -> None:
        self._supervisor.stop()

    async def _answer(
        self, descriptor: int, progress: Callable[[int], Awaitable[None]] | None
    ) -> bytes:
        loop, is_ready = asyncio.get_running_loop(), asyncio.Event()
        self._unread = None
        loop.add_reader(descriptor, is_ready.set)
        try:
            try:
                while not await _waited(is_ready):
                    self._supervisor.tick()
                    if progress:
                        await progress(self._supervisor.monitor.tries)
            finally:
                loop.remove_reader(descriptor)
        except (asyncio.CancelledError, ConnectionError):
            if self._is_slow:
                self._supervisor.stop()
            else:
                self._unread = descriptor
            raise
        answer: bytes = self._supervisor.answer()
        return answer


def refusal(error: Exception) -> bytes:
    faults = [error, *error.others] if isinstance(error, InputError) else []
    listed: list[dict[str, Any]] = [
        {"line": each.origin and each.origin.line, "cause": each.cause} for each in faults
    ]
    return msgspec.json.encode(
        {"faults": listed or [{"cause": str(error)}], "is_foreign": isinstance(error, ForeignText)}
    )


async def _waited(event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(TICK_SECONDS):
            await event.wait()
    return event.is_set()


def _reply(monitor: Monitor, task: Callable[..., object], request: object, is_slow: bool) -> bytes:
    try:
        return msgspec.json.encode({"answer": task(request, monitor) if is_slow else task(request)})
    except InputError as error:
        return refusal(error)
