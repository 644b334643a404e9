"""Load a 12-16-4 network, fine-tune it with Adam for 1,000 steps, and save it."""

import micrograd_pure as mp
from micrograd_pure import nn, optim
from micrograd_pure.nn import functional as F

mp.manual_seed(0)
model = nn.Sequential(nn.Linear(12, 16), nn.ReLU(), nn.Linear(16, 4))
model.load_state_dict(mp.load("before.safetensors"))
adam = optim.Adam(model.parameters(), lr=0.01)


def step(x, y):
    loss = F.cross_entropy(model(x), y)
    adam.zero_grad()
    loss.backward()
    adam.step()


for _ in range(1000):
    x = mp.rand(2, 12)
    step(x, [int(4 * row[0]) for row in x.tolist()])
mp.save(model.state_dict(), "after.safetensors", "F32")
