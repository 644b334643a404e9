"""Writing a file."""

import json
import struct

from .._portable.files import write_atomically
from .._portable.hints import Iterator, Mapping, Path, Tensor, TensorLike
from ..engine.mode import note_effect
from ..kernels.shapes import size_of
from ..ops.operands import data_of, is_tensor_like, shape_of
from .header import checked
from .numbers import encoded, size_of_entry, stored_type


def write(
    state: "Mapping[str, TensorLike]", path: Path, dtype: str, metadata: "Mapping[str, str]"
) -> None:
    note_effect("save")
    if dtype not in ("F64", "F32"):
        raise ValueError(f"save: dtype must be 'F64' or 'F32', not {dtype!r}")
    if not hasattr(state, "items"):
        raise TypeError(
            f"save takes a dict, such as model.state_dict(), not a {type(state).__name__}"
        )
    given = [(name, _data(name, x)) for name, x in state.items()]
    tensors = [(name, x, stored_type(x, dtype)) for name, x in given]
    # The widest types come first, so that every tensor is aligned.
    tensors = [each for size in (8, 4, 1) for each in tensors if size_of_entry(each[2]) == size]
    header = _header(tensors, metadata)

    def chunks() -> "Iterator[bytes]":
        yield struct.pack("<Q", len(header)) + header
        for name, x, written in tensors:
            yield from encoded(name, x, written)

    write_atomically(path, chunks())


def _data(name: str, x: TensorLike) -> Tensor:
    if not isinstance(name, str) or name == "__metadata__":
        raise TypeError(f"save: {name!r} cannot name a tensor")
    if not is_tensor_like(x):
        raise TypeError(f"save: {name!r} is a {type(x).__name__}, not a Value, Array or number")
    return data_of(x)


def _header(tensors: "list[tuple[str, Tensor, str]]", metadata: "Mapping[str, str]") -> bytes:
    notes = {"format": "pt"}
    notes.update(metadata)
    for key, text in notes.items():
        if not (isinstance(key, str) and isinstance(text, str)):
            raise TypeError(f"save: metadata holds strings by name, not {key!r}: {text!r}")
    fields, end = ['"__metadata__": ' + json.dumps(notes)], 0
    for name, x, dtype in tensors:
        start, end = end, end + size_of(shape_of(x)) * size_of_entry(dtype)
        entry = {"dtype": dtype, "shape": list(shape_of(x)), "data_offsets": [start, end]}
        fields.append(json.dumps(name) + ": " + json.dumps(entry))
    header = ("{" + ", ".join(fields) + "}").encode()
    header += b" " * (-len(header) % 8)
    checked(header, end)  # never write what could not be read back
    return header
