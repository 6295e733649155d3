"""Declares the functions of lib/ccminer.h to ctypes, which releases the GIL for the length of each call."""

import ctypes
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_uint, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import SupportsIndex


class Error(Exception):
    """A call of the library failed. The text names the cause and the remedy."""


class InvalidArgumentError(Error, ValueError):
    """An unknown name, a bad size or range, or the like."""


class NoDeviceError(Error):
    """There is no such GPU, no driver, or the package was built without CUDA."""


class DeviceError(Error):
    """The device lacks the memory, failed, or gave a wrong result."""


class CancelledError(Error):
    """The call's `cancel` event was set."""


class NoResultError(Error, StopIteration):
    """A search is over, and the text says why. It ends a for loop as any StopIteration does."""


# The exception for each ccminer_status, and the values of ccminer_completion.
ERRORS = {1: InvalidArgumentError, 2: NoDeviceError, 3: DeviceError, 4: DeviceError, 6: CancelledError}
WAIT, ASYNC = 0, 1


class Batch(ctypes.Structure):
    _fields_ = [("bytes", c_void_p), ("size", c_size_t), ("offsets", c_char_p), ("count", c_size_t)]


class NonceRange(ctypes.Structure):
    _fields_ = [("first", c_uint64), ("count", c_uint64)]


class Option(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("value", c_char_p)]


class Result(ctypes.Structure):
    _fields_ = [
        ("message", c_void_p),
        ("message_size", c_size_t),
        ("nonce", c_void_p),
        ("nonce_size", c_size_t),
        ("digest", c_void_p),
        ("salt", c_void_p),
        ("address", c_char_p),
        ("score", c_uint),
        ("factory", c_char_p),
        ("deployer", c_char_p),
        ("init_code_hash", c_void_p),
        ("caller", c_char_p),
        ("chain_id", POINTER(c_uint64)),
        ("call_data", c_void_p),
        ("call_data_size", c_size_t),
    ]


library = ctypes.CDLL(str(Path(__file__).with_name("libccminer.so.1")))


def declare(name: str, result: type | None, *parameters: type) -> None:
    function = getattr(library, name)
    function.restype, function.argtypes = result, parameters


def declare_on_context(name: str, *parameters: type) -> None:
    """Declares a function that takes a context first, and returns a status."""
    declare(name, c_int, c_void_p, *parameters)


declare("ccminer_version", c_char_p)
declare("ccminer_gpu_count", c_int)
declare("ccminer_digest_size", c_size_t, c_int)
declare("ccminer_create", c_void_p)
declare("ccminer_destroy", None, c_void_p)
declare("ccminer_last_error", c_char_p, c_void_p)
declare("ccminer_cancel", None, c_void_p)
declare("ccminer_resume", None, c_void_p)
declare_on_context("ccminer_use_cpu", c_uint)
declare_on_context("ccminer_use_gpu", c_int, c_char_p)
declare_on_context("ccminer_hash_batch", c_int, POINTER(Batch), c_void_p, c_void_p, c_int)
declare_on_context(
    "ccminer_merkle_tree_create", c_int, c_int, c_void_p, c_size_t, c_void_p, POINTER(c_void_p)
)
declare_on_context("ccminer_merkle_tree_proof", c_void_p, c_size_t, c_void_p, c_size_t, POINTER(c_size_t))
declare("ccminer_merkle_tree_root", c_void_p, c_void_p)
declare("ccminer_merkle_tree_destroy", None, c_void_p)
declare_on_context("ccminer_hash_headers", c_char_p, c_void_p, c_size_t, c_size_t, c_void_p)
declare_on_context("ccminer_target_from_difficulty", c_char_p, c_double, c_void_p)
declare_on_context("ccminer_target_from_bits", c_uint32, c_void_p)
declare_on_context("ccminer_check_header", c_char_p, c_void_p, c_size_t, c_void_p, c_void_p, POINTER(c_int))
declare_on_context(
    "ccminer_scan",
    *(c_char_p, c_void_p, c_size_t, c_void_p),
    *(POINTER(NonceRange), POINTER(c_uint32), c_size_t, POINTER(c_size_t)),
)
declare_on_context("ccminer_search_create", c_char_p, POINTER(Option), c_size_t, POINTER(c_void_p))
declare_on_context("ccminer_search_next_within", c_void_p, c_double, POINTER(POINTER(Result)))
declare("ccminer_search_option", Option, c_size_t)
declare("ccminer_search_ending", c_char_p, c_void_p)
declare("ccminer_search_hashes", c_uint64, c_void_p)
declare("ccminer_search_destroy", None, c_void_p)


def c_text(text: str, name: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"`{name}` must be a str, not {type(text).__name__}")
    if "\0" in text:
        raise InvalidArgumentError(f"`{name}` must not hold a NUL character")
    return text.encode()


def c_unsigned(number: object, bits: int, name: str) -> int:
    """Refuses a number that does not fit in so many bits, which ctypes would silently truncate."""
    if not isinstance(number, SupportsIndex):
        raise TypeError(f"`{name}` must be an int, not {type(number).__name__}")
    if not 0 <= number.__index__() < 1 << bits:
        raise InvalidArgumentError(f"`{name}` must be from 0 to 2^{bits} - 1, not {number}")
    return number.__index__()
