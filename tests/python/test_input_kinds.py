"""An input is hashed as its owner means it, or is a TypeError that says how to convert it."""

import array
import ctypes
import hashlib
import io
import tracemalloc
from collections.abc import Iterable, Iterator
from typing import Any

import numpy
import pytest
from numpy.lib import recfunctions

import ccminer
from ccminer._dlpack import CUDA_MANAGED, Tensor, VersionedTensor, dlpack_rows
from ccminer._rows import AnyArray

MESSAGES = [b"alice", b"", b"bob\0"]
MATRIX = numpy.arange(45, dtype="i4").reshape(9, 5)
RECORDS = numpy.zeros((2, 1), [("id", "u1"), ("secret", "u1"), ("amount", "u4")])


def sha3(messages: Iterable[Any]) -> list[bytes]:
    return [hashlib.sha3_256(message).digest() for message in messages]


def digests(messages: AnyArray, device: str | None = None) -> list[bytes]:
    return [bytes(digest) for digest in ccminer.hash_batch("sha3-256", messages, device)]


def chunks_in_one_buffer(data: bytes, size: int) -> Iterator[memoryview]:
    file, buffer = io.BytesIO(data), bytearray(size)
    while count := file.readinto(buffer):
        yield memoryview(buffer)[:count]


def test_an_iterator_may_reuse_its_buffer() -> None:
    data = numpy.random.default_rng(1).bytes(32 * 4096)
    assert digests(chunks_in_one_buffer(data, 50)) == sha3(chunks_in_one_buffer(data, 50))
    leaves: Any = chunks_in_one_buffer(data, 32)
    rows = numpy.frombuffer(data, "u1").reshape(-1, 32)
    assert ccminer.merkle_tree(leaves, "binary").root == ccminer.merkle_tree(rows, "binary").root


def test_long_messages_are_held_only_a_slice_at_a_time(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("ccminer._batches.SLICE_BYTES", 100_000)
    message = bytes(20_000)
    for messages in (bytes(20_000) for _ in range(200)), [message] * 200, [bytearray(message)] * 200:
        tracemalloc.start()
        try:
            assert digests(messages) == sha3([message]) * 200
            assert tracemalloc.get_traced_memory()[1] < 1_000_000
        finally:
            tracemalloc.stop()


class OldProducer:
    """An array that ccminer knows only through DLPack, of a library from before its version 1."""

    def __init__(self, matrix: AnyArray) -> None:
        self.matrix = matrix

    def __dlpack_device__(self) -> object:
        return self.matrix.__dlpack_device__()

    def __dlpack__(self, stream: int | None = None) -> object:
        return self.matrix.__dlpack__(stream=stream)


new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi)
)


def structure_of(first: type, second: type) -> type[ctypes.Structure]:
    return type("Pair", (ctypes.Structure,), {"_fields_": [("first", first), ("second", second)]})


class ReadOnlyProducer:
    """MATRIX, offered as NumPy 2 offers a read-only array: only to a consumer that asks for version 1."""

    CAPSULE_NAME = b"dltensor_versioned"

    def __init__(self, device_type: int = 1, major: int = 1) -> None:
        self.requests: list[dict[str, object]] = []
        tensor = Tensor(MATRIX.ctypes.data, device_type, 0, 2, 0, 32, 1, (ctypes.c_int64 * 2)(*MATRIX.shape))
        self.exported = VersionedTensor(major, 0, None, None, 1, tensor)

    def __dlpack_device__(self) -> object:
        return self.exported.tensor.device_type, 0

    def __dlpack__(self, max_version: tuple[int, int] = (0, 0), **request: object) -> object:
        if max_version < (1, 0):
            raise BufferError("cannot export a read-only array")
        self.requests.append(request)
        return new_capsule(ctypes.addressof(self.exported), self.CAPSULE_NAME, None)


def test_another_library_is_read_through_either_version_of_dlpack(device: str) -> None:
    assert digests(OldProducer(MATRIX[2:]), device) == sha3(MATRIX[2:])
    assert digests(ReadOnlyProducer(), device) == sha3(MATRIX)


@pytest.mark.skipif(numpy.lib.NumpyVersion(numpy.__version__) < "2.1.0", reason="NumPy is older than 2.1")
def test_a_read_only_array_of_numpy_is_read_through_dlpack() -> None:
    matrix = numpy.frombuffer(MATRIX.tobytes(), "u1").reshape(9, 20)

    class Foreign:
        __dlpack__, __dlpack_device__ = matrix.__dlpack__, matrix.__dlpack_device__

    assert digests(Foreign()) == sha3(MATRIX)


def test_managed_memory_is_read_by_the_device_that_is_named(monkeypatch: pytest.MonkeyPatch) -> None:
    managed = ReadOnlyProducer(CUDA_MANAGED)
    assert digests(managed, "cpu") == sha3(MATRIX)
    assert managed.requests == [{"stream": None, "dl_device": (1, 0)}]

    monkeypatch.setattr("ccminer._dlpack.gpu_count", lambda: 1)
    assert dlpack_rows(managed, None).gpu == 0
    monkeypatch.setattr("ccminer._dlpack.gpu_count", lambda: 2)
    assert dlpack_rows(managed, "cuda:1").gpu == 1
    assert managed.requests[-1] == {"stream": 1}
    with pytest.raises(TypeError, match="name that GPU"):
        digests(managed)


# Each with some words of its remedy.
REFUSED: dict[str, tuple[Any, str]] = {
    "one message": (b"abc", "put it in a list"),
    "one empty message": (b"", "put it in a list"),
    "nothing": (None, "a sequence of bytes"),
    "a set": ({b"abc"}, "pass a list"),
    "a dict": ({b"abc": b"def"}, "pass a list"),
    "text": (["abc"], "encode it"),
    "text late in a list": ([b"abc"] * 20_000 + ["abc"], "encode it"),
    "a missing value": ([b"abc", None], "missing values"),
    "numbers": ([1, 2], "to_bytes"),
    "lists of numbers": ([[1, 2]], "convert it"),
    "numbers of NumPy": (list(numpy.arange(3)), "tobytes"),
    "dates of NumPy": ([numpy.datetime64("2020-01-01")], "tobytes"),
    "a vector": (numpy.zeros(8, "u1"), "reshape it"),
    "three dimensions": (numpy.zeros((2, 2, 2), "u1"), "reshape it"),
    "a vector of text": (numpy.array(["alice", "bob"]), "encode"),
    "a matrix of text": (numpy.array([["alice"], ["bob"]]), "encode"),
    "rows of text": (list(numpy.array([["alice"], ["bob"]])), "encode"),
    "text of NumPy": (list(numpy.array(["alice", "bob"])), "encode"),
    "a view of text": (numpy.array([["alice"], ["bob"]]).data, "encode"),
    "a field of text": (numpy.zeros((2, 1), "u4,2U3"), "encode"),
    "wide characters": ([ctypes.create_unicode_buffer("abc")], "encode"),
    "a vector of padded strings": (numpy.array(MESSAGES), "tolist"),
    "a matrix of padded strings": (numpy.array([[b"alice"], [b"bob"]]), "tolist"),
    "rows of padded strings": (iter(numpy.array([[b"alice"], [b"bob"]])), "tolist"),
    "objects": (numpy.array([[b"a", b"b"]], dtype=object), "a list of bytes"),
    "a row of objects": ([numpy.array([b"a"], dtype=object)], "a list of bytes"),
    "a buffer of objects": ([(ctypes.py_object * 1)(ctypes.py_object(b"a"))], "pointers"),
    "a buffer of C strings": ([(ctypes.c_char_p * 1)(b"a")], "pointers"),
    "a buffer of wide C strings": ([(ctypes.c_wchar_p * 1)("a")], "pointers"),
    "C structures with padding": ([(structure_of(ctypes.c_uint8, ctypes.c_uint32) * 2)()], "_pack_"),
    "long doubles": (numpy.zeros((2, 2), numpy.longdouble), "float64"),
    "records with padding": (numpy.zeros((2, 1), numpy.dtype("u1,u4", align=True)), "repack_fields"),
    "some fields of records": (RECORDS[["id", "amount"]], "repack_fields"),
    "the first fields of records": (RECORDS[["id", "secret"]], "repack_fields"),
    "fields in another order": (RECORDS[["secret", "id", "amount"]], "repack_fields"),
    "a view of some fields": (RECORDS[["id", "amount"]].data, "repack_fields"),
    "a mask": (numpy.eye(2).view(numpy.ma.MaskedArray), "filled"),
    "a mask over bytes": (numpy.array(MESSAGES, object).view(numpy.ma.MaskedArray), "filled"),
    "rows with a mask": (list(numpy.eye(2, dtype="u1").view(numpy.ma.MaskedArray)), "filled"),
    "strides through DLPack": (OldProducer(numpy.zeros((4, 4))[:, ::2]), "contiguous copy"),
    "what DLPack cannot carry": (OldProducer(numpy.zeros((4, 4), ">u4")), "convert it"),
    "a later DLPack": (ReadOnlyProducer(major=2), "version 2"),
    "another maker's GPU": (ReadOnlyProducer(device_type=10), "copy it"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_has_no_clear_bytes_is_a_type_error_with_a_remedy(name: str) -> None:
    messages, remedy = REFUSED[name]
    with pytest.raises(TypeError, match=remedy):
        digests(messages)


def test_the_remedies_work() -> None:
    strings = numpy.array([b"alice", b"bob"])
    assert digests(strings.tolist()) == sha3([b"alice", b"bob"])
    assert digests(strings.view("uint8").reshape(2, -1)) == sha3([b"alice", b"bob\0\0"])
    repack: Any = recfunctions.repack_fields
    assert digests(repack(RECORDS[["amount", "id"]], recurse=True)) == sha3([bytes(5)] * 2)


def test_buffers_of_numbers_and_of_raw_bytes_are_taken() -> None:
    buffers: list[Any] = [
        numpy.bytes_(b"abc"),
        numpy.array([1 + 2j]),
        numpy.zeros(2, [("Objects", "u1"), ("us", ">u2")]),
        ctypes.create_string_buffer(b"abc", 3),
        (structure_of(ctypes.c_uint16, ctypes.c_uint8 * 2) * 2)(),
        array.array("H", [1, 2]),
    ]
    assert digests(buffers) == sha3(buffers)


def test_a_column_of_arrow_is_read_if_it_holds_bytes() -> None:
    arrow = pytest.importorskip("pyarrow")
    column = arrow.array(MESSAGES)
    for same in (
        column,
        column.cast(arrow.large_binary()),
        column.dictionary_encode(),
        arrow.array([b"before", *MESSAGES])[1:],
        arrow.chunked_array([MESSAGES[:1], MESSAGES[1:]]),
        arrow.array([message.decode() for message in MESSAGES]).cast(arrow.binary()),
        list(column),
    ):
        assert digests(same) == sha3(MESSAGES)
    assert digests(arrow.array([b"a\0", b"bc"], arrow.binary(2))) == sha3([b"a\0", b"bc"])

    for refused, remedy in (
        (arrow.array(["alice"]), "pyarrow.binary"),
        (arrow.chunked_array([["alice"]]), "pyarrow.binary"),
        (list(arrow.array(["alice"])), "pyarrow.binary"),
        (arrow.array([b"alice", None]), "missing values"),
        (arrow.array([1, 2]), "to_bytes"),
        (arrow.table({"name": column}), "one column"),
        (arrow.record_batch({"name": column}), "one column"),
    ):
        with pytest.raises(TypeError, match=remedy):
            digests(refused)


def test_a_column_of_pandas_is_read_if_it_holds_bytes() -> None:
    pandas = pytest.importorskip("pandas")
    assert digests(pandas.Series(MESSAGES, index=[2, 0, 1])) == sha3(MESSAGES)
    assert digests(pandas.Series(["é"]).str.encode("utf-8")) == sha3(["é".encode()])

    for refused, remedy in (
        (pandas.Series(["alice"]), "str.encode"),
        (pandas.Series([b"alice", None]), "missing values"),
        (pandas.DataFrame({b"name": MESSAGES}), "one column"),  # iterating it would give the name
    ):
        with pytest.raises(TypeError, match=remedy):
            digests(refused)
