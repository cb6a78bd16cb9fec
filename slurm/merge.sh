#!/usr/bin/env bash
# Merges a run into one store, on every task of a Slurm job. From the project's folder:
#
#   TGFAST_OUT=/scratch/run TGFAST_STORE=/scratch/store.h5 sbatch --ntasks=64 slurm/merge.sh
#
#   TGFAST_OUT        the run's folder, as for search.sh (default: run)
#   TGFAST_STORE      the store to write (default: store.h5 in the run's folder)
#   TGFAST_EXCLUDE    files or folders of problems to leave out, separated by colons
#   TGFAST_REQUEUES, TGFAST_MPI, TGFAST_COMMAND
#                     as for search.sh
#
# Arguments after the script's name go to `tgfast merge` too: further runs and stores, then options.
#
#SBATCH --job-name=tgfast-merge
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

run=${TGFAST_OUT:-run}
[[ $run == -* ]] && run=./$run
options=("--out=${TGFAST_STORE:-$run/store.h5}")
IFS=: read -ra excluded <<<"${TGFAST_EXCLUDE:-}"
for path in ${excluded[@]+"${excluded[@]}"}; do
    options+=("--exclude=$path")
done

# At SIGUSR1, before the time limit, the ranks keep their finished tasks and exit with 128 + 10.
status=0
srun --mpi="${TGFAST_MPI:-pmi2}" --kill-on-bad-exit \
    "$tgfast" merge "${options[@]}" "$run" "$@" || status=$?

# Slurm's own count of restarts includes preemptions, so a file beside the job's log counts ours.
tally=.tgfast-requeues-$SLURM_JOB_ID
if ((status == 128 + $(kill -l USR1))) &&
    echo >>"$tally" && (($(wc -l <"$tally") <= requeues)); then
    echo "The time limit is near: requeueing job $SLURM_JOB_ID, which will continue the merge" >&2
    scontrol requeue "$SLURM_JOB_ID"
else
    rm -f "$tally"
fi
exit "$status"
