"""`jit`."""

from .._portable.hints import Callable, Fast, P, R
from .._portable.loading import load_part
from .._portable.runtime import INTROSPECTIVE


def jit(f: "Callable[P, R]") -> "Fast[P, R]":
    """Compile a function into a faster one, which returns and changes at every call what it would.

    It traces `f` for each signature of shapes, and then runs generated Python for as long as all
    that `f` read stays as it was. Where generated code could not do what `f` does, `f` itself runs,
    and `.source(*args)` says why. Only printing may differ.

    Branching on a traced value, reading it as a number and indexing by a traced mask raise.
    MicroPython does not show what a function reads, so there `jit(f)` is `f`.

    Args:
        f: A function, a method or a Module. It may be a whole training step, with `zero_grad`,
            `backward`, `clip_grad_norm_` and an optimiser's `step`. Step a schedule outside it.

    Returns:
        A `Compiled`, to call in place of `f`. Gradients flow through it as they would through `f`.

    >>> import micrograd_pure as mp
    >>> w = mp.Value(3.0)
    >>> loss = mp.jit(lambda x, y: (w * x - y) ** 2)
    >>> loss(2, 5).backward()
    >>> w.grad
    4.0
    """
    if not callable(f):
        raise TypeError(f"jit needs a function, not a {type(f).__name__}")
    fast: "Fast[P, R]" = load_part("compiler.compiled").Compiled(f) if INTROSPECTIVE else f  # type: ignore[assignment]
    return fast
