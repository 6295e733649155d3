"""Measures each work for which another program is known, and draws the two rates side by side."""

from typing import NamedTuple

from chart import draw_peers
from program import Program, print_row, scaled


class Peer(NamedTuple):
    name: str
    hashes_per_second: float


BATCH = "64-byte messages"
# The fastest other program for each work, on an H100 or an H200. docs/performance.md has the method.
PEERS = {
    "search": Peer("SoliditySHA3Miner", 4.06e9),
    "create2": Peer("create2crunch", 3.75e9),
    "create3": Peer("cuda-x-crunch", 1.64e9),
    "create2 --createx": Peer("createXcrunch", 1.86e9),
    "create3 --createx": Peer("createXcrunch", 1.25e9),
    BATCH: Peer("ICICLE 2.8", 3.02e9),
    "-a scrypt": Peer("ccminer 2.3.1", 9.13e6),
    "-a scrypt-jane:14": Peer("ccminer 2.3.1", 255e3),
    "-a scrypt-jane:21": Peer("ccminer 2.3.1", 53),
    "-a keccak": Peer("ccminer 2.3.1", 4.09e9),
    "-a sha3t": Peer("soat-miner", 1.18e9),
    "-a blake": Peer("alexis78's ccminer", 15.1e9),
    "-a blakecoin": Peer("alexis78's ccminer", 27.8e9),
}


def measure_against_peers(program: Program) -> dict[str, float]:
    card = program.json_of([str(program.build / "ceilings")])
    print()
    print_row("Against other programs", "ccminer", "the other", "ratio")
    rates: dict[str, float] = {}
    rows = {}
    for work, peer in PEERS.items():
        if work == BATCH:
            rate = card["keccak256_of_64_bytes"]
        else:
            rate = program.verified_rate(2, *work.split(), "-d", "0").hashes_per_second
        rates[work] = rate
        ratio = rate / peer.hashes_per_second
        ours, theirs = scaled(rate, "H/s"), scaled(peer.hashes_per_second, "H/s")
        print_row(f"  {work}", ours, theirs, f"{ratio:.2f}")
        rows[work] = [(ratio, f"{ours} ({ratio:.2f}x)"), (1.0, f"{theirs}, {peer.name}")]
    (program.results / "peers.svg").write_text(draw_peers(card["card"], rows))
    return rates
