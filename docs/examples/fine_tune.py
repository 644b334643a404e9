"""Load weights that PyTorch trained, train them further, and save them for PyTorch to read."""

import argparse
import random
import sys
from pathlib import Path

sys.path.append(str(Path(sys.argv[0]).parent / "../.."))  # finds the package in a clone

import micrograd_pure as mp
from micrograd_pure import nn, optim
from micrograd_pure.nn import functional as F

DATA = Path(mp.__file__).parents[1] / "docs/examples/digits.csv"  # or where you saved it

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("source", help="a safetensors file with the weights of a 64-32-10 network")
parser.add_argument("target", help="where to write the new weights")
options = parser.parse_args()

table = mp.array([[int(n) for n in line.split(",")] for line in DATA.read_text().split()])
images, digits = table[:, :64] / 16, table[:, 64]
held_out = mp.array([i % 5 == 0 for i in range(len(table))])

model = nn.Sequential(nn.Linear(64, 32), nn.Tanh(), nn.Linear(32, 10))
try:
    model.load_state_dict(mp.load(options.source))
except (OSError, ValueError) as error:
    raise SystemExit(error) from None


@mp.no_grad()
def accuracy():
    return (model(images[held_out]).argmax(1) == digits[held_out]).mean()


print(f"as loaded: held-out accuracy {accuracy():.1%}")
random.seed(0)
optimizer = optim.Adam(model.parameters(), lr=0.01)
for _ in range(6):
    for x, y in mp.batches(images[~held_out], digits[~held_out], size=32):
        optimizer.zero_grad()
        F.cross_entropy(model(x), y).backward()
        optimizer.step()
print(f"fine-tuned: held-out accuracy {accuracy():.1%}")
mp.save(model.state_dict(), options.target, dtype="F32")
