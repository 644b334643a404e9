"""What the examples share. Importing it lets them run from a clone, with nothing installed."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent.parent))


def load_digits():
    """`(images, classes)` to train on, and the same for every fifth row, which is held out.

    The data is the UCI "Optical Recognition of Handwritten Digits" set by E. Alpaydin and
    C. Kaynak (CC BY 4.0), as scikit-learn ships it: 64 pixels from 0 to 16, then the class.
    """
    lines = (HERE / "digits.csv").read_text(encoding="utf-8-sig").split()
    rows = [[int(cell) for cell in line.split(",")] for line in lines]

    def columns(chosen):
        return [[pixel / 16 for pixel in row[:64]] for row in chosen], [row[64] for row in chosen]

    return columns([row for i, row in enumerate(rows) if i % 5]), columns(rows[::5])
