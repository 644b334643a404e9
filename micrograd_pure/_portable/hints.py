"""Names for annotations. At run time they are placeholders: MicroPython has no `typing`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Iterator, Sequence

    #: The size of each dimension.
    Shape = tuple[int, ...]
    #: A float, or nested lists of floats. Never changed once built, so rows may be shared.
    Rows = Any
    #: A number, nested lists, an Array or a Value; while tracing, also a Symbol.
    Tensor = Any
    #: No dimension named (so all of them), one, or several.
    Dims = int | Sequence[int] | None
    Function = Callable[..., Any]
else:
    Any = Callable = Iterable = Iterator = Sequence = object
    Shape = Rows = Tensor = Dims = Function = object

__all__ = ["Any", "Callable", "Dims", "Function", "Iterable", "Iterator"]
__all__ += ["Rows", "Sequence", "Shape", "Tensor"]
