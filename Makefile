# `make learn` and `make test` need only Python 3.11+ and make. Pass options as: make learn ARGS="--lang ru"
PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
# The tests start hundreds of processes. With this variable set, each would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: learn test test-slow lint bench demo notebooks locale figures

learn: .venv/learn.done
	@$(BIN)/ninthage learn $(ARGS)

test: .venv/dev.done
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: .venv/dev.done
	$(PYTEST) -m slow $(ARGS)

lint: .venv/dev.done
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.done
	$(BIN)/python -m tests.benchmarks $(ARGS)

demo: .venv/dev.done
	$(BIN)/python -m tests.browser.demo

notebooks locale: .venv/dev.done
	$(BIN)/python -m tools $@ $(ARGS)

figures: .venv/dev.done
	$(BIN)/ninthage figures --format svg --out figures
	$(BIN)/python -m tools gallery

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/learn.done: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv. The first time takes a minute or two."
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/dev.done: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv. The first time takes a minute or two."
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ .venv/learn.done
