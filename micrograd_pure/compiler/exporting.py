"""`export`."""

from .._portable.hints import Any, Function, Sequence
from .._portable.loading import load_part
from .._portable.runtime import INTROSPECTIVE


def export(
    f: Function,
    *example_args: Any,
    grad: bool = False,
    dtype: str = "F64",
    train: "Sequence[Any] | None" = None,
) -> str:
    """Write the source of a standalone module that computes `f`, with the present weights inside.

    The module imports only from the standard library. Its `forward` changes nothing, so this
    refuses an `f` that does, and a model whose dropout or batch norm is in training mode.

    Args:
        f: A function or a Module.
        *example_args: Numbers, lists or tensors to trace it with. They fix the shapes.
        grad: Whether the module gives gradients too.
        dtype: How the weights are stored: "F64", or "F32" for four bytes each.
        train: A tuple of a training step and its example arguments. The module then also has
            `train(*args)`, which runs that step on the weights that `forward` uses; `state()`,
            which gives those and the optimiser's memory as bytes; and `load_state(state)`.

    Returns:
        Python source. Its function `forward` takes plain numbers and lists in the
            shapes of `example_args`, and returns plain numbers and lists. With `grad=True` it
            returns the value and a list with each argument's gradient (of the value's sum).

    >>> import micrograd_pure as mp
    >>> w = mp.Value([1, 2])
    >>> module = {}
    >>> exec(mp.export(lambda x: (w @ x) ** 2, [0, 0], grad=True), module)
    >>> module["forward"]([3, 4])
    (121.0, [[22.0, 44.0]])
    """
    if not INTROSPECTIVE:
        raise RuntimeError("export needs the library's source text: run it on CPython or PyPy")
    if dtype not in ("F64", "F32"):
        raise ValueError(f"export: dtype must be 'F64' or 'F32', not {dtype!r}")
    if train is not None and not (
        isinstance(train, (tuple, list)) and train and callable(train[0])
    ):
        raise TypeError("export: train is a tuple of a function and its examples: (step, x, y)")
    traces = load_part("compiler.vetting")
    forward = traces.of_forward(f, example_args, grad)
    step = traces.of_step(train[0], train[1:]) if train else None
    return str(load_part("compiler.shipping").Shipment(forward, step, dtype).text())
