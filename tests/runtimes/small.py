"""Train the scalar MLP, or with an argument a tensor network, in as little heap as may be."""

import random
import sys

from micrograd_pure import nn

random.seed(0)
xs = [[2.0, 3.0, -1.0], [3.0, -1.0, 0.5], [0.5, 1.0, 1.0], [1.0, 1.0, -1.0]]
ys = [1.0, -1.0, -1.0, 1.0]
if sys.argv[1:]:
    model = nn.Sequential(nn.Linear(3, 8), nn.Tanh(), nn.Linear(8, 1))
else:
    model = nn.MLP(3, [4, 4, 1])
for _ in range(60):
    loss = sum((model(x) - y) ** 2 for x, y in zip(xs, ys))
    model.zero_grad()
    loss.backward()
    for p in model.parameters():
        p.data -= 0.03 * p.grad
print(loss.item())
