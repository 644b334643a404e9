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
UNARY.update(dict.fromkeys(["log2", "log10", "rsqrt"], POSITIVE), acosh=(1.2, 4.0), atanh=UNIT)
UNARY.update(dict.fromkeys(["asinh", "square", "sign", "floor", "ceil", "round"], (-3.0, 3.0)))
UNARY.update(lgamma=(-1.9, -1.1), digamma=(20.0, 40.0))  # where PyTorch has every digit
BINARY = dict.fromkeys(["add", "sub", "mul", "maximum", "minimum", "atan2", "hypot"], (-2.0, 2.0))
BINARY.update(div=POSITIVE, pow=POSITIVE, remainder=(-2.0, 2.0))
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


def _positive(m, a):
    return _dominant(m, a @ a.transpose(-2, -1))


def _projectors(pair):
    """What does not depend on the signs of the eigenvectors."""
    values, vectors = pair
    return vectors[..., None, :] * vectors[..., None, :, :] * values[..., None, None, :]


def _on(name, call, *shapes, **options):
    return Sample(f"{name}{list(shapes)}", call, list(shapes), **options)


def _full(name, call, *shapes, **options):
    return _on(name, call, *shapes, may_be_empty=False, **options)


def _arranging():
    yield _on("view", lambda m, x: x.view(x.size(0), 2, x.dim()).contiguous().clone(), (N, 4))
    yield _on("t", lambda m, x: x.t() * m.t(x.sum(1)), (N, 2))
    yield _on("expand", lambda m, x: x.expand(2, -1, 3), (N, 1))
    yield _on("repeat", lambda m, x: x.repeat(2, 1, 3), (N, 2))
    yield _on("chunk", lambda m, x: x.chunk(3, -1)[2] * m.chunk(x, 2, 1)[0], (N, 5))
    yield _on("unbind", lambda m, x: x.unbind(-1)[1] * m.unbind(x, 1)[2], (N, 3))
    yield _on("roll", lambda m, x: x.roll((1, -4), (0, -1)), (N, 3))
    yield _on("roll(flat)", lambda m, x: m.roll(x, 2), (N, 3))
    yield _on("flip(0, 1)", lambda m, x: x.flip(0, 1) * x.flip(-1), (N, 3))
    for k in (0, 1, -2):
        yield _on(f"tril({k})", _named("tril", k), (N, 3, 4))
        yield _on(f"triu({k})", _named("triu", k), (N, 3))
        yield _on(f"diag({k})", _named("diag", k), (3, N))
        yield _on(f"diag({k})", lambda m, x, k=k: x.diag(k) * x.sum(), (3,))
    yield _on("sort", lambda m, x: x.sort(0, descending=True).values, (N, 3))
    yield _on("argsort", lambda m, x: x * x.argsort(), (N, 4))
    yield _on("topk", lambda m, x: x.topk(2)[0] * m.topk(x, 2, -1, False).indices, (N, 4))
    yield _on("any, all", lambda m, x: x * (x > 0).any(1, True) + (x < 1).all(), (N, 2))
    yield _on("isnan", lambda m, x: x * x.log().isnan() * (1 / x.floor()).isfinite(), (N, 2))
    yield _on("round(decimals)", lambda m, x: x.round(decimals=1) * x + x % 0.7, (N, 2))
    yield _on("//", lambda m, x, y: x * (x.detach() // y.detach()), (N, 2), (2,))
    yield _on("log_ndtr", lambda m, x: m.special.log_ndtr(7 * x), (N, 4))


def _algebra():
    yield _on("bmm", _named("bmm"), (N, 2, 3), (N, 3, 1))
    yield _on("tensordot", _named("tensordot"), (N, 2, 3), (2, 3, 2))
    yield _on("tensordot(0)", _named("tensordot", 0), (N,), (2,))
    yield _on("tensordot(lists)", _named("tensordot", ([0, -1], [2, 0])), (2, N, 3), (3, 1, 2))
    for shape in [(1, 1), (4, 4), (N, 3, 3)]:
        yield _on("inv", lambda m, a: m.linalg.inv(_dominant(m, a)), shape)
        yield _on("det", lambda m, a: m.linalg.det(a), shape)
        yield _on("slogdet", lambda m, a: m.mul(*m.linalg.slogdet(-_dominant(m, a))), shape)
        yield _on("cholesky", lambda m, a: m.linalg.cholesky(_positive(m, a)), shape)
        yield _on("eigh", lambda m, a: _projectors(m.linalg.eigh(_positive(m, a))), shape)
    yield _on(
        "cholesky(upper)", lambda m, a: m.linalg.cholesky(_positive(m, a), upper=True), (3, 3)
    )
    yield _on("eigh(U)", lambda m, a: m.linalg.eigh(a + a.T, "U").eigenvalues, (3, 3))
    for how in [
        dict(upper=True),
        dict(upper=False, left=False),
        dict(upper=False, unitriangular=True),
    ]:
        yield _on(
            f"solve_triangular({how})",
            lambda m, a, b, how=how: m.linalg.solve_triangular(_dominant(m, a), b, **how),
            (3, 3),
            (N, 3, 3),
        )
    for shapes in [[(5, 2), (5,)], [(N, 4, 2), (N, 4, 3)], [(2, 4), (2, 3)], [(2, 2), (2, 1)]]:
        yield _full("lstsq", lambda m, a, b: m.linalg.lstsq(a, b).solution, *shapes)


ALL = slice(None)
SAMPLES = [
    *_elementwise(),
    *_reductions(),
    *_arranging(),
    *_algebra(),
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
    (lambda x: mp.linalg.inv(x.T @ x), ValueError, "singular"),
    (lambda x: mp.linalg.lstsq(x.T * 0 + [1, 2], [1, 2, 3]), ValueError, "singular|rank"),
    (lambda x: mp.linalg.cholesky(-x @ x.T), ValueError, "not positive definite"),
    (lambda x: mp.linalg.det(x), mp.ShapeError, "det needs a square"),
    (lambda x: mp.linalg.eigh(x), mp.ShapeError, "eigh needs a square"),
    (lambda x: mp.linalg.solve_triangular(x @ x.T, x[:, 0], upper=True), mp.ShapeError, "None"),
    (lambda x: mp.multinomial(x - 2, 1), ValueError, "negative"),
    (lambda x: mp.multinomial(x * 0, 1), ValueError, "above 0|all 0|sum"),
    (lambda x: mp.multinomial(x, 4), ValueError, "4 of 3 classes without replacement"),
    (lambda x: x.topk(4), mp.ShapeError, "k=4"),
    (lambda x: x.chunk(0), mp.ShapeError, "0 chunks"),
    (lambda x: x.expand(2, 4), mp.ShapeError, r"expand: shape \(2, 3\) does not stretch"),
    (lambda x: x.expand(-1, 2, 3), mp.ShapeError, "expand"),
    (lambda x: x.round(decimals=400), ValueError, "decimals=400"),
    (lambda x: x.repeat(2), mp.ShapeError, "a count for each"),
    (lambda x: x.repeat(10**6, 10**6), mp.ShapeError, "past the limit"),
    (lambda x: x.roll((1, 1), 0), mp.ShapeError, "shifts"),
    (lambda x: x[0].tril(), mp.ShapeError, "tril needs a matrix"),
    (lambda x: x[None].t(), mp.ShapeError, "transpose"),
    (lambda x: x.bmm(x), mp.ShapeError, "bmm needs"),
    (lambda x: mp.tensordot(x, x, 1), mp.ShapeError, "sizes to sum over differ"),
]
