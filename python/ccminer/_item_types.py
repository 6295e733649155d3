"""Refuses items whose bytes in memory are not the values that their owner sees.

Such bytes could be hashed, but equal values would then give different digests, or digests that no other
program reproduces. Each error says how to get the bytes that were meant.
"""

import ctypes
import re
import sys
from typing import Any, TypeAlias

from ._rows import AnyArray

AnyDtype: TypeAlias = Any

TEXT = "text, which has no bytes until it is encoded; pass [text.encode() for text in texts]"
PADDED_STRINGS = (
    "strings that are padded with zeros to one width; pass its .tolist() to drop the zeros at the end of "
    "each string, or its .view('uint8'), with a message in each row, to hash them too"
)
OBJECTS = "Python objects or other pointers; pass a list of bytes"
LONG_DOUBLES = "long doubles, whose unused bytes may hold anything; convert them to float64"
GAPS = (
    "records whose fields do not follow one another in memory; pass "
    "numpy.lib.recfunctions.repack_fields(array, recurse=True) to hash the fields alone, or the array's "
    ".view('uint8') to hash the records as they lie"
)

# By NumPy's dtype.char.
REFUSED_DTYPES = {
    "U": TEXT,
    "T": TEXT,
    "S": PADDED_STRINGS,
    "O": OBJECTS,
    "g": LONG_DOUBLES,
    "G": LONG_DOUBLES,
}
# By the codes of a buffer's format. Z is a pointer in ctypes, but begins a complex number in NumPy.
REFUSED_FORMATS = {"[uw]": TEXT, "[sp]": PADDED_STRINGS, "[OPz&X]|Z(?![fdg])": OBJECTS, "g": LONG_DOUBLES}


def is_instance(value: object, module: str, class_name: str) -> bool:
    """Does not import the module: whoever has an instance of its class has done that already."""
    return isinstance(value, getattr(sys.modules.get(module), class_name, ()))


def check_array_items(array: AnyArray, name: str) -> None:
    """Checks an array of NumPy or CuPy."""
    check_not_masked(array, name)
    check_dtype(array.dtype, name)


def check_not_masked(array: AnyArray, name: str) -> None:
    if is_instance(array, "numpy.ma", "MaskedArray"):
        raise TypeError(f"{name} has a mask, so its bytes are ambiguous; pass its .filled() or its .data")


def check_dtype(dtype: AnyDtype, name: str) -> None:
    if refusal := REFUSED_DTYPES.get(dtype.char):
        raise TypeError(f"{name} holds {refusal}")
    if dtype.names is None:
        return
    end = 0
    for field_dtype, offset, *_ in map(dtype.fields.get, dtype.names):
        check_dtype(field_dtype.base, name)
        if offset != end:
            raise TypeError(f"{name} holds {GAPS}")
        end += field_dtype.itemsize
    if end != dtype.itemsize:
        raise TypeError(f"{name} holds {GAPS}")


def ctypes_has_gaps(kind: AnyDtype) -> bool:
    """Returns whether the type is a structure of ctypes, or an array of them, with unused bytes inside."""
    if issubclass(kind, ctypes.Array):
        return ctypes_has_gaps(kind._type_)
    if not issubclass(kind, ctypes.Structure):
        return False
    fields = [field[1] for base in kind.__mro__ for field in vars(base).get("_fields_", ())]
    return sum(map(ctypes.sizeof, fields)) != ctypes.sizeof(kind) or any(map(ctypes_has_gaps, fields))


def check_buffer_items(view: memoryview, name: str) -> None:
    if view.format == "B":
        return
    exporter: Any = view.obj
    if is_instance(exporter, "numpy", "ndarray"):
        check_dtype(exporter.dtype, name)
    elif ctypes_has_gaps(type(exporter)):
        raise TypeError(f"{name} holds structures with padding; give them _pack_ = 1, or pass its bytes()")
    codes = "".join(view.format.split(":")[::2])  # the names of fields stand between colons
    for pattern, refusal in REFUSED_FORMATS.items():
        if re.search(pattern, codes):
            raise TypeError(f"{name} holds {refusal}")
