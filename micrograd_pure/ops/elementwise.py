"""`Op`: an operation that computes each entry of its result from one entry of each operand."""

import math

from .._portable.caching import remember
from .._portable.hints import Any, Callable, Function, Rows, Settings, Shape, Tensor, TensorLike
from .._portable.runtime import named_like
from ..kernels.shapes import broadcast_shapes
from .operands import as_operand, entries_of, wrap
from .primitive import Primitive, mark_builtin

#: What a template may call, as in `"{exp}({0})"`.
TEMPLATE_FUNCTIONS = {"cosh": math.cosh, "exp": math.exp}
_SCOPE = dict(TEMPLATE_FUNCTIONS)


class Op(Primitive):
    """Declare an elementwise operation. It broadcasts, and works in every mode.

    A rule gets `g`, the gradient of the result `out`, and returns its operand's gradient: `g` times
    the partial derivative. Write it with operators and this library's functions, not with `math`,
    so that it also serves tensors, higher derivatives and `jit`.

    Args:
        name: Shown in drawings and errors.
        forward: A function of floats, one for each operand. Built-in operations that are plain
            Python syntax give a template such as `"-{0}"`, which generated loops can hold without a
            call.
        *rules: One for each operand: `rule(g, out, *operands)`, or None for no gradient.
        ieee: A version of `forward` that returns inf or nan where `forward` raises.
        symbol: The Python operator that `forward` stands for, if any: "+", "-", "*", "/" or "**".
        kind: The type of the result's entries: `bool` for an operation that makes a mask.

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
        forward: "Callable[..., float] | str",
        *rules: "Callable[..., TensorLike] | None",
        ieee: "Callable[..., float] | None" = None,
        symbol: str = "",
        kind: "type | Function" = float,
    ) -> None:
        if symbol not in ("", "+", "-", "*", "/", "**"):
            raise ValueError(f"{name}: {symbol!r} is not an arithmetic operator")
        self.template = forward if isinstance(forward, str) else ""
        if self.template:
            names = [f"x{i}" for i in range(len(rules))]
            formula = self.template.format(*names, **{f: f for f in TEMPLATE_FUNCTIONS})
            forward = eval(f"lambda {', '.join(names)}: {formula}", _SCOPE)
        super().__init__(name, forward, rules, kind)
        self.ieee, self.symbol = ieee, symbol
        self.on_floats: Function = ieee or self.forward
        self._usual_type = kind if type(kind) is type else float

    def __call__(self, *operands: TensorLike) -> Tensor:
        if len(operands) != len(self.rules):
            raise TypeError(f"{self.name} takes {len(self.rules)} operands, not {len(operands)}")
        for x in operands:
            if type(x) is not float and type(x) is not bool:
                return self.apply(operands)
        try:
            out: Tensor = self.forward(*operands)
        except (ArithmeticError, ValueError):
            out = self.on_floats(*operands)
        return out if type(out) is self._usual_type else as_operand(self.apply(operands))

    def of(self, x: Tensor) -> Any:
        """`self(x)` in half the time, for a rule: there an overflow is caught and made good."""
        return self.forward(x) if type(x) is float else self.apply((x,))  # type: ignore[comparison-overlap]

    def run_rule(self, rule: Function, g: Tensor, saved: Settings) -> Tensor:
        given: Settings = (g,) + saved
        if not all(type(x) is float or type(x) is bool for x in given):
            return as_operand(rule(g, *saved))
        try:
            share = rule(g, *saved)
            if type(share) is not complex:
                return as_operand(share)
        except ArithmeticError:
            pass
        # Python's floats gave up where IEEE has an answer. Arrays do not.
        share = rule(*[wrap([float(x)], (1,)) for x in given])
        return wrap(entries_of(as_operand(share))[0], ())

    def result_shape(self, shapes: "tuple[Shape, ...]", settings: Settings) -> Shape:
        return broadcast_shapes(self.name, shapes) if any(shapes) else ()

    def compute_rows(
        self, rows: "list[Rows]", shapes: "tuple[Shape, ...]", settings: Settings
    ) -> "tuple[Rows, Shape]":
        if not any(shapes):
            return float(self.on_floats(*rows)), ()
        plan = self._plans.get(shapes)
        if plan is None:
            from .spelling import loop_of

            plan = remember(
                self._plans, shapes, (self.result_shape(shapes, ()), loop_of(self, shapes))
            )
        return plan[1](rows), plan[0]


def elementwise(
    forward: "Callable[..., float] | str",
    *rules: "Callable[..., TensorLike] | None",
    **options: Any,
) -> "Callable[[Function], Op]":
    """Declare a public `Op`. The function below it gives only its name, arguments and docstring."""

    def declare(heading: Function) -> Op:
        op: Op = named_like(Op(heading.__name__, forward, *rules, **options), heading)
        mark_builtin(op)
        return op

    return declare
