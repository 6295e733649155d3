"""`make bench`. Usage: bench.py BUILD [gpu] [peers] [cpu] [search]"""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from chart import draw_ceilings
from mining import mine
from peers import measure_against_peers
from program import Program, Rate, print_row, scaled
from searches import measure_searches

# The values of N at which the scrypts are measured, and what a ceiling needs to know of BLAKE.
SCRYPT_N = {
    "scrypt": 1024,
    "scrypt:2048": 2048,
    "scrypt-jane:9": 1024,
    "scrypt-jane:14": 2**15,
    "scrypt-jane:21": 2**22,
}
BLAKE_ROUNDS = {"blake": 14, "blakecoin": 8}
CURVE_FACTORS = [4, 9, 12, 14, 17, 21]


def workloads(program: Program) -> list[str]:
    """Each hash function of the program, as `-a` takes it."""
    return [
        algo
        for name in program.algorithms()
        for algo in [scrypt for scrypt in SCRYPT_N if scrypt.split(":")[0] == name] or [name]
    ]


def ceiling(algo: str, card: dict[str, Any]) -> float | None:
    """docs/performance.md derives these. A new kind of function has none until it gets a rule here."""
    logic: float = card["logic_ops"]
    if algo in card["keccak_permutations"]:
        rounds: int = 24 * card["keccak_permutations"][algo]
        return logic / ((rounds - 3) * 120 + 90)
    if algo in BLAKE_ROUNDS:
        return logic / ((8 * BLAKE_ROUNDS[algo] - 6) * 22 / 3)
    if algo not in SCRYPT_N:
        return None
    scratchpad = 128 * SCRYPT_N[algo]
    by_bandwidth = 1 / (scratchpad / card["write_bytes"] + scratchpad / card["random_read_bytes"])
    clock = logic / (64 * card["multiprocessors"])
    mix_seconds = 512 / clock
    by_capacity = 2 * card["memory_bytes"] / scratchpad / (SCRYPT_N[algo] * mix_seconds)
    return float(min(by_bandwidth, by_capacity))


def print_ceilings(card: dict[str, Any]) -> None:
    print(card["card"])
    for key in (
        "logic_ops",
        "multiply_ops",
        "both_ops",
        "write_bytes",
        "random_read_bytes",
        "keccak256_of_64_bytes",
    ):
        unit = "op/s" if key.endswith("ops") else "H/s" if key.startswith("keccak") else "B/s"
        print(f"  {key.replace('_', ' '):<24}{scaled(card[key], unit):>14}")


def measure_letters(program: Program, algo: str, limit: float | None) -> dict[str, Rate]:
    """A benchmark with no -l, and then each letter tuned on its own."""
    kernels = program.ask("--list-kernels", "-a", algo, "-d", "0")["kernels"]
    # For Keccak and BLAKE, a lower-case letter is the same as its upper case.
    letters = [k["letter"] for k in kernels if k["usable"] and (algo in SCRYPT_N or k["letter"].isupper())]
    rates = {"auto": program.benchmark(algo, 3, "-d", "0")}
    rates |= {letter: program.tuned_rate(algo, letter) for letter in letters}
    print()
    print_row(algo, "config", "rate", "against T", "of ceiling", "per joule")
    for letter, rate in rates.items():
        speed = rate.hashes_per_second
        energy = scaled(speed / rate.watts, "H/J") if rate.watts else ""
        print_row(
            f"  {letter}",
            rate.options,
            scaled(speed, "H/s"),
            f"{speed / rates['T'].hashes_per_second:.2f}",
            f"{speed / limit:.0%}" if limit else "",
            energy,
        )
    return rates


def measure_curve(program: Program, known: dict[str, Rate]) -> dict[int, Rate]:
    print()
    print_row("scrypt-jane", "config", "rate")
    curve = {}
    for factor in CURVE_FACTORS:
        algo = f"scrypt-jane:{factor}"
        rate = curve[factor + 1] = known.get(algo) or program.benchmark(algo, 1, "-d", "0")
        print_row(f"  N = 2^{factor + 1}", rate.options, scaled(rate.hashes_per_second, "H/s"))
    return curve


def measure_mining(program: Program, best: dict[str, Rate]) -> dict[str, dict[str, float]]:
    print()
    print_row("mining", "of benchmark", "by shares", "first share", "host CPU", "host memory", "stops in")
    runs = {}
    for algo in ("scrypt", "scrypt:2048", "keccak", "blakecoin"):
        run = runs[algo] = mine(program, algo, best[algo])
        print_row(
            f"  {algo}",
            f"{run['shown'] / best[algo].hashes_per_second:.1%}",
            f"{run['implied'] / run['shown']:.0%} ± {run['accepted'] ** -0.5:.0%}",
            f"{run['first_share_ms']:.0f} ms",
            f"{run['host_cores']:.1%}",
            scaled(run["host_bytes"], "B"),
            f"{run['stop_seconds']:.2f} s",
        )
    return runs


def measure_gpu(program: Program) -> dict[str, Any]:
    card = program.json_of([str(program.build / "ceilings")])
    print_ceilings(card)
    algos = workloads(program)
    limits = {algo: limit for algo in algos if (limit := ceiling(algo, card))}
    rates = {algo: measure_letters(program, algo, limits.get(algo)) for algo in algos}
    best = {algo: by_letter["auto"] for algo, by_letter in rates.items()}
    curve = measure_curve(program, best)

    def bar(algo: str, rate: Rate) -> tuple[float, str]:
        speed = rate.hashes_per_second
        return speed / limits[algo], f"{rate.config[0]}: {scaled(speed, 'H/s')}"

    rows = {algo: [bar(algo, best[algo]), bar(algo, rates[algo]["T"])] for algo in limits}
    points = [
        (log_n, rate.hashes_per_second, scaled(rate.hashes_per_second, "H/s"))
        for log_n, rate in curve.items()
    ]
    (program.results / "rates.svg").write_text(draw_ceilings(card["card"], rows, points))
    mining = measure_mining(program, best)
    return {"card": card, "ceilings": limits, "rates": rates, "rate_by_log2_n": curve, "mining": mining}


def measure_cpu(program: Program) -> dict[str, dict[str, Rate]]:
    """At the best level, and on a processor with AVX-512 also without it."""
    levels = program.devices().split()
    runs: dict[str, list[str]] = {"one_thread": ["-t", "1"], "all_threads": []}
    if "avx512" in levels:
        runs["one_thread_avx2"] = ["-t", "1", "--simd", "avx2-sha" if "avx2-sha" in levels else "avx2"]
    print()
    print_row("CPU", *[cell for name in runs for cell in (name.replace("_", " "), "")])
    rates: dict[str, dict[str, Rate]] = {algo: {} for algo in workloads(program)}
    for algo in rates:
        cells = []
        for name, options in runs.items():
            rate = rates[algo][name] = program.benchmark(algo, 1, "-d", "cpu", *options)
            cells += [scaled(rate.hashes_per_second, "H/s"), rate.config]
        print_row(f"  {algo}", *cells)
    return rates


def main() -> None:
    program = Program(Path(sys.argv[1]))
    parts = sys.argv[2:] or ["gpu", "peers", "cpu", "search"]
    has_gpu = "GPU #0" in program.devices()
    results: dict[str, Any] = {}
    if not has_gpu and {"gpu", "peers"} & set(parts):
        print("There is no GPU, so there are no GPU figures and no charts.")
    if "gpu" in parts and has_gpu:
        results |= measure_gpu(program)
    if "peers" in parts and has_gpu:
        results["against_peers"] = measure_against_peers(program)
    if "cpu" in parts:
        results["cpu"] = measure_cpu(program)
    if "search" in parts:
        results["searches"] = measure_searches(program, has_gpu)
    (program.results / "rates.json").write_text(json.dumps(results, indent=1, default=asdict) + "\n")
    print(f"\nThe results are in {program.results}.")


if __name__ == "__main__":
    main()
