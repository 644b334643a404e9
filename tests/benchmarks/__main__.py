"""The benchmark: `python -m tests.benchmarks`. Every ratio comes from one run.

Each engine runs in a process of its own, on one thread, with the garbage collector as it comes.
The engines take turns, round after round, and each keeps its best round.
"""

import argparse
import compileall
import importlib.util
import json
import math
import os
import subprocess
import sys
from pathlib import Path

from . import scaling
from .large import GPT2

ROOT = Path(__file__).parents[2]
ONE_THREAD = dict(os.environ, OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
PEERS = ("micrograd", "torch", "autograd", "numpy")
NEED_MODELS = ("large:minilm", "large:distilgpt2", "memory of loading")
NEW = hasattr(math, "sumprod")

#: For each workload: (our engine, the yardstick, the most that ours may take as a share of it).
COMPARISONS = {
    "net:small": [
        ("own", "micrograd", 1 / 2),
        ("mlp", "micrograd", 1 / 4),
        ("jit", "micrograd", 1 / 25),
        ("jit+sgd", "micrograd", 1 / 25),
        ("jit+sgd", "torch", 1 / 4),
        ("jit step", "micrograd", 1 / 40),
        ("jit step", "torch", 1 / 6),
        ("jit step", "autograd", None),
    ],
    "net:large": [
        ("own", "micrograd", 1 / 6),
        ("mlp", "micrograd", 1 / 30),
        ("jit", "micrograd", 1 / 250),
        ("jit", "torch", None),
    ],
    "classifier:32-64-32-10": [
        ("eager", "hand", 1.25 if NEW else 1.0),
        ("jit", "hand", None),
        ("jit", "torch", None),
        ("jit", "autograd", None),
    ],
    "gpt:1000": [("eager", "hand", 1.6 if NEW else 1.1), ("jit", "hand", 1.25 if NEW else 0.75)],
    "memory:20000": [("own", "micrograd", 0.4)],
    "layers:lenet": [("eager", "floor", None), ("jit", "floor", 1.5)],
    "layers:convolutions": [("eager", "floor", None), ("jit", "floor", 4)],
    "layers:lstm": [("eager", "floor", None), ("jit", "floor", 1.5)],
    "layers:transformer": [("eager", "floor", None), ("jit", "floor", 1.3)],
    "layers:one_sample": [("eager", "floor", None), ("jit", "floor", 2.5)],
    "layers:embedding": [("eager", "200 rows", 4), ("jit", "200 rows", 4)],
    **{  # sizes that nothing was tuned to
        f"layers:{job}": [("jit", "floor", None)]
        for job in ("lenet-3", "convolutions-2-12-21", "lstm-3-56-11", "transformer-2-72-13")
    },
    "large:linear": [
        ("half", "exact", 1 / 5),
        ("single", "exact", 1 / 2.5),
        ("transposed", "exact", 1.2),
    ],
    "large:linear_with_gradients": [("transposed", "exact", 1.2)],
    "large:minilm": [
        ("exact", "floor", 1 / 0.8),
        ("half", "floor", 1 / 3),
        ("single", "floor", 1 / 1.7),
        ("half", "torch", None),
    ],
    "large:distilgpt2": [
        ("exact", "floor", None),
        ("half", "floor", 1 / 3.5),
        ("half", "torch", None),
    ],
    "memory of loading": [("minilm", "file", 1.5)],
    "import": [("micrograd_pure", "numpy", 0.2)],
    **{
        f"classifier:{sizes}": [("jit", "torch", None)]
        for sizes in ("4-8-8-4", "8-16-16-4", "64-256-64-10")
    },
    **{
        f"other:{model}": [("jit", "eager", None)]
        for model in ("cnn", "lstm", "hessian", "inference")
    },
}


def measure(workload, engine):
    command = ["-m", "tests.benchmarks.workloads", workload, engine]
    if workload == "import":
        timer = "from time import perf_counter as now; t = now(); import {}; print(now() - t)"
        command = ["-c", timer.format(engine)]
    result = json.loads(
        subprocess.check_output([sys.executable, *command], cwd=ROOT, env=ONE_THREAD)
    )
    return {"figure": result, "loss": 0} if workload == "import" else result


def compare(workload, comparisons, rounds):
    missing = {peer for peer in PEERS if not importlib.util.find_spec(peer)}
    engines = sorted({engine for each in comparisons for engine in each[:2]} - missing)
    runs = [{engine: measure(workload, engine) for engine in engines} for _ in range(rounds)]
    best = {
        engine: min((run[engine] for run in runs), key=lambda r: r["figure"]) for engine in engines
    }
    losses = {engine: result["loss"] for engine, result in best.items()}
    losses = {engine: loss for engine, loss in losses.items() if loss is not None}
    if losses and not math.isclose(min(losses.values()), max(losses.values()), rel_tol=1e-6):
        raise SystemExit(f"{workload}: the engines disagree on the loss: {losses}")
    scale, unit = (1, "B ") if workload.startswith("memory") else (1000, "ms")
    for ours, theirs, target in comparisons:
        if theirs in missing:
            print(f"{workload:30}{ours:15}not compared: {theirs} is not installed")
            continue
        a, b = best[ours]["figure"], best[theirs]["figure"]
        line = f"{workload:30}{ours:15}{a * scale:9.3f} {unit}  {theirs:10}{b * scale:9.3f} {unit}"
        line += f"  {a / b:7.3f}x ({b / a:6.1f}x less)" if a < b else f"  {a / b:7.3f}x" + " " * 15
        if target:
            line += f"  target {target:.3g}x: {'met' if a / b <= target else 'MISSED'}"
        print(line.rstrip(), flush=True)
    if "first" in best.get("jit", {}):
        print(f"{'':30}the first call of jit takes {best['jit']['first'] * 1000:.0f} ms")
    if "minilm" in best:
        print(f"{'':30}building and loading take {best['minilm']['first'] * 1000:.0f} ms")
    if "collecting" in best.get("micrograd", {}):
        print(
            f"{'':30}micrograd spends {best['micrograd']['collecting']:.0%} of its time in the GC"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "only",
        nargs="*",
        help="net, classifier, gpt, layers, large, memory, import, other or scaling",
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--all", action="store_true", help="list every scaling job, not the worst")
    options = parser.parse_args()
    compileall.compile_dir(ROOT / "micrograd_pure", quiet=1)
    print(sys.implementation.name, sys.version.split()[0])
    for workload, comparisons in COMPARISONS.items():
        if not workload.startswith(tuple(options.only) or ""):
            continue
        if workload in NEED_MODELS and not GPT2.exists():
            print(f"{workload:30}not measured: run .ci/models first")
        else:
            compare(workload, comparisons, options.rounds)
    if not options.only or "scaling" in options.only:
        scaling.report(options.all)
        scaling.long_run()


if __name__ == "__main__":
    main()
