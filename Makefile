PYTHON ?= python3
WORK ?= $(HOME)/.cache/rsp-explorer-build
BIN := .venv/bin

.PHONY: run neural test test-slow lint bench data reference

run: .venv/has-text
	$(BIN)/rsp app $(ARGS)

neural: .venv/has-neural

test: .venv/has-test
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadgroup -m "not slow and not online" $(ARGS)

test-slow: .venv/has-test
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadgroup -m slow $(ARGS)

lint: .venv/has-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --no-install eslint .

bench: .venv/has-dev
	$(BIN)/python -m benchmarks $(ARGS)

data: .venv/has-text
	$(BIN)/python -m scripts.rebuild_data $(WORK) $(ARGS)
	$(BIN)/python -m scripts.build_spaces

reference: .venv/has-app
	$(BIN)/python scripts/write_reference.py

node_modules: package.json
	npm install --silent --no-package-lock
	touch $@

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/has-%: requirements.txt pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".$(if $(filter-out app,$*),[$*])"
	touch $@
