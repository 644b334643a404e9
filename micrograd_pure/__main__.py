"""The entry point of `python -m micrograd_pure`."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
