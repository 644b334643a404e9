"""`load` and `load_metadata`."""

import errno
import io

from .._portable.files import is_folder, path_text, surviving
from .._portable.hints import Any, Function, Source, State
from .._portable.loading import load_part
from .._portable.runtime import ordered_dict
from ..engine.mode import note_effect
from .header import read_header, whole_letters
from .numbers import decoded


def load(path: Source) -> State:
    """Read the named tensors of a safetensors file. Nothing in the file is executed.

    It reads F64, F32, F16, BF16, the integer types and BOOL. Masks stay masks, and integers stay
    exact. A damaged file raises `ValueError`. A large tensor stays *compact*: it takes as much
    memory as in the file, or 4 bytes an entry if that is more, also when it is sliced, transposed
    or loaded into a model. Operations still compute in float64.

    Args:
        path: The path of a file from `save`, or from any other library that writes the format; the
            path of a sharded checkpoint's index, which ends in `.json`; the bytes of a file; or a
            file that is open in binary mode.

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
    return _read(path, _tensors)  # type: ignore[no-any-return]


def load_metadata(path: Source) -> "dict[str, str]":
    """The strings that a safetensors file keeps beside its tensors, which are not read.

    Args:
        path: Anything that `load` takes. For an index, it gives the strings of all the shards.

    >>> import tempfile
    >>> import micrograd_pure as mp
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = folder + "/state.safetensors"
    ...     mp.save({"w": [0.5]}, path, metadata={"classes": "cat dog"})
    ...     mp.load_metadata(path)
    {'format': 'pt', 'classes': 'cat dog'}
    """
    return _read(path, _metadata)  # type: ignore[no-any-return]


def _tensors(file: Any) -> State:
    state: Any = ordered_dict()
    for start, end, _, name, dtype, shape in read_header(file)[0]:
        data = file.read(end - start)
        if len(data) < end - start:
            raise ValueError(f"it was cut short while {name!r} was being read")
        state[name] = decoded(data, dtype, shape)
    return state  # type: ignore[no-any-return]


def _metadata(file: Any) -> "dict[str, str]":
    notes = read_header(file)[1] or {}
    if type(notes) is not dict or not all(type(text) is str for text in notes.values()):
        raise ValueError("its metadata is not a dict of strings")
    return {whole_letters(key): whole_letters(text) for key, text in notes.items()}


def _read(source: Any, reader: Function) -> Any:
    note_effect("load")
    if isinstance(source, (bytes, bytearray, memoryview)):
        return _named("these bytes, as the contents of a file", reader, io.BytesIO(source))
    if hasattr(source, "read"):
        if hasattr(source, "encoding"):
            raise TypeError("load needs a binary file: open it with mode 'rb'")
        can_seek = getattr(source, "seekable", lambda: hasattr(source, "seek"))()
        file = source if can_seek else io.BytesIO(source.read())
        return _named(getattr(source, "name", "this file"), reader, file)
    path = path_text(source)
    if is_folder(path):
        raise OSError(errno.EISDIR, f"{path} is a folder: pass its .safetensors file, or its index")
    with open(surviving(path), "rb") as opened:
        if not path.endswith(".json"):
            return _named(path, reader, opened)
        shards = _named(path, load_part("storage.shards").shards_of, opened)
    parts = {shard: _read(shard, reader) for shard in shards}
    if reader is _tensors:
        return _named(path, load_part("storage.shards").joined, shards, parts)
    return {key: part[key] for part in parts.values() for key in part}


def _named(place: str, function: Function, *arguments: object) -> Any:
    try:
        return function(*arguments)
    except ValueError as error:
        cause = error
    raise ValueError(f"cannot load {place}: {cause}")
