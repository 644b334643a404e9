"""Optimisers that move each entry by its own gradient. Each formula runs as one fused loop."""

import math

from .._portable.hints import Any, Function, Iterable, Memory, Tensor
from .._portable.threads import all_or_none
from ..codegen.fusion import fused
from ..engine.graph import read_data, read_gradients, write_data
from ..engine.shortcuts import descend
from ..engine.value import Value
from ..ops.elementary import sqrt
from ..ops.logic import maximum
from ..ops.shaping import stretched
from .optimizer import Optimizer


def _formula(formula: Function) -> Function:
    """`formula`, as one loop over the entries of its Arrays."""
    quick = fused(lambda *operands: [formula(*operands)], same_shapes=True)
    return lambda *operands: quick(*operands)[0]


_move = _formula(lambda x, rate, direction: x + rate * direction)
_blend = _formula(lambda keep, old, take, new: keep * old + take * new)
_blend_square = _formula(lambda keep, old, take, new: keep * old + take * new * new)
_move_scaled = _formula(lambda x, rate, top, square, eps: x + rate * top / (sqrt(square) + eps))


class _FirstOrder(Optimizer):
    weight_decay: float

    def _step(self) -> None:
        data, memories = read_data(self.params), list(self._memory)
        for i, (p, g) in enumerate(zip(self.params, read_gradients(self.params))):
            if g is not None and p.requires_grad:
                memories[i] = dict(memories[i]) or {
                    slot: 0.0 if slot == "step" else stretched(0.0, p.shape) for slot in self._slots
                }
                data[i] = self._update(data[i], g, memories[i])

        def assign() -> None:
            self._memory = memories
            write_data(self.params, data)

        all_or_none(assign)

    def _update(self, x: Tensor, g: Tensor, memory: Memory) -> Any:
        raise NotImplementedError

    def _decayed(self, x: Tensor, g: Tensor) -> Any:
        return _move(g, float(self.weight_decay), x) if self.weight_decay else g


class SGD(_FirstOrder):
    """Stochastic gradient descent, with optional momentum.

    A step moves each parameter `p` against its gradient:

        g = p.grad + weight_decay * p
        if momentum:
            v = momentum * v + (1 - dampening) * g    # at the first step, v = g
            g = g + momentum * v if nesterov else v
        p = p - lr * g

    Args:
        params: The Values to train, such as `model.parameters()`.
        lr: The learning rate, which scales each step.
        momentum: How much of the velocity `v` is kept at a step, often 0.9. With 0 there is none.
        dampening: The share of each new gradient that is left out of the velocity.
        weight_decay: The strength of an L2 penalty, which pulls the parameters towards 0.
        nesterov: Whether to use Nesterov's momentum, which looks one step ahead. It needs a
            `momentum`, and no `dampening`.

    >>> from micrograd_pure import Value, optim
    >>> p = Value(1.0)
    >>> sgd = optim.SGD([p], lr=0.25)
    >>> for step in range(3):
    ...     sgd.zero_grad()
    ...     (p * p).backward()
    ...     sgd.step()
    ...     print(p.data)
    0.5
    0.25
    0.125
    """

    _slots = ("momentum_buffer", "step")
    momentum: float
    dampening: float
    nesterov: bool

    def __init__(
        self,
        params: "Iterable[Value]",
        lr: float = 1e-3,
        momentum: float = 0.0,
        dampening: float = 0.0,
        weight_decay: float = 0.0,
        nesterov: bool = False,
    ) -> None:
        if nesterov and (dampening or not momentum):
            raise ValueError("nesterov needs a momentum, and no dampening")
        super().__init__(
            params,
            lr=lr,
            momentum=momentum,
            dampening=dampening,
            weight_decay=weight_decay,
            nesterov=nesterov,
        )

    def _step(self) -> None:
        if self.momentum or self.weight_decay:
            super()._step()
            return
        before = read_data(self.params)
        try:  # nothing to remember, so scalar networks skip the bookkeeping
            descend(self.params, -float(self.lr), _move)
        except BaseException:
            write_data(self.params, before)
            raise

    def _update(self, x: Tensor, g: Tensor, memory: Memory) -> Any:
        g, momentum = self._decayed(x, g), float(self.momentum)
        if momentum:
            take = 1.0 - self.dampening if memory["step"] else 1.0
            velocity = memory["momentum_buffer"] = _blend(
                momentum, memory["momentum_buffer"], take, g
            )
            memory["step"] += 1.0
            g = _move(g, momentum, velocity) if self.nesterov else velocity
        return _move(x, -float(self.lr), g)


class Adam(_FirstOrder):
    """The Adam optimiser, which scales each entry's step by the recent size of its gradient.

    It moves by the running mean of the gradient, `m`, over the root of its running mean square,
    `v`. Both start at 0, so at step `t` = 1, 2, ... they are corrected for being too small:

        g = p.grad + weight_decay * p
        m = beta1 * m + (1 - beta1) * g
        v = beta2 * v + (1 - beta2) * g * g
        p = p - lr * (m / (1 - beta1**t)) / (sqrt(v / (1 - beta2**t)) + eps)

    Args:
        params: The Values to train, such as `model.parameters()`.
        lr: The learning rate, which is about how far a steady gradient moves an entry in a step.
        betas: The pair `(beta1, beta2)`: how much of each running mean is kept at a step. Each is
            at least 0 and below 1.
        eps: A small number that keeps the denominator above 0.
        weight_decay: The strength of an L2 penalty, which is added to the gradient. `AdamW` shrinks
            the weights directly instead.
        amsgrad: Whether to divide by the largest `v` so far, in place of the latest.

    >>> from micrograd_pure import Value, optim
    >>> p = Value([1.0, 1.0])
    >>> adam = optim.Adam([p], lr=0.1)
    >>> p.grad = [1000.0, -0.001]
    >>> adam.step()  # the first step is lr long, whatever the gradient's size
    >>> print(p.data)
    [0.9 1.1]
    """

    _limits = {"betas": 1.0}
    betas: "tuple[float, float]"
    eps: float

    def __init__(
        self,
        params: "Iterable[Value]",
        lr: float = 1e-3,
        betas: "tuple[float, float]" = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.0,
        amsgrad: bool = False,
    ) -> None:
        if len(betas) != 2:
            raise ValueError(f"betas must be two numbers, not {betas}")
        super().__init__(params, lr=lr, betas=tuple(betas), eps=eps, weight_decay=weight_decay)
        self._slots = ("exp_avg", "exp_avg_sq", "step") + (("max_exp_avg_sq",) if amsgrad else ())

    def _update(self, x: Tensor, g: Tensor, memory: Memory) -> Any:
        return self._adam(x, self._decayed(x, g), memory)

    def _adam(self, x: Tensor, g: Tensor, memory: Memory) -> Any:
        first, second = float(self.betas[0]), float(self.betas[1])
        step = memory["step"] = memory["step"] + 1.0
        mean = memory["exp_avg"] = _blend(first, memory["exp_avg"], 1.0 - first, g)
        square = memory["exp_avg_sq"] = _blend_square(second, memory["exp_avg_sq"], 1.0 - second, g)
        if "max_exp_avg_sq" in memory:
            square = memory["max_exp_avg_sq"] = maximum(memory["max_exp_avg_sq"], square)
        # Both means start from 0, so they are too small at first. The rate and eps make up for it.
        root = math.sqrt(1.0 - second**step)
        return _move_scaled(x, -self.lr * root / (1.0 - first**step), mean, square, self.eps * root)


class AdamW(Adam):
    """Adam, with weight decay that shrinks the weights directly and not through the gradient.

    At step `t` = 1, 2, ..., with `g` the gradient of `p`, and `m` and `v` starting at 0:

        p = p * (1 - lr * weight_decay)
        m = beta1 * m + (1 - beta1) * g
        v = beta2 * v + (1 - beta2) * g * g
        p = p - lr * (m / (1 - beta1**t)) / (sqrt(v / (1 - beta2**t)) + eps)

    Args:
        params: The Values to train, such as `model.parameters()`.
        lr: The learning rate, which is about how far a steady gradient moves an entry in a step.
        betas: The pair `(beta1, beta2)`: how much of each running mean is kept at a step. Each is
            at least 0 and below 1.
        eps: A small number that keeps the denominator above 0.
        weight_decay: How fast the weights shrink: by the share `lr * weight_decay` at each step.
        amsgrad: Whether to divide by the largest `v` so far, in place of the latest.

    >>> from micrograd_pure import Value, optim
    >>> p = Value([10.0, -2.0])
    >>> p.grad = 0.0  # so that only the decay acts
    >>> optim.AdamW([p], lr=0.1, weight_decay=0.5).step()
    >>> print(p.data)
    [ 9.5 -1.9]
    """

    def __init__(
        self,
        params: "Iterable[Value]",
        lr: float = 1e-3,
        betas: "tuple[float, float]" = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        amsgrad: bool = False,
    ) -> None:
        super().__init__(params, lr, betas, eps, weight_decay, amsgrad)

    def _update(self, x: Tensor, g: Tensor, memory: Memory) -> Any:
        return self._adam(x * (1.0 - self.lr * self.weight_decay), g, memory)


class RMSprop(_FirstOrder):
    """The RMSprop optimiser, which divides each gradient by the root of its running mean square.

    For each parameter `p`, with `v`, `m` and `b` starting at 0:

        g = p.grad + weight_decay * p
        v = alpha * v + (1 - alpha) * g * g
        m = alpha * m + (1 - alpha) * g    # only if centered; else it stays 0
        b = momentum * b + g / (sqrt(v - m * m) + eps)
        p = p - lr * b

    Args:
        params: The Values to train, such as `model.parameters()`.
        lr: The learning rate, which scales each step.
        alpha: How much of the running means is kept at a step, from 0 to 1.
        eps: A small number that keeps the denominator above 0.
        weight_decay: The strength of an L2 penalty, which pulls the parameters towards 0.
        momentum: How much of the velocity `b` is kept at a step. With 0 there is none.
        centered: Whether to divide by the gradient's running standard deviation instead.

    >>> from micrograd_pure import Value, optim
    >>> p = Value([1.0, 1.0])
    >>> p.grad = [100.0, -0.5]
    >>> optim.RMSprop([p], lr=0.1, alpha=0.75).step()
    >>> print(p.data)
    [0.8 1.2]
    """

    alpha: float
    eps: float
    momentum: float

    def __init__(
        self,
        params: "Iterable[Value]",
        lr: float = 1e-2,
        alpha: float = 0.99,
        eps: float = 1e-8,
        weight_decay: float = 0.0,
        momentum: float = 0.0,
        centered: bool = False,
    ) -> None:
        super().__init__(
            params, lr=lr, alpha=alpha, eps=eps, weight_decay=weight_decay, momentum=momentum
        )
        self._slots = ("square_avg", "momentum_buffer") + (("grad_avg",) if centered else ())

    def _update(self, x: Tensor, g: Tensor, memory: Memory) -> Any:
        g, alpha, eps = self._decayed(x, g), float(self.alpha), float(self.eps)
        square = memory["square_avg"] = _blend_square(alpha, memory["square_avg"], 1.0 - alpha, g)
        if "grad_avg" in memory:
            mean = memory["grad_avg"] = _blend(alpha, memory["grad_avg"], 1.0 - alpha, g)
            square = _blend_square(1.0, square, -1.0, mean)
        if not self.momentum:
            return _move_scaled(x, -float(self.lr), g, square, eps)
        kept = memory["momentum_buffer"] * self.momentum
        velocity = memory["momentum_buffer"] = _move_scaled(kept, 1.0, g, square, eps)
        return _move(x, -float(self.lr), velocity)
