"""What all optimisers share: their parameters, their settings, and saving both."""

import math

from .._portable.hints import (
    Any,
    Function,
    Iterable,
    Mapping,
    Memory,
    Shape,
    State,
    TensorLike,
)
from .._portable.runtime import ordered_dict
from ..engine.graph import clear_gradients, operation_of, read_gradients
from ..engine.mode import Switch, refuse_while_tracing
from ..engine.origins import claim
from ..engine.value import Value
from ..nn.state import read_state
from ..ops.operands import as_operand, shape_of


def read_parameters(params: "Iterable[Value] | Value") -> "list[Value]":
    """The parameters as a list, each once."""
    found: "dict[Value, None]" = ordered_dict()
    for p in [params] if isinstance(params, Value) else params:
        if not isinstance(p, Value):
            raise TypeError(
                f"parameters must be Values, not a {type(p).__name__}: there are no groups"
            )
        if operation_of(p):
            raise ValueError(f"a parameter must be a leaf, not the result of {p._op}")
        found[p] = None
        claim(p)
    return list(found)


def is_reached(p: Value) -> bool:
    return p.requires_grad and read_gradients([p])[0] is not None


class Optimizer:
    """The base class of the optimisers, which move parameters to lower a loss.

    A training step is `zero_grad()`, then `loss.backward()`, then `step()`. A step skips a frozen
    parameter, and one that no gradient has reached since `zero_grad`. For an optimiser of your own,
    subclass this and define `step`.

    Args:
        params: The leaf Values to train, such as `model.parameters()`. There are no groups, so use
            an optimiser for each set that needs its own settings.
        **settings: Numbers of at least 0, or tuples of them, such as `lr`. Each becomes an
            attribute, which can be assigned between steps, and is saved in `state_dict()`.

    Attributes:
        params: The parameters as a list, each once.

    >>> from micrograd_pure import Value, optim
    >>> class Descent(optim.Optimizer):
    ...     def step(self):
    ...         for p in self.params:
    ...             p.data -= self.lr * p.grad
    >>> p = Value(1.0)
    >>> descent = Descent([p], lr=0.25)
    >>> (p * p).backward()
    >>> descent.step()
    >>> p
    Value(data=0.5)
    """

    lr: float
    #: The rate before any schedule changed it.
    initial_lr: "float | None" = None
    #: What it may remember about each parameter, in that parameter's shape.
    _slots: "tuple[str, ...]" = ()

    #: What a setting must stay below, if anything.
    _limits: "dict[str, float]" = {}

    def __init__(self, params: "Iterable[Value]", **settings: "float | tuple[float, ...]") -> None:
        self.params = read_parameters(params)
        if not self.params:
            raise ValueError(f"{type(self).__name__} got no parameters")
        self._names = sorted(settings)
        self._configure(settings)
        self._memory: "list[Memory]" = [{} for _ in self.params]

    def _configure(self, settings: "dict[str, Any]") -> None:
        for name, setting in settings.items():
            numbers = setting if isinstance(setting, tuple) else [setting]
            limit = self._limits.get(name, math.inf)
            if not all(0 <= number < limit for number in numbers):
                raise ValueError(f"{name} must be at least 0 and below {limit}, not {setting}")
        for name, setting in settings.items():
            setattr(self, name, setting)

    def zero_grad(self) -> None:
        """Reset each gradient to zeros, and mark the parameter as not reached.

        Call it before each backward pass, because `backward` adds to the gradients that it finds.

        >>> from micrograd_pure import Value, optim
        >>> p = Value(3.0)
        >>> (p * p).backward()
        >>> optim.SGD([p]).zero_grad()
        >>> p.grad
        0.0
        """
        refuse_while_tracing("zero_grad()")
        clear_gradients(self.params)

    def step(self, closure: "Function | None" = None) -> Any:
        """Update the parameters once, from their present gradients.

        Args:
            closure: A function of no arguments that is called first, to compute the loss and its
                gradients. It records a graph even under `no_grad`.

        Returns:
            What `closure` returned, or None without one.

        >>> from micrograd_pure import Value, optim
        >>> p = Value([1.0, 1.0])
        >>> p.grad = [2.0, -4.0]
        >>> optim.SGD([p], lr=0.25).step()
        >>> p.data
        Array([0.5, 2.0])
        """
        refuse_while_tracing("step()")
        loss = Switch(recording=True)(closure)() if closure else None
        self._step()
        return loss

    def _step(self) -> None:
        raise NotImplementedError

    def state_dict(self) -> State:
        """The settings and all that it remembers, as a flat dict that is ready for `mp.save`.

        What it remembers about parameter `i` is named `state.i.` and so on. The parameters
        themselves are in the model's `state_dict()`.

        >>> from micrograd_pure import Value, optim
        >>> p = Value(1.0)
        >>> adam = optim.Adam([p])
        >>> (p * p).backward()
        >>> adam.step()
        >>> [name for name in adam.state_dict() if name.startswith("state.")]
        ['state.0.exp_avg', 'state.0.exp_avg_sq', 'state.0.step']
        """
        state: State = ordered_dict()
        for name in self._names:
            state[name] = Value(getattr(self, name)).data
        for i, memory in enumerate(self._memory):
            for slot in sorted(memory):
                state[f"state.{i}.{slot}"] = memory[slot]
        return state

    def load_state_dict(self, state: "Mapping[str, TensorLike]") -> None:
        """Continue from a saved state. If anything does not fit, it raises and changes nothing.

        Args:
            state: The `state_dict()` of an optimiser of the same kind, whose parameters had the
                same shapes and order. Its settings replace the present ones.

        >>> from micrograd_pure import Value, optim
        >>> saved = optim.SGD([Value(1.0)], lr=0.5, momentum=0.9).state_dict()
        >>> sgd = optim.SGD([Value(1.0)])
        >>> sgd.load_state_dict(saved)
        >>> sgd.lr, sgd.momentum
        (0.5, 0.9)
        """
        slots = self._expected(state)
        shapes = [(name, shape_of(as_operand(getattr(self, name)))) for name in self._names]
        shapes += [(f"state.{i}.{slot}", shape) for i, slot, shape in slots]
        data = read_state(state, shapes)[0]
        self._configure(
            {n: tuple(data[n].tolist()) if shape_of(data[n]) else data[n] for n in self._names}
        )
        self._memory = [{} for _ in self.params]
        for i, slot, _ in slots:
            self._memory[i][slot] = data[f"state.{i}.{slot}"]

    def _expected(self, state: "Mapping[str, TensorLike]") -> "list[tuple[int, str, Shape]]":
        """The slots that `state` must have: all of a parameter's, or none if it never moved."""
        return [
            (i, slot, () if slot == "step" else p.shape)
            for i, p in enumerate(self.params)
            if any(f"state.{i}.{slot}" in state for slot in self._slots)
            for slot in self._slots
        ]
