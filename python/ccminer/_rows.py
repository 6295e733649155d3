"""The one form in which every kind of input reaches the library."""

import ctypes
from collections.abc import Iterable
from itertools import pairwise, repeat
from typing import Any, NamedTuple, TypeAlias

# An array of a library that need not be installed, so that its types cannot be named.
AnyArray: TypeAlias = Any

# Input that must be copied is copied in slices of about this size, which bounds the memory that it takes.
SLICE_BYTES = 1 << 26


class Rows(NamedTuple):
    """Messages that lie one after another in memory, without gaps."""

    address: int
    length: int  # in rows
    size: int  # in bytes
    owner: object  # keeps the memory alive
    offsets: bytes | None = None  # as in ccminer_batch; None if all rows have one size
    gpu: int | None = None  # None in host memory
    stream: int | None = None  # the current one of PyTorch or CuPy, for their arrays on a GPU

    def sizes(self) -> Iterable[int]:
        """Returns the size of each row."""
        if self.offsets is None:
            return repeat(self.size // max(self.length, 1), self.length)
        return (end - start for start, end in pairwise(memoryview(self.offsets).cast("Q")))


class Room(NamedTuple):
    """Memory for the library to write digests into."""

    address: int
    owner: AnyArray  # keeps the memory alive


def rows_in_bytes(packed: bytes, length: int, offsets: bytes | None = None) -> Rows:
    address = ctypes.c_void_p.from_buffer(ctypes.c_char_p(packed)).value or 0
    return Rows(address, length, len(packed), packed, offsets)


def require_matrix(dimensions: int) -> None:
    if dimensions != 2:
        raise TypeError(
            f"an array needs 2 dimensions, a message in each row, but has {dimensions}; reshape it"
        )
