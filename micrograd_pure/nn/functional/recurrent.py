"""One time step of each recurrent network.

Each cell takes `x` and `h` after their linear maps, `W_ih x + b_ih` and `W_hh h + b_hh`, because
the first of these is best computed for all time steps at once.
"""

from ..._portable.hints import Tensor, TensorLike
from ...ops.activations import relu, sigmoid, tanh
from ...ops.arithmetic import add
from ...ops.joining import split
from ...ops.operands import as_operand
from .arguments import one_of


def _gates(x: TensorLike, count: int) -> "tuple[Tensor, ...]":
    x = as_operand(x)
    return split(x, [x.shape[-1] // count] * count, -1)


def rnn_cell(from_input: TensorLike, from_hidden: TensorLike, nonlinearity: str = "tanh") -> Tensor:
    """The next hidden state, from the linear maps of the input and of the last hidden state."""
    squash = tanh if one_of("nonlinearity", nonlinearity, ("tanh", "relu")) == "tanh" else relu
    return squash(add(from_input, from_hidden))


def gru_cell(from_input: TensorLike, from_hidden: TensorLike, hidden: TensorLike) -> Tensor:
    """The next hidden state. Both linear maps hold the reset, update and new gates, in order."""
    reset_x, update_x, new_x = _gates(from_input, 3)
    reset_h, update_h, new_h = _gates(from_hidden, 3)
    new = tanh(new_x + sigmoid(reset_x + reset_h) * new_h)
    return new + sigmoid(update_x + update_h) * (hidden - new)


def lstm_cell(
    from_input: TensorLike, from_hidden: TensorLike, cell: TensorLike
) -> "tuple[Tensor, Tensor]":
    """The next hidden and cell states. The maps hold the input, forget, cell and output gates."""
    write, keep, new, show = _gates(add(from_input, from_hidden), 4)
    cell = sigmoid(keep) * cell + sigmoid(write) * tanh(new)
    return sigmoid(show) * tanh(cell), cell
