PYTHON ?= python3
BIN := .venv/bin
C_SOURCES = $(shell find firmware host tests -name '*.c' -o -name '*.h' -o -name '*.cpp')
PYTEST := $(BIN)/pytest --numprocesses=2 --dist=loadfile

# The parts of test-full. `make test-full-export` runs one of them.
PARTS := gateware boards protocols security zephyr firmware export studies sweeps built-in-sweeps \
	search leakage
tests.gateware := tests/gateware tests/host/netlist
tests.boards := tests/boards tests/host/board tests/host/flow tests/host/link
tests.protocols := tests/firmware/curves tests/firmware/protocols
tests.security := tests/firmware/security tests/firmware/native
tests.zephyr := tests/firmware/zephyr
tests.firmware := $(filter-out $(tests.protocols) $(tests.security) $(tests.zephyr) %/conftest.py \
	%/__pycache__,$(wildcard tests/firmware/*))
tests.export := tests/host/export
tests.studies := tests/host/studies
tests.sweeps := tests/host/sweep tests/host/report
tests.built-in-sweeps := tests/host/test_built_in_sweeps.py
tests.search := tests/host/search
tests.leakage := tests/host/leakage
tests.rest := $(foreach part,$(PARTS),$(addprefix --ignore=,$(tests.$(part))))
FULL_TESTS := $(addprefix test-full-,$(PARTS) rest)

.PHONY: $(FULL_TESTS) demo test test-full lint format benchmark setup system-packages test-packages

demo: setup
	$(BIN)/litepair run info 'pair bn254' 'ecmul p256 2' 'ecmul b163 2'
	$(BIN)/litepair sweep quick

test: test-packages setup
	$(PYTEST) -m 'not slow'

test-full: test-packages setup
	$(PYTEST)

$(FULL_TESTS): test-full-%: test-packages setup
	$(PYTEST) $(tests.$*)

# mypy finds the packages through a link that gives the checkout its import name.
lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p .venv/mypy && ln -sfn ../.. .venv/mypy/litepair
	MYPYPATH=.venv/mypy $(BIN)/mypy -p litepair.gateware -p litepair.boards -p litepair.host -m litex_build
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror $(C_SOURCES)

format: setup
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/clang-format -i $(C_SOURCES)

benchmark: setup
	$(BIN)/python tests/benchmark.py

setup: .venv/installed

system-packages:
	@PYTHON='$(PYTHON)' sh .ci/install-packages

test-packages:
	@PYTHON='$(PYTHON)' sh .ci/install-packages tests

.venv/installed: pyproject.toml constraints.txt | system-packages
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt \
		--editable '.[dev,zephyr]'
	touch $@
