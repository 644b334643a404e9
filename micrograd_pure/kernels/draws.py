"""Kernels that draw from the standard `random` module, entry by entry in row order."""

import random

from .._portable.chance import gauss
from .._portable.hints import Rows, Shape
from .layout import nest
from .shapes import size_of


def uniform_rows(shape: Shape) -> Rows:
    return nest([random.random() for _ in range(size_of(shape))], shape)


def dropout_rows(shape: Shape) -> Rows:
    """The same draws under a name of their own, so that `export` can tell dropout."""
    return uniform_rows(shape)


def normal_rows(shape: Shape) -> Rows:
    return nest([gauss(0.0, 1.0) for _ in range(size_of(shape))], shape)
