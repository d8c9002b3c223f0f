import queue
import threading
from functools import partial

import pytest

from app.server import lane as lanes
from app.server.lane import Lane


def hold(lane, visitor):
    """Starts a job that runs until the returned event is set."""
    began, release = threading.Event(), threading.Event()
    lane.submit(visitor, lambda: (began.set(), release.wait(30)))
    assert began.wait(30)
    return release


def test_a_flood_takes_one_place_in_the_queue():
    lane, served = Lane(patience=60), queue.Queue()
    release = hold(lane, "first")
    for visitor in ["flood"] * 100 + ["ann", "bob"]:
        lane.submit(visitor, partial(served.put, visitor))
    release.set()
    assert [served.get(timeout=30) for _ in range(102)] == ["flood", "ann", "bob"] + ["flood"] * 99


def test_a_long_job_is_overtaken_by_everyone_but_its_own_visitor():
    lane, served = Lane(), queue.Queue()
    release = hold(lane, "heavy")
    for visitor in ["heavy"] * 20 + ["ann", "bob"]:
        lane.submit(visitor, partial(served.put, visitor))
    assert {served.get(timeout=30), served.get(timeout=30)} == {"ann", "bob"}
    assert served.empty()
    release.set()
    assert [served.get(timeout=30) for _ in range(20)] == ["heavy"] * 20


def test_no_job_is_lost_or_run_out_of_its_visitors_order():
    lane, served = Lane(patience=0.0001), queue.Queue()
    jobs = [(str(number % 37), number) for number in range(5_000)]
    for job in jobs:
        lane.submit(job[0], partial(served.put, job))
    done = [served.get(timeout=30) for _ in jobs]
    assert sorted(done, key=lambda job: job[0]) == sorted(jobs)


@pytest.mark.parametrize(("others", "rests"), [(1, False), (lanes.CROWD + 1, True)])
def test_a_heavy_visitor_rests_only_when_a_crowd_is_being_served(monkeypatch, others, rests):
    timers, served = queue.Queue(), queue.Queue()
    monkeypatch.setattr(lanes, "HEAVY_SECONDS", 0)
    monkeypatch.setattr(threading.Timer, "start", lambda timer: timers.put(timer))
    lane = Lane()
    release = hold(lane, "heavy")
    for number in range(others):
        lane.submit("light", partial(served.put, number))
        assert served.get(timeout=30) == number
    lane.submit("heavy", partial(served.put, "again"))
    release.set()
    if rests:
        timer = timers.get(timeout=30)
        assert served.empty()
        timer.run()
    assert served.get(timeout=30) == "again"
    assert timers.empty()
