"""Proof of work. An algorithm is a value of the program's -a, and a target is an int."""

import ctypes
import threading
from collections.abc import Iterable, Iterator
from typing import Any, overload

from ._batches import bytes_of, digests_of
from ._devices import Device, Function, as_device, buffer_sizes, call
from ._hashing import Array
from ._library import Error, InvalidArgumentError, NonceRange, c_text, c_unsigned, library
from ._rows import Room, Rows

DIGEST_SIZE = 32
MAX_HITS_PER_CALL = 1 << 14


@overload
def hash_headers(algorithm: str, headers: Array, device: Device | str = "cpu") -> Array: ...
@overload
def hash_headers(algorithm: str, headers: Iterable[bytes], device: Device | str = "cpu") -> list[bytes]: ...
def hash_headers(algorithm: str, headers: Any, device: Device | str = "cpu") -> Any:
    """Returns the proof-of-work digest of each header, least significant byte first.

    algorithm: such as "scrypt", "scrypt:2048" or "blakecoin".
    headers: as hash_batch's messages, but in host memory, and all of 80 bytes or all of 84.
    """
    name = c_text(algorithm, "algorithm")
    header_sizes: set[int] = set()

    def hasher(rows: Rows, room: Room) -> None:
        if rows.gpu is not None:
            raise TypeError("headers must be in host memory; copy the array there")
        header_size = rows.size // max(rows.length, 1)
        header_sizes.add(header_size)
        if rows.offsets is not None or len(header_sizes) > 1:
            raise InvalidArgumentError("the headers of one batch must be of one size")
        address = ctypes.c_void_p(rows.address)
        vars(address)["owner"] = rows, room
        call(
            as_device(device),
            library.ccminer_hash_headers,
            name,
            address,
            header_size,
            rows.length,
            room.address,
        )

    return digests_of(headers, "cpu", DIGEST_SIZE, hasher)


def target_from_difficulty(algorithm: str, difficulty: float) -> int:
    """Returns the target of a share at a pool's difficulty, on the scale that the algorithm's pools use."""
    return target_by(
        library.ccminer_target_from_difficulty, c_text(algorithm, "algorithm"), float(difficulty)
    )


def target_from_bits(bits: int) -> int:
    """Returns the target that a header's compact field stands for, such as 0x1e0ffff0."""
    return target_by(library.ccminer_target_from_bits, c_unsigned(bits, 32, "bits"))


def check_share(
    algorithm: str, header: bytes, difficulty: float | None = None, *, target: int | None = None
) -> bool:
    """Returns whether the header meets a pool's difficulty or a target, or with neither, its own bits."""
    header = bytes_of(header, "`header`")
    meets = ctypes.c_int()
    arguments = c_text(algorithm, "algorithm"), header, len(header), bound(algorithm, difficulty, target)
    # Only a scrypt with a larger N than Litecoin's can take long enough for Ctrl-C to matter.
    brief = algorithm == "scrypt" or "scrypt" not in algorithm.lower()
    call(as_device("cpu"), library.ccminer_check_header, *arguments, None, meets, brief=brief)
    return bool(meets)


def scan(
    algorithm: str,
    header: bytes,
    nonces: range = range(1 << 32),
    *,
    difficulty: float | None = None,
    target: int | None = None,
    device: Device | str = "cpu",
    cancel: threading.Event | None = None,
) -> Iterator[int]:
    """Yields, ascending, each of the nonces with which check_share would accept the header.

    Raises CancelledError once `cancel` is set.
    """
    if not isinstance(nonces, range) or nonces.step != 1:
        raise TypeError("`nonces` must be a range with a step of 1")
    # The header is copied now, because its owner may change it before asking for the first hit.
    header = bytes_of(header, "`header`")
    subject = c_text(algorithm, "algorithm"), header, len(header), bound(algorithm, difficulty, target)
    rest = NonceRange(c_unsigned(nonces.start, 64, "nonces.start"), len(nonces))
    return hits_in(rest, subject, as_device(device), cancel)


def hits_in(
    rest: NonceRange, subject: tuple[object, ...], device: Device, cancel: threading.Event | None
) -> Iterator[int]:
    for capacity in buffer_sizes(MAX_HITS_PER_CALL):
        hits = (ctypes.c_uint32 * capacity)()
        found = ctypes.c_size_t()
        try:
            call(device, library.ccminer_scan, *subject, rest, hits, capacity, found, cancel=cancel)
        except Error:
            yield from hits[: found.value]
            raise
        yield from hits[: found.value]
        if rest.count == 0:
            return


def target_by(function: Function, *arguments: object) -> int:
    target = ctypes.create_string_buffer(DIGEST_SIZE)
    call(as_device("cpu"), function, *arguments, target, brief=True)
    return int.from_bytes(target.raw, "little")


def bound(algorithm: str, difficulty: float | None, target: int | None) -> bytes | None:
    """Returns the target as the library takes it, where None means the header's own bits."""
    if difficulty is not None:
        if target is not None:
            raise InvalidArgumentError("give a difficulty or a target, not both")
        target = target_from_difficulty(algorithm, difficulty)
    return None if target is None else c_unsigned(target, 256, "target").to_bytes(DIGEST_SIZE, "little")
