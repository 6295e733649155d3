"""`make bench-useful`: the hashes that a card finishes at Yacoin's N, with a clean job every 20 s on average.

Usage: useful_work.py BUILD [random] [timer]
"""

import math
import re
import socket
import sys
import time
import urllib.request
from pathlib import Path

from mining import mining
from program import Program, print_row, scaled

ALGO = "scrypt-jane:21"
MEAN_SECONDS = 20
# The recheck of a share takes a core for a second or two.
HASHES_PER_SHARE = 500


def random_intervals(count: int = 12) -> list[float]:
    """Evenly spaced quantiles of a Poisson process's intervals, long and short ones mixed.

    So few drawn at random would make the result a matter of luck.
    """
    quantiles = [-math.log(1 - (i + 0.5) / count) for i in range(count)]
    scale = MEAN_SECONDS * count / sum(quantiles)
    return [scale * quantiles[(2 + 7 * i) % count] for i in range(count)]


# The intervals in which the miner learns the pace and tunes for it, and those that are measured.
POOLS: dict[str, tuple[list[float], list[float]]] = {
    "random": ([], random_intervals()),
    "timer": ([MEAN_SECONDS] * 4, [MEAN_SECONDS] * 4),
}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        port: int = server.getsockname()[1]
        return port


def finished_hashes(port: int) -> float:
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/metrics") as reply:
        return float(re.findall(r"device_hashes_total\{.*\} (\S+)", reply.read().decode())[0])


def measure(program: Program, pool: str) -> None:
    learning, measured = POOLS[pool]
    intervals = ",".join(map(str, learning + measured))
    pool_options = ["--hashes-per-share", str(HASHES_PER_SHARE), "--job-interval", intervals]
    port = free_port()
    with mining(program, ALGO, pool_options, "--http", str(port)) as run:
        time.sleep(sum(learning))
        before = finished_hashes(port) if learning else 0
        time.sleep(sum(measured))
        rate = (finished_hashes(port) - before) / sum(measured)
    config, gap = re.findall(r"launch configuration (\S+) .*lookup gap (\d+)", run.log.read_text())[-1]
    print_row(f"  {pool}", scaled(rate, "H/s"), str(run.tally["accepted"]), f"{config} -L {gap}")


def main() -> None:
    program = Program(Path(sys.argv[1]))
    program.autotune(ALGO)  # so that each run starts from the cache
    print_row("clean jobs", "finished", "shares", "last config")
    for pool in sys.argv[2:] or POOLS:
        measure(program, pool)


if __name__ == "__main__":
    main()
