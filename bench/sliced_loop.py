"""Counts the instructions of one round in each bit-sliced Keccak loop, for every architecture.

Usage: sliced_loop.py OBJECT. It needs cuobjdump and nvdisasm, but no card.
"""

import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator

# A round has 92 shuffles with four bits in each thread, and 52 with two.
MIN_SHUFFLES = 50
# A loop has this many for its counter and its round constant. More are the shuffles' thread numbers.
MAX_ADDITIONS = 4

Instruction = tuple[int, str, str]  # the address, the operation and its operands


def kernels_in(path: str) -> Iterator[tuple[str, str, list[Instruction]]]:
    """Yields each kernel's architecture, name and instructions."""
    listing = subprocess.run(["cuobjdump", "-sass", path], check=True, capture_output=True, text=True).stdout
    for code in listing.split("code for ")[1:]:
        for function in code.split("Function : ")[1:]:
            lines = re.findall(r"/\*([0-9a-f]{4,})\*/\s+(?:@\S+ )?([A-Z0-9_.]+)([^;]*);", function)
            yield code.split()[0], function.split()[0], [(int(at, 16), op, rest) for at, op, rest in lines]


def round_loops(instructions: list[Instruction]) -> Iterator[Counter[str]]:
    """Yields the operations of each innermost loop that is a round."""
    last_end = -1
    for end, operation, operands in instructions:
        target = re.search(r"0x([0-9a-f]+)\s*$", operands)
        if not operation.startswith("BRA") or target is None or not last_end < int(target[1], 16) < end:
            continue
        body = Counter(kind_of(op) for at, op, _ in instructions if int(target[1], 16) <= at <= end)
        if body["SHFL"] >= MIN_SHUFFLES:
            last_end = end
            yield body


def kind_of(operation: str) -> str:
    is_addition = operation.startswith(("IADD", "VIADD", "IMAD.IADD"))
    return "ADD" if is_addition else operation.split(".")[0]


def short_name(symbol: str) -> str:
    name = subprocess.run(["c++filt", "-p", symbol], check=True, capture_output=True, text=True).stdout
    return name.strip().replace("ccminer::", "")


def main(path: str) -> int:
    print(
        f"{'Cards':7} {'Kernel':48} {'All':>4} {'Logic':>6} {'Shuffles':>9} {'Additions':>10} {'Spills':>7}"
    )
    additions = []
    for architecture, symbol, instructions in kernels_in(path):
        for body in round_loops(instructions):
            print(
                f"{architecture:7} {short_name(symbol):48} {body.total():4} {body['LOP3']:6} {body['SHFL']:9}"
                f" {body['ADD']:10} {body['LDL'] + body['STL']:7}"
            )
            additions.append(body["ADD"])
    if not additions:
        print(f"{path} has no bit-sliced loop; build it for compute capability 7.0 or later.")
    elif max(additions) > MAX_ADDITIONS:
        print(f"A loop has more than {MAX_ADDITIONS} additions, probably its shuffles' thread numbers.")
    else:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
