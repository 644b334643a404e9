"""What the current thread does with an operation on Values."""

from .._compat import named_like, per_thread
from .._types import Any, Function


class Mode:
    """One immutable set of switches. `parent` is the mode to go back to."""

    def __init__(self, parent: "Mode | None" = None, changes: Any = ()) -> None:
        self.parent = parent
        self.recording: bool = parent.recording if parent else True
        self.checking: bool = parent.checking if parent else False  # inside detect_anomaly
        self.transforming: bool = parent.transforming if parent else False  # inside grad, jvp, ...
        self.trace: Any = parent.trace if parent else None  # inside jit or export
        for name, setting in changes:
            setattr(self, name, setting)
        self.watched = self.checking or self.trace is not None


mode = per_thread(Mode())

#: The traces under way in any thread. While it is empty, nobody needs to look at `mode.trace`.
TRACES: "list[Any]" = []


def refuse_while_tracing(what: str) -> None:
    if TRACES and mode.current.trace:
        raise RuntimeError(
            f"{what} cannot be used inside jit or export: return the loss, and call backward() "
            "and the optimiser outside; or use mp.grad inside"
        )


class Switch:
    """Changes the mode inside a `with` block, or inside a function that it decorates."""

    def __init__(self, **changes: Any) -> None:
        self._changes = list(changes.items())

    def __enter__(self) -> None:
        mode.current = Mode(mode.current, self._changes)

    def __exit__(self, *error: Any) -> None:
        mode.current = mode.current.parent

    def __call__(self, function: Function) -> Any:
        def switched(*args: Any, **kwargs: Any) -> Any:
            with self:
                return function(*args, **kwargs)

        return named_like(switched, function)


def no_grad(function: "Function | None" = None) -> Any:
    """Record nothing, in this thread. A context manager and a decorator; it nests.

    >>> import micrograd_pure as mp
    >>> with mp.no_grad():
    ...     y = mp.Value(2.0) * 3
    >>> y.requires_grad
    False
    """
    switch = Switch(recording=False)
    return switch(function) if function else switch


def detect_anomaly() -> Switch:
    """Raise `FloatingPointError` at the first operation on Values that makes a nan or an inf.

    It watches both the forward and the backward pass, and names the operation.

    >>> import micrograd_pure as mp
    >>> with mp.detect_anomaly():
    ...     mp.Value(0.0, label="x").sqrt().backward()
    Traceback (most recent call last):
    FloatingPointError: the backward pass of sqrt(x) made an inf
    """
    return Switch(checking=True)
