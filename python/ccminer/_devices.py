"""Devices, and the library's contexts on them, which callers never see."""

import ctypes
import re
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from queue import Empty, SimpleQueue

from ._library import ERRORS, CancelledError, Error, InvalidArgumentError, c_text, c_unsigned, library

Function = Callable[..., int]


@dataclass(frozen=True)
class Device:
    """Says where a call works. Every function that takes a Device also takes its name alone.

    name: "cpu", or "cuda" or "cuda:1" for a GPU by CUDA's index; "gpu" means the same as "cuda".
    threads: the most threads on the CPU; 0 for every core.
    launch_config: for proof of work and searches on a GPU, as the program's -l, such as "8x2" or "auto".
    """

    name: str = "cpu"
    threads: int = 0
    launch_config: str | None = None

    @cached_property
    def gpu(self) -> int | None:
        """Returns CUDA's index, or None for the CPU."""
        match = re.fullmatch(r"cpu|(cuda|gpu)(?::(\d{1,4}))?", self.name.strip().lower())
        if match is None:
            raise InvalidArgumentError(f"unknown device {self.name!r}; use 'cpu', 'cuda' or 'cuda:INDEX'")
        return int(match[2] or 0) if match[1] else None


@lru_cache
def as_device(device: Device | str) -> Device:
    return device if isinstance(device, Device) else Device(str(device))


def names_any_gpu(device: Device | str | None) -> bool:
    """Without an index, these names mean whichever GPU an array is on."""
    return device in ("cuda", "gpu")


@lru_cache
def device_for(gpu: int | None, asked: Device | str | None) -> Device:
    """Returns the device for input that lies on `gpu`, or in host memory if that is None."""
    if gpu is None:
        return as_device("cpu" if asked is None else asked)
    home = f"cuda:{gpu}"
    device = as_device(home if asked is None or names_any_gpu(asked) else asked)
    if device.gpu != gpu:
        raise InvalidArgumentError(f"the array is on {home}; leave out `device`, or move it to {device.name}")
    return device


class CallThread(threading.Thread):
    """Makes one context's calls. It waits a moment for the next before it ends, because to start a thread
    takes longer than many calls do.
    """

    IDLE_SECONDS = 0.02

    def __init__(self, first_call: Callable[[], None]) -> None:
        super().__init__(name="ccminer")
        self._calls: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._calls.put(first_call)
        self._lock = threading.Lock()
        self._takes_calls = True

    def offer(self, call: Callable[[], None]) -> bool:
        """Returns whether the thread will make the call."""
        if not self.is_alive():  # as in the child of a fork, where the lock may be held for ever
            return False
        with self._lock:
            if self._takes_calls:
                self._calls.put(call)
            return self._takes_calls

    def run(self) -> None:
        while self._takes_calls:
            try:
                self._calls.get(timeout=self.IDLE_SECONDS)()
            except Empty:
                with self._lock:
                    self._takes_calls = not self._calls.empty()


@cache
def cuda_driver() -> ctypes.CDLL:
    return ctypes.CDLL("libcuda.so.1")


class Context:
    """A ccminer_context, which serves one thread at a time."""

    _destroy = library.ccminer_destroy  # the module's names may be gone when Python exits

    def __init__(self, device: Device) -> None:
        self._thread: CallThread | None = None
        self._is_on_gpu = False
        self.handle: int | None = library.ccminer_create()
        if self.handle is None:
            raise MemoryError
        if device.gpu is None:
            self.call(library.ccminer_use_cpu, c_unsigned(device.threads, 32, "threads"))
        else:
            config = None if device.launch_config is None else c_text(device.launch_config, "launch_config")
            self.call(library.ccminer_use_gpu, device.gpu, config)
            self._is_on_gpu = True

    def __del__(self) -> None:
        self._destroy(self.handle)

    def call(self, function: Function, *arguments: object) -> None:
        """Makes the call on the caller's own thread.

        The library changes that thread's current CUDA context. Other libraries rely on it, so it is put back.
        """
        if not self._is_on_gpu:
            return self._check(function(self.handle, *arguments))
        callers = ctypes.c_void_p()
        cuda_driver().cuCtxGetCurrent(ctypes.byref(callers))
        try:
            self._check(function(self.handle, *arguments))
        finally:
            cuda_driver().cuCtxSetCurrent(callers)

    def call_interruptibly(
        self, function: Function, *arguments: object, cancel: threading.Event | None
    ) -> None:
        """Python handles a signal only between its own instructions, so another thread makes the call.

        That thread keeps the context and the arguments alive, should a second Ctrl-C leave it behind.
        """
        outcome: SimpleQueue[int | Exception] = SimpleQueue()

        def work() -> None:
            try:
                outcome.put(function(self.handle, *arguments))
            except Exception as error:
                outcome.put(error)

        try:
            if self._thread is None or not self._thread.offer(work):
                self._thread = CallThread(work)
                self._thread.start()
            status = self._await(outcome, cancel)
        except BaseException:
            library.ccminer_cancel(self.handle)
            if self._thread is not None and self._thread.is_alive():
                self._thread.join()
            raise
        if isinstance(status, Exception):
            raise status
        self._check(status)

    def _await(
        self, outcome: SimpleQueue[int | Exception], cancel: threading.Event | None
    ) -> int | Exception:
        while not (cancel and cancel.is_set()):
            with suppress(Empty):
                return outcome.get(timeout=0.002)
        library.ccminer_cancel(self.handle)
        status = outcome.get()
        library.ccminer_resume(self.handle)
        return status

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

    A `brief` call is made on the caller's own thread, which is quicker, but Ctrl-C cannot end it.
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
    """Yields the size of each next buffer, for a call that returns only when its buffer is full.

    The size grows while results come quickly. Otherwise it is 1, so that no result is held back for long.
    """
    size = 1
    while True:
        start = time.monotonic()
        yield size
        size = min(2 * size, most) if time.monotonic() - start < 0.2 else 1


def gpu_count() -> int:
    """Returns how many GPUs are usable; 0 without a driver, or in a package built without CUDA."""
    return int(library.ccminer_gpu_count())


def release() -> None:
    """Frees the scratchpads and the other memory that earlier calls have kept for later ones."""
    idle_contexts.clear()
