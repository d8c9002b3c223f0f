PYTHON ?= python3
BIN := .venv/bin
UV := .tools/bin/uv
INSTALL := $(UV) pip install --quiet --python $(BIN)/python --constraints constraints.txt --editable

.PHONY: run test lint bench lighthouse screenshot browser

# For example: make run ARGS="--host 0.0.0.0"
run: .venv/.run
	$(BIN)/oddsheet serve $(ARGS)

test: lint browser
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates

bench: .venv/.bench browser
	$(BIN)/python -m benchmarks.run $(ARGS)

lighthouse: browser
	$(BIN)/python -m benchmarks.lighthouse $(ARGS)

screenshot: browser
	$(BIN)/python docs/screenshot.py

# The system's Chromium if there is one, else Debian's if we may install it, else Playwright's own.
browser: .venv/.test
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null || [ -f .venv/.chromium ] \
	|| { [ "$$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release \
	     && apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y chromium; } \
	|| { $(BIN)/playwright install --with-deps chromium && touch .venv/.chromium; }

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv

.venv/pyvenv.cfg: | $(UV)
	$(UV) venv --quiet --python $(PYTHON)

.venv/.run: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(INSTALL) .
	touch $@

.venv/.test: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(INSTALL) ".[test,postgres]"
	touch $@

.venv/.bench: .venv/.test
	$(INSTALL) ".[bench]"
	touch $@
