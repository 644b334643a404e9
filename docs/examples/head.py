"""Sort messages by topic, with a small head on the frozen encoder of search.py."""

import argparse
import random
import sys
from pathlib import Path

sys.path.append(str(Path(sys.argv[0]).parent / "../.."))  # finds the package in a clone

import search  # the program beside this one

from micrograd_pure import nn, optim
from micrograd_pure.nn import functional as F

# A language model wrote and labelled these. The last two of each topic are held out.
MESSAGES = {
    "billing": [
        "I was charged twice this month",
        "Please send me last year's invoices",
        "Why has the price gone up?",
        "My card was declined",
        "When do I get my money back?",
        "The tax on this receipt looks wrong",
    ],
    "delivery": [
        "My parcel has not arrived",
        "Can you ship to Norway?",
        "The courier went to the wrong house",
        "The box came crushed and wet",
        "Tracking says it is still at the depot",
        "Leave the package with a neighbour",
    ],
    "login": [
        "I forgot my password",
        "The verification code does not work",
        "It says my username is unknown",
        "I am locked out of my account",
        "The site keeps signing me out",
        "How do I turn on two-factor authentication?",
    ],
}


def labelled(part):
    """That slice of each topic's messages, and the number of each message's topic."""
    topics = [texts[part] for texts in MESSAGES.values()]
    return sum(topics, []), [i for i, texts in enumerate(topics) for _ in texts]


def trained_head(vectors, labels, steps=100):
    head = nn.Linear(vectors.shape[1], len(MESSAGES))
    optimizer = optim.Adam(head.parameters(), lr=0.02)
    for _ in range(steps):
        optimizer.zero_grad()
        F.cross_entropy(head(vectors), labels).backward()
        optimizer.step()
    return head


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help=f"holds {search.MODEL}")
    parser.add_argument("--precision", choices=["half", "single"], help="quantize, for speed")
    options = parser.parse_args()
    random.seed(0)
    model, tokenizer = search.load(options.folder)
    if options.precision:
        search.quantize(model, options.precision)

    texts, labels = labelled(slice(-2))
    head = trained_head(search.embed(model, tokenizer, texts), labels)  # the encoder runs once

    texts, labels = labelled(slice(-2, None))
    chances, guesses = head(search.embed(model, tokenizer, texts)).data.softmax(1).max(1)
    for text, chance, guess in zip(texts, chances.tolist(), guesses.tolist()):
        print(f"{list(MESSAGES)[guess]:9}{chance:4.0%}  {text}")
    print(f"held out: {(guesses == labels).sum()} of {len(labels)} right")


if __name__ == "__main__":
    main()
