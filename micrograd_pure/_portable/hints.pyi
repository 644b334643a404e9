"""The types that annotations use. This is the one place where a lower part names an upper one."""

from os import PathLike
from typing import TYPE_CHECKING as TYPE_CHECKING
from typing import Any as Any
from typing import Callable as Callable
from typing import Container as Container
from typing import Iterable as Iterable
from typing import Iterator as Iterator
from typing import Mapping as Mapping
from typing import NoReturn as NoReturn
from typing import Self as Self
from typing import Sequence as Sequence
from typing import IO, Generic, NamedTuple, ParamSpec, Protocol, TypeVar

from ..engine.value import Value as Value
from ..tensors.array import Array
from ..tensors.base import Tensor as Tensor

R = TypeVar("R", covariant=True)

class HasToList(Protocol):
    """Another library's array, such as NumPy's."""

    @property
    def dtype(self) -> object: ...
    def tolist(self) -> Any: ...

class Nested(Protocol[R]):
    """A list, a tuple or a range. A string is none."""

    def __iter__(self) -> Iterator[R]: ...
    def __contains__(self, item: object, /) -> bool: ...
    def count(self, item: Any, /) -> int: ...

class Data(Array, float):  # type: ignore[misc]
    """An Array, or for shape `()` a float. Only the shape tells, so both uses are allowed."""

Item = TypeVar("Item")
P = ParamSpec("P")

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

class Tracer(Protocol):
    """All that the engine knows of the compiler, which is built on it."""

    def stand_in(self, value: Any) -> Value: ...
    def with_gradient(self, value: Any, is_read: bool) -> Value: ...
    def before_backward(self, root: Any) -> None: ...
    def follow(self, holder: dict[str, Any], keys: Iterable[str]) -> dict[str, Any]: ...
    def watch(self, thing: object, summary: Callable[[], object] | None = None) -> None: ...
    def draw(self, kernel: Function, shape: Shape) -> Tensor: ...
    def refused(self, error: Exception) -> Exception: ...

#: A float, an Array or `Terms`; for higher orders a Value, and while compiling a Symbol.
Gradient = Any
#: Operands, each with what the chain rule hands it.
Shares = Iterable[tuple[Value, Gradient]]
#: A result that never has a graph behind it.
Known = Tensor
#: Data with no graph behind it.
Plain = float | Array | HasToList | Nested[Plain]
#: What an operation takes. It gives a `Tensor`; inside the package, a number counts as one.
TensorLike = Plain | Tensor | Nested[TensorLike]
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
#: A path, the contents of a file, or an open file.
Source = str | PathLike[str] | bytes | bytearray | memoryview | IO[bytes]
#: By name, the numbers and Arrays that an optimiser remembers about one parameter.
Memory = dict[str, Any]
#: An optimiser's settings by name, with the parameters that they are for under "params".
Group = dict[str, Any]
Params = Iterable[Value] | Iterable[Group]
#: Tensors by name, as `state_dict` gives them.
State = dict[str, Data]
#: A function with any arguments and any result, such as a user's.
Function = Callable[..., Any]
Decorated = TypeVar("Decorated", bound=Function)

