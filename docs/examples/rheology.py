"""The friction of a sheared bed against its inertial number. See docs/measuring.md."""

import sys

import balls
import numpy as np

DEPTH = 25  # m, about


def measure(speed: float, strain: float) -> tuple[float, float, float, float]:
    world = balls.open("shear", belt={"floor": speed})
    world.advance(70)  # the lid comes down
    height = world.positions[:, 1]
    world.velocities = np.outer(1 - height / height.max(), [speed, 0])
    report = world.run(strain * DEPTH / speed, warmup=30 + 2 * DEPTH / speed)

    profile, inner = world.gauges["bed"]["profile"], slice(2, -2)
    rate = -np.polyfit(profile["centres"][inner], profile["velocity"][inner, 0], 1)[0]
    pressure, shear = (profile["stress"][axes][inner].mean() for axes in ("yy", "xy"))
    on_floor = -report["wall_tangential_forces"]["floor"] / report["wall_forces"]["floor"]
    inertial = rate / np.sqrt(pressure)  # since the diameter and the density are 1
    return inertial, shear / pressure, on_floor, profile["packing"][inner].mean()


if __name__ == "__main__":
    strain = float(sys.argv[1]) if len(sys.argv) > 1 else 20
    rows = np.array([measure(speed, strain) for speed in (0.7, 1.25, 2.5, 3.75, 5)])
    print("I, friction, friction on the floor, packing", rows.round(3), sep="\n")
    slope, start = np.polyfit(rows[:, 0], rows[:, 1], 1)
    print(f"friction = {start:.3f} + {slope:.2f} I")
