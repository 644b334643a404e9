"""Names for annotations. At run time each is only its own name: MicroPython has no `typing`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike
    from typing import (
        Any,
        Callable,
        Generic,
        Iterable,
        Iterator,
        Mapping,
        NamedTuple,
        NoReturn,
        ParamSpec,
        Protocol,
        Self,
        Sequence,
        TypeVar,
    )

    from ..tensors.array import Array
    from ..tensors.base import Tensor

    class HasToList(Protocol):
        """Another library's array, such as NumPy's."""

        @property
        def dtype(self) -> object: ...
        def tolist(self) -> Any: ...

    class Nested(Protocol):
        """A list, a tuple or a range of plain data. A string is none."""

        def __iter__(self) -> "Iterator[Plain]": ...
        def __contains__(self, item: object) -> bool: ...
        def count(self, item: Any) -> int: ...

    class Data(Array, float):  # type: ignore[misc]
        """An Array, or for shape `()` a float. Only the shape tells, so both uses are allowed."""

    Item = TypeVar("Item")
    P = ParamSpec("P")
    R = TypeVar("R", covariant=True)

    class Pair(NamedTuple, Generic[Item]):
        values: Item
        indices: Array

    class HasForward(Protocol[P, R]):
        def forward(self, *args: P.args, **kwargs: P.kwargs) -> R: ...

    class Fast(Protocol[P, R]):
        """A compiled function or Module."""

        def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R: ...
        def source(self, *args: P.args, **kwargs: P.kwargs) -> str: ...
        def __get__(self, owner: object, cls: type) -> "Fast[..., R]": ...
        def __getattr__(self, name: str) -> Any: ...

    #: A result that never has a graph behind it.
    Known = Tensor
    #: Data with no graph behind it.
    Plain = float | Array | HasToList | Nested
    #: What an operation takes. It gives a `Tensor`; inside the package, a number counts as one.
    TensorLike = Plain | Tensor | Sequence["TensorLike"]
    #: The size of each dimension.
    Shape = tuple[int, ...]
    #: One whole number for all dimensions, or one for each.
    Sizes = int | Sequence[int]
    #: No dimension named (so all of them), one, or several.
    Dims = Sizes | None
    #: A float, or lists of floats nested to any depth. Never changed once built.
    Rows = Any
    #: The arguments of an operation that are not tensors, such as a `dim`.
    Settings = tuple[Any, ...]
    #: A step for each leading dimension, as `kernels/index.py` describes.
    Route = tuple[Any, ...]
    Path = str | bytes | PathLike[str]
    #: By name, the numbers and Arrays that an optimiser remembers about one parameter.
    Memory = dict[str, Any]
    #: Tensors by name, as `state_dict` gives them.
    State = dict[str, Data]
    #: A function with any arguments and any result, such as a user's.
    Function = Callable[..., Any]
    Decorated = TypeVar("Decorated", bound=Function)

    # fmt: off
    __all__ = [
        "Any", "Callable", "Iterable", "Iterator", "Mapping", "NoReturn", "Self", "Sequence",
        "Data", "Decorated", "Dims", "Fast", "Function", "HasForward", "Item", "Known", "Memory",
        "P", "Path", "Plain", "R", "Route", "Rows", "Settings", "Shape", "Sizes", "State", "Tensor",
        "TensorLike", "TYPE_CHECKING",
    ]
    # fmt: on
else:

    def __getattr__(name: str) -> str:
        if not name[0].isupper():
            raise AttributeError(name)
        return name
