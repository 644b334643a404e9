"""The PyTorch end of the round trip. It alone needs `torch` and `safetensors`."""

import argparse
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import nn

DATA = Path(__file__).parent / "digits.csv"  # or where you saved it

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("action", choices=["train", "check"])
parser.add_argument("path", help="the safetensors file to write, or to check")
options = parser.parse_args()

torch.manual_seed(0)
model = nn.Sequential(nn.Linear(64, 32), nn.Tanh(), nn.Linear(32, 10))
table = torch.tensor([[int(n) for n in line.split(",")] for line in DATA.read_text().split()])
images, digits = table[:, :64] / 16, table[:, 64]
held_out = torch.arange(len(table)) % 5 == 0
if options.action == "train":
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(10):  # briefly, to leave something to learn
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(images[~held_out]), digits[~held_out]).backward()
        optimizer.step()
    save_file(model.state_dict(), options.path)
else:
    model.load_state_dict(load_file(options.path))
right = model(images[held_out]).argmax(1) == digits[held_out]
print(f"in PyTorch: held-out accuracy {right.double().mean():.1%}")
