"""Batches of messages."""

import struct
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Protocol, TypeVar, overload

from ._batches import Work, digests_of
from ._devices import Device, as_device, call
from ._library import ASYNC, WAIT, Batch, InvalidArgumentError, c_text, library

# The values of ccminer_hash.
HASHES = {"keccak-256": 1, "keccak-512": 2, "sha3-256": 3, "sha3-512": 4, "blake-256": 5}

# One thread hashes this much in a tenth of a second or so.
BRIEF_BYTES = 1 << 26


class SupportsDLPack(Protocol):
    def __dlpack_device__(self) -> object: ...


Array = TypeVar("Array", bound=SupportsDLPack)


@lru_cache
def hash_named(name: str) -> tuple[int, int]:
    """Its ccminer_hash and the size of its digests."""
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
    """The digest of each message.

    hash: "keccak-256", "keccak-512", "sha3-256", "sha3-512" or "blake-256". Keccak has the original
        padding, as in Ethereum.
    messages: a sequence of bytes of any lengths, which gives a list of bytes; or a 2-D array of NumPy,
        PyTorch or CuPy with any dtype and strides, which gives one of uint8, of the same kind and in the same
        place. A row's bytes are its message. Work on a GPU's array is queued on its library's current stream.
    device: by default, where the messages are.
    """
    kind, digest_size = hash_named(hash)

    def hasher(work: Work) -> None:
        rows = work.messages
        place = device_for(rows.gpu, device)
        offsets = None if work.offsets is None else struct.pack(f"{len(work.offsets)}Q", *work.offsets)
        batch = Batch(rows.address, rows.size, offsets, rows.length)
        batch.owner = work
        queued = work.stream is not None
        # A GPU's call sets its thread's current CUDA device, so it is made on the caller's only if the
        # array's library is there to put that back.
        brief = queued or (place.gpu is None and rows.size + work.digests.size <= BRIEF_BYTES)
        completion = ASYNC if queued else WAIT
        arguments = kind, batch, work.digests.address, work.stream, completion
        call(place, library.ccminer_hash_batch, *arguments, brief=brief)

    return digests_of(messages, digest_size, hasher)


@lru_cache
def device_for(gpu: int | None, asked: Device | str | None) -> Device:
    """The device for messages that lie on `gpu`, or in host memory."""
    home = "cpu" if gpu is None else f"cuda:{gpu}"
    if gpu is None or asked not in ("cuda", "gpu"):  # without an index, they mean the array's own
        device = as_device(home if asked is None else asked)
        if gpu in (None, device.gpu):
            return device
        raise InvalidArgumentError(f"the array is on {home}; leave out `device`, or move it to {device.name}")
    return as_device(home)
