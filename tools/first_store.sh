#!/bin/sh
# The short search of `make propose`. usage: first_store.sh BIN STORE
# `SEARCHES` in tools/benchmarks/sheet.py times the same searches.
set -eu
bin=$1 store=$2 runs=build/first_store

tgfast() {
    if [ -x "$bin/mpiexec" ]; then "$bin/mpiexec" -n 2 "$bin/tgfast" "$@"; else "$bin/tgfast" "$@"; fi
}

search() {
    echo "Searching from data/starts/$1.tg" >&2
    tgfast search --out "$runs/$1" --start "data/starts/$1.tg" --max-actions "$2" --paths "$3" \
        --seconds 35 --no-buffer --open-tries 0 >&2
}

search altitudes 14 6000
search arcs 14 8000
search incircle 15 10000
"$bin/tgfast" merge "$runs/altitudes" "$runs/arcs" "$runs/incircle" --out="$store" >&2
