"""The two operations beneath all indexing: pick entries out, and add them back in."""

from .._portable.hints import Any, Route, Sequence, Shape, Tensor, TensorLike
from ..kernels.index import pick_rows, picked_shape, scatter_rows
from .kinds import first
from .operands import shape_of
from .primitive import mark_builtin
from .tensorwise import VariadicOp
from .terms import Terms


def _pick_rule(g: Tensor, out: Tensor, operands: "tuple[Tensor, ...]", route: Route) -> "list[Any]":
    source, arrays = operands[0], operands[1:]
    share = Terms(_added_back, [(shape_of(source), route, (g,) + arrays)])
    return [share] + [None] * len(arrays)


def _added_back(terms: "list[Any]") -> Tensor:
    """The sum of some picks' gradients, each put back where it was picked, and of whole ones."""
    picks = [term for term in terms if type(term) is tuple]
    parts = [part for _, _, own in picks for part in own]
    total = scatter(parts, picks[0][0], tuple([route for _, route, _ in picks]))
    return sum([term for term in terms if type(term) is not tuple], total)


def _scatter_rule(
    g: Tensor, out: Tensor, parts: "Sequence[Tensor]", shape: Shape, routes: "Sequence[Route]"
) -> "list[Any]":
    gradients: "list[Any]" = []
    for route in routes:
        start = len(gradients) + 1
        arrays = list(parts[start : start + route.count(None)])
        gradients += [pick([g] + arrays, route)] + [None] * len(arrays)
    return gradients


pick = VariadicOp("index", pick_rows, _pick_rule, shape=picked_shape, linear=True, kind=first)
pick.is_view = True

scatter = VariadicOp("scatter", scatter_rows, _scatter_rule, shape=lambda _, shape, routes: shape)


def pick_along(
    x: TensorLike, dim: int, step: object, arrays: "Sequence[TensorLike]" = ()
) -> Tensor:
    """Take one step of a route along `dim`, and keep the dimensions before it whole."""
    return pick([x] + list(arrays), tuple([(0, size, 1) for size in shape_of(x)[:dim]]) + (step,))


mark_builtin(pick, scatter)
