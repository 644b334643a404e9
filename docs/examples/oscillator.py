"""Solve u'' + u' / 2 + 4 u = 0, with u(0) = 1 and u'(0) = 0, by training a network to obey it."""

import argparse
import math
import random

import common  # noqa: F401 (finds the package in a clone)

import micrograd_pure as mp
from micrograd_pure import nn, optim

END = 4.0


def exact(t):
    rate = math.sqrt(4 - 1 / 16)
    return mp.exp(-t / 4) * (mp.cos(rate * t) + mp.sin(rate * t) / (4 * rate))


def slope(f):
    """The derivative of `f`, whose entries each depend on one entry of `t` alone."""
    return mp.grad(lambda t: f(t).sum())


def solve(steps):
    """Train, and return the solution as a function of a column of times."""
    net = nn.Sequential(nn.Linear(1, 12), nn.Tanh(), nn.Linear(12, 1))
    times = mp.linspace(0, END, 32).reshape(-1, 1)

    def u(t):
        return 1 + mp.tanh(t) ** 2 * net(t - END / 2)  # this form meets both starting conditions

    @mp.jit
    def violation():
        return ((slope(slope(u))(times) + slope(u)(times) / 2 + 4 * u(times)) ** 2).mean()

    def closure():
        optimizer.zero_grad()
        loss = violation()
        loss.backward()
        return loss

    optimizer = optim.LBFGS(net.parameters(), history_size=30, line_search_fn="strong_wolfe")
    for step in range(1, steps + 1):
        print(f"step {step:2d}  mean squared violation {optimizer.step(closure):.2e}")
    return u


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=15)
    random.seed(0)
    u = solve(parser.parse_args(arguments).steps)
    times = mp.linspace(0, END, 101).reshape(-1, 1)
    print(f"largest error {abs(u(times) - exact(times)).max():.1e}")
    return u


if __name__ == "__main__":
    main()
