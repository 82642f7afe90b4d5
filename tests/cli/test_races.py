"""Oclgrind runs the kernels as a GPU would, and reports races and stray accesses."""

import subprocess

import numpy as np
import pytest

pytestmark = pytest.mark.needs("oclgrind")

OCLGRIND = (
    "env",
    "BALLS_SELF_CHECK=off",
    "oclgrind",
    "--data-races",
    "--uniform-writes",
    "--build-options",
    "-cl-opt-disable",
)


@pytest.mark.parametrize(
    "options",
    [
        "--boundary periodic",
        "--gravity 5 --restitution 0.3 --friction 0.5 --rolling-resistance 0.1",
        "--partition pairs",
    ],
)
def test_no_races(balls, options):
    # A tight lattice with two large balls cut out of it, so that the grid has two levels.
    side = 5 if "pairs" in options else 24
    random = np.random.default_rng(1)
    large = [(5.0, 5.0), (18.0, 6.0)] if side > 5 else []
    rows = [f"{x},{y},0,0,2.4" for x, y in large]
    for x in np.arange(side) * 1.02 + 0.51:
        for y in np.arange(side // 2) * 1.02 + 0.51:
            if all(np.hypot(x - cx, y - cy) > 2.91 for cx, cy in large):
                rows.append(f"{x},{y},{random.normal()},{random.normal()},0.5")
    balls.write("in.csv", "x,y,vx,vy,radius\n" + "\n".join(rows))
    size = f"{side * 1.02}x{side // 2 * 1.02}"
    log = balls.folder / "oclgrind.log"
    args = ("run", "--load", "in.csv", "--size", size, "--dt", 0.02, "--steps", 5, *options.split())
    report = balls.json(*args, prefix=(*OCLGRIND, "--log", log))
    assert "Oclgrind" in report["device"]
    assert report["collisions"] > 0
    assert log.read_text() == ""


@pytest.mark.parametrize(
    "options", ["--boundary periodic", "--boundary walls", "--size 400x18", "--packing 0.74"]
)
def test_a_gas_in_many_tiles_has_no_races_and_ends_as_on_the_usual_device(balls, options):
    log = balls.folder / "oclgrind.log"
    gas = ("gas", 1600, *options.split())
    balls.json("run", *gas, "--time", 2, "--save", "start.npz")
    args = ("run", "--load", "start.npz", "--steps", 2)
    grind, usual = balls.json(*args, prefix=(*OCLGRIND, "--log", log)), balls.json(*args)
    before = balls.json("run", "--load", "start.npz", "--steps", 0)["collisions"]
    assert log.read_text() == ""
    # The snapshot fixes the tiles, and so the order in which pairs that share a ball meet.
    assert grind["collisions"] == usual["collisions"] > before
    assert grind["max_overlap"] < 0.1


def test_outliers_are_followed_without_races_as_on_the_usual_device(balls):
    log = balls.folder / "oclgrind.log"
    scene = """world = { size = [32, 32], boundary = "periodic" }
        balls = [{ count = 500, radius = 0.5, mass = 1, temperature = 1 },
                 { count = 3, radius = 0.025, mass = 0.0025, temperature = 4 }]"""
    balls.json("run", balls.write("s.toml", scene), "--time", 2, "--save", "start.npz")
    args = ("run", "--load", "start.npz", "--steps", 2)
    assert (
        balls.json(*args, prefix=(*OCLGRIND, "--log", log))["collisions"] == balls.json(*args)["collisions"]
    )
    assert log.read_text() == ""


def test_the_lists_of_a_gpu_are_those_of_brute_force(balls):
    log = balls.folder / "oclgrind.log"
    command = [*OCLGRIND, "--log", log, balls.build / "balls_tests", "--gtest_filter=PairLists.*"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
    assert "PASSED  ] 4 tests" in result.stdout
    assert log.read_text() == ""


@pytest.mark.parametrize("scene", ["piston 150", "wind-tunnel 150", "drum 60", "galton 20000"])
def test_no_races_with_components(balls, scene):
    log = balls.folder / "oclgrind.log"
    report = balls.json(
        "run",
        *scene.split(),
        "--steps",
        12,
        "--dt",
        0.05 if "150" in scene else 0.002,
        prefix=(*OCLGRIND, "--log", log),
    )
    assert report["balls"] > 0
    assert log.read_text() == ""


def test_every_ball_that_a_gpu_gathers_bounces_once(balls):
    # There are more than the launch has work-items, and two in three are about to land.
    rows = [f"{0.5 + k},{1.21 if k % 3 else 3},0,-1,0.2" for k in range(600)]
    balls.write("in.csv", "x,y,vx,vy,radius\n" + "\n".join(rows))
    scene = """world = { size = [600, 4], restitution = 0.5 }
        components = [{ shape = "box", position = [300, 0.5], size = [600, 1] }]"""
    log = balls.folder / "oclgrind.log"
    args = ("run", balls.write("s.toml", scene), "--load", "in.csv", "--dt", 0.02, "--steps", 1)
    report = balls.json(*args, "--save", "out.csv", prefix=(*OCLGRIND, "--log", log))
    assert log.read_text() == ""
    assert report["components"][0]["hits"] == 400
    out = np.genfromtxt(balls.folder / "out.csv", delimiter=",", names=True)
    assert out["vy"] == pytest.approx(np.where(out["y"] < 2, 0.5, -1))


@pytest.mark.parametrize(
    "command", ["trace neutron-guide 300", "run scintillator --steps 12 --dt 0.03 --bounces 3"]
)
def test_no_races_in_events(balls, command):
    log = balls.folder / "oclgrind.log"
    report = balls.json(*command.split(), "--event", "e", "--records", prefix=(*OCLGRIND, "--log", log))
    assert report.get("event", report)["rays"] > 0
    assert log.read_text() == ""


def test_a_wrong_partition_is_caught(balls):
    flags = ("--gtest_also_run_disabled_tests", "--gtest_filter=*ACellWithOneBallTwice")
    result = subprocess.run([*OCLGRIND, balls.build / "balls_tests", *flags], capture_output=True, text=True)
    assert "data race" in result.stderr


@pytest.mark.parametrize("scene", ["oil-and-water 150", "wet-sand 100", "rope", "jelly 800", "mixed.toml"])
def test_attraction_and_links_have_no_races_and_end_as_on_the_usual_device(balls, scene):
    mixed = """world = { size = [16, 12], boundary = "periodic-x" }
        balls = [{ name = "a", count = 60, temperature = 1 }, { count = 1, radius = 2.5, friction = 0.3 }]
        components = [{ name = "peg", shape = "circle", position = [2, 2], radius = 1 }]
        pairs = [{ groups = ["a", "all"], lennard-jones = {} },
                 { groups = ["a", "peg"], cohesion = { force = 3 } },
                 { groups = ["a", "walls"], lennard-jones = {} }]
        links = [{ balls = [0, 1, 2], stiffness = 5 }]"""
    balls.write("mixed.toml", mixed)
    log = balls.folder / "oclgrind.log"
    args = ("run", *scene.split(), "--steps", 3)
    grind, usual = balls.json(*args, prefix=(*OCLGRIND, "--log", log)), balls.json(*args)
    assert log.read_text() == ""
    for key in ("kinetic_energy", "potential_energy"):
        assert grind[key] == pytest.approx(usual[key], rel=1e-3)


@pytest.mark.parametrize("restitution", [1, 0.8])
def test_no_races_in_rules(balls, restitution):
    log = balls.folder / "oclgrind.log"
    scene = """world = { size = [10, 10] }
        balls = [{ count = 60, radius = 0.3, speed = 4 }]
        [[components]]
        shape = "circle"
        fill = "interior"
        position = [5, 5]
        radius = 4
        scale = "major"
        on-hit = { split = true, colour = "rainbow", speed-up = 1.1, breaks-after = 6 }"""
    args = ("run", balls.write("s.toml", scene), "--restitution", restitution, "--time", 0.1)
    report = balls.json(*args, prefix=(*OCLGRIND, "--log", log))
    assert "Oclgrind" in report["device"]
    assert report["balls"] > 60
    assert log.read_text() == ""


def test_no_races_in_sound(balls):
    """Through the library's tests, since Oclgrind and Mesa cannot share a process."""
    log = balls.folder / "oclgrind.log"
    command = [*OCLGRIND, "--log", log, balls.build / "balls_tests", "--gtest_filter=*TwoBallsAreHeard*"]
    assert "[  PASSED  ] 1 test" in subprocess.run(command, capture_output=True, text=True).stdout
    assert log.read_text() == ""


def test_a_folded_grid_of_like_balls_stays_within_its_arrays(balls):
    log = balls.folder / "oclgrind.log"
    crowd = "{ count = 4100, radius = 0.5, temperature = 1, region = [[1450, 1450], [1550, 1550]] }"
    balls.json(
        "run",
        balls.write("s.toml", f"world.size = [3000, 3000]\nballs = [{crowd}]"),
        "--time",
        1,
        "--save",
        "s.npz",
    )
    args = ("run", "s.npz", "--steps", 1)
    assert (
        balls.json(*args, prefix=(*OCLGRIND, "--log", log))["collisions"] == balls.json(*args)["collisions"]
    )
    assert log.read_text() == ""


def test_bodies_have_no_races_and_end_as_on_the_usual_device(balls):
    log = balls.folder / "oclgrind.log"
    scene = """world = { size = [4, 3], gravity = 9.81, restitution = 0.3, friction = 0.4 }
        balls = [{ count = 12, radius = 0.08, region = [[1, 1], [3, 1.5]] }]
        joints = [{ kind = "hinge", components = ["plank"], at = [2, 0.8] }]
        [[components]]
        name = "plank"
        shape = "box"
        position = [2, 0.8]
        size = [2, 0.1]
        body = { mass = 3 }
        [[components]]
        shape = "box"
        position = [0.5, 0.16]
        size = [0.3, 0.3]
        repeat = [2, 2]
        spacing = [0.31, 0.31]
        body = { mass = 1 }"""
    balls.json("run", balls.write("s.toml", scene), "--time", 0.3, "--save", "s.npz")
    args = ("run", "s.npz", "--steps", 3)
    grind, usual = balls.json(*args, prefix=(*OCLGRIND, "--log", log)), balls.json(*args)
    assert log.read_text() == ""
    assert grind["kinetic_energy"] == pytest.approx(usual["kinetic_energy"], rel=1e-3)


def test_gauges_and_groups_that_share_a_launch_read_as_on_the_usual_device(balls):
    scene = """world = { size = [30, 20] }
        balls = [{ name = "a", count = 100, speed = 1 }, { name = "b", count = 160, speed = 2 }]
        links = [{ name = "l", balls = [0, 1, 2], stiffness = 5, length = 1 }]
        instruments = [{ name = "i", kind = "gauge", region = [[0, 0], [15, 20]] }]"""
    keys = "i.pressure, i.a.count, i.b.temperature, a.x, b.y, l.tension"
    args = ("run", balls.write("s.toml", scene), "--steps", 0, "--quantities", keys, "--log")
    log = balls.folder / "oclgrind.log"
    balls.json(*args, "grind.csv", prefix=(*OCLGRIND, "--log", log))
    balls.json(*args, "usual.csv")
    assert log.read_text() == ""
    assert balls.table("grind.csv")[0].item() == pytest.approx(balls.table("usual.csv")[0].item(), rel=1e-4)


@pytest.mark.parametrize("count", [150, 300])
def test_forces_at_a_distance_have_no_races_and_end_as_on_the_usual_device(balls, count):
    scene = f"""world = {{ size = [200, 200], gravitation = 1, coulomb = 1, dt = 0.1 }}
        balls = [{{ count = {count}, charge = 1, propulsion = {{ speed = 1, diffusion = 1 }} }}]
        pairs = [{{ groups = ["all", "all"], collide = false }}]
        fields = [{{ region = [[0, 0], [90, 200]], magnetic = 0.1, drag = {{ quadratic = 0.1 }} }}]"""
    if count < 256:  # more go through the tree
        scene += (
            '\ncomponents = [{ shape = "box", size = [9, 3], position = [99, 99], body = { charge = 2 } }]'
        )
    log = balls.folder / "oclgrind.log"
    args = ("run", balls.write("s.toml", scene), "--steps", 1)
    grind, usual = balls.json(*args, prefix=(*OCLGRIND, "--log", log)), balls.json(*args)
    assert log.read_text() == ""
    for key in ("kinetic_energy", "potential_energy"):
        assert grind[key] == pytest.approx(usual[key], rel=2e-4)


@pytest.mark.parametrize("is_mixed", [False, True])
def test_liquids_have_no_races_and_end_as_on_the_usual_device(balls, is_mixed):
    scene = """world = { size = [1, 1], gravity = 9.81 }
        [[balls]]
        region = [[0, 0], [1, 0.3]]
        count = 150
        liquid = {}
        drift = [0, -0.5]"""
    mixed = """
        [[balls]]
        region = [[0, 0.3], [1, 0.4]]
        count = 50
        density = 800
        liquid = { viscosity = 5, surface-tension = 2 }
        [[balls]]
        table = "x,y,radius\\n0.2,0.2,0.1\\n0.45,0.2,0.02"
        density = 700
        [[components]]
        shape = "box"
        position = [0.7, 0.1]
        size = [0.3, 0.2]
        body = { density = 500 }"""
    log = balls.folder / "oclgrind.log"
    args = ("run", balls.write("s.toml", scene + mixed * is_mixed), "--steps", 3)
    grind, usual = balls.json(*args, prefix=(*OCLGRIND, "--log", log)), balls.json(*args)
    assert log.read_text() == ""
    for key in ("kinetic_energy", "potential_energy"):
        assert grind[key] == pytest.approx(usual[key], rel=1e-3)
