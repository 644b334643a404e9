"""Networks in which every weight is a Value of its own: the ones to learn from and to draw."""

import random

from .._portable.hints import Any, Function, Sequence, TensorLike
from .._portable.loading import load_part
from .._portable.runtime import SMALL_HEAP
from ..engine.graph import as_node
from ..engine.value import Value
from ..kernels.shapes import ShapeError, read_shape
from ..ops.neuron import weighted_sum
from ..ops.operands import shape_of
from .module import Module

_NAMED = ["linear", "relu", "sigmoid", "tanh"]
_apply = (lambda op, terms: op(terms)) if SMALL_HEAP else load_part("engine.shortcuts").scalar_sum


def _as_inputs(x: Any) -> "list[Value]":
    """A list of Values. A lone number is one input, as a layer of one neuron gives it."""
    if type(x) is not list:
        x = x if isinstance(x, tuple) or shape_of(x) else [x]
    return [item if type(item) is Value else as_node(item) for item in x]


class Neuron(Module):
    """A single neuron, in which each weight is a scalar Value of its own.

    It maps a list of `nin` numbers or Values to one Value. The weights and the bias are drawn
    evenly from [-1, 1].

        activation(w[0] * x[0] + w[1] * x[1] + ... + b)

    Args:
        nin: The number of inputs.
        activation: "tanh", "relu", "sigmoid", a function of a Value, or None or "linear" for none.
        nonlin: As in micrograd, True means "relu", and False means none. Unless it is None, it
            overrides `activation`.

    Attributes:
        w: The weights, a list of `nin` scalar Values.
        b: The bias, a scalar Value.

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
            raise ValueError(f"activation {activation!r} is not a function or one of {_NAMED}")
        (self.nin,) = read_shape("Neuron", [nin])
        self.w = [Value(random.uniform(-1, 1)) for _ in range(self.nin)]
        self.b = Value(random.uniform(-1, 1))
        self.activation = activation

    def forward(self, x: TensorLike) -> Any:
        return self._fire(_as_inputs(x))

    def _fire(self, inputs: "list[Value]") -> Any:
        if len(inputs) != len(self.w):
            raise ShapeError(f"a neuron with {len(self.w)} weights got {len(inputs)} inputs")
        total, squash = _apply(weighted_sum, self.w + inputs + [self.b]), self.activation
        if squash is None or squash == "linear":
            return total
        return getattr(total, squash)() if isinstance(squash, str) else squash(total)


class Layer(Module):
    """A layer of scalar neurons that all read the same inputs.

    It maps a list of `nin` numbers or Values to a list of `nout` Values, or to one Value if `nout`
    is 1. `Linear` is the faster counterpart, on tensors.

    Args:
        nin: The number of inputs.
        nout: The number of neurons.
        activation: "tanh", "relu", "sigmoid", a function of a Value, or None or "linear" for none.
        nonlin: As in micrograd, True means "relu", and False means none. Unless it is None, it
            overrides `activation`.

    Attributes:
        neurons: A list of `nout` Neurons, each with `nin` weights and a bias from [-1, 1].

    >>> from micrograd_pure import nn
    >>> layer = nn.Layer(2, 3)
    >>> len(layer([0.5, -1.0])), len(layer.parameters())
    (3, 9)
    """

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
    """A multilayer perceptron: layers of scalar neurons, each feeding the next.

    It maps one sample, a list of `nin` numbers or Values, to a list of `nouts[-1]` Values, or to
    one Value if that is 1. All weights and biases are drawn evenly from [-1, 1].

    Args:
        nin: The number of inputs.
        nouts: The number of neurons in each layer. The last is the number of outputs.
        activation: "tanh", "relu", "sigmoid", a function of a Value, or None or "linear" for none.
        output_activation: The activation of the last layer, or "same" for that of the others. None
            lets the outputs take any value.

    Attributes:
        layers: A list with a `Layer` for each of `nouts`.

    >>> from micrograd_pure import nn
    >>> model = nn.MLP(3, [4, 4, 1])
    >>> model([2.0, 3.0, -1.0]).shape, len(model.parameters())
    ((), 41)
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
