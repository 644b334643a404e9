"""Training runs that a release stops half way and stores, and that every later one must resume.

`python runs.py FOLDER`, with a release on the path, writes that release's files. Each run leaves
its optimiser, its schedule, its model, and the model as it was three steps later.
"""

import sys

import micrograd_pure as mp
from micrograd_pure import nn, optim

RUNS = {
    "sgd": (lambda p: optim.SGD(p, 0.1, 0.9), lambda o: optim.StepLR(o, 2, 0.5)),
    "adam": (lambda p: optim.Adam(p, 0.1, amsgrad=True), lambda o: optim.LinearLR(o, 0.2, 1.0, 5)),
    "adamw": (lambda p: optim.AdamW(p, 0.1), lambda o: optim.CosineAnnealingLR(o, 4, 0.01)),
    "rmsprop": (lambda p: optim.RMSprop(p, centered=True), lambda o: optim.StepLR(o, 4)),
    "lbfgs": (lambda p: optim.LBFGS(p, 0.1, max_iter=2), lambda o: optim.StepLR(o, 4)),
}


class Model(nn.Module):
    def __init__(self):
        self.parts = {"linear": nn.Linear(2, 3), "extra": [mp.Value(0.5)]}
        self.norm = nn.BatchNorm1d(3)
        self.tied = self.parts["linear"].weight
        self.fast = mp.jit(self.norm)
        self.register_buffer("mask", [True, False, True])

    def forward(self, x):
        y = self.norm(self.parts["linear"](x).tanh()) * self.mask + self.parts["extra"][0]
        return y @ self.tied


def start(name):
    model, (make_optimizer, make_schedule) = Model(), RUNS[name]
    optimizer = make_optimizer(model.parameters())
    return {"model": model, "optimizer": optimizer, "schedule": make_schedule(optimizer)}


def three_steps(model, optimizer, schedule):
    def closure():
        optimizer.zero_grad()
        loss = ((model([[1, 2], [0, -1], [3, 0.5]]) - [1, -1]) ** 2).mean()
        loss.backward()
        return loss

    for _ in range(3):
        optimizer.step(closure)
        schedule.step()


if __name__ == "__main__":
    for name in RUNS:
        run = start(name)
        three_steps(**run)
        for part, thing in run.items():
            mp.save(thing.state_dict(), f"{sys.argv[1]}/{name}.{part}.safetensors")
        three_steps(**run)
        mp.save(run["model"].state_dict(), f"{sys.argv[1]}/{name}.later.safetensors")
