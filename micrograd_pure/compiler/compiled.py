"""What `jit` returns."""

import functools
from types import MethodType

from .._portable.hints import Any, Function
from ..engine.mode import Uncompilable
from .arguments import Arguments
from .dispatch import Dispatcher, program_of
from .snapshot import Snapshot
from .trace import Trace


class Compiled:
    """What `jit` returns. Call it as you would the function. Its attributes are the function's.

    >>> import micrograd_pure as mp
    >>> @mp.jit
    ... def square(x):
    ...     return x * x
    >>> type(square).__name__, square.__name__, square(3.0)
    ('Compiled', 'square', 9.0)
    """

    __wrapped__: Function

    def __init__(self, f: Function) -> None:
        functools.update_wrapper(self, f, updated=())
        self._call = Dispatcher(f).call

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return self._call(args, kwargs)

    def source(self, *args: object, **kwargs: object) -> str:
        """The generated code for such arguments, or a `RuntimeError` that says why there is none.

        `x` names an argument, `p` a parameter, `r` a random draw and `g` a result's gradient.
        `forward` returns the results and then what `backward` needs.

        Args:
            *args: Arguments to trace the function with, as in a call.
            **kwargs: Its keyword arguments.

        >>> import micrograd_pure as mp
        >>> print(mp.jit(lambda x: x * x + 1).source(3.0).strip())
        def forward(inputs):
            [x0] = inputs
            v2 = x0 * x0 + 1.0
            return [v2]
        """
        f, arguments = self.__wrapped__, Arguments(args, kwargs)
        try:
            return program_of(f, Trace(arguments), Snapshot([f] + arguments.objects)).source()
        except Uncompilable as error:
            raise RuntimeError(f"this function runs uncompiled, because {error}") from None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.__wrapped__, name)

    def __setattr__(self, name: str, item: object) -> None:
        if name.startswith("_"):
            self.__dict__[name] = item
        else:
            setattr(self.__wrapped__, name, item)

    def __get__(self, owner: object, owner_type: object = None) -> Any:
        """So that it can decorate a method."""
        return self if owner is None else MethodType(self, owner)

    def __reduce__(self) -> "tuple[object, ...]":
        return Compiled, (self.__wrapped__,)
