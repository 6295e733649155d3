"""The rate while mining against a loopback pool that sends a clean job every second."""

import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

from program import Program, Rate

SECONDS = 6
# Below the rate at which the miner starts to thin shares out.
SHARES_A_SECOND = 80


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def mine(program: Program, algo: str, benchmark: Rate) -> dict[str, float]:
    """`benchmark` has left its tuning in the cache."""
    hashes = str(benchmark.hashes_per_second / SHARES_A_SECOND)
    pool_command = [str(program.build / "loopback-pool"), "--algo", algo, "--hashes-per-share", hashes]
    with subprocess.Popen([*pool_command, "--job-interval", "1"], stdout=subprocess.PIPE, text=True) as pool:
        assert pool.stdout
        url = f"stratum+tcp://127.0.0.1:{int(pool.stdout.readline())}"
        log = program.results / "mining.log"
        with log.open("w") as output:
            command = program.command("-a", algo, "-d", "0", "-o", url, "-u", "bench", "-p", "x")
            miner = subprocess.Popen(command, stdout=output, stderr=output, env=program.environment)
        try:
            time.sleep(1)
            cpu_at_start = cpu_seconds(miner.pid)
            time.sleep(SECONDS)
            cores = (cpu_seconds(miner.pid) - cpu_at_start) / SECONDS
            peak_kib = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{miner.pid}/status").read_text())[0]
        finally:
            stopped = time.monotonic()
            miner.send_signal(signal.SIGINT)
            miner.wait()
            stop_seconds = time.monotonic() - stopped
            pool.terminate()
        tally = json.loads(pool.stdout.readline())
    if pool.returncode != 0:
        raise SystemExit(f"the pool refused shares of {algo}: {tally}")
    number, prefix = re.findall(r"accepted: .*, ([\d.]+) ([kMG]?)H/s", log.read_text())[-1]
    return {
        "shown": float(number) * {"": 1, "k": 1e3, "M": 1e6, "G": 1e9}[prefix],
        "implied": tally["implied_hashes_per_second"],
        "accepted": tally["accepted"],
        "first_share_ms": tally["first_share_delay_ms"]["median"],
        "host_cores": cores,
        "host_bytes": 1024 * int(peak_kib),
        "stop_seconds": stop_seconds,
    }
