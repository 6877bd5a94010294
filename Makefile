PYTHON ?= python3
WORK ?= $(HOME)/.cache/rsp-explorer-build
BIN := .venv/bin

.PHONY: run test lint bench data reference

run: .venv/has-app
	$(BIN)/rsp app $(ARGS)

test: .venv/has-test
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadgroup $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/has-dev
	$(BIN)/python -m benchmarks $(ARGS)

data: .venv/has-text
	$(BIN)/python scripts/rebuild_data.py $(WORK) $(ARGS)

reference: .venv/has-app
	$(BIN)/python scripts/write_reference.py

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/has-%: requirements.txt pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".$(if $(filter-out app,$*),[$*])"
	touch $@
