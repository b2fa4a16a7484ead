# `make site` and `make test` each do their own set-up, in .venv.
PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: site test test-slow test-tools test-browsers browser-tools lint bench screenshots

site: .venv/site
	$(BIN)/python build.py

test: lint test-tools
	$(BIN)/pytest -n auto --dist worksteal -m "not slow"
	@echo "Not run: the slow tests (make test-slow), and Firefox and WebKit (make browser-tools test-browsers)."

test-slow: test-tools
	$(BIN)/pytest -n auto --dist worksteal -m slow

test-tools: .venv/test
	$(BIN)/python -m scripts.install_tools
	$(BIN)/python -m compileall -q src

test-browsers: .venv/test
	$(BIN)/pytest tests/browsers

browser-tools: .venv/test
	$(BIN)/python -m scripts.install_tools --all-browsers

lint: .venv/test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/deno lint
	$(BIN)/deno check --quiet static/js static/preview
	$(BIN)/deno fmt --check

bench: .venv/bench
	$(BIN)/python -m scripts.install_tools
	$(BIN)/python -m bench

screenshots: test-tools
	$(BIN)/python -m scripts.screenshots

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/site: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/test .venv/bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$(@F)]"
	touch $@
