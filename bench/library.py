"""`make bench-library`: the Python package beside hashlib and the bare C call, and its rates on a GPU.

It needs NumPy, and PyTorch for arrays in the GPU's memory. Every result that is timed is checked too.
"""

import argparse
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
from functools import cache, partial
from types import ModuleType

import numpy

import ccminer
from ccminer._devices import Context
from ccminer._library import ASYNC, WAIT, Batch, library
from ccminer._rows import AnyArray

KECCAK_256, SHA3_256 = 1, 3
MILLION = 1_000_000
ONE_THREAD = ccminer.Device("cpu", threads=1)
ALL_THREADS = ccminer.Device("cpu")
GPU = ccminer.Device("cuda")

# The binary logarithm of the count of messages, their size, and the GH/s to reach on an H100.
BATCHES_ON_GPU = [
    (24, 64, 4.9),
    (20, 64, 4.5),
    (16, 64, 2.5),
    (24, 128, 4.4),
    (24, 32, 4.9),
    (24, 20, 4.5),
    (24, 85, 4.2),
    (21, 1024, 0.54),
]
# The zero bits of a short search, and the milliseconds to reach on an H100.
SHORT_SEARCHES = [(16, 0.25), (20, 0.5), (24, 3.8)]

source = random.Random(1)


def seconds_of(*calls: Callable[[], object], rounds: int = 7) -> list[float]:
    """Returns the median for each call. They take turns, so that the machine's load touches all alike."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(1 + rounds):
        for call, own in zip(calls, times, strict=True):
            start = time.perf_counter()
            call()
            own.append(time.perf_counter() - start)
    return [statistics.median(own[1:]) for own in times]


def show(what: str, *figures: str) -> None:
    print(f"{what:<46}" + "".join(f"{figure:>22}" for figure in figures), flush=True)


def check(is_right: object, what: str) -> None:
    if not is_right:
        raise SystemExit(f"{what.strip()}: the result is wrong")


def repeated(call: Callable[[], object], times: int, wait: Callable[[], object]) -> Callable[[], None]:
    def run() -> None:
        for _ in range(times):
            call()
        wait()

    return run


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
    check(ccminer.hash_batch("sha3-256", messages) == by_hashlib(messages), what)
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
    addresses = [array.__cuda_array_interface__["data"][0] for array in (messages, digests)]
    c, python = by_c(GPU, addresses[0], addresses[1], ASYNC), by_ccminer(messages, GPU)
    for times, what in (100, "100 calls, then a wait"), (1, "a wait after each call"):
        compare_with_c(f"  {name}, {what}", repeated(c, times, wait), repeated(python, times, wait), times)
    check((ccminer.hash_batch("sha3-256", messages) == digests).all(), name)


def measure_arrays() -> None:
    show("SHA3-256 of an array, 1,000,000 x 64 bytes", "C", "Python", "of C")
    messages = numpy.frombuffer(source.randbytes(64 * MILLION), "u1").reshape(MILLION, 64).copy()
    digests = numpy.ones((MILLION, 32), "u1")
    devices = {"one thread": ONE_THREAD, "all threads": ALL_THREADS}
    for what, device in (devices | {"through the GPU": GPU} if ccminer.gpu_count() else devices).items():
        c = by_c(device, messages.ctypes.data, digests.ctypes.data, WAIT)
        compare_with_c(f"  NumPy, {what}", c, by_ccminer(messages, device))
        check(numpy.array_equal(ccminer.hash_batch("sha3-256", messages, ONE_THREAD), digests), what)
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


@cache
def random_bytes_on_gpu() -> tuple[ModuleType, AnyArray, AnyArray]:
    """Returns PyTorch, enough random bytes on the GPU for the largest batch, and a copy of them in NumPy."""
    if not importlib.util.find_spec("torch"):
        raise SystemExit("install PyTorch, which holds this measurement's arrays in the GPU's memory")
    torch = importlib.import_module("torch")
    size = max(size << log_count for log_count, size, _ in BATCHES_ON_GPU)
    on_gpu = torch.randint(256, (size,), dtype=torch.uint8, device="cuda")
    return torch, on_gpu, on_gpu.cpu().numpy()


def matrices(log_count: int, size: int) -> tuple[AnyArray, AnyArray]:
    """Returns the same random rows on the GPU and in NumPy."""
    _, on_gpu, on_host = random_bytes_on_gpu()
    return on_gpu[: size << log_count].reshape(-1, size), on_host[: size << log_count].reshape(-1, size)


def measure_batches_on_gpu() -> None:
    """By the wall clock, with calls queued one behind another. The CPU judges every digest."""
    torch, _, _ = random_bytes_on_gpu()
    show("Keccak-256 of messages on the GPU", "C", "Python", "target")
    for log_count, size, target in BATCHES_ON_GPU:
        what = f"  2^{log_count} of {size} bytes"
        messages, on_host = matrices(log_count, size)
        digests = messages.new_zeros((len(messages), 32))
        batch = Batch(messages.data_ptr(), on_host.nbytes, None, len(messages))
        arguments = KECCAK_256, batch, digests.data_ptr(), None, ASYNC
        c = partial(Context(GPU).call, library.ccminer_hash_batch, *arguments)
        python = partial(ccminer.hash_batch, "keccak-256", messages)
        calls = 10 if log_count > 20 else 100
        wait = torch.cuda.synchronize
        seconds = seconds_of(repeated(c, calls, wait), repeated(python, calls, wait), rounds=5)
        expected = torch.from_numpy(ccminer.hash_batch("keccak-256", on_host)).to(messages.device)
        check(torch.equal(digests, expected) and torch.equal(python(), expected), what)
        show(what, *(f"{calls * len(messages) / t / 1e9:.3g} GH/s" for t in seconds), f"{target} GH/s")


def measure_host_arrays() -> None:
    """The time includes making the array of digests."""
    show("Keccak-256 of a NumPy array", "on the CPU", "on the GPU", "target")
    for log_count, target in (24, "400 MH/s"), (20, ""):
        what = f"  2^{log_count} of 64 bytes"
        messages = numpy.random.default_rng(1).integers(0, 1 << 64, (1 << log_count, 8), dtype="u8")
        on_cpu, on_gpu = (partial(ccminer.hash_batch, "keccak-256", messages, d) for d in (ALL_THREADS, GPU))
        digests: list[AnyArray] = [on_cpu(), on_gpu()]
        check(numpy.array_equal(*digests), what)
        show(
            what,
            *(f"{len(messages) / t / 1e6:.4g} MH/s" for t in seconds_of(on_cpu, on_gpu, rounds=5)),
            target,
        )


def seconds_to_grind(zero_bits: int) -> float:
    """Returns how long the first nonce for a new challenge takes."""
    challenge = source.randbytes(32)
    start = time.perf_counter()
    found = next(ccminer.search(challenge + bytes(8), (32, 8), zero_bits=zero_bits, device=GPU))
    seconds = time.perf_counter() - start
    (digest,) = ccminer.hash_batch("keccak-256", [challenge + found.nonce])
    check(digest == found.digest and int.from_bytes(digest, "big") >> (256 - zero_bits) == 0, "a search")
    return seconds


def measure_short_searches() -> None:
    """A search's length is a matter of luck, so the mean is given with its standard error."""
    show("A search on the GPU, for each of 600 messages", "mean", "median", "target")
    for zero_bits, target in SHORT_SEARCHES:
        seconds_to_grind(zero_bits)  # prepares the device
        times = [1000 * seconds_to_grind(zero_bits) for _ in range(600)]
        mean = f"{statistics.mean(times):.3f} +- {statistics.stdev(times) / len(times) ** 0.5:.3f} ms"
        show(f"  {zero_bits} zero bits", mean, f"{statistics.median(times):.3f} ms", f"{target} ms")


def measure_merkle_trees() -> None:
    """By the wall clock, from the call until the root has been read. The CPU judges."""

    def root_of(leaves: AnyArray, layout: str) -> bytes:
        return ccminer.merkle_tree(leaves, layout).root

    show("A Merkle tree, from leaves on the GPU", "first call", "later calls", "target")
    for layout, log_count, target in (
        ("binary", 24, "4000 M leaves/s"),
        ("binary", 20, ""),
        ("openzeppelin", 20, ""),
    ):
        what = f"  {layout}, 2^{log_count} leaves"
        leaves, on_host = matrices(log_count, 32)
        start = time.perf_counter()
        root_of(leaves, layout)
        first = time.perf_counter() - start
        (later,) = seconds_of(partial(root_of, leaves, layout), rounds=15 if target else 5)
        tree, judge = ccminer.merkle_tree(leaves, layout), ccminer.merkle_tree(on_host, layout)
        indices = source.sample(range(len(leaves)), 20)
        check(tree.root == judge.root and all(tree.proof(i) == judge.proof(i) for i in indices), what)
        show(what, *(f"{len(leaves) / t / 1e6:.0f} M leaves/s" for t in (first, later)), target)


GENERAL_PARTS = {"lists": measure_lists, "arrays": measure_arrays, "searches": measure_searches}
GPU_PARTS = {
    "batches": measure_batches_on_gpu,
    "host-arrays": measure_host_arrays,
    "short-searches": measure_short_searches,
    "merkle": measure_merkle_trees,
}


def main() -> None:
    parts = GENERAL_PARTS | GPU_PARTS
    parser = argparse.ArgumentParser(description=__doc__)
    choices = f"{', '.join(parts)}, or gpu for the last four"
    parser.add_argument("part", nargs="*", help=f"{choices}; by default, all that this machine can run")
    asked = parser.parse_args().part or [*GENERAL_PARTS, *(GPU_PARTS if ccminer.gpu_count() else [])]
    names = [name for word in asked for name in (GPU_PARTS if word == "gpu" else [word])]
    for name in names:
        if name not in parts:
            parser.error(f"there is no part {name!r}; choose from {choices}")
        if name in GPU_PARTS and ccminer.gpu_count() == 0:
            parser.error(f"the part {name!r} needs a GPU, and none was found")
    for name in names:
        parts[name]()


if __name__ == "__main__":
    main()
