"""Self-diffusion in a gas of hard discs, from the mean square displacement."""

import balls
import matplotlib.pyplot as plt
import numpy as np

packing = 0.15
world = balls.open("gas", 4000, packing=packing)
world.advance_to(20)  # melts the starting lattice

start = world.unwrapped_positions
times = np.linspace(0.25, 40, 160)
squares = []
for time in times:
    world.advance_to(20 + time)
    squares.append(np.mean(np.sum((world.unwrapped_positions - start) ** 2, axis=1)))

measured = np.polyfit(times[60:], squares[60:], 1)[0] / 4
contact = (1 - 7 * packing / 16) / (1 - packing) ** 2  # Henderson's g(d)
enskog = 1.027 * np.sqrt(np.pi) / (8 * packing * contact)  # for d = m = kT = 1
print(f"D: {measured:.3f} Enskog: {enskog:.3f}")

plt.figure(figsize=(6, 4), layout="constrained")
plt.loglog(times, squares, ".", label="4,000 discs")
plt.loglog(times[:8], 2 * times[:8] ** 2, label="free flight, 2 kT t²/m")
plt.loglog(times[8:], 4 * enskog * times[8:], label="Enskog, 4 D t")
plt.xlabel("time (s)")
plt.ylabel("mean square displacement (m²)")
plt.legend()
plt.savefig("diffusion.png")
