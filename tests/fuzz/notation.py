"""Coverage-guided fuzzing of the notation and the solver. It is not part of `make test`.

pip install atheris
python -m tests.fuzz.notation FOLDER -max_total_time=600 -timeout=5
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["app"]):
    from tests.support.any_text import PIECES, check_box, check_in_every_box


def check(data):
    # A byte from 128 up stands for a whole word or symbol, which random bytes would rarely spell.
    text = "".join(chr(byte) if byte < 128 else PIECES[byte % len(PIECES)] for byte in data)
    first, _, second = text.partition("\n")
    check_box(first[:200])
    if second:
        check_in_every_box(first[:200], second[:200])


def seed(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for index, text in enumerate(("1 in 5", "85% (78-91)", "1:4", "[a]/([a]+[b])", "1,234.5", "1 to 10k")):
        (folder / f"alone-{index}").write_text(text)
        (folder / f"pair-{index}").write_text(f"{text}\n10% to 20%")


if __name__ == "__main__":
    seed(Path(sys.argv[1]))
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
