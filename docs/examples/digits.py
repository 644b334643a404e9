"""Classify handwritten digits with a 64-32-10 network."""

import random
import sys
from pathlib import Path

sys.path.append(str(Path(sys.argv[0]).parent / "../.."))  # finds the package in a clone

import micrograd_pure as mp
from micrograd_pure import nn, optim
from micrograd_pure.nn import functional as F

DATA = Path(mp.__file__).parents[1] / "docs/examples/digits.csv"  # or where you saved it
EPOCHS = 12

table = mp.array([[int(n) for n in line.split(",")] for line in DATA.read_text().split()])
images, digits = table[:, :64] / 16, table[:, 64]
held_out = mp.array([i % 5 == 0 for i in range(len(table))])
unseen, truth = images[held_out], digits[held_out]

random.seed(0)
model = nn.Sequential(nn.Linear(64, 32), nn.Tanh(), nn.Linear(32, 10))
optimizer = optim.Adam(model.parameters(), lr=0.02)
schedule = optim.CosineAnnealingLR(optimizer, T_max=EPOCHS)
losses = []

for epoch in range(1, EPOCHS + 1):
    for x, y in mp.batches(images[~held_out], digits[~held_out], size=32):
        loss = F.cross_entropy(model(x), y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    schedule.step()
    with mp.no_grad():
        answers = model(unseen).argmax(1)
    print(f"epoch {epoch:2d}  held-out accuracy {(answers == truth).mean():.1%}")

print(mp.plot.lines(losses, log=True, xlabel="step", ylabel="loss of a batch"))

# A digit that it got wrong.
i = (answers != truth).argmax()
title = f"Read as {answers[i]}, labelled {truth[i]:.0f}"
print(mp.plot.heatmap(unseen[i].reshape(8, 8), title=title))
