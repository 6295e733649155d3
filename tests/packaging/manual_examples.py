"""Runs the manual's example commands on the CPU, and compares their output where the manual shows it.

Usage: manual_examples.py PROGRAM PAGE...

The program is run only with a command that works offline. A command that would mine, or that needs a GPU, is
only checked: the program reads its options and values, and then stops.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from itertools import pairwise
from pathlib import Path

from manual_pages import Example, find_examples

OFFLINE_OPTIONS = {
    "--benchmark",
    "--hash",
    "--scan",
    "--self-test",
    "--list-kernels",
    "--ndevs",
    "-n",
    "--cputest",
}
OFFLINE_OPTIONS |= {"--dry-run", "--help", "-h", "--version", "-V", "--print-man", "--print-completion"}
GPU_OPTIONS = {
    "-l",
    "--launch-config",
    "--autotune",
    "--host-memory",
    "--max-memory",
    "--max-temp",
    "--tlimit",
}
# These would act outside the scratch folder. A config file could give any of them.
SIDE_EFFECTS = {"-B", "--background", "-S", "--syslog", "--syslog-prefix", "-b", "--api-bind", "--api-allow"}
SIDE_EFFECTS |= {"-c", "--config"}
# The output of these depends on the machine.
MACHINE_OPTIONS = {"--benchmark", "--self-test", "--ndevs", "-n", "--version", "-V"}
# Without one of these, a search starts at a random place or at the present time.
REPEATABLE_OPTIONS = {"--seed", "--salt", "--fingerprint", "--time"}

INIT_CODE = "0x61c0de6000526002601ef3"
# The values that stand in for a placeholder. "{}" is filled with a number, so that two addresses differ.
SAMPLES = {
    **dict.fromkeys(["--owner", "--caller", "--deployer", "--clone"], "0x{:040d}"),
    **dict.fromkeys(["--constructor-args", "--init-code-hash", "--proxy-code-hash"], "0x{:064d}"),
    **dict.fromkeys(["-u", "--user", "-p", "--pass"], "sample"),
    **dict.fromkeys(["-O", "--userpass"], "sample:sample"),
    **dict.fromkeys(["-o", "--url"], "stratum+tcp://127.0.0.1:1"),
    "--coinbase-addr": "1111111111111111111114oLvT2",  # Base58Check of a hash that is all zeros
    "--init-code": INIT_CODE,
    "--pubkey": "02" + "11" * 32,
}
# A shell variable, a word in capitals that is not hex, or a value that dots cut short.
PLACEHOLDER = re.compile(r"\$|\b(?![A-F0-9X]+\b)[A-Z][A-Z_0-9]+\b|\.\.\.|…")
TIME_STAMP = re.compile(r"^\[\d{4}-[\d :-]+\] ")

# How long a command may run before it is stopped, if its output is compared and if it is not.
SECONDS_TO_FINISH = 15
SECONDS_TO_START = 1
EXIT_NO_RESULT = 6


class Verdict(Enum):
    COMPARED = "ran, and printed what is shown"
    RAN = "ran to their end"
    STARTED = "ran until they were stopped"
    CHECKED = "were only checked, with their values"
    NAMES_CHECKED = "were only checked for known options"


class UntrueError(Exception):
    """An example does not do what the manual says."""


class Runner:
    def __init__(self, program: Path) -> None:
        self.program = program
        main_help = self.help_text([])
        self.commands = re.findall(
            r"^  (\w+)  ", main_help.split("\nCommands:\n")[1].split("\n\n")[0], re.MULTILINE
        )
        self.helps = {"": main_help} | {command: self.help_text([command]) for command in self.commands}

    def help_text(self, command: list[str]) -> str:
        return subprocess.check_output([self.program, *command, "--help"], text=True)

    def judge(self, example: Example) -> Verdict | str:
        """Returns how far the example was tried, or what is wrong with it."""
        try:
            with tempfile.TemporaryDirectory() as folder:
                return self.try_example(example, Path(folder))
        except UntrueError as error:
            return f"{example.place}: {example.program} {' '.join(example.arguments)}\n    {error}"

    def try_example(self, example: Example, folder: Path) -> Verdict:
        words = [
            part
            for word in example.arguments
            for part in (word.split("=", 1) if word[:2] == "--" else [word])
        ]
        command = words.pop(0) if words[0] in [*self.commands, "help"] else ""
        options = {word for word in words if re.match(r"--?[a-zA-Z]", word)}
        self.check_names(command, options)
        filled = with_samples(words, folder)
        if filled is None or not (command or words[0].startswith("-")):
            if not command and not words[0].startswith("-") and not PLACEHOLDER.search(words[0]):
                raise UntrueError(f"there is no command {words[0]}")
            return Verdict.NAMES_CHECKED
        words, is_exact = filled

        devices = {value for option, value in pairwise(words) if option in ("-d", "--devices")}
        needs_gpu = bool(devices - {"cpu"} or options & GPU_OPTIONS) and "--compute-capability" not in options
        is_offline = bool(command or options & OFFLINE_OPTIONS)
        if "--dry-run" not in options and (needs_gpu or not is_offline or options & SIDE_EFFECTS):
            # A search has no --dry-run, but it reads every value before it obeys --help.
            self.run(example, [command, "--help", *words] if command else ["--dry-run", *words], folder, True)
            return Verdict.CHECKED

        is_repeatable = not options & MACHINE_OPTIONS and (
            command in ("", "help") or options & REPEATABLE_OPTIONS
        )
        compares = bool(example.shown and is_exact and is_repeatable)
        if "--benchmark" in options and "--dry-run" not in options:
            words += ["--threads", "1"] if command else ["--threads", "1", "--api-bind", "0"]
        output = self.run(
            example, [command, *words] if command else words, folder, compares or "--dry-run" in options
        )
        if output is None:
            return Verdict.STARTED
        if compares:
            compare(example.shown, output)
        return Verdict.CHECKED if "--dry-run" in options else Verdict.COMPARED if compares else Verdict.RAN

    def check_names(self, command: str, options: set[str]) -> None:
        """The manual must spell each option out, as the command's help lists it."""
        listed = re.findall(r"^  (?:(-\w),? | {4})(--[\w-]+)?", self.helps.get(command, ""), re.MULTILINE)
        known = {spelling for pair in listed for spelling in pair}
        for option in options:
            if (option if option.startswith("--") else option[:2]) not in known:
                raise UntrueError(f"the help of this command lists no option {option}")

    def run(self, example: Example, words: list[str], folder: Path, should_finish: bool) -> str | None:
        """Returns what the program wrote to both streams, or None if it had to be stopped."""
        environment = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"], str(folder))
        with subprocess.Popen(
            [example.program, *words],
            executable=self.program,
            cwd=folder,
            env=environment | {"CUDA_VISIBLE_DEVICES": ""},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ) as process:
            try:
                output = process.communicate(
                    timeout=SECONDS_TO_FINISH if should_finish else SECONDS_TO_START
                )[0]
            except subprocess.TimeoutExpired:
                process.kill()
                return None
        shows_error = any(line.startswith("ccminer: ") for line in example.shown)
        if process.returncode not in (0, EXIT_NO_RESULT) and not (should_finish and shows_error):
            raise UntrueError(f"exit code {process.returncode}: {output.strip()[-500:]}")
        return output


def with_samples(words: list[str], folder: Path) -> tuple[list[str], bool] | None:
    """Fills in placeholders, creates the files that are read, and keeps paths and listeners local.

    Returns the new words, and whether they still mean exactly what the page shows. Returns None if there is
    no sample for a placeholder.
    """
    filled: list[str] = []
    is_exact = True
    option = ""
    for word in words:
        value = re.sub(r"^\$\{?HOME\}?/", "~/", word)
        if word.startswith("-"):
            option = word
        elif option == "--http":
            value = f"127.0.0.1:{free_port()}"
        elif option in ("-c", "--config") or word.startswith("@"):
            value = Path(word.lstrip("@")).name
            source = Path(word.lstrip("@"))
            if not source.is_absolute() and source.is_file():
                shutil.copy(source, folder)
            else:
                (folder / value).write_text(INIT_CODE if word.startswith("@") else "{}")
                is_exact = False
            value = "@" + value if word.startswith("@") else value
        elif PLACEHOLDER.search(value) and option != "--text":
            if option not in SAMPLES:
                return None
            value = SAMPLES[option].format(len(filled) + 10)
            if option in ("-o", "--url") and word.startswith("http"):
                value = "http://127.0.0.1:1"
            is_exact = False
        elif word.startswith("/") or option in ("--state", "--log-file"):
            value = Path(word).name
        filled.append(value)
    return filled, is_exact


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def compare(shown: list[str], output: str) -> None:
    """The lines must be printed in the order shown. Dots stand for any text, and log lines are skipped."""
    printed = (TIME_STAMP.sub("", line).strip() for line in output.splitlines())
    for line in shown:
        pattern = ".*".join(map(re.escape, re.split(r"\.\.\.|…", line.strip())))
        if pattern in ("", ".*") or TIME_STAMP.match(line):
            continue
        if not any(re.fullmatch(pattern, candidate) for candidate in printed):
            raise UntrueError(
                f"the page shows\n    {line}\n    but the output is\n{textwrap.indent(output, '    ')}"
            )


def check_that_untrue_examples_fail(runner: Runner) -> None:
    page = f"""
    ccminer --benchmark --no-such-option
    ccminer -a no-such-algorithm -o stratum+tcp://HOST:PORT
    ccminer no-such-command --json
```sh
true && build/ccminer create3 --createx \\
    --caller $SENDER --starts-with not-hex
```
```console
$ ccminer -d cpu --hash {"00" * 80}
not the digest
```"""
    failures = [runner.judge(example) for example in find_examples("control", page)]
    if [isinstance(failure, str) for failure in failures] != [True] * 5:
        sys.exit(f"FAILED: five examples that are untrue on purpose gave {failures}")


def main() -> None:
    runner = Runner(Path(sys.argv[1]).resolve())
    check_that_untrue_examples_fail(runner)
    examples = [
        example for name in sys.argv[2:] for example in find_examples(name, Path(name).read_text("utf-8"))
    ]
    if not examples:
        sys.exit("FAILED: the pages have no examples")
    for command, text in runner.helps.items():
        examples += find_examples(f"help {command}".strip(), textwrap.indent(text, "  "))

    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        results = list(pool.map(runner.judge, examples))
    counts = Counter(results)
    print(f"Of {len(examples)} example commands:")
    for verdict in Verdict:
        print(f"{counts[verdict]:5} {verdict.value}")
    for example, result in zip(examples, results, strict=True):
        if example.shown and isinstance(result, Verdict) and result != Verdict.COMPARED:
            print(f"The output at {example.place} was not compared.")
    failures = [result for result in results if isinstance(result, str)]
    if failures:
        sys.exit("FAILED: " + "\nFAILED: ".join(failures))


if __name__ == "__main__":
    main()
