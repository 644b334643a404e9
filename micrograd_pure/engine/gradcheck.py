"""`gradcheck`: hold both modes of differentiation against finite differences."""

from .._portable.hints import Any, Function, Sequence, Shape, Tensor, TensorLike
from .._portable.precision import EPSILON
from ..kernels.layout import nest
from ..kernels.shapes import size_of
from ..ops.arithmetic import identity
from ..ops.dimensions import flatten
from ..ops.joining import cat
from ..ops.kinds import kind_of
from ..ops.operands import as_operand, data_of, entries_of, is_tensor_like, shape_of, wrap
from .mode import no_grad
from .recording import Recording
from .transforms import jvp, unit_sweeps, vjp
from .value import Value

_COARSENESS = EPSILON * 2.0**52  # 1 for float64
_LIMITS = 1e-6 * _COARSENESS**0.38, 1e-7 * _COARSENESS**0.45, 1e-5 * _COARSENESS**0.32
_LEAST_STEP = 1e-9 * _COARSENESS**0.65  # as a share of the entry


def gradcheck(
    f: Function,
    *args: Any,
    order: int = 1,
    eps: "float | None" = None,
    atol: "float | None" = None,
    rtol: "float | None" = None,
) -> bool:
    """Check every derivative of a function against finite differences.

    It checks both reverse and forward mode. For each entry `x` of each argument, and each entry of
    the result, the derivative `d` must satisfy:

        estimate = (f(x + eps) - f(x - eps)) / (2 * eps)
        abs(d - estimate) <= atol + rtol * abs(d)

    Keep away from kinks, such as that of `relu` at 0, where differences mislead.

    Args:
        f: A function that returns a tensor, or a tuple of tensors.
        *args: The arguments to check it at. Masks, and arguments that are not numbers, are passed
            on untouched.
        order: The highest order of derivative to check, from 1 up.
        eps: The size of the nudge: by default 1e-6, or 2e-3 where floats have 32 bits. It grows
            with a large entry.
        atol: The absolute tolerance: by default 1e-7, or 8e-4 with 32 bits.
        rtol: The relative tolerance: by default 1e-5, or 6e-3 with 32 bits.

    Returns:
        True. If a check fails, it raises an `AssertionError` that names the argument and the entry.

    >>> import micrograd_pure as mp
    >>> mp.gradcheck(lambda x, y: (x * y).tanh(), [0.1, 0.2], 0.5, order=2)
    True
    """
    if order < 1:
        raise ValueError(f"gradcheck: order must be at least 1, not {order}")
    positions = [
        i for i, x in enumerate(args) if is_tensor_like(x) and kind_of(as_operand(x)) is not bool
    ]
    if not positions:
        raise ValueError("gradcheck: there is no numeric argument to check")

    def flat(*inputs: TensorLike) -> Tensor:
        replaced = dict(zip(positions, inputs))
        return _joined(f(*[replaced.get(i, arg) for i, arg in enumerate(args)]))

    limits = [usual if given is None else given for given, usual in zip((eps, atol, rtol), _LIMITS)]
    point = [data_of(identity(args[i])) for i in positions]
    functions: "list[Function]" = [flat]
    with no_grad():
        for level in range(1, order + 1):
            if level > 1:
                functions = [d for function in functions for d in _derivatives(function)]
            for function in functions:
                _compare(function, point, positions, level, limits)
    return True


def _entries(x: Tensor) -> "list[float]":
    return entries_of(data_of(x))


def _joined(result: Any) -> Tensor:
    return cat([flatten(y) for y in (result if type(result) is tuple else [result])])


def _uneven(x: Tensor) -> Tensor:
    """A fixed vector in the shape of `x`, with no two neighbours alike."""
    shape = shape_of(x)
    return wrap(nest([0.3 + (0.618 * i) % 1.0 for i in range(size_of(shape))], shape), shape)


def _derivatives(f: Function) -> "list[Function]":
    """The derivative of `f` along a fixed direction, in each mode."""

    def reverse(*inputs: TensorLike) -> Tensor:
        out, pullback = vjp(f, *inputs)
        return _joined(pullback(_uneven(out)))

    return [reverse, lambda *inputs: jvp(f, inputs, [_uneven(x) for x in inputs])[1]]


def _place(flat: int, shape: Shape) -> "tuple[int, ...]":
    return tuple([flat // size_of(shape[dim + 1 :]) % size for dim, size in enumerate(shape)])


def _compare(
    f: Function,
    point: "list[Tensor]",
    names: "Sequence[int]",
    order: int,
    limits: "list[float]",
) -> None:
    eps, atol, rtol = limits
    run = Recording(lambda *inputs: [f(*inputs)], point)
    shapes = [shape_of(x) for x in point]
    # Each sweep is scaled on its way in and out, which exposes a rule that mishandles `g`.
    rows = unit_sweeps(_scaled(run.pull), [run.outputs[0].shape])[0]
    columns = unit_sweeps(_scaled(run.push), shapes)

    def nudged(which: int, i: int, step: float) -> "list[float]":
        entries = list(_entries(point[which]))
        entries[i] += step
        moved = (
            point[:which] + [wrap(nest(entries, shapes[which]), shapes[which])] + point[which + 1 :]
        )
        return _entries(f(*[Value(x, requires_grad=False) for x in moved]))

    for which, shape in enumerate(shapes):
        for i, x in enumerate(_entries(point[which])):
            step = max(eps, abs(x) * _LEAST_STEP)
            width = (x + step) - (x - step)
            for o, (up, down) in enumerate(zip(nudged(which, i, step), nudged(which, i, -step))):
                expected = (up - down) / width
                for mode, found in (
                    ("reverse", rows[o][which][i]),
                    ("forward", columns[which][i][0][o]),
                ):
                    if not abs(found - expected) <= atol + rtol * abs(found) < float("inf"):
                        raise AssertionError(
                            f"gradcheck: order {order}, argument {names[which]}, entry "
                            f"{_place(i, shape)}, output {o}: {mode} mode gives {found:.6g}, "
                            f"finite differences give {expected:.6g}"
                        )


def _scaled(sweep: Function) -> Function:
    def run(units: "Sequence[Tensor | None]") -> "list[list[float]]":
        results = sweep([None if unit is None else unit * -2.0 for unit in units])
        return [[entry / -2.0 + 0.0 for entry in _entries(result)] for result in results]

    return run
