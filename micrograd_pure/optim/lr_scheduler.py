"""Schedules that change the `lr` of each group of an optimiser.

All but `LambdaLR` and `OneCycleLR` scale the rate that they find, so several can drive one
optimiser. Call `step()` after the optimiser's.
"""

import math

from .._portable.hints import Any, Function, Iterable, Mapping, Sequence, Tensor, TensorLike
from ..nn.functional.arguments import fraction, one_of
from ..nn.state import read_state
from ..ops.operands import as_operand, shape_of, with_kind
from .optimizer import Optimizer

_RATES = ("base_lr", "last_lr", "lr")
_LEAST = {"step_size": 1, "total_iters": 1, "total_steps": 1, "T_max": 1, "gamma": 0, "eta_min": 0}
_LEAST.update(patience=0, cooldown=0)


class LRScheduler:
    """The base class of the schedules. For one of your own, subclass it and define `get_lr`.

    A schedule sets the `lr` of each group when it is made, and again at each `step()`. So a
    subclass assigns its settings before it calls `super().__init__(optimizer)`. Its public
    attributes that hold a number, or a list of numbers, are saved in `state_dict()`.

    Args:
        optimizer: The optimiser whose `lr` it sets.
        last_epoch: It must be -1, and anything else raises `ValueError`. To resume a schedule, use
            `load_state_dict`.

    Attributes:
        last_epoch: The number of calls of `step()` so far.
        base_lrs: The rate that each group had before any schedule changed it. The group keeps it
            under "initial_lr".

    >>> from micrograd_pure import Value, optim
    >>> class Harmonic(optim.LRScheduler):
    ...     def get_lr(self):
    ...         return [lr / (1 + self.last_epoch) for lr in self.base_lrs]
    >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
    >>> Harmonic(sgd).step()
    >>> sgd.lr
    0.5
    """

    def __init__(self, optimizer: Optimizer, last_epoch: int = -1) -> None:
        if last_epoch != -1:
            raise ValueError("to resume a schedule, use load_state_dict and not last_epoch")
        self._check(self._settings())
        self.optimizer, self.last_epoch = optimizer, 0
        for group in optimizer.param_groups:
            group.setdefault("initial_lr", group["lr"])
        self.base_lrs = [group["initial_lr"] for group in optimizer.param_groups]
        self._set_rates(self.get_lr())

    def _settings(self) -> "dict[str, Any]":
        """The attributes that hold a number, or a list of numbers."""
        own = [name for name in sorted(self.__dict__) if name[0] != "_" and name != "base_lrs"]
        lists = [(name, getattr(self, name)) for name in own]
        return {name: x for name, x in lists if all(map(_is_number, _listed(x)))}

    def _check(self, settings: "dict[str, Any]") -> None:
        for name, least in _LEAST.items():
            if name in settings and not least <= settings[name] < math.inf:
                raise ValueError(f"{name} must be at least {least}, not {settings[name]}")

    def _rates(self) -> "list[float]":
        return [group["lr"] for group in self.optimizer.param_groups]

    def _set_rates(self, rates: "list[float]") -> None:
        if len(self.base_lrs) != len(self.optimizer.param_groups):
            raise ValueError("the optimiser has gained a group since this schedule was made")
        for group, rate in zip(self.optimizer.param_groups, rates):
            group["lr"] = rate
        self._last_lr = list(rates)

    def get_lr(self) -> "list[float]":
        """Compute a list with the rate for each group after `last_epoch` steps.

        A subclass defines it, and `step` calls it. To read the present rates, use `get_last_lr`,
        because this one may apply the latest change a second time.

        >>> from micrograd_pure import Value, optim
        >>> class WarmUp(optim.LRScheduler):
        ...     def get_lr(self):
        ...         return [lr * min((self.last_epoch + 1) / 4, 1) for lr in self.base_lrs]
        >>> WarmUp(optim.SGD([Value(0.0)], lr=1.0)).get_last_lr()
        [0.25]
        """
        raise NotImplementedError(f"{type(self).__name__} needs a get_lr method")

    def step(self) -> None:
        """Move on to the next rate, and set the optimiser's `lr`. Call it after the optimiser's.

        >>> from micrograd_pure import Value, optim
        >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
        >>> optim.StepLR(sgd, step_size=1, gamma=0.5).step()
        >>> sgd.lr
        0.5
        """
        self.last_epoch += 1
        try:
            self._set_rates(self.get_lr())
        except Exception:
            self.last_epoch -= 1
            raise

    def get_last_lr(self) -> "list[float]":
        """The rate that this schedule last set for each group.

        >>> from micrograd_pure import Value, optim
        >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
        >>> optim.LinearLR(sgd, start_factor=0.25).get_last_lr()
        [0.25]
        """
        return list(self._last_lr)

    def state_dict(self) -> "dict[str, Any]":
        """Its settings and how far it has come, as a dict of numbers that is ready for `mp.save`.

        Settings that are text or functions, such as a `mode` or an `lr_lambda`, are left out.

        >>> from micrograd_pure import Value, optim
        >>> schedule = optim.StepLR(optim.SGD([Value(0.0)]), step_size=10)
        >>> schedule.step()
        >>> state = schedule.state_dict()
        >>> state["step_size"], state["last_epoch"]
        (10, 1)
        """
        state, lists = self._settings(), [self.base_lrs, self._last_lr, self._rates()]
        for name, rates in zip(_RATES, lists):
            state[name] = list(rates) if len(rates) > 1 else rates[0]
        return state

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
        own = self.state_dict()
        names = own if "last_lr" in state else ["base_lr", "last_epoch", "lr"]
        found = read_state(state, [(name, shape_of(as_operand(own[name]))) for name in names])[0]
        data = {name: _like(own[name], found[name]) for name in found}
        self._check(data)
        base, last, rates = [_listed(data.pop(name, data["lr"])) for name in _RATES]
        for name in data:
            setattr(self, name, data[name])
        self._set_rates(rates)
        self.base_lrs, self._last_lr = base, last


def _is_number(x: object) -> bool:
    return isinstance(x, (int, float))


def _listed(x: Any) -> "list[Any]":
    return list(x) if isinstance(x, (list, tuple)) else [x]


def _like(old: object, new: Any) -> Any:
    """A loaded setting as Python numbers, whole if those that it replaces were."""
    new = with_kind(new, int) if all(type(x) is int for x in _listed(old)) else new
    return new.tolist() if hasattr(new, "tolist") else new


def _per_group(name: str, setting: Any, optimizer: Optimizer) -> "list[Any]":
    count = len(optimizer.param_groups)
    settings = list(setting) if isinstance(setting, (list, tuple)) else [setting] * count
    if len(settings) != count:
        raise ValueError(f"{name} has {len(settings)} items, for {count} parameter groups")
    return settings


class StepLR(LRScheduler):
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

    def __init__(self, optimizer: Optimizer, step_size: int, gamma: float = 0.1) -> None:
        self.step_size, self.gamma = step_size, gamma
        super().__init__(optimizer)

    def get_lr(self) -> "list[float]":
        is_due = self.last_epoch and not self.last_epoch % self.step_size
        return [lr * self.gamma if is_due else lr for lr in self._rates()]


class MultiStepLR(LRScheduler):
    """A schedule that multiplies the learning rate by `gamma` at each of some `milestones`.

    After `t` calls of `step()`, a rate that began as `lr` is `lr * gamma ** n`, where `n` is the
    number of milestones up to and including `t`.

    Args:
        optimizer: The optimiser whose `lr` it sets.
        milestones: The counts of steps at which the rate changes, in any order. One that is listed
            twice applies twice.
        gamma: The factor of each change.

    >>> from micrograd_pure import Value, optim
    >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
    >>> schedule = optim.MultiStepLR(sgd, milestones=[1, 3], gamma=0.5)
    >>> for t in range(5):
    ...     print(t, sgd.lr)
    ...     schedule.step()
    0 1.0
    1 0.5
    2 0.5
    3 0.25
    4 0.25
    """

    def __init__(
        self, optimizer: Optimizer, milestones: "Iterable[int]", gamma: float = 0.1
    ) -> None:
        self.milestones, self.gamma = list(milestones), gamma
        super().__init__(optimizer)

    def get_lr(self) -> "list[float]":
        return [lr * self.gamma ** self.milestones.count(self.last_epoch) for lr in self._rates()]


class ExponentialLR(LRScheduler):
    """A schedule that multiplies the learning rate by `gamma` at every step.

    After `t` calls of `step()`, a rate that began as `lr` is `lr * gamma ** t`.

    Args:
        optimizer: The optimiser whose `lr` it sets.
        gamma: The factor of each change, at least 0.

    >>> from micrograd_pure import Value, optim
    >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
    >>> schedule = optim.ExponentialLR(sgd, gamma=0.5)
    >>> for t in range(3):
    ...     print(t, sgd.lr)
    ...     schedule.step()
    0 1.0
    1 0.5
    2 0.25
    """

    def __init__(self, optimizer: Optimizer, gamma: float) -> None:
        self.gamma = gamma
        super().__init__(optimizer)

    def get_lr(self) -> "list[float]":
        return [lr * self.gamma if self.last_epoch else lr for lr in self._rates()]


class LambdaLR(LRScheduler):
    """A schedule that scales the first learning rate by any function of the count of steps.

    After `t` calls of `step()`, a rate that began as `lr` is `lr * lr_lambda(t)`. It overwrites any
    other change to the rate.

    Args:
        optimizer: The optimiser whose `lr` it sets.
        lr_lambda: A function from `t` = 0, 1, ... to a factor; or a list with one for each group.
            It is not saved in `state_dict()`.

    >>> from micrograd_pure import Value, optim
    >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
    >>> schedule = optim.LambdaLR(sgd, lambda t: min((t + 1) / 4, 1))
    >>> for t in range(5):
    ...     print(t, sgd.lr)
    ...     schedule.step()
    0 0.25
    1 0.5
    2 0.75
    3 1.0
    4 1.0
    """

    def __init__(self, optimizer: Optimizer, lr_lambda: "Function | Sequence[Function]") -> None:
        self.lr_lambdas = _per_group("lr_lambda", lr_lambda, optimizer)
        super().__init__(optimizer)

    def get_lr(self) -> "list[float]":
        return [base * f(self.last_epoch) for base, f in zip(self.base_lrs, self.lr_lambdas)]


class LinearLR(LRScheduler):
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

    def __init__(
        self,
        optimizer: Optimizer,
        start_factor: float = 1 / 3,
        end_factor: float = 1.0,
        total_iters: int = 5,
    ) -> None:
        if not (0 < start_factor <= 1 and 0 <= end_factor <= 1):
            raise ValueError("start_factor must lie in (0, 1], and end_factor in [0, 1]")
        self.start_factor, self.end_factor, self.total_iters = start_factor, end_factor, total_iters
        super().__init__(optimizer)

    def _factor(self, t: int) -> float:
        """`total_iters` times the factor after `t` steps, which before the start is 1."""
        if t < 0:
            return self.total_iters
        return self.start_factor * (self.total_iters - t) + self.end_factor * t

    def get_lr(self) -> "list[float]":
        t = self.last_epoch
        if t > self.total_iters:
            return self._rates()
        return [lr * self._factor(t) / self._factor(t - 1) for lr in self._rates()]


class CosineAnnealingLR(LRScheduler):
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

    def __init__(self, optimizer: Optimizer, T_max: int, eta_min: float = 0.0) -> None:
        self.T_max, self.eta_min = T_max, eta_min
        super().__init__(optimizer)

    def get_lr(self) -> "list[float]":
        t, low = self.last_epoch, self.eta_min
        before, now = [(1 + math.cos(math.pi * k / self.T_max)) / 2 for k in (t - 1, t)]
        if not t:
            return self._rates()
        if (t - 1) % (2 * self.T_max) == self.T_max:  # leaving the bottom, where `before` is 0
            return [lr + (base - low) * now for lr, base in zip(self._rates(), self.base_lrs)]
        return [low + (lr - low) * now / before for lr in self._rates()]


class OneCycleLR(LRScheduler):
    """A schedule that raises the learning rate to `max_lr`, and then lowers it to nearly 0.

    Call `step()` after each batch. The optimiser's own rate is overwritten, and after `t` calls it
    passes through these points:

        max_lr / div_factor                       # at t = 0
        max_lr                                    # at t = pct_start * total_steps - 1
        max_lr / div_factor / final_div_factor    # at t = total_steps - 1

    More than `total_steps` calls raise `ValueError`.

    Args:
        optimizer: The optimiser whose `lr` it sets.
        max_lr: The highest rate, or a list with one for each group.
        total_steps: The length of the cycle. None means `epochs * steps_per_epoch`.
        epochs: The number of passes over the data, which is needed only without `total_steps`.
        steps_per_epoch: The number of batches in a pass, likewise.
        pct_start: The share of the cycle in which the rate rises, from 0 to 1.
        anneal_strategy: The path between the points: "cos" for half a cosine wave, or "linear".
        cycle_momentum: Whether it also sets the optimiser's `momentum`, or the first of its
            `betas`, to fall as the rate rises and rise as it falls. An optimiser with neither needs
            False.
        base_momentum: The momentum at the highest rate.
        max_momentum: The momentum at the start and at the end.
        div_factor: The highest rate divided by the first, above 0.
        final_div_factor: The first rate divided by the last, above 0.

    >>> from micrograd_pure import Value, optim
    >>> sgd = optim.SGD([Value(0.0)])
    >>> schedule = optim.OneCycleLR(sgd, max_lr=1.0, total_steps=6, pct_start=0.5)
    >>> for t in range(6):
    ...     print(t, round(sgd.lr, 3), round(sgd.momentum, 3))
    ...     schedule.step()
    0 0.04 0.95
    1 0.52 0.9
    2 1.0 0.85
    3 0.75 0.875
    4 0.25 0.925
    5 0.0 0.95
    """

    def __init__(
        self,
        optimizer: Optimizer,
        max_lr: "float | Sequence[float]",
        total_steps: "int | None" = None,
        epochs: "int | None" = None,
        steps_per_epoch: "int | None" = None,
        pct_start: float = 0.3,
        anneal_strategy: str = "cos",
        cycle_momentum: bool = True,
        base_momentum: float = 0.85,
        max_momentum: float = 0.95,
        div_factor: float = 25.0,
        final_div_factor: float = 1e4,
    ) -> None:
        if total_steps is None and not (epochs and steps_per_epoch):
            raise ValueError("OneCycleLR needs total_steps, or epochs and steps_per_epoch")
        if cycle_momentum and not {"momentum", "betas"} & set(optimizer.defaults):
            raise ValueError("this optimiser has no momentum: pass cycle_momentum=False")
        if not (div_factor > 0 and final_div_factor > 0):
            raise ValueError("div_factor and final_div_factor must be above 0")
        self.total_steps: int = (
            (epochs or 0) * (steps_per_epoch or 0) if total_steps is None else total_steps
        )
        self.max_lrs = [float(lr) for lr in _per_group("max_lr", max_lr, optimizer)]
        if min(self.max_lrs) < 0:
            raise ValueError(f"max_lr must be at least 0, not {max_lr}")
        self.pct_start, self.div_factor = fraction("pct_start", pct_start), div_factor
        self.final_div_factor = final_div_factor
        self.anneal_strategy = one_of("anneal_strategy", anneal_strategy, ("cos", "linear"))
        self.momenta = [max_momentum, base_momentum, max_momentum] if cycle_momentum else []
        for group, top in zip(optimizer.param_groups, self.max_lrs):
            group["initial_lr"] = top / div_factor
        super().__init__(optimizer)

    def _along(self, start: float, middle: float, end: float) -> float:
        t, turn = self.last_epoch, self.pct_start * self.total_steps - 1
        if t > turn:
            start, middle, done = middle, end, (t - turn) / (self.total_steps - 1 - turn or 1)
        else:
            done = t / turn if turn else 1.0
        done = (1 - math.cos(math.pi * done)) / 2 if self.anneal_strategy == "cos" else done
        return start + (middle - start) * done

    def get_lr(self) -> "list[float]":
        if self.last_epoch > self.total_steps:
            raise ValueError(f"OneCycleLR was made for {self.total_steps} steps, which are over")
        ends = [(top / self.div_factor, top) for top in self.max_lrs]
        return [max(self._along(a, b, a / self.final_div_factor), 0.0) for a, b in ends]

    def _set_rates(self, rates: "list[float]") -> None:
        super()._set_rates(rates)
        for group in self.optimizer.param_groups if self.momenta else ():
            if "betas" in group:
                group["betas"] = (self._along(*self.momenta), group["betas"][1])
            else:
                group["momentum"] = self._along(*self.momenta)


class ReduceLROnPlateau(LRScheduler):
    """A schedule that lowers the learning rate when a measure of progress has stopped improving.

    Pass the measure, such as the validation loss, to each `step`. Once more than `patience` in a
    row have failed to improve on the best so far, the rate becomes `max(lr * factor, min_lr)`, and
    the count starts again.

    Args:
        optimizer: The optimiser whose `lr` it sets.
        mode: "min" if a lower measure is better, or "max" if a higher one is.
        factor: The factor of each change, at least 0 and below 1.
        patience: How many steps in a row may fail to improve without a change.
        threshold: The margin by which a measure must beat the best to count as an improvement.
        threshold_mode: With "rel", the margin is `threshold * best`, which suits a measure above 0.
            With "abs", it is `threshold` itself.
        cooldown: How many steps after a change are not counted as failures.
        min_lr: The rate that it does not go below, or a list with one for each group.
        eps: A change of the rate that is no larger than this is not made.

    Attributes:
        best: The best measure so far.
        num_bad_epochs: The present count of steps that failed to improve.

    >>> from micrograd_pure import Value, optim
    >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
    >>> schedule = optim.ReduceLROnPlateau(sgd, factor=0.5, patience=1)
    >>> for loss in [3, 2, 2, 2, 1]:
    ...     schedule.step(loss)
    ...     print(loss, sgd.lr)
    3 1.0
    2 1.0
    2 1.0
    2 0.5
    1 0.5
    """

    def __init__(
        self,
        optimizer: Optimizer,
        mode: str = "min",
        factor: float = 0.1,
        patience: int = 10,
        threshold: float = 1e-4,
        threshold_mode: str = "rel",
        cooldown: int = 0,
        min_lr: "float | Sequence[float]" = 0,
        eps: float = 1e-8,
    ) -> None:
        if not 0 <= factor < 1:
            raise ValueError(f"factor must be at least 0 and below 1, not {factor}")
        self.mode = one_of("mode", mode, ("min", "max"))
        self.threshold_mode = one_of("threshold_mode", threshold_mode, ("rel", "abs"))
        self.factor, self.patience, self.threshold = factor, patience, threshold
        self.cooldown, self.eps = cooldown, eps
        self.min_lrs = [float(lr) for lr in _per_group("min_lr", min_lr, optimizer)]
        self.best = math.inf if mode == "min" else -math.inf
        self.num_bad_epochs = self.cooldown_counter = 0
        super().__init__(optimizer)

    def _is_better(self, number: float) -> bool:
        margin = -self.threshold if self.mode == "min" else self.threshold
        bar = self.best * (1 + margin) if self.threshold_mode == "rel" else self.best + margin
        return number < bar if self.mode == "min" else number > bar

    def get_lr(self) -> "list[float]":
        if self.num_bad_epochs <= self.patience:
            return self._rates()
        lowered = [(lr, max(lr * self.factor, low)) for lr, low in zip(self._rates(), self.min_lrs)]
        return [new if old - new > self.eps else old for old, new in lowered]

    def step(self, metrics: "Tensor | float") -> None:  # type: ignore[override]
        """Note the latest measure of progress, and lower the rate if it is time to.

        Args:
            metrics: The loss or score, as a number or a tensor of one entry. A nan counts as no
                improvement.

        >>> from micrograd_pure import Value, optim
        >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
        >>> schedule = optim.ReduceLROnPlateau(sgd, mode="max", patience=0)
        >>> schedule.step(0.9)
        >>> schedule.step(0.8)
        >>> schedule.best, sgd.lr
        (0.9, 0.1)
        """
        number = float(metrics.item() if hasattr(metrics, "item") else metrics)
        is_better = self._is_better(number)
        self.best = number if is_better else self.best
        self.num_bad_epochs = 0 if is_better or self.cooldown_counter else self.num_bad_epochs + 1
        self.cooldown_counter = max(self.cooldown_counter - 1, 0)
        super().step()
        if self.num_bad_epochs > self.patience:
            self.cooldown_counter, self.num_bad_epochs = self.cooldown, 0
