"""Use every part of the library. This runs on each runtime, in a folder that holds a copy."""

import math
import random
import sys

import micrograd_pure as mp
import micrograd_pure.nn.functional as F
from micrograd_pure import backprop, nn, optim


def check(what, found, expected, tolerance=1e-10):
    found, expected = (x.data if isinstance(x, mp.Value) else x for x in (found, expected))
    if not mp.max(mp.abs(mp.sub(found, expected))) <= tolerance:
        raise AssertionError(f"{what}: {found} is not {expected}")


def refused(error, call):
    try:
        call()
    except error:
        return
    raise AssertionError("it was not refused")


def engine():
    x = mp.Value(3.0)
    (2.0 * x**2 + 1 / x - (1 - x)).backward()
    check("operators", x.grad, 13 - 1 / 9)
    edges = [
        mp.exp(1000),
        mp.log(0),
        mp.Value(0.0).__rtruediv__(1).data,
        mp.pow(1e200, 2),
        mp.pow(0, -1),
    ]
    check("inf", mp.array(edges).eq([math.inf, -math.inf, math.inf, math.inf, math.inf]), 1)
    check("nan", [math.isnan(x.item()) for x in (mp.pow([-2], 0.5), mp.sqrt([-1]))], 1)
    table = mp.arange(6).reshape(2, 3)
    check("indexing", table[::-1, [True, False, True]][..., None].flatten(), [3, 5, 0, 2])
    check("slices", table[1, 1::2].put(0, 7), [7])
    check("einsum", mp.einsum("ij,kj", table, table), [[5, 14], [14, 50]])
    check(
        "statistics",
        [table.var(), table.norm(3), table.logsumexp()],
        [3.5, 225 ** (1 / 3), 5.456193316018123],
    )
    check("hessian", mp.hessian(lambda v: v.prod())([2, 3, 4]), [[0, 4, 3], [4, 0, 2], [3, 2, 0]])
    check("the deepest tensor", (mp.ones((1,) * 32) * mp.ones((1,) * 32)).sum(), 1)
    for n in (128, 129):
        check("long rows", mp.ones(2, n) @ mp.ones(n, 2), n)
    refused(mp.ShapeError, lambda: mp.Value([[1], [2, 3]]))
    refused(ArithmeticError, mp.detect_anomaly()(lambda: mp.Value(0.0).log()))


def science():
    a, linalg = mp.tensor([[4.0, 2.0], [2.0, 3.0]]), mp.linalg
    check("cholesky", linalg.cholesky(a), [[2, 0], [1, 2**0.5]])
    check(
        "determinants", [linalg.det(a), linalg.eigh(a)[0].prod(), mp.exp(linalg.slogdet(a)[1])], 8
    )
    check("lstsq", linalg.lstsq(mp.cat([a, a]), [6, 5, 6, 5]).solution, 1)
    refused(ValueError, lambda: linalg.inv(mp.arange(9).view(3, 3) / 10))
    check("gamma", [mp.lgamma(5), mp.digamma(2) - mp.digamma(1)], [math.log(24), 1])
    check("log_ndtr", mp.special.log_ndtr([0, -40]), [-math.log(2), -804.6084420137538])
    check("rounding", mp.round([0.5, 1.5, -2.6]) % 2 + mp.log2([1, 2, 4]).asinh().sinh(), [0, 1, 3])
    check("sorting", a.flatten().topk(2).indices.roll(1), [3, 0])
    check("draws", [mp.randperm(4).sum(), mp.multinomial([0, 1], 1)[0]], [6, 1])
    check("a dict", mp.grad(lambda p: p["a"] * p["b"][0])({"a": 2, "b": (3,)})["b"][0], 2)
    refused(AttributeError, lambda: a.cuda())


class Everything(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(4, 4)
        self.recurrent = [nn.RNN(4, 4), nn.GRU(4, 4), nn.LSTM(4, 2, bidirectional=True)]
        self.attention = nn.MultiheadAttention(4, 2)
        self.encoder = nn.TransformerEncoderLayer(4, 1, 2, 0.0)
        nn.init.kaiming_normal_(self.table.weight)
        self.rest = nn.Sequential(
            nn.LayerNorm(4),
            nn.GELU(),
            nn.Conv1d(3, 4, 3, padding="same"),
            nn.BatchNorm1d(4),
            nn.RMSNorm(4),
            lambda x: x.unsqueeze(1),
            nn.Conv2d(1, 2, 2, padding=1, padding_mode="reflect"),
            nn.BatchNorm2d(2),
            nn.SiLU(),
            nn.ConvTranspose2d(2, 2, 2),
            nn.GroupNorm(1, 2),
            nn.Upsample(size=6, mode="bilinear"),
            nn.AdaptiveAvgPool2d(5),
            nn.AvgPool2d(2, 1),
            nn.MaxPool2d(2),
            nn.Softplus(),
            nn.Dropout(0.05),
            nn.Flatten(),
            nn.Linear(8, 2),
        )

    def forward(self, tokens):
        x = self.encoder(self.table(tokens))
        for layer in self.recurrent:
            x = x + layer(x)[0]
        return self.rest((x + self.attention(x, x, x, is_causal=True)[0]).transpose(0, 1))


def networks():
    model, tokens = Everything(), [[0, 1], [2, 3], [1, 0]]
    fast, optimizer = mp.jit(model), optim.AdamW(model.parameters(), lr=0.03)
    schedule = optim.CosineAnnealingLR(optimizer, 40)
    for step in mp.progress(range(20)):
        loss = F.cross_entropy((fast if step % 2 else model)(tokens), [0, 1])
        optimizer.zero_grad()
        loss.backward()
        optim.clip_grad_norm_(model.parameters(), 5.0)
        optimizer.step()
        schedule.step()
    check("training", loss, 0, 0.2)
    check("jit in eval mode", model.eval()(tokens), fast(tokens))
    mp.save(model.state_dict(), "model.safetensors")
    twin = Everything().eval()
    twin.load_state_dict(mp.load("model.safetensors"))
    check("save and load", twin(tokens), model(tokens), 0)
    mp.save(optimizer.state_dict(), "model.safetensors")
    optimizer.load_state_dict(mp.load("model.safetensors"))
    model.table.lost = set([model.rest, mp.Value(1.0)])
    refused(TypeError, model.parameters)
    del model.table.lost
    model.table.weight = mp.Value(mp.randn(4, 4))
    check("a replaced parameter", fast(tokens), model(tokens))


def compiling():
    """Falling back on the plain function would be right, so check that it does not."""
    if sys.implementation.name == "micropython":
        return
    import dataclasses

    config, layer = dataclasses.make_dataclass("Config", ["gain"])(2.0), nn.Linear(1, 1)
    fast = mp.jit(lambda x: math.sqrt(config.gain) * layer(x))
    for config.gain in (2.0, 2.0, 3.0, 3.0, 3.0):
        y = fast([1.0])
        check("jit follows a change", y, math.sqrt(config.gain) * layer([1.0]))
    check("jit compiles", y._op == "jit", 1)


def optimizers():
    for make in (optim.SGD, optim.RMSprop, optim.LBFGS):
        p = mp.Value([[1.0, -2.0]])
        optimizer = make([p], lr=0.1)

        def closure(p=p):
            p.grad = 0.0
            loss = F.huber_loss(p, [[3, 0]], "sum") + F.binary_cross_entropy(
                p.detach().sigmoid(), [[1, 0]]
            )
            loss.backward()
            return loss

        for _ in range(100):
            optimizer.step(closure)
        check("optimisers", p, [[3, 0]], 0.1)


def files():
    with open("half.safetensors", "wb") as file:
        header = b'{"a":{"dtype":"F16","shape":[1],"data_offsets":[0,2]},'
        header += b'"b":{"dtype":"BF16","shape":[],"data_offsets":[2,4]}}'
        file.write(len(header).to_bytes(8, "little") + header + b"\x00\xbe\xc0\x3f")
    state = mp.load("half.safetensors")
    check("half precision", [state["a"][0], state["b"]], [-1.5, 1.5])
    with open("emoji.safetensors", "wb") as file:
        header = b'{"\\ud83d\\ude00":{"dtype":"BOOL","shape":[],"data_offsets":[0,1]}}'
        file.write(len(header).to_bytes(8, "little") + header + b"\x01")
    mp.save(mp.load("emoji.safetensors"), b"emoji.safetensors")
    check("a name with an emoji", list(mp.load("emoji.safetensors")) == ["😀"], 1)
    drawing = mp.draw_dot(mp.Value([1, 2], label="<重み>").tanh() * 2)
    drawing.save("graph.svg")
    check("drawing", ["&lt;重み&gt;" in drawing.svg(), "\\<重み\\>" in drawing.source], 1)
    for picture in (mp.plot.lines([1, 2], log=True), mp.plot.scatter([[0, 1]], [0], len)):
        check("plots", ["</svg>" in picture.svg(), "+-" in str(picture)], 1)
    steps = list(mp.backward_steps(mp.Value([1, 2], label="x") * 3))
    check("steps", str(steps[0]).endswith("x gets [3 3]."), 1)
    check("summary", "total" in str(nn.summary(nn.Linear(1, 2), [1])), 1)
    refused(ValueError, lambda: mp.load("graph.svg"))


def the_rest():
    def chain(x):
        y = x
        for _ in range(1000):  # more locals than one function may have on a small runtime
            y = (y * 0.5).sin() + x
        return y

    x = mp.Value(0.3)
    mp.jit(chain)(x).backward()
    check("a long trace", x.grad, mp.grad(chain)(0.3))
    for _ in range(5000):
        x = x + 1
    x.backward()
    del x  # freeing it must not recurse
    check("batches", sum([sum(batch) for batch in mp.batches(list(range(5)), size=2)]), 10)
    check("by hand", backprop.forward_pass([[[0.0]]], [1])[0], [0.5])


random.seed(0)
mp.selftest()
for part in (engine, science, networks, compiling, optimizers, files, the_rest):
    part()
print("all of it works")
