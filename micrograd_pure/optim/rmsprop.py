"""`RMSprop`."""

from .._portable.hints import Any, Group, Memory, Params, Tensor
from .first_order import FirstOrder, blend, blend_square, decayed, move, move_scaled


class RMSprop(FirstOrder):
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
        g, alpha, eps = decayed(x, g, group), group["alpha"], group["eps"]
        square = memory["square_avg"] = blend_square(alpha, memory["square_avg"], 1.0 - alpha, g)
        if group["centered"]:
            mean = memory["grad_avg"] = blend(alpha, memory["grad_avg"], 1.0 - alpha, g)
            square = blend_square(1.0, square, -1.0, mean)
        if not group["has_momentum"]:
            return move_scaled(x, -group["lr"], g, square, eps)
        kept = memory["momentum_buffer"] * group["momentum"]
        velocity = memory["momentum_buffer"] = move_scaled(kept, 1.0, g, square, eps)
        return move(x, -group["lr"], velocity)
