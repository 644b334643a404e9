"""What an operation is, and one declaration for each primitive, in a file for each family."""

#: The public functions whose first argument is a tensor. Each is a method too.
METHODS = {
    "ops.arithmetic": "add div log mul neg pow sub",
    "ops.activations": "exp relu sigmoid tanh",
    "ops.elementary": "abs expm1 log1p sqrt",
    "ops.trigonometry": "acos asin atan atan2 cos cosh hypot sin sinh tan",
    "ops.normal": "erf erfc",
    "ops.logic": "eq masked_fill ne",
    "ops.bounds": "clamp maximum minimum",
    "ops.reductions": "mean sum",
    "ops.extremes": "amax amin argmax argmin",
    "ops.measures": "logsumexp norm std var",
    "ops.running": "cumsum prod",
    "ops.ranking": "max min",
    "ops.lanewise": "log_softmax softmax",
    "ops.shaping": "broadcast_to transpose",
    "ops.dimensions": "flatten permute reshape squeeze unsqueeze",
    "ops.joining": "flip split",
    "ops.indexing": "diagonal put",
    "ops.gathering": "gather",
    "ops.scientific": "acosh asinh atanh log10 log2 rsqrt square",
    "ops.gamma": "digamma lgamma",
    "ops.rounding": "ceil floor floor_divide remainder round sign",
    "ops.asking": "all allclose any isfinite isnan",
    "ops.sorting": "argsort sort topk",
    "ops.arranging": "chunk roll t unbind",
    "ops.copying": "clone",
    "ops.triangles": "diag tril triu",
    "ops.products": "bmm dot matmul outer",
}

#: The methods that are not functions.
ONLY_METHODS = {"ops.arranging": "dim expand repeat size view", "ops.copying": "contiguous float"}

#: The other public functions.
FUNCTIONS = {
    "ops.logic": "where",
    "ops.joining": "cat stack",
    "ops.contraction": "einsum",
    "ops.systems": "solve",
    "ops.products": "tensordot",
}
