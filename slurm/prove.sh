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
# Arguments after the script's name go to `tgfast prove` too. A file that has its result, for the
# same text, options and models, is skipped. So a job that is submitted again, or preempted and
# requeued, does only what is left. Any other result of that file moves to the folder .earlier.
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

options=(--json)
for option in search models rules time-limit seed; do
    variable=TGFAST_$(tr a-z- A-Z_ <<<"$option")
    if [[ -n ${!variable:-} ]]; then
        options+=("--$option=${!variable}")
    fi
done
options+=("$@")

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

# Status 1 is a verdict: conditional, refuted or unproved. Status 2 stands for an unconstructible
# problem, which is a result too, and for bad input.
is_finished() {
    local status=$1 results=$2
    ((status <= 1)) && [[ -s $results ]] && return
    ((status == 2)) && grep -qF '"verdict": "unconstructible"' -- "$results" &&
        ! grep -qF '"verdict": "invalid"' -- "$results"
}

digest() { sha256sum | cut -c-32; }

# All that the verdicts depend on, but for the file. A folder among the options holds models.
describe_settings() {
    local word model
    for word in "${options[@]}"; do
        printf '%s\0' "$word"
        word=${word#--*=}
        for model in "${word/#\~/${HOME:-}}"/*.onnx; do
            [[ ! -f $model ]] || digest <"$model"
        done
    done
}

# A problem without a name takes its file's.
key_of() { { printf '%s\0' "$settings" "${1##*/}" && cat -- "$1" 2>/dev/null || true; } | digest; }

# The empty file .stamps/KEY.DIGEST says that this key gave the result with this digest.
stamp_of() { echo "$proofs/.stamps/$1.$(digest <"$2")"; }

# Nothing is deleted, since a proof may have taken hours, or somebody may have edited the file.
set_aside() {
    mkdir -p -- "$proofs/.earlier"
    local place
    { place=$proofs/.earlier/$(digest <"$1").${1##*/} && mv -- "$1" "$place"; } ||
        [[ ! -e $1 ]] # another task was first
}

bring_back() {
    local key=$1 result=$2 stamp earlier
    for stamp in "$proofs/.stamps/$key".*; do
        for earlier in "$proofs/.earlier/${stamp##*.}".*; do
            [[ -f $earlier && $(stamp_of "$key" "$earlier") == "$stamp" ]] &&
                mv -- "$earlier" "$result" && return
        done
    done
    return 1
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
settings=$(describe_settings | digest)

# First, so that no old verdict stays even if the job is cut short. A result under another number
# is from a list that has changed since.
declare -A is_mine
for ((n = task; n < ${#files[@]}; n += tasks)); do
    [[ ! -e ${files[n]} ]] || is_mine[${files[n]##*/}.jsonl]=1
done
for result in "$proofs"/*-*.jsonl; do
    [[ -f $result && ${result##*/} =~ ^(0|[1-9][0-9]{0,8})-(.+)$ ]] || continue
    n=${BASH_REMATCH[1]} name=${BASH_REMATCH[2]}
    file=${files[n]:-}
    if [[ ${file##*/}.jsonl == "$name" ]]; then
        ((n % tasks == task)) && [[ -e $file ]] || continue
        [[ -e $(stamp_of "$(key_of "$file")" "$result") ]] || set_aside "$result"
    elif [[ -n ${is_mine[$name]:-} ]]; then
        set_aside "$result"
    fi
done

mkdir -p -- "$proofs/.stamps"
worst=0
for ((n = task; n < ${#files[@]}; n += tasks)); do
    name=$n-${files[n]##*/}.jsonl
    result=$proofs/$name draft=$proofs/.$name key=$(key_of "${files[n]}")
    [[ -f $result && -e $(stamp_of "$key" "$result") ]] && continue
    [[ ! -e $result ]] && bring_back "$key" "$result" && continue
    # Through cat, since a full disk would give status 2 as well.
    statuses=(0 0)
    "$tgfast" prove "${files[n]}" "--workers=${SLURM_CPUS_PER_TASK:-1}" "${options[@]}" |
        cat >"$draft" || statuses=("${PIPESTATUS[@]}")
    if ((statuses[1])) || ! is_finished "${statuses[0]}" "$draft"; then
        status=$((statuses[1] ? 2 : statuses[0]))
        echo "${files[n]}: status $status; what it printed is in $draft" >&2
        worst=$((status > worst ? status : worst))
    elif [[ $(key_of "${files[n]}") != "$key" ]]; then
        echo "${files[n]} was edited while it was proved; submit the job again" >&2
        worst=$((worst ? worst : 1))
    else
        [[ ! -f $result ]] || set_aside "$result"
        touch -- "$(stamp_of "$key" "$draft")"
        mv -T -- "$draft" "$result"
    fi
done
exit "$worst"
