"""`make bench-sweep`: autotune's pick against an exhaustive sweep's. Usage: sweep.py BUILD [ALGO]..."""

import sys
from pathlib import Path

from program import Program, Rate, print_row, scaled


def main() -> None:
    program = Program(Path(sys.argv[1]))
    print_row("", "autotune", "configs, time", "sweep", "configs, time", "sweep's rate", "autotune's")
    for algo in sys.argv[2:] or ["scrypt", "keccak", "blakecoin", "scrypt-jane:14"]:
        cells = []
        rates: list[Rate] = []
        searches = [program.autotune(algo), program.autotune(algo, "--exhaustive")]
        # Both winners are measured again, one after the other, because a card's rate drifts as it warms.
        for search in searches:
            options = ["-d", "0", "-l", search["launch_config"], "-L", str(search["lookup_gap"])]
            rates.append(program.benchmark(algo, 2, *options))
            cells += [rates[-1].options, f"{len(search['trials'])}, {search['seconds']:.1f} s"]
        quick, best = (rate.hashes_per_second for rate in rates)
        print_row(algo, *cells, scaled(best, "H/s"), f"{quick / best:.1%}")


if __name__ == "__main__":
    main()
