# `make demo` and `make test` are each the whole set-up.
PYTHON ?= python3
# More options for pip, such as the index of PyTorch's CPU builds on Linux (docs/install.md).
PIP_OPTIONS ?=
TORCH ?= torch==2.13.0
BIN := .venv/bin
READY := .venv/ready

.PHONY: demo test lint lint-js models bench quality

demo: $(READY)
	$(BIN)/referee demo

test: lint
	$(BIN)/referee models --fetch
	$(BIN)/pytest $(PYTEST_OPTIONS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The web page's scripts. This needs Node.js, which nothing else does.
lint-js:
	npm ci --silent
	npm run --silent lint

models: $(READY)
	$(BIN)/python -m models

# TEXT names text files to run the matcher on, beside the usual narration.
# BESIDE names a Python in which another release is installed, to time it in the same run.
bench: $(READY)
	$(BIN)/python -m benchmarks $(TEXT)

quality: $(READY)
	$(BIN)/python -m benchmarks.quality

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "Python 3.11 to 3.14 is needed: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import platform as p, sys; sys.exit((p.system(), p.machine()) == ("Darwin", "x86_64") and "PyTorch has no build for Intel Macs: use another machine")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet $(PIP_OPTIONS) '$(TORCH)'
	$(BIN)/pip install --quiet $(PIP_OPTIONS) --editable '.[speech,web,research,cluster,dev]'
	$(BIN)/python -m compileall -q otp_referee
	touch $@
