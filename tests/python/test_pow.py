"""Proof of work, judged by hashlib's scrypt."""

import hashlib
from collections.abc import Callable
from typing import Any

import numpy
import pytest

import ccminer

LITECOIN_GENESIS = bytes.fromhex(
    "01000000" + "00" * 32 + "d9ced4ed1130f7b7faad9be25323ffafa33232a17c3edf6cfd97bee6bafbdd97"
    "b9aa8e4ef0ff0f1ecd513f7c"
)
GENESIS_NONCE = 2084524493


def with_nonce(nonce: int) -> bytes:
    return LITECOIN_GENESIS[:76] + nonce.to_bytes(4, "little")


def scrypt(header: bytes, n: int = 1024) -> bytes:
    return hashlib.scrypt(header, salt=header, n=n, r=1, p=1, dklen=32)


def test_headers_agree_with_hashlib(device: str) -> None:
    headers = [with_nonce(nonce) for nonce in range(20)]
    expected = [scrypt(header, 2048) for header in headers]
    assert ccminer.hash_headers("scrypt:2048", headers, device) == expected
    words = numpy.frombuffer(b"".join(headers), "u4").reshape(20, 20)
    assert [row.tobytes() for row in ccminer.hash_headers("scrypt:2048", words, device)] == expected


def test_targets_are_exact() -> None:
    assert ccminer.target_from_bits(0x1E0FFFF0) == 0x0FFFF0 << 8 * (0x1E - 3)
    assert ccminer.target_from_difficulty("scrypt", 3) == (0xFFFF << 224) // 3
    assert ccminer.target_from_difficulty("blakecoin", 0.5) == 0xFFFF << 209


def test_a_share_is_checked_by_difficulty_target_or_its_own_bits() -> None:
    value = int.from_bytes(scrypt(LITECOIN_GENESIS), "little")
    difficulty = (0xFFFF << 224) / value
    assert ccminer.check_share("scrypt", LITECOIN_GENESIS, difficulty * 0.999)
    assert not ccminer.check_share("scrypt", LITECOIN_GENESIS, difficulty * 1.001)
    assert ccminer.check_share("scrypt", LITECOIN_GENESIS, target=value)
    assert not ccminer.check_share("scrypt", LITECOIN_GENESIS, target=value - 1)
    assert ccminer.check_share("scrypt", LITECOIN_GENESIS)
    assert not ccminer.check_share("scrypt", with_nonce(0))


def test_a_scan_yields_every_hit_up_to_the_last_nonce(device: str) -> None:
    nonces = range(2**32 - 500, 2**32)
    expected = [n for n in nonces if int.from_bytes(scrypt(with_nonce(n), 16), "little") <= 1 << 254]
    assert (
        list(ccminer.scan("scrypt:3", LITECOIN_GENESIS, nonces, target=1 << 254, device=device)) == expected
    )


def test_a_scan_stops_at_the_hit_that_is_wanted(device: str) -> None:
    assert (
        next(ccminer.scan("scrypt", with_nonce(0), range(GENESIS_NONCE - 99, 2**32), device=device))
        == GENESIS_NONCE
    )


def test_a_scan_keeps_the_header_that_it_was_given() -> None:
    header: Any = bytearray(LITECOIN_GENESIS)
    hits = ccminer.scan("scrypt", header, range(GENESIS_NONCE, GENESIS_NONCE + 1))
    header[0] ^= 1
    assert list(hits) == [GENESIS_NONCE]


REFUSED: list[tuple[str, Callable[[], object]]] = [
    ("scrypt", lambda: ccminer.hash_headers("scrypd", [LITECOIN_GENESIS])),
    ("84", lambda: ccminer.hash_headers("scrypt", [bytes(81)])),
    ("one size", lambda: ccminer.hash_headers("scrypt", [bytes(79), bytes(81)])),
    ("one size", lambda: ccminer.hash_headers("blake", [bytes(80)] * 2048 + [bytes(84)])),
    ("NUL", lambda: ccminer.check_share("scrypt\0:2048", LITECOIN_GENESIS)),
    ("positive", lambda: ccminer.check_share("scrypt", LITECOIN_GENESIS, 0)),
    ("positive", lambda: ccminer.target_from_difficulty("scrypt", float("nan"))),
    ("not both", lambda: ccminer.check_share("scrypt", LITECOIN_GENESIS, 1, target=1)),
    ("`target`", lambda: ccminer.check_share("scrypt", LITECOIN_GENESIS, target=-1)),
    ("bits", lambda: ccminer.target_from_bits(0xFFFFFFFF)),
    ("`bits`", lambda: ccminer.target_from_bits(1 << 32 | 0x1E0FFFF0)),
    (r"2\^32", lambda: next(ccminer.scan("scrypt", LITECOIN_GENESIS, range(1, 2**32 + 1)))),
]


@pytest.mark.parametrize(("words", "call"), REFUSED)
def test_a_bad_argument_is_a_value_error_with_the_librarys_message(
    words: str, call: Callable[[], object]
) -> None:
    with pytest.raises(ValueError, match=words):
        call()
