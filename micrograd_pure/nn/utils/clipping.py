"""Gradient clipping."""

import math

from ..._portable.hints import Any, Data, Iterable
from ..._portable.threads import all_or_none
from ...engine.graph import read_gradients, write_gradients
from ...engine.mode import note_effect, tracer
from ...engine.value import Value
from ...ops.bounds import minimum
from ...ops.measures import norm
from ...ops.operands import as_operand
from ..state import read_parameters


def clip_grad_norm_(
    parameters: "Iterable[Value] | Value",
    max_norm: float,
    norm_type: float = 2.0,
    error_if_nonfinite: bool = False,
) -> Data:
    """Scale all gradients down, in place, until their joint norm is at most `max_norm`.

    Call it between `backward()` and `step()`. With `total` the norm of all the gradients as one
    vector, each is multiplied by `min(max_norm / (total + 1e-6), 1)`, so the direction is kept.

    Args:
        parameters: The Values whose gradients are clipped, or a single one.
        max_norm: The largest norm to allow, at least 0.
        norm_type: The `p` of the norm: 2 for the Euclidean length, or inf for the largest absolute
            value.
        error_if_nonfinite: Whether a norm of nan or inf raises `RuntimeError`.

    Returns:
        The norm before clipping, as a number.

    >>> from micrograd_pure import Value, optim
    >>> p = Value([0.0, 0.0])
    >>> p.grad = [3.0, 4.0]
    >>> optim.clip_grad_norm_([p], 1.0), f"{p.grad:.2f}"
    (5.0, '[0.60, 0.80]')
    """
    if error_if_nonfinite:
        note_effect("clip_grad_norm_ with error_if_nonfinite")
    if not max_norm >= 0:
        raise ValueError(f"max_norm must be at least 0, not {max_norm}")
    params = read_parameters(parameters)
    grads = read_gradients(params)
    total: Any = norm([norm(g, norm_type) for g in grads if g is not None] or [0.0], norm_type)
    if error_if_nonfinite and not math.isfinite(total):
        raise RuntimeError(f"the gradients' norm is {total}, so they cannot be clipped")
    scale = minimum(max_norm / (total + 1e-6), 1.0)
    if tracer() or scale != 1.0:
        scaled = [None if g is None else as_operand(g * scale) for g in grads]
        all_or_none(lambda: write_gradients(params, scaled))
    length: Data = total
    return length
