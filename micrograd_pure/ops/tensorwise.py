"""`TensorOp`: an operation on whole tensors, with a kernel on nested lists."""

from .._portable.caching import remember
from .._portable.hints import (
    Any,
    Callable,
    Function,
    Rows,
    Sequence,
    Settings,
    Shape,
    Tensor,
    TensorLike,
)
from .._portable.loading import load_part
from .._portable.runtime import FIXED_HEAP
from ..kernels.layout import filled
from ..kernels.reading import copy_rows, leading_shape
from ..kernels.shapes import MAX_ENTRIES, ShapeError, size_of, within_limits
from .kinds import first
from .operands import as_operand
from .primitive import Primitive
from .terms import whole

_FASTER: "dict[Function, Function]" = {} if FIXED_HEAP else load_part("kernels.shortcuts").FASTER


class TensorOp(Primitive):
    """Declare an operation on whole tensors. It is called as `op(*operands, *settings)`.

    Args:
        name: Shown in drawings and errors.
        forward: The kernel, `forward(*rows, *shapes, *settings)`. It gets nested lists of floats,
            which it must not change, and returns nested lists of floats.
        *rules: One for each operand: `rule(g, out, *operands, *settings)`, or `None`.
        shape: `shape(*shapes, *settings)` gives the shape of the result, or raises.
        linear: Whether it is linear in each operand, which makes forward mode cheaper.
        kind: `None` if it only moves entries, so that a mask stays a mask.

    >>> import micrograd_pure as mp
    >>> trace = mp.TensorOp(
    ...     "trace",
    ...     lambda rows, shape: sum(row[i] for i, row in enumerate(rows)),
    ...     lambda g, out, x: g * mp.eye(len(x)),
    ...     shape=lambda shape: (),
    ... )
    >>> mp.value_and_grad(trace)([[1, 2], [3, 4]])
    (5.0, Array([[1.0, 0.0], [0.0, 1.0]]))
    """

    def __init__(
        self,
        name: str,
        forward: "Callable[..., Rows]",
        *rules: "Callable[..., TensorLike] | None",
        shape: "Callable[..., Shape]",
        linear: bool = False,
        kind: "type | Function | None" = float,
    ) -> None:
        super().__init__(name, forward, rules, kind or first)
        self.shape_rule, self.linear = shape, linear

    def kernel(self) -> Function:
        """`forward`, or what stands in front of it."""
        if not self.builtin:
            return self._on_lists
        return _FASTER.get(self.forward, self.forward)

    def _on_lists(self, *arguments: Any) -> Rows:
        count, as_lists = len(self.rules), load_part("kernels.views").as_lists
        rows = map(as_lists, arguments[:count], map(len, arguments[count : 2 * count]))
        return self.forward(*(tuple(rows) + arguments[count:]))

    def __call__(self, *arguments: Any) -> Tensor:
        return self.apply(arguments[: len(self.rules)], arguments[len(self.rules) :])

    def result_shape(self, shapes: "tuple[Shape, ...]", settings: Settings) -> Shape:
        key = shapes + settings
        if not self.builtin:  # a user's settings need not be hashable
            return within_limits(self.name, tuple(self.shape_rule(*key)))
        shape: "Shape | None" = self._plans.get(key)
        if shape is None:
            return remember(self._plans, key, self._checked(self.shape_rule(*key), shapes))
        return shape

    def _checked(self, shape: Shape, shapes: "tuple[Shape, ...]") -> Shape:
        """A view may be as large as the loaded tensor that it is a view of."""
        most = max(size_of(shapes[0]), MAX_ENTRIES) if self.is_view else MAX_ENTRIES
        return within_limits(self.name, shape, most)

    def compute_rows(
        self, rows: "list[Rows]", shapes: "tuple[Shape, ...]", settings: Settings
    ) -> "tuple[Rows, Shape]":
        shape = self.result_shape(shapes, settings)
        if 0 in shape:
            return filled(shape, 0.0), shape
        if self.joint_rule:
            return self.kernel()(rows, shapes, *settings), shape
        result = self.kernel()(*(tuple(rows) + shapes + settings))
        if self.builtin:
            return result, shape
        if leading_shape(result) != shape:
            raise ShapeError(f"{self.name} returned shape {leading_shape(result)}, not {shape}")
        return copy_rows(
            result.tolist() if hasattr(result, "tolist") else result, shape, set()
        ), shape


class VariadicOp(TensorOp):
    """A tensor operation on any number of operands: `op(operands, *settings)`.

    Its kernel, shape rule and single rule get the operands as one sequence, and the rule returns
    a sequence of shares.
    """

    joint_rule: Function

    def __init__(self, name: str, forward: Function, rule: Function, **options: Any) -> None:
        super().__init__(name, forward, **options)
        self.joint_rule, self.differentiable = rule, True

    def __call__(self, *arguments: Any) -> Tensor:
        return self.apply(arguments[0], arguments[1:])

    def shares(self, g: Tensor, saved: Settings, shapes: "Sequence[Shape | None]") -> "list[Any]":
        end = 1 + len(shapes)
        shares = self.joint_rule(whole(g), saved[0], saved[1:end], *saved[end:])
        shares = [as_operand(x) if isinstance(x, float) else x for x in shares]
        return [None if shape is None else x for x, shape in zip(shares, shapes)]

    def result_shape(self, shapes: "tuple[Shape, ...]", settings: Settings) -> Shape:
        return self._checked(self.shape_rule(shapes, *settings), shapes)
