# Every target does its own set-up, and repeats only what a change has made stale.

PYTHON ?= python3
BENCHMARKS ?= ../shared/benchmarks

# What the user typed stays text: make does not expand it, and the shell gets it as a variable.
override PROBLEM := $(value PROBLEM)
override BENCHMARKS := $(value BENCHMARKS)
override ONLY := $(value ONLY)
override ARGS := $(value ARGS)
export PROBLEM BENCHMARKS ONLY

VENV := .venv
BIN := $(VENV)/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# A stamp lies with what it stands for, so that removing a folder has it made again.
STAMPS := $(VENV)/stamps
BUILT := build/kernels.stamp
INSTALLED := build/installed.stamp
CYTHON_SOURCES := $(wildcard kernels/*.pyx kernels/*.pxd)
MAPPED_PACKAGES := kernels models mpi
VIEW := build/lint
CHECKED := build/checked
KERNEL_TESTS := $(wildcard tests/kernels tests/proof) tests/test_everyday.py

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.NOTPARALLEL:
.PHONY: help install prove test test-checked lint bench clean

help:
	@echo 'make install                    build everything, and leave the command at $(BIN)/tgfast'
	@echo 'make prove PROBLEM=FILE         prove it; ARGS="--time-limit 10" passes options'
	@echo 'make test                       run the tests; ARGS goes to pytest'
	@echo 'make test-checked               run the kernel tests on a build with bounds checks'
	@echo 'make lint                       ruff, cython-lint, mypy and the import contracts'
	@echo 'make bench [ONLY=SECTION,...]   measure; BENCHMARKS=DIR holds the outside problem sets'
	@echo 'make clean                      remove builds and caches, but keep $(VENV)'

install: $(INSTALLED)
	@echo 'Installed $(BIN)/tgfast' >&2

ifneq ($(filter prove,$(MAKECMDGOALS)),)
ifeq ($(PROBLEM),)
$(error name a problem, as in `make prove PROBLEM=data/problems/imo_2024_p4.tg`)
endif
endif
prove: $(INSTALLED)
	@$(BIN)/tgfast prove $(ARGS) -- "$$PROBLEM"

test: $(INSTALLED) $(STAMPS)/dev
	$(BIN)/python -m pytest $(ARGS)

# In a copy, whose links take precedence over the installed kernels.
test-checked: $(INSTALLED) $(STAMPS)/dev
	rm -rf $(CHECKED) && mkdir -p $(CHECKED)
	cp -pR setup.py pyproject.toml README.md tgfast $(MAPPED_PACKAGES) $(wildcard data) tests $(CHECKED)
	rm -f $(CHECKED)/kernels/*.so
	cd $(CHECKED) && TGFAST_CHECKED=1 ../../$(BIN)/python setup.py --quiet build_ext --inplace
	ln -s $(addprefix ../,$(MAPPED_PACKAGES)) $(CHECKED)/tgfast
	cd $(CHECKED) && ../../$(BIN)/python -m pytest $(KERNEL_TESTS) $(ARGS)

# mypy and import-linter know nothing of mapped packages, so they get a tree of links.
lint: $(STAMPS)/runtime $(STAMPS)/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(CYTHON_SOURCES)
	@rm -rf $(VIEW)/tgfast && mkdir -p $(VIEW)/tgfast
	@ln -s $(addprefix ../../../,$(wildcard tgfast/*) $(MAPPED_PACKAGES)) $(VIEW)/tgfast
	@cp pyproject.toml $(VIEW)
	cd $(VIEW) && ../../$(BIN)/mypy -p tgfast
	cd $(VIEW) && ../../$(BIN)/lint-imports --no-cache

bench: $(INSTALLED)
	@$(MAKE) --no-print-directory --silent $(STAMPS)/bench || \
	    echo 'Yuclid cannot be installed here; measuring without it' >&2
	@$(BIN)/tgfast measure --benchmarks="$$BENCHMARKS" $(if $(ONLY),--only="$$ONLY") $(ARGS)

clean:
	rm -rf build dist *.egg-info kernels/*.so .hypothesis .pytest_cache .ruff_cache .mypy_cache
	find tgfast $(MAPPED_PACKAGES) tests -name __pycache__ -prune -exec rm -rf {} +

# Set-up. All of it talks on standard error, which leaves standard output to the results.

$(STAMPS)/venv:
	@sh tools/check_toolchain.sh "$(PYTHON)"
	@echo 'Creating $(VENV)' >&2
	@"$(PYTHON)" -m venv $(VENV) >&2
	@mkdir -p $(STAMPS) && touch $@

$(addprefix $(STAMPS)/,runtime dev bench): $(STAMPS)/%: pyproject.toml $(STAMPS)/venv
	@echo 'Installing the $* dependencies' >&2
	@$(BIN)/python tools/requirements.py $* > $@.txt
	@$(PIP_INSTALL) --requirement $@.txt >&2
	@touch $@

# pip compiles everything afresh, so it is spared when only kernels have changed.
$(BUILT): $(STAMPS)/runtime setup.py $(CYTHON_SOURCES)
	@sh tools/check_toolchain.sh $(BIN)/python
	@echo 'Compiling the Cython kernels' >&2
	@$(if $(filter-out kernels/%,$?),\
	    $(PIP_INSTALL) --no-build-isolation --no-deps --editable .,\
	    $(BIN)/python setup.py --quiet build_ext --inplace) >&2
	@touch $@

# Numba's cache does not notice a change to a function that is called from another file.
$(INSTALLED): $(STAMPS)/runtime $(wildcard kernels/*.py) | $(BUILT)
	@echo 'Compiling the Numba kernels' >&2
	@rm -f kernels/__pycache__/*.nb[ic]
	@$(BIN)/python -m compileall -q tgfast $(MAPPED_PACKAGES) >&2
	@$(BIN)/python -c 'from tgfast.prover.proving import warm_up; warm_up()' >&2
	@touch $@
