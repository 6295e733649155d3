"""Reads where an array lies, from DLPack's description of it: https://dmlc.github.io/dlpack/latest/"""

import ctypes
from ctypes import POINTER, c_char_p, c_int32, c_int64, c_uint8, c_uint16, c_uint64, c_void_p, py_object
from typing import Any, NamedTuple, TypeAlias

# An array of a library that need not be installed, so that its types cannot be named.
AnyArray: TypeAlias = Any

# By DLDeviceType.
HOST_MEMORY = {1, 3}  # kDLCPU, kDLCUDAHost
GPU_MEMORY = {2, 13}  # kDLCUDA, kDLCUDAManaged

# Values of __dlpack__'s `stream`.
DEFAULT_STREAM = 1  # the array's library makes CUDA's default stream wait for the array
SAME_STREAM = -1  # nothing waits, since we use the stream that the library is using


class Tensor(ctypes.Structure):
    """DLTensor, which is the first member of what a capsule points to."""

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


capsule_pointer = ctypes.PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))


class Rows(NamedTuple):
    """Rows of bytes without gaps."""

    address: int
    length: int  # in rows
    size: int  # in bytes
    gpu: int | None  # None in host memory
    owner: object  # keeps the memory alive


def exported_rows(array: AnyArray, stream: int | None) -> Rows:
    try:
        return rows_in(array.__dlpack__(stream=stream))
    except (BufferError, RuntimeError) as error:
        raise TypeError(f"cannot read this {type(array).__name__}: {error}") from error


def rows_in(capsule: object) -> Rows:
    tensor = Tensor.from_address(capsule_pointer(capsule, b"dltensor"))

    on_gpu = tensor.device_type in GPU_MEMORY
    if not on_gpu and tensor.device_type not in HOST_MEMORY:
        raise TypeError("the array is neither in host memory nor on a CUDA GPU; copy it to one of them")
    require_matrix(tensor.ndim)
    item_size, odd_bits = divmod(tensor.bits * tensor.lanes, 8)
    if odd_bits:
        raise TypeError("the array's items are not whole bytes; view it as uint8")
    rows, columns = tensor.shape[:2]
    if tensor.strides and rows * columns > 0:
        row_stride, column_stride = tensor.strides[:2]
        if (rows > 1 and row_stride != columns) or (columns > 1 and column_stride != 1):
            raise TypeError("the array is not contiguous; pass a contiguous copy")

    address = (tensor.data or 0) + tensor.byte_offset
    return Rows(address, rows, rows * columns * item_size, tensor.device_id if on_gpu else None, capsule)


def require_matrix(dimensions: int) -> None:
    if dimensions != 2:
        raise TypeError(
            f"an array needs 2 dimensions, a message in each row, but has {dimensions}; reshape it"
        )
