"""One measurement in one process: `python -m tests.benchmarks.workloads WORKLOAD ENGINE`.

It prints JSON: the `figure` (seconds for a step, or bytes), and a `loss` for engines to agree on.
This file runs on MicroPython too, for the workloads that need no peer.
"""

import gc
import json
import math
import random
import sys

from micrograd_pure._portable.standard import clock, sumprod

SCALAR_NETS = {"small": ([3, 4, 4, 1], 4, 0.05), "large": ([2, 16, 16, 1], 100, 0.0005)}


def timed(step, seconds=0.6):
    """The mean time of a step, after three that give the loss. Also the very first one's time."""
    start = clock()
    step()
    first = clock() - start
    loss = [step(), step()][-1]
    count, start = 0, clock()
    while count < 3 or clock() - start < seconds:
        step()
        count += 1
    return {"figure": (clock() - start) / count, "loss": loss, "first": first}


def optimizer_step(optimizer, loss_of, *inputs):
    def step(*given):
        loss = loss_of(*(given or inputs))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        return loss.data

    return step


def value_class(engine):
    if not engine.startswith("micrograd"):
        return __import__("micrograd_pure").Value
    from micrograd.engine import Value

    def tanh(x):
        y = Value(math.tanh(x.data), (x,), "tanh")

        def backward():
            x.grad += (1 - y.data**2) * y.grad

        y._backward = backward
        return y

    Value.tanh = tanh
    return Value


def own_neurons(Value, sizes):
    """The network that a learner writes, from + and * and tanh."""
    layers = [
        [[Value(random.uniform(-1, 1)) for _ in range(n + 1)] for _ in range(m)]
        for n, m in zip(sizes, sizes[1:])
    ]

    def model(x):
        for layer in layers:
            x = [sum((w * xi for w, xi in zip(unit, x)), unit[-1]).tanh() for unit in layer]
        return x[0]

    return model, [p for layer in layers for unit in layer for p in unit]


def scalar_net(size, engine):
    sizes, samples, lr = SCALAR_NETS[size]
    xs = [[random.uniform(-2, 2) for _ in range(sizes[0])] for _ in range(samples)]
    ys = [1.0 if x[0] * x[1] > 0 else -1.0 for x in xs]
    if engine in ("torch", "autograd"):
        from . import peers

        return timed(getattr(peers, engine + "_net")(sizes, xs, ys, lr))
    if engine in ("mlp", "jit", "jit+sgd", "jit step"):
        import micrograd_pure as mp

        model = mp.nn.MLP(sizes[0], sizes[1:])
        params = model.parameters()
    else:
        model, params = own_neurons(value_class(engine), sizes)

    def loss_of(xs, ys):
        return sum((model(x) - y) ** 2 for x, y in zip(xs, ys))

    if engine == "jit step":
        step = mp.jit(optimizer_step(mp.optim.SGD(params, lr=lr), loss_of))
        return timed(lambda: step(xs, ys))
    loss_of = mp.jit(loss_of) if engine.startswith("jit") else loss_of
    if engine == "jit+sgd":
        return timed(optimizer_step(mp.optim.SGD(params, lr=lr), loss_of, xs, ys))

    def step():
        loss = loss_of(xs, ys)
        for p in params:
            p.grad = 0.0
        loss.backward()
        for p in params:
            p.data += -lr * p.grad
        return loss.data

    result = timed(step)
    if engine == "micrograd" and hasattr(gc, "callbacks"):
        result["collecting"] = collecting_share(step)
    return result


def collecting_share(step):
    """The share of the time that the garbage collector takes."""
    marks = []
    gc.callbacks.append(lambda phase, info: marks.append(clock()))
    start = clock()
    timed(step)
    total = clock() - start
    gc.callbacks.pop()
    return (sum(marks[1::2]) - sum(marks[::2])) / total


def classifier(shape, engine):
    sizes = [int(size) for size in shape.split("-")]
    batch = [[random.random() for _ in range(sizes[1])] for _ in range(sizes[0])]
    classes = [random.randrange(sizes[3]) for _ in batch]
    state = []
    for n, m in zip(sizes[1:], sizes[2:]):
        state += [[[random.uniform(-1, 1) / n**0.5 for _ in range(n)] for _ in range(m)], [0.0] * m]
    if engine == "hand":
        from .baselines import Dense, classifier_step

        layers = Dense(*state[:2]), Dense(*state[2:])
        return timed(lambda: classifier_step(layers[0], layers[1], batch, classes, 0.1))
    if engine in ("torch", "autograd"):
        from . import peers

        return timed(getattr(peers, engine + "_classifier")(state, batch, classes, 0.1))
    import micrograd_pure as mp

    nn, F = mp.nn, mp.nn.functional
    model = nn.Sequential(nn.Linear(*sizes[1:3]), nn.Tanh(), nn.Linear(*sizes[2:]))
    model.load_state_dict(dict(zip(model.state_dict(), state)))
    optimizer = mp.optim.SGD(model.parameters(), lr=0.1)

    def loss_of(batch, classes):
        return F.cross_entropy(model(batch), classes)

    loss_of = mp.jit(loss_of) if engine == "jit" else loss_of
    return timed(optimizer_step(optimizer, loss_of, batch, classes))


def gpt(steps, engine):
    """Made-up words with the lengths of first names: 2 to 15 letters, and 6 on average."""
    sys.path.append(__file__.rpartition("tests")[0] + "docs/examples")
    import gpt

    from .baselines import gpt_training

    lengths = [min(max(round(random.lognormvariate(1.79, 0.24)), 2), 15) for _ in range(int(steps))]
    documents = [[26] + [random.randrange(26) for _ in range(n)] + [26] for n in lengths]
    model = gpt.GPT(27)
    weights = {name: data.tolist() for name, data in model.state_dict().items()}
    start = clock()
    if engine == "hand":
        losses = list(gpt_training(weights, documents, len(documents)))
    else:
        losses = list(gpt.training(model, documents, len(documents), compiled=engine == "jit"))
    return {"figure": (clock() - start) / len(losses), "loss": losses[-1]}


def node_memory(count, engine):
    import tracemalloc

    Value = value_class(engine)
    y, factor = Value(1.0), Value(1.0001)
    tracemalloc.start()
    for _ in range(int(count)):
        y = y * factor
    return {"figure": tracemalloc.get_traced_memory()[0] / int(count), "loss": y.data}


def other(model, engine):
    from .untuned import MODELS

    return timed(MODELS[model](engine == "jit"))


def floor():
    """The time of one multiply-add, in dot products of 128 entries."""
    rows = [[random.random() for _ in range(128)] for _ in range(64)]

    def products():
        return [[sumprod(a, b) for b in rows] for a in rows] and 0

    return timed(products, 0.2)["figure"] / (64 * 64 * 128)


def counted(variant, engine):
    """A job of `layers.py` or `large.py`, at its own sizes or at others, as in `lstm-4-48-20`."""
    from . import large, layers

    name, sizes = variant.split("-")[0], variant.split("-")[1:]
    job = getattr(layers, name, None) or getattr(large, name)
    step, count = job(engine, *map(int, sizes))
    if engine == "floor":
        return {"figure": count * floor(), "loss": None}
    result = timed(step)
    return dict(result, loss=result["loss"] if count and hasattr(layers, name) else None)


def loading(_, engine):
    """Building MiniLM and loading it: the seconds, and the peak memory as a share of the file."""
    import tracemalloc

    from .large import MINILM, example

    size = (MINILM / "model.safetensors").stat().st_size
    if engine == "file":
        return {"figure": size, "loss": None}
    start = clock()
    example("search").load(MINILM)
    first = clock() - start
    tracemalloc.start()
    example("search").load(MINILM)
    return {"figure": tracemalloc.get_traced_memory()[1], "loss": None, "first": first}


def main():
    kind, _, variant = sys.argv[1].partition(":")
    workloads = {
        "net": scalar_net,
        "classifier": classifier,
        "gpt": gpt,
        "memory": node_memory,
        "other": other,
        "layers": counted,
        "large": counted,
        "memory of loading": loading,
    }
    random.seed(0)
    print(json.dumps(workloads[kind](variant, sys.argv[2])))


if __name__ == "__main__":
    main()
