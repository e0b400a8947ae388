PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := .venv/bin
CATALOGUES := $(wildcard tui/locales/*/LC_MESSAGES/*.po)

# The tests start the app hundreds of times, and it must not be compiled anew each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play quick test lint smoke check translations

play: .venv/.play
	@$(BIN)/stonehall

quick: .venv/.dev
	$(BIN)/pytest -q -n 2 --dist worksteal -m "not (engine or terminal or server or slow)"

# In a new checkout, one process compiles the modules to bytecode, or else each worker would.
test: .venv/.dev
	@test -d tests/__pycache__ || $(BIN)/pytest --collect-only >/dev/null || true
	$(BIN)/pytest -q -n 3

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --exclude tui/host --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports
	$(BIN)/python -m tools.catalogue check

smoke: .venv/.dev
	$(BIN)/python -m tools.smoke

check: test lint smoke

translations: .venv/.dev
	$(BIN)/python -m tools.catalogue update
	$(BIN)/python -m tools.catalogue compile

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# An install compiles the translations. The tests compile them too, in tests/conftest.py.
.venv/.play: pyproject.toml $(CATALOGUES) | $(BIN)/pip
	@echo "Setting Stonehall up in .venv (the first time, and after an update)..."
	@$(BIN)/pip install --quiet --editable .
	@$(BIN)/python -m compileall -q core tui
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	@touch $@ .venv/.play
