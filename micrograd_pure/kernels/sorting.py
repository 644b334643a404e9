"""Kernels that put the entries of each lane in order."""

from .._portable.hints import Rows, Shape
from .lanewise import map_lanes


def lane_order(lane: Rows, descending: bool) -> Rows:
    """The positions from the least entry up. A nan is the largest, and ties keep their order."""
    keys = [(-x if descending else x, i) for i, x in enumerate(lane) if x == x]
    numbers = [float(i) for _, i in sorted(keys)]
    nans = [float(i) for i, x in enumerate(lane) if x != x]
    return nans + numbers if descending else numbers + nans


def argsort_rows(rows: Rows, shape: Shape, dim: int, descending: bool) -> Rows:
    return map_lanes(lambda lane: lane_order(lane, descending), rows, shape, dim)
