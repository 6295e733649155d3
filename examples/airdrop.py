#!/usr/bin/env python3
"""Prints the Merkle root of an airdrop, from a CSV file of addresses and amounts.

    python3 examples/airdrop.py examples/airdrop.csv --decimals 18 --proofs proofs.json

The tree is OpenZeppelin's StandardMerkleTree of ["address", "uint256"], so a contract checks a claim with

    MerkleProof.verify(proof, root, keccak256(bytes.concat(keccak256(abi.encode(account, amount)))))

A root cannot be corrected once it is deployed, so a row that could be read in two ways is an error.
"""

import argparse
import csv
import io
import json
import re
import sys
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import ccminer

ADDRESS_HEADING = re.compile(r"address|account|wallet|recipient", re.IGNORECASE)
AMOUNT_HEADING = re.compile(r"amount|balance|quantity", re.IGNORECASE)
ADDRESS = re.compile(r"(?:0[xX])?([0-9a-fA-F]{40})")


class Claim(NamedTuple):
    address: bytes
    amount: int  # in the token's smallest unit


class Row(NamedTuple):
    line: int
    cells: list[str]


def tree_of(claims: list[Claim]) -> ccminer.MerkleTree:
    encoded = [claim.address.rjust(32, b"\0") + claim.amount.to_bytes(32, "big") for claim in claims]
    # A leaf is hashed twice, so that no inner node, which is the hash of 64 bytes too, can pass for a claim.
    leaves = ccminer.hash_batch("keccak-256", ccminer.hash_batch("keccak-256", encoded))
    return ccminer.merkle_tree(leaves, layout="openzeppelin")


def with_checksum(address: bytes) -> str:
    """Returns the address with the upper and lower case that EIP-55 gives it."""
    (digest,) = ccminer.hash_batch("keccak-256", [address.hex().encode()])
    pairs = zip(address.hex(), digest.hex(), strict=False)
    return "0x" + "".join(digit.upper() if nibble >= "8" else digit for digit, nibble in pairs)


def read_address(text: str) -> bytes:
    match = ADDRESS.fullmatch(text)
    if match is None:
        raise ValueError(f"{text!r} is not an address of 40 hex digits; correct it, or remove the row")
    digits = match[1]
    address = bytes.fromhex(digits)
    if digits not in (digits.lower(), digits.upper()) and "0x" + digits != with_checksum(address):
        raise ValueError(
            f"the checksum of {text} is wrong, so it may hold a typo; copy it again from its source"
        )
    return address


def number_in(text: str, decimal_mark: str) -> Fraction | None:
    """Returns None if the text is no number with that decimal mark. Thousands may be set apart."""
    separator = rf"[{',' if decimal_mark == '.' else '.'}'’\s]"
    match = re.fullmatch(
        rf"([0-9]*|[1-9][0-9]{{0,2}}(?:{separator}[0-9]{{3}})+)(?:[{decimal_mark}]([0-9]+))?", text
    )
    return Fraction(f"0{re.sub(separator, '', match[1])}.{match[2] or 0}") if match and text else None


def read_amount(text: str, decimals: int, decimal_marks: str) -> int:
    if re.fullmatch(r"[0-9.,]+[eE][-+]?[0-9]+", text):
        raise ValueError(
            f"a spreadsheet may have rounded the amount {text}; format its column as text, with every digit"
        )
    readings = {number for mark in decimal_marks if (number := number_in(text, mark)) is not None}
    if not readings:
        raise ValueError(f"{text!r} is not an amount; write a number without a sign or a unit")
    if len(readings) > 1:
        raise ValueError(f"the amount {text} has two readings; give --decimal-mark . or --decimal-mark ,")
    units = readings.pop() * Fraction(10) ** decimals
    if units.denominator != 1:
        raise ValueError(
            f"the amount {text} has more than {decimals} decimals; round it, or check --decimals"
        )
    if units >= 1 << 256:
        raise ValueError(f"the amount {text} does not fit in a uint256; check --decimals")
    return int(units)


def read_table(text: str) -> tuple[list[str], list[Row]]:
    """Returns the headings, and the rows that are not blank beneath them. A title above them is skipped."""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        rows = [
            Row(reader.line_num, [cell.strip() for cell in row]) for row in reader if "".join(row).strip()
        ]
        for index, (_, cells) in enumerate(rows):
            if any(map(ADDRESS.fullmatch, cells)):
                if index == 0 and len(list(filter(None, cells))) == 2 and ADDRESS.fullmatch(cells[0]):
                    return ["address", "amount"], rows
                break
            addresses, amounts = columns_under(ADDRESS_HEADING, cells), columns_under(AMOUNT_HEADING, cells)
            if addresses and amounts and len(addresses | amounts) > 1:
                return cells, [row for row in rows[index:] if row.cells != cells]
    raise ValueError(
        'found no headings "address" and "amount"; put them above the rows, and save as CSV in UTF-8'
    )


def columns_under(heading: re.Pattern[str], headings: list[str]) -> set[int]:
    return {column for column, text in enumerate(headings) if heading.search(text)}


def only_column(heading: re.Pattern[str], headings: list[str]) -> int:
    column, *others = sorted(columns_under(heading, headings))
    if others:
        raise ValueError(
            f"the headings {headings[column]!r} and {headings[others[0]]!r} are alike; rename one"
        )
    return column


def read_claims(text: str, decimals: int, decimal_marks: str) -> list[Claim]:
    headings, rows = read_table(text)
    address_column, amount_column = (
        only_column(ADDRESS_HEADING, headings),
        only_column(AMOUNT_HEADING, headings),
    )
    claims = []
    line_of: dict[bytes, int] = {}
    for line, cells in rows:
        try:
            cells += [""] * (len(headings) - len(cells))
            if any(
                cell and not heading
                for heading, cell in zip(headings + [""] * len(cells), cells, strict=False)
            ):
                raise ValueError(
                    "a cell has no heading; give it one, or put quotes around a number with a comma"
                )
            address = read_address(cells[address_column])
            if line_of.setdefault(address, line) != line:
                raise ValueError(
                    f"the address is on line {line_of[address]} too; give it one row, with the sum"
                )
            claims.append(Claim(address, read_amount(cells[amount_column], decimals, decimal_marks)))
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from None
    if not claims:
        raise ValueError("there are no rows beneath the headings")
    return claims


def proofs_as_json(claims: list[Claim], tree: ccminer.MerkleTree) -> str:
    """Amounts are strings, because JavaScript would round a number of this size."""
    by_address = {
        with_checksum(address): {
            "amount": str(amount),
            "proof": ["0x" + node.hex() for node in tree.proof(i)],
        }
        for i, (address, amount) in enumerate(claims)
    }
    return json.dumps({"root": "0x" + tree.root.hex(), "claims": by_address}, indent=2) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("csv", type=Path, help='a table with the headings "address" and "amount"')
    parser.add_argument(
        "--decimals",
        type=int,
        choices=range(78),
        metavar="N",
        default=0,
        help="the token's decimals, for amounts in whole tokens; without it they are in its smallest unit",
    )
    parser.add_argument(
        "--decimal-mark", choices=".,", metavar="MARK", help="says how to read 1.000 and 1,000"
    )
    parser.add_argument(
        "--proofs", type=Path, metavar="FILE", help="a new JSON file for each address's proof"
    )
    options = parser.parse_args()
    try:
        # Addresses and amounts are ASCII, so it does no harm if a name in another column is not UTF-8.
        text = options.csv.read_text("utf-8-sig", errors="replace")
        claims = read_claims(text, options.decimals, options.decimal_mark or ".,")
        tree = tree_of(claims)
        if options.proofs:
            with options.proofs.open("x") as file:
                file.write(proofs_as_json(claims, tree))
    except (ValueError, csv.Error) as error:
        sys.exit(f"{options.csv}: {error}")
    except FileExistsError:
        sys.exit(f"{options.proofs} exists, and may hold the proofs of a deployed root; name a new file")
    except OSError as error:
        sys.exit(str(error))
    total = sum(claim.amount for claim in claims)
    print(f"{len(claims)} claims, with a total of {total} in the token's smallest unit", file=sys.stderr)
    print("0x" + tree.root.hex())


if __name__ == "__main__":
    main()
