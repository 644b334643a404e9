"""Kernels that turn each lane into another of the same length."""

import math

from .._portable.hints import Function, Rows, Shape
from .._portable.standard import log1p, sumprod
from .ieee import ieee_div
from .layout import map_at_depth, permute_rows
from .special import ieee_sqrt


def map_lanes(function: Function, rows: Rows, shape: Shape, dim: int) -> Rows:
    """Turn each lane along `dim` into another of the same length."""
    if not shape:
        return function([rows])[0]
    last = len(shape) - 1
    if dim == last:
        return map_at_depth(function, rows, last)
    swap = tuple([last if d == dim else dim if d == last else d for d in range(len(shape))])
    return permute_rows(map_at_depth(function, permute_rows(rows, shape, swap), last), shape, swap)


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
