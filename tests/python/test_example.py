"""examples/hash_batch.py, on the library that the package has loaded."""

import hashlib
import runpy
from contextlib import closing
from pathlib import Path

import numpy
import pytest

import ccminer  # noqa: F401


def test_the_ctypes_example_reads_wide_rows_and_refuses_objects() -> None:
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/hash_batch.py"))
    matrix = numpy.arange(60, dtype="u4").reshape(5, 12)[:, ::2]
    with closing(example["Hasher"]()) as hasher:
        digests = hasher.hash_messages(example["SHA3_256"], matrix)
        assert digests == [hashlib.sha3_256(row.tobytes()).digest() for row in matrix]
        with pytest.raises(TypeError):
            hasher.hash_messages(example["SHA3_256"], matrix.astype(object))
