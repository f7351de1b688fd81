PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
TESTS ?= not slow and not install
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
API_TYPES := $(BIN)/python types/describe_api.py | npx openapi-typescript --output types/api.d.ts --default-non-nullable false

.PHONY: run test test-all trainers lint format messages api-types

run: .venv/.for-running
	$(BIN)/spider-daily serve --host $(HOST) --port $(PORT)

# Without npm, the browser tests skip and say so.
test: .venv/.for-testing $(if $(shell command -v npm),node_modules/.package-lock.json)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal -m '$(TESTS)'

test-all:
	$(MAKE) test TESTS=

# PyTorch is large, so this trial has an environment of its own, and is no part of the tests.
trainers:
	$(PYTHON) -m venv build/trainers
	build/trainers/bin/python -m pip install --quiet --requirement examples/train-requirements.txt './library[gym]'
	build/trainers/bin/python examples/train.py build/trained

lint: .venv/.for-testing node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	npm run --silent typecheck
	$(API_TYPES) --check || { echo 'Run `make api-types`.'; exit 1; }

format: .venv/.for-testing node_modules/.package-lock.json
	$(BIN)/ruff format
	npm run --silent format

messages: .venv/.for-running
	$(BIN)/python -m app.core.i18n.extraction

api-types: .venv/.for-running node_modules/.package-lock.json
	$(API_TYPES)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: make PYTHON=...")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.for-running: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/.for-testing: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev,gym,postgres]'
	@touch $@ .venv/.for-running

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund
