"""Models that no kernel was tuned to. Each function returns a step, eager or compiled."""

import micrograd_pure as mp
from micrograd_pure import nn
from micrograd_pure.nn import functional as F

from .workloads import optimizer_step


def _training(model, loss_of, x, compiled):
    loss_of = mp.jit(loss_of) if compiled else loss_of
    return optimizer_step(mp.optim.Adam(model.parameters()), loss_of, x)


def cnn(compiled):
    model = nn.Sequential(
        nn.Conv2d(1, 8, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2), nn.Flatten(), nn.Linear(128, 10)
    )
    return _training(
        model, lambda x: F.cross_entropy(model(x), range(8)), mp.rand(8, 1, 8, 8), compiled
    )


def lstm(compiled):
    model = nn.LSTM(4, 12)
    return _training(model, lambda x: (model(x)[0] ** 2).mean(), mp.randn(20, 2, 4), compiled)


def hessian(compiled):
    second = mp.hessian(lambda x: (100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2).sum())
    second, x = mp.jit(second) if compiled else second, mp.randn(12)
    return lambda: second(x).sum()


def inference(compiled):
    model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3), nn.Softmax())
    predict, x = mp.no_grad(mp.jit(model) if compiled else model), mp.randn(8).tolist()
    return lambda: predict(x).tolist()[0]


MODELS = {"cnn": cnn, "lstm": lstm, "hessian": hessian, "inference": inference}
