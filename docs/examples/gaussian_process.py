"""Fit a Gaussian process to a noisy sine, by its marginal likelihood."""

import math
import random
import sys
from pathlib import Path

sys.path.append(str(Path(sys.argv[0]).parent / "../.."))  # for use in a clone

import micrograd_pure as mp
from micrograd_pure import linalg, optim

N = 30

random.seed(0)
grid = mp.linspace(0, 12, 121)
seen = random.sample([*range(46), *range(85, 121)], N)  # leaves a gap
x = grid[seen]
y = mp.array([[math.sin(point) + random.gauss(0, 0.2)] for point in x])

logs = mp.Value([0.0, 0.0, 0.0])  # of the length scale, signal size and noise
optimizer = optim.LBFGS([logs], max_iter=5, line_search_fn="strong_wolfe")


def kernel(a, b, length, signal):
    """The covariance of the curve at each point of `a` with each of `b`."""
    distance = (a[:, None] - b) / length
    return signal**2 * mp.exp(-(distance**2) / 2)


def factorise(length, signal, noise):
    """The Cholesky factor C of the covariance of y, and the z with C z = y."""
    covariance = kernel(x, x, length, signal) + noise**2 * mp.eye(N)
    factor = linalg.cholesky(covariance)
    return factor, linalg.solve_triangular(factor, y, upper=False)


def negative_log_likelihood():
    factor, z = factorise(*logs.exp())
    log_det = 2 * factor.diagonal().log().sum()
    return ((z**2).sum() + log_det + N * math.log(2 * math.pi)) / 2


def closure():
    optimizer.zero_grad()
    loss = negative_log_likelihood()
    loss.backward()
    return loss


print("   loss  length  signal   noise")
for step in range(4):
    if step > 0:  # the first row is the starting guess
        optimizer.step(closure)
    loss = negative_log_likelihood()
    length, signal, noise = logs.data.exp()
    print(f"{loss:7.3f} {length:7.3f} {signal:7.3f} {noise:7.3f}")

factor, z = factorise(length, signal, noise)
c = kernel(x, grid, length, signal)  # one column for each point of the grid
v = linalg.solve_triangular(factor, c, upper=False)
mean, deviation = (v * z).sum(0), mp.sqrt(signal**2 - (v**2).sum(0))

samples = dict(zip(seen, y[:, 0]))
curves = {
    "mean": mean,
    "+2 sd": mean + 2 * deviation,
    "-2 sd": mean - 2 * deviation,
    "data": [samples.get(i, math.nan) for i in range(len(grid))],  # nan: no dot
}
print(mp.plot.lines(curves, x=grid, dots=["data"], xlabel="x"))
print(f"average distance from the sine {abs(mean - mp.sin(grid)).mean():.2f}")
