"""`Adam` and `AdamW`."""

from .._portable.hints import Any, Group, Memory, Params, Tensor
from .._portable.loading import load_part
from ..ops.elementary import sqrt
from ..ops.operands import as_operand, shape_of
from .first_order import FirstOrder, blend, blend_square, decayed, move_scaled


class Adam(FirstOrder):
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
        return self._adam(x, decayed(x, g, group), memory, group)

    def _adam(self, x: Tensor, g: Tensor, memory: Memory, group: Group) -> Any:
        first, second = group["betas"]
        step = memory["step"] = memory["step"] + 1.0
        mean = memory["exp_avg"] = blend(first, memory["exp_avg"], 1.0 - first, g)
        square = memory["exp_avg_sq"] = blend_square(second, memory["exp_avg_sq"], 1.0 - second, g)
        if group["amsgrad"]:
            maximum = load_part("ops.bounds").maximum
            square = memory["max_exp_avg_sq"] = maximum(memory["max_exp_avg_sq"], square)
        # Both means start from 0, so they are too small at first. The rate and eps make up for it.
        root = sqrt(1.0 - second**step)
        rate = -group["lr"] * root / (1.0 - first**step)
        return move_scaled(x, rate, mean, square, group["eps"] * root)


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
