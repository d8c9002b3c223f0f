import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.server.uploads import LARGEST_BYTES, SMALL_BYTES, UploadRefusedError, Uploads


def run(coroutine):
    """In a thread, since Playwright may have left an event loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def sending(*chunks, then="end", pause=0):
    left = list(chunks)

    async def receive():
        await asyncio.sleep(pause)
        if left:
            return {"type": "http.request", "body": left.pop(0), "more_body": bool(left) or then != "end"}
        if then == "stall":
            await asyncio.Event().wait()
        return {"type": "http.disconnect"}

    return receive


async def outcome(uploads, receive):
    try:
        async with uploads.received(receive) as (body, size):
            return body.read(), size
    except UploadRefusedError as error:
        return error.status


def test_a_body_arrives_whole():
    assert run(outcome(Uploads(), sending(b"a=", b"12"))) == (b"a=12", 4)


@pytest.mark.parametrize(
    ("receive", "status"),
    [
        (sending(b"a=", then="stall"), 408),
        (sending(b"x" * 10**7, then="stall"), 408),
        (sending(*[b"x"] * 1000, pause=0.01), 408),
        (sending(b"a=", then="break"), 400),
    ],
    ids=["stalled", "stalled after a quick start", "trickled", "broken off"],
)
def test_part_of_a_body_is_never_passed_on(receive, status):
    assert run(outcome(Uploads(grace=0.05), receive)) == status


def test_an_oversized_body_is_measured_but_not_kept():
    body, size = run(outcome(Uploads(), sending(*[b"x" * 10**6] * 100)))
    assert (len(body), size) == (LARGEST_BYTES, 10**8)


def test_large_uploads_share_a_bounded_room_and_leave_small_ones_alone():
    uploads, large, small = Uploads(room=100_000), b"x" * 100_000, b"x" * SMALL_BYTES

    async def crowd():
        async with uploads.received(sending(large)):
            assert await outcome(uploads, sending(large)) == 503
            assert await outcome(uploads, sending(small)) == (small, len(small))
        assert await outcome(uploads, sending(large)) == (large, len(large))

    run(crowd())
