"""hash_batch on messages in host memory, judged by hashlib."""

import array
import hashlib
import random
from collections.abc import Callable, Iterable
from typing import Any

import numpy
import pytest
from numpy.typing import DTypeLike, NDArray

import ccminer


def sha3(messages: Iterable[Any]) -> list[bytes]:
    return [hashlib.sha3_256(message).digest() for message in messages]


def rows_of(matrix: Iterable[Any]) -> list[bytes]:
    return [row.tobytes() for row in matrix]


def random_matrix(rows: int, columns: int, dtype: DTypeLike) -> NDArray[Any]:
    data = random.Random(1).randbytes(rows * columns * numpy.dtype(dtype).itemsize)
    return numpy.frombuffer(data, dtype).reshape(rows, columns)


@pytest.mark.parametrize("name", ["sha3-256", "sha3_512", " SHA3-256\n"])
def test_messages_of_every_length_agree_with_hashlib(name: str, device: str) -> None:
    source = random.Random(2)
    messages = [source.randbytes(length) for length in [*range(600), 100_000]]
    source.shuffle(messages)
    judge = name.strip().lower().replace("-", "_")
    assert ccminer.hash_batch(name, messages, device) == [hashlib.new(judge, m).digest() for m in messages]


@pytest.mark.parametrize(
    ("name", "message", "start"),
    [
        ("keccak256", b"", "c5d2460186f7233c"),
        ("keccak-512", b"", "0eab42de4c3ceb92"),
        ("blake-256", b"\0", "0ce8d4ef4dd7cd8d"),
    ],
)
def test_the_other_hashes_give_their_published_answers(name: str, message: bytes, start: str) -> None:
    assert ccminer.hash_batch(name, [b"another", message])[1].hex().startswith(start)


def test_input_of_several_slices_keeps_its_order(monkeypatch: pytest.MonkeyPatch, device: str) -> None:
    for module in "_arrays", "_batches":
        monkeypatch.setattr(f"ccminer.{module}.SLICE_BYTES", 10_000)
    messages = [b"%d" % (number * number) for number in range(40_000)]
    assert ccminer.hash_batch("sha3-256", iter(messages), device) == sha3(messages)
    assert ccminer.hash_batch("sha3-256", messages, device) == sha3(messages)
    assert rows_of(ccminer.hash_batch("sha3-256", numpy.array(messages, object), device)) == sha3(messages)
    matrix = random_matrix(10_000, 8, "u8")[:, ::2]
    assert rows_of(ccminer.hash_batch("sha3-256", matrix, device)) == sha3(rows_of(matrix))


LAYOUTS: dict[str, Callable[[Any], Any]] = {
    "packed": lambda matrix: matrix,
    "every other row": lambda matrix: matrix[::2],
    "some columns": lambda matrix: matrix[:, 1:-2:3],
    "reversed": lambda matrix: matrix[::-1, ::-1],
    "transposed": lambda matrix: matrix.T,
    "broadcast": lambda matrix: numpy.broadcast_to(matrix[3], (5, matrix.shape[1])),
    "no rows": lambda matrix: matrix[:0],
    "no columns": lambda matrix: matrix[:, :0],
}


@pytest.mark.parametrize("dtype", ["u1", ">u4", "f8", "c16", "M8[s]", "V5", "u1,<u2"])
def test_a_row_of_any_dtype_and_stride_is_its_bytes(dtype: str, device: str) -> None:
    for name, layout in LAYOUTS.items():
        matrix = layout(random_matrix(37, 19, dtype))
        digests = ccminer.hash_batch("sha3-256", matrix, device)
        assert (digests.shape, digests.dtype) == ((len(matrix), 32), numpy.uint8), name
        assert rows_of(digests) == sha3(rows_of(matrix)), name


def test_a_message_may_be_any_buffer() -> None:
    wide = numpy.arange(12, dtype="u4")
    messages: list[Any] = [
        b"a",
        bytearray(b"bc"),
        memoryview(b"defg")[::2],
        array.array("d", [1.5]),
        wide[::3],
    ]
    assert ccminer.hash_batch("sha3-256", messages) == sha3(memoryview(m).tobytes() for m in messages)


def test_an_array_of_bytes_objects_is_a_sequence() -> None:
    messages = numpy.array([b"a", b"", b"bc\0"], dtype=object)
    assert rows_of(ccminer.hash_batch("sha3-256", messages)) == sha3(messages)


def test_a_memoryview_may_be_the_matrix() -> None:
    matrix: Any = random_matrix(9, 6, "u2")[:, ::2]
    view: Any = memoryview(matrix)
    assert ccminer.hash_batch("sha3-256", view) == sha3(rows_of(matrix))


def test_no_messages_give_no_digests(device: str) -> None:
    assert ccminer.hash_batch("sha3-256", [], device) == []


def test_errors_name_the_remedy() -> None:
    with pytest.raises(ValueError, match="choose one of keccak-256"):
        ccminer.hash_batch("md5", [b""])
    with pytest.raises(ValueError, match="use 'cpu', 'cuda'"):
        ccminer.hash_batch("sha3-256", [b""], "tpu")
    with pytest.raises(ccminer.NoDeviceError, match="CUDA|GPU|driver"):
        ccminer.hash_batch("sha3-256", [b""], f"cuda:{ccminer.gpu_count()}")
    for threads in -1, 100_000, 2**32 + 1:
        with pytest.raises(ccminer.InvalidArgumentError, match="threads"):
            ccminer.hash_batch("sha3-256", [b""], ccminer.Device("cpu", threads))
