"""Limited-memory BFGS: Newton-like steps, with the curvature estimated from recent gradients."""

from .._portable.hints import (
    Any,
    Callable,
    Function,
    Group,
    Mapping,
    Memory,
    Params,
    Shape,
    Tensor,
    TensorLike,
)
from ..engine.mode import Switch, note_effect
from ..ops.dimensions import flatten
from ..ops.joining import cat, split
from ..ops.shaping import shaped, stretched
from .line_search import Probe, strong_wolfe
from .optimizer import Optimizer, is_reached


class LBFGS(Optimizer):
    """Limited-memory BFGS, a quasi-Newton optimiser for small, smooth problems with no randomness.

    All the parameters form one vector `p`, with gradient `g`. An iteration is `p = p - t * H @ g`,
    where `H` is an estimate of the inverse Hessian, made from recent moves and changes of gradient.
    One `step(closure)` runs up to `max_iter` iterations.

    Args:
        params: The Values to train, such as `model.parameters()`. A second group raises
            `ValueError`.
        lr: The step length `t`, or the first that a line search tries. At the very first iteration
            it is divided by `sum(abs(g))`, if that is above 1.
        max_iter: The most iterations in one step.
        max_eval: A step ends once it has called the closure this many times. None means
            `max_iter * 5 // 4`.
        tolerance_grad: A step ends when no entry of the gradient is larger than this.
        tolerance_change: A step ends when the loss, or every entry of `p`, changes by less than
            this.
        history_size: How many past iterations `H` is made from.
        line_search_fn: None, for steps of a fixed `lr`; or "strong_wolfe", which searches for a
            good `t`, and is safer.

    >>> from micrograd_pure import Value, optim
    >>> p = Value([0.0, 0.0])
    >>> lbfgs = optim.LBFGS([p], line_search_fn="strong_wolfe")
    >>> def closure():
    ...     lbfgs.zero_grad()
    ...     loss = (1 - p[0]) ** 2 + 10 * (p[1] - p[0] ** 2) ** 2
    ...     loss.backward()
    ...     return loss
    >>> first_loss = lbfgs.step(closure)
    >>> f"{p:.3f}"
    '[1.000, 1.000]'
    """

    def __init__(
        self,
        params: Params,
        lr: float = 1.0,
        max_iter: int = 20,
        max_eval: "int | None" = None,
        tolerance_grad: float = 1e-7,
        tolerance_change: float = 1e-9,
        history_size: int = 100,
        line_search_fn: "str | None" = None,
    ) -> None:
        if line_search_fn not in (None, "strong_wolfe"):
            raise ValueError(
                f"line_search_fn must be None or 'strong_wolfe', not {line_search_fn!r}"
            )
        super().__init__(
            params,
            lr=lr,
            max_iter=max_iter,
            max_eval=max_iter * 5 // 4 if max_eval is None else max_eval,
            tolerance_grad=tolerance_grad,
            tolerance_change=tolerance_change,
            history_size=history_size,
            searches_line=line_search_fn is not None,
        )

    def add_param_group(self, param_group: Group) -> None:
        if self.param_groups:
            raise ValueError("LBFGS treats all its parameters as one vector, so it has one group")
        super().add_param_group(param_group)

    @property
    def _history(self) -> Memory:
        return self._memory.setdefault(self.params[0], {})

    def _expected(self, state: "Mapping[str, TensorLike]") -> "list[tuple[int, str, Shape]]":
        """All parameters form one vector, whose memory is kept with the first of them."""
        pairs = len([name for name in state if name.startswith("state.0.s")])
        slots = ["last_move", "last_gradient"] + [f"{c}{i}" for i in range(pairs) for c in "sy"]
        size = sum([p.numel() for p in self.params])
        started = any(name.startswith("state.") for name in state)
        return [(0, slot, (size,)) for slot in slots if started]

    def step(self, closure: "Function | None" = None) -> Any:
        """Run up to `max_iter` iterations, calling `closure` at each point that is tried.

        Args:
            closure: A function of no arguments, which is required here. It must reset the
                gradients, compute the loss, call `backward` and return the loss.

        Returns:
            The loss before the step, as the first call of `closure` gave it.

        >>> from micrograd_pure import Value, optim
        >>> p = Value(0.0)
        >>> lbfgs = optim.LBFGS([p])
        >>> def closure():
        ...     lbfgs.zero_grad()
        ...     loss = (p - 3) ** 2
        ...     loss.backward()
        ...     return loss
        >>> lbfgs.step(closure), round(p.data, 6)
        (Value(data=9.0), 3.0)
        """
        note_effect("LBFGS.step")
        if closure is None:
            raise TypeError("LBFGS.step needs a closure that computes the loss and its gradients")
        closure = Switch(recording=True)(closure)
        first_loss = closure()
        here = Probe(0.0, _number(first_loss), self._gradient(), 0.0)
        self._calls = 1
        for iteration in range(1, int(self.max_iter) + 1):
            if abs(here.gradient).max() <= self.tolerance_grad:
                break
            before, here = here, self._iterate(closure, here, iteration == self.max_iter)
            moved = abs(self._history["last_move"]).max()
            settled = (
                moved <= self.tolerance_change
                or abs(here.loss - before.loss) < self.tolerance_change
            )
            if here is before or settled or self._calls >= self.max_eval:
                break
        return first_loss

    def _gradient(self) -> Tensor:
        return cat(
            [flatten(p.grad if is_reached(p) else stretched(0.0, p.shape)) for p in self.params]
        )

    def _iterate(self, closure: Function, here: Probe, is_last: bool) -> Probe:
        """Move once. It returns the new point, or `here` if there is no reason to go on."""
        memory, g = self._history, here.gradient
        t = self.lr if memory else self.lr * min(1.0, 1.0 / _number(abs(g).sum()))
        direction = self._direction(g)
        memory["last_gradient"], memory["last_move"] = g, direction * t
        start = Probe(0.0, here.loss, g, _number(g.dot(direction)))
        if start.slope > -self.tolerance_change:
            return here
        move_to = self._mover(direction)

        def probe(t: float) -> Probe:
            move_to(t)
            self._calls += 1
            loss, gradient = _number(closure()), self._gradient()
            return Probe(t, loss, gradient, _number(gradient.dot(direction)))

        try:
            if self.searches_line:
                here = strong_wolfe(
                    probe, start, t, _number(abs(direction).max()), int(self.max_eval) - self._calls
                )
                t = here.t
            elif not is_last:
                here = probe(t)
        except BaseException:
            t = 0.0  # a closure that fails must not leave the parameters at a trial point
            raise
        finally:
            move_to(t)
            memory["last_move"] = direction * t
        return here

    def _mover(self, direction: Tensor) -> "Callable[[float], None]":
        """A function that puts the parameters a step of `t` along `direction` from here."""
        pieces = zip(self.params, split(direction, [p.numel() for p in self.params]))
        lines = [(p, p.data, shaped(d, p.shape)) for p, d in pieces if is_reached(p)]

        def move_to(t: float) -> None:
            for p, origin, d in lines:
                p.data = origin + t * d

        return move_to

    def _direction(self, g: Tensor) -> Tensor:
        """`-H @ g`, where H, the inverse Hessian, is implied by past moves s and changes y of g."""
        memory = self._history
        pairs = [(memory.pop(f"s{i}"), memory.pop(f"y{i}")) for i in range(len(memory) // 2 - 1)]
        if memory and memory["last_move"].dot(g - memory["last_gradient"]) > 1e-10:
            pairs.append((memory["last_move"], g - memory["last_gradient"]))
        pairs = pairs[max(len(pairs) - int(self.history_size), 0) :]
        for i, (s, y) in enumerate(pairs):
            memory[f"s{i}"], memory[f"y{i}"] = s, y
        q, terms = -g, []
        for s, y in reversed(pairs):
            curvature = s.dot(y)
            weight = s.dot(q) / curvature
            q = q - weight * y
            terms.append((s, y, curvature, weight))
        if terms:
            q = q * (terms[0][2] / terms[0][1].dot(terms[0][1]))
        for s, y, curvature, weight in reversed(terms):
            q = q + (weight - y.dot(q) / curvature) * s
        return q


def _number(loss: Any) -> float:
    if loss is None:
        raise TypeError("the closure of LBFGS.step must return the loss")
    return float(loss.item() if hasattr(loss, "item") else loss)
