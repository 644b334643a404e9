"""Training steps of ordinary layers, each with the multiply-adds that it needs.

A product costs as many again for the gradient of each operand that needs one. The first layer's
input needs none. Each function returns the step and that count.
"""

import itertools
import random

import micrograd_pure as mp
from micrograd_pure import nn, optim
from micrograd_pure.nn import functional as F


def _training(model, optimizer, loss_of, batches, engine):
    """The batches take turns, so that the model cannot learn one by heart and lose its gradient."""

    def step(x, y):
        loss = loss_of(x, y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        return loss.data

    step, turns = mp.jit(step) if engine == "jit" else step, itertools.cycle(batches)
    return lambda: step(*next(turns))


def _classifying(model, optimizer, shape, engine):
    batches = [(mp.rand(shape), [random.randrange(10) for _ in range(shape[0])]) for _ in range(50)]
    return _training(model, optimizer, lambda x, y: F.cross_entropy(model(x), y), batches, engine)


def _regressing(model, forward, shape, out, engine):
    batches = [(mp.randn(shape), mp.randn(out)) for _ in range(5)]
    optimizer = optim.SGD(model.parameters(), lr=0.01)
    return _training(model, optimizer, lambda x, y: F.mse_loss(forward(x), y), batches, engine)


def lenet(engine, batch=8):
    model = nn.Sequential(
        *[nn.Conv2d(1, 6, 5, padding=2), nn.ReLU(), nn.MaxPool2d(2)],
        *[nn.Conv2d(6, 16, 5), nn.ReLU(), nn.MaxPool2d(2), nn.Flatten()],
        *[nn.Linear(400, 120), nn.ReLU(), nn.Linear(120, 84), nn.ReLU(), nn.Linear(84, 10)],
    )
    step = _classifying(model, optim.Adam(model.parameters()), (batch, 1, 28, 28), engine)
    return step, batch * (2 * 784 * 6 * 25 + 3 * (100 * 16 * 150 + 400 * 120 + 120 * 84 + 840))


def convolutions(engine, batch=8, channels=8, side=16):
    c, shape = channels, (batch, channels, side, side)
    model = nn.Sequential(
        *[nn.Conv2d(c, c, 3, padding=1), nn.BatchNorm2d(c), nn.ReLU()],
        *[nn.Conv2d(c, c, 3, padding=1, groups=c), nn.BatchNorm2d(c), nn.ReLU()],
    )
    return _regressing(model, model, shape, shape, engine), batch * side**2 * 9 * c * (2 * c + 3)


def lstm(engine, batch=8, width=32, steps=30):
    model, shape = nn.LSTM(width, width), (steps, batch, width)
    step = _regressing(model, lambda x: model(x)[0], shape, shape, engine)
    return step, steps * batch * 4 * width**2 * 5


def transformer(engine, batch=4, width=32, tokens=24):
    model = nn.TransformerEncoderLayer(width, 4, 4 * width, 0.0, batch_first=True)
    shape, each = (batch, tokens, width), (3 * 12 - 3) * width**2 + 3 * 2 * tokens * width
    return _regressing(model, model, shape, shape, engine), batch * tokens * each


def one_sample(engine, inputs=784, width=64):
    model = nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, 10))
    step = _classifying(model, optim.SGD(model.parameters(), lr=0.001), (1, inputs), engine)
    return step, 2 * inputs * width + 3 * width * 10


def embedding(engine, rows=20_000, width=32):
    model = nn.Embedding(200 if engine == "200 rows" else rows, width)
    batches = [(mp.randint(len(model.weight), (32,)), mp.randn(32, width)) for _ in range(50)]
    optimizer = optim.SGD(model.parameters(), lr=0.01)
    return _training(model, optimizer, lambda x, y: F.mse_loss(model(x), y), batches, engine), 0
