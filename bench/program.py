"""Runs the built programs and reads their JSON."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Rate:
    hashes_per_second: float
    config: str
    lookup_gap: int
    watts: float | None = None

    @property
    def options(self) -> str:
        return self.config if self.lookup_gap == 1 else f"{self.config} -L {self.lookup_gap}"


def scaled(value: float, unit: str) -> str:
    for factor, prefix in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= factor:
            return f"{value / factor:.4g} {prefix}{unit}"
    return f"{value:.4g} {unit}"


def print_row(*cells: str) -> None:
    print(f"{cells[0]:<21}" + "".join(f"{cell:>16}" for cell in cells[1:]), flush=True)


class Program:
    """The tuning cache is one of the benchmark's own, so that the user's is neither used nor changed."""

    def __init__(self, build: Path) -> None:
        self.build = build
        self.results = build / "bench"
        self.results.mkdir(exist_ok=True)
        self.environment = os.environ | {"XDG_CACHE_HOME": str(self.results.resolve())}

    def command(self, *options: str) -> list[str]:
        """The searches, whose name comes first, have no API to turn off."""
        no_api = ["--api-bind", "0"] if options[0].startswith("-") else []
        return [str(self.build / "ccminer"), *options, *no_api]

    def json_of(self, command: list[str]) -> dict[str, Any]:
        done = subprocess.run(command, capture_output=True, text=True, env=self.environment, check=False)
        if done.returncode != 0:
            raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
        result: dict[str, Any] = json.loads(done.stdout)
        return result

    def ask(self, *options: str) -> dict[str, Any]:
        return self.json_of(self.command(*options, "--json"))

    def devices(self) -> str:
        return subprocess.run(self.command("--ndevs"), capture_output=True, text=True, check=False).stdout

    def algorithms(self) -> list[str]:
        """From the program's table, the first algorithm of each hash function."""
        first_with_digest: dict[str, str] = {}
        for name, digest in self.ask("--cputest").items():
            first_with_digest.setdefault(digest, name)
        return list(first_with_digest.values())

    def benchmark(self, algo: str, seconds: float, *options: str) -> Rate:
        return self.verified_rate(seconds, "-a", algo, *options)

    def verified_rate(self, seconds: float, *options: str) -> Rate:
        result = self.ask(*options, "--benchmark", "--time-limit", str(seconds))
        if result["hardware_errors"] or not result["hits_verified"]:
            raise SystemExit(f"{' '.join(options)} gave no verified rate: {result}")
        device = result["devices"][0]
        return Rate(
            result["hashes_per_second"], device["launch_config"], device["lookup_gap"], device.get("watts")
        )

    def autotune(self, algo: str, *options: str) -> dict[str, Any]:
        device: dict[str, Any] = self.ask("--autotune", "-a", algo, "-d", "0", *options)["devices"][0]
        return device

    def tuned_rate(self, algo: str, letter: str) -> Rate:
        """Autotune's own final measurement, which is short, and at large N extrapolated from slices."""
        best = self.autotune(algo, "-l", letter)
        return Rate(best["hashes_per_second"], best["launch_config"], best["lookup_gap"])
