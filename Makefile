PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
NEURAL_VENV ?= .venv-neural
KILL_TESTS := tests/durability/test_mishaps.py

.PHONY: demo test test-kills test-docs test-cluster test-neural lint format wheel-check weights results schema-docs bench

demo: $(VENV)/.installed
	$(BIN)/toolkit build-db --db demo/entailment.duckdb --report demo/report

test: lint
	$(BIN)/toolkit resources
	$(BIN)/toolkit resources --parser de_core_news_sm
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile --ignore $(KILL_TESTS) --ignore tests/docs

# Each of these kills a real process and resumes its work, which is slow.
test-kills: $(VENV)/.installed-dev
	$(BIN)/toolkit resources
	$(BIN)/pytest $(KILL_TESTS)

# Runs the examples in the README and the docs.
test-docs: $(VENV)/.installed-dev
	$(BIN)/toolkit resources
	$(BIN)/toolkit resources --parser de_core_news_sm
	$(BIN)/pytest tests/docs

# Starts a Dask scheduler and workers on loopback.
test-cluster: $(VENV)/.installed-dev
	$(BIN)/toolkit resources
	TOOLKIT_TEST_CLUSTER=1 $(BIN)/pytest tests/cluster

# torch gets an environment of its own, so that `make test` shows that nothing else needs it.
test-neural: $(NEURAL_VENV)/.installed
	$(NEURAL_VENV)/bin/python -c 'import torch, transformers'
	$(NEURAL_VENV)/bin/toolkit resources
	$(NEURAL_VENV)/bin/pytest tests/neural
	$(NEURAL_VENV)/bin/pytest tests/docs -k neural

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfluff lint --processes 0 sql

format: $(VENV)/.installed-dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	$(BIN)/sqlfluff fix --processes 0 sql

wheel-check: $(VENV)/.installed-dev
	bash .ci/check-wheel $(abspath $(BIN))/python

weights: $(VENV)/.installed
	$(BIN)/python -m benchmarks.weights toolkit/systems/shipped

results: $(VENV)/.installed
	$(BIN)/python -m benchmarks.results docs/results.md

schema-docs: $(VENV)/.installed
	$(BIN)/python docs/write_schema.py docs/schema.md

bench: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks

$(BIN)/python $(NEURAL_VENV)/bin/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: run make with PYTHON=python3.11.")'
	$(PYTHON) -m venv $(@:/bin/python=)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e .
	touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@ $(VENV)/.installed

$(NEURAL_VENV)/.installed: pyproject.toml constraints.txt | $(NEURAL_VENV)/bin/python
	$(NEURAL_VENV)/bin/python -m pip install --quiet -c constraints.txt -e '.[neural]' pytest
	touch $@
