import random

from tests.fuzz.target import check, seeds


def test_a_damaged_file_gives_a_worksheet_or_a_message():
    chance = random.Random(1)
    for data in seeds():
        check(data)
        for _ in range(200 if data.startswith(b"PK") else 3):
            at = chance.randrange(len(data))
            patch = chance.choice([b"", b'"', b",", b"\n", b"0", b"\xff", chance.randbytes(1)])
            check(data[:at] + patch + data[at + 1 :])
