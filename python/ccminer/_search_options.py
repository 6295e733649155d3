"""Writes the Python values of a search's options as the text that the library reads."""

import json
import re
from collections.abc import Callable, Sequence
from itertools import count, takewhile
from pathlib import Path
from typing import TypeAlias

from ._batches import bytes_of
from ._library import InvalidArgumentError, Option, c_text, c_unsigned, library

OptionValue: TypeAlias = str | bytes | int | float | Path | tuple[int, int] | Sequence[str | bytes] | None
Writer: TypeAlias = Callable[[OptionValue, str], str]

HEX_OR_JSON = re.compile(
    r"\s*(\{\s*\".*|[\"']?(0x|(0x)?[0-9a-f]{2}[0-9a-f\s]*)[\"']?\s*)", re.DOTALL | re.IGNORECASE
)
MARKED_HEX = re.compile(rb"0x[0-9a-f]+", re.IGNORECASE)


def text_in(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), errors="replace")


def not_raw_bytes(name: str) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"`{name}` holds the text of hex or of an artifact, and bytes would be taken as they are; "
        "give a str or a Path, or value.hex() if you do mean these bytes"
    )


def write_hex(value: OptionValue, name: str) -> str:
    return "0x" + (value if type(value) is bytes else bytes_of(value, f"`{name}`")).hex()


def write_hex_or_file(value: OptionValue, name: str) -> str:
    if isinstance(value, Path):
        return text_in(value.read_bytes())
    content = bytes_of(value, f"`{name}`")
    if HEX_OR_JSON.fullmatch(text_in(content)):
        raise not_raw_bytes(name)
    return write_hex(content, name)


def write_list(value: OptionValue, name: str) -> str:
    items = value if isinstance(value, list | tuple) else [value]
    if any(isinstance(item, bytes) and MARKED_HEX.fullmatch(item) for item in items):
        raise not_raw_bytes(name)
    return ",".join(item if isinstance(item, str) else write_hex(item, name) for item in items)


def write_decimal(value: OptionValue, name: str) -> str:
    return str(c_unsigned(value, 256, name))


def write_hex_number(value: OptionValue, name: str) -> str:
    if not isinstance(value, bytes | bytearray | memoryview):
        return hex(c_unsigned(value, 256, name))
    if MARKED_HEX.fullmatch(bytes(value)):
        raise not_raw_bytes(name)
    return write_hex(value, name)


def write_salt(value: OptionValue, name: str) -> str:
    if not isinstance(value, bytes | bytearray | memoryview):
        return f"{c_unsigned(value, 256, name):064x}"
    if memoryview(value).nbytes != 32:
        raise InvalidArgumentError(f"`{name}` must have 32 bytes, or be an int")
    return write_hex(value, name)


def pair_writer(separator: str) -> Writer:
    def write_pair(value: OptionValue, name: str) -> str:
        if not isinstance(value, tuple | list) or len(value) != 2:
            raise TypeError(f"`{name}` must be a pair of ints")
        return write_decimal(value[0], name) + separator + write_decimal(value[1], name)

    return write_pair


def write_name(value: OptionValue, name: str) -> str:
    raise TypeError(f"`{name}` must be a str, not {type(value).__name__}")


# By what the program's --help calls the value. A str is passed on as it is.
WRITERS: dict[str, Writer] = {
    "HEX": write_hex,
    "ADDRESS": write_hex,
    "HEX|@FILE": write_hex_or_file,
    "0xHEX": write_hex_number,
    "SALT": write_salt,
    "N": write_decimal,
    "SECONDS": lambda value, _: str(value),
    "OFFSET:LENGTH": pair_writer(":"),
    "I/N": pair_writer("/"),
}


def writer_for(value_name: str) -> Writer:
    return write_list if value_name.endswith("...") else WRITERS.get(value_name, write_name)


# The library's own list: each keyword's name there, and its writer, which is None for a flag.
OPTIONS: dict[str, tuple[bytes, Writer | None]] = {
    row.name.decode().replace("-", "_"): (row.name, row.value and writer_for(row.value.decode()))
    for row in takewhile(lambda row: row.name, map(library.ccminer_search_option, count()))
}


def c_option(name: str, value: OptionValue) -> Option:
    if name not in OPTIONS:  # the library's error lists the options that there are
        return Option(c_text(name.replace("_", "-"), "an option's name"), None)
    c_name, write = OPTIONS[name]
    if (value is True) != (write is None):
        raise TypeError(f"`{name}` {'cannot' if write else 'must'} be True or False")
    if write is None:
        return Option(c_name, None)
    return Option(c_name, c_text(value if isinstance(value, str) else write(value, name), name))
