"""Grains that are as soft as the scene says."""

# ruff: noqa: E501

import balls
import numpy as np
import pytest

G, K = 10, 2000
FLOORS = {
    "wall": (0, ""),
    "component": (1, '{ shape = "box", position = [2, 0.5], size = [5, 1] }'),
    "piston": (
        1,
        '{ shape = "box", position = [2, 0.5], size = [5, 1], piston = { direction = [0, -1], mass = 20, stroke = [-1, 0] } }',
    ),
}


@pytest.mark.parametrize("floor", FLOORS)
@pytest.mark.parametrize("partition", ["grid", "pairs"])
def test_every_contact_of_a_stack_is_the_same_spring(scene, floor, partition):
    top, part = FLOORS[floor]
    masses = np.array([1, 4, 0.5, 2])
    rows = "".join(f"\\n2,{top + 0.5 + 1.05 * k},0.5,{mass}" for k, mass in enumerate(masses))
    text = (
        f'world = {{ size = [4, 8] }}\nballs = [{{ table = "x,y,radius,mass{rows}" }}]\ncomponents = [{part}]'
    )
    world = scene(text, gravity=G, restitution=0.3, stiffness=K, partition=partition)
    assert world.run(8)["warnings"] == []
    overlaps = 1 - np.diff(world.positions[:, 1], prepend=top - 0.5)
    assert overlaps * K == pytest.approx(G * np.cumsum(masses[::-1])[::-1], rel=0.005)


def test_a_very_soft_pile_obeys_its_springs_and_sleeps():
    places = [(1 + 1.1 * x + 0.03 * y, 1 + 1.1 * y) for x in range(10) for y in range(10)]
    world = balls.from_arrays(
        places, size=[12.5, 14], gravity=G, friction=0.3, restitution=0.3, stiffness=600
    )
    report, contacts = world.run(30), world.contacts
    assert (report["warnings"], report["asleep"]) == ([], 100)
    assert report["max_overlap"] > 0.1
    first, second = world.positions[contacts.ids[contacts.ids[:, 1] >= 0].T]
    pushes = np.sum(contacts.force * contacts.normal, axis=1)[contacts.ids[:, 1] >= 0]
    assert pushes == pytest.approx(600 * (1 - np.linalg.norm(first - second, axis=1)), abs=0.01)
    with pytest.warns(RuntimeWarning, match="stiffness of 100 N/m is probably too low"):
        world.set(stiffness=100)
        world.advance(10)


def test_a_soft_ball_rolls_at_its_depth():
    world = balls.from_arrays(
        [[2, 0.5]],
        [[3, 0]],
        spins=-6,
        size=[9, 4],
        boundary="periodic-x",
        gravity=G,
        friction=0.5,
        restitution=0.5,
        stiffness=200,
    )
    world.advance(10)
    assert 0.5 - world.positions[0, 1] == pytest.approx(G / 200, rel=0.002)
    assert world.velocities[0] == pytest.approx([3, 0], abs=1e-3)


@pytest.mark.parametrize("restitution", [0.5, 1])
def test_a_squeezed_crystal_keeps_its_overlaps_and_has_their_pressure(restitution):
    spacing = 0.9
    size = np.array([8, 8 * np.sqrt(0.75)]) * spacing
    places = [((column + row % 2 / 2 + 0.25) / 8, (row + 0.5) / 8) for row in range(8) for column in range(8)]
    gauge = {"instruments.0": {"name": "all", "kind": "gauge", "region": [[0, 0], size]}}
    world = balls.from_arrays(
        places * size,
        radii=0.47,
        size=size,
        boundary="periodic",
        stiffness=K,
        restitution=restitution,
        set=gauge,
    )
    report = world.run(1, warmup=1)
    force = K * (0.94 - spacing)
    assert np.linalg.norm(world.contacts.force, axis=1) == pytest.approx([force] * 3 * 64, rel=1e-3)
    assert report["pressure"] == pytest.approx(np.sqrt(3) * force / spacing, rel=1e-3)
    assert report["gauges"][0]["pressure"] == pytest.approx(report["pressure"], rel=1e-3)
    assert report["warnings"] == []


def test_a_step_that_is_too_long_is_refused():
    with pytest.raises(balls.Error, match=r"stiffness of 2e\+06 N/m needs a step of under 0.000393 s"):
        balls.from_arrays([[1, 1]], stiffness=2e6, dt=0.01)
    world = balls.from_arrays([[1, 1]], stiffness=K, dt=0.01)
    world.step(3)
    with pytest.raises(balls.Error, match="needs a step"):
        world.set(stiffness=2e6)
    world.step(3)
    assert world.time == pytest.approx(0.06)


JAMMING = """world = { size = [36, 62], boundary = "periodic-x", restitution = 0.5 }
balls = [
    { count = 500, radius = 0.5, mass = 1, temperature = 0.1, layout = "random", region = [[0, 0], [36, 60]] },
    { count = 500, radius = 0.7, mass = 1.96, temperature = 0.1, layout = "random", region = [[0, 0], [36, 60]] }]
components = [{ shape = "segment", points = [[-0.5, 61], [36.5, 61]], piston = { direction = [0, -1], mass = 200, force = 36, stroke = [0, 50] } }]
"""


def test_stiff_smooth_discs_jam_at_0_842_with_four_contacts_each(scene):
    """O'Hern et al. 2003. The stiffness that follows the load gives 0.853 and 4.35."""
    world = scene(JAMMING, stiffness=3000)
    top = world.run(150)["components"][0]["position"][1]
    low, high = (np.clip((edge - world.positions[:, 1]) / world.radii, -1, 1) for edge in (4, top - 4))
    parts = np.arcsin(high) + high * np.sqrt(1 - high**2) - np.arcsin(low) - low * np.sqrt(1 - low**2)
    assert parts @ world.radii**2 / (36 * (top - 8)) == pytest.approx(0.842, abs=0.005)
    ids = world.contacts.ids
    held = np.count_nonzero(np.bincount(ids[ids >= 0]) >= 3)
    assert 4 < 2 * len(ids) / held < 4.15
