"""Kernels that work on lanes: the runs of entries along some dimensions."""

import math

from .._portable.hints import Function, Rows, Shape
from .._portable.standard import fsum, hypot, log1p, sumprod
from .ieee import ieee_div
from .layout import lanes_of, map_at_depth, nest, permute_rows
from .special import ieee_sqrt

LONG_LANE = 256  # past this, the rounding errors of a running sum start to add up


def reduced_shape(shape: Shape, dims: Shape, keepdim: bool) -> Shape:
    if keepdim:
        return tuple([1 if dim in dims else size for dim, size in enumerate(shape)])
    return tuple([size for dim, size in enumerate(shape) if dim not in dims])


def reduce_lanes(fold: Function, rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    """Turn each lane into one number."""
    results = list(map(fold, lanes_of(rows, shape, dims)))
    return nest(results, reduced_shape(shape, dims, keepdim))


def map_lanes(function: Function, rows: Rows, shape: Shape, dim: int) -> Rows:
    """Turn each lane along `dim` into another of the same length."""
    if not shape:
        return function([rows])[0]
    last = len(shape) - 1
    if dim == last:
        return map_at_depth(function, rows, last)
    swap = tuple([last if d == dim else dim if d == last else d for d in range(len(shape))])
    return permute_rows(map_at_depth(function, permute_rows(rows, shape, swap), last), shape, swap)


def lane_sum(lane: Rows) -> Rows:
    total = sum(lane, 0.0)
    if len(lane) > LONG_LANE and math.isfinite(total):
        try:
            return fsum(lane)
        except OverflowError:  # in a partial sum
            pass
    return total


def lane_product(lane: Rows) -> Rows:
    product = 1.0
    for x in lane:
        product *= x
    return product


def lane_norm(lane: Rows) -> Rows:
    length = hypot(*lane)
    return length if length < math.inf else sum(map(abs, lane))  # hypot lets inf hide a nan


def lane_argbest(best: Function, lane: Rows) -> int:
    """Where the first best entry is. A nan beats everything, wherever it stands."""
    if math.isnan(sum(lane)):
        for position, x in enumerate(lane):
            if math.isnan(x):
                return position
    return int(lane.index(best(lane)))


def lane_cumsum(lane: Rows) -> Rows:
    total, totals = 0.0, []
    for x in lane:
        total += x
        totals.append(total)
    return totals


def lane_softmax(lane: Rows) -> Rows:
    top, exp = max(lane), math.exp
    weights = [exp(x - top) for x in lane]
    total = sum(weights)
    return [weight / total for weight in weights]


def lane_log_softmax(lane: Rows) -> Rows:
    top, exp = max(lane), math.exp
    weights = [exp(x - top) for x in lane]
    weights[lane.index(top)] -= 1.0  # beside this 1, the small weights would be rounded away
    log_total = log1p(sum(weights))
    return [x - top - log_total for x in lane]


def sum_rows(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    return reduce_lanes(lane_sum, rows, shape, dims, keepdim)


def prod_rows(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    return reduce_lanes(lane_product, rows, shape, dims, keepdim)


def norm_rows(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    return reduce_lanes(lane_norm, rows, shape, dims, keepdim)


def max_rows(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    return reduce_lanes(lambda lane: lane[lane_argbest(max, lane)], rows, shape, dims, keepdim)


def min_rows(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    return reduce_lanes(lambda lane: lane[lane_argbest(min, lane)], rows, shape, dims, keepdim)


def argmax_rows(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    return reduce_lanes(lambda lane: float(lane_argbest(max, lane)), rows, shape, dims, keepdim)


def argmin_rows(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    return reduce_lanes(lambda lane: float(lane_argbest(min, lane)), rows, shape, dims, keepdim)


def cumsum_rows(rows: Rows, shape: Shape, dim: int) -> Rows:
    return map_lanes(lane_cumsum, rows, shape, dim)


def softmax_rows(rows: Rows, shape: Shape, dim: int) -> Rows:
    return map_lanes(lane_softmax, rows, shape, dim)


def log_softmax_rows(rows: Rows, shape: Shape, dim: int) -> Rows:
    return map_lanes(lane_log_softmax, rows, shape, dim)


def lane_dot_rows(a: Rows, b: Rows, shape: Shape, same: Shape) -> Rows:
    if len(shape) == 2:
        return [[sumprod(x, y) + 0.0] for x, y in zip(a, b)]
    if len(shape) == 1:
        return [sumprod(a, b) + 0.0]
    return [lane_dot_rows(x, y, shape[1:], same) for x, y in zip(a, b)]


def rms_normalize_rows(rows: Rows, shape: Shape, eps: float) -> Rows:
    def normalize(lane: Rows) -> Rows:
        scale = ieee_div(1.0, ieee_sqrt(sumprod(lane, lane) / len(lane) + eps))
        return [x * scale for x in lane]

    return map_at_depth(normalize, rows, len(shape) - 1)
