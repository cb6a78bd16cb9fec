# Every target does its own set-up, and repeats only what a change has made stale.

PYTHON ?= python3
BENCHMARKS ?= ../shared/benchmarks
STORE ?= store.h5
SHEET ?= sheet.html
FUZZ_SECONDS ?= 600
# mpich brings its own library and mpiexec; system uses the cluster's; none does without.
MPI ?= mpich

# What the user typed stays text: make does not expand it, and the shell gets it as a variable.
override PROBLEM := $(value PROBLEM)
override BENCHMARKS := $(value BENCHMARKS)
override STORE := $(value STORE)
override SHEET := $(value SHEET)
override ONLY := $(value ONLY)
override ARGS := $(value ARGS)
export PROBLEM BENCHMARKS STORE SHEET ONLY FUZZ_SECONDS

VENV := .venv
BIN := $(VENV)/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# A stamp lies with what it stands for, so that removing a folder has it made again.
STAMPS := $(VENV)/stamps
BUILT := build/kernels.stamp
INSTALLED := build/installed.stamp
EXTRAS := $(STAMPS)/mpi
RUNTIME := $(STAMPS)/runtime $(if $(filter 1,$(GPU)),$(STAMPS)/gpu)
CYTHON_SOURCES := $(wildcard kernels/*/*.pyx kernels/*/*.pxd)
MAPPED_PACKAGES := kernels models mpi
VIEW := build/lint
PAGE_TOOLS := tools/page/node_modules/.package-lock.json
PIPELINE := build/pipeline
# By name, since build/ also holds the fuzzer's findings, and whatever a user has put there.
BUILDS := $(BUILT) $(INSTALLED) $(VIEW) $(PIPELINE) \
    $(addprefix build/,c view lib lib.* temp.* bdist.* checked sanitized first_store ci)
MEASURE := PYTHONPATH=tools:tests $(BIN)/python -m benchmarks
QUIETLY := import logging; logging.disable()
SIDE_BY_SIDE := --numprocesses logical --maxprocesses 4 --dist loadfile

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.NOTPARALLEL:
.PHONY: help install prove propose sketchpad pipeline test test-checked slurm-test lint bench clean
.PHONY: test-sanitized install-test fuzz soundness

help:
	@echo 'make install                    build everything, and leave the command at $(BIN)/tgfast'
	@echo 'make install MPI=system         the same, for the MPI library of a cluster'
	@echo 'make install TRAIN=1            the same, with torch and transformers for training'
	@echo 'make prove PROBLEM=FILE         prove it; ARGS="--time-limit 10" passes options'
	@echo 'make prove ... GPU=1            the same, after installing the CUDA libraries'
	@echo 'make propose [STORE=FILE]       write sheet.html and sheet.tex; searches if there is no store'
	@echo 'make sketchpad [PROBLEM=FILE]   draw, drag, discover and prove in the browser'
	@echo 'make pipeline                   search, merge, train, export and prove, in miniature'
	@echo 'make test                       run the tests; ARGS goes to pytest'
	@echo 'make test-checked               run the kernel tests on a build with bounds checks'
	@echo 'make test-sanitized             the same and more, under AddressSanitizer and UBSan'
	@echo 'make slurm-test                 run the job scripts under a private Slurm (as root)'
	@echo 'make install-test               try the wheel, the sdist and a git URL; ARGS="-k wheel"'
	@echo 'make soundness                  test derived facts on 100,000 random diagrams'
	@echo 'make fuzz [FUZZ_SECONDS=600]    fuzz each of the five readers for so long'
	@echo 'make lint                       ruff, cython-lint, mypy, the import contracts, biome and tsc'
	@echo 'make bench [ONLY=SECTION,...]   measure; BENCHMARKS=DIR holds the outside problem sets'
	@echo 'make clean                      remove builds and caches, but keep $(VENV) and build/fuzz'

install: $(INSTALLED) $(EXTRAS) $(if $(filter 1,$(TRAIN)),$(STAMPS)/train)
	@echo 'Installed $(BIN)/tgfast' >&2

ifneq ($(filter prove,$(MAKECMDGOALS)),)
ifeq ($(PROBLEM),)
$(error name a problem, as in `make prove PROBLEM=data/problems/imo_2024_p4.tg`)
endif
endif
prove: $(INSTALLED)
	@$(BIN)/tgfast prove $(ARGS) -- "$$PROBLEM"

propose: $(INSTALLED)
	@if test -e "$$STORE"; then set -- -- "$$STORE"; fi; \
	    $(BIN)/tgfast propose --out="$$SHEET" $(ARGS) "$$@"

sketchpad: $(INSTALLED)
	@$(BIN)/tgfast sketchpad $(ARGS) $${PROBLEM:+-- "$$PROBLEM"}

# Tiny models need not prove every problem, but `check` wants a proof from each search.
pipeline: $(INSTALLED) $(STAMPS)/train
	rm -rf $(PIPELINE)
	$(BIN)/tgfast search --out $(PIPELINE)/run --paths 1000
	$(BIN)/tgfast merge $(PIPELINE)/run --out $(PIPELINE)/store.h5
	$(BIN)/tgfast train $(PIPELINE)/store.h5 --out $(PIPELINE)/models --preset tiny
	$(BIN)/tgfast export $(PIPELINE)/store.h5 --format tg --sample 8 > $(PIPELINE)/problems.tg
	for search in auto model; do \
	    $(BIN)/tgfast prove $(PIPELINE)/problems.tg --models $(PIPELINE)/models --search $$search \
	        --rules synthetic --ignore-auxiliaries --time-limit 3 --json > $(PIPELINE)/$$search.jsonl; \
	    test $$? -le 1 && grep '"verdict": "proved"' $(PIPELINE)/$$search.jsonl \
	        | $(BIN)/tgfast check - > /dev/null || exit; \
	done

test: $(INSTALLED) $(EXTRAS) $(STAMPS)/train $(STAMPS)/dev
	$(BIN)/python -m pytest $(SIDE_BY_SIDE) $(ARGS)

test-checked test-sanitized: test-%: $(INSTALLED) $(STAMPS)/dev
	sh tools/test_kernels.sh $(BIN)/python $* $(ARGS)

slurm-test: $(INSTALLED) $(STAMPS)/mpi $(STAMPS)/dev
	tests/slurm/one_node.sh $(BIN)/python -m pytest tests/slurm/jobs.py $(ARGS)

# Each source is built from the last commit, and installed with pip in a clean environment.
install-test: $(STAMPS)/dev
	$(BIN)/python -m pytest tests/installation/fresh.py $(ARGS)

soundness: $(INSTALLED) $(STAMPS)/dev
	@$(MEASURE) --only soundness $(ARGS)

fuzz: $(INSTALLED) $(STAMPS)/dev $(STAMPS)/fuzz
	@status=0; for reader in native alphageometry tong flat english geogebra proofs; do \
	    $(BIN)/python tests/fuzz/run.py $$reader "$$FUZZ_SECONDS" || status=1; \
	done; exit $$status

# mypy and import-linter know nothing of mapped packages, so they get a copy of the tree.
# In it the stubs stand for the compiled modules, which import-linter cannot see.
lint: $(RUNTIME) $(EXTRAS) $(STAMPS)/train $(STAMPS)/dev $(PAGE_TOOLS)
	cd tools/page && npx biome check --error-on-warnings --config-path . ../../tgfast/sketchpad/page && npx tsc
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(BIN):$$PATH" cython-lint $(CYTHON_SOURCES)  # it calls pycodestyle by name
	@rm -rf $(VIEW)/tgfast && mkdir -p $(VIEW)/tgfast
	@cp -Rp tgfast/* $(MAPPED_PACKAGES) $(VIEW)/tgfast
	@for stub in $(VIEW)/tgfast/kernels/*/*.pyi; do cp -p $$stub $${stub%i}; done
	@ln -sf ../../tools/benchmarks ../../tools/contests ../../tests/soundness $(VIEW)
	@cp pyproject.toml $(VIEW)
	cd $(VIEW) && ../../$(BIN)/mypy -p tgfast -p benchmarks -p contests -p soundness
	cd $(VIEW) && ../../$(BIN)/lint-imports --no-cache

bench: $(INSTALLED) $(STAMPS)/mpi $(STAMPS)/dev
	@$(MAKE) --no-print-directory --silent $(STAMPS)/bench || \
	    echo 'Yuclid cannot be installed here; measuring without it' >&2
	@$(MEASURE) --benchmarks="$$BENCHMARKS" $(if $(ONLY),--only="$$ONLY") $(ARGS)

clean:
	rm -rf $(BUILDS) dist/tgfast-* tgfast.egg-info kernels/*/*.so
	rm -rf .hypothesis .pytest_cache .ruff_cache .mypy_cache
	@rmdir build dist 2>/dev/null || true
	find tgfast $(MAPPED_PACKAGES) tests tools -name __pycache__ -prune -exec rm -rf {} +

# Set-up. All of it talks on standard error, which leaves standard output to the results.

$(STAMPS)/venv:
	@sh tools/check_toolchain.sh "$(PYTHON)"
	@echo 'Creating $(VENV)' >&2
	@"$(PYTHON)" -m venv $(VENV) >&2
	@mkdir -p $(STAMPS) && touch $@

$(addprefix $(STAMPS)/,runtime dev bench fuzz train gpu): $(STAMPS)/%: pyproject.toml $(STAMPS)/venv
	@echo 'Installing the $* dependencies' >&2
	@$(BIN)/python tools/requirements.py $* > $@.txt
	@$(PIP_INSTALL) --requirement $@.txt --constraint tools/constraints.txt >&2
	@touch $@

$(PAGE_TOOLS): tools/page/package-lock.json
	@echo "Installing the checkers of the sketchpad's page" >&2
	@cd tools/page && npm ci --no-audit --no-fund --silent >&2

MPI_GROUP_mpich := mpi
MPI_GROUP_system := system-mpi
ifeq ($(filter $(MPI),mpich system none),)
$(error MPI is one of mpich, system and none)
endif
# The choice lasts until another is typed, so a plain make does not hide the cluster's library.
ifeq ($(origin MPI),command line)
ifneq ($(MPI),$(shell cat $(STAMPS)/mpi 2>/dev/null))
.PHONY: $(STAMPS)/mpi
endif
endif
$(STAMPS)/mpi: $(STAMPS)/venv
ifeq ($(MPI),system)
	@$(BIN)/python -m pip uninstall --quiet --quiet --yes mpich >&2
endif
ifneq ($(MPI),none)
	@echo 'Installing mpi4py for the $(MPI) MPI' >&2
	@$(BIN)/python tools/requirements.py $(MPI_GROUP_$(MPI)) > $@.txt
	@$(PIP_INSTALL) --requirement $@.txt >&2
endif
	@echo $(MPI) > $@

# pip compiles everything afresh, so it is spared when only kernels have changed.
$(BUILT): $(STAMPS)/runtime setup.py $(CYTHON_SOURCES)
	@sh tools/check_toolchain.sh $(BIN)/python
	@echo 'Compiling the Cython kernels' >&2
	@$(if $(filter-out kernels/%,$?),\
	    $(PIP_INSTALL) --no-build-isolation --no-deps --editable .,\
	    $(BIN)/python setup.py --quiet build_ext --inplace) >&2
	@touch $@

$(INSTALLED): $(STAMPS)/runtime $(wildcard kernels/numeric/*.py) | $(BUILT) $(RUNTIME)
	@echo 'Compiling the Numba kernels' >&2
	@$(BIN)/python -m compileall -q tgfast $(MAPPED_PACKAGES) >&2
	@$(BIN)/python -c '$(QUIETLY); from tgfast.figure import warm_up; from tgfast.kernels.numeric import cheapest_sums as s, joins as j; warm_up(); s.warm_up(); j.warm_up()' >&2 & drawing=$$!; \
	    $(BIN)/python -c '$(QUIETLY); from tgfast.prover.auxiliary import candidates as c, features as f; c.warm_up(); f.warm_up()' >&2; \
	    status=$$?; wait $$drawing && exit $$status
	@touch $@
