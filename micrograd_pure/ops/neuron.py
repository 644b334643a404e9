"""A neuron's weighted sum, as one operation in place of two for each weight."""

from .._portable.hints import Rows, Sequence, Shape, Tensor
from .._portable.standard import mul
from ..kernels.shapes import ShapeError
from .primitive import mark_builtin
from .tensorwise import VariadicOp


def _weighted_sum(terms: "Sequence[Rows]", shapes: object = None) -> Rows:
    return sum(map(mul, terms, terms[len(terms) // 2 : -1]), terms[-1])


def _weighted_sum_rule(g: Tensor, out: Tensor, terms: "tuple[Tensor, ...]") -> "list[Tensor]":
    n, shares = len(terms) // 2, []
    for partner in terms[n:-1] + terms[:n]:  # the x of each w, and then the w of each x
        shares.append(g * partner)
    shares.append(g)
    return shares


def _no_shape(shapes: "Sequence[Shape]") -> Shape:
    if any(shapes):
        raise ShapeError(
            f"a neuron's inputs are single numbers, not of shape {max(shapes)}: for a batch, "
            "write [model(x) for x in batch], or use nn.Linear"
        )
    return ()


#: w1 * x1 + ... + wn * xn + b, of the scalars (w1, ..., wn, x1, ..., xn, b).
weighted_sum = VariadicOp("weighted_sum", _weighted_sum, _weighted_sum_rule, shape=_no_shape)
weighted_sum.direct = True
mark_builtin(weighted_sum)
