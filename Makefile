PYTHON ?= python3.15
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt
EDITABLE := --config-settings editable_mode=strict --editable
SETUP := pyproject.toml setup.cfg constraints.txt
# A folder's time changes when a file is added, and a strict editable install must then be redone.
FOLDERS := $(shell find analyses api baselines benchmarks cli core crawlers leaderboard/site loaders -type d -not -name __pycache__) leaderboard

# Libraries are compiled as they are first used, which must then be kept.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo test lint bench

install: .venv/core .venv/linked

demo: install
	$(BIN)/seqbench demo

test: .venv/dev .venv/linked
	$(BIN)/pytest --numprocesses=2 --dist=loadfile

lint: .venv/dev .venv/linked
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

bench: .venv/dev .venv/linked .venv/ranx .venv/lenskit
	$(BIN)/python -m bench.commands
	$(BIN)/python -m bench.scoring
	$(BIN)/python -m bench.neural
	$(BIN)/python -m bench.mssd
	$(BIN)/python -m bench.reranking
	$(BIN)/python -m bench.extracts
	$(BIN)/python -m bench.recommending
	$(BIN)/python -m bench.tags
	$(BIN)/python -m bench.segregation
	$(BIN)/python -m bench.gaze
	$(BIN)/python -m bench.reading
	$(BIN)/python -m bench.crawling
	$(BIN)/python -m bench.board
	$(BIN)/python -m bench.hub
	$(BIN)/python -m bench.simulation

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core: $(SETUP) | $(BIN)/python
	$(PIP) $(EDITABLE) .
	@touch $@ .venv/linked

.venv/dev: $(SETUP) | $(BIN)/python
	$(PIP) $(EDITABLE) ".[dev,torch,scrapy,gaze,studies,dask,evaluate]"
	@touch $@ .venv/core .venv/linked

.venv/linked: $(FOLDERS) | $(BIN)/python
	$(PIP) --no-deps $(EDITABLE) .
	@touch $@

# Apart from the rest, because ranx needs an older NumPy.
.venv/ranx: | $(BIN)/python
	$(BIN)/python -m pip install --quiet --target $@ ranx

# Without its dependencies, among which is a second copy of torch.
.venv/lenskit: | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-deps --target $@ lenskit humanize lazy-loader prettytable \
		wcwidth py-cpuinfo pydantic-settings python-dotenv pyzmq structlog xopen
