"""Save and load tensors in the safetensors format. A file holds data only: nothing is executed.

A file is 8 bytes that give the header's length, a JSON header that gives each tensor's type,
shape and span of bytes, and then those bytes, little-endian, with no gaps.
"""

import json
import math
import struct

from .._portable.files import path_text, write_atomically
from .._portable.hints import Any, Mapping, Path, Sequence, Shape, State, TensorLike
from .._portable.runtime import ordered_dict
from ..engine.mode import note_effect
from ..kernels.layout import nest
from ..kernels.shapes import size_of, within_limits
from ..ops.kinds import kind_of
from ..ops.operands import data_of, entries_of, is_tensor_like, shape_of, wrap

MAX_HEADER = 16_000_000  # bytes: room for some 150,000 tensors
MAX_HEADER_DEPTH = 8
MAX_EMPTY_ROWS = 1_000_000  # these take memory but no bytes of the file
_LARGEST_F32 = 3.4028235677973362e38

# fmt: off
_CODES = {
    "F64": "d", "F32": "f", "F16": "e", "BF16": "H", "BOOL": "B",
    "I64": "q", "I32": "i", "I16": "h", "I8": "b", "U64": "Q", "U32": "I", "U16": "H", "U8": "B",
}
# fmt: on
_UNSUPPORTED = ("F8_", "F6_", "F4", "C64")
_IMPOSTORS = [
    (b"version https://git-lfs", "a Git LFS pointer: fetch the real file with git lfs pull"),
    (b"PK\x03\x04", "a zip archive, as torch.save makes of a pickle: save it with safetensors"),
    (b"\x80", "a pickle, which is never loaded: save it with safetensors"),
]


def save(state: "Mapping[str, TensorLike]", path: Path, dtype: str = "F64") -> None:
    """Write named tensors to a safetensors file. A failure leaves the old file whole.

    Args:
        state: A dict from names to Values, Arrays or numbers, such as a `state_dict()`.
        path: The file to write or replace.
        dtype: How floats are stored: "F64", or "F32" for half the size and 7 digits. Masks are
            written as BOOL, and ints as I64.

    >>> import tempfile
    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = folder + "/model.safetensors"
    ...     mp.save(nn.Linear(3, 2).state_dict(), path)
    ...     {name: x.shape for name, x in mp.load(path).items()}
    {'weight': (2, 3), 'bias': (2,)}
    """
    note_effect("save")
    if dtype not in ("F64", "F32"):
        raise ValueError(f"save: dtype must be 'F64' or 'F32', not {dtype!r}")
    if not hasattr(state, "items"):
        raise TypeError(
            f"save takes a dict, such as model.state_dict(), not a {type(state).__name__}"
        )
    tensors = [_encode(name, x, dtype) for name, x in state.items()]
    tensors = [t for size in (8, 4, 1) for t in tensors if _size_of_entry(t[1]) == size]
    fields, end = [], 0  # the widest types come first, so that every tensor is aligned
    for name, written, shape, data in tensors:
        entry = {"dtype": written, "shape": list(shape), "data_offsets": [end, end + len(data)]}
        fields.append(json.dumps(name) + ": " + json.dumps(entry))
        end += len(data)
    header = ("{" + ", ".join(fields) + "}").encode()
    header += b" " * (-len(header) % 8)
    _read_header(header, end)  # never write what could not be read back
    write_atomically(path, [struct.pack("<Q", len(header)), header] + [t[3] for t in tensors])


def _size_of_entry(dtype: str) -> int:
    return struct.calcsize("<" + _CODES[dtype])


def _encode(name: str, x: TensorLike, dtype: str) -> "tuple[str, str, Shape, bytes]":
    if not isinstance(name, str) or name == "__metadata__":
        raise TypeError(f"save: {name!r} cannot name a tensor")
    if not is_tensor_like(x):
        raise TypeError(f"save: {name!r} is a {type(x).__name__}, not a Value, Array or number")
    x = data_of(x)
    entries: "Sequence[float]" = [x] if isinstance(x, int) else entries_of(x)
    if kind_of(x) is bool:
        return name, "BOOL", shape_of(x), bytes([int(flag) for flag in entries])
    if kind_of(x) is int and all(-(2**63) <= entry < 2**63 for entry in entries):
        dtype, entries = "I64", list(map(int, entries))
    if dtype == "F32" and any(_LARGEST_F32 < abs(entry) < math.inf for entry in entries):
        raise ValueError(f"save: {name!r} holds a number too large for F32")
    return name, dtype, shape_of(x), struct.pack(f"<{len(entries)}{_CODES[dtype]}", *entries)


def load(path: Path) -> State:
    """Read the named tensors of a safetensors file. Nothing in the file is executed.

    It reads F64, F32, F16, BF16, the integer types and BOOL. Masks stay masks, and integers stay
    exact. A damaged file raises `ValueError`.

    Args:
        path: The file, from `save` or from any other library that writes the format.

    Returns:
        A dict from names to Arrays, with plain numbers for shape `()`, ready for `load_state_dict`.

    >>> import tempfile
    >>> import micrograd_pure as mp
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = folder + "/state.safetensors"
    ...     mp.save({"w": [0.5, 2.0], "epoch": 3}, path)
    ...     mp.load(path)
    {'w': Array([0.5, 2.0]), 'epoch': 3}
    """
    note_effect("load")
    with open(path_text(path), "rb") as file:
        size = file.seek(0, 2)
        file.seek(0)
        try:
            length = _header_length(file.read(32), size)
            file.seek(8)
            state: State = ordered_dict()
            for start, end, _, name, dtype, shape in _read_header(
                file.read(length), size - 8 - length
            ):
                state[name] = _decode(file.read(end - start), dtype, shape)
            return state
        except ValueError as error:
            cause = error
    raise ValueError(f"cannot load {path_text(path)}: {cause}")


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
    entries.pop("__metadata__", None)
    return entries


def _read_header(header: bytes, data_size: int) -> "list[Any]":
    """`(start, end, number, name, dtype, shape)` for each tensor, in the file's order."""
    entries = enumerate(_parse(header).items())
    tensors = sorted([_read_entry(i, _whole_letters(name), entry) for i, (name, entry) in entries])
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
    return tensors


def _whole_letters(name: str) -> str:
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
    if dtype not in _CODES and dtype[:3] in _UNSUPPORTED:
        raise ValueError(
            f"{name!r} has the safetensors type {dtype[:20]}, which is not supported: "
            "save it as BF16, F16 or F32"
        )
    if dtype not in _CODES:
        raise ValueError(f"{name!r} has the unknown type {dtype[:20]!r}")
    shape = within_limits(repr(name), tuple(shape))
    needed = size_of(shape) * _size_of_entry(dtype)
    if span[1] - span[0] != needed:
        raise ValueError(
            f"{name!r} has {span[1] - span[0]} bytes, but its shape {shape} needs {needed}"
        )
    return span[0], span[1], number, name, dtype, shape


def _decode(data: bytes, dtype: str, shape: Shape) -> Any:
    n = size_of(shape)
    entries: Any = struct.unpack(f"<{n}{_CODES[dtype]}", data)
    if dtype == "BF16":  # the upper half of an F32
        entries = struct.unpack(f"<{n}f", struct.pack(f"<{n}I", *[half << 16 for half in entries]))
    kind = bool if dtype == "BOOL" else float if "F" in dtype else int
    if kind is not float:  # an int that no float equals is kept as it is
        entries = [float(n) if abs(n) <= 2**53 else n for n in map(kind, entries)]
    return wrap(nest(list(entries), shape), shape, kind)
