PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := .venv/bin

# The tests start the app hundreds of times, and it must not be compiled anew each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play quick test lint smoke check

play: .venv/.play
	@$(BIN)/stonehall

quick: .venv/.dev
	$(BIN)/pytest -q -n 2 --dist worksteal -m "not (engine or terminal or server or slow)"

test: .venv/.dev
	$(BIN)/pytest -q -n 3

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --exclude tui/host --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

smoke: .venv/.dev
	$(BIN)/python -m tools.smoke

check: test lint smoke

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/pip
	@echo "Setting Stonehall up in .venv (first time only)..."
	@$(BIN)/pip install --quiet --editable .
	@$(BIN)/python -m compileall -q core tui
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	@touch $@ .venv/.play
