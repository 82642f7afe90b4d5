"""Times the forces among many stars, and finds their error against the direct sum.

  gravitation.py BALLS COUNT [--rebound]

With --rebound it also times REBOUND's tree code (`pip install rebound`), at the widest opening angle that is
as accurate. Over a sample of the stars it gives the rms of the errors over that of the forces, by which the
two are matched, and the rms of each force's own relative error, which a star with nearly no force can swell.
"""

import argparse
import importlib
import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
RADIUS, STEP, SAMPLES, CLUMPS = 1e-6, 1e-12, 600, 40
SCENE = f"""world = {{ size = [1, 1], gravitation = 1, dt = {STEP} }}
balls = [{{ csv = "stars.csv" }}]
pairs = [{{ groups = ["all", "all"], collide = false }}]"""


def stars(kind: str, count: int) -> Array:
    """Evenly in a disc, or in Plummer's clumps of many sizes."""
    random = np.random.default_rng(7)
    share, angle = 0.99 * random.random(count), 2 * np.pi * random.random(count)
    way = np.column_stack([np.cos(angle), np.sin(angle)])
    if kind == "disc":
        return np.asarray(0.5 + way * 0.4 * np.sqrt(share)[:, None])
    clump = random.integers(CLUMPS, size=count)
    centres, scales = 0.25 + 0.5 * random.random((CLUMPS, 2)), 0.001 * 20 ** random.random(CLUMPS)
    return np.asarray(centres[clump] + way * (scales[clump] * np.sqrt(share / (1 - share)))[:, None])


def exact_sample(places: Array) -> Array:
    def pull(place: Array) -> Array:
        ways = places - place
        return np.asarray(np.maximum(np.hypot(*ways.T), 1.6 * RADIUS) ** -3 @ ways / len(places))

    return np.array([pull(place) for place in places[:SAMPLES]])


def errors_of(found: Array, exact: Array) -> tuple[float, float]:
    errors, sizes = np.sum((found[:SAMPLES] - exact) ** 2, axis=1), np.sum(exact**2, axis=1)
    return float(np.sqrt(errors.sum() / sizes.sum())), float(np.sqrt(np.mean(errors / sizes)))


def with_balls(program: str, places: Array) -> tuple[Array, Array, Any]:
    """The places as it has rounded them, their accelerations, and the benchmark's report."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table = np.column_stack([places, np.full((len(places), 2), [RADIUS, 1 / len(places)])])
        np.savetxt(folder / "stars.csv", table, "%.10g", ",", header="x,y,radius,mass", comments="")
        (folder / "stars.toml").write_text(SCENE)

        def report(command: str, *words: str) -> Any:
            line = [program, command, str(folder / "stars.toml"), *words, "--json"]
            return json.loads(subprocess.run(line, capture_output=True, check=True).stdout)

        report("run", "--steps", "1", "--save", str(folder / "end.npz"))
        with np.load(folder / "end.npz") as end:
            return end["position"], end["velocity"] / STEP, report("bench", "--warmup", str(3 * STEP))


def with_rebound(places: Array, exact: Array, error: float) -> str:
    rebound = importlib.import_module("rebound")
    for angle in 0.5 * 0.85 ** np.arange(20):
        simulation = rebound.Simulation()
        simulation.root_size = 2
        simulation.gravity, simulation.integrator, simulation.dt = "tree", "leapfrog", STEP
        simulation.opening_angle2 = angle**2
        for x, y in places - 0.5:
            simulation.add(m=1 / len(places), x=x, y=y)
        start = time.perf_counter()
        simulation.steps(1)
        seconds = time.perf_counter() - start
        found = np.array([[own.vx, own.vy] for own in simulation.particles[:SAMPLES]]) / STEP
        overall, each = errors_of(found, exact)
        if overall <= error:
            return f"REBOUND {seconds:.3g} s at the angle {angle:.2f}, errors {overall:.3%} and {each:.3%}"
    return "REBOUND is less accurate at every angle"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program")
    parser.add_argument("count", type=int)
    parser.add_argument("--rebound", action="store_true")
    asked = parser.parse_args()
    for kind in ("disc", "clumps"):
        places, found, report = with_balls(asked.program, stars(kind, asked.count))
        exact = exact_sample(places)
        error, each = errors_of(found, exact)
        step, kernels = report["milliseconds_per_step"], report["kernel_milliseconds_per_step"]
        print(f"{kind}: a whole step {step:.3g} ms, errors {error:.3%} and {each:.3%}")
        print("  kernels, in ms:", {name: round(own, 3) for name, own in kernels.items()})
        if asked.rebound:
            print(" ", with_rebound(places, exact, error), flush=True)


if __name__ == "__main__":
    main()
