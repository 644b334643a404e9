"""Schedules that change an optimiser's `lr`. Call `step()` after the optimiser's.

Each scales the rate that it finds, so several can drive one optimiser.
"""

import math

from .._types import Any
from ..nn.state import read_state
from .optimizer import Optimizer


class _Schedule:
    def __init__(self, optimizer: Optimizer, period: int) -> None:
        if period < 1:
            raise ValueError(f"{type(self).__name__} needs at least 1 step, not {period}")
        self.optimizer, self.base_lr, self.last_epoch = optimizer, optimizer.lr, 0

    def _next(self, lr: float, t: int) -> float:
        raise NotImplementedError

    def step(self) -> None:
        """Move on to the next rate."""
        self.last_epoch += 1
        self.optimizer.lr = self._next(self.optimizer.lr, self.last_epoch)

    def get_last_lr(self) -> "list[float]":
        """The present rate, in a list."""
        return [self.optimizer.lr]

    def state_dict(self) -> "dict[str, float]":
        """How far it has come, ready for `mp.save`."""
        return {"base_lr": self.base_lr, "last_epoch": self.last_epoch, "lr": self.optimizer.lr}

    def load_state_dict(self, state: Any) -> None:
        """Continue from `state_dict()`."""
        data = read_state(state, [(name, ()) for name in self.state_dict()])[0]
        self.last_epoch = int(data["last_epoch"])
        self.base_lr, self.optimizer.lr = data["base_lr"], data["lr"]


class StepLR(_Schedule):
    """Multiply the rate by `gamma` every `step_size` steps.

    >>> from micrograd_pure import Value, optim
    >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
    >>> optim.StepLR(sgd, step_size=1, gamma=0.5).step()
    >>> sgd.lr
    0.5
    """

    def __init__(self, optimizer: Optimizer, step_size: int, gamma: float = 0.1) -> None:
        super().__init__(optimizer, step_size)
        self.step_size, self.gamma = step_size, gamma

    def _next(self, lr: float, t: int) -> float:
        return lr if t % self.step_size else lr * self.gamma


class LinearLR(_Schedule):
    """Scale the rate by a factor that moves in a line from `start_factor` to `end_factor`."""

    def __init__(
        self,
        optimizer: Optimizer,
        start_factor: float = 1 / 3,
        end_factor: float = 1.0,
        total_iters: int = 5,
    ) -> None:
        if not (0 < start_factor <= 1 and 0 <= end_factor <= 1):
            raise ValueError("start_factor must lie in (0, 1], and end_factor in [0, 1]")
        super().__init__(optimizer, total_iters)
        self.start_factor, self.end_factor, self.total_iters = start_factor, end_factor, total_iters
        optimizer.lr *= start_factor

    def _factor(self, t: int) -> float:
        return self.start_factor * (self.total_iters - t) + self.end_factor * t

    def _next(self, lr: float, t: int) -> float:
        return lr if t > self.total_iters else lr * self._factor(t) / self._factor(t - 1)


class CosineAnnealingLR(_Schedule):
    """Lower the rate to `eta_min` along half a cosine wave of `T_max` steps."""

    def __init__(self, optimizer: Optimizer, T_max: int, eta_min: float = 0.0) -> None:
        super().__init__(optimizer, T_max)
        self.T_max, self.eta_min = T_max, eta_min

    def _next(self, lr: float, t: int) -> float:
        before, now = [(1 + math.cos(math.pi * k / self.T_max)) / 2 for k in (t - 1, t)]
        if (t - 1) % (2 * self.T_max) == self.T_max:  # leaving the bottom, where `before` is 0
            return lr + (self.base_lr - self.eta_min) * now
        return self.eta_min + (lr - self.eta_min) * now / before
