"""Takes visitors' requests in turns, so that nobody's flood or heavy worksheet holds up the others."""

import threading
import time
from collections import deque
from collections.abc import Callable
from itertools import count

Job = Callable[[], None]

# Python threads that run at once only slow each other, so a job has the lane to itself for this long.
PATIENCE_SECONDS = 0.015
THREADS = 6
# A job that computes for this long slows all that overtake it. If many do, its visitor then sits out a while.
HEAVY_SECONDS = 0.1
CROWD = 10
REST_TIMES, LONGEST_REST_SECONDS = 3, 3.0

# Numbers the jobs of every lane, since they share one interpreter.
_tickets = count()


class Lane:
    """Runs one job at a time, and never two of one visitor's. A job that takes long is overtaken."""

    def __init__(self, patience: float = PATIENCE_SECONDS) -> None:
        self._patience = patience
        self._changed = threading.Condition(threading.Lock())
        # A visitor is in `_jobs` while waiting, served or resting, and in `_queue` only while waiting.
        self._jobs: dict[str, deque[Job]] = {}
        self._queue: deque[str] = deque()
        self._holder: str | None = None
        self._held_until = 0.0
        # Whether some thread is ready to overtake. The rest sleep, since each waking costs a little.
        self._watched = False
        for _ in range(THREADS):
            threading.Thread(target=self._work, daemon=True).start()

    def submit(self, visitor: str, job: Job) -> None:
        """The job must not raise."""
        with self._changed:
            if visitor in self._jobs:
                self._jobs[visitor].append(job)
            else:
                self._jobs[visitor] = deque([job])
                self._queue.append(visitor)
                self._call_for_help()

    def _work(self) -> None:
        visitor: str | None = None
        while True:
            with self._changed:
                if visitor is not None:
                    self._finish(visitor)
                visitor = self._take_turn()
                job = self._jobs[visitor].popleft()
            if rest := _run(job):
                timer = threading.Timer(rest, self._readmit, [visitor])
                timer.daemon, visitor = True, None
                timer.start()
            # Or an idle thread would keep its last request's body.
            del job

    def _readmit(self, visitor: str) -> None:
        with self._changed:
            self._finish(visitor)
            self._call_for_help()

    def _take_turn(self) -> str:
        while (wait := self._held_until - time.monotonic()) > 0 or not self._queue:
            if self._queue and not self._watched:
                self._watched = True
                self._changed.wait(wait)
                self._watched = False
            else:
                self._changed.wait()
        self._holder, self._held_until = self._queue.popleft(), time.monotonic() + self._patience
        self._call_for_help()
        return self._holder

    def _finish(self, visitor: str) -> None:
        if self._holder == visitor:
            self._held_until = 0.0
        if self._jobs[visitor]:
            self._queue.append(visitor)
        else:
            del self._jobs[visitor]

    def _call_for_help(self) -> None:
        if self._queue and not (self._watched and self._held_until):
            self._changed.notify()


def _run(job: Job) -> float:
    """Returns how long the job's visitor must rest."""
    ticket, began = next(_tickets), time.thread_time()
    job()
    used = time.thread_time() - began
    if used > HEAVY_SECONDS and next(_tickets) - ticket > CROWD:
        return min(REST_TIMES * used, LONGEST_REST_SECONDS)
    return 0.0
