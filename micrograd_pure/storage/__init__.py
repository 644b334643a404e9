"""Save and load tensors in the safetensors format. A file holds data only: nothing is executed."""

from .._portable.borrowing import borrowing
from .._portable.hints import Any, Function, Mapping, Path, Source, State, TensorLike
from .._portable.loading import load_part


def _briefly(work: Function) -> Any:
    return borrowing(work, ("storage.", "_portable.files"))


def save(
    state: "Mapping[str, TensorLike]",
    path: Path,
    dtype: str = "F64",
    metadata: "Mapping[str, str] | None" = None,
) -> None:
    """Write named tensors to a safetensors file. A failure leaves the old file whole.

    Args:
        state: A dict from names to Values, Arrays or numbers, such as a `state_dict()`.
        path: The file to write or replace.
        dtype: How floats are stored: "F64", or "F32" for half the size and 7 digits. Masks are
            written as BOOL, and ints as I64.
        metadata: Strings by name, for `load_metadata`. `"format": "pt"` is added, because
            `transformers` asks for it.

    >>> import tempfile
    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = folder + "/model.safetensors"
    ...     mp.save(nn.Linear(3, 2).state_dict(), path)
    ...     {name: x.shape for name, x in mp.load(path).items()}
    {'weight': (2, 3), 'bias': (2,)}
    """
    _briefly(lambda: load_part("storage.saving").write(state, path, dtype, metadata or {}))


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
    return _briefly(lambda: load_part("storage.loading").tensors_of(path))  # type: ignore[no-any-return]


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
    return _briefly(lambda: load_part("storage.loading").metadata_of(path))  # type: ignore[no-any-return]
