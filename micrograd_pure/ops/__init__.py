"""What an operation is, and one declaration for each primitive, in a file for each family."""

#: The public functions whose first argument is a tensor. Each is a method too.
METHODS = {
    "ops.arithmetic": "add div log mul neg pow sub",
    "ops.activations": "exp relu sigmoid tanh",
    "ops.elementary": "abs acos asin atan atan2 cos cosh erf erfc expm1 hypot log1p sin sinh "
    "sqrt tan",
    "ops.logic": "clamp eq masked_fill maximum minimum ne",
    "ops.reductions": "amax amin argmax argmin logsumexp mean norm prod std sum var",
    "ops.ranking": "max min",
    "ops.lanewise": "cumsum log_softmax softmax",
    "ops.shaping": "broadcast_to flatten permute reshape squeeze transpose unsqueeze",
    "ops.joining": "flip split",
    "ops.indexing": "diagonal gather put",
    "ops.linalg": "dot matmul outer",
}

#: The other public functions.
FUNCTIONS = {
    "ops.logic": "where",
    "ops.joining": "cat stack",
    "ops.contraction": "einsum",
    "ops.linalg": "solve",
}
