"""Receives request bodies into memory, within bounds on size and time."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from io import BytesIO
from typing import Any

from app.bayes import limits

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]

# The most that any page takes: an archive, and the form around it.
LARGEST_BYTES = limits.ARCHIVE_BYTES + limits.REQUEST_BYTES
# What large bodies may hold together. One as small as a save or a vote always has room.
ROOM_BYTES = 4 * LARGEST_BYTES
SMALL_BYTES = 32_000
# A body has this long, and one second more for each so many bytes that have come.
GRACE_SECONDS = 30.0
SLOWEST_BYTES_A_SECOND = 10_000


class UploadRefusedError(Exception):
    def __init__(self, status: int, reason: str) -> None:
        self.status, self.text = status, f"Not saved: {reason}. Go back and try again."


class Uploads:
    def __init__(self, grace: float = GRACE_SECONDS, room: int = ROOM_BYTES) -> None:
        self._grace, self._room = grace, room

    @asynccontextmanager
    async def received(self, receive: Receive) -> AsyncIterator[tuple[BytesIO, int]]:
        """The body and its size. Of an oversized one only the size is whole, so it will be refused."""
        body, size, kept, more = BytesIO(), 0, 0, True
        began = asyncio.get_running_loop().time()
        try:
            while more:
                chunk, more = await self._next(receive, began + size / SLOWEST_BYTES_A_SECOND)
                size += len(chunk)
                # The rest is read all the same, since a browser shows no answer until it has sent everything.
                if size <= LARGEST_BYTES:
                    if size > SMALL_BYTES and len(chunk) > self._room:
                        raise UploadRefusedError(503, "the server is busy with other uploads")
                    self._room -= len(chunk)
                    kept += body.write(chunk)
            body.seek(0)
            yield body, size
        finally:
            self._room += kept

    async def _next(self, receive: Receive, due: float) -> tuple[bytes, bool]:
        try:
            async with asyncio.timeout_at(min(due, asyncio.get_running_loop().time()) + self._grace):
                message = await receive()
        except TimeoutError:
            raise UploadRefusedError(408, "the connection stalled") from None
        # Half a form must never be taken for the whole: it would save half a note.
        if message["type"] != "http.request":
            raise UploadRefusedError(400, "the connection broke")
        return message["body"], message["more_body"]
