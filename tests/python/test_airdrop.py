"""examples/airdrop.py. Its answers are those of StandardMerkleTree in @openzeppelin/merkle-tree 1.0.8."""

import json
import runpy
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
ROOT = "0xce5df28c133363b80268955e93a1f7472ccf989c15a75a203fdd5aa4120a0f8b"
A, B, C = (line[:42] for line in (EXAMPLES / "airdrop.csv").read_text().splitlines()[1:])


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["airdrop.py"])


def run(table: str | bytes, *options: str) -> None:
    Path("claims.csv").write_bytes(table.encode() if isinstance(table, str) else table)
    sys.argv[1:] = ["claims.csv", *options]
    runpy.run_path(str(EXAMPLES / "airdrop.py"), run_name="__main__")


def test_the_sample_gives_openzeppelins_root_and_proofs(capsys: pytest.CaptureFixture[str]) -> None:
    arguments = (EXAMPLES / "airdrop.csv").read_text(), "--decimals", "18", "--proofs", "proofs.json"
    run(*arguments)
    assert capsys.readouterr().out == ROOT + "\n"
    proofs = json.loads(Path("proofs.json").read_text())
    assert (proofs["root"], list(proofs["claims"])) == (ROOT, [A, B, C])
    assert proofs["claims"][C] == {
        "amount": "1200000000000000000000",
        "proof": [
            "0x22fdb4cf651c8253e3b9ea699b3e03620384a138aee6e4f6adf861b6365f9804",
            "0xb3b2be37622dbbd5c872f6b1a35c7a5b6ee5e09892b108bbcccbee91ac65ae2f",
        ],
    }
    with pytest.raises(SystemExit, match="name a new file"):
        run(*arguments)


SAME_CLAIMS: dict[str, str | bytes] = {
    "no headings": f"{A},5\n{B},2.5\n{C},1200",
    "a byte order mark and CRLF": f"\ufeffAddress,Amount\r\n{A},5.00\r\n{B},2.50\r\n{C},1200.00\r\n,\r\n",
    "semicolons and decimal commas": f"sep=;\naddress;amount\n{A};5\n{B};2,5\n{C};1.200,00\n",
    "tabs and spaces": f"address\tamount\n {A} \t5\n\n{B}\t 2.5\n{C}\t1\u00a0200\n",
    "a title and quotes": f'Amounts by address,\n\n"address","amount"\n"{A}","5"\n{B},2.5\n{C},"1,200.0"\n',
    "other columns": f"Name,Amount,Wallet\nZoë,1200,{C}\n,5,{A}\nBob,2.5,{B}\n".encode("cp1252"),
    "addresses in one case": f"address,amount\n{A.lower()},5\n{B.upper()},2.5\n{C[2:]},1200\n",
}


@pytest.mark.parametrize("name", SAME_CLAIMS)
def test_a_table_may_be_saved_as_spreadsheets_do(name: str, capsys: pytest.CaptureFixture[str]) -> None:
    run(SAME_CLAIMS[name], "--decimals", "18")
    assert capsys.readouterr().out == ROOT + "\n"


def test_amounts_are_in_the_smallest_unit_unless_told_otherwise(capsys: pytest.CaptureFixture[str]) -> None:
    run(f"{A},{5 * 10**18}\n{B},{25 * 10**17}\n{C},{1200 * 10**18}\n")
    run(f"{A};5\n{B};2,500\n{C};1.200\n", "--decimals", "18", "--decimal-mark", ",")
    assert capsys.readouterr().out.split() == [ROOT, ROOT]


REFUSED: dict[str, tuple[str | bytes, str]] = {
    "a bad checksum": (f"address,amount\n{A},1\n{B.replace('B', 'b', 1)},1", "line 3: the checksum"),
    "a short address": (f"address,amount\n{A[:-1]},1", "line 2: .* not an address"),
    "a bad first row without headings": (f"{A[:-1]},1\n{B},1", "no headings"),
    "a row above the headings": (f"title\n{A},1\naddress,amount\n{B},1", "no headings"),
    "a total": (f"address,amount\n{A},1\nTotal,1", "line 3: .* remove the row"),
    "an address twice": (f"{A},1\n{A.lower()},2", "line 2: .* on line 1 too"),
    "a point or thousands": (f"{A},1.000", "two readings"),
    "a comma or thousands": (f'{A},"1,000"', "two readings"),
    "a comma without quotes": (f"address,amount\n{A},1,000", "no heading"),
    "an exponent": (f"{A},1.23457E+18", "rounded"),
    "a fraction of a unit": (f"{A},0.5", "more than 0 decimals"),
    "a sign": (f"{A},-1", "not an amount"),
    "no amount": (f"address,amount\n{A}", "not an amount"),
    "too much": (f"{A},{2**256}", "uint256"),
    "two columns of amounts": (f"address,amount,old amount\n{A},1,2", "rename one"),
    "no rows": ("address,amount\n", "no rows"),
    "UTF-16": (f"address,amount\n{A},1".encode("utf-16"), "UTF-8|NUL"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_doubtful_table_gives_no_root(name: str, capsys: pytest.CaptureFixture[str]) -> None:
    table, words = REFUSED[name]
    with pytest.raises(SystemExit, match=words):
        run(table)
    assert capsys.readouterr().out == ""
