"""Searches, judged by hashlib's SHA3-256 and by published addresses."""

import hashlib
import threading
from itertools import islice
from pathlib import Path
from typing import Any

import pytest

import ccminer

CALLER = "0x34a50a7a272e86ee30b7a74e36f3f02af18b1eb5"


def keccak(message: bytes) -> bytes:
    return ccminer.hash_batch("keccak-256", [message])[0]


def test_the_shards_of_a_search_give_every_nonce_that_hashlib_accepts(device: str) -> None:
    target = 1 << 249
    messages = (b"chal" + nonce.to_bytes(2, "big") + b"lenge" for nonce in range(1 << 16))
    digests = ((message, hashlib.sha3_256(message).digest()) for message in messages)
    expected = [(m[4:6], digest, m) for m, digest in digests if int.from_bytes(digest, "big") <= target]
    shards = [
        ccminer.search(b"chal..lenge", (4, 2), sha3=True, target=target, shard=(index, 3), device=device)
        for index in (1, 2, 3)
    ]
    assert sorted(tuple(found) for shard in shards for found in shard) == expected
    assert sum(shard.hashes for shard in shards) == 1 << 16


def test_a_salt_gives_its_address_by_eip_1014(device: str) -> None:
    deployer = bytes(range(20))
    salts = ccminer.create2(b"code", deployer=deployer, caller=CALLER, mask=0xFF, value=0x0A, device=device)
    for salt, address in islice(salts, 5):
        assert salt.hex().startswith(CALLER[2:])
        assert address.lower() == "0x" + keccak(b"\xff" + deployer + salt + keccak(b"code"))[12:].hex()
        assert address.lower().endswith("0a")


def test_a_seed_fixes_the_results_on_any_device(device: str) -> None:
    def salts(seed: int | None, where: str) -> list[ccminer.Salt]:
        return list(islice(ccminer.create2(b"code", starts_with="00", seed=seed, device=where), 9))

    assert salts(0, device) == salts(0, "cpu") != salts(None, device)


def test_given_salts_have_their_published_addresses(tmp_path: Path) -> None:
    artifact = tmp_path / "Token.json"
    artifact.write_text('{"bytecode": {"object": "0xdeadbeef"}}')
    from_windows = tmp_path / "Saved.json"
    from_windows.write_text(artifact.read_text(), "utf-16")
    codes: list[bytes | str | Path] = [b"\xde\xad\xbe\xef", "0xdead\nbeef\n", artifact, from_windows]
    for code in codes:  # EIP-1014's example 4
        (found,) = ccminer.create2(code, deployer="00" * 16 + "deadbeef", salt=0xCAFEBABE)
        assert found.address == "0x60f3f640a8508fC6a86d45DF051962668E1e8AC7"
    (found,) = ccminer.create3(createx=True, caller=CALLER, salt=CALLER + "000000000000000000420000")
    assert found.address.lower() == "0x0060e8253a9f9b04d9126b79d77bd022a59e7f9a"  # from createXcrunch


def test_a_known_deployer_picks_its_recipe(device: str) -> None:
    zefram = "0x9fBB3DF7C40Da2e5A0dE984fFE2CCB7C47cd0ABf"
    found = next(ccminer.create3(deployer=zefram, caller=CALLER, starts_with=["ab", b"\xcd"], device=device))
    assert (found.factory, found.deployer, found.chain_id, found.call_data) == ("zefram", zefram, None, None)
    assert found.init_code_hash and found.caller and found.caller.lower() == CALLER
    inner_salt = keccak(bytes.fromhex(CALLER[2:]) + found.salt)
    proxy = keccak(b"\xff" + bytes.fromhex(zefram[2:]) + inner_salt + found.init_code_hash)[12:]
    address = keccak(b"\xd6\x94" + proxy + b"\x01")[12:]
    assert found.address.lower() == "0x" + address.hex() and address[0] in (0xAB, 0xCD)


def test_a_safe_comes_with_its_call_data(device: str) -> None:
    found = next(
        ccminer.safe([CALLER, b"\3" * 20], 2, l2=True, hook_flags=["afterSwap"], zero_bytes=1, device=device)
    )
    assert found.call_data and found.deployer and found.init_code_hash
    initializer = found.call_data[132:][: int.from_bytes(found.call_data[100:132], "big")]
    inner_salt = keccak(keccak(initializer) + found.call_data[68:100])
    address = keccak(b"\xff" + bytes.fromhex(found.deployer[2:]) + inner_salt + found.init_code_hash)[12:]
    assert found.address.lower() == "0x" + address.hex() and int(found.address, 16) & 0x3FFF == 0x40


@pytest.mark.parametrize("text", ["0x61c0", "61c0de\n", '{"bytecode": "0x61c0"}'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_in_bytes_is_not_taken_for_code(text: str, encoding: str) -> None:
    with pytest.raises(ccminer.InvalidArgumentError, match="give a str or a Path"):
        ccminer.create2(text.encode(encoding), salt=1)


def test_the_end_of_a_search_says_why() -> None:
    with pytest.raises(ccminer.NoResultError, match="the time limit ran out"):
        next(ccminer.search(bytes(8), (0, 8), zero_bits=200, time_limit=0.01))
    with pytest.raises(StopIteration, match="after 256 hashes: every nonce has been tried"):
        next(ccminer.search(bytes(8), (0, 1), zero_bits=200))


def test_records_rise_until_the_time_limit(device: str) -> None:
    records = ccminer.create2(b"code", best="leading-zeros", time_limit=0.3, device=device)
    zeros = [40 - len(address[2:].lstrip("0")) for _, address in records]
    assert zeros and zeros == sorted(set(zeros))


def test_a_cancelled_search_goes_on_where_it_was(device: str) -> None:
    cancel = threading.Event()
    nonces = ccminer.search(bytes(40), (32, 8), zero_bits=200, device=device, cancel=cancel)
    positions = [0]
    for attempt in range(12):  # a busy machine may finish nothing in the first ones
        cancel.clear()
        threading.Timer(0.02 * 2**attempt, cancel.set).start()
        with pytest.raises(ccminer.CancelledError):
            next(nonces)
        positions.append(nonces.hashes)
        if len(set(positions)) == 3:
            break
    assert positions == sorted(positions) and len(set(positions)) == 3


REFUSED: list[tuple[type[Exception], str, dict[str, Any]]] = [
    (ValueError, "no option 'start-with'", {"start_with": "00"}),
    (ValueError, "islice", {"zero_bits": 1, "count": 2}),
    (ValueError, "holds the text", {"starts_with": b"0xc0de"}),
    (ValueError, "holds the text", {"target": b"0x000fffff"}),
    (ValueError, "32 bytes", {"salt": b"short"}),
    (ValueError, "hex or decimal", {"mask": 0xFFF, "value": "136"}),
    (ValueError, "contradicts", {"starts_with": "f", "zero_bits": 4}),
    (ValueError, "EIP-55", {"zero_bits": 1, "caller": CALLER.replace("a", "A", 1)}),
    (ValueError, "`target`", {"target": -1}),
    (TypeError, "`starts_with`", {"starts_with": 0x00DEAD}),
    (TypeError, "`zero_bits`", {"zero_bits": True}),
    (TypeError, "`zero_bits`", {"zero_bits": 1.5}),
    (TypeError, "`createx`", {"zero_bits": 1, "createx": "no"}),
    (TypeError, "pair", {"zero_bits": 1, "shard": 2}),
]


@pytest.mark.parametrize(("error", "words", "options"), REFUSED)
def test_bad_options_are_refused_before_anything_is_searched(
    error: type[Exception], words: str, options: dict[str, Any]
) -> None:
    with pytest.raises(error, match=words):
        ccminer.create2(b"code", **options)
