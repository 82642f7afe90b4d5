"""Times a collapsing column of water in Balls and in other SPH codes, on two cores.

  dam_break.py BALLS [--across 70] [--only CODE ...]

The others come from `pip install pysph 'lammps[mpi]' pysplishsplash==2.16.1`, into the Python that runs this.
All have the same column, spacing and speed of sound, except that DFSPH is incompressible. Each has its own
smoothing, walls and step. Start-up and compiling are not timed. The fronts show whether they agree.
"""

import argparse
import ctypes
import importlib
import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
G, DENSITY, CORES = 9.81, 1000, 2
WIDTH, HEIGHT = 6, 3  # of the tank, in m. The column is 1 m wide and 2 m tall
END, MEASURED_FRONT = 3.345 / math.sqrt(2 * G), 4.134  # Martin and Moyce 1952
SOUND = 10 * math.sqrt(2 * G)  # as Balls chooses: ten times the speed of a fall from the mean height


@dataclass
class Outcome:
    seconds: float
    steps: int
    front: float


def front_of(x: Array, spacing: float) -> float:
    """A thousandth of the water may be ahead of it, as spray."""
    return float(np.quantile(x, 0.999)) + spacing / 2


def lattice(spacing: float, wall_rows: int) -> tuple[Array, Array]:
    """The places of the water, and of the particles that make the floor and the sides."""
    xs, ys = (np.arange(-wall_rows, round(side / spacing) + wall_rows) + 0.5 for side in (WIDTH, HEIGHT))
    places = spacing * np.array(list(product(xs, ys)))
    x, y = places.T
    is_wall = (x < 0) | (x > WIDTH) | (y < 0)
    return places[~is_wall & (x < 1) & (y < 2)], places[is_wall]


def with_balls(program: str, spacing: float) -> Outcome:
    count = round(2 / spacing**2)
    Path("dam.toml").write_text(f"""world = {{ size = [{WIDTH}, {HEIGHT}], gravity = {G} }}
balls = [{{ region = [[0, 0], [1, 2]], count = {count}, liquid = {{}} }}]""")
    line = [program, "run", "dam.toml", "--time", str(END), "--json"]
    subprocess.run(line, capture_output=True, check=True)  # the driver then has the kernels in its cache
    report = json.loads(subprocess.run([*line, "--save", "end.npz"], capture_output=True, check=True).stdout)
    with np.load("end.npz") as end:
        front = front_of(end["position"][:, 0], spacing)
    return Outcome(count * report["steps"] / report["ball_steps_per_second"], report["steps"], front)


def with_pysph(_: str, spacing: float) -> Outcome:
    """Its weakly compressible scheme, at the Courant number of its own dam break. At 0.5 it blows up."""
    importlib.import_module("compyle.config").get_config().use_openmp = True
    make = importlib.import_module("pysph.base.utils").get_particle_array
    h = 1.3 * spacing
    arrays = [
        make(name=name, x=places[:, 0], y=places[:, 1], h=h, m=DENSITY * spacing**2, rho=DENSITY)
        for name, places in zip(("water", "walls"), lattice(spacing, 3), strict=True)
    ]
    scheme = importlib.import_module("pysph.sph.scheme").WCSPHScheme(
        ["water"], ["walls"], dim=2, rho0=DENSITY, c0=SOUND, h0=h, hdx=1.3, gy=-G, hg_correction=True
    )
    steps = math.ceil(END / scheme.get_timestep(cfl=0.3))
    scheme.configure_solver(dt=END / steps, tf=END)
    scheme.setup_properties(arrays)
    solver = scheme.get_solver()
    search = importlib.import_module("pysph.base.nnps").LinkedListNNPS(
        dim=2, particles=arrays, radius_scale=solver.kernel.radius_scale, cache=True
    )
    solver.set_parallel_manager(None)
    solver.setup(arrays, scheme.get_equations(), search, fixed_h=True)
    solver.set_disable_output(True)
    start = time.perf_counter()
    solver.solve(show_progress=False)
    return Outcome(time.perf_counter() - start, solver.count, front_of(arrays[0].x, spacing))


def with_lammps(_: str, spacing: float) -> Outcome:
    """Its SPH package, on two ranks that share the water evenly. Longer steps throw particles out."""
    water, walls = lattice(spacing, 3)
    reach = 3 * spacing
    steps = math.ceil(END / (0.1 * reach / SOUND))
    atoms = [(kind, x, y) for kind, places in ((1, water), (2, walls)) for x, y in places]
    Path("dam.data").write_text(
        f"dam\n\n{len(atoms)} atoms\n2 atom types\n-1 {WIDTH + 1} xlo xhi\n-1 {HEIGHT + 1} ylo yhi\n"
        "-0.1 0.1 zlo zhi\n\nAtoms\n\n"
        + "".join(f"{k + 1} {kind} {DENSITY} 0 1 {x} {y} 0\n" for k, (kind, x, y) in enumerate(atoms))
    )
    Path("dam.in").write_text(f"""units si
dimension 2
boundary f f p
atom_style sph
processors * 1 1
read_data dam.data
mass * {DENSITY * spacing**2}
group water type 1
group walls type 2
pair_style sph/taitwater
pair_coeff * * {DENSITY} {SOUND} 0.1 {reach}
neighbor {0.2 * reach} bin
neigh_modify every 1 delay 0 check yes exclude type 2 2
fix fall water gravity {G} vector 0 -1 0
fix flow water sph
fix stay walls sph/stationary
fix flat all enforce2d
fix share all balance 100 1.05 shift x 10 1.02 weight group 1 walls 0.2
thermo_modify lost warn
timestep {END / steps}
run {steps}
write_dump water custom end.dump x
""")
    tools = Path(sys.executable).parent
    line = [str(tools / "mpiexec"), "-n", str(CORES), str(tools / "lmp"), "-in", "dam.in"]
    log = subprocess.run(line, stdout=subprocess.PIPE, text=True, check=True).stdout
    seconds = float(re.findall(r"Loop time of (\S+)", log)[0])
    return Outcome(seconds, steps, front_of(np.loadtxt("end.dump", skiprows=9), spacing))


def write_cube(path: str) -> None:
    corners = "".join(f"v {x} {y} {z}\n" for x, y, z in product((-0.5, 0.5), repeat=3))
    sides = [(1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4)]
    Path(path).write_text(corners + "".join(f"f {a} {b} {c}\nf {a} {c} {d}\n" for a, b, c, d in sides))


def with_splishsplash(_: str, spacing: float) -> Outcome:
    """Its default solver, DFSPH, which chooses its own steps."""
    ctypes.CDLL("libGL.so.1")  # else the wheel's own copy clashes with the system's
    splash = importlib.import_module("pysplishsplash")
    write_cube("cube.obj")
    # Its particles keep a whole spacing from a wall, and from the edges of their block.
    tank = {"translation": [WIDTH / 2, HEIGHT / 2, 0], "scale": [WIDTH + spacing, HEIGHT + spacing, 1]}
    scene = {
        "Configuration": {
            "sim2D": True,
            "particleRadius": spacing / 2,
            "gravitation": [0, -G, 0],
            "simulationMethod": 4,
            "boundaryHandlingMethod": 0,
            "cflMethod": 1,
            "cflFactor": 1,
            "DFSPH": {"maxError": 0.1},
        },
        "Materials": [{"id": "Fluid", "viscosityMethod": 1, "Standard viscosity": {"viscosity": 0.001}}],
        "RigidBodies": [{"geometryFile": "cube.obj", "isDynamic": False, "isWall": True} | tank],
        "FluidBlocks": [
            {"start": [-spacing / 2, -spacing / 2, -1], "end": [1 + spacing / 2, 2 + spacing / 2, 1]}
        ],
    }
    Path("dam.json").write_text(json.dumps(scene))
    base = splash.Exec.SimulatorBase()
    base.init(sceneFile=str(Path("dam.json").resolve()), useGui=False, outputDir=str(Path.cwd()), stopAt=END)
    times: list[float] = []
    base.setTimeStepCB(lambda: times.append(time.perf_counter()))
    base.initSimulation()
    base.runSimulation()
    water = splash.Simulation.getCurrent().getFluidModel(0)
    x = np.array([water.getPosition(k)[0] for k in range(water.numActiveParticles())])
    assert len(x) == round(2 / spacing**2)
    return Outcome(times[-1] - times[0], len(times), front_of(x, spacing))


CODES: dict[str, Callable[[str, float], Outcome]] = {
    "Balls": with_balls,
    "PySPH": with_pysph,
    "LAMMPS": with_lammps,
    "SPlisHSPlasH": with_splishsplash,
}


def run_apart(code: str, program: str, across: int) -> Outcome | str:
    """In a process and a folder of its own. A code that fails gives its last words."""
    threads = {"OMP_NUM_THREADS": str(1 if code == "LAMMPS" else CORES), "POCL_MAX_PTHREAD_COUNT": str(CORES)}
    line = [sys.executable, str(Path(__file__).resolve()), program, "--across", str(across), "--here", code]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(line, cwd=folder, env=os.environ | threads, capture_output=True, text=True)
        result = Path(folder, "outcome.json")
        if result.exists():
            return Outcome(**json.loads(result.read_text()))
    return (done.stderr.strip() or f"exit status {done.returncode}").splitlines()[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program")
    parser.add_argument("--across", type=int, default=70, help="particles across the column")
    parser.add_argument("--only", nargs="+", choices=CODES, default=list(CODES))
    parser.add_argument("--here", choices=CODES, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    program = str(Path(asked.program).resolve())
    if asked.here:
        Path("outcome.json").write_text(json.dumps(vars(CODES[asked.here](program, 1 / asked.across))))
        return
    print(
        f"{2 * asked.across**2:,} particles for {END:.3f} s. Real water's front was at {MEASURED_FRONT} m.\n"
    )
    print("| | mean step (ms) | simulated s/s | front (m) |\n|---|---|---|---|")
    failures = []
    for code in asked.only:
        outcome = run_apart(code, program, asked.across)
        if isinstance(outcome, str):
            failures.append(f"{code} did not run: {outcome}")
            continue
        step, pace = 1000 * END / outcome.steps, END / outcome.seconds
        print(f"| {code} | {step:.3g} | {pace:.3g} | {outcome.front:.2f} |", flush=True)
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
