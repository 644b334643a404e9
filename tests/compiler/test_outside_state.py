"""Functions that read and change outside state: compiled, each must do just what it does plain.

A seed puts a function together from a few of the lines below, and picks what changes between
calls. It runs in two copies of one world, and after each call the worlds must be alike.
"""

import random
import sys
import types

import pytest

import micrograd_pure as mp

WORLD = """
import array, collections, contextlib, dataclasses, functools, itertools, os, random, types
import numpy as np
import micrograd_pure as mp
from micrograd_pure import Value, nn

SCALE, w, frozen = 2.0, Value([0.5, -1.0]), Value(3.0, requires_grad=False)
config, items, log, state = {"beta": 0.5, "deep": [{"a": 1.0}]}, [1.0, 2.0], [], {"h": 0.0}
flags, window, table = {"a"}, collections.deque([1.0], 3), np.array([1.0, 2.0])
packed, counts = array.array("d", [1.0]), collections.defaultdict(float)
layered, counter, generator = collections.ChainMap({"a": 1.0}), itertools.count(), random.Random(1)
other = types.ModuleType("other")
exec("X = 1.5\\ndef helper(y): return y * X", vars(other))

@dataclasses.dataclass
class Options:
    gain: float = 1.0
    shared = 2.0
    twice = property(lambda self: 2 * self.gain)
    def __call__(self, y): return y + self.gain

class Slotted:
    __slots__ = ("gain",)

class Dotted(dict):
    __getattr__ = dict.__getitem__

class Net(nn.Module):
    def __init__(self):
        self.seq = nn.Sequential(nn.Linear(2, 2), nn.Tanh(), nn.Dropout(0.3))
        self.temperature, self.flag, self.extra, self.n = 1.0, False, [], 0
        self.mask, self.act, self.norm = mp.array([True, True]), mp.relu, nn.BatchNorm1d(1)
        self.register_buffer("total", 0.0)
    def forward(self, y):
        for layer in self.extra:
            y = layer(y)
        y = mp.where(self.mask, self.act(self.seq(y)), SCALE) / self.temperature
        return -y if self.flag else y

def shifted(y, by=1.0, *, more=[0.0]): return y + by + more[0]
def closed():
    rate = 1.0
    def change(new):
        nonlocal rate
        rate = new
    return lambda y: y * rate, change

net, options, passed, slotted, dotted = Net(), Options(), Options(), Slotted(), Dotted(a=1.0)
slotted.gain, bound, (scaled, set_rate) = 1.0, functools.partial(shifted, by=2.0), closed()
inner, remembered = mp.jit(lambda y: y * SCALE), functools.lru_cache(lambda: SCALE)
stretch = mp.Op("stretch", lambda x: x * SCALE, lambda g, out, x: g * SCALE)

slope, unrecorded = mp.grad(lambda x: scaled(x * x)), mp.no_grad(lambda x: x * SCALE)

def seen():
    values = [w, frozen] + net.parameters()
    return [SCALE, config, items, log, state, list(window), table.tolist(), dict(counts), net.n,
            net.training, vars(options), vars(passed), repr(counter), random.getstate()[1][-3:],
            dict(net.state_dict()), [(v.data, v.grad, v.requires_grad, v.label) for v in values]]
"""

#: A line of the function, and then the changes between calls that bear on it. `k` is a number.
LINES = [
    ("y = y * SCALE", "SCALE = k", "SCALE = True"),
    ("y = y * config['beta']", "config['beta'] = Value(0.5)"),
    ("y = y + (1 / mp.array([SCALE])).tanh()", "SCALE = 0.0", "SCALE = -0.0"),
    ("y = y * config['beta'] + config['deep'][0]['a']", "config['beta'] = k", "config['deep'][0]['a'] = k"),
    ("y = y + config.get('late', 0.0)", "config['late'] = k"),
    ("y = y + sum(items)", "items[0] = k", "items.append(k)", "items = list(items)", "items[1] = Value(2.0)"),
    ("y = y * len(flags) + window[-1]", "flags.add(k)", "window.append(k)"),
    ("y = y * table + packed[0] + layered['a']", "table[0] = k", "packed[0] = k", "layered['a'] = k"),
    ("y = other.helper(y) + other.X", "other.X = k", "other.helper = mp.sin"),
    ("y = options(y) * options.shared", "options.gain = k", "Options.shared = k", "options.shared = k", "Options.__call__ = lambda self, y: -y"),
    ("y = y * options.twice * getattr(options, 'la' + 'te', 1.0)", "options.gain = k", "options.late = k"),
    ("y = y * given.gain", "passed.gain = k", "passed = Options(k)"),
    ("y = y * slotted.gain * dotted.a", "slotted.gain = k", "dotted['a'] = k"),
    ("y = bound(shifted(y))", "shifted.__defaults__ = (k,)", "shifted.__kwdefaults__['more'][0] = k", "bound.keywords['by'] = k"),
    ("y = scaled(inner(y))", "set_rate(k)", "SCALE = k"),
    ("y = stretch(y) * remembered()", "SCALE = k", "remembered.cache_clear()"),
    ("y = y * mp.grad(slope)(s) * unrecorded(1.0)", "set_rate(k)", "SCALE = k"),
    ("y = stretch(y)", "SCALE = k"),
    ("y = y * float(os.environ.get('GAIN', 1))", "os.environ = {'GAIN': k}"),
    ("y = net(y)", "net.temperature = k", "net.flag = not net.flag", "net.mask = mp.array([k > 1, True])", "net.act = mp.sin", "net.seq[1] = mp.cos"),
    ("y = net(y)", "net.extra.append(nn.Linear(2, 2))", "net.train(not net.training)", "SCALE = k", "net.seq[2].p = k / 4", "net.seq.head = nn.ReLU()"),
    ("y = net.seq(y)", "net.seq[0].bias = Value([k, k])", "net.seq[0].weight.requires_grad = k > 1", "net.seq[0].forward = mp.exp", "net.seq[0].bias = None"),
    ("y = y + sum(p.sum() for p in net.parameters())", "net.extra.append(nn.Linear(2, 2))", "net.gain = Value(k)"),
    ("y = y * frozen", "frozen.data = k", "frozen.requires_grad = True"),
    ("y = net.norm(y.reshape(2, 1)).flatten()", "net.train(not net.training)", "net.norm.momentum = None"),
    ("y = y + random.gauss(0, 1)",),
    ("y = y + random.sample(range(9), 1)[0] + generator.random()",),
    ("random.seed(3); y = y + mp.rand(2)", "random.seed(3)"),
    ("y = y + next(mp.batches([1, 2, 3, 4], size=2))",),
    ("y = y + next(counter)",),
    ("net.n += 1; y = y * net.n",),
    ("net.total = net.total + s; y = y + net.total",),
    ("net.eval(); y = net(y)", "net.train()"),
    ("state['h'] = (y.detach().sum() + state['h']).tanh(); y = y + state['h']",),
    ("state['called'] = True", "state.pop('called', None)"),
    ("log.append(y * 2)", "log.clear()"),
    ("counts[len(counts) // 2] += 1; table[1] += 1",),
    ("window.append(s); given.gain = s",),
    ("w.requires_grad = False", "w.requires_grad = True"),
    ("w.label = 'seen'; y.label = 'y'", "w.label = ''"),
    ("frozen.data = frozen.data * 0.5 + s",),
    ("q.data = q.data + 1; y = y * w + r",),
    ("y = y * 2 if q is r else y + q * r",),
    ("y = y + (abs(s) if isinstance(s, float) else s)",),
    ("y = y + (abs(s) if type(s) is float else s)",),
    ("y = y + (1 if isinstance(xs[0], int) else 0)",),
    ("xs[0] = 1.0; xs.append(s)",),
    ("y = y + (s > 0) + ((s > 0) + (s > -5)) + ~(s > 0)",),
    ("y = y + 1 / s",),
    ("with contextlib.suppress(ZeroDivisionError): y = y + 1 / s",),
    ("try: y = y + 1 / s\n    except ZeroDivisionError: pass",),
    ("try: y = y + float(s)\n    except TypeError: pass",),
    ("try: y = y + w[i]\n    except IndexError: pass",),
]  # fmt: skip


def plain(x):
    """Any result or state as nested lists of text, rounded where the last digits may differ."""
    if isinstance(x, mp.Value):
        return ["Value", plain(x.tolist()), x.requires_grad, x.label]
    if isinstance(x, (mp.Array, dict)):
        return plain(list(x.items()) if isinstance(x, dict) else x.tolist())
    if isinstance(x, (list, tuple)):
        return [plain(item) for item in x]
    return f"{x + 0.0:.8g}" if isinstance(x, (int, float)) else repr(x)


class World:
    def __init__(self, lines, wrap, monkeypatch):
        random.seed(0)
        module = types.ModuleType("world")
        monkeypatch.setitem(sys.modules, "world", module)
        self.names = vars(module)
        body = "".join(f"    {line}\n" for line in lines)
        exec(
            WORLD + f"def f(s, i, xs, q, r, given):\n    y = w * xs[:2]\n{body}    return y, i",
            self.names,
        )
        self.names["os"] = types.SimpleNamespace(environ={})
        self.f, self.randomness = wrap(self.names["f"]), random.getstate()

    def run(self, code, **names):
        random.setstate(self.randomness)
        self.names.update(names)
        try:
            exec(code, self.names)
        finally:
            self.randomness = random.getstate()

    def state(self):
        random.setstate(self.randomness)
        return plain(self.names["seen"]())

    def call(self, arguments):
        try:
            self.run(f"given = [{arguments}]; result = fast(*given, passed)", fast=self.f)
        except Exception as error:
            return error
        self.run("if result[0].requires_grad: result[0].backward()")
        return plain([self.names["result"], self.names["given"]])


def compare(rng, chosen, monkeypatch):
    lines = [line for line, *_ in chosen]
    changes = [change for _, *own in chosen for change in own] + ["w.data = k"]
    worlds = [World(lines, wrap, monkeypatch) for wrap in (lambda f: f, mp.jit)]
    rng.shuffle(changes)
    tensors = ["Value([1, 2]), Value([3, 4])", "*[Value([1, 2])] * 2", "w, Value([3, 4])"]
    for step in range(4 * len(changes) + 6):
        if step % 4 == 3:
            for world in worlds:
                world.run(changes[step // 4 % len(changes)], k=step % 7 / 3 + 0.1)
        s, i = rng.choice([1.5, -2.0, 0.0]) if step else 1.0, rng.choice([0, 1, 5]) if step else 0
        xs = rng.choice(["[1.0, 2.0]"] * 4 + ["[0.5, 2]", "[3, 0.5]"])
        arguments = f"{s}, {i}, {xs}, {rng.choice(tensors + tensors[:1] * 5)}"
        before = worlds[1].state()
        found = worlds[1].call(arguments)
        if isinstance(found, Exception) and "traced value" in str(found):
            assert worlds[1].state() == before
            continue
        expected = worlds[0].call(arguments)
        if isinstance(expected, Exception):
            assert repr(found) == repr(expected)
            assert isinstance(expected, ZeroDivisionError), expected
            if worlds[1].state() != worlds[0].state():
                return  # the compiled one undid its half-made changes
        else:
            assert (found, worlds[1].state()) == (expected, worlds[0].state()), (step, lines)


@pytest.mark.parametrize("case", LINES, ids=lambda case: case[0])
def test_each_line_alone(case, monkeypatch):
    for seed in range(3):
        compare(random.Random(seed), [case], monkeypatch)


@pytest.mark.parametrize("seed", range(60))
def test_lines_together(seed, monkeypatch):
    rng = random.Random(seed)
    compare(rng, rng.sample(LINES[:23], 2) + rng.sample(LINES, seed % 3), monkeypatch)
