"""Classify handwritten digits with a small convolutional network."""

from digits import main

import micrograd_pure as mp
from micrograd_pure import nn


def make_model():
    return nn.Sequential(
        lambda pixels: mp.reshape(pixels, -1, 1, 8, 8),
        nn.Conv2d(1, 12, kernel_size=3, padding=1),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Flatten(),
        nn.Linear(12 * 4 * 4, 10),
    )


if __name__ == "__main__":
    main(make_model, epochs=8, lr=0.03)
