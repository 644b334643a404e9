"""Checks on the arguments of layers and losses."""

from ..._portable.hints import Any, Sequence, Shape, Tensor
from ...kernels.shapes import ShapeError, read_ints
from ...ops.primitive import as_operand, shape_of


def one_of(name: str, choice: Any, choices: "Sequence[Any]") -> Any:
    if choice not in choices:
        raise ValueError(f"{name} must be one of {choices}, not {choice!r}")
    return choice


def fraction(name: str, p: float) -> float:
    if not 0 <= p <= 1:
        raise ValueError(f"{name} must lie between 0 and 1, not {p}")
    return p


def of_shape(name: str, x: Tensor, shape: Shape) -> Tensor:
    """`x` as an operand of exactly this shape. None stays None."""
    if x is None:
        return None
    x = as_operand(x)
    if shape_of(x) != shape:
        raise ShapeError(f"{name} has shape {shape_of(x)}, not {shape}")
    return x


def per_dim(name: str, sizes: Any, rank: int, least: int) -> Shape:
    """One whole number for each of `rank` dimensions. A single number serves for all."""
    numbers = read_ints(name, [sizes])
    numbers = numbers * rank if len(numbers) == 1 else numbers
    if len(numbers) != rank or min(numbers) < least:
        raise ValueError(f"{name} must be 1 or {rank} numbers of at least {least}, not {sizes}")
    return numbers
