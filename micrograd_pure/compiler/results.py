"""Take a traced function's result apart into tensors, and put a real one together again."""

from .._types import Any, Sequence, Tensor
from ..operand import Operand
from ..ops.primitive import as_operand


def outline_of(result: Any, leaves: "list[Tensor]") -> Any:
    """`result` as plain literals. Each tensor goes into `leaves`, and leaves its position."""
    if isinstance(result, Operand):
        leaves.append(result)
        return len(leaves) - 1
    if type(result) in (list, tuple):
        return type(result).__name__, [outline_of(item, leaves) for item in result]
    if type(result) is dict:
        return "dict", [outline_of(pair, leaves) for pair in result.items()]
    if isinstance(result, (int, float)):
        return "fixed", as_operand(result)
    if result is None or type(result) is str:
        return "fixed", result
    raise TypeError(
        "a traced function may return tensors, numbers, strings and None, also in lists, tuples "
        f"and dicts, but not a {type(result).__name__}"
    )


def filled_in(outline: Any, leaves: "Sequence[Any]") -> Any:
    if type(outline) is int:
        return leaves[outline]
    form, content = outline
    if form == "fixed":
        return content
    items = [filled_in(item, leaves) for item in content]
    return items if form == "list" else tuple(items) if form == "tuple" else dict(items)
