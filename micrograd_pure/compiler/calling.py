"""`jit`."""

from .._compat import named_like
from .._types import Any, Function, Rows
from ..arrays.loops import remember
from ..engine.mode import mode
from ..engine.value import Value
from .arguments import signature_of
from .guards import Captures, Guard
from .program import Program
from .trace import Trace

MAX_SIGNATURES = 128
_VARIANTS = 4  # for each signature: enough for training and evaluation to alternate


def jit(f: Function) -> "Compiled":
    """Trace `f` once for each signature of shapes, and from then on run generated Python.

    **Whatever `f` reads that is not an argument, a Value or a built-in layer's setting is fixed at
    the first call**: a plain attribute, the contents of a captured list, `random`.

    Arguments, parameters, train and eval modes, `rand`, `randn` and dropout are followed at each
    call. Branching on a traced value, reading it as a number and indexing by a traced mask raise,
    and so does rebinding a name that `f` captured. Bools, strings and Modules among the arguments
    are part of the signature, so `f` may branch on them. Inside `grad` and its kin, and under
    `detect_anomaly`, `f` itself runs.

    >>> import micrograd_pure as mp
    >>> w = mp.Value(3.0)
    >>> loss = mp.jit(lambda x, y: (w * x - y) ** 2)
    >>> loss(2, 5).backward()
    >>> w.grad
    4.0
    """
    if not callable(f):
        raise TypeError(f"jit needs a function, not a {type(f).__name__}")
    return Compiled(f)


class Compiled:
    """What `jit` returns. Call it as you would the function."""

    def __init__(self, f: Function) -> None:
        named_like(self, f)
        self._f = f
        self._programs: "dict[Any, list[tuple[Guard, Program]]]" = {}
        self._captures: "Captures | None" = None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        now = mode.current
        if now.watched or now.transforming:  # these need to see each operation
            return self._f(*args, **kwargs)
        rows: "list[Rows]" = []
        values: "list[Value]" = []
        return self._program(args, kwargs, rows, values).run(rows, values)

    def source(self, *args: Any, **kwargs: Any) -> str:
        """The generated code for such arguments.

        `x` names an argument, `p` a parameter, `r` a random draw and `g` a result's gradient.
        `forward` returns the results and then what `backward` needs.
        """
        return self._program(args, kwargs, [], []).source()

    def _program(
        self, args: Any, kwargs: Any, rows: "list[Rows]", values: "list[Value]"
    ) -> Program:
        if self._captures:
            self._captures.check()
        positional = tuple([signature_of(x, rows, values) for x in args])
        named = signature_of(kwargs, rows, values) if kwargs else None
        key = (positional, named, mode.current.recording)
        try:
            variants = self._programs.get(key, [])
        except TypeError as error:
            cause = f"jit takes tensors, numbers, lists, dicts and hashable objects: {error}"
        else:
            for guard, program in variants:
                if guard.holds():
                    return program
            variants = [self._compile(positional, named)] + variants[: _VARIANTS - 1]
            remember(self._programs, key, variants, MAX_SIGNATURES)
            return variants[0][1]
        raise TypeError(cause)

    def _compile(self, positional: Any, named: Any) -> "tuple[Guard, Program]":
        trace = Trace(self._f, positional, named)
        captures = Captures(self._f)
        guard = Guard(trace, [self._f] + trace.fixed + captures.objects)
        self._captures = captures
        return guard, Program(trace)

    def __get__(self, owner: Any, owner_type: Any = None) -> Any:
        """So that it can decorate a method."""
        return self if owner is None else lambda *args, **kwargs: self(owner, *args, **kwargs)

    def __reduce__(self) -> Any:
        return jit, (self._f,)
