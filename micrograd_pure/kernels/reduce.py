"""Kernels that work on lanes: the runs of entries along some dimensions."""

import math

from .._portable.hints import Function, Rows, Shape
from .._portable.standard import fsum, hypot
from .layout import lanes_of, nest

LONG_LANE = 256  # past this, the rounding errors of a running sum start to add up


def reduced_shape(shape: Shape, dims: Shape, keepdim: bool) -> Shape:
    if keepdim:
        return tuple([1 if dim in dims else size for dim, size in enumerate(shape)])
    return tuple([size for dim, size in enumerate(shape) if dim not in dims])


def reduce_lanes(fold: Function, rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    """Turn each lane into one number."""
    results = list(map(fold, lanes_of(rows, shape, dims)))
    return nest(results, reduced_shape(shape, dims, keepdim))


def lane_sum(lane: Rows) -> Rows:
    total = sum(lane, 0.0)
    if len(lane) > LONG_LANE and math.isfinite(total):
        try:
            return fsum(lane)
        except OverflowError:  # in a partial sum
            pass
    return total


def lane_norm(lane: Rows) -> Rows:
    length = hypot(*lane)
    return length if length < math.inf else sum(map(abs, lane))  # hypot lets inf hide a nan


def sum_rows(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    return reduce_lanes(lane_sum, rows, shape, dims, keepdim)


def norm_rows(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    return reduce_lanes(lane_norm, rows, shape, dims, keepdim)
