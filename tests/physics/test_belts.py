"""Belts, and the force along a wall, against closed forms."""

# ruff: noqa: E501

import copy

import balls
import numpy as np
import pytest

G, FRICTION, SPEED = 10, 0.2, 3
WORLD = f'world = {{ size = [40, 10], boundary = "periodic-x", gravity = {G}, restitution = 0, friction = {FRICTION} }}\n'
CONVEYOR = f'{{ name = "belt", shape = "box", position = [20, 1], size = [41, 2], belt = {SPEED} }}'
BLOCK = '{{ name = "block", shape = "box", position = [5, {}], size = [2, 1], body = {{ mass = 2 }} }}'


def disc(x, y, vx=0, vy=0):
    return f'balls = [{{ table = "x,y,vx,vy,radius,mass\\n{x},{y},{vx},{vy},0.5,1" }}]\n'


def on_belt(scene, kind, balls_at="", part_at=""):
    """`kind` says whether the belt is the floor or a component."""
    top = 0 if kind == "floor" else 2
    parts = ([] if kind == "floor" else [CONVEYOR]) + ([part_at.format(top + 0.5)] if part_at else [])
    text = WORLD + (disc(5, top + 0.5) if balls_at else "") + f"components = [{', '.join(parts)}]"
    return scene(text, **({"belt": {"floor": SPEED}} if kind == "floor" else {}))


def drag(report, kind):
    return (
        report["wall_tangential_forces"]["floor"] if kind == "floor" else report["components"][0]["force"][0]
    )


@pytest.mark.parametrize("kind", ["floor", "component"])
def test_a_disc_ends_up_rolling_at_a_third_of_the_speed(scene, kind):
    world = on_belt(scene, kind, balls_at="rest")
    assert drag(world.run(0.3, warmup=0.1), kind) == pytest.approx(-FRICTION * G, rel=0.002)
    assert world.velocities[0, 0] == pytest.approx(FRICTION * G * 0.4, rel=0.03)
    report = world.run(20)
    assert (world.velocities[0, 0], world.spins[0]) == pytest.approx((SPEED / 3, 4 * SPEED / 3), rel=1e-3)
    assert (report["warnings"], report["asleep"]) == ([], 0)


@pytest.mark.parametrize("kind", ["floor", "component"])
def test_a_block_is_brought_up_to_speed(scene, kind):
    world = on_belt(scene, kind, part_at=BLOCK)
    assert drag(world.run(0.8, warmup=0.2), kind) == pytest.approx(-2 * FRICTION * G, rel=0.005)
    assert world.quantities("block.vx")["block.vx"] == pytest.approx(FRICTION * G, rel=0.01)
    report = world.run(3)
    assert report["components"][-1]["velocity"] == pytest.approx([SPEED, 0], abs=1e-3)
    assert report["warnings"] == []


def test_a_body_with_a_belt_drives_itself(scene):
    world = scene(WORLD + f"components = [{BLOCK.format(0.5)}]", set={"components.block.belt": 1})
    assert world.run(2)["components"][0]["velocity"] == pytest.approx([1, 0], abs=1e-3)


@pytest.mark.parametrize("wall", ["left", "right", "floor", "ceiling"])
def test_an_impact_takes_a_third_of_a_walls_speed(wall):
    outward = {"left": [-1, 0], "right": [1, 0], "floor": [0, -1], "ceiling": [0, 1]}[wall]
    along = np.abs(outward[::-1])
    world = balls.from_arrays(
        [[5, 5]], [np.multiply(outward, 5)], size=[10, 10], friction=1, belt={wall: SPEED}
    )
    report = world.run(1.5)
    assert world.velocities[0] == pytest.approx(along * SPEED / 3 - np.multiply(outward, 5), abs=1e-4)
    assert report["wall_tangential_forces"][wall] * 1.5 == pytest.approx(-SPEED / 3, rel=1e-4)
    force = world.quantities(f"wall {wall}.force-x", f"wall {wall}.force-y")
    assert np.multiply(list(force.values()), 1.5) == pytest.approx(np.multiply(outward, 10) - along, rel=1e-4)


@pytest.mark.parametrize(
    "motion",
    ["", ", piston = { direction = [0, 1], mass = 1e5, stroke = [-1, 1] }", ", body = { mass = 1e5 }"],
)
def test_an_impact_on_a_roller_takes_a_third_of_its_speed(scene, motion):
    roller = f'components = [{{ shape = "circle", position = [5, 3], radius = 1, belt = {SPEED}{motion} }}]'
    world = scene("world = { size = [10, 20], friction = 1 }\n" + disc(5, 8, vy=-5) + roller)
    report = world.run(1.5)
    assert world.velocities[0] == pytest.approx([SPEED / 3, 5], abs=1e-3)
    if "piston" not in motion:
        assert report["components"][0]["force"][0] * 1.5 == pytest.approx(-SPEED / 3, rel=1e-2)


def test_a_block_that_lands_on_a_belt_is_dragged_by_the_blow(scene):
    text = WORLD + f"components = [{BLOCK.format(2)}]"
    world = scene(text, gravity=0, belt={"floor": SPEED}, set={"components.block.body.velocity": [0, -2]})
    report = world.run(2)
    assert report["components"][0]["velocity"][0] == pytest.approx(FRICTION * 2, rel=0.1)
    assert report["wall_tangential_forces"]["floor"] * 2 == pytest.approx(
        -2 * report["components"][0]["velocity"][0], rel=1e-3
    )


def test_a_smooth_belt_does_nothing(scene):
    ends = []
    for belt in (0, SPEED):
        peg = f'components = [{{ shape = "circle", position = [5.3, 3], radius = 1, belt = {belt} }}]'
        world = scene(WORLD + disc(5, 8) + peg, friction=0, restitution=0.5, dt=0.002)
        world.advance(3)
        ends.append(world.positions[0])
    assert ends[0] == pytest.approx(ends[1], abs=1e-3)


@pytest.mark.parametrize("key", ["world.belt.floor", "components.belt.belt"])
def test_a_belt_is_eased_and_goes_on_through_a_snapshot(scene, key):
    is_wall = key.startswith("world")
    parts = BLOCK.format(0.5) if is_wall else f"{CONVEYOR}, {BLOCK.format(2.5)}"
    cue = f'timeline = [{{ at = 1, over = 4, ease = "linear", set = {{ "{key}" = 2 }} }}]'
    world = scene(f"{WORLD}components = [{parts}]\n{cue}", set={key: 0})
    world.advance(3)
    assert world.quantities("block.vx")["block.vx"] == pytest.approx(1, abs=0.03)
    twin = copy.copy(world)
    for own in (world, twin):
        own.advance(3)
    assert world.quantities("block.vx")["block.vx"] == pytest.approx(2, abs=1e-3)
    assert twin.measure() == world.measure()


def test_a_belt_wakes_a_sleeping_pile(scene):
    world = scene(WORLD + "balls = [{ count = 30, radius = [0.4, 0.6] }]", rolling_resistance=0.3)
    assert world.run(15)["asleep"] == 30
    world.set(belt={"floor": 0.01})
    assert world.run(10)["asleep"] == 0
    assert world.velocities[:, 0] == pytest.approx(0.01, rel=0.01)


def test_the_manuals_conveyor_carries_its_balls_uphill(program):
    world = balls.open(program.write("s.toml", program.manual_block("measuring.md", "toml", "conveyor")))
    assert world.run(10)["warnings"] == []
    contacts = world.contacts
    carried = np.searchsorted(world.ids, contacts.ids[contacts.ids[:, 1] == -5, 0])
    assert np.median(np.linalg.norm(world.velocities[carried], axis=1)) == pytest.approx(2, rel=0.01)
