"""Light, hot balls beside heavy, cold ones come to one temperature."""

import balls
import numpy as np

positions = np.mgrid[1:64:2, 1:36:2].reshape(2, -1).T
is_cold = positions[:, 0] > 32
velocities = np.random.default_rng(1).normal(scale=np.sqrt(2), size=positions.shape)
velocities[is_cold] = 0

world = balls.from_arrays(
    positions, velocities, masses=np.where(is_cold, 4, 1), groups=is_cold, size=(64, 36)
)
world.set({"balls.0.name": "hot", "balls.1.name": "cold"})

print("# time, kT of the hot balls, kT of the cold ones")
for time in range(0, 501, 50):
    world.advance_to(time)
    print(
        time, *(f"{value:.3f}" for value in world.quantities("hot.temperature", "cold.temperature").values())
    )

world.picture("mixing.png", colour="group")
