"""`selftest`: prove that this copy of the library works on this runtime."""

import random
import sys

from .._portable.borrowing import borrowing
from .._portable.hints import Any, Function
from .._portable.lazy import names_in
from .._portable.loading import load_part
from .._portable.runtime import INTROSPECTIVE
from ..engine.mode import Switch
from ..engine.value import Value
from ..ops import METHODS, ONLY_METHODS
from ..ops.primitive import BUILTIN, families
from ..tensors.methods import Methods

_VECTOR, _MATRIX = [0.3, 0.9, 0.6], [[0.2, 0.7, 0.4], [0.8, 0.5, 0.1]]
_SQUARE = [[0.9, 0.2], [0.4, 0.7]]

#: For each tensor operation: its operands, and its settings.
_SAMPLES: "dict[str, tuple[list[Any], tuple[Any, ...]]]" = {
    "broadcast_to": ([_VECTOR], ((2, 3),)),
    "cat": ([_MATRIX, _SQUARE], (1,)),
    "cofactor": ([_SQUARE], ()),
    "cumsum": ([_MATRIX], (1,)),
    "det": ([_SQUARE], ()),
    "index": ([_MATRIX], (((0, 2, 1), (2, -1, -2)),)),
    "lane_dot": ([_MATRIX, _MATRIX[::-1]], ()),
    "log_softmax": ([_MATRIX], (1,)),
    "lstsq": ([_MATRIX, _SQUARE], ()),
    "matmul": ([_SQUARE, _MATRIX], ()),
    "matmul_t": ([_MATRIX, [_VECTOR]], ()),
    "max": ([_MATRIX], ((1,), False)),
    "min": ([_MATRIX], ((0,), False)),
    "norm": ([_MATRIX], ((1,), False)),
    "permute": ([[_MATRIX]], ((1, 2, 0),)),
    "prod": ([_MATRIX], ((1,), False)),
    "reshape": ([_MATRIX], ((3, 2),)),
    "rms_normalize": ([_MATRIX], (0.1,)),
    "scatter": ([_VECTOR], ((2, 3), ((1,),))),
    "slogdet": ([_SQUARE], ()),
    "softmax": ([_MATRIX], (1,)),
    "solve": ([_SQUARE, _MATRIX], ()),
    "stack": ([_VECTOR, _VECTOR], (1,)),
    "sum": ([_MATRIX], ((0,), False)),
    "triangular_solve": ([_SQUARE, _MATRIX], (True,)),
    "weighted_sum": (_VECTOR + [0.4, 0.8], ()),
}


#: For an operation whose operands are not free: a function of `_SQUARE` that uses it.
_USES: "dict[str, Function]" = {
    "acosh": lambda op, a: op(a + 1.0),
    "cholesky": lambda op, a: op(a + a.T),
    "eigenvalues": lambda op, a: op(a + a.T, BUILTIN["eigenvectors"].apply([a + a.T])),
    "eigenvectors": lambda op, a: op(a + a.T),
    "polygamma": lambda op, a: op(1.0, a),
    "remainder": lambda op, a: op(a[0] * 7.3, a[1]),
    "where": lambda op, a: op([True, False], a[0], a),
}


def _check_rule(op: Any) -> None:
    gradcheck = load_part("engine.gradcheck").gradcheck
    if op.name in _USES:
        gradcheck(lambda a: _USES[op.name](op, a), _SQUARE)
    elif op.elementwise:
        gradcheck(op, *[_VECTOR, _MATRIX][: len(op.rules)])
        gradcheck(op, *_VECTOR[: len(op.rules)])
    else:
        operands, settings = _SAMPLES[op.name]
        gradcheck(lambda *inputs: op.apply(inputs, settings), *operands)


def _check_training() -> None:
    random.seed(1)
    model, xs, ys = (
        load_part("nn.scalar").MLP(2, [4, 1]),
        [[0, 0], [0, 1], [1, 0], [1, 1]],
        [-0.5, 0.5, 0.5, 0.5],
    )
    for _ in range(100):
        loss: Any = sum([(model(x) - y) ** 2 for x, y in zip(xs, ys)], Value(0.0))
        model.zero_grad()
        loss.backward()
        for p in model.parameters():
            p.data -= 0.1 * p.grad
    if not loss.data < 0.05:
        raise AssertionError(f"the loss is still {loss.data}")


def _attempt(name: str, check: Function, failures: "list[str]") -> None:
    try:
        with Switch(recording=True):
            check()
    except Exception as error:
        failures.append(f"{name}: {error}")


def _check_family(family: str, checked: "set[str]", failures: "list[str]") -> None:
    """Check the rules of `family`, and of all that it loads, unless they are `checked` already."""
    load_part(family)
    for name in sorted(BUILTIN):
        if BUILTIN[name].differentiable and name not in checked:
            checked.add(name)
            _attempt("the rule of " + name, lambda op=BUILTIN[name]: _check_rule(op), failures)


def _briefly(work: Function) -> None:
    """A small heap cannot hold all of the library at once, so it forgets what `work` loads."""
    known = set(BUILTIN)
    most = borrowing(lambda: work() or len(sys.modules), ("",))
    if len(sys.modules) < most:
        for name in set(BUILTIN) - known:
            del BUILTIN[name]
        for name in names_in(METHODS) + names_in(ONLY_METHODS):
            if name in Methods.__dict__:  # it is loaded again when it is next used
                delattr(Methods, name)


def _random_state_restorer() -> Function:
    """A function that puts `random` back as it is now, or reseeds it where that cannot be."""
    if not hasattr(random, "getstate"):
        seed = random.getrandbits(30)
        return lambda: random.seed(seed)
    state = random.getstate()
    return lambda: random.setstate(state)


def selftest() -> bool:
    """Check that this copy of the library works on this runtime.

    It holds every rule against finite differences, trains a tiny model, and runs the docstring
    examples, though those only where the runtime has `doctest`. It prints one line and returns
    True, or raises `AssertionError` naming all that failed.

    >>> import micrograd_pure as mp
    >>> mp.selftest()  # doctest: +ELLIPSIS
    selftest passed: ... rules, training, ... docstring examples
    True
    """
    failures: "list[str]" = []
    checked: "set[str]" = set()
    restore_random = _random_state_restorer()
    _briefly(lambda: _attempt("training", _check_training, failures))
    for family in families():
        _briefly(lambda: _check_family(family, checked, failures))  # noqa: B023 (it is called now)
    examples = load_part("vendoring.examples").docstring_checks() if INTROSPECTIVE else []
    for name, check in examples:
        _attempt(name, check, failures)
    restore_random()
    if failures:
        raise AssertionError("selftest failed:\n" + "\n".join(failures))
    print(f"selftest passed: {len(checked)} rules, training, {len(examples)} docstring examples")
    return True
