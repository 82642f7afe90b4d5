"""The pressure, the temperature, the centre of a group and the thermostat, against statics and kinetic theory."""

# An inline table of TOML cannot be split over lines.
# ruff: noqa: E501

import balls
import numpy as np
import pytest

GAS = "count = 200, radius = 0.25, mass = 1, temperature = 1"


def table(rows):
    return '"x,y,radius,mass\\n' + "\\n".join(f"{x},{y},0.1,1" for x, y in rows) + '"'


def mean_of(world, keys, seconds, samples=400):
    readings = [world.advance(seconds / samples) or world.quantities(*keys) for _ in range(samples)]
    return [np.mean([own[key] for own in readings]) for key in keys]


def test_the_pressure_behind_a_piston_is_its_load_in_every_reading(scene, tmp_path):
    world = scene(f"""world.size = [60, 20]
        balls = [{{ {GAS}, region = [[0, 0], [28, 20]] }}]
        components = [{{ shape = "box", position = [30, 10], size = [1, 22], piston = {{ direction = [1, 0], mass = 200, force = -7, stroke = [-28, 28] }} }}]""")
    report = world.run(3000, every=100, log=tmp_path / "log.csv")
    log = np.genfromtxt(tmp_path / "log.csv", delimiter=",", names=True)[1:]
    assert report["pressure"] == pytest.approx(7 / 20, rel=0.015)
    assert log["pressure"].mean() == pytest.approx(report["pressure"], rel=1e-4)
    assert log["pressure_floor"].mean() == pytest.approx(7 / 20, rel=0.05)
    assert world.quantities("pressure")["pressure"] == pytest.approx(report["pressure"])


def test_the_pressure_of_a_pile_under_a_lid(scene):
    world = scene("""world = { size = [20, 40], boundary = "periodic-x", restitution = 0.5 }
        balls = [{ count = 200, radius = [0.4, 0.6], region = [[0, 0], [20, 24]] }]
        components = [{ shape = "segment", points = [[-0.5, 25], [20.5, 25]], piston = { direction = [0, -1], mass = 100, force = 20, stroke = [-2, 24] } }]""")
    assert world.run(20, warmup=200)["pressure"] == pytest.approx(1, rel=0.002)


@pytest.mark.parametrize(
    ("boundary", "vessel", "area"),
    [
        ("walls", '{ shape = "circle", fill = "interior", position = [20, 20], radius = 15 }', np.pi * 15**2),
        ("periodic", '{ shape = "circle", fill = "flat", position = [20, 20], radius = 15 }', np.pi * 15**2),
        ("walls", '{ shape = "box", fill = "flat", position = [20, 20], size = [30, 22], angle = 25 }', 660),
        (
            "periodic",
            '{ shape = "polyline", points = [[38, 9], [9, 9], [9, 31], [38, 31]] }, { shape = "box", position = [33, 20], size = [2, 22] }',
            23 * 22,
        ),
    ],
)
def test_a_thin_gas_has_boyles_pressure_on_any_vessel(scene, boundary, vessel, area):
    world = scene(f"""world = {{ size = [40, 40], boundary = "{boundary}" }}
        balls = [{{ count = 400, radius = 0.02, mass = 1, temperature = 1, region = [[13, 13], [27, 27]] }}]
        components = [{vessel}]""")
    report = world.run(600, warmup=200)
    assert report["pressure"] == pytest.approx(report["kinetic_energy"] / area, rel=0.02)


@pytest.mark.parametrize(
    ("size", "components"),
    [("[10, 10]", ""), ("[14, 10]", '{ shape = "box", position = [12, 5], size = [4, 12] }')],
)
def test_a_gauge_agrees_with_the_walls(scene, size, components):
    world = scene(f"""world.size = {size}
        balls = [{{ count = 25, radius = 0.5, mass = 1, temperature = 1, region = [[0, 0], [10, 10]] }}]
        components = [{components}]
        instruments = [{{ name = "g", kind = "gauge", region = [[0, 0], [10, 10]] }}]""")
    (gauge,) = mean_of(world, ["g.pressure"], 3000, 30_000)
    assert gauge == pytest.approx(world.measure()["pressure"], rel=0.02)


def test_pythons_pressure_is_that_of_the_last_advance():
    world = balls.open("gas", 2000, packing=0.3)
    world.advance(20)
    world.velocities *= 2
    world.advance(5)
    assert world.quantities("pressure")["pressure"] == pytest.approx(2.063 * 0.3 / (np.pi / 4) * 4, rel=0.03)


@pytest.mark.parametrize(
    ("xs", "centre"), [((9.7, 0.5), 0.1), ((9.1, 0.3), 9.7), ((4, 7), 5.5), ((8, 9, 1), 28 / 3)]
)
def test_a_groups_centre_is_right_across_a_periodic_edge(scene, xs, centre):
    world = scene(f"""world = {{ size = [10, 10], boundary = "periodic" }}
        balls = [{{ name = "m", table = {table((x, x) for x in xs)} }}]""")
    assert world.measure()["groups"][0]["centre"] == pytest.approx([centre, centre], abs=1e-5)


SQUARE = [(4, 4), (5, 4), (5, 5), (4, 5)]


@pytest.mark.parametrize(
    ("links", "freedoms"),
    [
        ("{ balls = [0, 1] }", 7),
        ("{ balls = [0, 1, 2, 3, 0] }", 4),
        ("{ between = [[0, 1], [1, 2], [2, 3], [3, 0], [0, 2], [1, 3]] }", 3),
        ("{ between = [[0, 1], [1, 2], [2, 3], [3, 0], [0, 2], [1, 3]], pins = [[4, 4]] }", 1),
        ("{ balls = [0, 1, 2, 3], pins = [[4, 4], [5, 4]] }", 2),
        ("{ ball = 0, anchor = [3, 4] }", 7),
        ('{ balls = [0, 1, 2, 3], kind = "rope" }', 8),
        ("{ balls = [0, 1, 2, 3], stiffness = 10, pins = [[4, 4]] }", 6),
    ],
)
def test_the_temperature_leaves_out_what_pins_and_rods_hold(scene, links, freedoms):
    world = scene(f"""world.size = [10, 10]
        balls = [{{ table = {table(SQUARE)}, temperature = 1 }}]
        links = [{links}]""")
    world.step(10)
    now = world.measure()
    assert now["temperature"] == pytest.approx(2 * now["kinetic_energy"] / freedoms)
    assert now["temperature"] > 0


def test_a_thermostat_gives_rigid_dumbbells_three_freedoms_each(scene):
    places = [(2.5 + 5 * x + side, 2.5 + 5 * y) for x in range(6) for y in range(6) for side in (-0.15, 0.15)]
    world = scene(f"""world = {{ size = [30, 30], boundary = "periodic", thermostat = {{ temperature = 1, rate = 2 }} }}
        balls = [{{ name = "atoms", table = {table(places)} }}]
        links = [{{ between = {[[2 * k, 2 * k + 1] for k in range(36)]} }}]
        instruments = [{{ name = "g", kind = "gauge", region = [[0, 0], [30, 30]] }}]""")
    world.run(1, warmup=5)
    energy, *temperatures = mean_of(
        world, ["kinetic-energy", "temperature", "atoms.temperature", "g.temperature"], 300
    )
    assert energy == pytest.approx(53, rel=0.03)
    assert temperatures == pytest.approx([1] * 3, rel=0.03)
    assert world.measure()["pressure"] == pytest.approx(36 / 900, rel=0.06)


@pytest.mark.parametrize("start", [0, 1, 4])
@pytest.mark.parametrize("pairs", ["", '{ groups = ["a", "a"], lennard-jones = { epsilon = 1 } }'])
def test_a_thermostat_leaves_a_flow_alone(scene, start, pairs):
    world = scene(f"""world = {{ size = [24, 24], boundary = "periodic", thermostat = {{ temperature = 1, rate = 2 }} }}
        balls = [{{ name = "a", count = 300, radius = 0.5, mass = 1, temperature = {start}, drift = [3, 0] }}]
        pairs = [{pairs}]""")
    world.advance(10)
    assert mean_of(world, ["temperature"], 20) == pytest.approx([1], rel=0.04)
    assert world.measure()["momentum"] == pytest.approx([900, 0], abs=0.5)


@pytest.mark.parametrize(
    "losses",
    [
        "friction = 0.5",
        "restitution = 0.9",
        "restitution = 0.3",
        "restitution = 0.6, friction = 0.3, gravity = 0.3",
    ],
)
def test_a_thermostat_holds_its_temperature_against_losses(scene, losses):
    world = scene(f"""world = {{ size = [30, 30], thermostat = {{ temperature = 2 }}, {losses} }}
        balls = [{{ count = 200, radius = 0.5, mass = 1, temperature = 2 }}]""")
    world.advance(20)
    assert mean_of(world, ["temperature"], 300) == pytest.approx([2], rel=0.02)


def test_a_components_force_covers_the_last_call_that_advanced(scene):
    world = scene("""balls = [{ table = "x,y,vx,radius,mass\\n4.1,4,2,0.5,3" }]
        components = [{ name = "plate", shape = "box", position = [7.5, 4], size = [1, 4] }]""")
    forces = [world.advance(0.5) or world.quantities("plate.force-x")["plate.force-x"] for _ in range(4)]
    assert forces == pytest.approx([0, 0, 2 * 3 * 2 / 0.5, 0], abs=0.01)
