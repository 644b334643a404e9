"""Kernels that multiply a lane's entries, or add them up one by one."""

from .._portable.hints import Rows, Shape
from .lanewise import map_lanes
from .reduce import reduce_lanes


def lane_product(lane: Rows) -> Rows:
    product = 1.0
    for x in lane:
        product *= x
    return product


def lane_cumsum(lane: Rows) -> Rows:
    total, totals = 0.0, []
    for x in lane:
        total += x
        totals.append(total)
    return totals


def prod_rows(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    return reduce_lanes(lane_product, rows, shape, dims, keepdim)


def cumsum_rows(rows: Rows, shape: Shape, dim: int) -> Rows:
    return map_lanes(lane_cumsum, rows, shape, dim)
