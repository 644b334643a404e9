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
        """Move on to the next rate, and set the optimiser's `lr`. Call it after the optimiser's.

        >>> from micrograd_pure import Value, optim
        >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
        >>> optim.StepLR(sgd, step_size=1, gamma=0.5).step()
        >>> sgd.lr
        0.5
        """
        self.last_epoch += 1
        self.last_lr = self.optimizer.lr = self._next(self.optimizer.lr, self.last_epoch)

    def get_last_lr(self) -> "list[float]":
        """The rate that this schedule last set, in a list of one.

        >>> from micrograd_pure import Value, optim
        >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
        >>> optim.LinearLR(sgd, start_factor=0.25).get_last_lr()
        [0.25]
        """
        return [self.last_lr]

    def state_dict(self) -> "dict[str, float]":
        """Its settings and how far it has come, as a dict of numbers that is ready for `mp.save`.

        >>> from micrograd_pure import Value, optim
        >>> schedule = optim.StepLR(optim.SGD([Value(0.0)]), step_size=10)
        >>> schedule.step()
        >>> state = schedule.state_dict()
        >>> state["step_size"], state["last_epoch"]
        (10, 1)
        """
        names = self._names + ["base_lr", "last_epoch", "last_lr"]
        return dict([(name, getattr(self, name)) for name in names], lr=self.optimizer.lr)

    def load_state_dict(self, state: "Mapping[str, TensorLike]") -> None:
        """Continue from a saved state, and put the optimiser's `lr` back as it was then.

        Args:
            state: The `state_dict()` of a schedule of the same kind. One that has no settings
                leaves those as they are.

        >>> from micrograd_pure import Value, optim
        >>> old, new = [optim.SGD([Value(0.0)], lr=1.0) for _ in range(2)]
        >>> schedule = optim.StepLR(old, step_size=1, gamma=0.5)
        >>> schedule.step()
        >>> optim.StepLR(new, step_size=1).load_state_dict(schedule.state_dict())
        >>> new.lr
        0.5
        """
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
    """A schedule that multiplies the learning rate by `gamma` every `step_size` steps.

    After `t` calls of `step()`, a rate that began as `lr` is `lr * gamma ** (t // step_size)`.

    Args:
        optimizer: The optimiser whose `lr` it sets.
        step_size: The number of steps between changes, at least 1.
        gamma: The factor of each change.

    >>> from micrograd_pure import Value, optim
    >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
    >>> schedule = optim.StepLR(sgd, step_size=2, gamma=0.5)
    >>> for t in range(5):
    ...     print(t, sgd.lr)
    ...     schedule.step()
    0 1.0
    1 1.0
    2 0.5
    3 0.5
    4 0.25
    """

    step_size: int
    gamma: float

    def __init__(self, optimizer: Optimizer, step_size: int, gamma: float = 0.1) -> None:
        super().__init__(optimizer, step_size=step_size, gamma=gamma)

    def _next(self, lr: float, t: int) -> float:
        return lr if t % self.step_size else lr * self.gamma


class LinearLR(_Schedule):
    """A schedule that scales the learning rate by a factor that moves in a line, as in a warm-up.

    After `t` calls of `step()`, a rate that began as `lr` is:

        done = min(t / total_iters, 1)
        lr * (start_factor + (end_factor - start_factor) * done)

    Args:
        optimizer: The optimiser whose `lr` it sets.
        start_factor: The first factor, which applies at once. It is above 0 and at most 1.
        end_factor: The last factor, from 0 to 1.
        total_iters: The number of steps from the one to the other, at least 1.

    >>> from micrograd_pure import Value, optim
    >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
    >>> schedule = optim.LinearLR(sgd, start_factor=0.25, total_iters=3)
    >>> for t in range(5):
    ...     print(t, sgd.lr)
    ...     schedule.step()
    0 0.25
    1 0.5
    2 0.75
    3 1.0
    4 1.0
    """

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
    """A schedule that lowers the learning rate along half a cosine wave.

    After `t` calls of `step()`, a rate that began as `lr` is:

        eta_min + (lr - eta_min) * (1 + cos(pi * t / T_max)) / 2

    Args:
        optimizer: The optimiser whose `lr` it sets.
        T_max: The number of steps to the lowest rate, at least 1. Past that, the rate rises again.
        eta_min: The lowest rate.

    >>> from micrograd_pure import Value, optim
    >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
    >>> schedule = optim.CosineAnnealingLR(sgd, T_max=4)
    >>> for t in range(5):
    ...     print(t, round(sgd.lr, 3))
    ...     schedule.step()
    0 1.0
    1 0.854
    2 0.5
    3 0.146
    4 0.0
    """

    T_max: int
    eta_min: float

    def __init__(self, optimizer: Optimizer, T_max: int, eta_min: float = 0.0) -> None:
        super().__init__(optimizer, T_max=T_max, eta_min=eta_min)

    def _next(self, lr: float, t: int) -> float:
        before, now = [(1 + math.cos(math.pi * k / self.T_max)) / 2 for k in (t - 1, t)]
        if (t - 1) % (2 * self.T_max) == self.T_max:  # leaving the bottom, where `before` is 0
            return lr + (self.base_lr - self.eta_min) * now
        return self.eta_min + (lr - self.eta_min) * now / before
