"""What the current thread or task does with an operation on Values."""

from .._portable.hints import TYPE_CHECKING, Any, Decorated, Function, Tracer
from .._portable.threads import ContextVar

if TYPE_CHECKING:
    import contextvars
    from typing import overload


class Mode:
    """One immutable set of switches. `parent` is the mode to go back to."""

    def __init__(self, parent: "Mode | None" = None, **changes: object) -> None:
        self.parent = parent
        self.recording: bool = parent.recording if parent else True
        self.checking: bool = parent.checking if parent else False  # inside detect_anomaly
        self.transforming: bool = parent.transforming if parent else False  # inside grad, jvp, ...
        self.tracer: "Tracer | None" = parent.tracer if parent else None  # inside jit or export
        self.drawing_weights: bool = parent.drawing_weights if parent else True  # skip_init
        for name, setting in changes.items():
            setattr(self, name, setting)
        self.watched = self.checking or self.tracer is not None


mode: "contextvars.ContextVar[Mode]" = ContextVar("mode", default=Mode())

#: The traces under way in any thread. While it is empty, nobody needs to look for a tracer.
TRACERS: "list[Tracer]" = []


class Uncompilable(RuntimeError):
    """Generated code could not do what this function does, so `jit` runs the function itself."""


def tracer() -> "Tracer | None":
    """The trace that this thread or task is making, if any."""
    return mode.get().tracer if TRACERS else None


def note_effect(what: str) -> None:
    """Call this before doing something that a trace would not repeat, such as writing a file."""
    trace = tracer()
    if trace:
        raise trace.refused(Uncompilable(f"it calls {what}"))


def check_anomaly(*operation: Any) -> None:
    from .anomaly import check

    check(*operation)


class Switch:
    """Changes the mode inside a `with` block, or inside a function that it decorates."""

    def __init__(self, **changes: object) -> None:
        self._changes = changes

    def __enter__(self) -> None:
        mode.set(Mode(mode.get(), **self._changes))

    def __exit__(self, *error: object) -> None:
        mode.set(mode.get().parent or mode.get())

    def __call__(self, function: Decorated) -> Decorated:
        from .decorating import decorated_by

        return decorated_by(self, function)


if TYPE_CHECKING:

    @overload
    def no_grad() -> Switch: ...
    @overload
    def no_grad(function: Decorated) -> Decorated: ...


def no_grad(function: "Function | None" = None) -> object:
    """Record no graph, in this thread or task, as when a model is only being evaluated.

    It is a context manager and a decorator, and it nests. What is computed inside it has
    `requires_grad` False.

    Args:
        function: The function to decorate, when it is written as `@mp.no_grad` with no brackets.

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
