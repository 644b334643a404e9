"""One time step of each recurrent network.

Each cell takes `x` and `h` after their linear maps, `W_ih x + b_ih` and `W_hh h + b_hh`, because
the first of these is best computed for all time steps at once.
"""

from ..._portable.hints import Tensor, TensorLike
from ...kernels.shapes import ShapeError
from ...ops.activations import relu, sigmoid, tanh
from ...ops.arithmetic import add
from ...ops.joining import split
from ...ops.operands import as_operand, shape_of
from .arguments import of_shape, one_of


def _gates(x: TensorLike, count: int) -> "tuple[Tensor, ...]":
    x = as_operand(x)
    if not shape_of(x) or x.shape[-1] % count:
        raise ShapeError(f"the last size of shape {shape_of(x)} does not split into {count} gates")
    return split(x, [x.shape[-1] // count] * count, -1)


def rnn_cell(from_input: TensorLike, from_hidden: TensorLike, nonlinearity: str = "tanh") -> Tensor:
    """One time step of a plain recurrent network: `tanh(from_input + from_hidden)`.

    Args:
        from_input: The linear map of the input, `W_ih x + b_ih`, of shape (..., hidden_size).
        from_hidden: That of the last hidden state, `W_hh h + b_hh`, in the same shape.
        nonlinearity: "tanh" or "relu".

    Returns:
        The next hidden state, of shape (..., hidden_size).

    >>> from micrograd_pure.nn import functional as F
    >>> print(F.rnn_cell([0.5, -1.0], [0.5, 1.0]))
    [0.7616 0.0000]
    """
    squash = tanh if one_of("nonlinearity", nonlinearity, ("tanh", "relu")) == "tanh" else relu
    return squash(add(from_input, from_hidden))


def gru_cell(from_input: TensorLike, from_hidden: TensorLike, hidden: TensorLike) -> Tensor:
    """One time step of a gated recurrent unit.

    Both linear maps hold the reset, update and new gates, in that order:

        r_x, z_x, n_x = the thirds of from_input
        r_h, z_h, n_h = the thirds of from_hidden
        r, z = sigmoid(r_x + r_h), sigmoid(z_x + z_h)
        next_hidden = (1 - z) * tanh(n_x + r * n_h) + z * hidden

    Args:
        from_input: The linear map of the input, `W_ih x + b_ih`, of shape (..., 3 * hidden_size).
        from_hidden: That of the last hidden state, `W_hh h + b_hh`, in the same shape.
        hidden: The last hidden state, of shape (..., hidden_size).

    Returns:
        The next hidden state, of shape (..., hidden_size).

    >>> from micrograd_pure.nn import functional as F
    >>> F.gru_cell([0, 0, 0], [0, 0, 0], hidden=[0.8])  # z is 0.5, so half is kept
    Array([0.4])
    """
    reset_x, update_x, new_x = _gates(from_input, 3)
    reset_h, update_h, new_h = _gates(from_hidden, 3)
    new = tanh(new_x + sigmoid(reset_x + reset_h) * new_h)
    return new + sigmoid(update_x + update_h) * (
        of_shape("gru_cell: hidden", hidden, new.shape) - new
    )


def lstm_cell(
    from_input: TensorLike, from_hidden: TensorLike, cell: TensorLike
) -> "tuple[Tensor, Tensor]":
    """One time step of a long short-term memory.

    Both linear maps hold the input, forget, cell and output gates, in that order:

        i, f, g, o = the quarters of from_input + from_hidden
        next_cell = sigmoid(f) * cell + sigmoid(i) * tanh(g)
        next_hidden = sigmoid(o) * tanh(next_cell)

    Args:
        from_input: The linear map of the input, `W_ih x + b_ih`, of shape (..., 4 * hidden_size).
        from_hidden: That of the last hidden state, `W_hh h + b_hh`, in the same shape.
        cell: The last cell state, of shape (..., hidden_size).

    Returns:
        The pair of the next hidden state and the next cell state, each of shape (..., hidden_size).

    >>> from micrograd_pure.nn import functional as F
    >>> gates = [-20, 20, 0, 20]  # write nothing, forget nothing, show all
    >>> hidden, cell = F.lstm_cell(gates, [0, 0, 0, 0], cell=[0.5])
    >>> print(hidden, cell)
    [0.4621] [0.5]
    """
    write, keep, new, show = _gates(add(from_input, from_hidden), 4)
    cell = sigmoid(keep) * of_shape("lstm_cell: cell", cell, keep.shape) + sigmoid(write) * tanh(
        new
    )
    return sigmoid(show) * tanh(cell), cell
