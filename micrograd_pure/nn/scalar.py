"""Networks in which every weight is a Value of its own: the ones to learn from and to draw."""

import random

from .._portable.hints import Any, Function, Sequence, TensorLike
from ..engine.graph import as_node
from ..engine.shortcuts import scalar_sum
from ..engine.value import Value
from ..kernels.shapes import ShapeError, read_shape
from ..ops.neuron import weighted_sum
from ..ops.operands import shape_of
from .module import Module

_NAMED: Any = {"tanh": Value.tanh, "relu": Value.relu, "sigmoid": Value.sigmoid, "linear": None}


def _as_inputs(x: Any) -> "list[Value]":
    """A list of Values. A lone number is one input, as a layer of one neuron gives it."""
    if type(x) is not list:
        x = x if isinstance(x, tuple) or shape_of(x) else [x]
    return [item if type(item) is Value else as_node(item) for item in x]


class Neuron(Module):
    """`activation(w[0] * x[0] + w[1] * x[1] + ... + b)`, with weights drawn from [-1, 1].

    `activation` is "tanh", "relu", "sigmoid", a function of a Value, or None or "linear" for none.
    As in micrograd, `nonlin=True` means "relu", and `nonlin=False` means none.

    >>> from micrograd_pure import nn
    >>> neuron = nn.Neuron(2, activation=None)
    >>> neuron.w[0].data, neuron.w[1].data, neuron.b.data = 1.0, 2.0, 0.5
    >>> neuron([10, 100])
    Value(data=210.5)
    """

    _settings = "nin activation"

    def __init__(
        self,
        nin: int,
        activation: "Function | str | None" = "tanh",
        *,
        nonlin: "bool | None" = None,
    ) -> None:
        nonlin = activation if isinstance(activation, bool) else nonlin
        if nonlin is not None:
            activation = "relu" if nonlin else None
        if not (activation is None or callable(activation) or activation in _NAMED):
            raise ValueError(
                f"activation {activation!r} is not a function or one of {sorted(_NAMED)}"
            )
        (self.nin,) = read_shape("Neuron", [nin])
        self.w = [Value(random.uniform(-1, 1)) for _ in range(self.nin)]
        self.b = Value(random.uniform(-1, 1))
        self.activation = activation

    def forward(self, x: TensorLike) -> Any:
        return self._fire(_as_inputs(x))

    def _fire(self, inputs: "list[Value]") -> Any:
        if len(inputs) != len(self.w):
            raise ShapeError(f"a neuron with {len(self.w)} weights got {len(inputs)} inputs")
        total = scalar_sum(weighted_sum, self.w + inputs + [self.b])
        squash: Any = _NAMED[self.activation] if type(self.activation) is str else self.activation
        return total if squash is None else squash(total)


class Layer(Module):
    """`nout` neurons that read the same inputs. It gives a list, or a Value if `nout` is 1."""

    def __init__(
        self,
        nin: int,
        nout: int,
        activation: "Function | str | None" = "tanh",
        *,
        nonlin: "bool | None" = None,
    ) -> None:
        count = read_shape("Layer", [nin, nout])[1]
        self.neurons = [Neuron(nin, activation, nonlin=nonlin) for _ in range(count)]

    def forward(self, x: Any) -> Any:
        inputs = _as_inputs(x)
        outputs = [n._fire(inputs) if type(n) is Neuron else n(inputs) for n in self.neurons]
        return outputs[0] if len(outputs) == 1 else outputs

    def _describe(self, shown: "set[int]") -> str:
        return f"Layer({len(self.neurons)} x {self.neurons[0] if self.neurons else 'Neuron'})"


class MLP(Module):
    """Layers of the sizes in `nouts`, each feeding the next.

    The last layer uses `output_activation`, which by default is the same as `activation`.

    >>> from micrograd_pure import nn
    >>> len(nn.MLP(3, [4, 4, 1]).parameters())
    41
    """

    def __init__(
        self,
        nin: int,
        nouts: "Sequence[int]",
        activation: "Function | str | None" = "tanh",
        output_activation: "Function | str | None" = "same",
    ) -> None:
        sizes = [nin] + list(nouts)
        last = activation if output_activation == "same" else output_activation
        self.layers = [
            Layer(sizes[i - 1], sizes[i], last if i == len(sizes) - 1 else activation)
            for i in range(1, len(sizes))
        ]

    def forward(self, x: Any) -> Any:
        for layer in self.layers:
            x = layer.forward(x) if type(layer) is Layer else layer(x)
        return x
