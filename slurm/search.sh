#!/usr/bin/env bash
# The problem search on every task of a Slurm job. From the project's folder:
#
#   TGFAST_OUT=/scratch/run sbatch --ntasks=1024 --time=24:00:00 slurm/search.sh
#
#   TGFAST_OUT        the run's folder, on a file system that all nodes share (default: run)
#   TGFAST_PATHS, TGFAST_SECONDS, TGFAST_SEED, TGFAST_SYMMETRY, TGFAST_START, TGFAST_PRIOR,
#   TGFAST_MAX_ACTIONS, TGFAST_OPEN_TRIES, TGFAST_FIGURES, TGFAST_ABOUT
#                     the options of `tgfast search` with these names
#   TGFAST_REQUEUES   how often the job may be restarted at its time limit (default: 10)
#   TGFAST_MPI        srun's --mpi: pmi2 for MPICH (the default), pmix for Open MPI
#   TGFAST_COMMAND    the command (default: .venv/bin/tgfast, else the tgfast on the PATH)
#
# Arguments after the script's name go to `tgfast search` too.
#
#SBATCH --job-name=tgfast-search
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=600M
#SBATCH --time=24:00:00
#SBATCH --signal=USR1@60
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

# sbatch runs a copy of this file alone, so each script has these lines itself.
tgfast=${TGFAST_COMMAND:-$(command -v .venv/bin/tgfast || echo tgfast)}
requeues=${TGFAST_REQUEUES:-10}
if [[ ! $requeues =~ ^(0|[1-9][0-9]*)$ ]]; then
    echo "TGFAST_REQUEUES must be a whole number, not '$requeues'" >&2
    exit 2
fi

options=("--out=${TGFAST_OUT:-run}")
for option in paths seconds seed symmetry start prior max-actions open-tries figures about; do
    variable=TGFAST_$(tr a-z- A-Z_ <<<"$option")
    if [[ -n ${!variable:-} ]]; then
        options+=("--$option=${!variable}")
    fi
done

# Slurm sends SIGUSR1 to the ranks before the time limit; they publish their shards and exit.
outcome=$(srun --mpi="${TGFAST_MPI:-pmi2}" --kill-on-bad-exit \
    "$tgfast" search --json "${options[@]}" "$@")
echo "$outcome"

# Slurm's own count of restarts includes preemptions, so a file beside the job's log counts ours.
tally=.tgfast-requeues-$SLURM_JOB_ID
if [[ $outcome == *'"stopped_by": "SIGUSR1"'* ]] &&
    echo >>"$tally" && (($(wc -l <"$tally") <= requeues)); then
    echo "The time limit is near: requeueing job $SLURM_JOB_ID, which will resume the run" >&2
    scontrol requeue "$SLURM_JOB_ID"
else
    rm -f "$tally"
fi
