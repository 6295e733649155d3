"""The rate while mining against a loopback pool."""

import json
import os
import re
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from program import Program, Rate

SECONDS = 6
# Below the rate at which the miner starts to thin shares out.
SHARES_A_SECOND = 80


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@dataclass
class Run:
    miner: subprocess.Popen[bytes]
    log: Path
    # Once it has ended:
    stop_seconds: float = 0
    tally: dict[str, Any] = field(default_factory=dict)


@contextmanager
def mining(program: Program, algo: str, pool_options: list[str], *miner_options: str) -> Iterator[Run]:
    """GPU 0 and a pool of its own, which must refuse no share."""
    pool_command = [str(program.build / "loopback-pool"), "--algo", algo, *pool_options]
    with subprocess.Popen(pool_command, stdout=subprocess.PIPE, text=True) as pool:
        assert pool.stdout
        url = f"stratum+tcp://127.0.0.1:{int(pool.stdout.readline())}"
        command = program.command("-a", algo, "-d", "0", "-o", url, "-u", "bench", "-p", "x", *miner_options)
        log = program.results / "mining.log"
        with log.open("w") as output:
            miner = subprocess.Popen(command, stdout=output, stderr=output, env=program.environment)
        run = Run(miner, log)
        try:
            yield run
        finally:
            stopped = time.monotonic()
            miner.send_signal(signal.SIGINT)
            miner.wait()
            run.stop_seconds = time.monotonic() - stopped
            pool.terminate()
        run.tally = json.loads(pool.stdout.readline())
    if pool.returncode != 0:
        raise SystemExit(f"the pool got no shares of {algo}, or refused some: {run.tally}")


def mine(program: Program, algo: str, benchmark: Rate) -> dict[str, float]:
    """With a clean job every second. `benchmark` has left its tuning in the cache."""
    hashes = str(benchmark.hashes_per_second / SHARES_A_SECOND)
    with mining(program, algo, ["--hashes-per-share", hashes, "--job-interval", "1"]) as run:
        time.sleep(1)
        cpu_at_start = cpu_seconds(run.miner.pid)
        time.sleep(SECONDS)
        cores = (cpu_seconds(run.miner.pid) - cpu_at_start) / SECONDS
        peak_kib = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{run.miner.pid}/status").read_text())[0]
    number, prefix = re.findall(r"accepted: .*, ([\d.]+) ([kMG]?)H/s", run.log.read_text())[-1]
    return {
        "shown": float(number) * {"": 1, "k": 1e3, "M": 1e6, "G": 1e9}[prefix],
        "implied": run.tally["implied_hashes_per_second"],
        "accepted": run.tally["accepted"],
        "first_share_ms": run.tally["first_share_delay_ms"]["median"],
        "host_cores": cores,
        "host_bytes": 1024 * int(peak_kib),
        "stop_seconds": run.stop_seconds,
    }
