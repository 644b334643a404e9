"""Train a classifier of motions, and export it with its training step: sensor.py [module.py]"""

import inspect
import math
import random
import sys
from pathlib import Path

sys.path.append(str(Path(sys.argv[0]).parent / "../.."))  # finds the package in a clone

import micrograd_pure as mp
from micrograd_pure import nn, optim


def read_sensor(motion, tilt=0.0):
    """Four readings of x, y and z, in g. Motion 0 is rest, and 1 to 3 shake along one axis."""
    cos, sin, phase = math.cos(tilt), math.sin(tilt), random.uniform(0, 2 * math.pi)
    window = []
    for t in range(4):
        force = [gravity + random.uniform(-0.1, 0.1) for gravity in (0, 0, 1)]
        if motion:
            force[motion - 1] += math.sin(phase + t * math.pi / 2)
        x, y, z = force
        window += [cos * x + sin * z, y, cos * z - sin * x]
    return window


random.seed(0)
model = nn.Sequential(nn.Linear(12, 16), nn.ReLU(), nn.Linear(16, 4))
optimizer = optim.Adam(model.parameters(), lr=0.01)


def step(window, motion):
    loss = nn.functional.cross_entropy(model(window), motion)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    return loss


def classify(window):
    return model(window).argmax()


fast_step = mp.jit(step)
for motion in [0, 1, 2, 3] * 300:
    fast_step(read_sensor(motion), motion)
right = sum(classify(read_sensor(motion)) == motion for motion in [0, 1, 2, 3] * 50)
print(f"mounted level: accuracy {right / 200:.0%}")

if len(sys.argv) > 1:
    window = read_sensor(0)
    source = mp.export(classify, window, dtype="F32", train=(step, window, 0))
    simulator = "\n\nimport math\nimport random\n\n\n" + inspect.getsource(read_sensor)
    Path(sys.argv[1]).write_text(source + simulator, encoding="utf-8")
