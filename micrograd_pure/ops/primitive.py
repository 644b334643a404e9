"""What an operation is: a forward computation, and one rule for each operand.

A rule is called as `rule(g, out, *operands, *settings)` and returns its operand's *share* of `g`,
the gradient of the result `out`. It is written with operators and other operations only, so the
same rule serves floats, Arrays, Values (for higher orders) and Symbols (for compiling).
"""

from .._portable.hints import Any, Function, Rows, Sequence, Settings, Shape, Tensor, TensorLike
from .._portable.loading import load_part
from .._portable.runtime import SMALL_HEAP
from ..kernels.shapes import ShapeError, broadcast_shapes
from . import METHODS
from .kinds import widest
from .operands import Operand, Results, as_operand, shape_of, wrap
from .terms import whole

BUILTIN: "dict[str, Primitive]" = {}
_OTHER_FAMILIES = "determinants neuron symmetric systems validating"


class Primitive:
    """What elementwise and tensor operations share."""

    #: The library's own operations are trusted: their rules are fused, their results not checked.
    builtin = False
    #: Given a float for `g`, its rules give finished shares, so a shortcut may call them.
    direct = False
    #: Its operands are always distinct leaves, so a shortcut need not sweep behind it.
    ends_graph = False
    #: One rule for all operands at once, for an operation that takes any number of them.
    joint_rule: "Function | None" = None
    #: The operation that takes its place when all its operands are masks.
    on_masks: "Primitive | None" = None
    #: The operator that stands for it in drawings and generated code.
    symbol = ""
    #: `is_view` says that PyTorch's result would share its operand's memory.
    elementwise = linear = is_view = False

    def __init__(self, name: str, forward: Any, rules: "Sequence[Any]", kind: Any) -> None:
        if not all(rule is None or callable(rule) for rule in rules):
            raise TypeError(f"{name}: each rule must be a function, or None for no gradient")
        self.name, self.forward, self.rules, self.kind = name, forward, rules, kind
        self.differentiable = any(rules)
        self._plans: "dict[object, Any]" = {}  # what was worked out for operands of some shapes

    def apply(self, operands: "Sequence[TensorLike]", settings: Settings = ()) -> Tensor:
        """Let the operand with the highest priority decide: a Value records, a Symbol traces."""
        owner, priority, ready = None, 0, []
        for given in operands:
            x = given if isinstance(given, Operand) else as_operand(given)
            if isinstance(x, Operand) and x._priority > priority:
                owner, priority = x, x._priority
            ready.append(x)
        if self.on_masks and widest(ready) is bool and any(map(shape_of, ready)):
            return self.on_masks.apply(ready)
        return (
            owner._carry_out(self, ready, settings)
            if owner is not None
            else self._compute(ready, settings)
        )

    def _compute(self, operands: "Sequence[Any]", settings: Settings) -> Tensor:
        """The result for numbers and Arrays."""
        rows, shapes = [], []
        for x in operands:
            is_array = isinstance(x, Operand)
            rows.append(x._rows if is_array else float(x))
            shapes.append(x._shape if is_array else ())
        kind = self.result_kind(operands)
        if SMALL_HEAP and any(shapes):
            result, shape = load_part("ops.frugal").compute_rows(
                self, rows, tuple(shapes), settings, kind
            )
        else:
            result, shape = self.compute_rows(rows, tuple(shapes), settings)
        out = wrap(result, shape, kind)
        return out if shape else Results.number(out)

    def shares(self, g: Tensor, saved: Settings, shapes: "Sequence[Shape | None]") -> "list[Any]":
        """Each operand's share of `g`, in its own shape. A shape of None asks for no share.

        `saved` is what the rules get after `g`: the result, the operands and the settings.
        """
        g = whole(g)
        return [
            None
            if shape is None or not rule
            else self._fitted(self.run_rule(rule, g, saved), shape)
            for rule, shape in zip(self.rules, shapes)
        ]

    def run_rule(self, rule: Function, g: Tensor, saved: Settings) -> Tensor:
        return as_operand(rule(g, *saved))

    def _fitted(self, share: Tensor, shape: Shape) -> Tensor:
        """Undo broadcasting. It happens here alone, so that no rule has to think about it."""
        found = shape_of(share)
        if found == shape:
            return share
        if len(found) < len(shape) and not self.elementwise:
            raise ShapeError(f"a rule of {self.name} gave shape {found}, not its operand's {shape}")
        from .shaping import stretched, sum_to

        return as_operand(
            sum_to(stretched(share, broadcast_shapes(self.name, [found, shape])), shape)
        )

    def result_kind(self, operands: "Sequence[Tensor]") -> type:
        kind: type = self.kind if type(self.kind) is type else self.kind(operands)
        return kind

    def result_shape(self, shapes: "tuple[Shape, ...]", settings: Settings) -> Shape:
        raise NotImplementedError

    def compute_rows(
        self, rows: "list[Rows]", shapes: "tuple[Shape, ...]", settings: Settings
    ) -> "tuple[Rows, Shape]":
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<op {self.name}>"

    def __reduce__(self) -> "tuple[Any, ...]":
        """A built-in operation is pickled by name, so that a model may hold one."""
        if self.builtin:
            return _named, (self.name,)
        return object.__new__, (type(self),), dict(self.__dict__, _plans={})


def mark_builtin(*ops: Primitive) -> None:
    for op in ops:
        BUILTIN[op.name], op.builtin = op, True
        op.direct = op.direct or (op.elementwise and all(op.rules))


def families() -> "list[str]":
    """The modules that declare operations."""
    return list(METHODS) + ["ops." + name for name in _OTHER_FAMILIES.split()]


def all_ops() -> "dict[str, Primitive]":
    """Every built-in primitive, by name. The self-test and the derivations are held to this."""
    for family in families():
        load_part(family)
    return dict(BUILTIN)


def _named(name: str) -> Primitive:
    return all_ops()[name]
