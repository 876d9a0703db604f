PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-quick test-slow lint benchmark

run: .venv/installed
	$(BIN)/evenhand

test: .venv/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses=2 --dist=worksteal -m "not slow"

test-quick: .venv/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses=2 --dist=worksteal -m "not slow and not lengthy"

test-slow: .venv/installed-dev
	$(BIN)/python -m pytest -m slow

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/installed-dev
	$(BIN)/python -m tools.audits.letters.benchmark ../shared/data
	$(BIN)/python -m tools.benchmark_support ../shared/data
	$(BIN)/python -m tools.benchmark_runner
	$(BIN)/python -m pip install -e ".[benchmark]"
	$(BIN)/python -m tools.benchmark_harness
	$(BIN)/python -m tools.audits.decisions.benchmark
	$(BIN)/python -m tools.benchmark_app ../shared/data

.venv/installed: pyproject.toml requirements.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install -e ".[dev]"
	touch $@
