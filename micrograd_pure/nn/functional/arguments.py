"""Checks on the arguments of layers and losses."""

from ..._portable.hints import Item, Sequence, Shape, Sizes, Tensor, TensorLike
from ...kernels.shapes import ShapeError, read_ints
from ...ops.operands import as_operand, shape_of


def one_of(name: str, choice: Item, choices: "Sequence[Item]") -> Item:
    if choice not in choices:
        raise ValueError(f"{name} must be one of {choices}, not {choice!r}")
    return choice


def fraction(name: str, p: float) -> float:
    if not 0 <= p <= 1:
        raise ValueError(f"{name} must lie between 0 and 1, not {p}")
    return p


def of_shape(name: str, x: TensorLike, shape: Shape) -> Tensor:
    """`x` as an operand of exactly this shape."""
    x = as_operand(x)
    if shape_of(x) != shape:
        raise ShapeError(f"{name} has shape {shape_of(x)}, not {shape}")
    return x


def per_dim(name: str, sizes: Sizes, rank: int, least: int) -> Shape:
    """One whole number for each of `rank` dimensions. A single number serves for all."""
    numbers = read_ints(name, [sizes])
    numbers = numbers * rank if len(numbers) == 1 else numbers
    if len(numbers) != rank or min(numbers) < least:
        several = f", or {rank} such numbers" * (rank > 1)
        raise ValueError(f"{name} must be a number of at least {least}{several}, not {sizes}")
    return numbers
