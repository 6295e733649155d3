"""Reads an array of any other library through DLPack: https://dmlc.github.io/dlpack/latest/"""

import ctypes
from ctypes import (
    POINTER,
    c_char_p,
    c_int32,
    c_int64,
    c_uint8,
    c_uint16,
    c_uint32,
    c_uint64,
    c_void_p,
    py_object,
)

from ._devices import Device, as_device, gpu_count, names_any_gpu
from ._rows import AnyArray, Rows, require_matrix

VERSION = 1, 0

# Values of DLDeviceType.
CPU, CUDA, CUDA_HOST, CUDA_MANAGED = 1, 2, 3, 13

# With this `stream`, the array's library makes CUDA's default stream wait until the array is written.
DEFAULT_STREAM = 1


class Tensor(ctypes.Structure):
    """DLTensor. Before version 1, a capsule points straight at one."""

    _fields_ = [
        ("data", c_void_p),
        ("device_type", c_int32),
        ("device_id", c_int32),
        ("ndim", c_int32),
        ("type_code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("byte_offset", c_uint64),
    ]


class VersionedTensor(ctypes.Structure):
    """DLManagedTensorVersioned."""

    _fields_ = [
        ("major", c_uint32),
        ("minor", c_uint32),
        ("manager", c_void_p),
        ("deleter", c_void_p),
        ("flags", c_uint64),
        ("tensor", Tensor),
    ]


capsule_name = ctypes.PYFUNCTYPE(c_char_p, py_object)(("PyCapsule_GetName", ctypes.pythonapi))
capsule_pointer = ctypes.PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))


def dlpack_rows(array: AnyArray, device: Device | str | None) -> Rows:
    """`device` is the one that the caller asked for, which matters only for managed memory."""
    device_type, device_id = array.__dlpack_device__()
    if device_type not in (CPU, CUDA, CUDA_HOST, CUDA_MANAGED):
        raise TypeError("the array is neither in host memory nor on a CUDA GPU; copy it to one of them")
    gpu = gpu_for_managed_memory(device) if device_type == CUDA_MANAGED else None
    if device_type == CUDA:
        gpu = device_id

    request: dict[str, object] = {"stream": None if gpu is None else DEFAULT_STREAM}
    if device_type == CUDA_MANAGED and gpu is None:
        request["dl_device"] = CPU, 0  # makes the array's library wait until the GPU has written it
    try:
        capsule = export(array, request)
    except (BufferError, RuntimeError, TypeError, ValueError) as error:
        raise TypeError(
            f"cannot read this {type(array).__name__} ({error}); convert it to a NumPy array"
        ) from error
    return rows_in(capsule)._replace(gpu=gpu)


def gpu_for_managed_memory(asked: Device | str | None) -> int | None:
    """Returns the GPU that is to read it, or None for the CPU.

    Every device can read managed memory, and DLPack calls its device 0 whichever GPU is writing it.
    """
    if asked is not None and not names_any_gpu(asked):
        return as_device(asked).gpu
    gpus = gpu_count()
    if gpus > 1:
        raise TypeError(
            "the array is in managed memory, and DLPack does not say which GPU writes it; "
            "name that GPU, as in device='cuda:1'"
        )
    return None if asked is None and gpus == 0 else 0


def export(array: AnyArray, request: dict[str, object]) -> object:
    try:
        return array.__dlpack__(**request, max_version=VERSION)  # only version 1 can carry a read-only array
    except TypeError:  # the array's library is older than that keyword
        return array.__dlpack__(**request)


def tensor_in(capsule: object) -> Tensor:
    if capsule_name(capsule) == b"dltensor":
        return Tensor.from_address(capsule_pointer(capsule, b"dltensor"))
    versioned = VersionedTensor.from_address(capsule_pointer(capsule, b"dltensor_versioned"))
    if versioned.major != VERSION[0]:
        raise TypeError(f"cannot read version {versioned.major} of DLPack; convert the array to one of NumPy")
    tensor: Tensor = versioned.tensor
    return tensor


def rows_in(capsule: object) -> Rows:
    tensor = tensor_in(capsule)
    require_matrix(tensor.ndim)
    item_size, odd_bits = divmod(tensor.bits * tensor.lanes, 8)
    if odd_bits:
        raise TypeError("the array's items are not whole bytes; view it as uint8")
    rows, columns = tensor.shape[:2]
    if tensor.strides and rows * columns > 0:
        row_stride, column_stride = tensor.strides[:2]
        if (rows > 1 and row_stride != columns) or (columns > 1 and column_stride != 1):
            raise TypeError("the array is not contiguous; pass a contiguous copy")
    return Rows((tensor.data or 0) + tensor.byte_offset, rows, rows * columns * item_size, capsule)
