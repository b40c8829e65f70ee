PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
NEURAL_VENV ?= .venv-neural
LOWEST_VENV ?= .venv-lowest
RECIPES_VENV ?= .venv-recipes
LOWEST_EXTRAS ?= cluster documents
KILL_TESTS := tests/durability/test_mishaps.py
APART := --ignore $(KILL_TESTS) --ignore tests/docs
PARALLEL := -n auto --maxprocesses 4 --dist loadfile

.PHONY: demo test test-slow test-kills test-docs test-cluster test-neural test-lowest test-recipes lint format wheel-check weights results schema-docs bench

demo: $(VENV)/.installed
	$(BIN)/toolkit build-db --db demo/entailment.duckdb --report demo/report

test: lint
	$(BIN)/toolkit resources
	$(BIN)/toolkit resources --parser de_core_news_sm
	$(BIN)/pytest $(PARALLEL) -m 'not slow' $(APART)

test-slow: $(VENV)/.installed-dev
	$(BIN)/toolkit resources
	$(BIN)/toolkit resources --parser de_core_news_sm
	$(BIN)/pytest $(PARALLEL) -m slow $(APART)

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

# Tests with the oldest release that pyproject.toml allows of each dependency. It is not in CI.
# LOWEST_EXTRAS='cluster neural' adds torch, which can be several GB.
test-lowest: $(LOWEST_VENV)/.installed
	$(LOWEST_VENV)/bin/toolkit resources
	$(LOWEST_VENV)/bin/toolkit resources --parser de_core_news_sm
	$(LOWEST_VENV)/bin/pytest $(PARALLEL) $(APART)

# Runs the manual's metrics for Ragas and DeepEval against their newest releases. It is not in CI.
test-recipes: $(RECIPES_VENV)/.installed
	$(RECIPES_VENV)/bin/toolkit resources
	RAGAS_DO_NOT_TRACK=true DEEPEVAL_TELEMETRY_OPT_OUT=1 $(RECIPES_VENV)/bin/pytest tests/docs/test_recipes.py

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

$(BIN)/python $(NEURAL_VENV)/bin/python $(RECIPES_VENV)/bin/python:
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

# Ragas imports a module that later releases of langchain-community lack.
$(RECIPES_VENV)/.installed: pyproject.toml | $(RECIPES_VENV)/bin/python
	$(RECIPES_VENV)/bin/python -m pip install --quiet uv
	$(RECIPES_VENV)/bin/uv pip install --quiet --python $(RECIPES_VENV)/bin/python -e . deepeval ragas \
		'langchain-community<0.4' pytest
	touch $@

# Made anew, since uv keeps whatever is installed and allowed. That also holds the dependencies down
# while the tests' own tools are added.
$(LOWEST_VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv --clear $(LOWEST_VENV)
	$(LOWEST_VENV)/bin/python -m pip install --quiet uv
	$(LOWEST_VENV)/bin/uv pip install --python $(LOWEST_VENV)/bin/python --resolution lowest-direct \
		-r pyproject.toml $(LOWEST_EXTRAS:%=--extra %) -e .
	$(LOWEST_VENV)/bin/uv pip install --python $(LOWEST_VENV)/bin/python \
		hypothesis markdown-it-py pandas playwright psutil pytest pytest-xdist
	touch $@
