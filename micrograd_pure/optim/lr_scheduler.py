"""Schedules that change an optimiser's `lr`. Call `step()` after the optimiser's.

Each scales the rate that it finds, so several can drive one optimiser.
"""

import math

from .._portable.hints import Mapping, TensorLike
from ..nn.state import read_state
from ..ops.operands import with_kind
from .optimizer import Optimizer


class _Schedule:
    def __init__(self, optimizer: Optimizer, **settings: float) -> None:
        self._check(**settings)
        if optimizer.initial_lr is None:
            optimizer.initial_lr = optimizer.lr
        self.optimizer, self.base_lr, self.last_epoch = optimizer, optimizer.initial_lr, 0
        self._names = sorted(settings)
        for name in settings:
            setattr(self, name, settings[name])
        self.last_lr = optimizer.lr = self._first(optimizer.lr)

    def _check(self, **settings: float) -> None:
        for name, setting in settings.items():
            least = 1 if name in ("step_size", "total_iters", "T_max") else 0
            if not least <= setting < math.inf:
                raise ValueError(f"{name} must be at least {least}, not {setting}")

    def _first(self, lr: float) -> float:
        return lr

    def _next(self, lr: float, t: int) -> float:
        raise NotImplementedError

    def step(self) -> None:
        """Move on to the next rate."""
        self.last_epoch += 1
        self.last_lr = self.optimizer.lr = self._next(self.optimizer.lr, self.last_epoch)

    def get_last_lr(self) -> "list[float]":
        """The rate that this schedule last set, in a list."""
        return [self.last_lr]

    def state_dict(self) -> "dict[str, float]":
        """Its settings and how far it has come, ready for `mp.save`."""
        names = self._names + ["base_lr", "last_epoch", "last_lr"]
        return dict([(name, getattr(self, name)) for name in names], lr=self.optimizer.lr)

    def load_state_dict(self, state: "Mapping[str, TensorLike]") -> None:
        """Continue from `state_dict()`. One that has no settings leaves those as they are."""
        names = ["base_lr", "last_epoch", "lr"] if "last_lr" not in state else self.state_dict()
        data = read_state(state, [(name, ()) for name in names])[0]
        self._check(**{name: data[name] for name in self._names if name in data})
        self.last_lr = self.optimizer.lr = data.pop("lr")
        for name in data:
            setattr(
                self,
                name,
                with_kind(data[name], int) if type(getattr(self, name)) is int else data[name],
            )


class StepLR(_Schedule):
    """Multiply the rate by `gamma` every `step_size` steps.

    >>> from micrograd_pure import Value, optim
    >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
    >>> optim.StepLR(sgd, step_size=1, gamma=0.5).step()
    >>> sgd.lr
    0.5
    """

    step_size: int
    gamma: float

    def __init__(self, optimizer: Optimizer, step_size: int, gamma: float = 0.1) -> None:
        super().__init__(optimizer, step_size=step_size, gamma=gamma)

    def _next(self, lr: float, t: int) -> float:
        return lr if t % self.step_size else lr * self.gamma


class LinearLR(_Schedule):
    """Scale the rate by a factor that moves in a line from `start_factor` to `end_factor`."""

    start_factor: float
    end_factor: float
    total_iters: int

    def __init__(
        self,
        optimizer: Optimizer,
        start_factor: float = 1 / 3,
        end_factor: float = 1.0,
        total_iters: int = 5,
    ) -> None:
        if not (0 < start_factor <= 1 and 0 <= end_factor <= 1):
            raise ValueError("start_factor must lie in (0, 1], and end_factor in [0, 1]")
        super().__init__(
            optimizer, start_factor=start_factor, end_factor=end_factor, total_iters=total_iters
        )

    def _first(self, lr: float) -> float:
        return lr * self.start_factor

    def _factor(self, t: int) -> float:
        return self.start_factor * (self.total_iters - t) + self.end_factor * t

    def _next(self, lr: float, t: int) -> float:
        return lr if t > self.total_iters else lr * self._factor(t) / self._factor(t - 1)


class CosineAnnealingLR(_Schedule):
    """Lower the rate to `eta_min` along half a cosine wave of `T_max` steps."""

    T_max: int
    eta_min: float

    def __init__(self, optimizer: Optimizer, T_max: int, eta_min: float = 0.0) -> None:
        super().__init__(optimizer, T_max=T_max, eta_min=eta_min)

    def _next(self, lr: float, t: int) -> float:
        before, now = [(1 + math.cos(math.pi * k / self.T_max)) / 2 for k in (t - 1, t)]
        if (t - 1) % (2 * self.T_max) == self.T_max:  # leaving the bottom, where `before` is 0
            return lr + (self.base_lr - self.eta_min) * now
        return self.eta_min + (lr - self.eta_min) * now / before
