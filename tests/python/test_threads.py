"""The GIL, Ctrl-C and cancelling. Each long call here would take seconds or more if it ran to its end."""

import ctypes
import hashlib
import mmap
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest
from numpy.typing import NDArray

import ccminer
from ccminer._devices import CallThread, cuda_driver

ONE_THREAD = ccminer.Device("cpu", threads=1)


def zeros(rows: int, columns: int) -> NDArray[numpy.uint8]:
    """They take no memory, since they are never written."""
    pages = mmap.mmap(-1, rows * columns, mmap.MAP_PRIVATE, mmap.PROT_READ)
    return numpy.frombuffer(pages, numpy.uint8).reshape(rows, columns)


LONG_CALLS: dict[str, Callable[[], object]] = {
    "many messages": lambda: ccminer.hash_batch("sha3-512", zeros(1 << 20, 1 << 18), ONE_THREAD),
    "one message": lambda: ccminer.hash_batch("sha3-512", zeros(1, 1 << 38)),
    "headers": lambda: ccminer.hash_headers("scrypt:65536", zeros(1 << 20, 80), ONE_THREAD),
    "share": lambda: ccminer.check_share("scrypt:4194304", bytes(80), 1),
    "tree": lambda: ccminer.merkle_tree(zeros(1 << 24, 32), "openzeppelin", device=ONE_THREAD),
    "scan": lambda: next(ccminer.scan("scrypt", bytes(80), target=0)),
    "search": lambda: next(ccminer.create2(b"code", zero_bits=100)),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_ends_a_long_call_and_its_threads(name: str) -> None:
    # The timer runs Python code, so it can only fire if the call has released the GIL.
    timer = threading.Timer(0.1, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores SIGINT
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            LONG_CALLS[name]()
    finally:
        signal.signal(signal.SIGINT, handler)
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join(timeout=20)
        assert not thread.is_alive()
    assert ccminer.hash_batch("sha3-256", [b""]) == [hashlib.sha3_256().digest()]


def test_another_thread_cancels_a_scan_and_the_next_one_runs(device: str) -> None:
    cancel = threading.Event()
    threading.Timer(0.05, cancel.set).start()
    with pytest.raises(ccminer.CancelledError):
        next(ccminer.scan("scrypt", bytes(80), target=0, device=device, cancel=cancel))
    assert list(ccminer.scan("scrypt", bytes(80), range(3), target=2**256 - 1, device=device)) == [0, 1, 2]


def test_threads_may_call_at_once(device: str) -> None:
    batches = [[b"%d" % (seed * number) for number in range(5000)] for seed in range(8)]

    def digests(batch: list[bytes]) -> list[bytes]:
        return ccminer.hash_batch("sha3-256", batch, device)

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(digests, batches))
    assert results == [[hashlib.sha3_256(message).digest() for message in batch] for batch in batches]


def test_threads_that_share_a_search_get_each_result_once(device: str) -> None:
    search = ccminer.search(bytes(2), (0, 2), zero_bits=8, device=device)
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(lambda _: list(search), range(4)))
    expected = sorted(ccminer.search(bytes(2), (0, 2), zero_bits=8))
    assert expected
    assert sorted(found for part in parts for found in part) == expected


@pytest.mark.skipif(ccminer.gpu_count() == 0, reason="no GPU")
def test_a_search_leaves_the_threads_cuda_context_as_it_was() -> None:
    def context_after_a_search() -> int | None:
        next(ccminer.search(bytes(40), (32, 8), zero_bits=8, device="cuda"))
        current = ctypes.c_void_p(1)
        assert cuda_driver().cuCtxGetCurrent(ctypes.byref(current)) == 0
        return current.value

    with ThreadPoolExecutor(1) as new_thread:
        assert new_thread.submit(context_after_a_search).result() is None


def first_hits() -> list[int]:
    return list(ccminer.scan("blake", bytes(80), range(3), target=2**256 - 1, device=ONE_THREAD))


def test_a_call_is_not_lost_when_it_meets_a_thread_that_is_ending(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(CallThread, "IDLE_SECONDS", 0.0005)
    for step in range(100):
        assert first_hits() == [0, 1, 2]
        time.sleep(step * 0.00001)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_child_of_a_fork_does_not_wait_for_its_parents_thread() -> None:
    first_hits()
    if (child := os.fork()) == 0:
        signal.alarm(60)
        try:
            os._exit(0 if first_hits() == [0, 1, 2] else 1)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
