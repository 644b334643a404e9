"""One table of samples for all operations. Generic tests and the benchmark consume it.

A sample's function takes the library first, so that one lambda serves this package and PyTorch.
In a shape, `N` is the size that tests shrink to 0 and that the benchmark scales up.
"""

import math
import random
from dataclasses import dataclass
from typing import Callable, Optional

import micrograd_pure as mp
from micrograd_pure.kernels.layout import nest

N = "n"
POSITIVE, UNIT = (0.3, 2.5), (-0.9, 0.9)


@dataclass
class Sample:
    name: str
    ours: Callable
    shapes: list
    domain: tuple = (-2.0, 2.0)
    reference: Optional[Callable] = None  # where PyTorch spells it differently
    may_be_empty: bool = True

    def inputs(self, seed, n=3):
        shapes = [tuple(n if size == N else size for size in shape) for shape in self.shapes]
        rng = random.Random(f"{self.name} {seed}")
        return [random_tensor(rng, shape, self.domain) for shape in shapes]

    def __call__(self, *inputs):
        return self.ours(mp, *inputs)


def random_tensor(rng, shape, domain=(-2.0, 2.0)):
    if 0 in shape:
        return mp.zeros(shape)
    return mp.array(nest([rng.uniform(*domain) for _ in range(math.prod(shape))], shape))


UNARY = dict.fromkeys(
    [
        "neg",
        "abs",
        "exp",
        "expm1",
        "sin",
        "cos",
        "atan",
        "sinh",
        "cosh",
        "tanh",
        "erf",
        "erfc",
        "sigmoid",
        "relu",
    ],
    (-2.0, 2.0),
)
UNARY.update(dict.fromkeys(["log", "log1p", "sqrt"], POSITIVE), tan=UNIT, asin=UNIT, acos=UNIT)
BINARY = dict.fromkeys(["add", "sub", "mul", "maximum", "minimum", "atan2", "hypot"], (-2.0, 2.0))
BINARY.update(div=POSITIVE, pow=POSITIVE)
REDUCTIONS = ["sum", "mean", "prod", "amax", "amin", "var", "std", "logsumexp"]
_PAIRS = [[(), ()], [(N, 2), (N, 2)], [(N, 1), (2,)], [(), (N,)], [(2, 1, 2), (N, 1)]]


def _named(name, *settings, **named):
    return lambda m, *inputs: getattr(m, name)(*inputs, *settings, **named)


def _elementwise():
    for name, domain in UNARY.items():
        for shape in [(), (N, 2)]:
            yield Sample(f"{name}{shape}", _named(name), [shape], domain)
    for name, domain in BINARY.items():
        for shapes in _PAIRS:
            yield Sample(f"{name}{shapes}", _named(name), shapes, domain)


def _reductions():
    for name in REDUCTIONS:
        for dim, keepdim in [(None, False), (0, True), (-1, False), ((0, -1), False)]:
            reference = _named(name, dim=(0, 1, 2) if dim is None else dim, keepdim=keepdim)
            if name == "prod" and not isinstance(dim, int):
                reference = (lambda t, x: x.prod(-1).prod(0)) if dim else lambda t, x: x.prod()
            ours = _named(name, dim=dim, keepdim=keepdim)
            empty = name in ("sum", "prod") or dim == -1
            yield Sample(
                f"{name}({dim})", ours, [(N, 2, 3)], reference=reference, may_be_empty=empty
            )
    for p in (2, 1, 3, 0.5, -2, math.inf, -math.inf):
        yield Sample(f"norm({p})", lambda m, x, p=p: x.norm(p, -1), [(N, 3)])
    for name in ("cumsum", "softmax", "log_softmax"):
        for shape, dim in [((N, 3), -1), ((2, N, 2), 1), ((N,), 0), ((), 0)]:
            yield Sample(f"{name}{shape}", _named(name, dim), [shape])


def _index(key, shape=(N, 3, 4), **options):
    return Sample(f"index[{key}]", lambda m, x: x[key], [shape], **options)


def _put(t, x, key, values):
    x = x.clone()
    x[key] = values
    return x


def _einsum(equation, *shapes):
    return Sample(f"einsum({equation})", lambda m, *xs: m.einsum(equation, *xs), list(shapes))


def _dominant(m, a):
    return a + 5 * m.eye(a.shape[-1])


ALL = slice(None)
SAMPLES = [
    *_elementwise(),
    *_reductions(),
    Sample(
        "operators",
        lambda m, x, y: -(2 - x) * (1 + y) / (3 * abs(y)) + 2**x - 1 / y,
        [(N,), ()],
        POSITIVE,
    ),
    Sample("square", lambda m, x: x**2 + x**3 + x**0 + x**1, [(N,)]),
    Sample("where", lambda m, x, y: m.where((x > 0) & ~(y >= 1) | (x <= -1), x, y), [(N, 2), (2,)]),
    Sample("clamp", lambda m, x: x.clamp(-1, 1), [(N, 3)]),
    Sample("clamp by tensors", lambda m, x, y: x.clamp(y, y + 1), [(N, 3), (3,)]),
    Sample("masked_fill", lambda m, x: x.masked_fill(x < 0, 3.0), [(N, 3)]),
    Sample("mask arithmetic", lambda m, x: x * (x > 0) + x.ne(0.0), [(N,)]),
    Sample("var(biased)", lambda m, x: x.var(1, unbiased=False) + x.std(1, correction=0), [(N, 3)]),
    Sample("max(dim)", lambda m, x: x.max(1)[0] * m.min(x, -1).values, [(N, 3)]),
    Sample("max(keepdim)", lambda m, x: x - x.max(dim=0, keepdim=True).values, [(3, N)]),
    Sample("max of all", lambda m, x: x.max() * m.min(x), [(N, 3)], may_be_empty=False),
    Sample("max(other)", lambda m, x, y: m.max(x, y) * x.min(y.sum()), [(N, 3), (3,)]),
    Sample("norm of all", lambda m, x: x.norm(), [(N, 2)]),
    Sample("reshape", lambda m, x: x.reshape(2, len(x), 3), [(N, 6)]),
    Sample("reshape(-1)", lambda m, x: x.reshape(-1, 2), [(N, 4)]),
    Sample("flatten", lambda m, x: x.flatten(1), [(N, 2, 2)]),
    Sample("squeeze", lambda m, x: x.squeeze(-2), [(N, 1, 2)]),
    Sample("unsqueeze", lambda m, x: x.unsqueeze(-2), [(N, 2)]),
    Sample("transpose", lambda m, x: x.transpose(0, -1), [(N, 2, 4)]),
    Sample("permute", lambda m, x: x.permute(2, 0, -2), [(N, 2, 4)]),
    Sample("T", lambda m, x: x.T, [(N, 2)]),
    Sample("broadcast_to", lambda m, x: x.broadcast_to((2, len(x), 4)), [(N, 1)]),
    Sample("flip", lambda m, x: x.flip((0, -1)), [(N, 2, 2)]),
    Sample("split", lambda m, x: x.split([1, 3], -1)[1] * x.split(3, 1)[0], [(N, 4)]),
    Sample("gather", lambda m, x: x.gather(1, x.argmax(1, keepdim=True)), [(N, 3)]),
    Sample("gather(argmin)", lambda m, x: x.gather(0, x.argmin(0, keepdim=True)), [(2, N)]),
    Sample("diagonal", lambda m, x: x.diagonal(1, -2, -1), [(N, 3, 4)]),
    Sample("diagonal(below)", lambda m, x: x.diagonal(-1), [(3, 2, N)]),
    Sample("stack", lambda m, x, y: m.stack([x, y, x], -1), [(N, 2), (N, 2)]),
    Sample("stack(scalars)", lambda m, x, y: m.stack([x, y]), [(), ()]),
    Sample("cat", lambda m, x, y: m.cat([x, y, x], 1), [(N, 2), (N, 1)]),
    Sample("cat(0)", lambda m, x, y: m.cat([x, y]), [(N, 2), (1, 2)]),
    _index(-1, may_be_empty=False),
    _index((ALL, 1)),
    _index((slice(1, None, 2), None, ..., slice(-3, None))),
    _index((..., [0, 0, -1])),
    _index((ALL, [0, 2], [1, 1])),
    _index(([[0], [1]], ALL, [1, 3, 1]), (2, N, 4)),
    _index((ALL, [True, False, True])),
    Sample("index[::-2]", lambda m, x: x[:, ::-2], [(N, 3)], reference=lambda t, x: x[:, [2, 0]]),
    Sample(
        "rows in a loop", lambda m, x: sum(row * row for row in x), [(N, 4)], may_be_empty=False
    ),
    Sample(
        "put",
        lambda m, x, y: x.put((ALL, [2, 0]), y),
        [(N, 3), (2,)],
        reference=lambda t, x, y: _put(t, x, (ALL, [2, 0]), y),
    ),
    *[
        Sample(f"matmul{shapes}", _named("matmul"), shapes)
        for shapes in [
            [(N, 4), (4, 2)],
            [(2, N), (N, 3)],
            [(N,), (N,)],
            [(N, 2), (2,)],
            [(2,), (N, 2, 3)],
            [(N, 2, 3), (3, 2)],
            [(N, 1, 2, 3), (2, 3, 1)],
            [(2, 14), (14, N)],
        ]
    ],
    Sample("dot", _named("dot"), [(N,), (N,)]),
    Sample("outer", _named("outer"), [(N,), (2,)]),
    _einsum("ij,jk->ki", (N, 2), (2, 4)),
    _einsum("bii->b", (N, 2, 2)),
    _einsum("...ij,...j", (N, 2, 4), (1, 4)),
    _einsum("ij,kl,jk->il", (N, 2), (4, 3), (2, 4)),
    Sample("einsum of a list", lambda m, *xs: m.einsum("ij,jk", list(xs)), [(N, 2), (2, 4)]),
    Sample("einsum of a list of one", lambda m, x: m.einsum("...j->...", [x]), [(N, 2)]),
    _einsum("i,ij,j,k->", (N,), (N, 2), (2,), (2,)),
    Sample(
        "solve",
        lambda m, a, b: m.solve(_dominant(m, a), b),
        [(3, 3), (3,)],
        reference=lambda t, a, b: t.linalg.solve(_dominant(t, a), b),
    ),
    Sample(
        "solve(batch)",
        lambda m, a, b: m.solve(_dominant(m, a), b),
        [(N, 2, 2), (2, 4)],
        reference=lambda t, a, b: t.linalg.solve(_dominant(t, a), b),
    ),
]

#: Calls on a Value of shape (2, 3) that must be refused: the call, the error, and its message.
REFUSALS = [
    (lambda x: x + [1, 2], mp.ShapeError, r"add: shapes \(2, 3\) and \(2,\)"),
    (lambda x: x + "1", TypeError, "unsupported operand"),
    (lambda x: x * [[1, 2, 3], [4]], mp.ShapeError, r"data\[1\] has length 1"),
    (lambda x: x @ x, mp.ShapeError, r"matmul: shapes \(2, 3\) and \(2, 3\)"),
    (lambda x: x @ 2, mp.ShapeError, "matmul"),
    (lambda x: x.sum(2), mp.ShapeError, "dim 2 is out of range"),
    (lambda x: x.sum((0, -2)), mp.ShapeError, "twice"),
    (lambda x: x[:0].max(0), mp.ShapeError, "no entries"),
    (lambda x: x - x.max(1), TypeError, r"\.values.*amax"),
    (lambda x: x.min(1) * 2, TypeError, r"\.values.*amax"),
    (lambda x: mp.exp(x.max(1)), TypeError, r"\.values.*amax"),
    (lambda x: x.max((0, 1)), TypeError, "amax"),
    (lambda x: x.softmax(1.5), TypeError, "whole number"),
    (lambda x: x.reshape(4, -1), mp.ShapeError, "does not fit"),
    (lambda x: x.reshape(-1, -1), mp.ShapeError, "does not fit"),
    (lambda x: x.permute(0, 0), mp.ShapeError, "each dimension"),
    (lambda x: x.broadcast_to(3), mp.ShapeError, "does not stretch"),
    (lambda x: x.broadcast_to(10**9, 2, 3), mp.ShapeError, "past the limit"),
    (lambda x: x.split([1, 1], 1), mp.ShapeError, "cannot cut"),
    (lambda x: x[2], IndexError, "out of range"),
    (lambda x: x[[0, -3]], IndexError, "out of range"),
    (lambda x: x[0, [0.5]], IndexError, "whole number"),
    (lambda x: x[2.5], IndexError, "whole number"),
    (lambda x: x[0, 0, 0], IndexError, "too many"),
    (lambda x: x[[True]], mp.ShapeError, "mask of shape"),
    (lambda x: x.gather(1, [0, 1]), mp.ShapeError, "gather"),
    (lambda x: x.put(0, [1, 2]), mp.ShapeError, "broadcast"),
    (lambda x: mp.where(x, 1, 0), TypeError, "mask"),
    (lambda x: x.clamp(), ValueError, "min, max"),
    (lambda x: mp.stack([x, x.T]), mp.ShapeError, "differ"),
    (lambda x: mp.cat([x, x.T]), mp.ShapeError, "do not join"),
    (lambda x: mp.cat([]), mp.ShapeError, "at least one"),
    (lambda x: mp.dot(x, x), mp.ShapeError, "two vectors"),
    (lambda x: mp.einsum("ij,ij", x, x.T), mp.ShapeError, "do not fit"),
    (lambda x: mp.einsum("ij->k", x), ValueError, "must be an input's"),
    (lambda x: mp.solve(x, [1, 2]), mp.ShapeError, "square"),
    (lambda x: mp.solve(x[:, :2] * [1, 0], [1, 2]), ValueError, "singular"),
]
