"""Adapt the module that sensor.py wrote to a sensor at an angle, and remember what was learnt."""

import os

import sensor_model as model

TILT = 1.0  # in radians
SAVED, FRESH = "sensor.state", "sensor.new"


def accuracy():
    motions = (i % 4 for i in range(200))
    return sum(model.forward(model.read_sensor(m, TILT)) == m for m in motions) / 200


def save():
    with open(FRESH, "wb") as file:
        file.write(model.state())
    if SAVED in os.listdir():
        os.remove(SAVED)  # a rename on FAT would do this too; by now FRESH is whole
    os.rename(FRESH, SAVED)


def restore():
    if FRESH in os.listdir() and SAVED not in os.listdir():
        os.rename(FRESH, SAVED)  # finish a save that was cut, before another overwrites FRESH
    try:
        with open(SAVED, "rb") as file:
            model.load_state(file.read())
    except (OSError, ValueError):  # no file, a part of one, or another module's
        return "as exported"
    return "restored"


origin, score = restore(), accuracy()
print(f"{origin}: accuracy {100 * score:.0f}%")
if score < 0.9:
    for i in range(600):
        motion = i % 4  # the label: a real device would ask its user for this motion
        model.train(model.read_sensor(motion, TILT), motion)
    save()
    print(f"adapted: accuracy {100 * accuracy():.0f}%")
