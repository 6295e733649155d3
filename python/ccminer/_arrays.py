"""Reads the arrays of NumPy, PyTorch and CuPy, and makes arrays of the same kind for their digests.

None of the three is imported here: whoever passes one of their arrays has done that already.
"""

import sys
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ._item_types import check_array_items, is_instance
from ._rows import SLICE_BYTES, AnyArray, Room, Rows, require_matrix


class Framework(NamedTuple):
    module: str
    array_class: str
    slices_of: Callable[[AnyArray], Iterable[Rows]]
    room_for_digests: Callable[[AnyArray, int], Room]  # takes the messages and the size of one digest


def framework_of(messages: object) -> Framework | None:
    for framework in FRAMEWORKS:
        if is_instance(messages, framework.module, framework.array_class):
            return framework
    return None


def numpy_slices(array: AnyArray) -> Iterable[Rows]:
    def rows_in(part: AnyArray) -> Rows:
        return Rows(part.ctypes.data, len(part), part.nbytes, part)

    check_array_items(array, "the array")
    require_matrix(array.ndim)
    if array.flags.c_contiguous:
        return [rows_in(array)]
    step = max(SLICE_BYTES // array[0].nbytes, 1)
    return (rows_in(array[first : first + step].copy("C")) for first in range(0, len(array), step))


def numpy_room(array: AnyArray, digest_size: int) -> Room:
    digests = sys.modules["numpy"].empty((len(array), digest_size), "uint8")
    return Room(digests.ctypes.data, digests)


def torch_slices(tensor: AnyArray) -> Iterable[Rows]:
    torch = sys.modules["torch"]
    require_matrix(tensor.ndim)
    if tensor.layout != torch.strided or tensor.is_quantized or tensor.is_nested:
        raise TypeError("a tensor must be dense, and neither quantized nor nested; convert it to a plain one")
    if not (tensor.is_cuda or tensor.is_cpu):
        raise TypeError(f"the tensor is on {tensor.device}; move it to the CPU or to a CUDA GPU")
    # PyTorch may put off a negation or a conjugation, and then the memory does not hold the values.
    tensor = tensor.resolve_conj().resolve_neg().contiguous()
    gpu = tensor.get_device() if tensor.is_cuda else None
    stream = None if gpu is None else torch.cuda.current_stream(gpu).cuda_stream
    size = tensor.numel() * tensor.element_size()
    return [Rows(tensor.data_ptr(), tensor.shape[0], size, tensor, gpu=gpu, stream=stream)]


def torch_room(tensor: AnyArray, digest_size: int) -> Room:
    digests = tensor.new_empty((tensor.shape[0], digest_size), dtype=sys.modules["torch"].uint8)
    return Room(digests.data_ptr(), digests)


def cupy_slices(array: AnyArray) -> Iterable[Rows]:
    cupy = sys.modules["cupy"]
    check_array_items(array, "the array")
    require_matrix(array.ndim)
    with array.device:
        packed = cupy.ascontiguousarray(array)
        stream = cupy.cuda.get_current_stream().ptr
    return [Rows(packed.data.ptr, len(packed), packed.nbytes, packed, gpu=array.device.id, stream=stream)]


def cupy_room(array: AnyArray, digest_size: int) -> Room:
    with array.device:
        digests = sys.modules["cupy"].empty((len(array), digest_size), "uint8")
    return Room(digests.data.ptr, digests)


FRAMEWORKS = [
    Framework("numpy", "ndarray", numpy_slices, numpy_room),
    Framework("torch", "Tensor", torch_slices, torch_room),
    Framework("cupy", "ndarray", cupy_slices, cupy_room),
]
