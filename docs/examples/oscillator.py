"""Solve u'' + u' / 2 + 4 u = 0, with u(0) = 1 and u'(0) = 0, by training a network to obey it."""

import math
import random
import sys
from pathlib import Path

sys.path.append(str(Path(sys.argv[0]).parent / "../.."))  # finds the package in a clone

import micrograd_pure as mp
from micrograd_pure import nn, optim

END = 4.0

random.seed(0)
net = nn.Sequential(nn.Linear(1, 12), nn.Tanh(), nn.Linear(12, 1))
optimizer = optim.LBFGS(net.parameters(), history_size=30, line_search_fn="strong_wolfe")
times = mp.linspace(0, END, 32).reshape(-1, 1)


def u(t):
    return 1 + mp.tanh(t) ** 2 * net(t - END / 2)  # this form meets both starting conditions


def slope(f):
    """The derivative of `f`, whose entries each depend on one entry of `t` alone."""
    return mp.grad(lambda t: f(t).sum())


@mp.jit
def violation():
    return ((slope(slope(u))(times) + slope(u)(times) / 2 + 4 * u(times)) ** 2).mean()


def closure():
    optimizer.zero_grad()
    loss = violation()
    loss.backward()
    return loss


for step in range(1, 16):
    loss = optimizer.step(closure)
    if step % 3 == 0:
        print(f"step {step:2d}  mean squared violation {loss:.2e}")

t, rate = mp.linspace(0, END, 41).reshape(-1, 1), math.sqrt(4 - 1 / 16)
exact = mp.exp(-t / 4) * (mp.cos(rate * t) + mp.sin(rate * t) / (4 * rate))
print(mp.plot.lines({"exact": exact, "network": u(t)}, x=t, dots=["network"], xlabel="t"))
print(f"largest error {abs(u(t) - exact).max():.1e}")
