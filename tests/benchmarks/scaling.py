"""Time and memory of every op, layer, optimiser and transform, at one size and at ten times it."""

import tempfile
import timeit
import tracemalloc
from pathlib import Path

import micrograd_pure as mp

from ..layer_table import FUNCTIONS, LAYERS, OPTIMIZERS, tensors_in
from ..op_table import SAMPLES, N

SIZE = 100


def _both_ways(function, inputs):
    values = [mp.Value(x) for x in inputs]

    def run():
        result = tensors_in(function(*values))[0]
        result.backward()

    return run


def _layer_job(sample, n):
    layer = sample.make(mp.nn)
    return _both_ways(lambda *xs: sample.call(layer, *xs), sample.inputs(0, n))


def _optimizer_job(name, settings, n):
    p, start = mp.Value(mp.zeros(n, 8)), mp.randn(n, 8)

    def closure():
        p.grad = p.data**3
        return (p.data**4).sum() / 4

    def run():
        p.data = start
        getattr(mp.optim, name)([p], **settings).step(closure)

    return run


def _long_trace(n):
    def f(x):
        return sum((x * k).tanh() for k in range(200 * n // 3))

    return lambda: mp.jit(f)(mp.Value(0.1)).backward()


def _transform_jobs(path):
    def f(x):
        return (x.tanh() * x.cumsum(0)).sum()

    return {
        "grad": mp.grad(f),
        "jvp": lambda x: mp.jvp(f, (x,), (x,)),
        "vjp": lambda x: mp.vjp(mp.sin, x)[1](x),
        "jacobian, backward": mp.jacobian(lambda x: x.tanh().sum(0)),
        "jacobian, forward": lambda x: mp.jacobian(lambda w: (x * w).tanh())(x[0]),
        "hessian": lambda x: mp.hessian(lambda w: f(x * w))(x[0]),
        "export": lambda x: mp.export(lambda w: (x * w).tanh(), 1.0),
        "draw_dot": lambda x: mp.draw_dot(mp.stack([mp.Value(1.0).exp() for _ in x[::2]])).svg(),
        "save": lambda x: mp.save({"x": x}, path),
        "save and load": lambda x: (mp.save({"x": x}, path), mp.load(path)),
    }


def jobs(path):
    """`(name, a function from a size to the work at that size)` pairs."""
    for s in SAMPLES + FUNCTIONS:
        if any(N in shape for shape in s.shapes):
            yield s.name, lambda n, s=s: _both_ways(s, s.inputs(0, n))
    for s in LAYERS:
        if any(N in shape for shape in s.shapes):
            yield s.name[:50], lambda n, s=s: _layer_job(s, n)
    for pair in OPTIMIZERS:
        yield f"{pair[0]}({', '.join(pair[1])})", lambda n, pair=pair: _optimizer_job(*pair, n)
    yield "jit, first call of 200 ops for each unit of size", _long_trace
    for name, job in _transform_jobs(path).items():
        yield name, lambda n, job=job: (lambda x: lambda: job(x))(mp.randn(n, 4))


def _cost(run):
    seconds = min(timeit.repeat(run, number=1, repeat=4))
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def report(show_all):
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, make in jobs(Path(folder) / "weights"):
            small, large = _cost(make(SIZE)), _cost(make(10 * SIZE))
            rows.append((large[0] / small[0], large[1] / small[1], large[0], name))
    print(f"\n{len(rows)} jobs, forward and backward, at size {SIZE} and at ten times that")
    for title, column in [("time grew most", 0), ("memory grew most", 1), ("slowest", 2)]:
        print(f"\n  time  memory  at {10 * SIZE}    ({title})")
        for time, memory, seconds, name in sorted(rows, key=lambda row: -row[column])[
            : None if show_all else 6
        ]:
            print(f"{time:5.1f}x  {memory:5.1f}x  {1000 * seconds:6.1f} ms  {name}")


def long_run(steps=10_000):
    """Print the memory in use early and late in a long training."""
    model = mp.nn.Sequential(mp.nn.Linear(2, 4), mp.nn.BatchNorm1d(4), mp.nn.Linear(4, 2))
    optimizer, sizes = mp.optim.Adam(model.parameters()), []
    tracemalloc.start()
    for step in range(1, steps + 1):
        optimizer.zero_grad()
        mp.nn.functional.cross_entropy(model(mp.randn(3, 2)), [0, 1, 1]).backward()
        optimizer.step()
        if step in (steps // 10, steps):
            sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    print(f"\nmemory after {steps} steps is {sizes[1] / sizes[0]:.2f}x that after {steps // 10}")
