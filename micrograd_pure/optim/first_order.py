"""Optimisers that move each entry by its own gradient. Each formula runs as one fused loop."""

from .._portable.hints import Any, Function, Group, Memory, Params, Tensor
from .._portable.threads import all_or_none
from ..codegen.fusion import fused
from ..engine.graph import read_data, read_gradients, write_data
from ..engine.mode import TRACERS, tracer
from ..engine.shortcuts import descend
from ..engine.value import Value
from ..kernels.linalg import moved_rows
from ..ops.bounds import maximum, minimum
from ..ops.elementary import sqrt
from ..ops.operands import as_operand, shape_of
from ..ops.primitive import mark_builtin
from ..ops.shaping import stretched
from ..ops.tensorwise import TensorOp
from .optimizer import Optimizer


def _formula(formula: Function) -> Function:
    """`formula`, as one loop over the entries of its Arrays."""
    quick = fused(lambda *operands: [formula(*operands)], same_shapes=True)
    return lambda *operands: quick(*operands)[0]


_move = _formula(lambda x, rate, direction: x + rate * direction)
_blend = _formula(lambda keep, old, take, new: keep * old + take * new)
_blend_square = _formula(lambda keep, old, take, new: keep * old + take * new * new)
_move_scaled = _formula(lambda x, rate, top, square, eps: x + rate * top / (sqrt(square) + eps))
#: `_move` for a large matrix. Its kernel can see that a gradient touches only a few rows.
_move_rows = TensorOp("move", moved_rows, None, None, None, shape=lambda x, rate, g: x)
mark_builtin(_move_rows)


def _descend(x: Tensor, rate: float, g: Tensor) -> Any:
    is_large = len(shape_of(x)) == 2 and x.numel() >= 4096
    return (_move_rows if is_large else _move)(x, rate, g)


class _FirstOrder(Optimizer):
    def _step(self) -> None:
        params, data, memories = [], [], []
        for group in self._groups:
            settings, slots = self._settings_of(group), self._slots_in_use(group)
            for p, g in zip(group["params"], read_gradients(group["params"])):
                if g is not None and p.requires_grad:
                    kept = self._kept_for(p, slots) if slots else {}
                    memories.append((kept, dict(kept)))
                    params.append(p)
                    data.append(self._update(p.data, g, memories[-1][1], settings))

        def assign() -> None:
            for p, (kept, memory) in zip(params, memories):
                kept.update(memory)
                if kept:
                    self._memory.setdefault(p, kept)
            write_data(params, data)

        all_or_none(assign)

    def _slots_in_use(self, group: Group) -> "tuple[str, ...]":
        return self._slots_of(group)

    def _kept_for(self, p: Value, slots: "tuple[str, ...]") -> Memory:
        """What is remembered about `p`, which is zeros at first. In a trace, these are inputs."""
        memory, trace = self._memory.get(p, {}), tracer()
        for slot in slots if len(memory) < len(slots) else ():
            memory.setdefault(slot, stretched(0.0, () if slot == "step" else p.shape))
        return trace.follow(self._memory.setdefault(p, memory), slots) if trace else memory

    def _settings_of(self, group: Group) -> Group:
        """The settings as floats. In a trace, those that a schedule may change are inputs."""
        settings: Group = {name: _as_floats(group[name]) for name in self.defaults}
        settings["has_momentum"], trace = bool(settings.get("momentum")), tracer()
        if trace:
            changing = ["lr"] + [name for name in ("betas", "momentum") if settings.get(name)]
            settings.update(trace.follow(group, changing))
        return settings

    def _update(self, x: Tensor, g: Tensor, memory: Memory, group: Group) -> Any:
        raise NotImplementedError


def _as_floats(setting: Any) -> Any:
    return tuple(map(float, setting)) if isinstance(setting, (tuple, list)) else float(setting)


def _decayed(x: Tensor, g: Tensor, group: Group) -> Any:
    return _move(g, group["weight_decay"], x) if group["weight_decay"] else g


class SGD(_FirstOrder):
    """Stochastic gradient descent, with optional momentum.

    A step moves each parameter `p` against its gradient:

        g = p.grad + weight_decay * p
        if momentum:
            v = momentum * v + (1 - dampening) * g    # at the first step, v = g
            g = g + momentum * v if nesterov else v
        p = p - lr * g

    Args:
        params: The Values to train, such as `model.parameters()`; or groups, as in `Optimizer`.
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

    def __init__(
        self,
        params: Params,
        lr: float = 1e-3,
        momentum: float = 0.0,
        dampening: float = 0.0,
        weight_decay: float = 0.0,
        nesterov: bool = False,
    ) -> None:
        super().__init__(
            params,
            lr=lr,
            momentum=momentum,
            dampening=dampening,
            weight_decay=weight_decay,
            nesterov=nesterov,
        )

    def _check(self, group: Group) -> None:
        super()._check(group)
        if group["nesterov"] and (group["dampening"] or not group["momentum"]):
            raise ValueError("nesterov needs a momentum, and no dampening")

    def _step(self) -> None:
        group = self._groups[0]
        if group["momentum"] or group["weight_decay"] or len(self._groups) > 1 or TRACERS:
            super()._step()
            return
        before = read_data(group["params"])
        try:  # nothing to remember, so scalar networks skip the bookkeeping
            descend(group["params"], -float(group["lr"]), _descend)
        except BaseException:
            write_data(group["params"], before)
            raise

    def _slots_in_use(self, group: Group) -> "tuple[str, ...]":
        return self._slots if group["momentum"] else ()

    def _update(self, x: Tensor, g: Tensor, memory: Memory, group: Group) -> Any:
        g, momentum = _decayed(x, g, group), group["momentum"]
        if group["has_momentum"]:
            damping = group["dampening"]
            take = 1.0 - damping * minimum(memory["step"], 1.0) if damping else 1.0
            velocity = _blend(momentum, memory["momentum_buffer"], take, g)
            memory["momentum_buffer"], memory["step"] = velocity, memory["step"] + 1.0
            g = _move(g, momentum, velocity) if group["nesterov"] else velocity
        return _descend(x, -group["lr"], g)


class Adam(_FirstOrder):
    """The Adam optimiser, which scales each entry's step by the recent size of its gradient.

    It moves by the running mean of the gradient, `m`, over the root of its running mean square,
    `v`. Both start at 0, so at step `t` = 1, 2, ... they are corrected for being too small:

        g = p.grad + weight_decay * p
        m = beta1 * m + (1 - beta1) * g
        v = beta2 * v + (1 - beta2) * g * g
        p = p - lr * (m / (1 - beta1**t)) / (sqrt(v / (1 - beta2**t)) + eps)

    Args:
        params: The Values to train, such as `model.parameters()`; or groups, as in `Optimizer`.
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
    _slots, _switches = ("exp_avg", "exp_avg_sq", "step"), {"amsgrad": "max_exp_avg_sq"}

    def __init__(
        self,
        params: Params,
        lr: float = 1e-3,
        betas: "tuple[float, float]" = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.0,
        amsgrad: bool = False,
    ) -> None:
        super().__init__(
            params, lr=lr, betas=tuple(betas), eps=eps, weight_decay=weight_decay, amsgrad=amsgrad
        )

    def _check(self, group: Group) -> None:
        super()._check(group)
        if shape_of(as_operand(group["betas"])) != (2,):
            raise ValueError(f"betas must be two numbers, not {group['betas']}")

    def _update(self, x: Tensor, g: Tensor, memory: Memory, group: Group) -> Any:
        return self._adam(x, _decayed(x, g, group), memory, group)

    def _adam(self, x: Tensor, g: Tensor, memory: Memory, group: Group) -> Any:
        first, second = group["betas"]
        step = memory["step"] = memory["step"] + 1.0
        mean = memory["exp_avg"] = _blend(first, memory["exp_avg"], 1.0 - first, g)
        square = memory["exp_avg_sq"] = _blend_square(second, memory["exp_avg_sq"], 1.0 - second, g)
        if group["amsgrad"]:
            square = memory["max_exp_avg_sq"] = maximum(memory["max_exp_avg_sq"], square)
        # Both means start from 0, so they are too small at first. The rate and eps make up for it.
        root = sqrt(1.0 - second**step)
        rate = -group["lr"] * root / (1.0 - first**step)
        return _move_scaled(x, rate, mean, square, group["eps"] * root)


class AdamW(Adam):
    """Adam, with weight decay that shrinks the weights directly and not through the gradient.

    At step `t` = 1, 2, ..., with `g` the gradient of `p`, and `m` and `v` starting at 0:

        p = p * (1 - lr * weight_decay)
        m = beta1 * m + (1 - beta1) * g
        v = beta2 * v + (1 - beta2) * g * g
        p = p - lr * (m / (1 - beta1**t)) / (sqrt(v / (1 - beta2**t)) + eps)

    Args:
        params: The Values to train, such as `model.parameters()`; or groups, as in `Optimizer`.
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
        params: Params,
        lr: float = 1e-3,
        betas: "tuple[float, float]" = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        amsgrad: bool = False,
    ) -> None:
        super().__init__(params, lr, betas, eps, weight_decay, amsgrad)

    def _update(self, x: Tensor, g: Tensor, memory: Memory, group: Group) -> Any:
        return self._adam(x * (1.0 - group["lr"] * group["weight_decay"]), g, memory, group)


class RMSprop(_FirstOrder):
    """The RMSprop optimiser, which divides each gradient by the root of its running mean square.

    For each parameter `p`, with `v`, `m` and `b` starting at 0:

        g = p.grad + weight_decay * p
        v = alpha * v + (1 - alpha) * g * g
        m = alpha * m + (1 - alpha) * g    # only if centered; else it stays 0
        b = momentum * b + g / (sqrt(v - m * m) + eps)
        p = p - lr * b

    Args:
        params: The Values to train, such as `model.parameters()`; or groups, as in `Optimizer`.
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

    _slots, _switches = ("square_avg", "momentum_buffer"), {"centered": "grad_avg"}

    def __init__(
        self,
        params: Params,
        lr: float = 1e-2,
        alpha: float = 0.99,
        eps: float = 1e-8,
        weight_decay: float = 0.0,
        momentum: float = 0.0,
        centered: bool = False,
    ) -> None:
        super().__init__(
            params,
            lr=lr,
            alpha=alpha,
            eps=eps,
            weight_decay=weight_decay,
            momentum=momentum,
            centered=centered,
        )

    def _update(self, x: Tensor, g: Tensor, memory: Memory, group: Group) -> Any:
        g, alpha, eps = _decayed(x, g, group), group["alpha"], group["eps"]
        square = memory["square_avg"] = _blend_square(alpha, memory["square_avg"], 1.0 - alpha, g)
        if group["centered"]:
            mean = memory["grad_avg"] = _blend(alpha, memory["grad_avg"], 1.0 - alpha, g)
            square = _blend_square(1.0, square, -1.0, mean)
        if not group["has_momentum"]:
            return _move_scaled(x, -group["lr"], g, square, eps)
        kept = memory["momentum_buffer"] * group["momentum"]
        velocity = memory["momentum_buffer"] = _move_scaled(kept, 1.0, g, square, eps)
        return _move(x, -group["lr"], velocity)
