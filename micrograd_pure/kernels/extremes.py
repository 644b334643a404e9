"""Kernels that find the best entry of each lane."""

import math

from .._portable.hints import Function, Rows, Shape
from .reduce import reduce_lanes


def lane_argbest(best: Function, lane: Rows) -> int:
    """Where the first best entry is. A nan beats everything, wherever it stands."""
    if math.isnan(sum(lane)):
        for position, x in enumerate(lane):
            if math.isnan(x):
                return position
    return int(lane.index(best(lane)))


def max_rows(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    return reduce_lanes(lambda lane: lane[lane_argbest(max, lane)], rows, shape, dims, keepdim)


def min_rows(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    return reduce_lanes(lambda lane: lane[lane_argbest(min, lane)], rows, shape, dims, keepdim)


def argmax_rows(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    return reduce_lanes(lambda lane: float(lane_argbest(max, lane)), rows, shape, dims, keepdim)


def argmin_rows(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    return reduce_lanes(lambda lane: float(lane_argbest(min, lane)), rows, shape, dims, keepdim)
