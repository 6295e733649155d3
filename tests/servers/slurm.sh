#!/usr/bin/env bash
# Runs examples/slurm-search.sh on a real one-node Slurm, in namespaces of its own that have only loopback.
set -euo pipefail

if (($$ != 1)); then
    # As the first process of a PID namespace, it takes every daemon and job with it when it ends.
    as_root=()
    ((EUID == 0)) || as_root=(--map-root-user)
    exec unshare "${as_root[@]}" --net --uts --pid --mount-proc --kill-child "$0"
fi
PATH=$PATH:/usr/sbin:/sbin
ip link set lo up
# Slurm's look-ups use AI_ADDRCONFIG, for which glibc does not count 127.0.0.1 as an IPv4 address.
ip address add 127.0.0.2/8 dev lo
hostname localhost

# shellcheck source=tests/servers/common.sh
source "$(dirname "$0")/common.sh"
batch_script=$(realpath "$(dirname "$0")/../../examples/slurm-search.sh")
CCMINER=$(realpath "$program")
export CCMINER SLURM_CONF=$scratch/slurm.conf
cd "$scratch"

start_slurm() {
    mkdir state spool
    # The node claims two cores and two GPUs. Other devices stand in for the GPUs, and the jobs use the CPU.
    ln -s /dev/null gpu0
    ln -s /dev/zero gpu1
    echo "Name=gpu File=$scratch/gpu[0-1]" >gres.conf
    cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MailProg=/bin/true
GresTypes=gpu
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 Gres=gpu:2
PartitionName=all Nodes=localhost Default=YES
CONF
    (umask 077 && head -c 128 /dev/urandom >munge.key)
    munged --foreground --force --key-file "$scratch/munge.key" --socket "$scratch/munge.socket" \
        --pid-file "$scratch/munge.pid" --seed-file "$scratch/munge.seed" >munged.log 2>&1 &
    wait_for munged test -S munge.socket
    slurmctld -D >slurmctld.log 2>&1 &
    slurmd -D >slurmd.log 2>&1 &
    wait_for "the node" node_is_idle
}

node_is_idle() {
    (($(jobs -rp | wc -l) == 3)) || fail "a daemon has ended: $(tail munged.log slurmctld.log slurmd.log)"
    [[ $(sinfo --noheader --format %T 2>/dev/null) == idle ]]
}

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
has_results() { [[ -s $1 ]]; }
endings_of() { squeue --noheader --array --states all --jobs "$1" --format %T | sort | uniq -c | xargs; }

# submit FOLDER ARRAY COMMAND...: prints the job's number.
submit() { RESULTS=$1 sbatch --parsable --array "$2" "$batch_script" "${@:3}" -d cpu -t 1; }

start_slurm
sinfo --version

search=(search --message c0ffee000000 --nonce-bytes 3:3 --zero-bits 18 --count all)
job=$(submit whole 0-3 "${search[@]}")
wait_for "four shards" queue_is_empty
[[ $(endings_of "$job") == "4 COMPLETED" ]] || fail "$(endings_of "$job"): $(cat ccminer-*.log)"
"$CCMINER" "${search[@]}" -d cpu --json --quiet | sort >expected
sort whole/*.jsonl | diff - expected || fail "the shards' results are not those of the whole range"
echo "Four shards gave the $(wc -l <expected) results of the whole range, each once"

job=$(submit whole 1-2 "${search[@]}" --ends-with 0)
wait_for "another search in the same folder" queue_is_empty
[[ $(endings_of "$job") == "2 COMPLETED" ]] || fail "$(endings_of "$job"): $(cat ccminer-"$job"_*.log)"
sort whole/*.jsonl | diff - <(grep '0"}$' expected) || fail "the folder has results of the earlier search"
sort whole/earlier-*/*.jsonl | diff - expected || fail "the earlier search's results are lost"
echo "Another search in the same folder put the earlier one's files aside"

job=$(CUDA_VISIBLE_DEVICES='' RESULTS=no-gpu sbatch --parsable --array 1-1 --gres none "$batch_script" "${search[@]}")
wait_for "a task without a GPU" queue_is_empty
grep -q "there is no device" "ccminer-${job}_1.log" || fail "it did not ask for a GPU: $(cat "ccminer-${job}_1.log")"
echo "A task without a GPU failed"

job=$(submit first 1-12 create2 --init-code c0de --starts-with 00000)
wait_for "the first result" queue_is_empty
grep -q '"address": \?"0x00000' first/*.jsonl || fail "there is no result: $(cat ccminer-"$job"_*.log)"
started=$(find first -name '*.state' | wc -l)
((started < 12)) || fail "no task was cancelled"
echo "The first result cancelled the rest; $started of 12 tasks had started"

endless=(create2 --init-code c0de --zero-bits 20 --count all)
job=$(submit resumed 1-1 "${endless[@]}")
wait_for "a result" has_results resumed/shard-1-of-1.jsonl
other=$(submit resumed 1-1 "${search[@]}")
wait_for "a second search to be refused" grep -qs 'Another search is running' "ccminer-${other}_1.log"
scancel "$job"
wait_for "the cancelled job" queue_is_empty
cp resumed/shard-1-of-1.jsonl before
job=$(submit resumed 1-1 "${endless[@]}" --count $(($(wc -l <before) + 2)))
wait_for "the resumed job" queue_is_empty
grep -q 'Resuming after' "ccminer-${job}_1.log" || fail "it did not resume: $(cat "ccminer-${job}_1.log")"
head -n -2 resumed/shard-1-of-1.jsonl | diff - before || fail "results were lost or repeated"
echo "A cancelled task resumed, and kept its results"
