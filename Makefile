PYTHON ?= python3
PORT ?=
ALL ?=
SEED ?=
EXTRAS ?= dev
BIN = .venv/bin
INSTALL ?= $(BIN)/python -m pip install
# Each run prints its seed, and `make test SEED=123` repeats that order.
ORDER = $(if $(SEED),--random-order-seed $(SEED),--random-order)
PYTEST = $(BIN)/pytest --dist loadfile --no-loadscope-reorder $(ORDER) $(if $(ALL),,--quick)
MESSAGES = locale/zh_Hans/LC_MESSAGES/django

.PHONY: run test test-fast lint messages setup

run: setup
	@exec $(BIN)/workmate up --demo $(if $(PORT),--port $(PORT))

test: setup
	$(PYTEST) --numprocesses 3

# The tiers that need no server, or PostgreSQL alone.
test-fast: setup
	$(PYTEST) --numprocesses 2 -m "not stack"

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs GNU gettext. Run it after changing a page's words, and again after translating them.
messages:
	$(BIN)/workmate makemessages --locale zh_Hans --no-location --no-wrap --no-obsolete --ignore tests
	sed -i.old '/POT-Creation-Date/d' $(MESSAGES).po && rm $(MESSAGES).po.old
	msgfmt --check-format --output-file $(MESSAGES).mo $(MESSAGES).po

setup: .venv/with-$(EXTRAS)

.venv/with-$(EXTRAS): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("WorkMate needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(INSTALL) --constraint constraints.txt --editable '.[demo,$(EXTRAS)]'
	@touch $@
