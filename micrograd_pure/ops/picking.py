"""The two operations beneath all indexing: pick entries out, and add them back in."""

from .._portable.hints import Any, Sequence, Shape, Tensor
from ..kernels.index import pick_rows, picked_shape, scatter_rows
from .kinds import first
from .primitive import VariadicOp, mark_builtin, shape_of


class Patches:
    """A gradient that is zero except for some picked entries, kept unassembled.

    A loop that picks one row at a time then costs one row each time, and the whole tensor once.
    The backward sweep owns each Patches, adds to it in place, and calls `assemble` at the end.
    """

    def __init__(self, shape: Shape, route: Any, piece: Tensor, arrays: "Sequence[Tensor]") -> None:
        self.shape, self.routes, self.parts = shape, [route], [piece] + list(arrays)
        self.dense: Tensor = None

    def __add__(self, other: Tensor) -> "Patches":
        """Add a whole gradient, or the fresh Patches of one more pick."""
        if type(other) is Patches:
            self.routes += other.routes
            self.parts += other.parts
        else:
            self.dense = other if self.dense is None else self.dense + other
        return self

    __radd__ = __add__

    def assemble(self) -> Tensor:
        total = scatter(self.parts, self.shape, tuple(self.routes))
        return total if self.dense is None else self.dense + total


def _pick_rule(g: Tensor, out: Tensor, operands: "Sequence[Tensor]", route: Any) -> "list[Any]":
    arrays = operands[1:]
    return [Patches(shape_of(operands[0]), route, g, arrays)] + [None] * len(arrays)


def _scatter_rule(g: Tensor, out: Tensor, parts: Any, shape: Shape, routes: Any) -> "list[Any]":
    gradients: "list[Any]" = []
    for route in routes:
        start = len(gradients) + 1
        arrays = list(parts[start : start + route.count(None)])
        gradients += [pick([g] + arrays, route)] + [None] * len(arrays)
    return gradients


pick = VariadicOp("index", pick_rows, _pick_rule, shape=picked_shape, linear=True, kind=first)
pick.is_view = True

scatter = VariadicOp("scatter", scatter_rows, _scatter_rule, shape=lambda _, shape, routes: shape)


def pick_along(x: Tensor, dim: int, step: Any, arrays: "Sequence[Tensor]" = ()) -> Tensor:
    """Take one step of a route along `dim`, and keep the dimensions before it whole."""
    return pick([x] + list(arrays), tuple([(0, size, 1) for size in shape_of(x)[:dim]]) + (step,))


mark_builtin(pick, scatter)
