"""Merkle trees, judged by hashlib and by the answers of @openzeppelin/merkle-tree."""

import copy
import hashlib
import json
from pathlib import Path
from typing import Any

import numpy
import pytest

import ccminer

VECTORS = Path(__file__).parents[3] / "shared/vectors/salts.json"
MATRIX = numpy.random.default_rng(3).integers(0, 256, (4096, 32), dtype="u1")
LEAVES = [row.tobytes() for row in MATRIX]


def sha3(message: bytes) -> bytes:
    return hashlib.sha3_256(message).digest()


def test_a_binary_tree_agrees_with_hashlib(device: str) -> None:
    levels = [LEAVES]
    while len(nodes := levels[-1]) > 1:
        levels.append([sha3(left + right) for left, right in zip(nodes[::2], nodes[1::2], strict=True)])
    forms: list[Any] = [LEAVES, iter(LEAVES), MATRIX, MATRIX.view("u8"), numpy.asfortranarray(MATRIX)]
    for leaves in forms:
        tree = ccminer.merkle_tree(leaves, layout="binary", hash="sha3-256", device=device)
        assert (len(tree), tree.root) == (4096, levels[-1][0])
        for index in 0, 1, 2049, 4095:
            assert tree.proof(index) == [level[index >> up ^ 1] for up, level in enumerate(levels[:-1])]


def test_a_tree_with_equal_leaves_has_openzeppelins_root(device: str) -> None:
    leaves = ccminer.hash_batch("keccak-256", [bytes([index % 3]) for index in range(7)])
    tree = ccminer.merkle_tree(leaves, layout="openzeppelin", device=device)
    assert tree.root.hex() == "2a2561c55dd5f72b2c84e21d38c343c6bd8c351ee43dac908025325896060751"


def test_openzeppelins_vectors(device: str) -> None:
    if not VECTORS.exists():
        pytest.skip("../shared/vectors is not there")
    vectors = json.loads(VECTORS.read_text())["merkle_openzeppelin"]
    assert vectors
    for vector in vectors:
        leaves = [bytes.fromhex(leaf[2:]) for leaf in vector["leaves"]]
        tree = ccminer.merkle_tree(leaves, layout="openzeppelin", device=device)
        assert "0x" + tree.root.hex() == vector["root"]
        assert [["0x" + node.hex() for node in tree.proof(i)] for i in range(len(tree))] == vector["proofs"]


def test_the_proofs_of_a_tree_whose_levels_take_several_slices_lead_to_its_root(device: str) -> None:
    leaves = numpy.random.default_rng(4).integers(0, 256, (600_001, 32), dtype="u1")
    tree = ccminer.merkle_tree(leaves, "openzeppelin", "sha3-256", device)
    for index in range(0, len(leaves), 6000):
        node = leaves[index].tobytes()
        for sibling in tree.proof(index):
            node = sha3(min(node, sibling) + max(node, sibling))
        assert node == tree.root


@pytest.mark.parametrize("layout", ["binary", "openzeppelin"])
def test_one_leaf_is_its_own_root(layout: str, device: str) -> None:
    tree = ccminer.merkle_tree(LEAVES[:1], layout, device=device)
    assert (tree.root, tree.proof(0)) == (LEAVES[0], [])


def test_a_tree_outlives_its_leaves_its_context_and_its_copies(device: str) -> None:
    leaves = MATRIX[:2].copy()
    tree = copy.copy(ccminer.merkle_tree(leaves, "binary", device=device))
    leaves[:] = 0
    ccminer.release()
    assert tree.proof(0) == [LEAVES[1]]


REFUSED: list[tuple[str, Any, dict[str, str]]] = [
    ("at least one leaf", [], {"layout": "openzeppelin"}),
    ("at least one leaf", MATRIX[:0], {"layout": "binary"}),
    ("pad them to 8", LEAVES[:5], {"layout": "binary"}),
    ("'binary' or 'openzeppelin'", LEAVES, {"layout": "sorted"}),
    ("gives 64", LEAVES, {"layout": "binary", "hash": "keccak-512"}),
    ("leaf 0 has 64 bytes", MATRIX.reshape(-1, 64), {"layout": "binary"}),
    ("leaf 0 has 31 bytes", [bytes(31), bytes(33)], {"layout": "binary"}),
    ("leaf 4096 has 20 bytes", [*LEAVES, bytes(20)], {"layout": "openzeppelin"}),
    ("leaf 3000 has 0 bytes", [*LEAVES[:3000], b""], {"layout": "openzeppelin"}),
]


@pytest.mark.parametrize(("words", "leaves", "keywords"), REFUSED, ids=[case[0] for case in REFUSED])
def test_what_cannot_be_a_tree_is_refused(words: str, leaves: list[bytes], keywords: dict[str, str]) -> None:
    with pytest.raises(ccminer.InvalidArgumentError, match=words):
        ccminer.merkle_tree(leaves, **keywords)


def test_the_layout_has_no_default_and_hex_is_not_a_leaf() -> None:
    build: Any = ccminer.merkle_tree
    with pytest.raises(TypeError, match="layout"):
        build(LEAVES)
    with pytest.raises(TypeError, match="fromhex"):
        build([LEAVES[0].hex()], "binary")


@pytest.mark.parametrize("index", [-1, 4, 2**64])
def test_only_a_leaf_has_a_proof(index: int) -> None:
    with pytest.raises(ccminer.InvalidArgumentError):
        ccminer.merkle_tree(LEAVES[:4], "binary").proof(index)
