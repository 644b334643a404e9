"""Train the scalar 3-4-4-1 MLP for 1,000 steps."""

import random

from micrograd_pure import nn

random.seed(0)
xs = [[2.0, 3.0, -1.0], [3.0, -1.0, 0.5], [0.5, 1.0, 1.0], [1.0, 1.0, -1.0]]
ys = [1.0, -1.0, -1.0, 1.0]
model = nn.MLP(3, [4, 4, 1])


def step():
    loss = sum((model(x) - y) ** 2 for x, y in zip(xs, ys))
    model.zero_grad()
    loss.backward()
    for p in model.parameters():
        p.data -= 0.03 * p.grad
    return loss.data


for _ in range(1000):
    loss = step()
print(loss)
