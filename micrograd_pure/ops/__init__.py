"""What an operation is, and one declaration for each primitive, in a file for each family."""

#: The public functions whose first argument is a tensor. Each is a method too.
METHODS = {
    "ops.arithmetic": "add div log mul neg pow sub",
    "ops.activations": "exp relu sigmoid tanh",
    "ops.elementary": "abs acos asin atan atan2 cos cosh erf erfc expm1 hypot log1p sin sinh "
    "sqrt tan",
    "ops.logic": "eq masked_fill ne",
    "ops.bounds": "clamp maximum minimum",
    "ops.reductions": "amax amin argmax argmin logsumexp mean norm prod std sum var",
    "ops.ranking": "max min",
    "ops.lanewise": "cumsum log_softmax softmax",
    "ops.shaping": "broadcast_to flatten permute reshape squeeze transpose unsqueeze",
    "ops.joining": "flip split",
    "ops.indexing": "diagonal gather put",
    "ops.linalg": "dot matmul outer",
    "ops.scientific": "acosh asinh atanh log10 log2 rsqrt square",
    "ops.gamma": "digamma lgamma",
    "ops.rounding": "ceil floor floor_divide remainder round sign",
    "ops.asking": "all allclose any isfinite isnan",
    "ops.sorting": "argsort sort topk",
    "ops.arranging": "chunk roll t unbind",
    "ops.copying": "clone",
    "ops.triangles": "diag tril triu",
    "ops.products": "bmm",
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
