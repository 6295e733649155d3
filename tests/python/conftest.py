import os

import pytest
from _pytest.terminal import TerminalReporter

import ccminer


@pytest.fixture(params=["cpu", "cuda"])
def device(request: pytest.FixtureRequest) -> str:
    if request.param == "cuda" and ccminer.gpu_count() == 0:
        pytest.skip("no GPU")
    return str(request.param)


def pytest_terminal_summary(terminalreporter: TerminalReporter) -> None:
    """Under make, each result is also given as GoogleTest gives it, so that it counts in the totals."""
    if "CCMINER_PROGRAM" not in os.environ:
        return
    for outcome, word in ("passed", "OK"), ("failed", "FAILED"), ("skipped", "SKIPPED"):
        for report in terminalreporter.stats.get(outcome, []):
            if report.skipped:
                reason = report.longrepr[2].removeprefix("Skipped: ")
                terminalreporter.write_line(f"{report.nodeid}: Skipped\n{reason}")
            terminalreporter.write_line(f"[ {word} ] {report.nodeid} ({report.duration * 1000:.0f} ms)")
