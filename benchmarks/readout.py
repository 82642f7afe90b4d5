"""Times the reading of a million balls' properties from Python: the median of 20, in ms."""

import statistics
import timeit
from functools import partial

import balls

world = balls.open("gas", 1e6)
world.advance_to(5)
print(world.measure()["device"])
for name in ("positions", "unwrapped_positions", "velocities"):
    seconds = timeit.repeat(partial(getattr, world, name), number=1, repeat=20)
    print(f"{name:20} {1e3 * statistics.median(seconds):.1f}")
