"""Batch hashing, Merkle trees, proof of work and Keccak searches, on the CPU and on CUDA GPUs.

    >>> ccminer.hash_batch("keccak-256", [b"", b"abc"])[1].hex()[:16]
    '4e03657aea45a94f'

Any thread may call any function. Calls release the GIL, and Ctrl-C interrupts them.
"""

from ._devices import Device, gpu_count, release
from ._hashing import hash_batch
from ._library import CancelledError, DeviceError, Error, InvalidArgumentError, NoDeviceError, NoResultError
from ._library import library as _c
from ._merkle import MerkleTree, merkle_tree
from ._pow import check_share, hash_headers, scan, target_from_bits, target_from_difficulty
from ._search import Nonce, Salt, Search, create2, create3, safe, search

__version__: str = _c.ccminer_version().decode()

__all__ = [
    "CancelledError",
    "Device",
    "DeviceError",
    "Error",
    "InvalidArgumentError",
    "MerkleTree",
    "NoDeviceError",
    "NoResultError",
    "Nonce",
    "Salt",
    "Search",
    "check_share",
    "create2",
    "create3",
    "gpu_count",
    "hash_batch",
    "hash_headers",
    "merkle_tree",
    "release",
    "safe",
    "scan",
    "search",
    "target_from_bits",
    "target_from_difficulty",
]
