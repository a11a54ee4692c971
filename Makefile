PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow lint parts bench hearing soak mess

run: .venv/has-wormy
	$(BIN)/wormy run --mock

test: .venv/has-test
	$(BIN)/pytest -n auto

test-slow: .venv/has-test .venv/has-parts
	$(BIN)/pytest -n auto -m slow

lint: .venv/has-lint .venv/has-test .venv/has-parts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

parts: .venv/has-parts
	$(BIN)/python -m hardware.tools

bench: .venv/has-test
	$(BIN)/python -m tests.bench $(BENCH)

# Whisper needs PyTorch, which is too large to share an environment with the tests.
hearing:
	$(PYTHON) -m venv .venv/hearing
	.venv/hearing/bin/python -m pip install --quiet --editable '.[hearing]'
	.venv/hearing/bin/python -m tests.bench.hearing .venv/hearing/state

soak: .venv/has-wormy
	$(BIN)/python -m tests.soak $(SOAK)

mess: .venv/has-wormy
	$(BIN)/python -m tests.soak.mess $(MESS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-wormy: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@
