"""Functions that bring data to a standard size, and then scale and shift it."""

from ..._portable.hints import Any, Shape, Sizes, Tensor, TensorLike
from ..._portable.precision import EPSILON
from ...engine.value import Value
from ...kernels.shapes import ShapeError, read_shape, size_of
from ...ops.elementary import sqrt
from ...ops.lanewise import lane_dot, rms_normalize
from ...ops.operands import as_operand, shape_of
from ...ops.reductions import centred, constant, mean
from ...ops.shaping import shaped, transpose
from .arguments import of_shape


def _affine(
    name: str,
    x: Tensor,
    weight: "TensorLike | None",
    bias: "TensorLike | None",
    shape: Shape,
    ones: int = 0,
) -> Tensor:
    if weight is not None:
        x = x * shaped(of_shape(name + ": the weight", weight, shape), shape + (1,) * ones)
    if bias is not None:
        x = x + shaped(of_shape(name + ": the bias", bias, shape), shape + (1,) * ones)
    return x


def _as_lanes(name: str, x: TensorLike, normalized_shape: Sizes) -> "tuple[Tensor, Shape, Shape]":
    """`x` with the normalised dimensions merged into one; its shape; and theirs."""
    x, last = as_operand(x), read_shape(name, [normalized_shape])
    shape = shape_of(x)
    if not last or shape[-len(last) :] != last:
        raise ShapeError(f"{name}: an input of shape {shape} does not end in {last}")
    return shaped(x, shape[: -len(last)] + (size_of(last),)), shape, last


def rms_norm(
    input: TensorLike,
    normalized_shape: Sizes,
    weight: "TensorLike | None" = None,
    eps: "float | None" = None,
) -> Tensor:
    """RMS normalisation: give the last dimensions a mean square of 1, then scale them.

        y = x / sqrt(mean(x * x) + eps) * weight

    Args:
        input: A tensor whose shape ends in `normalized_shape`. The result has the same shape.
        normalized_shape: The sizes of the last dimensions, which are normalised together. One
            number means the last dimension alone.
        weight: The scales, of shape `normalized_shape`, or None for none.
        eps: A small number added to the mean square. None means `2**-52`.

    >>> from micrograd_pure.nn import functional as F
    >>> print(F.rms_norm([[1, 7], [10, 70]], 2))
    [[0.2 1.4]
     [0.2 1.4]]
    """
    lanes, shape, last = _as_lanes("rms_norm", input, normalized_shape)
    y = rms_normalize(lanes, EPSILON if eps is None else float(eps))
    return _affine("rms_norm", shaped(y, shape), weight, None, last)


def layer_norm(
    input: TensorLike,
    normalized_shape: Sizes,
    weight: "TensorLike | None" = None,
    bias: "TensorLike | None" = None,
    eps: float = 1e-5,
) -> Tensor:
    """Layer normalisation: standardise each sample's last dimensions, then scale and shift them.

    The mean and the variance are over the `n` normalised entries, and the variance divides by `n`:

        y = (x - mean) / sqrt(variance + eps) * weight + bias

    Args:
        input: A tensor whose shape ends in `normalized_shape`. The result has the same shape.
        normalized_shape: The sizes of the last dimensions, which are normalised together. One
            number means the last dimension alone.
        weight: The scales, of shape `normalized_shape`, or None for none.
        bias: The shifts, of shape `normalized_shape`, or None for none.
        eps: A small number added to the variance, so that nothing is divided by 0.

    >>> from micrograd_pure.nn import functional as F
    >>> print(F.layer_norm([[1, 2, 3], [10, 30, 50]], 3))
    [[-1.2247  0.0000  1.2247]
     [-1.2247  0.0000  1.2247]]
    """
    lanes, shape, last = _as_lanes("layer_norm", input, normalized_shape)
    y = rms_normalize(centred(lanes, -1), float(eps))
    return _affine("layer_norm", shaped(y, shape), weight, bias, last)


def batch_norm(
    input: TensorLike,
    running_mean: "TensorLike | None",
    running_var: "TensorLike | None",
    weight: "TensorLike | None" = None,
    bias: "TensorLike | None" = None,
    training: bool = False,
    momentum: "Tensor | float" = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    """Batch normalisation: standardise each channel over the batch, then scale and shift it.

    In training, the mean and the variance are the batch's own, over all dimensions but the
    channels, and the running statistics move towards them. Otherwise it uses the running ones.

        y = (x - mean) / sqrt(variance + eps) * weight + bias
        running = (1 - momentum) * running + momentum * statistic_of_the_batch

    For `n` entries in a channel, the variance divides by `n` in `y`, and by `n - 1` in the update.

    Args:
        input: A tensor of shape (batch, channels, ...). The result has the same shape.
        running_mean: The running means, of shape (channels,). In training it is a Value, whose data
            is updated, or None to keep no statistics.
        running_var: The running variances, likewise. Give both or neither.
        weight: The scales, of shape (channels,), or None for none.
        bias: The shifts, of shape (channels,), or None for none.
        training: Whether to use the batch's statistics. That needs 2 entries in each channel.
        momentum: How far the running statistics move, from 0 to 1.
        eps: A small number added to the variance, so that nothing is divided by 0.

    >>> from micrograd_pure.nn import functional as F
    >>> x = [[1, 10], [2, 30], [3, 50]]  # 3 samples of 2 channels
    >>> print(F.batch_norm(x, None, None, training=True))
    [[-1.2247 -1.2247]
     [ 0.0000  0.0000]
     [ 1.2247  1.2247]]
    """
    x = as_operand(input)
    shape = shape_of(x)
    if len(shape) < 2:
        raise ShapeError(f"batch_norm needs shape (batch, channels, ...), not {shape}")
    channels, ones = shape[1:2], len(shape) - 2
    running = [s for s in (running_mean, running_var) if s is not None]
    given: "list[Any]" = [of_shape("batch_norm: a running statistic", s, channels) for s in running]
    if not training:
        if len(given) < 2:
            raise ValueError("batch_norm needs running_mean and running_var unless it is training")
        centre, variance = [shaped(s, channels + (1,) * ones) for s in given]
        return _affine(
            "batch_norm", (x - centre) / sqrt(variance + eps), weight, bias, channels, ones
        )
    if len(given) == 1 or not all(isinstance(s, Value) for s in given):
        raise TypeError("batch_norm updates its running statistics: give two Values, or None twice")
    n = shape[0] * size_of(shape[2:])
    if n < 2:
        raise ShapeError(f"batch_norm needs 2 entries in each channel to train, not shape {shape}")
    by_channel = transpose(x, 0, 1)
    lanes = shaped(by_channel, channels + (n,))
    deviations = centred(lanes, 1)
    y = _affine("batch_norm", rms_normalize(deviations, float(eps)), weight, bias, channels, 1)
    if given:
        squares = lane_dot(constant(deviations), constant(deviations))
        seen = [mean(constant(lanes), 1), shaped(squares, channels) / (n - 1)]
        for statistic, new in zip(given, seen):
            statistic.data = (1.0 - momentum) * statistic.data + momentum * new
    return transpose(shaped(y, by_channel.shape), 0, 1)


def group_norm(
    input: TensorLike,
    num_groups: int,
    weight: "TensorLike | None" = None,
    bias: "TensorLike | None" = None,
    eps: float = 1e-5,
) -> Tensor:
    """Standardise each group of channels in each sample, then scale and shift each channel.

    A group is a run of neighbouring channels. Its mean and variance are over all its entries in one
    sample, so the result does not depend on the rest of the batch.

        y = (x - mean) / sqrt(variance + eps) * weight + bias

    Args:
        input: A tensor of shape (batch, channels, ...), which the result keeps.
        num_groups: The number of equal groups. If it does not divide the number of channels, a
            `ShapeError` is raised.
        weight: The scales, of shape (channels,), or None for none.
        bias: The shifts, of shape (channels,), or None for none.
        eps: A small number added to the variance, so that nothing is divided by 0.

    >>> from micrograd_pure.nn import functional as F
    >>> print(F.group_norm([[1, 3, 50, 10]], num_groups=2))
    [[-1  1  1 -1]]
    """
    x = as_operand(input)
    shape = shape_of(x)
    if len(shape) < 2 or num_groups < 1 or shape[1] % num_groups:
        raise ShapeError(f"group_norm: the channels of shape {shape} are not {num_groups} groups")
    lanes = shaped(x, (shape[0], num_groups, size_of(shape[1:]) // num_groups))
    y = shaped(layer_norm(lanes, lanes.shape[-1], eps=eps), shape)
    return _affine("group_norm", y, weight, bias, shape[1:2], len(shape) - 2)
