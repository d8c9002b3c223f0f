PYTHON ?= python3
BIN := .venv/bin
UV := .tools/bin/uv

.PHONY: run test lint

run: .venv/.run
	$(BIN)/oddsheet serve

test: lint
	$(BIN)/pytest -n auto

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv

.venv/pyvenv.cfg: | $(UV)
	$(UV) venv --quiet --python $(PYTHON)

.venv/.run: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(UV) pip install --quiet --python $(BIN)/python --constraints constraints.txt --editable .
	touch $@

.venv/.test: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(UV) pip install --quiet --python $(BIN)/python --constraints constraints.txt --editable ".[test,postgres]"
	touch $@
