"""Free bodies, their joints, and links that end on them."""

# An inline table of TOML cannot be split over lines.
# ruff: noqa: E501

import re
from pathlib import Path

import balls
import numpy as np
import pytest
from invariants import energy_of
from test_collisions import table

ROOT = Path(__file__).parents[2]
G = 9.81
SHAPES = {
    "circle": 'shape = "circle", radius = 0.4',
    "box": 'shape = "box", size = [0.9, 0.4]',
    "hollow": 'shape = "box", size = [0.9, 0.6], fill = "flat", thickness = 0.05',
    "concave": 'shape = "polygon", points = [[-0.5, -0.3], [0, 0], [0.5, -0.3], [0, 0.5]]',
    "line": 'shape = "segment", points = [[-0.5, 0], [0.5, 0]], thickness = 0.1',
    "arc": 'shape = "arc", radius = 0.4, gap = 100, thickness = 0.08',
    "text": 'shape = "text", text = "A", size = [1, 1]',
    "image": 'shape = "image", image = "star.png", size = [1, 1]',
}


def plank(joint, world=f"gravity = {G}", body="mass = 3"):
    """2 m long, with its joint at its left end."""
    return f"""world = {{ size = [8, 8], {world} }}
components = [{{ name = "plank", shape = "box", position = [5, 4], size = [2, 0.1], body = {{ {body} }} }}]
joints = [{{ name = "j", components = ["plank"], at = [4, 4], {joint} }}]"""


@pytest.mark.parametrize("shape", SHAPES)
def test_any_shape_falls_and_comes_to_rest_on_another_which_bears_it(scene, shape):
    world = scene(f"""world = {{ size = [6, 4], gravity = {G}, restitution = 0.2, friction = 0.6 }}
components = [{{ name = "it", {SHAPES[shape]}, position = [3, 2], angle = 20, body = {{ mass = 2 }} }},
  {{ name = "slab", shape = "box", size = [5.9, 0.3], position = [3, 0.15], body = {{ mass = 5 }} }}]""")
    start = energy_of(world)
    world.advance(7)
    report = world.run(3)
    it = report["components"][0]
    assert 0.3 < it["position"][1] < 0.9
    assert it["force"][1] == pytest.approx(2 * G, rel=0.01)
    assert report["wall_forces"]["floor"] == pytest.approx(7 * G, rel=0.01)
    assert energy_of(world) < start - G


def block(y, mass, x=4, size=0.4):
    return f'{{ shape = "box", position = [{x}, {y}], size = [{size}, {size}], body = {{ mass = {mass} }} }}'


def ball(y, mass):
    return f"balls = [{{ table = {table([(4, y, 0.2, mass)])} }}]"


@pytest.mark.parametrize(
    "parts",
    [
        f"components = [{block(0.2, 1)}]\n{ball(1.6, 10)}",
        f"components = [{block(0.2, 1)}]\n{ball(1.6, 100)}",
        f"components = [{block(0.2, 1)}]\n{ball(0.6, 1000)}",
        f"components = [{block(1.6, 100)}]\n{ball(0.2, 1)}",
        f"components = [{block(0.2, 1)}, {block(1.6, 100)}]",
        f"components = [{block(0.2, 1)}, {block(1.6, 500)}]",
        f"components = [{block(0.2, 1)}, {block(0.6, 1000)}]",
    ],
    ids=["ball-10", "ball-100", "ball-resting", "on-ball", "block-100", "block-500", "resting"],
)
def test_a_heavy_thing_lands_on_a_light_one_and_stays(scene, parts):
    world = scene(f"world = {{ size = [8, 6], gravity = {G}, restitution = 0, friction = 0.5 }}\n{parts}")
    world.advance(0.45)
    for _ in range(30):
        world.advance(0.02)
        report = world.measure()
        heights = [own["position"][1] for own in report["components"]] + list(world.positions[:, 1])
        assert sorted(heights) == pytest.approx([0.2, 0.6], abs=0.04)
    assert sorted(heights) == pytest.approx([0.2, 0.6], abs=0.008)
    assert report["warnings"] == []


@pytest.mark.parametrize("mass", [0.01, 0.002])
def test_a_light_body_in_a_gas_keeps_its_energy_and_momentum(scene, mass):
    world = scene(f"""world = {{ size = [8, 6], boundary = "periodic", seed = 4 }}
components = [{{ shape = "box", position = [4, 3], size = [1, 0.5], body = {{ mass = {mass} }} }}]
balls = [{{ count = 100, radius = 0.08, mass = 1, temperature = 1 }}]""")
    world.advance(3)
    assert [energy_of(world), *world.measure()["momentum"]] == pytest.approx([99, 0, 0], abs=1e-3)


def test_an_elastic_linkage_keeps_its_energy_when_its_arms_meet(scene):
    world = scene(f"""world = {{ size = [8, 6], gravity = {G} }}
components = [{{ name = "a", shape = "box", position = [3.5, 3], size = [1, 0.1], body = {{ mass = 1 }} }},
  {{ name = "b", shape = "box", position = [3.5, 4], size = [1, 0.1], body = {{ mass = 1 }} }},
  {{ name = "c", shape = "box", position = [4, 3.5], size = [0.1, 1], body = {{ mass = 1 }} }}]
joints = [{{ components = ["a"], at = [3, 3] }}, {{ components = ["b"], at = [3, 4] }},
  {{ components = ["a", "c"], at = [4, 3] }}, {{ components = ["b", "c"], at = [4, 4] }}]""")
    start = energy_of(world)
    world.advance(2)
    assert energy_of(world) == pytest.approx(start, abs=0.02 * 2 * G)


def test_a_body_that_cannot_get_out_of_a_wall_stays_put_and_is_named(scene):
    weld = 'kind = "weld"'
    text = plank(weld, body="mass = 3, overlap = true")
    world = scene(
        text.replace("} }]", '} }, { name = "bar", shape = "box", position = [5.5, 4], size = [0.2, 1] }]', 1)
    )
    with pytest.warns(RuntimeWarning, match="plank.* and .*bar.* are stuck"):
        world.advance(0.3)
    assert world.measure()["components"][0]["position"] == pytest.approx([5, 4], abs=0.005)


def test_a_slider_counts_its_laps_of_a_periodic_world(scene):
    world = scene("""world = { size = [8, 6], boundary = "periodic", restitution = 0 }
components = [{ name = "a", shape = "box", position = [1, 1], size = [0.4, 0.4], body = { velocity = [3, 4] } }]
joints = [{ name = "j", components = ["a"], kind = "slider", direction = [3, 4], limits = [0, 20] }]""")
    world.advance(3)
    world.set(gravity=1e-6)
    world.advance(2)
    assert world.quantities("j.travel")["j.travel"] == pytest.approx(20, abs=1e-3)
    assert world.measure()["components"][0]["position"] == pytest.approx([5, 5], abs=1e-3)


def test_a_new_spin_is_given_to_a_body_where_it_is(scene):
    world = scene(plank('kind = "hinge"', world="gravity = 0", body="mass = 3, spin = 1, velocity = [0, 1]"))
    world.advance(1)
    world.set(
        {"components.plank.body.spin": 2, "components.plank.body.velocity": [-2 * np.sin(1), 2 * np.cos(1)]}
    )
    world.advance(0.5)
    assert world.measure()["components"][0]["angle"] == pytest.approx(np.degrees(2), abs=0.1)


def test_a_round_body_has_rolling_resistance(scene):
    world = scene(f"""world = {{ size = [8, 6], gravity = {G}, restitution = 0, friction = 0.5, rolling-resistance = 0.05 }}
components = [{{ shape = "circle", position = [1, 0.25], radius = 0.25, body = {{ velocity = [1, 0], spin = -4 }} }}]""")
    world.advance(1)
    assert world.measure()["components"][0]["velocity"][0] == pytest.approx(1 - 2 * 0.05 * G / 3, rel=5e-3)


def test_static_friction_makes_a_ball_roll_from_rest(scene):
    world = scene(f"""world = {{ size = [8, 6], gravity = [4, -10], restitution = 0, friction = 0.1, static-friction = 0.2 }}
{ball(0.2, 1)}""")
    world.advance(1)
    assert world.velocities[0, 0] == pytest.approx(4 * 2 / 3, rel=2e-3)


def test_elastic_bodies_in_a_box_keep_their_energy(scene):
    parts = [
        f"{{ {shape}, position = [{1.5 + 2 * (k % 3)}, {1.5 + 2 * (k // 3)}], body = {{ mass = {1 + k}, velocity = [{np.cos(2 * k)}, {np.sin(2 * k)}], spin = 1 }} }}"
        for k, shape in enumerate(list(SHAPES.values())[:6])
    ]
    world = scene(f"world = {{ size = [7, 5] }}\ncomponents = [{', '.join(parts)}]")
    start = energy_of(world)
    world.advance(30)
    assert energy_of(world) == pytest.approx(start, rel=0.005)


def test_a_motor_has_its_speed_if_it_can_and_otherwise_its_torque(scene):
    inertia = 3 * (4 + 0.01) / 12 + 3
    world = scene(plank("motor = { speed = 0.5, torque = 1 }", "gravity = 0"))
    world.advance(1)
    assert world.quantities("j.speed")["j.speed"] == pytest.approx(1 / inertia, rel=2e-3)
    world.advance(3)
    assert world.quantities("plank.spin")["plank.spin"] == pytest.approx(0.5, rel=1e-3)


def test_a_stop_bears_the_moment_of_the_weight(scene):
    world = scene(plank("limits = [-30, 10]", f"gravity = {G}, restitution = 0.2"))
    world.advance(4)
    read = world.quantities()
    assert (read["j.travel"], read["j.force"]) == pytest.approx((-30, 3 * G), rel=2e-3)
    assert read["j.torque"] == pytest.approx(3 * G * np.cos(np.pi / 6), rel=2e-3)


def test_a_slider_on_a_spring_has_its_period(scene):
    world = scene(plank('kind = "slider", direction = [0, 1], spring = { stiffness = 48 }'))
    world.advance(np.pi / 4)
    assert world.measure()["components"][0]["position"] == pytest.approx([5, 4 - 2 * 3 * G / 48], abs=2e-3)


@pytest.mark.parametrize(("strength", "holds"), [(28.5, False), (30.5, True)])
def test_a_weld_breaks_under_more_than_its_strength(scene, strength, holds):
    world = scene(plank(f'kind = "weld", break-force = {strength}'))
    world.advance(0.5)
    height = world.measure()["components"][0]["position"][1]
    assert height == pytest.approx(4, abs=0.001) if holds else height < 3


def test_a_spring_on_a_swinging_support_resonates(scene):
    """At resonance the amplitude grows by pi times the support's in each cycle."""
    world = scene(f"""world = {{ size = [4, 8] }}
balls = [{{ table = {table([(2, 4, 0.1, 1)])} }}]
components = [{{ name = "hand", shape = "circle", radius = 0.1, position = [2, 7], oscillate = {{ amplitude = [0, 0.02], frequency = 1 }} }}]
links = [{{ ball = 0, components = ["hand"], stiffness = {4 * np.pi**2} }}]""")
    world.advance(10)
    assert abs(world.positions[0, 1] - 4) == pytest.approx(10 * np.pi * 0.02, rel=0.01)


def test_a_rope_slides_over_a_fixed_pulley(scene):
    world = scene(f"""world = {{ size = [4, 6], gravity = {G} }}
balls = [{{ table = {table([(1.5, 3, 0.1, 3), (2.5, 2, 0.1, 1)])} }}]
components = [{{ name = "p", shape = "circle", radius = 0.5, position = [2, 5] }}]
links = [{{ name = "l", balls = [0, 1], over = ["p"] }}]""")
    world.advance(0.5)
    assert world.velocities[:, 1] == pytest.approx([-G / 4, G / 4], rel=1e-3)
    assert world.quantities("l.tension")["l.tension"] == pytest.approx(1.5 * G, rel=1e-3)


@pytest.mark.parametrize("name", ["seesaw", "atwood", "dominoes", "water-wheel", "car"])
def test_a_snapshot_carries_on_to_the_bit_and_a_scene_nearly(tmp_path, name):
    world = balls.open(name)
    world.step(600)
    world.save(tmp_path / "now.npz")
    world.save(tmp_path / "now.toml")
    copy, listed = balls.open(tmp_path / "now.npz"), balls.open(tmp_path / "now.toml")
    for own in (world, copy, listed):
        own.advance(0.05)
    assert copy.measure()["state_hash"] == world.measure()["state_hash"]
    places = [[part["position"] for part in own.measure()["components"]] for own in (world, copy, listed)]
    assert places[1] == places[0]
    np.testing.assert_allclose(places[2], places[0], atol=0.02)


def test_rays_meet_a_body_where_it_now_is(scene):
    world = scene("""world = { size = [8, 8] }
sources = [{ position = [0.5, 4], direction = 0, wavelength = 500 }]
components = [{ shape = "segment", points = [[-1, 0], [1, 0]], position = [3, 2], body = { velocity = [1, 2], spin = 0.5236 } },
  { shape = "segment", points = [[0, 7], [8, 7]], scattering = "drain", histogram = { of = "x", range = [0, 8], bins = 80 } }]""")
    assert world.trace(100)["hits"] == 0
    world.advance_to(1)
    counts = world.trace(100)["components"][1]["histogram"]["counts"]
    assert counts[int(10 * (4 + 3 / np.tan(np.radians(60))))] == 100


def test_a_stored_mechanism_carries_on():
    """The scene `atwood` after 1 s, in snapshot format 3."""
    world = balls.open(ROOT / "tests/fixtures/snapshot-3-bodies.npz")
    world.advance(1)
    assert world.quantities("light.vy")["light.vy"] == pytest.approx(2 * G / 26, rel=1e-3)


def test_the_manuals_scene_runs(scene):
    world = scene(re.search(r"```toml\n(.*?)```", (ROOT / "docs/bodies.md").read_text(), re.S)[1])
    world.advance(1)
    read = world.quantities("axle.speed", "bucket.y")
    assert (read["axle.speed"], read["bucket.y"]) == pytest.approx((0.5, 2), abs=1e-3)


def test_every_domino_falls():
    world = balls.open("dominoes")
    world.advance(12)
    assert all(abs(own["angle"]) > 45 for own in world.measure()["components"][1:])


def test_balls_turn_the_wheel_and_the_car_drives():
    wheel, car = balls.open("water-wheel"), balls.open("car")
    wheel.advance(6)
    car.advance(2)
    assert wheel.quantities("wheel.spin")["wheel.spin"] < -0.3
    assert car.quantities("chassis.x")["chassis.x"] > 2.3


BOX = '[[components]]\nname = "{}"\nshape = "box"\nsize = [1, 1]\nposition = [{}, 2]\n'


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (BOX.format("plank", 2) + 'body = {}\n[[joints]]\ncomponents = ["plnk"]', 8, "no component has the name 'plnk'"),
        (BOX.format("plank", 2) + '[[joints]]\ncomponents = ["plank"]', 7, "'plank' is fixed"),
        (BOX.format("a", 2) + "body = {}\n" + BOX.format("b", 2.5) + "body = {}", 12, "b starts 0.5 m inside a"),
        ('[[components]]\nshape = "polygon"\npoints = [[1, 1], [3, 2], [3, 1], [1, 3]]\nbody = {}', 3, "must not cross itself"),
    ],
)  # fmt: skip
def test_a_mistake_is_named_with_its_line(scene, text, line, words):
    with pytest.raises(balls.Error, match=rf"scene\.toml:{line}\b.*{re.escape(words)}"):
        scene(text)


@pytest.mark.parametrize("damping", [300, 3000, 300_000])
def test_a_body_sinks_on_a_damper_at_its_weight_over_the_damping(scene, damping):
    world = scene(f"""world = {{ size = [1, 2], gravity = 9.81, dt = 0.001 }}
        components = [{{ name = "tray", shape = "box", position = [0.5, 1.5], size = [0.6, 0.02], body = {{ mass = 2 }} }}]
        joints = [{{ kind = "slider", components = ["tray"], direction = [0, 1], spring = {{ damping = {damping} }} }}]""")
    world.advance(1)
    before = world.measure()["joints"][0]["travel"]
    world.set(friction=0.1)  # an edit finds the damper's force anew
    world.advance(1)
    assert world.measure()["joints"][0]["travel"] - before == pytest.approx(-2 * 9.81 / damping, rel=0.005)


def block_on_slope(scene, degrees, speed=0):
    angle = np.radians(degrees)
    return scene(f"""world = {{ size = [8, 2], gravity = [{10 * np.sin(angle)}, {-10 * np.cos(angle)}], restitution = 0, friction = 0.3, static-friction = 0.5 }}
components = [{{ name = "b", shape = "box", position = [2, 0.1], size = [0.5, 0.2], body = {{ mass = 2, velocity = [{speed}, 0] }} }}]""")


@pytest.mark.parametrize("degrees", [27, 30])
def test_a_block_that_breaks_away_has_sliding_friction_at_once(scene, degrees):
    world = block_on_slope(scene, degrees)
    world.advance(0.5)
    acceleration = 10 * (np.sin(np.radians(degrees)) - 0.3 * np.cos(np.radians(degrees)))
    assert world.quantities("b.vx")["b.vx"] == pytest.approx(0.5 * acceleration, rel=0.04)


@pytest.mark.parametrize("speed", [0, -0.37, -1, -2.1])
def test_a_block_that_slides_up_a_slope_is_held_where_it_stops(scene, speed):
    world = block_on_slope(scene, 26, speed)
    world.advance(1.5)
    slowing = 10 * (np.sin(np.radians(26)) + 0.3 * np.cos(np.radians(26)))
    assert world.quantities("b.x")["b.x"] == pytest.approx(2 - speed**2 / (2 * slowing), abs=2e-3)
