"""Load weights that PyTorch trained, train them further, and save them for PyTorch to read."""

import argparse
import random

from common import load_digits
from digits import accuracy, make_model, train

import micrograd_pure as mp


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="a safetensors file with the weights of a 64-32-10 network")
    parser.add_argument("target", help="where to write the new weights")
    parser.add_argument("--epochs", type=int, default=6)
    options = parser.parse_args(arguments)
    random.seed(0)
    model = make_model()
    try:
        model.load_state_dict(mp.load(options.source))
    except (OSError, ValueError) as error:
        raise SystemExit(error) from None
    before = accuracy(model, *load_digits()[1])
    print(f"as loaded: held-out accuracy {before:.1%}")
    history = train(model, options.epochs, lr=0.02)
    mp.save(model.state_dict(), options.target, dtype="F32")
    return [before] + history


if __name__ == "__main__":
    main()
