"""Liquids with walls, bodies and balls, against closed forms. `balls validate` has those of liquids alone."""

import balls
import numpy as np
import pytest
from stage import as_toml

G, WATER = 9.81, 1000


@pytest.fixture
def tank(scene):
    """A world of 1 m square, under gravity unless `world` says otherwise."""

    def opened(groups, *components, world=None, count=None, **tables):
        keys = {"world": {"size": [1, 1], "gravity": G} | (world or {}), "balls": groups}
        keys |= {"components": list(components)} | tables
        return scene("".join(f"{key} = {as_toml(value)}\n" for key, value in keys.items()), count=count)

    return opened


def water(low, high, spacing=0.025, name="water", **keys):
    count = round(np.prod(np.subtract(high, low)) / spacing**2)
    return {"name": name, "region": [low, high], "count": count, "liquid": {}} | keys


def ball(x, y, radius, density, vx=0, name="ball"):
    return {"name": name, "table": f"x,y,vx,radius\n{x},{y},{vx},{radius}", "density": density}


def box(position, size, name="box", **keys):
    return {"name": name, "shape": "box", "position": position, "size": size} | keys


def wall(*points, **keys):
    return {"name": "wall", "shape": "polyline", "points": list(points)} | keys


def gauge(low, high):
    return [{"name": "gauge", "kind": "gauge", "region": [low, high], "average": True}]


def places(world, name="water"):
    return world.positions[world.groups == world.group_names.index(name)]


def watch(world, seconds):
    """The positions, fifty times a second."""
    for _ in range(round(50 * seconds)):
        world.advance(0.02)
        yield world.positions


# Thin walls


def test_a_breaking_dam_does_not_pass_a_zigzag(tank):
    corners = np.array([[0.7, 0], [0.9, 0.1], [0.6, 0.15], [0.8, 0.4], [0.7, 1]])
    world = tank([water([0, 0], [0.35, 0.8])], wall(*corners.tolist()))
    for x, y in (now.T for now in watch(world, 2)):
        assert np.all(x < np.interp(y, corners[:, 1], corners[:, 0]))
    assert x.max() > 0.8


@pytest.mark.parametrize(
    "vessel",
    [
        {"shape": "arc", "gap": 40, "angle": 90},
        {"shape": "circle", "fill": "flat"},
        {"shape": "circle", "fill": "flat", "rotate": 1},
    ],
    ids=["arc", "ring", "drum"],
)
def test_a_round_vessel_holds_water_and_bears_its_weight(tank, vessel):
    world = tank([water([0.3, 0.17], [0.7, 0.47], 0.02)], {"position": [0.5, 0.5], "radius": 0.4} | vessel)
    for now in watch(world, 2):
        assert np.hypot(*(now - 0.5).T).max() < 0.4
    force = world.run(3)["components"][0]["force"]
    assert force[1] == pytest.approx(-G * WATER * 0.4 * 0.3, rel=0.02)


def test_a_paddle_keeps_two_sides_apart(tank):
    paddle = wall([0.5, -0.1], [0.5, 1.1], oscillate={"amplitude": [0.2, 0], "frequency": 1.2})
    world = tank([water([0, 0], [0.5, 0.4]), water([0.5, 0], [1, 0.2], name="other")], paddle)
    for now in watch(world, 2):
        at = 0.5 + 0.2 * np.sin(2 * np.pi * 1.2 * world.time)
        np.testing.assert_array_equal(now[:, 0] > at, world.groups == 1)


def test_a_fast_jet_gives_a_wall_its_momentum_and_does_not_pass(tank):
    slug = water([0.1, 0.45], [0.5, 0.55], 0.01, drift=[50, 0])
    world = tank([slug], wall([0.6, -0.1], [0.6, 1.1]), world={"gravity": 0})
    report = world.run(0.009)
    given = report["components"][0]["force"][0] * 0.009
    assert given == pytest.approx(40 * 50 - report["momentum"][0], rel=0.01)
    assert given > 0.5 * 40 * 50
    world.advance(0.05)
    assert world.positions[:, 0].max() < 0.6


def test_no_pressure_passes_a_thin_wall(tank):
    world = tank(
        [water([0, 0], [0.5, 0.6]), water([0.5, 0], [1, 0.3], name="other")], wall([0.5, 0], [0.5, 1])
    )
    report = world.run(2, warmup=3)
    assert [2 * places(world, name)[:, 1].mean() for name in ("water", "other")] == pytest.approx(
        [0.6, 0.3], rel=0.02
    )
    deep, shallow = (WATER * G * depth**2 / 2 for depth in (0.6, 0.3))
    assert report["components"][0]["force"][0] == pytest.approx(deep - shallow, rel=0.03)
    assert report["wall_forces"]["left"] == pytest.approx(deep, rel=0.03)
    assert report["wall_forces"]["right"] == pytest.approx(shallow, rel=0.03)


# Bodies and balls


def test_momentum_is_kept_among_liquid_bodies_and_balls(tank):
    groups = [
        water([0.1, 0.3], [0.5, 0.7], 0.02, drift=[1, 0.2]),
        ball(0.62, 0.35, 0.08, 800),
        ball(0.55, 0.48, 0.008, 2500, name="grain"),
    ]
    body = box([0.65, 0.62], [0.1, 0.2], body={"density": 600})
    world = tank(groups, body, world={"gravity": 0, "boundary": "periodic"})
    report = world.run(2)
    assert report["momentum"] == pytest.approx([160, 32], abs=1e-4 * 160)
    assert min(*world.velocities[-2:, 0], report["components"][0]["velocity"][0]) > 0.2


@pytest.mark.parametrize("radius", [0.1, 0.03, 0.007])
def test_balls_float_or_sink_by_their_density(tank, radius):
    pair = [ball(0.25, 0.25, radius, 600, name="wood"), ball(0.75, 0.25, radius, 1500, name="stone")]
    world = tank([water([0, 0], [1, 0.5]), *pair])
    world.advance(5)
    assert places(world, "wood")[0, 1] == pytest.approx(0.48, abs=0.04)
    assert places(world, "stone")[0, 1] == pytest.approx(radius, abs=0.0125)


def test_a_body_afloat_reads_its_weight_as_buoyancy(tank):
    world = tank([water([0, 0], [1, 0.4])], box([0.5, 0.4], [0.4, 0.2], body={"density": 500}))
    assert world.run(3, warmup=2)["components"][0]["buoyancy"] == pytest.approx(500 * G * 0.08, rel=0.01)
    assert world.quantities("box.buoyancy")["box.buoyancy"] == pytest.approx(500 * G * 0.08, rel=0.05)


@pytest.mark.parametrize(
    ("part", "area"),
    [
        (box([0.5, 0.3], [0.3, 0.2]), 0.06),
        (box([0.5, 0.3], [0.3, 0.2], angle=30), 0.06),
        ({"shape": "circle", "position": [0.5, 0.3], "radius": 0.15}, np.pi * 0.15**2),
        (box([0.5, 0.2], [0.3, 0.2], body={"density": 2500}), 0.06),
    ],
    ids=["held", "tilted", "round", "sunk"],
)
def test_buoyancy_under_water_is_the_weight_displaced(tank, part, area):
    world = tank([water([0, 0], [1, 0.6])], part, world={"restitution": 0})
    assert world.run(2, warmup=3)["components"][0]["buoyancy"] == pytest.approx(WATER * G * area, rel=0.05)


def test_a_light_box_on_a_dry_floor_floats_when_water_comes(tank):
    crate = box([0.7, 0.06], [0.3, 0.12], body={"density": 400})
    world = tank([water([0, 0], [0.4, 0.8])], crate, world={"restitution": 0, "friction": 2})
    crate = world.run(2, warmup=4)["components"][0]
    assert crate["position"][1] == pytest.approx(0.32 + 0.4 * 0.036 + 0.1 * 0.12, abs=0.05)


def test_a_small_piston_holds_up_a_large_one(tank):
    def piston(name, x, width, force):
        motion = {"direction": [0, -1], "mass": 100 * width, "force": force, "stroke": [-0.3, 0.2]}
        return box([x, 0.45], [width, 0.1], name, piston=motion)

    # The heads differ by the difference of the loads' pressures: 0.1 m.
    pressure = 5000
    small, large = (
        piston("small", 0.125, 0.25, 0.25 * (pressure + WATER * G * 0.1)),
        piston("large", 0.625, 0.75, 0.75 * pressure),
    )
    world = tank(
        [water([0, 0], [1, 0.4], 0.02, liquid={"viscosity": 10})], small, large, wall([0.25, 0.15], [0.25, 1])
    )
    report = world.run(2, warmup=3)
    low, high = (part["position"][1] - 0.05 for part in report["components"][:2])
    assert high - low == pytest.approx(0.1, abs=0.01)
    assert 0.25 * low + 0.75 * high == pytest.approx(0.4, rel=0.015)
    assert world.positions[:, 1].max() < high
    assert report["wall_forces"]["floor"] == pytest.approx(pressure + G * (100 + WATER * high), rel=0.02)


# Gauges, emitters and COUNT


def test_a_gauge_reads_the_pressure_under_two_layers(tank):
    layers = [water([0, 0], [1, 0.3]), water([0, 0.3], [1, 0.6], name="oil", density=800)]
    world = tank(layers, instruments=gauge([0, 0], [1, 0.2]))
    world.run(2, warmup=2)
    assert world.gauges["gauge"]["pressure"] == pytest.approx(G * (800 * 0.3 + WATER * 0.2), rel=0.02)


def test_a_gauge_and_the_walls_read_the_stress_of_a_sheared_liquid(tank):
    viscosity, rate = 200, 0.5
    world = tank(
        [water([0, 0], [1, 1], 0.04, liquid={"viscosity": viscosity})],
        world={"gravity": 0, "boundary": "periodic-x", "belt": {"ceiling": rate}},
        instruments=gauge([0, 0.2], [1, 0.8]),
    )
    report = world.run(3, warmup=3)
    assert np.polyfit(world.positions[:, 1], world.velocities[:, 0], 1)[0] == pytest.approx(rate, rel=0.03)
    assert world.gauges["gauge"]["stress"]["xy"] == pytest.approx(-viscosity * rate, rel=0.05)
    assert report["wall_tangential_forces"]["floor"] == pytest.approx(viscosity * rate, rel=0.05)


TAP = {"name": "water", "region": [[0.4, 0.8], [0.6, 0.9]], "rate": 200, "count": 320, "speed": 2}


@pytest.mark.parametrize("count", [None, 640])
def test_an_emitter_adds_the_same_volume_at_any_count(tank, count):
    world = tank([water([0, 0], [1, 0.2])], emitters=[TAP], count=count)
    report = world.run(2, warmup=4)
    assert len(world) == 2 * (count or 320)
    assert world.masses.sum() == pytest.approx(WATER * 0.4, rel=1e-4)
    assert 2 * world.positions[:, 1].mean() == pytest.approx(0.4, rel=0.02)
    assert report["wall_forces"]["floor"] == pytest.approx(WATER * G * 0.4, rel=0.01)


def test_an_emitter_fills_an_empty_world(tank):
    world = tank([], emitters=[TAP | {"radius": 0.014, "liquid": {}}])
    world.advance(6)
    assert 2 * world.positions[:, 1].mean() == pytest.approx(320 * np.pi * 0.014**2, rel=0.03)


def test_count_refines_the_liquids_and_leaves_the_rest(tank):
    grains = {"name": "grains", "count": 5, "radius": 0.02, "density": 2000, "region": [[0, 0.7], [1, 0.9]]}
    groups = [water([0, 0], [1, 0.4]), water([0, 0.4], [1, 0.6], name="oil", density=800), grains]
    world = tank(groups, count=3005)
    assert tuple(world.size) == (1, 1)
    assert np.bincount(world.groups).tolist() == [2000, 1000, 5]
    assert np.bincount(world.groups, world.masses)[:2] == pytest.approx([400, 160], rel=1e-4)
    assert world.radii[-5:] == pytest.approx(0.02)


# Saving


@pytest.fixture
def busy(tank):
    groups = [
        water([0, 0], [0.5, 0.4]),
        water([0.5, 0], [1, 0.2], name="oil", density=800, liquid={"viscosity": 2}),
        ball(0.3, 0.6, 0.06, 700),
    ]
    return tank(groups, box([0.75, 0.5], [0.2, 0.1], body={"density": 500}), emitters=[TAP])


def test_a_snapshot_carries_on_bit_for_bit(busy, tmp_path):
    busy.step(333)
    busy.save(tmp_path / "half.npz")
    reopened = balls.open(tmp_path / "half.npz")
    busy.step(400)
    for _ in range(8):
        reopened.step(50)
        reopened.quantities()
    assert reopened.measure()["state_hash"] == busy.measure()["state_hash"]
    assert reopened.measure()["components"] == busy.measure()["components"]


def test_a_saved_scene_carries_on_as_the_same_liquids(busy, tmp_path):
    busy.advance(0.5)
    busy.save(tmp_path / "saved.toml")
    reopened = balls.open(tmp_path / "saved.toml")
    for quantity in ("positions", "velocities", "radii", "masses"):
        np.testing.assert_allclose(getattr(reopened, quantity), getattr(busy, quantity), rtol=1e-5, atol=1e-6)
    count = len(busy)
    for world in (busy, reopened):
        world.advance(0.1)
    apart = np.hypot(*(reopened.positions[:count] - busy.positions[:count]).T)
    assert np.median(apart) < 0.2 * 0.025
    assert reopened.measure()["kinetic_energy"] == pytest.approx(busy.measure()["kinetic_energy"], rel=0.1)
