# `make` computes the default tables. Pass Snakemake arguments in ARGS: make ARGS="--configfile config/quick.yaml"

PYTHON ?= python3
CORES ?= 8
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
KERNELS_AND_READERS := tests/core tests/compiled tests/storage tests/engine tests/families \
	tests/pipeline/test_config.py tests/publish/test_compare.py

# Python compiles what a run imports, once, which is quicker than pip compiling everything.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: all test test-fast test-slow test-marathon test-cluster lint proof

all: .venv/run.installed
	$(BIN)/puzzletables run --cores $(CORES) $(ARGS)

test: .venv/test.installed
	$(BIN)/python -m pytest -n 2 --dist loadgroup $(ARGS)

test-fast: .venv/test.installed
	$(BIN)/python -m pytest -n 2 -m 'not (workflow or slow or marathon or cluster)' $(KERNELS_AND_READERS) $(ARGS)

test-slow: .venv/test.installed
	$(BIN)/python -m pytest -n 2 --dist loadgroup -m slow $(ARGS)

test-marathon: .venv/test.installed
	$(BIN)/python -m pytest -m marathon $(ARGS)

test-cluster: .venv/test.installed .venv/cluster.installed
	$(BIN)/python -m pytest -m cluster $(ARGS)

lint: .venv/lint.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/snakefmt --check Snakefile workflow

# Lean checks the formula for W_min. No other target needs it.
proof:
	@command -v lake > /dev/null || { echo "error: make proof needs Lean 4.33.0, with lake on PATH. Install it with" \
		"'micromamba create -y -p DIR -c conda-forge lean4=4.33.0' and add DIR/bin to PATH" >&2; exit 1; }
	@! grep -rnE --include='*.lean' --exclude-dir=.lake '\baxiom +[^ ]+ *[:({]' proofs \
		|| { echo "error: the proof may declare no axiom" >&2; exit 1; }
	cd proofs && lake build && lake env lean Audit.lean

# A recent pip reads the lists of releases in half the time, which repays installing it.
.venv/run.installed: requirements/run.txt pyproject.toml
	@$(PYTHON) requirements/preflight.py
	@echo "Installing the pinned packages into .venv"
	@$(PYTHON) -m venv .venv
	@$(INSTALL) 'pip>=26'
	@$(INSTALL) --no-deps --requirement requirements/run.txt --editable . \
		|| { echo "error: pip failed; docs/guides/install.md lists the systems that have wheels" >&2; exit 1; }
	@touch $@

.venv/%.installed: requirements/%.txt .venv/run.installed
	$(INSTALL) --requirement $<
	@touch $@
