"""The rates of search, create2, create3 and safe, and the time that a short search takes in all."""

import re
import shutil
import statistics
import subprocess
import time
from typing import Any

from program import Program, Rate, print_row, scaled

CONTRACT = ["--init-code-hash", "00" * 32]
ONE_BLOCK = ["--message", "00" * 135]
# In the first lane, across two lanes, as in a STARK, in the middle, and at the block's very end.
NONCE_FIELDS = ["0:4", "21:4", "32:8", "67:4", "131:4"]
# Eight digits each, which have no bit in common.
SIXTEEN_PREFIXES = ",".join(f"{digit:x}" * 8 for digit in range(16))
SEARCHES = {
    "create2": ["create2"],
    "create2, zero bytes": ["create2", "--best", "zero-bytes"],
    "create2, 16 prefixes": ["create2", "--starts-with", SIXTEEN_PREFIXES],
    "create2, contains": ["create2", "--contains", "c0ffee00"],
    "create2, CreateX": ["create2", "--createx"],
    "create3": ["create3"],
    "create3, CreateX": ["create3", "--createx"],
    "create3, ZeframLou": ["create3", "--factory", "zefram"],
    "safe": ["safe"],
    **{f"search at {field}": ["search", *ONE_BLOCK, "--nonce-bytes", field] for field in NONCE_FIELDS},
}


def measure_rates(program: Program, seconds: float, *device: str) -> dict[str, Rate]:
    print_row("", "config", "rate", "against create2")
    rates: dict[str, Rate] = {}
    for name, search in SEARCHES.items():
        rate = rates[name] = program.verified_rate(seconds, *search, *device)
        share = rate.hashes_per_second / rates["create2"].hashes_per_second
        print_row(f"  {name}", rate.config, scaled(rate.hashes_per_second, "H/s"), f"{share:.1%}")
    return rates


def time_short_searches(program: Program) -> list[float]:
    """From the start of the process to its end. Luck varies, so the same five seeds are used each time."""
    times = []
    for seed in range(5):
        start = time.monotonic()
        program.ask("create2", *CONTRACT, "--starts-with", "00000000", "--seed", str(seed), "-d", "0")
        times.append(time.monotonic() - start)
    each = ", ".join(f"{seconds:.1f}" for seconds in times)
    print(f"  create2 --starts-with 00000000 takes {statistics.mean(times):.1f} s (the mean of {each})")
    return times


def rate_of_cast() -> float:
    """cast prints no rate. With --no-random, though, its salt's last 8 bytes count the tries."""
    command = ["cast", "create2", "-j", "1", "--no-random", "--starts-with", "000000", *CONTRACT]
    start = time.monotonic()
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    seconds = time.monotonic() - start
    counter = re.findall(r"Salt: 0x0{48}([0-9a-f]{16})", output)[0]
    return int.from_bytes(bytes.fromhex(counter), "little") / seconds


def measure_searches(program: Program, has_gpu: bool) -> dict[str, Any]:
    results: dict[str, Any] = {}
    if has_gpu:
        print("\nSearches on the GPU")
        results["gpu"] = measure_rates(program, 1.5, "-d", "0")
        results["seconds_for_eight_digits"] = time_short_searches(program)
    print("\nSearches on one CPU thread")
    rates = results["one_thread"] = measure_rates(program, 0.5, "-d", "cpu", "-t", "1")
    if shutil.which("cast"):
        cast = results["cast"] = rate_of_cast()
        factor = rates["create2"].hashes_per_second / cast
        print(f"  create2 is {factor:.1f} times as fast as cast create2 -j 1, at {scaled(cast, 'H/s')}")
    else:
        print("  Foundry's cast is not on the PATH, so there is no comparison with it.")
    return results
