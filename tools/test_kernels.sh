#!/bin/sh
# Tests a copy of the tree whose kernels check themselves; see docs/rules.md.
# usage: test_kernels.sh PYTHON checked|sanitized [PYTEST OPTIONS]
set -eu
python=$(cd "$(dirname "$1")" && pwd)/$(basename "$1") build=$2
shift 2

case $build in
checked) tests="tests/search/test_tree.py tests/search/test_searcher.py tests/prover/test_proving.py" ;;
sanitized) tests="tests/search tests/prover tests/figure" ;;
*) echo "the build is checked or sanitized, not $build" >&2 && exit 2 ;;
esac
tests="tests/kernels tests/proof tests/test_everyday.py tests/test_problems.py $tests"

# The copy has its own Numba cache, which does not record whether bounds were checked.
copy=build/$build
rm -rf "$copy" && mkdir -p "$copy"
cp -pR setup.py pyproject.toml README.md tgfast kernels models mpi data docs tests tools "$copy"
cd "$copy"
rm -rf kernels/*/*.so kernels/*/__pycache__
export TGFAST_BUILD="$build" NUMBA_CACHE_DIR="$PWD/build/numba" NUMBA_BOUNDSCHECK=1
"$python" setup.py --quiet build_ext --inplace
# These links take precedence over the installed kernels, in child processes too.
for package in kernels models mpi; do ln -sfn "../$package" "tgfast/$package"; done
export PYTHONPATH="$PWD" PYTHONMALLOC=debug UBSAN_OPTIONS=print_stacktrace=1:abort_on_error=1

if [ "$build" = sanitized ]; then
    # Python's own allocator would hide small blocks. The C++ library must be there from the start,
    # for libraries that throw. Python leaks at exit by design.
    LD_PRELOAD="$(${CC:-cc} -print-file-name=libasan.so) $(${CC:-cc} -print-file-name=libstdc++.so.6)"
    export LD_PRELOAD PYTHONMALLOC=malloc
    export ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:abort_on_error=1
fi

# With pytest's usual capture, the report of a process that aborts would be lost.
# shellcheck disable=SC2086
"$python" -m pytest --capture=sys $tests "$@"

if [ "$build" = sanitized ]; then
    # Unlike `prove`, this fails for a crash and not for an unproved problem.
    "$python" -m tgfast bench data/problems/*.tg --no-yuclid --rules synthetic \
        --ignore-auxiliaries --time-limit 3
    for symmetry in mirror rotation none; do
        "$python" -m tgfast search --out "runs/$symmetry" --symmetry $symmetry --paths 300
    done
fi
