"""Sleep must not show. Each test holds a world that may sleep to statics, or to its twin that may not."""

# An inline table of TOML cannot be split over lines.
# ruff: noqa: E501

import copy

import balls
import numpy as np
import pytest

G = 9.81
WORLD = f"world = {{ size = [60, 30], gravity = {G}, restitution = 0.3, friction = 0.5, rolling-resistance = 0.02 }}"
GRAINS = "{ count = 400, radius = [0.4, 0.55], region = [[1.1, 2], [25, 28]] }"
PARTS = """components = [
    { name = "side", shape = "segment", points = [[1, 0], [1, 30]], repeat = [2, 1], spacing = [24.1, 0] },
    { name = "shelf", shape = "segment", points = [[0, 1.5], [8, 1.5]] },
    { name = "flow", shape = "segment", points = [[25, 5], [60, 5]], scattering = "monitor" }]
instruments = [{ name = "low", kind = "gauge", region = [[0, 0], [25, 6]] }]"""


@pytest.fixture(scope="module")
def settled(tmp_path_factory):
    """A pile behind a fence, with bare floor beyond that."""
    path = tmp_path_factory.mktemp("sleep") / "pile.toml"
    path.write_text(f"{WORLD}\nballs = [{GRAINS}]\n{PARTS}")
    world = balls.open(path)
    world.advance(20)
    return world


def is_still(world):
    return world.measure()["step_limit"] == "idle"


def twins(world):
    awake = copy.copy(world)
    awake.set(sleep=False)
    return copy.copy(world), awake


def upward_force(report):
    return report["wall_forces"]["floor"] - sum(own["force"][1] for own in report["components"])


def test_a_pile_at_rest_takes_few_steps_and_reads_the_same(settled):
    asleep, awake = twins(settled)
    assert is_still(asleep)
    found, expected = asleep.run(3), awake.run(3)
    assert 10 * found["steps"] < expected["steps"]
    assert found["wall_forces"] == pytest.approx(expected["wall_forces"], rel=0.001)
    assert found["pressure_standard_error"] < 1e-4 * found["pressure"]
    assert found["pressure"] == pytest.approx(expected["pressure"], rel=0.001)
    for own, other in zip(found["components"], expected["components"], strict=True):
        assert own["force"] == pytest.approx(other["force"], abs=0.001 * np.hypot(*other["force"]))
    assert asleep.quantities("low.pressure") == pytest.approx(awake.quantities("low.pressure"), rel=0.001)


def test_stops_on_the_way_and_a_fixed_step_keep_the_readings(settled):
    world, fixed = copy.copy(settled), copy.copy(settled)
    expected = copy.copy(settled).run(1)["wall_forces"]
    world.reset_averages()
    for _ in range(30):
        world.advance(0.0123)
    assert is_still(world)
    assert world.measure()["wall_forces"] == pytest.approx(expected, rel=0.001)
    fixed.set(dt=0.002)
    assert fixed.run(4)["steps"] == 2000


@pytest.mark.parametrize("mass", [0.05, 0.1])
def test_a_blow_on_sleepers_reaches_the_floor_whole(scene, mass):
    """The ball falls for so long that the pile has gone to sleep. With no friction, the floor takes all."""
    world = scene(f"""world = {{ size = [20, 700], gravity = {G}, restitution = 0.3 }}
        balls = [{{ count = 100, radius = 0.5, mass = 1, layout = "crystal", region = [[0, 0], [20, 4.5]] }},
                 {{ table = "x,y,radius,mass\\n10.2,30,0.5,{mass}" }}]""")
    world.velocities = np.where(world.positions > [100, 20], [0, 100], 0)
    world.advance(20)
    assert world.measure()["asleep"] == 100
    before = world.measure()["momentum"][1]
    report = world.run(1.2)
    assert report["collisions"] > 0
    taken = (report["wall_forces"]["floor"] - G * world.masses.sum()) * 1.2
    assert taken == pytest.approx(report["momentum"][1] - before, rel=0.02)


def test_a_load_that_comes_to_rest_on_sleepers_adds_its_weight(settled):
    asleep, awake = twins(settled)
    for world in (asleep, awake):
        world.add([[12, 29]], velocities=[[0, 0]], radii=0.5, masses=5)
    found, expected = (world.run(2, warmup=10) for world in (asleep, awake))
    assert upward_force(found) == pytest.approx(upward_force(expected), rel=0.005)
    assert is_still(asleep)


def test_sleepers_fall_when_their_support_is_taken_away(settled):
    on_floor = settled.ids[settled.positions[:, 1] < 1]
    changes = [
        lambda world: world.remove(on_floor),
        lambda world: world.set("components.shelf.enabled", False),
    ]
    for change in [*changes, lambda world: world.set(gravity=-G)]:
        asleep, awake = twins(settled)
        for world in (asleep, awake):
            change(world)
            world.advance(0.15)
        energy = awake.measure()["kinetic_energy"]
        assert energy > 1
        assert asleep.measure()["kinetic_energy"] == pytest.approx(energy, rel=0.02)


def test_a_ball_that_creeps_beside_sleepers_goes_on(settled):
    world = copy.copy(settled)
    world.set(rolling_resistance=0)
    speed = 5e-4
    world.add([[40, 0.5]], velocities=[[speed, 0]], radii=0.5, spins=-speed / 0.5)
    world.advance(20)
    assert world.positions[-1, 0] - 40 == pytest.approx(20 * speed, rel=0.01)
    assert world.measure()["asleep"] > len(world) / 2


def test_a_layer_on_a_faint_slope_rolls_as_it_should(scene):
    slope = 3e-4
    world = scene(f"""world = {{ size = [400, 10], gravity = [{G * slope}, {-G}], restitution = 0.3, friction = 0.5 }}
        balls = [{{ count = 100, radius = 0.5, line = [[2, 0.5], [300, 0.5]] }}]""")
    start = world.positions[:, 0]
    world.advance(10)
    np.testing.assert_allclose(world.positions[:, 0] - start, G * slope / 3 * 10**2, rtol=0.01)


def test_a_very_slow_belt_carries_its_balls(scene):
    world = scene(f"""{WORLD}
        balls = [{{ count = 40, radius = 0.3, line = [[10, 1.3], [50, 1.3]]}}]
        components = [{{ shape = "box", position = [30, 0.5], size = [50, 1], glide = {{ to = [31, 0.5], speed = 5e-5 }} }}]""")
    start = world.positions[:, 0]
    world.advance(40)
    np.testing.assert_allclose(world.positions[:, 0] - start, 40 * 5e-5, rtol=0.02)


def test_bits_repeat_through_sleep_and_waking(settled, tmp_path):
    """However the steps are batched, and from a snapshot of any moment."""
    first = copy.copy(settled)
    first.add([[12, 29]], velocities=[[0, 0]], radii=0.3)
    second = copy.copy(first)
    first.step(9000)
    assert is_still(first)
    for steps in [1, 999, 1531, 1469, 2000, 2950, 50]:
        second.step(steps)
        second.save(tmp_path / "part.npz")
        second = balls.open(tmp_path / "part.npz")
    keys = ("state_hash", "wall_forces", "pressure", "dt")
    assert [second.measure()[key] for key in keys] == [first.measure()[key] for key in keys]
