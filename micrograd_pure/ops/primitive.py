"""What an operation is: a forward computation, and one rule for each operand.

A rule is called as `rule(g, out, *operands, *settings)` and returns the gradient of its operand,
given the gradient `g` of the result `out`. It is written with operators and other operations
only, so the same rule serves floats, Arrays, Values (higher orders) and Symbols (compiling).
"""

from .._portable.hints import Any, Function, Rows, Sequence, Shape, Tensor
from .._portable.loading import load_part
from ..kernels.layout import filled
from ..kernels.loops import broadcast_loop, pattern_of, remember, with_ieee_retry
from ..kernels.shapes import broadcast_shapes, within_limits
from .kinds import as_kind, first, kind_of, widest


def as_operand(x: Tensor) -> Tensor:
    """`x` as a Python number, an Array, a Value or a Symbol."""
    if type(x) is float or hasattr(x, "_level") or type(x) is int or type(x) is bool:
        return x
    return Primitive.array_type._read(x)


def shape_of(x: Tensor) -> Shape:
    shape: Shape = () if type(x) is float else getattr(x, "shape", ())
    return shape


def ints_as_floats(operands: "Sequence[Tensor]") -> "list[Tensor]":
    """Once the kind of a result is settled, nothing needs to know that a number was an int."""
    return [float(x) if type(x) is int else x for x in operands]


def in_kind_of(x: Tensor, filler: Tensor) -> Tensor:
    """What is written into `x`, such as a 0 into a mask, in the kind of `x` if it fits that."""
    return Primitive.array_type._with_kind(as_operand(filler), kind_of(x))


def mark_builtin(*ops: "Primitive") -> None:
    """The library's own operations are trusted: their rules are fused, and results not checked."""
    for op in ops:
        op.builtin = True
        if op.elementwise and all(op.rules):
            op.direct = True


def _builtin(name: str) -> Any:
    return load_part("ops").all_ops()[name]


class Primitive:
    """What elementwise and tensor operations share."""

    #: The Array class, which is built on the operations and so introduces itself later.
    array_type: Any = None
    #: Set on the library's own operations, whose rules are known to depend on nothing else.
    builtin = False
    #: Given a float for `g`, its rules give finished shares, so a sweep may call them directly.
    direct = False
    #: One rule for all operands at once, for an operation that takes any number of them.
    joint_rule: "Function | None" = None
    #: The operator that stands for it in drawings and generated code.
    symbol = ""
    #: The operation that takes its place when all its operands are masks.
    on_masks: "Primitive | None" = None
    #: Whether PyTorch's result would share its operand's memory, so that users may write to it.
    is_view = False
    elementwise = linear = False

    def __init__(self, name: str, forward: Any, rules: "Sequence[Any]", kind: Any) -> None:
        if not all(rule is None or callable(rule) for rule in rules):
            raise TypeError(f"{name}: each rule must be a function, or None for no gradient")
        self.name, self.forward, self.rules, self.kind = name, forward, rules, kind
        self.differentiable = any(rules)

    def __repr__(self) -> str:
        return f"<op {self.name}>"

    def __reduce__(self) -> Any:
        """A built-in operation is pickled by name, so that a model may hold one."""
        return (
            (_builtin, (self.name,))
            if self.builtin
            else (object.__new__, (type(self),), self._state())
        )

    def _state(self) -> "dict[str, Any]":
        return {name: {} if type(held) is dict else held for name, held in self.__dict__.items()}

    def apply(self, operands: "Sequence[Tensor]", settings: "tuple[Any, ...]" = ()) -> Tensor:
        """Let the highest-ranking operand decide: a Value records, a Symbol traces."""
        owner, ready = self.array_type, []
        for x in operands:
            if type(x) is not float:
                x = as_operand(x)
                if getattr(x, "_level", 0) > owner._level:
                    owner = x
            ready.append(x)
        if self.on_masks and widest(ready) is bool and any(map(shape_of, ready)):
            return self.on_masks.apply(ready)
        return owner._apply(self, ready, settings)

    def result_kind(self, operands: "Sequence[Tensor]") -> Any:
        return self.kind if type(self.kind) is type else self.kind(operands)

    def result_shape(self, shapes: "tuple[Shape, ...]", settings: "tuple[Any, ...]") -> Shape:
        raise NotImplementedError

    def compute(self, rows: Any, shapes: Any, settings: Any) -> "tuple[Rows, Shape]":
        """The result's rows and shape, from the operands' rows and shapes."""
        raise NotImplementedError


class Op(Primitive):
    """Declare an elementwise operation. It broadcasts, and works in every mode.

    Args:
        name: Shown in drawings and errors.
        forward: A function of floats. Built-in operations that are plain Python syntax give a
            template such as `"-{0}"`, which generated loops can hold without a call.
        *rules: One for each operand: `rule(g, out, *operands)`, or `None` for no gradient.
        ieee: A version of `forward` that returns inf or nan where `forward` raises.
        symbol: The Python operator that `forward` stands for, if any.
        kind: `bool` for an operation that makes a mask.

    >>> import micrograd_pure as mp
    >>> cube = mp.Op("cube", lambda x: x * x * x, lambda g, out, x: g * 3 * x * x)
    >>> cube([1, 2])
    Array([1.0, 8.0])
    >>> mp.grad(mp.grad(cube))(2.0)
    12.0
    """

    elementwise = True

    def __init__(
        self,
        name: str,
        forward: "Function | str",
        *rules: "Function | None",
        ieee: "Function | None" = None,
        symbol: str = "",
        kind: "type | Function" = float,
    ) -> None:
        if symbol not in ("", "+", "-", "*", "/", "**"):
            raise ValueError(f"{name}: {symbol!r} is not an arithmetic operator")
        self.template = "{0} " + symbol + " {1}" if symbol not in ("", "**") else ""
        if isinstance(forward, str):
            names = [f"x{i}" for i in range(len(rules))]
            self.template = forward
            forward = eval(f"lambda {', '.join(names)}: {forward.format(*names)}", {})
        super().__init__(name, forward, rules, kind)
        self.ieee, self.symbol = ieee, symbol
        self._usual_type = kind if type(kind) is type else float
        self._loops: "dict[Any, Function]" = {}
        self._plans: "dict[Any, tuple[Function, Shape]]" = {}

    def __call__(self, *operands: Tensor) -> Tensor:
        if len(operands) != len(self.rules):
            raise TypeError(f"{self.name} takes {len(self.rules)} operands, not {len(operands)}")
        for x in operands:
            if type(x) is not float and type(x) is not bool:
                return self.apply(operands)
        out = (self.ieee or self.forward)(*operands)
        return out if type(out) is self._usual_type else as_kind(out, self.result_kind(operands))

    def result_shape(self, shapes: "tuple[Shape, ...]", settings: "tuple[Any, ...]") -> Shape:
        return broadcast_shapes(self.name, shapes) if any(shapes) else ()

    def compute(self, rows: Any, shapes: Any, settings: Any) -> "tuple[Rows, Shape]":
        if not any(shapes):
            return float((self.ieee or self.forward)(*rows)), ()
        loop, shape = self._plans.get(shapes) or remember(self._plans, shapes, self._plan(shapes))
        return loop(rows), shape

    def is_call(self, guarded: bool) -> bool:
        return not self.template or bool(guarded and self.ieee)

    def spell(self, operands: "Sequence[str]", guarded: bool, name_of: Function) -> str:
        """Source text for one entry of the result. `name_of` names a function that it calls."""
        if not self.is_call(guarded):
            return self.template.format(*operands)
        function = self.ieee if guarded and self.ieee else self.forward
        arguments = f"({', '.join(operands)})"
        if not self.builtin:  # a user's text never becomes code
            return f"float({name_of(function)}{arguments})"
        return str(name_of(function, "ieee_" * (function is self.ieee) + self.name)) + arguments

    def _plan(self, shapes: "tuple[Shape, ...]") -> "tuple[Function, Shape]":
        shape, pattern = self.result_shape(shapes, ()), pattern_of(shapes)
        loop = self._loops.get(pattern)
        if loop is None:
            loop = with_ieee_retry(lambda guarded: self._build_loop(pattern, guarded))
        return remember(self._loops, pattern, loop), shape

    def _build_loop(self, shapes: "tuple[Shape, ...]", guarded: bool) -> Any:
        rows = [f"rows{i}" for i in range(len(shapes))]
        entries = [f"x{i}" if shape else rows[i] for i, shape in enumerate(shapes)]
        scope: "dict[str, Any]" = {}

        def name_of(function: Function, own_name: str = "") -> str:
            scope["function"] = function
            return "function"

        formula = self.spell(entries, guarded, name_of)
        if self.kind is bool:
            formula = f"1.0 if {formula} else 0.0"
        loop = broadcast_loop(formula, [each for each in zip(entries, rows, shapes) if each[2]])
        exec(f"def run(inputs):\n    {', '.join(rows)}, = inputs\n    return {loop}", scope)
        return scope.pop("run")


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
        forward: Function,
        *rules: "Function | None",
        shape: Function,
        linear: bool = False,
        kind: "type | Function | None" = float,
    ) -> None:
        super().__init__(name, forward, rules, kind or first)
        self.shape_rule, self.linear = shape, linear
        self._shapes: "dict[Any, Shape]" = {}

    def __call__(self, *arguments: Any) -> Tensor:
        return self.apply(arguments[: len(self.rules)], arguments[len(self.rules) :])

    def result_shape(self, shapes: "tuple[Shape, ...]", settings: "tuple[Any, ...]") -> Shape:
        if not self.builtin:  # a user's settings need not be hashable
            return within_limits(self.name, tuple(self.shape_rule(*(shapes + settings))))
        key = shapes + settings
        shape = self._shapes.get(key)
        if shape is None:
            shape = remember(self._shapes, key, within_limits(self.name, self.shape_rule(*key)))
        return shape

    def compute(self, rows: Any, shapes: Any, settings: Any) -> "tuple[Rows, Shape]":
        shape = self.result_shape(shapes, settings)
        if 0 in shape:
            return filled(shape, 0.0), shape
        result = self.forward(*(tuple(rows) + shapes + settings))
        return (result if self.builtin else self.array_type._checked(self, result, shape)), shape


class VariadicOp(TensorOp):
    """A tensor operation on any number of operands: `op(operands, *settings)`.

    Its kernel, shape rule and single rule get the operands as one sequence, and the rule returns
    a sequence of gradients.
    """

    def __init__(self, name: str, forward: Function, rule: Function, **options: Any) -> None:
        super().__init__(name, forward, **options)
        self.joint_rule, self.differentiable = rule, True

    def __call__(self, *arguments: Any) -> Tensor:
        return self.apply(arguments[0], arguments[1:])

    def result_shape(self, shapes: "tuple[Shape, ...]", settings: "tuple[Any, ...]") -> Shape:
        return within_limits(self.name, self.shape_rule(shapes, *settings))

    def compute(self, rows: Any, shapes: Any, settings: Any) -> "tuple[Rows, Shape]":
        shape = self.result_shape(shapes, settings)
        return (filled(shape, 0.0) if 0 in shape else self.forward(rows, shapes, *settings)), shape
