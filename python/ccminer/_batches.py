"""Lays out each kind of input for the library, and returns the digests in the same kind.

NumPy, PyTorch and CuPy are never imported here: whoever passes one of their arrays has done that.
"""

import ctypes
import struct
import sys
from collections.abc import Callable, Iterable, Mapping, Set
from itertools import accumulate, islice
from types import ModuleType
from typing import Any, NamedTuple

from ._dlpack import (
    DEFAULT_STREAM,
    GPU_MEMORY,
    SAME_STREAM,
    AnyArray,
    Rows,
    exported_rows,
    require_matrix,
    rows_in,
)

# Input that must be copied goes a slice at a time. Packing reads each message three times, so a slice of
# short ones should fit in a core's own cache.
SLICE_MESSAGES = 1 << 11
SLICE_BYTES = 1 << 26


class Buffer(NamedTuple):
    address: int
    size: int
    owner: object  # keeps the memory alive


class Work(NamedTuple):
    """One call's worth of messages, and room for their digests."""

    messages: Rows
    digests: Buffer
    offsets: list[int] | None = None  # of each message and of the end; None if all have one length
    stream: int | None = None  # the work need only be queued on it; None if it must be done on return


Hasher = Callable[[Work], None]


def digests_of(messages: object, digest_size: int, hasher: Hasher) -> AnyArray | list[bytes]:
    for name, array_type, digests_of_array in FRAMEWORKS:
        framework = sys.modules.get(name)
        if framework and isinstance(messages, getattr(framework, array_type)):
            return digests_of_array(framework, messages, digest_size, hasher)
    if hasattr(messages, "__dlpack__"):
        return digests_of_dlpack(messages, digest_size, hasher)
    if isinstance(messages, memoryview) and messages.ndim == 2:
        return list(
            digests_of_packed(bytes_of(messages, "the array"), len(messages), None, digest_size, hasher)
        )
    if isinstance(messages, bytes | bytearray | memoryview | str):
        raise TypeError(f"expected many messages, not one {type(messages).__name__}; put it in a list")
    if isinstance(messages, Mapping | Set) or not isinstance(messages, Iterable):
        raise TypeError(f"expected a 2-D array or a sequence of bytes, not {type(messages).__name__}")
    return digests_of_sequence(messages, digest_size, hasher)


def bytes_of(item: object, name: str) -> bytes:
    """All the bytes of a buffer, whatever the width of its items."""
    try:
        view = memoryview(item)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        remedy = "; encode it, or use bytes.fromhex" if isinstance(item, str) else ""
        raise TypeError(f"{name} must be bytes, not {type(item).__name__}{remedy}") from None
    # The name of a field stands between colons; "O" anywhere else is the address of a Python object.
    if "O" in "".join(view.format.split(":")[::2]):
        raise TypeError(f"{name} holds Python objects, not bytes")
    if view.ndim == 0:
        raise TypeError(f"{name} must be bytes, not a single {type(item).__name__}")
    return view.tobytes()


def digests_of_sequence(messages: Iterable[Any], digest_size: int, hasher: Hasher) -> list[bytes]:
    digests: list[bytes] = []
    rest = iter(messages)
    while part := list(islice(rest, SLICE_MESSAGES)):
        # These loops run inside the interpreter's built-ins; one written in Python would outlast the hashing.
        if set(map(type, part)) != {bytes}:
            part = [bytes_of(message, "a message") for message in part]
        digests += digests_of_bytes(part, digest_size, hasher)
    return digests


def digests_of_bytes(messages: list[bytes], digest_size: int, hasher: Hasher) -> tuple[bytes, ...]:
    offsets = list(accumulate(map(len, messages), initial=0))
    if offsets[-1] > SLICE_BYTES and (half := len(messages) // 2):
        first, second = messages[:half], messages[half:]
        return digests_of_bytes(first, digest_size, hasher) + digests_of_bytes(second, digest_size, hasher)
    return digests_of_packed(b"".join(messages), len(messages), offsets, digest_size, hasher)


def digests_of_packed(
    packed: bytes, count: int, offsets: list[int] | None, digest_size: int, hasher: Hasher
) -> tuple[bytes, ...]:
    address = ctypes.c_void_p.from_buffer(ctypes.c_char_p(packed)).value or 0
    return separate_digests(Rows(address, count, len(packed), None, packed), offsets, digest_size, hasher)


def separate_digests(
    messages: Rows, offsets: list[int] | None, digest_size: int, hasher: Hasher
) -> tuple[bytes, ...]:
    room = ctypes.create_string_buffer(messages.length * digest_size)
    hasher(Work(messages, Buffer(ctypes.addressof(room), len(room), room), offsets))
    return struct.unpack(f"{digest_size}s" * messages.length, room)


def digests_of_dlpack(array: AnyArray, digest_size: int, hasher: Hasher) -> list[bytes]:
    """DLPack has no way to make an array, so for a library that is unknown here the digests are a list."""
    on_gpu = array.__dlpack_device__()[0] in GPU_MEMORY
    rows = exported_rows(array, DEFAULT_STREAM if on_gpu else None)
    return list(separate_digests(rows, None, digest_size, hasher))


def digests_of_numpy(numpy: ModuleType, array: AnyArray, digest_size: int, hasher: Hasher) -> AnyArray:
    def hash_into(room: AnyArray, part: AnyArray) -> None:
        rows = Rows(part.ctypes.data, len(part), part.nbytes, None, part)
        hasher(Work(rows, Buffer(room.ctypes.data, room.nbytes, room)))

    if hasattr(array, "mask"):
        raise TypeError("a masked array's bytes are ambiguous; pass its .filled() or its .data")
    if array.dtype == object and array.ndim == 1:
        listed = bytearray().join(digests_of_sequence(array, digest_size, hasher))
        return numpy.frombuffer(listed, numpy.uint8).reshape(len(array), digest_size)
    require_matrix(array.ndim)
    if array.dtype.hasobject:
        raise TypeError("the array holds Python objects, not bytes; pass a list of bytes")

    digests = numpy.empty((len(array), digest_size), numpy.uint8)
    if array.flags.c_contiguous:
        hash_into(digests, array)
        return digests
    # A copy of a structured dtype would leave out the padding between its fields.
    items = array.view(f"V{array.itemsize}") if array.dtype.fields else array
    step = max(SLICE_BYTES // array[0].nbytes, 1)
    for first in range(0, len(array), step):
        part = slice(first, first + step)
        hash_into(digests[part], numpy.ascontiguousarray(items[part]))
    return digests


def digests_of_torch(torch: ModuleType, tensor: AnyArray, digest_size: int, hasher: Hasher) -> AnyArray:
    require_matrix(tensor.ndim)
    if tensor.layout != torch.strided or tensor.is_quantized or not (tensor.is_cuda or tensor.is_cpu):
        raise TypeError("a tensor must be dense, not quantized, and on the CPU or a CUDA GPU")
    # PyTorch may put off a negation or a conjugation, and then the memory does not hold the values.
    tensor = tensor.detach().resolve_conj().resolve_neg().contiguous()
    digests = tensor.new_empty((tensor.shape[0], digest_size), dtype=torch.uint8)
    room = Buffer(digests.data_ptr(), digests.numel(), digests)
    rows = rows_in(torch.utils.dlpack.to_dlpack(tensor))  # quicker than __dlpack__, which minds streams
    if rows.gpu is None:
        hasher(Work(rows, room))
        return digests
    with torch.cuda.device(rows.gpu):
        hasher(Work(rows, room, stream=torch.cuda.current_stream(rows.gpu).cuda_stream))
    return digests


def digests_of_cupy(cupy: ModuleType, array: AnyArray, digest_size: int, hasher: Hasher) -> AnyArray:
    require_matrix(array.ndim)
    with array.device:
        messages = exported_rows(cupy.ascontiguousarray(array), SAME_STREAM)
        digests = cupy.empty((len(array), digest_size), cupy.uint8)
        room = Buffer(digests.data.ptr, digests.nbytes, digests)
        hasher(Work(messages, room, stream=cupy.cuda.get_current_stream().ptr))
    return digests


FRAMEWORKS = [
    ("numpy", "ndarray", digests_of_numpy),
    ("torch", "Tensor", digests_of_torch),
    ("cupy", "ndarray", digests_of_cupy),
]
