"""Merkle trees."""

import ctypes
import struct
from collections.abc import Iterable

from ._batches import slices_of
from ._devices import Device, as_device, call, device_for
from ._hashing import SupportsDLPack, hash_named, is_brief
from ._library import InvalidArgumentError, c_text, c_unsigned, library
from ._rows import Rows, rows_in_bytes

# The values of ccminer_merkle_layout, and the header's two sizes.
LAYOUTS = {"binary": 1, "openzeppelin": 2}
NODE_SIZE = 32
MAX_PROOF_NODES = 64


class TreeHandle(ctypes.c_void_p):
    """Owns a ccminer_merkle_tree."""

    _destroy = library.ccminer_merkle_tree_destroy  # the module's names may be gone when Python exits

    def __del__(self) -> None:
        self._destroy(self)


class MerkleTree:
    """A tree that merkle_tree() has built. Its len() is the number of its leaves."""

    def __init__(self, handle: TreeHandle, leaf_count: int, is_on_gpu: bool) -> None:
        self._handle = handle
        self._leaf_count = leaf_count
        self._is_on_gpu = is_on_gpu

    def __len__(self) -> int:
        return self._leaf_count

    def __repr__(self) -> str:
        return f"<MerkleTree of {len(self)} leaves with the root 0x{self.root.hex()}>"

    @property
    def root(self) -> bytes:
        return ctypes.string_at(library.ccminer_merkle_tree_root(self._handle), NODE_SIZE)

    def proof(self, index: int) -> list[bytes]:
        """Returns the sibling of each node on the way from a leaf up to the root.

        index: counts the leaves from 0, in the order in which they were given.
        """
        nodes = ctypes.create_string_buffer(MAX_PROOF_NODES * NODE_SIZE)
        count = ctypes.c_size_t()
        arguments = self._handle, c_unsigned(index, 64, "index"), nodes, MAX_PROOF_NODES, count
        call(as_device("cpu"), library.ccminer_merkle_tree_proof, *arguments, brief=not self._is_on_gpu)
        return list(struct.unpack_from(f"{NODE_SIZE}s" * count.value, nodes))


def merkle_tree(
    leaves: Iterable[bytes] | SupportsDLPack,
    layout: str,
    hash: str = "keccak-256",
    device: Device | str | None = None,
) -> MerkleTree:
    """Builds a Merkle tree, which has a `root` and gives each leaf's `proof(index)`.

    leaves: 32 bytes each, in any form that hash_batch takes. They enter the tree as they are, so hash your
        records first. The tree keeps its own copy of them.
    layout: the one that your verifier expects, since the two give different roots.
        "binary" keeps their order, and needs a power of two of them. A parent is hash(left + right).
        "openzeppelin" takes any count, and gives the roots and proofs of @openzeppelin/merkle-tree.
    hash: "keccak-256", "sha3-256" or "blake-256".
    device: by default, where the leaves are.
    """
    layout_name = c_text(layout, "layout").decode().strip().lower()
    if layout_name not in LAYOUTS:
        raise InvalidArgumentError(f"unknown layout {layout!r}; choose 'binary' or 'openzeppelin'")
    kind, _ = hash_named(hash)
    rows = leaves_in_one_piece(leaves, device)
    place = device_for(rows.gpu, device)

    handle = TreeHandle()
    address = ctypes.c_void_p(rows.address)
    vars(address)["owner"] = rows
    arguments = LAYOUTS[layout_name], kind, address, rows.length, rows.stream, handle
    is_binary = layout_name == "binary"
    # Each leaf costs one hash of two nodes, and sorting it costs a few times as much again.
    brief = is_brief(rows, place, (3 if is_binary else 10) * rows.size)
    call(place, library.ccminer_merkle_tree_create, *arguments, brief=brief)
    return MerkleTree(handle, rows.length, is_on_gpu=is_binary and place.gpu is not None)


def leaves_in_one_piece(leaves: object, device: Device | str | None) -> Rows:
    slices = list(slices_of(leaves, device))
    first = 0
    for rows in slices:
        check_leaf_sizes(rows, first)
        first += rows.length
    if len(slices) == 1:
        return slices[0]
    views = [(ctypes.c_char * rows.size).from_address(rows.address) for rows in slices]
    return rows_in_bytes(b"".join(views), first)


def check_leaf_sizes(rows: Rows, first_index: int) -> None:
    for index, size in enumerate(rows.sizes(), first_index):
        if size != NODE_SIZE:
            raise InvalidArgumentError(
                f"leaf {index} has {size} bytes, not 32; hash your records to leaves with hash_batch, "
                "or use bytes.fromhex if they are hex"
            )
        if rows.offsets is None:  # the other rows have this size too
            return
