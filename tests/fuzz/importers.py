"""Coverage-guided fuzzing of everything that opens a file. It is not part of `make test`.

pip install atheris
python -m tests.fuzz.importers FOLDER -max_total_time=600 -timeout=5
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["app", "zipfile"]):
    from tests.fuzz.target import check, seeds

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for place, data in enumerate(seeds()):
        (folder / f"seed-{place}").write_bytes(data)
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
