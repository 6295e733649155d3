"""`make bench-library`: the Python package beside hashlib and beside the bare C call. It needs NumPy."""

import ctypes
import hashlib
import importlib
import importlib.util
import random
import statistics
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy

import ccminer
from ccminer._devices import Context
from ccminer._dlpack import AnyArray
from ccminer._library import ASYNC, WAIT, Batch, library

SHA3_256 = 3
MILLION = 1_000_000
ONE_THREAD = ccminer.Device("cpu", threads=1)
ALL_THREADS = ccminer.Device("cpu")
GPU = ccminer.Device("cuda")

source = random.Random(1)


def seconds_of(*calls: Callable[[], object], rounds: int = 7) -> list[float]:
    """The median for each call. They take turns, so that a change in the machine's load touches all alike."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(1 + rounds):
        for call, own in zip(calls, times, strict=True):
            start = time.perf_counter()
            call()
            own.append(time.perf_counter() - start)
    return [statistics.median(own[1:]) for own in times]


def show(what: str, *figures: str) -> None:
    print(f"{what:<44}" + "".join(f"{figure:>22}" for figure in figures), flush=True)


def by_hashlib(messages: list[bytes]) -> list[bytes]:
    sha3 = hashlib.sha3_256
    return [sha3(message).digest() for message in messages]


def by_ccminer(messages: AnyArray, device: ccminer.Device) -> Callable[[], object]:
    return partial(ccminer.hash_batch, "sha3-256", messages, device)


def by_c(device: ccminer.Device, messages: int, digests: int, completion: int) -> Callable[[], object]:
    """A million messages of 64 bytes, with nothing but the call: the buffers and the context exist."""
    arguments = SHA3_256, Batch(messages, 64 * MILLION, None, MILLION), ctypes.c_void_p(digests), None
    return partial(Context(device).call, library.ccminer_hash_batch, *arguments, completion)


def compare_with_hashlib(what: str, messages: list[bytes], amount: float, unit: str) -> None:
    if ccminer.hash_batch("sha3-256", messages) != by_hashlib(messages):
        raise SystemExit(f"{what}: the digests are wrong")
    judge, *ours = seconds_of(
        partial(by_hashlib, messages), by_ccminer(messages, ONE_THREAD), by_ccminer(messages, ALL_THREADS)
    )
    show(what, f"{amount / judge:.3g} {unit}", *(f"{amount / t:.3g} {unit}, {judge / t:.2f}x" for t in ours))


def size_that_pays(messages: list[bytes]) -> int:
    for size in range(1, 1000):
        batch = messages[:size]
        judge, ours = seconds_of(partial(by_hashlib, batch), by_ccminer(batch, ALL_THREADS), rounds=101)
        if ours < judge:
            return size
    raise SystemExit("no batch beats hashlib")


def compare_with_c(what: str, c: Callable[[], object], python: Callable[[], object], calls: int = 1) -> None:
    bare, ours = seconds_of(c, python, rounds=15)
    show(what, f"{calls / bare:.4g} MH/s", f"{calls / ours:.4g} MH/s", f"{bare / ours:.0%}")


def measure_lists() -> None:
    show("SHA3-256 of a list", "hashlib", "one thread", "all threads")
    short = [source.randbytes(64) for _ in range(MILLION // 5)]
    mixed = [source.randbytes(source.randint(20, 500)) for _ in range(MILLION // 5)]
    compare_with_hashlib("  200,000 of 64 bytes", short, 0.2, "MH/s")
    compare_with_hashlib("  200,000 of 20 to 500 bytes", mixed, 0.2, "MH/s")
    compare_with_hashlib("  one of 32 MB", [source.randbytes(32 * MILLION)], 32, "MB/s")
    print(f"  A batch pays from {size_that_pays(short)} of 64 bytes, or {size_that_pays(mixed)} mixed.")


def measure_array_on_gpu(
    name: str, messages: AnyArray, digests: AnyArray, wait: Callable[[], object]
) -> None:
    def repeated(call: Callable[[], object], times: int) -> None:
        for _ in range(times):
            call()
        wait()

    addresses = [array.__cuda_array_interface__["data"][0] for array in (messages, digests)]
    c, python = by_c(GPU, addresses[0], addresses[1], ASYNC), by_ccminer(messages, GPU)
    for times, what in (100, "100 calls, then a wait"), (1, "a wait after each call"):
        compare_with_c(
            f"  {name}, {what}", partial(repeated, c, times), partial(repeated, python, times), times
        )


def measure_arrays() -> None:
    show("SHA3-256 of an array, 1,000,000 x 64 bytes", "C", "Python", "of C")
    messages = numpy.frombuffer(source.randbytes(64 * MILLION), "u1").reshape(MILLION, 64).copy()
    digests = numpy.ones((MILLION, 32), "u1")
    devices = {"one thread": ONE_THREAD, "all threads": ALL_THREADS}
    for what, device in (devices | {"through the GPU": GPU} if ccminer.gpu_count() else devices).items():
        c = by_c(device, messages.ctypes.data, digests.ctypes.data, WAIT)
        compare_with_c(f"  NumPy, {what}", c, by_ccminer(messages, device))
    if ccminer.gpu_count() and importlib.util.find_spec("torch"):
        torch = importlib.import_module("torch")
        tensors = torch.from_numpy(messages).cuda(), torch.from_numpy(digests).cuda()
        measure_array_on_gpu("PyTorch", *tensors, torch.cuda.synchronize)
    if ccminer.gpu_count() and importlib.util.find_spec("cupy"):
        cupy = importlib.import_module("cupy")
        measure_array_on_gpu(
            "CuPy", cupy.asarray(messages), cupy.asarray(digests), cupy.cuda.Device().synchronize
        )


def seconds_to_switch(device: ccminer.Device) -> float:
    """From cancelling a hopeless search to the first result of an easy one, for another challenge."""
    cancel = threading.Event()
    cancelled_at: list[float] = []

    def interrupt() -> None:
        cancelled_at.append(time.perf_counter())
        cancel.set()

    threading.Timer(source.uniform(0.05, 0.1), interrupt).start()
    with suppress(ccminer.CancelledError):
        next(ccminer.search(source.randbytes(84), (52, 32), zero_bits=200, device=device, cancel=cancel))
    next(ccminer.search(source.randbytes(84), (52, 32), zero_bits=8, device=device))
    return time.perf_counter() - cancelled_at[0]


def measure_searches() -> None:
    show("Searches", "rate", "median switch", "slowest of 20")
    for device in [ALL_THREADS, GPU] if ccminer.gpu_count() else [ALL_THREADS]:
        next(ccminer.search(bytes(84), (52, 32), zero_bits=8, device=device))  # prepares the device
        nonces = ccminer.search(bytes(84), (52, 32), zero_bits=200, time_limit=1, device=device)
        start = time.perf_counter()
        next(nonces, None)
        rate = nonces.hashes / (time.perf_counter() - start)
        times = [1000 * seconds_to_switch(device) for _ in range(20)]
        figures = f"{rate / 1e6:.4g} MH/s", f"{statistics.median(times):.1f} ms", f"{max(times):.1f} ms"
        show(f"  {device.name}", *figures)


if __name__ == "__main__":
    measure_lists()
    measure_arrays()
    measure_searches()
