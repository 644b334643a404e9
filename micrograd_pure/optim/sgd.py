"""`SGD`."""

from .._portable.hints import Any, Group, Memory, Params, Tensor
from .._portable.loading import load_part
from .._portable.runtime import SMALL_HEAP
from ..engine.graph import read_data, write_data
from ..engine.mode import TRACERS
from ..kernels.linalg import moved_rows
from ..ops.operands import shape_of
from ..ops.primitive import mark_builtin
from ..ops.tensorwise import TensorOp
from .first_order import FirstOrder, blend, decayed, move

#: `move` for a large matrix. Its kernel can see that a gradient touches only a few rows.
_move_rows = TensorOp("move", moved_rows, None, None, None, shape=lambda x, rate, g: x)
mark_builtin(_move_rows)


def _descend(x: Tensor, rate: float, g: Tensor) -> Any:
    is_large = len(shape_of(x)) == 2 and x.numel() >= 4096
    return (_move_rows if is_large else move)(x, rate, g)


class SGD(FirstOrder):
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
        if group["momentum"] or group["weight_decay"] or self._groups[1:] or TRACERS or SMALL_HEAP:
            super()._step()
            return
        before = read_data(group["params"])
        try:  # nothing to remember, so scalar networks skip the bookkeeping
            load_part("engine.shortcuts").descend(group["params"], -float(group["lr"]), _descend)
        except BaseException:
            write_data(group["params"], before)
            raise

    def _slots_in_use(self, group: Group) -> "tuple[str, ...]":
        return self._slots if group["momentum"] else ()

    def _update(self, x: Tensor, g: Tensor, memory: Memory, group: Group) -> Any:
        g, momentum = decayed(x, g, group), group["momentum"]
        if group["has_momentum"]:
            damping = group["dampening"]
            take = 1.0 - damping * (memory["step"] > 0.0) if damping else 1.0
            velocity = blend(momentum, memory["momentum_buffer"], take, g)
            memory["momentum_buffer"], memory["step"] = velocity, memory["step"] + 1.0
            g = move(g, momentum, velocity) if group["nesterov"] else velocity
        return _descend(x, -group["lr"], g)
