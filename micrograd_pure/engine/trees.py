"""Trees: tensors in nested dicts and tuples, as `grad` and its kin take and give them."""

from .._portable.hints import Any, Function, Iterable, Tensor
from ..kernels.shapes import MAX_RANK, ShapeError
from ..ops.arithmetic import identity
from ..ops.operands import as_operand, shape_of


def is_branch(x: Any) -> bool:
    """A list is one tensor, unless it holds what could never be stacked."""
    if type(x) is not list or not x:
        return isinstance(x, (dict, tuple))
    if isinstance(x[0], tuple):
        return any(map(shape_of, x[0]))
    return isinstance(x[0], dict) or (hasattr(x[0], "shape") and len(set(map(shape_of, x))) > 1)


def mapped(function: Function, tree: Any, opens: Function = is_branch, depth: int = 0) -> Any:
    """A tree of the same form, with `function` applied to each leaf."""
    if not opens(tree):
        return function(tree)
    if depth > MAX_RANK:
        raise ShapeError(f"dicts and tuples are nested past the limit of {MAX_RANK} levels")
    if isinstance(tree, dict):
        return {key: mapped(function, tree[key], opens, depth + 1) for key in tree}
    items = [mapped(function, item, opens, depth + 1) for item in tree]
    return type(tree)(items) if type(tree) in (list, tuple) else type(tree)(*items)


def leaves_of(tree: object, opens: Function = is_branch) -> "list[Any]":
    leaves: "list[Any]" = []
    mapped(leaves.append, tree, opens)
    return leaves


def refilled(tree: object, leaves: "Iterable[object]", opens: Function = is_branch) -> Any:
    remaining = iter(leaves)
    return mapped(lambda _: next(remaining), tree, opens)


def matching(place: str, given: Any, model: Any) -> "list[Tensor]":
    """The leaves of `given`, which must have the form and the shapes of `model`, in its order."""
    if isinstance(model, dict):
        if not isinstance(given, dict) or set(given) != set(model):
            found = list(given) if isinstance(given, dict) else "a " + type(given).__name__
            raise ShapeError(f"{place} must be a dict with the keys {list(model)}, not {found}")
        keys: Any = model
    elif is_branch(model):
        if not isinstance(given, (tuple, list)) or len(given) != len(model):
            raise ShapeError(f"{place} must be a tuple of {len(model)} items")
        keys = range(len(model))
    else:
        leaf, shape = as_operand(identity(given)), shape_of(as_operand(model))
        if shape_of(leaf) != shape:
            raise ShapeError(f"{place} has shape {shape_of(leaf)}, where {shape} is needed")
        return [leaf]
    return [x for key in keys for x in matching(f"{place}[{key!r}]", given[key], model[key])]
