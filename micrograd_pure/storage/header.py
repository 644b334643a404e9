"""The header of a safetensors file, read with no trust in it.

A file is 8 bytes that give the header's length, a JSON header that gives each tensor's type,
shape and span of bytes, and then those bytes, little-endian, with no gaps.
"""

import json

from .._portable.hints import Any
from ..kernels.shapes import MAX_STORED, size_of, within_limits
from .numbers import CODES, size_of_entry

MAX_HEADER = 100_000_000  # bytes, as in the format's own library
MAX_HEADER_DEPTH = 8
MAX_EMPTY_ROWS = 1_000_000  # these take memory but no bytes of the file

_UNSUPPORTED = ("F8_", "F6_", "F4", "C64")
_IMPOSTORS = [
    (b"version https://git-lfs", "a Git LFS pointer: fetch the real file with git lfs pull"),
    (b"PK\x03\x04", "a zip archive, as torch.save makes of a pickle: save it with safetensors"),
    (b"\x80", "a pickle, which is never loaded: save it with safetensors"),
]


def read_header(file: Any) -> "tuple[list[Any], Any]":
    """The tensors and the metadata of the file that starts here. It is left at the first tensor."""
    origin = file.tell()
    size = file.seek(0, 2) - origin
    file.seek(origin)
    length = _header_length(file.read(32), size)
    file.seek(origin + 8)
    return checked(file.read(length), size - 8 - length)


def _header_length(start: bytes, size: int) -> int:
    length = int.from_bytes(start[:8], "little")
    for signature, cause in _IMPOSTORS:
        if start.startswith(signature) and length > MAX_HEADER:
            raise ValueError("it is " + cause)
    if length > MAX_HEADER:
        raise ValueError(f"its header claims {length} bytes, past the limit of {MAX_HEADER}")
    if 8 + length > size:
        raise ValueError(f"it is cut short: it ends inside its header, after {size} bytes")
    return length


def _count_names(text: str) -> int:
    """How many names the header lists. This refuses deep nesting before `json` meets it."""
    outside_strings = text.replace("\\\\", "").replace('\\"', "").split('"')[::2]
    depth = names = 0
    for c in "".join(outside_strings):
        if c in "[{":
            depth += 1
            if depth > MAX_HEADER_DEPTH:
                raise ValueError(
                    f"its header is nested past the limit of {MAX_HEADER_DEPTH} levels"
                )
        elif c in "]}":
            depth -= 1
        elif c == ":" and depth == 1:
            names += 1
    return names


def _parse(header: bytes) -> Any:
    if len(header) > MAX_HEADER:
        raise ValueError(f"its header is past the limit of {MAX_HEADER} bytes")
    try:
        text = header.decode()
    except UnicodeError:
        text = ""
    names = _count_names(text)
    try:
        entries = json.loads(text)
    except ValueError:
        entries = None
    if type(entries) is not dict:
        raise ValueError("its header is not a JSON object in UTF-8")
    if len(entries) != names:
        raise ValueError("its header names a tensor twice")
    return entries


def checked(header: bytes, data_size: int) -> "tuple[list[Any], Any]":
    """`(start, end, number, name, dtype, shape)` for each tensor, in order; and the metadata."""
    fields = _parse(header)
    metadata, entries = fields.pop("__metadata__", None), enumerate(fields.items())
    tensors = sorted([_read_entry(i, whole_letters(name), entry) for i, (name, entry) in entries])
    reached = empty_rows = 0
    for start, end, _, name, _, shape in tensors:
        if end > data_size:
            raise ValueError(f"it is cut short: {name!r} runs past the end of the file")
        if start != reached:
            fault = "overlap those before" if start < reached else "leave a gap"
            raise ValueError(f"the bytes of {name!r} {fault}")
        reached = end
        empty_rows += size_of([size or 1 for size in shape]) if 0 in shape else 0
    if reached < data_size:
        raise ValueError(f"it has {data_size - reached} spare bytes after the last tensor")
    if empty_rows > MAX_EMPTY_ROWS:
        raise ValueError(f"its empty tensors have more than {MAX_EMPTY_ROWS} rows")
    return tensors, metadata


def whole_letters(name: str) -> str:
    """JSON spells a letter past U+FFFF as two halves, which MicroPython leaves apart."""
    codes: "list[int]" = []
    for code in map(ord, name):
        if 0xDC00 <= code < 0xE000 and codes and 0xD800 <= codes[-1] < 0xDC00:
            code += 0x10000 + (codes.pop() - 0xD800) * 0x400 - 0xDC00
        codes.append(code)
    return "".join(map(chr, codes))


def _are_counts(numbers: Any) -> bool:
    return type(numbers) is list and all(type(n) is int and 0 <= n < 2**63 for n in numbers)


def _read_entry(number: int, name: str, entry: Any) -> Any:
    fields: Any = entry if type(entry) is dict else {}
    dtype, shape, span = fields.get("dtype"), fields.get("shape"), fields.get("data_offsets")
    if type(dtype) is not str or not (_are_counts(shape) and _are_counts(span) and len(span) == 2):
        raise ValueError(f"{name!r} lacks a valid dtype, shape or data_offsets")
    if dtype not in CODES and dtype[:3] in _UNSUPPORTED:
        raise ValueError(
            f"{name!r} has the safetensors type {dtype[:20]}, which is not supported: "
            "save it as BF16, F16 or F32"
        )
    if dtype not in CODES:
        raise ValueError(f"{name!r} has the unknown type {dtype[:20]!r}")
    shape = within_limits(repr(name), tuple(shape), MAX_STORED)
    needed = size_of(shape) * size_of_entry(dtype)
    if span[1] - span[0] != needed:
        raise ValueError(
            f"{name!r} has {span[1] - span[0]} bytes, but its shape {shape} needs {needed}"
        )
    return span[0], span[1], number, name, dtype, shape
