"""The PyTorch end of the round trip. It alone needs `torch` and `safetensors`."""

import argparse

import torch
from common import load_digits
from safetensors.torch import load_file, save_file
from torch import nn

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("action", choices=["train", "check"])
parser.add_argument("path", help="the safetensors file to write, or to check")
options = parser.parse_args()

torch.manual_seed(0)
model = nn.Sequential(nn.Linear(64, 32), nn.Tanh(), nn.Linear(32, 10))
(images, classes), (unseen, truth) = (map(torch.tensor, part) for part in load_digits())
if options.action == "train":
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(10):  # briefly, to leave something to learn
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(images), classes).backward()
        optimizer.step()
    save_file(model.state_dict(), options.path)
else:
    model.load_state_dict(load_file(options.path))
print(f"in PyTorch: held-out accuracy {(model(unseen).argmax(1) == truth).double().mean():.1%}")
