"""`python -m micrograd_pure`."""

import argparse
import sys

from .._portable.loading import load_part


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m micrograd_pure",
        description="With no command, train a small classifier on two moons and draw the result.",
    )
    parser.add_argument(
        "--version", action="version", version=f"micrograd_pure {load_part('').__version__}"
    )
    parser.add_argument("--steps", type=int, default=200, help="training steps (default: 200)")
    parser.add_argument(
        "--seed", type=int, default=0, help="for the data and the weights (default: 0)"
    )
    parser.add_argument("--save", metavar="FILE", help="write the trained weights, as safetensors")
    commands = parser.add_subparsers(dest="command", title="commands")
    commands.add_parser("selftest", help="check that the library works here")
    bundle = commands.add_parser("bundle", help="write the library as one file")
    bundle.add_argument("out", metavar="OUT.py", help="a new file, or an older bundle")
    bundle.add_argument("--small", action="store_true", help="leave out docstrings and annotations")
    bundle.add_argument(
        "--only", metavar="NAMES", help="keep just these and what they need, as in Value,nn.MLP"
    )
    return parser


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    if options.steps < 1:
        parser.error("--steps must be at least 1")
    try:
        if options.command == "selftest":
            load_part("vendoring.selftest").selftest()
        elif options.command == "bundle":
            only = [] if options.only is None else [x.strip() for x in options.only.split(",")]
            load_part("vendoring.bundler").write_bundle(options.out, options.small, only)
            print(f"wrote {options.out}")
        else:
            model = load_part("cli.demo").run(options.steps, options.seed)
            if options.save:
                load_part("storage").save(model.state_dict(), options.save)
    except (AssertionError, ImportError, OSError, RuntimeError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0
