"""Searches for nonces and contract salts, as by the commands search, create2, create3 and safe."""

import ctypes
import math
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from ._devices import Device, as_device, call
from ._library import NoResultError, Option, Result, library
from ._search_options import OptionValue, c_option


class Nonce(NamedTuple):
    nonce: bytes
    digest: bytes
    message: bytes  # with the nonce in it


class SaltAndAddress(NamedTuple):
    salt: bytes
    address: str  # with 0x and EIP-55's case


class Salt(SaltAndAddress):
    """Unpacks as (salt, address). Its other attributes say what the salt is for, where they apply."""

    factory: str | None = None
    deployer: str | None = None
    init_code_hash: bytes | None = None  # for create3, that of the proxy
    caller: str | None = None
    chain_id: int | None = None
    call_data: bytes | None = None  # for a Safe, what to send to the deployer
    score: int | None = None  # with `best`


Found = TypeVar("Found", Nonce, Salt)

# A result is first sought for so long on the caller's own thread, where Ctrl-C has to wait. To wake another
# thread, and to be woken by it, would take as long as a short search does.
BRIEF_SECONDS = 0.01


class Search(Iterator[Found]):
    """The results of a search, each confirmed by the reference. It works only while one is being asked for.

    After CancelledError or KeyboardInterrupt it can go on, and has lost nothing. When it is over, next()
    raises NoResultError.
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
        # The library writes this itself, so Ctrl-C cannot come between finding a result and keeping it.
        self._result = ctypes.POINTER(Result)()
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
        brief = self._device.launch_config != "auto"  # tuning may take seconds
        while (found := self._take_result()) is None:
            call(self._device, self._advance, brief, brief=brief, cancel=self._cancel)
            brief = False
        return found

    def _take_result(self) -> Found | None:
        """Returns the result that is waiting, or None if the search has yet to find one."""
        with self._lock:
            if self._result:
                found, self._result = self._read(self._result.contents), ctypes.POINTER(Result)()
                return found
            ending = library.ccminer_search_ending(self._handle)
        if ending:
            raise NoResultError(
                f"the search has no more results after {self.hashes} hashes: {ending.decode()}"
            )
        return None

    def _advance(self, context: int, brief: bool) -> int:
        with self._lock:
            if self._result:  # another thread has found one in the meantime
                return 0
            seconds = BRIEF_SECONDS if brief else math.inf
            return int(library.ccminer_search_next_within(context, self._handle, seconds, self._result))


def search(
    message: bytes | str,
    nonce_bytes: tuple[int, int],
    *,
    device: Device | str = "cpu",
    cancel: threading.Event | None = None,
    **options: OptionValue,
) -> Search[Nonce]:
    """The nonces with which the message's Keccak-256, or with sha3=True its SHA3-256, meets the conditions.

    nonce_bytes: the offset and the length of the bytes that may change.
    cancel: while it is set, asking for a result raises CancelledError.
    options: those of the command, with _ for -. Hex may be a str or bytes, and a number an int.
        starts_with, ends_with, contains and matching also take a list. The other conditions are zero_bits,
        zero_bytes, target, mask with value, and best. There are also seed, shard=(I, N), and time_limit in
        seconds.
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
    """The salts with which CREATE2 gives an address that meets the conditions.

    init_code: the code's bytes, or its hex or a compiler's JSON artifact as a str or in a file.
    options: as for search(), and constructor_args, init_code_hash, clone, factory, deployer, createx, caller,
        chain_id, hook_flags and case_sensitive. With salt in place of a condition, the one result has that
        salt's address.
    """
    return Search("create2", {"init_code": init_code, **options}, salt_in, device, cancel)


def create3(
    *, device: Device | str = "cpu", cancel: threading.Event | None = None, **options: OptionValue
) -> Search[Salt]:
    """As create2(), for a CREATE3 factory, whose addresses do not depend on the code.

    options: as for create2(), with proxy_code_hash in place of those for the code.
    """
    return Search("create3", options, salt_in, device, cancel)


def safe(
    owner: Sequence[bytes | str] | bytes | str | None = None,
    threshold: int | None = None,
    *,
    device: Device | str = "cpu",
    cancel: threading.Event | None = None,
    **options: OptionValue,
) -> Search[Salt]:
    """The salts that give a Safe multisig an address that meets the conditions. Each has its `call_data`.

    owner: an address, or a list of them.
    options: the conditions and salt as for create2(), and initializer, safe_version, l2 and chain_id.
    """
    return Search("safe", {"owner": owner, "threshold": threshold, **options}, salt_in, device, cancel)


def nonce_in(result: Result) -> Nonce:
    return Nonce(
        ctypes.string_at(result.nonce, result.nonce_size),
        ctypes.string_at(result.digest, 32),
        ctypes.string_at(result.message, result.message_size),
    )


def salt_in(result: Result) -> Salt:
    found = Salt(ctypes.string_at(result.salt, 32), result.address.decode())
    found.factory = result.factory.decode()
    found.deployer = result.deployer.decode()
    found.init_code_hash = ctypes.string_at(result.init_code_hash, 32)
    found.caller = result.caller and result.caller.decode()
    found.chain_id = result.chain_id[0] if result.chain_id else None
    found.call_data = result.call_data and ctypes.string_at(result.call_data, result.call_data_size)
    found.score = result.score or None
    return found
