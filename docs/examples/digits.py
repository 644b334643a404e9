"""Classify handwritten digits with a 64-32-10 network."""

import argparse
import random

from common import load_digits

import micrograd_pure as mp
from micrograd_pure import nn, optim
from micrograd_pure.nn import functional as F


def make_model():
    return nn.Sequential(nn.Linear(64, 32), nn.Tanh(), nn.Linear(32, 10))


@mp.no_grad()
def accuracy(model, images, classes):
    return model.eval()(images).argmax(1).eq(classes).mean()


def train(model, epochs, lr):
    """Train on the digits, and return the held-out accuracy after each epoch."""
    (images, classes), held_out = load_digits()
    images, history = mp.array(images), []
    optimizer = optim.Adam(model.parameters(), lr=lr)
    schedule = optim.CosineAnnealingLR(optimizer, T_max=epochs)
    for epoch in range(1, epochs + 1):
        model.train()
        for x, y in mp.batches(images, classes, size=32):
            loss = F.cross_entropy(model(x), y)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
        schedule.step()
        history.append(accuracy(model, *held_out))
        print(f"epoch {epoch:2d}  loss {loss:.4f}  held-out accuracy {history[-1]:.1%}")
    return history


def main(make_model, epochs, lr, arguments=None):
    parser = argparse.ArgumentParser(description="Train a classifier on handwritten digits.")
    parser.add_argument("--epochs", type=int, default=epochs)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    random.seed(options.seed)
    return train(make_model(), options.epochs, lr)


if __name__ == "__main__":
    main(make_model, epochs=12, lr=0.02)
