VENV := .venv
BIN := $(VENV)/bin
LOCK := requirements.lock
INSTALL := $(BIN)/pip install --quiet --constraint $(LOCK) --editable
INSTALL_INPUTS := pyproject.toml $(LOCK) $(VENV)/.python
# One worker more than there are cores, because the tests that play in real time mostly wait.
PYTEST := $(BIN)/pytest --dist worksteal -n $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)

.PHONY: demo test quick lint wheel-check bench lock clean

demo: $(VENV)/.product
	@sh scripts/install_programs.sh tesseract || echo "Going on without Tesseract: letters are read by shape alone."
	$(BIN)/wordswipe demo

test: lint
	@sh scripts/install_programs.sh tesseract tesseract-rus adb
	$(PYTEST) -m "not realtime"
	$(BIN)/pytest -m realtime

quick: $(VENV)/.dev
	$(PYTEST) -m "not slow"

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: $(VENV)/.dev
	$(BIN)/python scripts/check_install.py

bench: $(VENV)/.bench
	@sh scripts/install_programs.sh tesseract adb
	@sh scripts/install_programs.sh Xvfb openbox tanglet || echo "Going on without Tanglet."
	$(BIN)/python -m benchmarks

clean:
	rm -rf $(VENV) build dist .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

# Pins the latest release of every library, for all platforms.
lock: $(VENV)/.dev
	$(BIN)/uv pip compile pyproject.toml --quiet --upgrade --extra dev --extra bench --universal --no-annotate \
		--custom-compile-command "make lock" --output-file $(LOCK)

$(VENV)/.python: .python-version
	@sh scripts/create_venv.sh $(VENV)
	@touch $@

$(VENV)/.product: $(INSTALL_INPUTS)
	$(INSTALL) .
	@touch $@

$(VENV)/.dev: $(INSTALL_INPUTS)
	$(INSTALL) '.[dev]'
	@touch $@

$(VENV)/.bench: $(INSTALL_INPUTS)
	$(INSTALL) '.[dev,bench]'
	@touch $@
