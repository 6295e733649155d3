"""Searches for nonces and contract salts, as by the program's commands search, create2 and create3."""

import ctypes
import threading
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from ._batches import bytes_of
from ._devices import Device, as_device, call
from ._library import Option, Result, c_text, c_unsigned, library

OptionValue: TypeAlias = str | bytes | int | float | tuple[int, int] | None

FLAGS = {"sha3", "createx", "case_sensitive"}
# How the command line writes an option that is given here as one number, or as two.
NUMBER_FORMATS = {
    "zero_bits": "{:d}",
    "chain_id": "{:d}",
    "seed": "{:d}",
    "target": "{:x}",
    "mask": "{:x}",
    "value": "{:x}",
    "salt": "{:064x}",
    "nonce_bytes": "{:d}:{:d}",
    "shard": "{:d}/{:d}",
}


class Nonce(NamedTuple):
    nonce: bytes
    digest: bytes
    message: bytes  # with the nonce in it


class Salt(NamedTuple):
    salt: bytes
    address: str  # with 0x and EIP-55's case


Found = TypeVar("Found", Nonce, Salt)


class Search(Iterator[Found]):
    """The results of a search, each confirmed by the reference. It works only while one is being asked for.

    After CancelledError or KeyboardInterrupt it can go on, and has lost nothing.
    """

    _destroy = library.ccminer_search_destroy

    def __init__(
        self,
        command: str,
        options: dict[str, OptionValue],
        read: Callable[[Result], Found],
        device: Device | str,
        cancel: threading.Event | None,
    ) -> None:
        self._handle = ctypes.c_void_p()
        self._read: Callable[[Result], Found] = read
        self._device = as_device(device)
        self._cancel = cancel
        self._found: deque[Found] = deque()
        self._lock = threading.Lock()
        given = [c_option(name, v) for name, v in options.items() if v is not None and v is not False]
        arguments = command.encode(), (Option * len(given))(*given), len(given), self._handle
        call(self._device, library.ccminer_search_create, *arguments, brief=True)

    def __del__(self) -> None:
        self._destroy(self._handle)

    @property
    def hashes(self) -> int:
        """How many nonces have been searched. It waits for a result that another thread is asking for."""
        with self._lock:
            return int(library.ccminer_search_hashes(self._handle))

    def __next__(self) -> Found:
        if not self._found:
            call(self._device, self._advance, cancel=self._cancel)
        if not self._found:
            raise StopIteration
        return self._found.popleft()

    def _advance(self, context: int) -> int:
        """Runs on the call's own thread, so Ctrl-C cannot come between finding a result and keeping it."""
        with self._lock:
            result = ctypes.POINTER(Result)()
            status: int = library.ccminer_search_next(context, self._handle, result)
            if result:
                self._found.append(self._read(result.contents))
            return status


def search(
    message: bytes | str,
    nonce_bytes: tuple[int, int],
    *,
    device: Device | str = "cpu",
    cancel: threading.Event | None = None,
    **options: OptionValue,
) -> Search[Nonce]:
    """The nonces with which the message's Keccak-256, or with sha3=True its SHA3-256, meets a test.

    nonce_bytes: the offset and the length of the bytes that may change.
    cancel: while it is set, asking for a result raises CancelledError.
    options: those of the command, with _ for -. Hex may be a str or bytes, and a number an int.
        The tests are zero_bits, target, starts_with, ends_with, matching, mask with value, and best.
        The others are seed, shard=(I, N), and time_limit in seconds.
    """
    return Search(
        "search", {"message": message, "nonce_bytes": nonce_bytes, **options}, nonce_in, device, cancel
    )


def create2(
    init_code: bytes | str | Path | None = None,
    *,
    device: Device | str = "cpu",
    cancel: threading.Event | None = None,
    **options: OptionValue,
) -> Search[Salt]:
    """The salts with which CREATE2 gives an address that meets a test.

    init_code: the code's bytes, or its hex or a compiler's JSON artifact as a str or in a file.
    options: as for search(), and constructor_args, init_code_hash, deployer, caller, createx, chain_id and
        case_sensitive. With salt in place of a test, the one result has that salt's address.
    """
    code = init_code.read_text("utf-8") if isinstance(init_code, Path) else init_code
    return Search("create2", {"init_code": code, **options}, salt_in, device, cancel)


def create3(
    *, device: Device | str = "cpu", cancel: threading.Event | None = None, **options: OptionValue
) -> Search[Salt]:
    """As create2(), for a CREATE3 factory, whose addresses do not depend on the code."""
    return Search("create3", options, salt_in, device, cancel)


def nonce_in(result: Result) -> Nonce:
    return Nonce(
        ctypes.string_at(result.nonce, result.nonce_size),
        ctypes.string_at(result.digest, 32),
        ctypes.string_at(result.message, result.message_size),
    )


def salt_in(result: Result) -> Salt:
    return Salt(ctypes.string_at(result.salt, 32), result.address.decode())


def c_option(name: str, value: OptionValue) -> Option:
    c_name = c_text(name.replace("_", "-"), "an option's name")
    if (value is True) != (name in FLAGS):
        raise TypeError(f"`{name}` {'must' if name in FLAGS else 'cannot'} be True or False")
    return Option(c_name, None if value is True else c_text(option_text(name, value), name))


def option_text(name: str, value: OptionValue) -> str:
    if isinstance(value, str):
        return value
    if name == "time_limit":
        return str(value)
    layout = NUMBER_FORMATS.get(name)
    if layout is None or ("x" in layout and isinstance(value, bytes | bytearray | memoryview)):
        return bytes_of(value, f"`{name}`").hex()
    numbers = value if isinstance(value, tuple | list) else [value]
    if len(numbers) != layout.count("{"):
        raise TypeError(f"`{name}` must be {'an int' if layout.count('{') == 1 else 'a pair of ints'}")
    return layout.format(*(c_unsigned(number, 256, name) for number in numbers))
