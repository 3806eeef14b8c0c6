PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: demo test lint wheel-check platform-wheels pi-wheels benchmark faults screenshots browser firmware

demo: $(READY)
	$(BIN)/companion demo $(ARGS)

test: lint firmware browser
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: $(READY)-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	PATH="$(CURDIR)/$(BIN):$$PATH" node_modules/.bin/biome check web

# Installs the built wheel, and then the last commit by its git URL, outside the checkout, and runs every demo from each.
wheel-check: $(READY)-dev
	$(BIN)/python -m tests.wheel_check

# Checks that every dependency has a wheel for Windows, macOS and a 64-bit Raspberry Pi.
platform-wheels: $(READY)-dev
	$(BIN)/python -m tests.platform_wheels

pi-wheels: $(READY)-dev
	$(BIN)/python -m tests.platform_wheels Pi

# One of benchmarks/, such as `make benchmark BENCHMARK=recognition ARGS=../shared`.
BENCHMARK ?= table_load
benchmark: $(READY)-dev
	$(BIN)/python -m benchmarks.$(BENCHMARK) $(ARGS)

# The fault suite with its full counts: 200 kills, and 200 ways of damaging a log.
faults: $(READY)-dev
	FAULTS=200 $(BIN)/pytest tests/faults $(ARGS)

# Takes the manual's pictures again, from the running product.
screenshots: $(READY)-dev browser
	$(BIN)/python -m docs.screenshots.take $(ARGS)

firmware: $(READY)-dev
	$(MAKE) -C firmware test

browser:
	@sh tests/install-chromium.sh

$(BIN)/python:
	$(PYTHON) -m venv .venv

$(READY): pyproject.toml hatch_build.py package-lock.json | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(READY)-dev: pyproject.toml hatch_build.py package-lock.json | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	PATH="$(CURDIR)/$(BIN):$$PATH" npm ci --no-audit --no-fund
	touch $(READY) $@
