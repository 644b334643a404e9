"""Train a small classifier on two interleaved moons, and show it in the terminal."""

import math
import random

from .. import nn, optim
from .._portable.standard import gauss
from ..engine.mode import no_grad
from ..nn import functional as F
from ..tensors.making import array

_COLUMNS, _ROWS = 66, 20
_LEFT, _RIGHT, _BOTTOM, _TOP = -1.5, 2.5, -1.0, 1.5


def moons(count: int, noise: float = 0.12) -> "tuple[list[list[float]], list[int]]":
    """Points near two half circles, and for each the moon that it belongs to."""
    points, classes = [], [i % 2 for i in range(count)]
    for moon in classes:
        angle = random.uniform(0.0, math.pi)
        x, y = math.cos(angle), math.sin(angle)
        x, y = (1.0 - x, 0.5 - y) if moon else (x, y)
        points.append([gauss(x, noise), gauss(y, noise)])
    return points, classes


def picture(model: nn.Module, points: "list[list[float]]", classes: "list[int]") -> str:
    """What the model says of each spot of the plane, with the points drawn over it."""
    width, height = (_RIGHT - _LEFT) / _COLUMNS, (_TOP - _BOTTOM) / _ROWS
    cells = []
    for row in range(_ROWS):
        spots = [[_LEFT + (i + 0.5) * width, _TOP - (row + 0.5) * height] for i in range(_COLUMNS)]
        cells.append([" ."[guess] for guess in model(spots).argmax(1).tolist()])
    for (x, y), moon in zip(points, classes):
        if _LEFT < x < _RIGHT and _BOTTOM < y < _TOP:
            cells[int((_TOP - y) / height)][int((x - _LEFT) / width)] = "o#"[moon]
    edge = "+" + "-" * _COLUMNS + "+"
    return "\n".join([edge] + ["|" + "".join(row) + "|" for row in cells] + [edge])


def run(steps: int, seed: int) -> nn.Module:
    """Train, report, and return the model."""
    random.seed(seed)
    (points, classes), (unseen, truth) = moons(150), moons(150)
    model = nn.Sequential(nn.Linear(2, 16), nn.Tanh(), nn.Linear(16, 2))
    optimizer, inputs = optim.Adam(model.parameters(), lr=0.05), array(points)
    print("Training a 2-16-2 network on 150 points from two moons.\n")
    for step in range(1, steps + 1):
        loss = F.cross_entropy(model(inputs), classes)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if step == 1 or step % max(steps // 10, 1) == 0:
            print(f"step {step:4d}  loss {loss.data:.4f}  " + "=" * round(min(loss.data, 1.0) * 50))
    with no_grad():
        print("\nHeld-out points (o and #). The network says # wherever there are dots.")
        print(picture(model, unseen, truth))
        print(f"held-out accuracy: {100 * model(unseen).argmax(1).eq(truth).mean():.1f}%")
    return model
