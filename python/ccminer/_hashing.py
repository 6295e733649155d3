"""Batches of messages."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Protocol, TypeVar, overload

from ._batches import digests_of
from ._devices import Device, call, device_for
from ._library import ASYNC, WAIT, Batch, InvalidArgumentError, c_text, library
from ._rows import Room, Rows

# The values of ccminer_hash.
HASHES = {"keccak-256": 1, "keccak-512": 2, "sha3-256": 3, "sha3-512": 4, "blake-256": 5}

# One thread hashes this much in a tenth of a second or so.
BRIEF_BYTES = 1 << 26


class SupportsDLPack(Protocol):
    def __dlpack_device__(self) -> object: ...


Array = TypeVar("Array", bound=SupportsDLPack)


@lru_cache
def hash_named(name: str) -> tuple[int, int]:
    """Returns its ccminer_hash and the size of its digests."""
    spelling = c_text(name, "hash").decode().strip().lower().replace("-", "").replace("_", "")
    for known, kind in HASHES.items():
        if spelling == known.replace("-", ""):
            return kind, library.ccminer_digest_size(kind)
    raise InvalidArgumentError(f"unknown hash {name!r}; choose one of {', '.join(HASHES)}")


@overload
def hash_batch(hash: str, messages: Array, device: Device | str | None = None) -> Array: ...
@overload
def hash_batch(hash: str, messages: Iterable[bytes], device: Device | str | None = None) -> list[bytes]: ...
def hash_batch(hash: str, messages: Any, device: Device | str | None = None) -> Any:
    """Returns the digest of each message.

    hash: "keccak-256", "keccak-512", "sha3-256", "sha3-512" or "blake-256". Keccak has the original
        padding, as in Ethereum.
    messages: either a sequence, an iterator or a column of bytes of any lengths, which gives a list of bytes,
        or a 2-D array of numbers with a message in each row. An array of NumPy, PyTorch or CuPy may have any
        strides, and gives an array of uint8 of the same kind and in the same place. Work on a GPU's array is
        queued on its library's current stream. Text is a TypeError until you encode it.
    device: by default, where the messages are.
    """
    kind, digest_size = hash_named(hash)

    def hasher(rows: Rows, room: Room) -> None:
        place = device_for(rows.gpu, device)
        batch = Batch(rows.address, rows.size, rows.offsets, rows.length)
        batch.owner = rows, room
        arguments = kind, batch, room.address, rows.stream, WAIT if rows.stream is None else ASYNC
        brief = is_brief(rows, place, rows.size + rows.length * digest_size)
        call(place, library.ccminer_hash_batch, *arguments, brief=brief)

    return digests_of(messages, device, digest_size, hasher)


def is_brief(rows: Rows, place: Device, bytes_of_work: int) -> bool:
    """Returns whether a call that hashes the rows may be made on the caller's own thread.

    On a GPU it may if the rows come with a stream, since the work is then only queued or done in a moment.
    """
    return rows.stream is not None if place.gpu is not None else bytes_of_work <= BRIEF_BYTES
