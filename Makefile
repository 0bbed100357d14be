PYTHON ?= python3
BIN = .venv/bin

.PHONY: install demo test lint

install: .venv/installed

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	$(BIN)/python -m compileall -q lexwright lexicon paradigms typology training
	touch $@

.venv/installed-tools: .venv/installed
	$(BIN)/pip install --quiet --requirement requirements.txt --editable '.[test,lint]'
	touch $@

demo: install
	@exec $(BIN)/lexwright demo

test: .venv/installed-tools
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
