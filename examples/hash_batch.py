#!/usr/bin/env python3
"""Checks a share as a pool would, and hashes a batch of messages, through libccminer and ctypes.

This shows how to call the C library from another language. In Python itself, `import ccminer` is far quicker.
"""

import ctypes
import hashlib
from collections.abc import Sequence
from contextlib import closing
from ctypes import c_char_p, c_int, c_size_t, c_void_p

SHA3_256 = 3  # CCMINER_SHA3_256
POW_DIGEST_SIZE = 32

# The result and the parameters of each function that is used here.
SIGNATURES: dict[str, tuple[type | None, list[type]]] = {
    "ccminer_create": (c_void_p, []),
    "ccminer_destroy": (None, [c_void_p]),
    "ccminer_last_error": (c_char_p, [c_void_p]),
    "ccminer_gpu_count": (c_int, []),
    "ccminer_use_gpu": (c_int, [c_void_p, c_int, c_char_p]),
    "ccminer_digest_size": (c_size_t, [c_int]),
    "ccminer_hash_headers": (c_int, [c_void_p, c_char_p, c_void_p, c_size_t, c_size_t, c_void_p]),
    "ccminer_hash_messages": (c_int, [c_void_p, c_int, c_void_p, c_size_t, c_size_t, c_void_p]),
}

LITECOIN_GENESIS = bytes.fromhex(
    "01000000" + "00" * 32 + "d9ced4ed1130f7b7faad9be25323ffafa33232a17c3edf6cfd97bee6bafbdd97"
    "b9aa8e4ef0ff0f1ecd513f7c"
)


class Hasher:
    """A context on the first GPU, or else on the CPU."""

    def __init__(self) -> None:
        self._library = ctypes.CDLL("libccminer.so.1")
        for name, (result, parameters) in SIGNATURES.items():
            function = getattr(self._library, name)
            function.restype, function.argtypes = result, parameters
        self._context = self._library.ccminer_create()
        if self._context is None:
            raise MemoryError
        if self._library.ccminer_gpu_count() > 0:
            self._check(self._library.ccminer_use_gpu(self._context, 0, None))

    def close(self) -> None:
        self._library.ccminer_destroy(self._context)
        self._context = None

    def hash_headers(self, algorithm: str, headers: Sequence[bytes]) -> list[bytes]:
        return self._batch("ccminer_hash_headers", algorithm.encode(), headers, POW_DIGEST_SIZE)

    def hash_messages(self, kind: int, messages: Sequence[bytes]) -> list[bytes]:
        return self._batch("ccminer_hash_messages", kind, messages, self._library.ccminer_digest_size(kind))

    def _batch(self, name: str, kind: bytes | int, items: Sequence[bytes], digest_size: int) -> list[bytes]:
        views = [memoryview(item) for item in items]
        if any(view.ndim == 0 or view.format == "O" for view in views):
            raise TypeError("the items of a batch must be bytes, or rows of numbers")
        size = views[0].nbytes if views else 0  # len() would count a row's numbers, not its bytes
        if any(view.nbytes != size for view in views):
            raise ValueError("the items of a batch must have one length")
        packed = b"".join(view.tobytes() for view in views)
        output = ctypes.create_string_buffer(len(views) * digest_size)
        function = getattr(self._library, name)
        self._check(function(self._context, kind, packed, size, len(views), output))
        digests = output.raw
        return [digests[start : start + digest_size] for start in range(0, len(digests), digest_size)]

    def _check(self, status: int) -> None:
        if status != 0:
            raise RuntimeError(self._library.ccminer_last_error(self._context).decode(errors="replace"))


def main() -> None:
    with closing(Hasher()) as hasher:
        (digest,) = hasher.hash_headers("scrypt", [LITECOIN_GENESIS])
        difficulty = (0xFFFF << 224) / int.from_bytes(digest, "little")
        print(f"share {digest.hex()} meets pool difficulty {difficulty:.1f}")

        messages = [number.to_bytes(64, "little") for number in range(10_000)]
        digests = hasher.hash_messages(SHA3_256, messages)
        agreed = sum(hashlib.sha3_256(m).digest() == d for m, d in zip(messages, digests, strict=True))
        print(f"{agreed} of {len(messages)} SHA3-256 digests agree with hashlib")


if __name__ == "__main__":
    main()
