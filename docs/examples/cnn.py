"""Classify handwritten digits with a small convolutional network."""

import random
import sys
from pathlib import Path

sys.path.append(str(Path(sys.argv[0]).parent / "../.."))  # finds the package in a clone

import micrograd_pure as mp
from micrograd_pure import nn, optim
from micrograd_pure.nn import functional as F

DATA = Path(mp.__file__).parents[1] / "docs/examples/digits.csv"  # or where you saved it
EPOCHS = 8

table = mp.array([[int(n) for n in line.split(",")] for line in DATA.read_text().split()])
images, digits = table[:, :64].reshape(-1, 1, 8, 8) / 16, table[:, 64]
held_out = mp.array([i % 5 == 0 for i in range(len(table))])

random.seed(0)
model = nn.Sequential(
    nn.Conv2d(1, 12, kernel_size=3, padding=1),
    nn.ReLU(),
    nn.MaxPool2d(2),
    nn.Flatten(),
    nn.Linear(12 * 4 * 4, 10),
)
print(nn.summary(model, images[:32]))
optimizer = optim.Adam(model.parameters(), lr=0.03)
schedule = optim.CosineAnnealingLR(optimizer, T_max=EPOCHS)

for epoch in range(1, EPOCHS + 1):
    for x, y in mp.batches(images[~held_out], digits[~held_out], size=32):
        loss = F.cross_entropy(model(x), y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    schedule.step()
    with mp.no_grad():
        right = model(images[held_out]).argmax(1) == digits[held_out]
    print(f"epoch {epoch}  held-out accuracy {right.mean():.1%}")

# What each filter makes of one image, in three rows of four.
maps = model[:2](images[0]).data.reshape(3, 4, 8, 8)
print(mp.plot.heatmap(maps.permute(0, 2, 1, 3).reshape(24, 32), title="A 0 through the 12 filters"))
