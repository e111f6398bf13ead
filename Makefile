# Each target makes its own environment under .envs/, with nothing but Python 3.11 or later.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := Scripts
else
PYTHON ?= python3
BIN := bin
endif

EXTRAS_play := notebook,experiments,rl,room
EXTRAS_test := test,lint
# Apart from the others, because JupyterLab logs errors when JupyterLite's kernel is installed.
EXTRAS_lite := lite

.PHONY: play site lite test quick lint engine

# Open the table in JupyterLab. ARGS="--port 8890" passes it flags.
play: .envs/play/ready
	.envs/play/$(BIN)/python -m jupyterlab notebooks/play.ipynb $(ARGS)

# The game, the course and the puzzles as a static folder, site/. ARGS="--help" lists its flags.
site: .envs/play/ready
	.envs/play/$(BIN)/python -m tools.website.build $(ARGS)

# JupyterLite with this package and the notebooks that it can run, as a static folder, lite/.
lite: .envs/lite/ready
	.envs/lite/$(BIN)/python -m tools.website.lite $(ARGS)

# Each worker takes a whole file at a time, since its tests may share a browser.
PYTEST := .envs/test/$(BIN)/python -m pytest --numprocesses auto --dist loadfile --no-loadscope-reorder

# All the tests, on all cores. ARGS="tests/game -x" passes flags to pytest.
test: .envs/test/ready
	$(PYTEST) $(ARGS)

# Those that need no browser and no Node, without the slow ones.
quick: .envs/test/ready
	$(PYTEST) -m "not (browser or node or slow)" $(ARGS)

# The checks on the Python code. Those on the front end are npm scripts in js/.
lint: .envs/test/ready
	.envs/test/$(BIN)/ruff check
	.envs/test/$(BIN)/ruff format --check
	.envs/test/$(BIN)/mypy
	.envs/test/$(BIN)/lint-imports --no-cache

# Rebuild the compiled engine, after an edit to the core or to a bot. Commit the result.
engine: .envs/engine/ready
	.envs/engine/$(BIN)/python -m tools.engine

.envs/engine/ready: tools/engine/requirements.txt
	$(PYTHON) -m venv .envs/engine
	.envs/engine/$(BIN)/python -m pip install --disable-pip-version-check --requirement $<
	@echo ready > $@

.envs/%/ready: pyproject.toml
	$(PYTHON) -m venv .envs/$*
	.envs/$*/$(BIN)/python -m pip install --disable-pip-version-check --editable ".[$(EXTRAS_$*)]"
	@echo ready > $@
