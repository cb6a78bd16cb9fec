#!/usr/bin/env bash
# Proves files of problems, shared among the tasks of a job array. From the project's folder:
#
#   TGFAST_PROBLEMS=imo.txt:cases TGFAST_SEARCH=model TGFAST_MODELS=/scratch/models \
#       sbatch --array=0-7 --cpus-per-task=32 --gpus=1 slurm/prove.sh
#
#   TGFAST_PROBLEMS   files or folders of problems, separated by colons
#   TGFAST_PROOFS     the folder for the results (default: proofs). The nth file, F, gives n-F.jsonl
#   TGFAST_SEARCH, TGFAST_MODELS, TGFAST_RULES, TGFAST_TIME_LIMIT, TGFAST_SEED
#                     the options of `tgfast prove` with these names
#   TGFAST_COMMAND    as for search.sh
#
# Arguments after the script's name go to `tgfast prove` too. A file that has its result is
# skipped, so a job that is submitted again, or preempted and requeued, does only what is left.
#
#SBATCH --job-name=tgfast-prove
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=8
#SBATCH --mem-per-cpu=1G
#SBATCH --time=24:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
export LC_COLLATE=C # every task must number the files alike

tgfast=${TGFAST_COMMAND:-$(command -v .venv/bin/tgfast || echo tgfast)}
if [[ -z ${TGFAST_PROBLEMS:-} ]]; then
    echo "TGFAST_PROBLEMS must name the files or folders of problems" >&2
    exit 2
fi
task=$((${SLURM_ARRAY_TASK_ID:-0} - ${SLURM_ARRAY_TASK_MIN:-0}))
tasks=$((${SLURM_ARRAY_TASK_MAX:-0} - ${SLURM_ARRAY_TASK_MIN:-0} + 1))
if ((tasks != ${SLURM_ARRAY_TASK_COUNT:-1})); then
    echo "The array must be a range without gaps, such as --array=0-7" >&2
    exit 2
fi

options=(--json "--workers=${SLURM_CPUS_PER_TASK:-1}")
for option in search models rules time-limit seed; do
    variable=TGFAST_$(tr a-z- A-Z_ <<<"$option")
    if [[ -n ${!variable:-} ]]; then
        options+=("--$option=${!variable}")
    fi
done

# As `tgfast prove` reads a folder: no Markdown, no editor's leavings, no file of comments alone.
is_problem_file() {
    local name=${1##*/}
    case ${name,,} in
    *.md | *.bak | *~ | '~$'* | '#'*'#' | thumbs.db | desktop.ini) return 1 ;;
    esac
    [[ -f $1 ]] || return 1
    # Without the bytes of a byte order mark and of UTF-16. The reader is to refuse a closed file.
    [[ ! -r $1 ]] || grep -aqvE '^[[:space:]]*(#|$)' < <(LC_ALL=C tr -d '\0\273\277\357\376\377' <"$1")
}

# Status 2 stands for an unconstructible problem, which is a result, and for bad input.
is_finished() {
    local status=$1 results=$2
    ((status <= 1)) && [[ -s $results ]] && return
    ((status == 2)) && grep -qF '"verdict": "unconstructible"' -- "$results" &&
        ! grep -qF '"verdict": "invalid"' -- "$results"
}

files=()
IFS=: read -ra sources <<<"$TGFAST_PROBLEMS"
for source in "${sources[@]}"; do
    [[ $source == -* ]] && source=./$source
    if [[ ! -d $source ]]; then
        files+=("$source")
        continue
    fi
    for file in "$source"/*; do
        if is_problem_file "$file"; then
            files+=("$file")
        fi
    done
done
if ((${#files[@]} == 0)); then
    echo "TGFAST_PROBLEMS names no file" >&2
    exit 2
fi

proofs=${TGFAST_PROOFS:-proofs}
mkdir -p -- "$proofs"
worst=0
for ((n = task; n < ${#files[@]}; n += tasks)); do
    name=$n-${files[n]##*/}.jsonl
    [[ -e $proofs/$name ]] && continue
    # Through cat, since a full disk would give status 2 as well.
    statuses=(0 0)
    "$tgfast" prove "${files[n]}" "${options[@]}" "$@" | cat >"$proofs/.$name" ||
        statuses=("${PIPESTATUS[@]}")
    if ((statuses[1] == 0)) && is_finished "${statuses[0]}" "$proofs/.$name"; then
        mv -- "$proofs/.$name" "$proofs/$name"
    else
        status=$((statuses[1] ? 2 : statuses[0]))
        echo "${files[n]}: status $status; what it printed is in $proofs/.$name" >&2
        worst=$((status > worst ? status : worst))
    fi
done
exit "$worst"
