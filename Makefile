# Each target makes the environment that it needs in .venv.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: kit test test-windows lint lint-pages bench fuzz lowest pictures

kit: $(VENV)/kit.stamp
	$(BIN)/deckgen build $(ARGS)

test: $(VENV)/dev.stamp
	$(BIN)/python -m pytest -q -n auto $(ARGS)

test-windows:
	bash .ci/wine $(VENV)/wine -m pytest -q -n auto $(ARGS)

lint: $(VENV)/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache --no-logo

lint-pages: node_modules/.package-lock.json
	npm run --silent lint

node_modules/.package-lock.json: package.json
	npm install --silent
	touch $@

lowest: $(VENV)/dev.stamp
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip compile --quiet --resolution lowest-direct --no-deps pyproject.toml -o $(VENV)/lowest.txt
	PIP_CONSTRAINT=$(VENV)/lowest.txt $(MAKE) test VENV=$(VENV)/lowest

pictures: $(VENV)/dev.stamp
	$(BIN)/python docs/pictures/picture.py
	$(BIN)/python docs/pictures/boxes.py
	$(BIN)/python docs/pictures/screens.py

bench: $(VENV)/bench.stamp
	$(BIN)/python bench/run.py $(ARGS)

fuzz: $(VENV)/dev.stamp
	FUZZ_SECONDS=120 FUZZ_SCALE=50 $(BIN)/python -m pytest -q -n auto -k fuzz $(ARGS)

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or later is needed: make PYTHON=python3.12')"
	$(PYTHON) -m venv $(VENV)

$(VENV)/kit.stamp: pyproject.toml $(VENV)/pyvenv.cfg
	$(INSTALL) .
	touch $@

$(VENV)/%.stamp: pyproject.toml $(VENV)/pyvenv.cfg
	$(INSTALL) ".[$*]"
	touch $@
