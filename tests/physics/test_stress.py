"""Gauges' stresses and profiles, against statics and against the forces on walls."""

# ruff: noqa: E501

import copy

import balls
import numpy as np
import pytest

AXES = ("xx", "yy", "xy")


def gauge(size, **keys):
    return {"instruments.0": {"name": "g", "kind": "gauge", "region": [[0, 0], list(size)], **keys}}


def tensor(reading, part="stress"):
    return np.array([reading[part][axes] for axes in AXES])


def outer(way):
    return np.array([way[0] ** 2, way[1] ** 2, way[0] * way[1]])


@pytest.mark.parametrize("partition", ["grid", "pairs"])
def test_a_bed_on_a_slope_bears_the_weight_above(scene, partition):
    size, fall = (12, 30), np.array([1.5, -10])
    text = "world = { size = [12, 30] }\nballs = [{ count = 150, radius = [0.4, 0.6], density = 1.3 }]"
    keys = {
        "gravity": fall,
        "friction": 0.8,
        "rolling_resistance": 0.5,
        "restitution": 0,
        "partition": partition,
    }
    world = scene(text, boundary="periodic-x", set=gauge(size, profile="y", bins=10), **keys)
    world.advance(10)
    report, own = world.run(1), world.gauges["g"]
    assert report["wall_tangential_forces"]["floor"] == pytest.approx(world.masses.sum() * fall[0], rel=1e-3)
    # The virial theorem: the stress over all balls is the moment of their weights about the floor.
    moment = world.masses @ world.positions[:, 1] / np.prod(size)
    assert own["stress"]["yy"] == pytest.approx(-moment * fall[1], rel=0.002)
    # The floor's resistance to rolling is a torque, by which xy and yx differ.
    assert own["stress"]["xy"] == pytest.approx(-moment * fall[0], rel=0.05)
    assert tensor(own, "contact_stress") == pytest.approx(tensor(own), rel=1e-3)

    profile = own["profile"]
    masses = np.histogram(world.positions[:, 1], profile["edges"], weights=world.masses)[0]
    assert profile["density"] * 3 * size[0] == pytest.approx(masses, rel=1e-5)
    assert tensor(profile).mean(axis=1) == pytest.approx(tensor(own), rel=1e-4)
    above = (np.cumsum(masses[::-1])[::-1] - masses / 2) * -fall[1] / size[0]
    assert profile["stress"]["yy"] == pytest.approx(above, abs=0.12 * above[0])
    asked = world.quantities("g.stress-xy", "g.bin 1.stress-yy", "g.bin 2.packing", "g.pressure")
    expected = [own["stress"]["xy"], profile["stress"]["yy"][1], profile["packing"][2], own["pressure"]]
    assert list(asked.values()) == pytest.approx(expected, rel=1e-6)


def test_two_streams_have_a_kinetic_stress_and_a_profile_of_velocity():
    velocity = np.array([3.0, 1.0])
    places = [(x + 0.5, y) for x in range(8) for y in (1, 2, 3, 4)]  # the third row lies on an edge
    signs = np.array([1 if y < 3 else -1 for _, y in places])
    keys = gauge((8, 6), profile="y", bins=2)
    own = balls.from_arrays(
        places, np.outer(signs, velocity) + [7, 0], radii=0.1, size=[8, 6], set=keys
    ).gauges["g"]
    assert tensor(own) == pytest.approx(32 * outer(velocity) / 48 * 32 / 31, rel=1e-4)
    assert own["profile"]["count"].tolist() == [16, 16]
    assert own["profile"]["velocity"] == pytest.approx(np.array([[10, 1], [4, -1]]))
    assert tensor(own["profile"]) == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize(
    ("keys", "tension"),
    [
        (
            {"pairs.0": {"groups": ["a", "a"], "lennard-jones": {"epsilon": 2}}},
            2 * 24 * (1.5**-7 - 2 * 1.5**-13),
        ),
        ({"links.0": {"balls": [0, 1], "stiffness": 10, "length": 1.2}}, 3),
    ],
)
def test_a_pair_that_attracts_is_a_tension_along_its_line(scene, keys, tension):
    text = 'world = { size = [10, 10] }\nballs = [{ name = "a", table = "x,y,radius,mass\\n4,4,0.5,1\\n5.2,4.9,0.5,1" }]'
    own = scene(text, set=gauge((10, 10)) | keys).gauges["g"]
    assert tensor(own, "attraction_stress") == pytest.approx(
        -tension * 1.5 * outer([0.8, 0.6]) / 100, rel=1e-4
    )


def test_the_mean_stress_of_a_gas_is_its_pressure_and_survives_a_snapshot():
    size = balls.open("gas", 400, packing=0.3).size
    world = balls.open("gas", 400, packing=0.3, set=gauge(size, profile="x", bins=4, average=True))
    plain = balls.open("gas", 400, packing=0.3)
    for own in (world, plain):
        own.run(1, warmup=5)
        own.step(45)
    twin = copy.copy(world)
    for own in (world, twin, plain):
        own.step(8000)
    report = world.measure()
    assert twin.measure() == report
    assert report["state_hash"] == plain.measure()["state_hash"]
    own = world.gauges["g"]
    assert own["averaged_time"] == pytest.approx(report["time"])
    assert tensor(own) / report["pressure"] == pytest.approx([1, 1, 0], abs=0.04)
    assert own["profile"]["packing"] == pytest.approx([0.3] * 4, abs=0.01)
    world.reset_averages()
    assert world.gauges["g"]["averaged_time"] == 0


def test_in_plane_shear_the_gauge_and_the_walls_agree():
    world = balls.open("shear", 300)
    report, bed = world.run(150, warmup=60), world.gauges["bed"]
    load, drag = (report[key]["floor"] / world.size[0] for key in ("wall_forces", "wall_tangential_forces"))
    assert load == pytest.approx(1, rel=0.02)
    assert report["components"][0]["force"][0] / world.size[0] == pytest.approx(-drag, rel=0.05)
    assert tensor(bed)[1:] == pytest.approx([load, -drag], rel=0.06)
    assert (np.diff(bed["profile"]["velocity"][:, 0]) < 0).all()


def test_the_program_logs_them(program):
    keys = "bed.stress-xy, bed.bin 0.vx, wall floor.force-x"
    result = program(
        "run", "shear", 100, "--time", 20, "--every", 10, "--log", "log.csv", "--quantities", keys
    )
    assert "stress xx" in result.stdout
    last = np.genfromtxt("log.csv", delimiter=",", skip_header=1)[-1]
    assert np.sign(last[2:]).tolist() == [1, -1]
    assert "no quantity" in program.error(
        "run", "shear", "--time", 1, "--log", "l.csv", "--quantities", "bed.bin 99.vx"
    )
