"""Devices, and the library's contexts on them, which callers never see."""

import re
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ._library import ERRORS, CancelledError, Error, InvalidArgumentError, c_text, c_unsigned, library

Function = Callable[..., int]


@dataclass(frozen=True)
class Device:
    """Where a call works. Wherever a Device is taken, its name alone will do.

    name: "cpu", or "cuda" or "cuda:1" for a GPU by CUDA's index; "gpu" means the same as "cuda".
    threads: the most threads on the CPU; 0 for every core.
    launch_config: for proof of work and searches on a GPU, as the program's -l, such as "8x2" or "auto".
    """

    name: str = "cpu"
    threads: int = 0
    launch_config: str | None = None

    @cached_property
    def gpu(self) -> int | None:
        """CUDA's index, or None for the CPU."""
        match = re.fullmatch(r"cpu|(cuda|gpu)(?::(\d{1,4}))?", self.name.strip().lower())
        if match is None:
            raise InvalidArgumentError(f"unknown device {self.name!r}; use 'cpu', 'cuda' or 'cuda:INDEX'")
        return int(match[2] or 0) if match[1] else None


@lru_cache
def as_device(device: Device | str) -> Device:
    return device if isinstance(device, Device) else Device(str(device))


class Context:
    """A ccminer_context, which serves one thread at a time."""

    _destroy = library.ccminer_destroy  # the module's own names may be gone when the interpreter exits

    def __init__(self, device: Device) -> None:
        self.handle: int | None = library.ccminer_create()
        if self.handle is None:
            raise MemoryError
        if device.gpu is None:
            self.call(library.ccminer_use_cpu, c_unsigned(device.threads, 32, "threads"))
        else:
            config = None if device.launch_config is None else c_text(device.launch_config, "launch_config")
            self.call(library.ccminer_use_gpu, device.gpu, config)

    def __del__(self) -> None:
        self._destroy(self.handle)

    def call(self, function: Function, *arguments: object) -> None:
        self._check(function(self.handle, *arguments))

    def call_interruptibly(
        self, function: Function, *arguments: object, cancel: threading.Event | None
    ) -> None:
        """Python handles a signal only between its own instructions, so another thread makes the call.

        That thread keeps the context and the arguments alive, should a second Ctrl-C leave it behind.
        """
        done = threading.Event()
        statuses: list[int] = []

        def work() -> None:
            try:
                statuses.append(function(self.handle, *arguments))
            finally:
                done.set()

        worker = threading.Thread(target=work, name="ccminer")
        try:
            worker.start()
            while not (cancel and cancel.is_set()) and not done.wait(timeout=0.002):
                pass
        finally:
            library.ccminer_cancel(self.handle)
            if worker.is_alive():
                done.wait()
        library.ccminer_resume(self.handle)
        self._check(statuses[0])

    def _check(self, status: int) -> None:
        if status != 0:
            raise ERRORS.get(status, Error)(library.ccminer_last_error(self.handle).decode(errors="replace"))


# A context is kept between calls, because preparing a device can take far longer than using it.
idle_contexts: defaultdict[Device, list[Context]] = defaultdict(list)


def call(
    device: Device,
    function: Function,
    *arguments: object,
    brief: bool = False,
    cancel: threading.Event | None = None,
) -> None:
    """Calls a function of the library with a context that no other thread is using.

    A `brief` call is spared the cost of being interruptible.
    """
    if cancel and cancel.is_set():
        raise CancelledError("the call was cancelled")
    try:
        context = idle_contexts[device].pop()
    except IndexError:
        context = Context(device)
    try:
        if brief:
            context.call(function, *arguments)
        else:
            context.call_interruptibly(function, *arguments, cancel=cancel)
    except Error:  # after any other exception, the context may still be at work
        idle_contexts[device].append(context)
        raise
    idle_contexts[device].append(context)


def buffer_sizes(most: int) -> Iterator[int]:
    """For calls that return when their buffer is full: large while results come quickly, and otherwise 1."""
    size = 1
    while True:
        start = time.monotonic()
        yield size
        size = min(2 * size, most) if time.monotonic() - start < 0.2 else 1


def gpu_count() -> int:
    """How many GPUs are usable; 0 without a driver, or in a package built without CUDA."""
    return int(library.ccminer_gpu_count())


def release() -> None:
    """Frees the scratchpads that earlier calls have kept for later ones."""
    idle_contexts.clear()
