"""Pistons, links and eased keys follow the same mechanics as free balls."""

# An inline table of TOML cannot be split over lines.
# ruff: noqa: E501

import numpy as np
import pytest
from invariants import energy_of
from test_collisions import table

G = 9.81
MOVING = "x,y,vx,vy,radius,mass"


def gas_with(part, width, radius=0.25, temperature=1):
    return f"""world = {{ size = [{width}, 20] }}
balls = [{{ name = "gas", count = 200, radius = {radius}, mass = 1, temperature = {temperature}, region = [[0, 0], [28, 20]] }}]
components = [{{ name = "p", shape = "box", position = [30, 10], size = [1, 22], {part} }}]
"""


def eased(key, value, at, over, ease="smooth"):
    return f'timeline = [{{ at = {at}, over = {over}, ease = "{ease}", set = {{ "{key}" = {value} }} }}]'


@pytest.mark.parametrize("rods", [20, 40, 60])
def test_a_chain_has_its_tension_from_the_start_and_keeps_it(scene, rods):
    weight = 0.1 * G * rods
    world = scene(f"""world = {{ size = [2, 4], gravity = {G}, restitution = 0.5 }}
balls = [{{ name = "c", count = {rods + 1}, radius = 0.01, mass = 0.1, line = [[1, 3.8], [1, 1.8]] }}]
links = [{{ name = "c", chain = "c", pins = [[1, 3.8]], break-force = {1.1 * weight} }}]""")
    for _ in range(2):
        # The pin bears the first ball too.
        assert world.measure()["links"] == {
            "whole": rods + 1,
            "broken": 0,
            "tension": pytest.approx(weight + 0.1 * G, rel=1e-3),
        }
        world.advance(0.5)


@pytest.mark.parametrize("damping", [0, 50, 500])
def test_a_damper_leaves_a_whirling_spring_alone(scene, damping):
    world = scene(f"""world = {{ size = [10, 10] }}
balls = [{{ table = {table([(4.5, 5, 0, -2, 0.1, 1), (5.5, 5, 0, 2, 0.1, 1)], MOVING)} }}]
links = [{{ balls = [0, 1], length = 0.92, stiffness = 100, damping = {damping} }}]""")
    world.advance(20)
    assert np.hypot(*np.diff(world.positions, axis=0)[0]) == pytest.approx(1, abs=2e-3)
    assert energy_of(world) == pytest.approx(4.32, rel=2e-3)


@pytest.mark.parametrize("mass", [0.01, 1, 100])
def test_a_double_pendulum_is_rigid_and_keeps_its_energy_whatever_its_bob(scene, mass):
    world = scene(f"""world = {{ size = [5, 5], gravity = {G} }}
balls = [{{ table = {table([(3.5, 2.5, 0.02, 1), (4.5, 2.5, 0.02, mass)])} }}]
links = [{{ ball = 0, anchor = [2.5, 2.5] }}, {{ balls = [0, 1] }}]""")
    world.advance(10)
    assert energy_of(world) == pytest.approx((1 + mass) * G * 2.5, abs=2e-3 * (1 + 2 * mass) * G)
    assert np.hypot(*np.diff([[2.5, 2.5], *world.positions], axis=0).T) == pytest.approx([1, 1], abs=1e-4)


def test_a_ball_rides_a_plate_whose_amplitude_is_eased_up(scene):
    world = scene(f"""world = {{ size = [4, 4], gravity = {G}, restitution = 0.5, friction = 0.3 }}
balls = [{{ table = {table([(2, 1.2, 0.1, 1)])} }}]
components = [{{ name = "plate", shape = "box", position = [2, 1], size = [1, 0.2], oscillate = {{ amplitude = [0, 0.001], frequency = 5 }} }}]
{eased("components.plate.oscillate.amplitude", [0, 0.008], 0.3, 6)}""")
    for _ in range(400):
        world.advance(0.02)
        assert world.positions[0, 1] <= 1.2082
        assert abs(world.velocities[0, 1]) <= 0.255


@pytest.mark.parametrize(("keys", "sag"), [("", 0), (", stiffness = 1000, damping = 30", G / 1000)])
def test_an_eased_anchor_lifts_its_load(scene, keys, sag):
    world = scene(f"""world = {{ size = [4, 6], gravity = {G} }}
balls = [{{ table = {table([(2, 1, 0.1, 1)])} }}]
links = [{{ name = "l", ball = 0, anchor = [2, 3]{keys} }}]
{eased("links.l.anchor", [2, 5], 0.5, 3)}""")
    world.advance(2)
    assert world.velocities[0, 1] == pytest.approx(1, abs=0.01)
    world.advance(2)
    assert world.positions[0, 1] == pytest.approx(3 - sag, abs=1e-3)


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [
        ("angle = 0", "position", [5, 9]),
        ("body = { mass = 1 }", "position", [5, 9]),
        ("piston = { direction = [0, 1], mass = 1, stroke = [0, 4], locked = true }", "piston.travel", 4),
    ],
)
def test_an_eased_part_reports_its_velocity_on_a_tick_and_between_them(scene, part, key, value):
    world = scene(f"""world = {{ size = [10, 10] }}
balls = [{{ table = {table([(1, 0.2, 0.2, 1)])} }}]
components = [{{ name = "p", shape = "box", position = [5, 5], size = [1, 1], {part} }}]
{eased(f"components.p.{key}", value, 0.5, 2, "linear")}""")
    for seconds, speed in [(0.25, 0), (0.25, 2), (0.5, 2), (0.013, 2), (1.487, 0)]:
        world.advance(seconds)
        assert world.measure()["components"][0]["velocity"] == pytest.approx([0, speed], abs=1e-3)


@pytest.mark.parametrize("kind", ["rod", "rope"])
def test_a_winch_keeps_angular_momentum(scene, kind):
    world = scene(f"""world = {{ size = [10, 10] }}
balls = [{{ table = {table([(7, 5, 0, 1, 0.1, 1)], MOVING)} }}]
links = [{{ name = "l", ball = 0, anchor = [5, 5], kind = "{kind}", length = 2 }}]
{eased("links.l.length", 1, 0.5, 4)}""")
    world.advance(5)
    assert np.hypot(*world.velocities[0]) == pytest.approx(2, rel=2e-3)


@pytest.mark.parametrize(
    ("part", "key", "value", "area"),
    [
        ("piston = { direction = [1, 0], mass = 500, stroke = [-20, 0], locked = true }", "components.p.piston.travel", -14.75, 0.5),
        ("piston = { direction = [1, 0], mass = 500, stroke = [-20, 0], locked = true }", "components.p.position", [15.25, 10], 0.5),
        ("angle = 0", "components.p.size", [30.5, 22], 0.5),
        ("angle = 0", "world.size", [31, 10], 0.5),
    ],
)  # fmt: skip
def test_whatever_the_timeline_squeezes_a_gas_with_follows_the_adiabat(scene, part, key, value, area):
    world = scene(gas_with(part, 31, 0.05, 2500) + eased(key, value, 0, 5, "linear"))
    world.advance(5.01)
    assert world.measure()["temperature"] == pytest.approx(2500 / area, rel=0.06)


def test_a_ring_that_shrinks_heats_its_gas(scene):
    world = scene(f"""world = {{ size = [22, 22] }}
balls = [{{ count = 200, radius = 0.05, mass = 1, temperature = 2500, region = [[5, 5], [17, 17]] }}]
components = [{{ name = "ring", shape = "circle", fill = "interior", position = [11, 11], radius = 10 }}]
{eased("components.ring.radius", 5, 0.5, 4)}""")
    world.advance(4.6)
    assert world.measure()["temperature"] == pytest.approx(4 * 2500, rel=0.08)


@pytest.mark.parametrize("mass", [0.1, 1, 5])
def test_a_light_piston_keeps_the_energy_of_its_gas(scene, mass):
    world = scene(
        gas_with(f"piston = {{ direction = [1, 0], mass = {mass}, force = -7, stroke = [-28, 28] }}", 60)
    )
    world.advance(200)
    assert energy_of(world) == pytest.approx(200, rel=2e-3)


def test_a_piston_on_its_stop_does_not_cool_its_gas(scene):
    world = scene(gas_with("piston = { direction = [1, 0], mass = 100, stroke = [-20, 0] }", 40))
    world.advance(600)
    assert world.measure()["temperature"] == pytest.approx(1, abs=0.01)


def test_an_elastic_pendulum_keeps_its_swing_on_a_slanted_wall(scene):
    world = scene(f"""world = {{ size = [4, 3], gravity = {G} }}
balls = [{{ table = {table([(1.2, 1.4, 0.1, 1)])} }}]
links = [{{ ball = 0, anchor = [2, 2] }}]
components = [{{ shape = "segment", points = [[1.9366, 0.6902], [2.2366, 1.2098]] }}]""")
    world.advance(1.1)
    assert world.measure()["wall_collisions"] == 1
    assert energy_of(world) == pytest.approx(1.4 * G, abs=0.004)


@pytest.mark.parametrize("mass", [0.2, 1, 30])
def test_a_ball_strikes_a_piston_once_and_by_newtons_law(scene, mass):
    world = scene(f"""world = {{ size = [10, 2], restitution = 0.5 }}
balls = [{{ table = {table([(1, 1, 1, 0, 0.1, 1)], MOVING)} }}]
components = [{{ name = "p", shape = "box", position = [2, 1], size = [0.4, 1], piston = {{ direction = [1, 0], mass = {mass}, stroke = [-1, 7] }} }}]""")
    world.advance(1.7)
    cart, speed = world.measure()["components"][0], 1.5 / (1 + mass)
    assert (cart["hits"], world.velocities[0, 0]) == (1, pytest.approx(1 - mass * speed, abs=1e-4))
    assert (cart["position"][0], cart["velocity"][0]) == pytest.approx((2 + speed, speed), abs=1e-3)
    assert world.measure()["momentum"] == pytest.approx([1, 0], abs=1e-4)


@pytest.mark.parametrize("mass", [0.1, 2])
def test_a_balanced_tray_stays_still(scene, mass):
    world = scene(f"""world = {{ size = [1, 2], gravity = {G}, restitution = 0.5, friction = 0.3 }}
balls = [{{ table = {table([(0.1 + 0.2 * k, 1.1, 0.05, 1) for k in range(5)])} }}]
components = [{{ shape = "box", position = [0.5, 1], size = [1.2, 0.1], piston = {{ direction = [0, 1], mass = {mass}, force = {(5 + mass) * G}, stroke = [-0.8, 0.8] }} }}]""")
    world.advance(1)
    assert world.measure()["kinetic_energy"] < 1e-4
    assert world.measure()["components"][0]["position"][1] == pytest.approx(1, abs=2e-3)


@pytest.mark.parametrize("lean", [0, 0.3])
def test_a_dropped_dumbbell_keeps_its_energy(scene, lean):
    world = scene(f"""world = {{ size = [2, 2], gravity = {G} }}
balls = [{{ table = {table([(1, 1.05, 0.05, 0.1), (1 + lean, 1.35, 0.05, 0.1)])} }}]
links = [{{ balls = [0, 1] }}]""")
    world.advance(0.903)
    assert energy_of(world) == pytest.approx(0.24 * G, rel=1e-3)
    assert lean or world.positions[0, 1] == pytest.approx(1.05, abs=2e-3)


def test_a_gas_of_dumbbells_keeps_its_energy(scene):
    velocities = np.random.default_rng(1).normal(size=(25, 2)).round(2)
    rows = [(2.45 + 5 * (k % 5) + 1.1 * end, 3 + 5 * (k // 5), *velocities[k], 0.5, 1) for k in range(25) for end in (0, 1)]  # fmt: skip
    world = scene(f"""world = {{ size = [26, 26] }}
balls = [{{ table = {table(rows, MOVING)} }}]
links = [{{ between = {[[k, k + 1] for k in range(0, 50, 2)]} }}]""")
    world.advance(100)
    assert world.measure()["collisions"] > 200
    assert energy_of(world) == pytest.approx(np.sum(velocities**2), rel=1e-3)


@pytest.mark.parametrize("grains", [[], [(3, 0.002, 0.002, 0.001)]])
@pytest.mark.parametrize(("strength", "broken"), [(250, 1), (1000, 0)])
def test_a_jerk_breaks_a_rope_or_not_whatever_the_step(scene, grains, strength, broken):
    """As a spring that breaks at 1% of 0.6 m, the rope takes up 0.98 J from 330 N."""
    world = scene(f"""world = {{ size = [4, 3], gravity = {G}, restitution = 0.5 }}
balls = [{{ table = {table([(1, 2, 0.1, 1), *grains])} }}]
links = [{{ ball = 0, anchor = [1, 2.5], kind = "rope", length = 0.6, break-force = {strength} }}]""")
    world.advance(1)
    assert world.measure()["links"]["broken"] == broken


def test_a_rope_catches_on_a_peg(scene):
    world = scene(f"""world = {{ size = [3, 3], gravity = {G} }}
balls = [{{ table = {table([(0.5, 2.5, 0.05, 1)])} }}]
links = [{{ ball = 0, anchor = [1.5, 2.5], kind = "rope" }}]
components = [{{ shape = "circle", radius = 0.02, position = [1.5, 1.8] }}]""")
    path = np.array([world.advance(0.01) or world.positions[0].copy() for _ in range(90)])
    assert path[:, 0].max() == pytest.approx(1.79, abs=0.03)
    assert energy_of(world) == pytest.approx(2.5 * G, abs=0.02)


@pytest.mark.parametrize(
    ("link", "peg"),
    [
        ("ball = 0, anchor = [4, 5]", 'shape = "circle", radius = 0.05'),
        ("ball = 0, anchor = [4, 5]", 'shape = "box", size = [0.2, 0.2]'),
        ("balls = [0, 1]", 'shape = "circle", radius = 0.05'),
    ],
)
def test_a_rope_is_still_caught_on_its_peg_in_a_saved_scene(scene, tmp_path, link, peg):
    text = f"""world = {{ size = [8, 6], gravity = {G} }}
balls = [{{ table = "x,y,radius,mass\\n2,5,0.1,1\\n4,5,0.02,1" }}]
components = [{{ position = [4, 4], {peg} }}]
links = [{{ {link}, kind = "rope" }}, {{ ball = 1, anchor = [4, 5] }}]"""
    world = scene(text)
    world.advance_to(0.95)
    world.save(tmp_path / "now.toml")
    again = scene((tmp_path / "now.toml").read_text())
    world.advance_to(1.25)
    again.advance_to(0.3)
    assert again.positions == pytest.approx(world.positions, abs=2e-3)


@pytest.mark.parametrize("kind", ["rod", "rope"])
@pytest.mark.parametrize(
    "obstacle",
    [
        'shape = "circle", position = [3, 1.95], radius = 0.3',
        'shape = "box", position = [3, 1.5], size = [0.1, 2]',
        'shape = "box", position = [1.5, 1.25], size = [0.02, 2.5], repeat = [15, 1], spacing = [0.23, 0]',
    ],
    ids=["peg", "wall", "bins"],
)
def test_a_chain_that_starts_across_an_obstacle_does_not_blow_up(scene, obstacle, kind):
    world = scene(f"""
        world = {{ size = [6, 4], gravity = 9.81, restitution = 0.5 }}
        balls = [{{ name = "chain", count = 60, line = [[1, 2], [5, 2]], radius = 0.025, mass = 0.01 }}]
        links = [{{ chain = "chain", kind = "{kind}", pins = [[1, 2]] }}]
        components = [{{ {obstacle} }}]""")

    def energy():
        return world.measure()["kinetic_energy"] + world.measure()["potential_energy"]

    world.step(1)
    start = energy()
    for _ in range(10):
        world.step(60)
        assert energy() < 1.01 * start
    assert world.time > 0.1


def test_a_rope_that_is_snagged_in_many_places_keeps_its_length(scene):
    world = scene("""
        world = { size = [6, 4], gravity = 9.81, restitution = 0.5 }
        balls = [{ name = "chain", count = 60, line = [[1, 2], [5, 2]], radius = 0.025, mass = 0.01 }]
        links = [{ chain = "chain", kind = "rope", pins = [[1, 2]] }]
        [[components]]
        shape = "segment"
        position = [1.5, 1.25]
        points = [[0, -1.25], [0, 1.25]]
        thickness = 0.02
        repeat = [15, 1]
        spacing = [0.23, 0]""")
    for _ in range(20):
        world.advance(0.05)
        assert np.hypot(*np.diff(world.positions, axis=0).T).max() < 0.11
