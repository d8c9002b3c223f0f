import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from itertools import count

from app.storage import worksheets
from app.storage.database import Database
from tests.support.remote import QuickServer, visitor_of

KILLS = 50
TYPISTS = 3


class Typist:
    """Types a rising number into the question, and remembers the last that was acknowledged."""

    def __init__(self, server):
        self.person = visitor_of(server).post("/start")
        self.numbers, self.acknowledged = count(1), 0

    def type_until_cut_off(self, saving):
        with suppress(OSError, HTTPException):
            for number in self.numbers:
                self.person.autosave({"question": str(number)}, sequence=number)
                self.acknowledged = number
                saving.set()


def test_no_acknowledged_save_is_lost_in_50_kills(tmp_path):
    chance = random.Random(7)
    with QuickServer(tmp_path, visitor_rate=0) as server, ThreadPoolExecutor(TYPISTS) as pool:
        typists = [Typist(server) for _ in range(TYPISTS)]
        for _ in range(KILLS):
            saving = threading.Event()
            typing = [pool.submit(typist.type_until_cut_off, saving) for typist in typists]
            began = saving.wait(60)
            time.sleep(chance.uniform(0, 0.03))
            server.kill()
            for each in typing:
                each.result()
            assert began
            # The server is the first to open the database again, as it would be after a crash.
            server.start()
            with closing(Database(f"sqlite:///{tmp_path}/oddsheet.sqlite3")) as db, db.read() as connection:
                assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
                for typist in typists:
                    stored = worksheets.load(db, typist.person.key).draft.sheet.question
                    assert int(stored or 0) >= typist.acknowledged
    assert sum(typist.acknowledged for typist in typists) > KILLS
