#!/usr/bin/env bash
# Runs a command beside a private one-node Slurm. Both live in namespaces of their own: the network
# has only loopback addresses, and the kernel frees every process and all shared memory at the end.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin

if [[ ${1:-} != --inside ]]; then
    for program in unshare mount ip munged slurmctld slurmd sbatch; do
        if ! command -v "$program" >/dev/null; then
            echo "$program is missing:" \
                "apt-get install --no-install-recommends slurm-wlm munge iproute2" >&2
            exit 2
        fi
    done
    if ((EUID != 0)); then
        echo "A private Slurm needs root" >&2
        exit 2
    fi
    home=$(mktemp -d /tmp/tgfast-slurm.XXXXXX) # short, since it holds sockets
    trap 'rm -rf "$home"' EXIT
    unshare --net --ipc --uts --pid --mount-proc --kill-child bash "$0" --inside "$home" "$@"
    exit
fi
home=$2
shift 2

hostname localhost
mount -t tmpfs tmpfs /dev/shm # MPICH names files there after jobs, which each Slurm numbers from 1
ip link set lo up
ip address add 127.0.0.2/8 dev lo # the resolver wants to see an address besides 127.0.0.1

chmod 755 "$home"
mkdir "$home/state" "$home/spool"
(umask 077 && head -c 128 /dev/urandom >"$home/munge.key")
export SLURM_CONF=$home/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=tgfast
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
# A requeued job waits for its credential to expire.
AuthInfo=socket=$home/munge.socket,cred_expire=5
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
SlurmctldLogFile=$home/slurmctld.log
SlurmdLogFile=$home/slurmd.log
ProctrackType=proctrack/linuxproc
SchedulerParameters=batch_sched_delay=0,sched_interval=1
# More than the machine may have, so that the tests' jobs can wait side by side.
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
NodeName=localhost NodeAddr=127.0.0.1 CPUs=8 RealMemory=8000
PartitionName=all Nodes=localhost Default=YES State=UP
END

munged --force --key-file="$home/munge.key" --socket="$home/munge.socket" \
    --pid-file="$home/munge.pid" --log-file="$home/munge.log" --seed-file="$home/munge.seed"
slurmctld -c
slurmd

for _ in {1..60}; do
    if [[ $(sinfo --noheader --format=%t) == idle ]]; then
        "$@"
        exit
    fi
    sleep 0.5
done
echo "Slurm did not start:" >&2
tail -n 20 "$home"/*.log >&2
exit 1
