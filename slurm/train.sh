#!/usr/bin/env bash
# Trains and exports the models, with one task for each GPU. From the project's folder:
#
#   TGFAST_STORE=/scratch/store.h5 TGFAST_MODELS=/scratch/models TGFAST_PRESET=paper \
#       sbatch --nodes=1 --ntasks-per-node=8 --gpus-per-node=8 slurm/train.sh
#
#   TGFAST_STORE      the store to learn from (default: store.h5 in TGFAST_OUT, or else in run)
#   TGFAST_MODELS     the model folder, on a file system that all nodes share (default: trained)
#   TGFAST_EXCLUDE    files or folders of problems to leave out, separated by colons
#   TGFAST_PRESET, TGFAST_ONLY, TGFAST_BASE, TGFAST_SEED, TGFAST_STEPS, TGFAST_BATCH,
#   TGFAST_MICRO_BATCH, TGFAST_PRECISION, TGFAST_WORKERS
#                     the options of `tgfast train` with these names
#   MASTER_ADDR, MASTER_PORT
#                     where the tasks meet (default: the first node, and a port by the job's number)
#   TGFAST_REQUEUES, TGFAST_COMMAND
#                     as for search.sh
#
# The ranker's loop needs no GPU, and searches on the cores of one task:
#
#   TGFAST_ONLY=ranker TGFAST_PRESET=medium sbatch --ntasks=1 --cpus-per-task=32 \
#       --mem-per-cpu=1G slurm/train.sh
#
# Arguments after the script's name go to `tgfast train` too.
#
#SBATCH --job-name=tgfast-train
#SBATCH --cpus-per-task=4
#SBATCH --mem-per-cpu=8G
#SBATCH --time=24:00:00
#SBATCH --signal=USR1@300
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

store=${TGFAST_STORE:-${TGFAST_OUT:-run}/store.h5}
[[ $store == -* ]] && store=./$store
options=("--out=${TGFAST_MODELS:-trained}")
for option in preset only base seed steps batch micro-batch precision workers; do
    variable=TGFAST_$(tr a-z- A-Z_ <<<"$option")
    if [[ -n ${!variable:-} ]]; then
        options+=("--$option=${!variable}")
    fi
done
IFS=: read -ra excluded <<<"${TGFAST_EXCLUDE:-}"
for path in ${excluded[@]+"${excluded[@]}"}; do
    options+=("--exclude=$path")
done

# This script runs on the first node. Slurm's name for that need not resolve, but its address does.
if [[ -z ${MASTER_ADDR:-} ]]; then
    MASTER_ADDR=$(scontrol show node "$SLURMD_NODENAME" | grep -o 'NodeAddr=[^ ]*' | cut -d= -f2)
fi
export MASTER_ADDR
export MASTER_PORT=${MASTER_PORT:-$((20000 + SLURM_JOB_ID % 10000))}
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}
# Each task takes the variables that torchrun would set. Without torchrun between them, Slurm's
# SIGUSR1 reaches the tasks, which write a checkpoint and exit with 128 + 10.
# shellcheck disable=SC2016
as_rank='RANK=$SLURM_PROCID LOCAL_RANK=$SLURM_LOCALID WORLD_SIZE=$SLURM_NTASKS exec "$@"'
status=0
# The first task exports and trains the ranker alone, so a site's WaitTime must not end it.
srun --mpi=none --wait=0 --cpus-per-task="$OMP_NUM_THREADS" --kill-on-bad-exit \
    bash -c "$as_rank" task "$tgfast" train "$store" "${options[@]}" "$@" || status=$?

# Slurm's own count of restarts includes preemptions, so a file beside the job's log counts ours.
tally=.tgfast-requeues-$SLURM_JOB_ID
if ((status == 128 + $(kill -l USR1))) &&
    echo >>"$tally" && (($(wc -l <"$tally") <= requeues)); then
    echo "The time limit is near: requeueing job $SLURM_JOB_ID, which will resume training" >&2
    scontrol requeue "$SLURM_JOB_ID"
else
    rm -f "$tally"
fi
exit "$status"
