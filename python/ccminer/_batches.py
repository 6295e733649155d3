"""Reads each kind of input as rows of bytes, and returns its digests in the same kind.

An input is hashed as its owner means it, or else it is a TypeError that says how to convert it.
"""

import ctypes
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from itertools import accumulate
from typing import Any

from ._arrays import framework_of
from ._devices import Device
from ._dlpack import dlpack_rows
from ._item_types import PADDED_STRINGS, check_array_items, check_buffer_items, check_not_masked, is_instance
from ._rows import SLICE_BYTES, AnyArray, Room, Rows, rows_in_bytes

# Packing reads each message several times, so a slice of short ones should fit in a core's own cache.
SLICE_MESSAGES = 1 << 11

# Writes the digests of the rows into the room.
Hasher = Callable[[Rows, Room], None]


def digests_of(
    messages: object, device: Device | str | None, digest_size: int, hasher: Hasher
) -> AnyArray | list[bytes]:
    slices = slices_of(messages, device)
    if framework := framework_of(messages):
        address, array = framework.room_for_digests(messages, digest_size)
        for rows in slices:
            hasher(rows, Room(address, array))
            address += rows.length * digest_size
        return array
    # DLPack has no way to make an array, so the digests of another library's array are a list too.
    digests: list[bytes] = []
    for rows in slices:
        buffer = ctypes.create_string_buffer(rows.length * digest_size)
        hasher(rows, Room(ctypes.addressof(buffer), buffer))
        digests += struct.unpack(f"{digest_size}s" * rows.length, buffer)
    return digests


def slices_of(messages: AnyArray, device: Device | str | None) -> Iterable[Rows]:
    """Returns the messages in one piece if they lie that way, and otherwise copies them a slice at a time.

    Only messages in host memory ever come in more than one slice.
    """
    if type(messages) in (list, tuple):
        return slices_of_list(messages)
    if framework := framework_of(messages):
        if messages.ndim != 1 or not is_instance(messages, "numpy", "ndarray") or messages.dtype != object:
            return framework.slices_of(messages)
        check_not_masked(messages, "the array")
        return slices_of_iterable(messages)
    # An Arrow array offers DLPack, but only for a column of numbers.
    if hasattr(messages, "__dlpack__") and not is_instance(messages, "pyarrow", "Array"):
        return [dlpack_rows(messages, device)]
    if isinstance(messages, memoryview) and messages.ndim == 2:
        return [rows_in_bytes(bytes_of(messages, "the array"), len(messages))]
    check_iterable(messages)
    return slices_of_iterable(messages)


def check_iterable(messages: object) -> None:
    """Refuses an object whose iteration would not give its messages, whole and in order."""
    kind = type(messages).__name__
    if isinstance(messages, bytes | bytearray | memoryview | str):
        raise TypeError(f"expected many messages, not one {kind}; put it in a list")
    if isinstance(messages, Mapping | Set):
        raise TypeError(f"expected messages in order, not a {kind}; pass a list of those that you mean")
    if hasattr(messages, "columns"):
        raise TypeError(
            f"a {kind} is a table; pass one column of bytes, or a 2-D array with a message in each row"
        )
    if not isinstance(messages, Iterable):
        raise TypeError(f"expected a 2-D array or a sequence of bytes, not {kind}")
    if getattr(getattr(messages, "dtype", None), "kind", None) == "S":
        raise TypeError(f"the {kind} is a NumPy array inside, and that array holds {PADDED_STRINGS}")


def slices_of_list(messages: list[Any] | tuple[Any, ...]) -> Iterator[Rows]:
    """Gives what slices_of_iterable does, but faster: its loops over bytes run inside Python's built-ins."""
    for first in range(0, len(messages), SLICE_MESSAGES):
        part = messages[first : first + SLICE_MESSAGES]
        if set(map(type, part)) == {bytes} and max(sizes := set(map(len, part))) * len(part) <= SLICE_BYTES:
            yield packed(part, sizes)
        else:
            yield from slices_of_iterable(part)


def slices_of_iterable(messages: Iterable[Any]) -> Iterator[Rows]:
    """Copies each message before it asks for the next, because an iterator may reuse one buffer for all."""
    part: list[bytes] = []
    size = 0
    for message in messages:
        if type(message) is not bytes:
            message = bytes_of(message, "a message")
        part.append(message)
        size += len(message)
        if size >= SLICE_BYTES or len(part) == SLICE_MESSAGES:
            yield packed(part, set(map(len, part)))
            part, size = [], 0
    if part:
        yield packed(part, set(map(len, part)))


def packed(messages: list[bytes] | tuple[bytes, ...], distinct_sizes: set[int]) -> Rows:
    offsets = None
    if len(distinct_sizes) > 1:
        offsets = struct.pack(f"{len(messages) + 1}Q", *accumulate(map(len, messages), initial=0))
    return rows_in_bytes(b"".join(messages), len(messages), offsets)


def bytes_of(item: AnyArray, name: str) -> bytes:
    """Returns a copy of all the bytes of a buffer, whatever the width of its items."""
    if not isinstance(item, bytes | bytearray | memoryview):
        if is_instance(item, "numpy", "ndarray"):
            check_array_items(item, name)
        elif is_instance(item, "pyarrow", "Scalar"):
            item = item.as_py()  # Arrow offers the bytes of its text too, which str rightly does not
        elif is_instance(item, "numpy", "generic"):
            raise not_bytes(item, name)
    try:
        view = memoryview(item)
    except (TypeError, ValueError):
        raise not_bytes(item, name) from None
    if view.ndim == 0:
        raise not_bytes(item, name)
    check_buffer_items(view, name)
    return view.tobytes()


def not_bytes(item: object, name: str) -> TypeError:
    if isinstance(item, str):
        remedy = (
            "encode it, or use bytes.fromhex if it is hex. A whole column is encoded by .str.encode('utf-8') "
            "in pandas, and by .cast(pyarrow.binary()) in Arrow"
        )
    elif item is None:
        remedy = "drop the missing values, or fill them in"
    elif hasattr(item, "tobytes"):
        remedy = "pass its .tobytes() if those are the bytes that you mean"
    else:
        remedy = "convert it first, for example with int.to_bytes or struct.pack"
    return TypeError(f"{name} must be bytes, not {type(item).__name__}; {remedy}")
