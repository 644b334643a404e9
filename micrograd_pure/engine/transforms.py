"""Functions that turn a function into its derivative.

They nest to any order, work under `no_grad` and leave every `.grad` alone. They return plain data,
unless the result depends on a tracked Value from outside: then they return a Value.
"""

from .._portable.hints import Any, Function, Sequence, Shape, Tensor, TensorLike
from .._portable.runtime import wrapping
from ..kernels.layout import nest
from ..kernels.shapes import ShapeError, size_of, within_limits
from ..ops.joining import stack
from ..ops.operands import shape_of, wrap
from ..ops.shaping import shaped, stretched
from .recording import Recording
from .trees import is_branch, leaves_of, mapped, matching, refilled
from .value import Value


class _Call(Recording):
    """A Recording of `f(*args, **kwargs)` as a function of the trees at `argnums`."""

    def __init__(self, f: Function, args: Any, kwargs: Any, argnums: Any) -> None:
        several = isinstance(argnums, (tuple, list, range))
        asked = list(argnums) if several else [argnums]
        if not all(type(i) is int and -len(args) <= i < len(args) for i in asked):
            raise ValueError(f"argnums {argnums} does not fit {len(args)} positional arguments")
        positions = [i % len(args) for i in asked]
        if len(set(positions)) < len(positions):
            raise ValueError(f"argnums {argnums} names an argument twice")
        chosen = tuple([args[i] for i in positions])
        self.given = chosen if several else chosen[0]

        def run(*inputs: TensorLike) -> Any:
            replaced = dict(zip(positions, refilled(chosen, inputs)))
            self.result = f(*[replaced.get(i, arg) for i, arg in enumerate(args)], **kwargs)
            return leaves_of(self.result)

        super().__init__(run, leaves_of(chosen))

    def per_input(self, results: "Sequence[Any]") -> Any:
        return refilled(self.given, results)

    def per_output(self, results: "Sequence[Any]") -> Any:
        return refilled(self.result, results)


def _is_container(x: object) -> bool:
    return isinstance(x, (dict, tuple, list))


def _value_and_aux(f: Function, args: Any, kwargs: Any, argnums: Any) -> "tuple[_Call, Any]":
    """A call whose first output is the value. The others are the tracked Values in the aux."""
    extras = []

    def run(*args: Any, **kwargs: Any) -> "tuple[Any, ...]":
        pair = f(*args, **kwargs)
        if not isinstance(pair, (tuple, list)) or len(pair) != 2:
            raise TypeError("with has_aux, the function must return a pair: (result, aux)")
        extras.append(pair[1])
        return (pair[0],) + tuple(filter(_is_tracked, leaves_of(pair[1], _is_container)))

    call = _Call(run, args, kwargs, argnums)
    results = iter(call.results()[1:])
    return call, mapped(lambda x: next(results) if _is_tracked(x) else x, extras[0], _is_container)


def _is_tracked(x: object) -> bool:
    return isinstance(x, Value) and x.requires_grad


def value_and_grad(
    f: Function, argnums: "int | Sequence[int]" = 0, has_aux: bool = False
) -> Function:
    """Make a function that gives both the result of `f` and its gradient, from one run of `f`.

    Args:
        f: A function with a scalar result.
        argnums: The position of the argument to differentiate with respect to, or a tuple of
            several positions. An argument may be tensors in nested dicts and tuples.
        has_aux: Whether `f` returns `(result, aux)`, where `aux` is anything to hand back as well.

    Returns:
        A function that takes the arguments of `f`, and gives `(result, gradient)`, or with
            `has_aux` `((result, aux), gradient)`. The gradient has its argument's form and shapes.
            For a tuple of positions, it is a tuple of gradients.

    >>> import micrograd_pure as mp
    >>> mp.value_and_grad(lambda x, y: x * y, argnums=(0, 1))(2, 5)
    (10.0, (5.0, 2.0))
    >>> mp.value_and_grad(lambda x: (x * x, {"twice": 2 * x}), has_aux=True)(5)
    ((25.0, {'twice': 10.0}), 10.0)
    """

    def both(*args: Any, **kwargs: Any) -> "tuple[Any, Any]":
        if has_aux:
            call, aux = _value_and_aux(f, args, kwargs, argnums)
        else:
            call = _Call(f, args, kwargs, argnums)
        if is_branch(call.result[0] if has_aux else call.result):
            raise ShapeError("grad needs one scalar result: to return more, pass has_aux=True")
        if shape_of(call.outputs[0]):
            raise ShapeError(
                f"grad needs a scalar result, not shape {call.outputs[0].shape}: "
                "sum it, or use jacobian"
            )
        value = call.results()[0]
        return (value, aux) if has_aux else value, call.per_input(call.pull([1.0]))

    return wrapping(both, f)


def grad(f: Function, argnums: "int | Sequence[int]" = 0, has_aux: bool = False) -> Function:
    """Make a function that gives the gradient of `f`. Apply it twice for a second derivative.

    Args:
        f: A function with a scalar result.
        argnums: The position of the argument to differentiate with respect to, or a tuple of
            several positions. An argument may be tensors in nested dicts and tuples.
        has_aux: Whether `f` returns `(result, aux)`, where `aux` is anything to hand back as well.

    Returns:
        A function that takes the arguments of `f`, and gives the gradient in its argument's form
            and shapes, or with `has_aux` `(gradient, aux)`. For a tuple of positions, the gradient
            is a tuple of gradients.

    >>> import micrograd_pure as mp
    >>> mp.grad(lambda x: (x * x).sum())([1, 2, 3])
    Array([2.0, 4.0, 6.0])
    >>> mp.grad(mp.grad(lambda x: x**3))(2.0)
    12.0
    >>> mp.grad(lambda p: p["w"].sum() * p["b"])({"w": [1, 2], "b": 5})
    {'w': Array([5.0, 5.0]), 'b': 3.0}
    """
    both = value_and_grad(f, argnums, has_aux)

    def gradient(*args: Any, **kwargs: Any) -> Any:
        value, found = both(*args, **kwargs)
        return (found, value[1]) if has_aux else found

    return wrapping(gradient, f)


def vjp(f: Function, *args: TensorLike) -> "tuple[Any, Function]":
    """The vector-Jacobian product, `v @ J`, by reverse mode: one backward pass for each `v`.

    Args:
        f: A function that returns a tensor, or tensors in nested dicts and tuples.
        *args: The tensors, or dicts and tuples of them, to call it with.

    Returns:
        The pair `(f(*args), pullback)`. `pullback(v)` takes a gradient in the form and the
            shapes of the result, and gives a tuple with each argument's gradient.

    >>> import micrograd_pure as mp
    >>> out, pullback = mp.vjp(lambda x: x * x, [1, 2])
    >>> pullback([10, 100])
    (Array([20.0, 400.0]),)
    """
    call = _Call(f, args, {}, range(len(args)))

    def pullback(cotangent: Any) -> "tuple[Tensor, ...]":
        pulled = call.pull(matching("vjp: the cotangent", cotangent, call.result))
        return tuple(call.per_input(pulled))

    return call.per_output(call.results()), pullback


def jvp(
    f: Function, args: "Sequence[TensorLike]", tangents: "Sequence[TensorLike]"
) -> "tuple[Any, Any]":
    """The Jacobian-vector product, `J @ v`, by forward mode: a derivative along a direction.

    Args:
        f: A function that returns a tensor, or tensors in nested dicts and tuples.
        args: A tuple of the tensors, or dicts and tuples of them, to call it with.
        tangents: The direction `v`: a tuple in the form and the shapes of `args`.

    Returns:
        The pair of `f(*args)` and, in the same shape, its rate of change when the arguments move
            along `tangents`.

    >>> import micrograd_pure as mp
    >>> mp.jvp(lambda x, y: x * y, (2, 5), (1, 0))
    (10.0, 5.0)
    """
    if not isinstance(args, (tuple, list)) or not isinstance(tangents, (tuple, list)):
        raise TypeError(
            "jvp takes a tuple of arguments and a tuple of tangents: jvp(f, (x,), (t,))"
        )
    call = _Call(f, args, {}, range(len(args)))
    pushed = call.push(matching("jvp: tangents", tangents, call.given))
    return call.per_output(call.results()), call.per_output(pushed)


def unit_sweeps(sweep: Function, shapes: "Sequence[Shape]") -> "list[list[Any]]":
    """For each of `shapes` and each of its entries: the sweep from a 1 there, and 0 elsewhere."""
    results: "list[list[Any]]" = [[] for _ in shapes]
    for which, shape in enumerate(shapes):
        size = size_of(shape)
        for i in range(size):
            unit = wrap(nest([0.0] * i + [1.0] + [0.0] * (size - i - 1), shape), shape)
            results[which].append(sweep([unit if k == which else None for k in range(len(shapes))]))
    return results


def jacobian(f: Function, argnums: "int | Sequence[int]" = 0) -> Function:
    """Make a function that gives all first derivatives: `J[i][j]` is `d f(x)[i] / d x[j]`.

    It sweeps forward if there are fewer entries going in than coming out, and else backward.

    Args:
        f: A function that returns a tensor, or tensors in nested dicts and tuples.
        argnums: The position of the argument to differentiate with respect to, or a tuple of
            several positions. An argument may be tensors in nested dicts and tuples.

    Returns:
        A function that takes the arguments of `f`, and gives a tensor of shape
            `result.shape + argument.shape`. Several results keep their dicts and tuples, and so,
            inside those, do several arguments.

    >>> import micrograd_pure as mp
    >>> mp.jacobian(lambda x: [x[0] * x[1], x[1]])([2, 5])
    Array([[5.0, 2.0], [0.0, 1.0]])
    """

    def derivatives(*args: Any, **kwargs: Any) -> Any:
        call = _Call(f, args, kwargs, argnums)
        ins, outs = [x.shape for x in call.inputs], [shape_of(y) for y in call.outputs]
        shapes = [[within_limits("jacobian", y + x) for x in ins] for y in outs]
        forward = sum(map(size_of, ins)) < sum(map(size_of, outs))
        sweeps = unit_sweeps(call.push, ins) if forward else unit_sweeps(call.pull, outs)

        def block(o: int, i: int) -> Tensor:
            slices = [each[o] for each in sweeps[i]] if forward else [each[i] for each in sweeps[o]]
            if not slices:
                return stretched(0.0, shapes[o][i])
            return shaped(stack(slices, -1 if forward else 0), shapes[o][i])

        rows = [call.per_input([block(o, i) for i in range(len(ins))]) for o in range(len(outs))]
        return call.per_output(rows)

    return wrapping(derivatives, f)


def hessian(f: Function, argnums: "int | Sequence[int]" = 0) -> Function:
    """Make a function that gives all second derivatives: the Jacobian of the Jacobian.

    For a scalar result, `H[i][j]` is the derivative of `f(x)` by `x[i]` and then by `x[j]`.

    Args:
        f: A function that returns a tensor, usually a scalar.
        argnums: The position of the argument to differentiate with respect to, or a tuple of
            several positions. An argument may be tensors in nested dicts and tuples.

    Returns:
        A function that takes the arguments of `f`, and gives a tensor of shape
            `result.shape + argument.shape + argument.shape`. For a tuple of positions, it gives a
            tuple of tuples, with a block for each pair; and for a dict, a dict of dicts.

    >>> import micrograd_pure as mp
    >>> mp.hessian(lambda x: x[0] ** 2 * x[1])([3, 5])
    Array([[10.0, 6.0], [6.0, 0.0]])
    """
    return jacobian(jacobian(f, argnums), argnums)
