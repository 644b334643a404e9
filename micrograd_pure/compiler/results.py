"""Take a traced function's result apart into tensors, and put a real one together again."""

import math

from .._portable.hints import Any, Sequence, Tensor
from ..codegen.symbol import Tape
from ..engine.value import Value
from ..ops.operands import as_operand, data_of, entries_of, shape_of
from ..ops.ranking import Ranked
from ..tensors import base


def _holds_results(x: object) -> bool:
    is_named_tuple = isinstance(x, tuple) and hasattr(x, "_fields")
    return is_named_tuple or type(x) in (list, tuple, dict, Ranked)


def outline_of(
    result: Any, leaves: "list[Tensor]", positions: "dict[int, int]", tape: Tape
) -> object:
    """`result` as nested pairs of a class and its items.

    Each tensor goes into `leaves` once, and is replaced by its position there.
    """
    if isinstance(result, base.Tensor):
        if positions.setdefault(id(result), len(leaves)) == len(leaves):
            leaves.append(result)
        return positions[id(result)]
    if _holds_results(result):
        items = result.items() if type(result) is dict else result
        return type(result), [outline_of(item, leaves, positions, tape) for item in items]
    if isinstance(result, (int, float)):
        return "fixed", as_operand(result)
    if result is None or type(result) is str:
        return "fixed", result
    raise tape.refused(
        TypeError(
            "a traced function may return tensors, numbers, strings and None, also in lists, "
            f"tuples and dicts, but not a {type(result).__name__}"
        )
    )


def alike(a: Any, b: Any) -> bool:
    """Whether two results are the same, but for rounding."""
    if isinstance(a, (base.Tensor, int, float)) and isinstance(b, (base.Tensor, int, float)):
        marks = [(x.requires_grad, x.label) if isinstance(x, Value) else () for x in (a, b)]
        pairs = zip(entries_of(data_of(a)), entries_of(data_of(b)))
        close = (math.isclose(x, y, abs_tol=1e-9) or (x != x and y != y) for x, y in pairs)
        return marks[0] == marks[1] and shape_of(a) == shape_of(b) and all(close)
    if type(a) is not type(b) or not _holds_results(a):
        return type(a) is type(b) and bool(a == b)
    if type(a) is dict:
        a, b = a.items(), b.items()
    return len(a) == len(b) and all(map(alike, a, b))


def filled_in(outline: Any, leaves: "Sequence[object]") -> object:
    """The inverse of `outline_of`."""
    if type(outline) is int:
        return leaves[outline]
    form, content = outline
    if form == "fixed":
        return content
    items = [filled_in(item, leaves) for item in content]
    return form(items) if form in (list, tuple, dict) else form(*items)


def with_plain_tuples(outline: Any) -> object:
    """For a module that has none of the classes of named results."""
    if type(outline) is int or outline[0] == "fixed":
        return outline
    return outline[0] if outline[0] in (list, dict) else tuple, list(
        map(with_plain_tuples, outline[1])
    )
