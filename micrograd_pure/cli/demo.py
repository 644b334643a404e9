"""Train a small classifier on two interleaved moons, and show it in the terminal."""

import math
import random

from .. import nn, optim, plot
from .._portable.chance import gauss
from ..engine.mode import no_grad
from ..making.given import array
from ..nn import functional as F


def moons(count: int, noise: float = 0.12) -> "tuple[list[list[float]], list[int]]":
    """Points near two half circles, and for each the moon that it belongs to."""
    points, classes = [], [i % 2 for i in range(count)]
    for moon in classes:
        angle = random.uniform(0.0, math.pi)
        x, y = math.cos(angle), math.sin(angle)
        x, y = (1.0 - x, 0.5 - y) if moon else (x, y)
        points.append([gauss(x, noise), gauss(y, noise)])
    return points, classes


def run(steps: int, seed: int) -> nn.Module:
    """Train, report, and return the model."""
    random.seed(seed)
    (points, classes), (unseen, truth) = moons(150), moons(150)
    model = nn.Sequential(nn.Linear(2, 16), nn.Tanh(), nn.Linear(16, 2))
    optimizer, inputs = optim.Adam(model.parameters(), lr=0.05), array(points)
    print("Training a 2-16-2 network on 150 points from two moons.\n")
    losses: "list[float]" = []
    for _ in range(steps):
        loss = F.cross_entropy(model(inputs), classes)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.data)
    print(plot.lines(losses, log=True, xlabel="step", ylabel="loss"))
    with no_grad():
        print("\nHeld-out points. The network says 1 wherever there are dots.")
        print(plot.scatter(unseen, truth, lambda point: model(point).argmax()))
        print(f"held-out accuracy: {100 * model(unseen).argmax(1).eq(truth).mean():.1f}%")
    return model
