"""Gravitation, charge, fields, drag and propulsion where they meet the other features.

`balls validate` has each of them alone, against its closed form.
"""

# An inline table of TOML cannot be split over lines.
# ruff: noqa: E501

import copy

import balls
import numpy as np
import pytest
from invariants import cross


def table(*rows, head="x,y,vx,vy,radius,mass"):
    return '"' + "\\n".join([head, *(",".join(map(str, row)) for row in rows)]) + '"'


def energy_of(world):
    now = world.measure()
    return now["kinetic_energy"] + now["potential_energy"]


def body_of(world, index=0):
    return world.measure()["components"][index]


def test_an_eccentric_orbit_keeps_one_step_and_so_its_energy(scene):
    fast = 4 / 2**0.5
    world = scene(f"""world = {{ size = [6, 6], gravitation = 1 }}
        balls = [{{ table = {table((2.9, 3, 0, -fast / 2, 0.05, 0.5), (3.1222, 3, 0, fast / 2, 0.05, 0.5))} }}]""")
    world.step(200)
    steps, furthest = set(), []
    while world.time < 22:
        world.step(100)
        steps.add(world.measure()["dt"])
        if np.ptp(world.positions[:, 0]) > 1.5:
            furthest.append(energy_of(world))
    assert len(steps) == 1
    assert np.ptp(furthest) < 3e-5 * abs(furthest[0])


def test_gravitation_and_charge_add_up_and_count_in_the_energy(scene):
    world = scene(f"""world = {{ size = [20, 20], gravitation = 2, coulomb = 3 }}
        balls = [{{ charge = 2, table = {table((7, 6, 0, 0, 0.5, 4))} }}, {{ charge = 0.5, table = {table((10, 10, 0, 0, 0.5, 5))} }}]""")
    strength = 2 * 4 * 5 - 3 * 2 * 0.5
    assert world.measure()["potential_energy"] == pytest.approx(-strength / 5, rel=1e-5)
    world.advance(0.01)
    np.testing.assert_allclose(
        world.velocities[0] * 4 / 0.01, np.array([0.6, 0.8]) * strength / 25, rtol=1e-4
    )


@pytest.mark.parametrize("count", [300, 3000])
def test_many_agree_with_the_direct_sum_also_once_some_have_gone(scene, count):
    world = scene(f"""world = {{ size = [100, 60], gravitation = 1, coulomb = 20, dt = 1e-7 }}
        balls = [{{ count = {count}, radius = [0.05, 0.3], charge = 0.1, layout = "random" }}, {{ count = {count // 2}, radius = 0.1, charge = -0.2, layout = "random" }},
                 {{ table = {table((30, 30, 0, 0, 3, 900), (37, 30, 0, 0, 1, 200))} }}]""")
    world.remove(world.ids[::7])
    ways = world.positions[None] - world.positions[:, None]
    distances = np.linalg.norm(ways, axis=2) + np.diag(np.full(len(world), np.inf))
    strengths = np.outer(world.masses, world.masses) - 20 * np.outer(world.charges, world.charges)
    exact = np.einsum("ij,ijk->ik", strengths / distances**3, ways) / world.masses[:, None]
    assert world.measure()["potential_energy"] == pytest.approx(-np.sum(strengths / distances) / 2, rel=1e-4)
    world.step()
    errors = np.linalg.norm(world.velocities / 1e-7 - exact, axis=1) / np.linalg.norm(exact, axis=1)
    assert np.sqrt(np.mean(errors**2)) < 1e-3


@pytest.mark.parametrize("name", ["galaxy", "planet-rings", "rutherford", "cyclotron"])
def test_a_scene_repeats_its_bits_through_batches_copies_and_snapshots(tmp_path, name):
    count = {"galaxy": 1500, "planet-rings": 900}.get(name)
    plain, parted = balls.open(name, count), balls.open(name, count)
    plain.step(150)
    for steps in (1, 44, 30):
        parted.step(steps)
    parted.save(tmp_path / "half.npz")
    for twin in (balls.open(tmp_path / "half.npz"), copy.copy(parted)):
        twin.step(75)
        assert twin.measure()["state_hash"] == plain.measure()["state_hash"]


@pytest.mark.parametrize("key", ["gravitation", "coulomb"])
def test_a_periodic_world_refuses_them_from_any_side(key):
    with pytest.raises(balls.Error, match=f"`{key}` cannot act in a periodic world"):
        balls.open("gas", 100, **{key: 1})
    world = balls.open("gas", 100)
    world.step(3)
    with pytest.raises(balls.Error, match="periodic"):
        world.set(**{key: 1})
    world.step(3)


def test_a_ring_starts_on_circles_also_under_its_own_weight(scene):
    world = scene(f"""world = {{ size = [20, 20], gravitation = 1 }}
        balls = [{{ table = {table((10, 10, 0, 0, 0.5, 2))} }}, {{ count = 3000, radius = 0.05, mass = 0.001, orbit = {{ radius = [2, 7], falloff = 4, clockwise = true }} }}]
        pairs = [{{ groups = ["all", "all"], collide = false }}]""")
    out = world.positions[1:] - 10
    before = np.hypot(*out.T)
    assert np.all(cross(out, world.velocities[1:]) < 0)
    world.advance(1)
    moved = np.hypot(*(world.positions[1:] - 10).T) - before
    # Under the centre's pull alone, or twice the ring's, they would move by 5 cm.
    assert abs(np.mean(moved[before > 4])) < 0.01


def test_a_cloud_falls_together_into_a_rubble_pile_that_holds(scene):
    world = scene("""world = { size = [60, 60], gravitation = 1, restitution = 0.2, friction = 0.4 }
        balls = [{ count = 200, mass = 1, region = [[15, 15], [45, 45]], layout = "random" }]""")
    centre = world.positions.mean(axis=0)
    world.advance(40)
    now = world.measure()
    np.testing.assert_allclose(world.positions.mean(axis=0), centre, atol=0.05)
    assert np.max(np.hypot(*(world.positions - centre).T)) < 1.25 * 0.5 * (200 / 0.8) ** 0.5
    assert now["kinetic_energy"] < 1e-4 * abs(now["potential_energy"])
    assert now["max_overlap"] < 0.05
    assert now["warnings"] == []


@pytest.mark.parametrize("shape", ['shape = "circle", radius = 0.5', 'shape = "box", size = [0.3, 0.3]'])
def test_a_body_and_a_ball_orbit_each_other(scene, shape):
    world = scene(f"""world = {{ size = [20, 20], gravitation = 16 }}
        balls = [{{ table = {table((13, 10, 0, 3, 0.2, 1))} }}]
        components = [{{ {shape}, position = [9, 10], body = {{ mass = 3, velocity = [0, -1] }} }}]""")
    before = energy_of(world)
    assert before == pytest.approx(-6, rel=0.005)
    world.advance(2 * np.pi)
    np.testing.assert_allclose(world.positions[0], [13, 10], atol=0.04)
    assert energy_of(world) == pytest.approx(before, rel=1e-4)
    np.testing.assert_allclose(world.measure()["momentum"], 0, atol=1e-4)


def test_a_long_body_pulls_as_a_rod_does_and_the_tide_turns_it(scene):
    world = scene(f"""world = {{ size = [20, 20], gravitation = 1 }}
        balls = [{{ table = {table((14, 11, 0, 0, 0.1, 2))} }}]
        components = [{{ shape = "box", size = [8, 0.05], position = [10, 10], body = {{ mass = 8 }} }}]""")
    world.advance(0.02)
    # A line of unit density, from a metre above its end.
    np.testing.assert_allclose(world.velocities[0] / 0.02, [65**-0.5 - 1, -8 * 65**-0.5], rtol=0.005)
    inertia, turning = 8 * 64 / 12, 2 * cross([4, 1], world.velocities[0])
    assert body_of(world)["spin"] * inertia == pytest.approx(-turning, rel=0.005)


def test_a_body_circles_and_falls_through_air_as_a_ball_does(scene):
    parts = 'components = [{ shape = "circle", radius = 0.5, position = [10, 90], body = { mass = 2, charge = 3, velocity = [2, 0] } }]'
    circling = scene(f"world = {{ size = [20, 100] }}\n{parts}\nfields = [{{ magnetic = 1 }}]")
    circling.advance(10.25 * 2 * np.pi / 1.5)
    assert circling.measure()["kinetic_energy"] == pytest.approx(4, rel=1e-4)
    np.testing.assert_allclose(circling.measure()["momentum"], [0, -4], atol=0.06)
    falling = scene(
        f"world = {{ size = [20, 100], gravity = 5 }}\n{parts}\nfields = [{{ drag = {{ linear = 4 }} }}]"
    )
    falling.advance(1)
    np.testing.assert_allclose(falling.measure()["momentum"], [4 * np.exp(-2), 5 * np.expm1(-2)], rtol=1e-3)


def test_a_magnetic_field_keeps_a_gas_energy_through_collisions_and_its_own_edges(scene):
    world = scene("""world = { size = [20, 20] }
        balls = [{ count = 60, mass = 1, temperature = 1, charge = 1 }]
        fields = [{ region = [[3, 3], [12, 15]], magnetic = 3 }]""")
    world.advance(100)
    assert world.measure()["kinetic_energy"] == pytest.approx(60, rel=2e-5)


def test_a_magnetic_field_does_no_work_on_bodies_and_tied_balls_that_are_struck(scene):
    world = scene(f"""world = {{ size = [10, 10] }}
        balls = [{{ count = 12, radius = 0.3, mass = 1, temperature = 1 }}, {{ name = "ends", charge = 1, table = {table((2, 2, 0, 1, 0.3, 1), (3, 2, 0, -1, 0.3, 1))} }}]
        links = [{{ chain = "ends" }}]
        components = [{{ shape = "box", size = [1.6, 0.4], position = [6, 6], body = {{ mass = 3, charge = -4 }} }}]
        fields = [{{ magnetic = 2 }}]""")
    before = energy_of(world)
    for _ in range(10):
        world.advance(3)
        assert energy_of(world) == pytest.approx(before, rel=5e-4)


def test_a_slab_of_field_gives_its_exact_impulse_and_turn(scene):
    start = f"world = {{ size = [20, 20] }}\nballs = [{{ charge = 1, table = {table((2, 10, 5, 0, 1, 1))} }}]"
    pushed = scene(start + "\nfields = [{ region = [[5, 0], [5.3, 20]], electric = [40, 0] }]")
    before = energy_of(pushed)
    pushed.advance(1.5)
    assert pushed.velocities[0, 0] == pytest.approx(7, rel=1e-3)
    assert energy_of(pushed) == pytest.approx(before, rel=3e-3)
    turned = scene(start + "\nfields = [{ region = [[5, 0], [6, 20]], magnetic = 3 }]")
    turned.advance(1.5)
    np.testing.assert_allclose(turned.velocities[0], [4, -3], rtol=1e-3)


def test_a_field_and_a_wind_are_borne_by_a_pile_that_sleeps_as_if_they_were_gravity(scene):
    world = scene("""world = { size = [12, 20], gravity = 2, restitution = 0.3, friction = 0.5, rolling-resistance = 0.1, partition = "grid" }
        balls = [{ count = 80, mass = 1, charge = 2 }]
        fields = [{ acceleration = [0, -30], electric = [0, -4], drag = { linear = 0.5 } }]""")
    world.advance(10)
    assert world.measure()["asleep"] == 80
    assert world.measure()["max_overlap"] < 0.05
    report = world.run(1)
    rubbed = report["wall_tangential_forces"]
    assert report["wall_forces"]["floor"] - rubbed["left"] - rubbed["right"] == pytest.approx(
        80 * 40, rel=2e-3
    )
    held = scene(f"""world = {{ size = [12, 6], gravity = 10, restitution = 0, friction = 0.5, rolling-resistance = 0.5 }}
        balls = [{{ table = {table((3, 0.5, 0, 0, 0.5, 1))} }}]
        fields = [{{ drag = {{ linear = 1, wind = [2, 0] }} }}]""")
    held.advance(3)
    assert held.positions[0, 0] == pytest.approx(3, abs=1e-3)
    np.testing.assert_allclose(held.contacts.force, [[-2, 10]], rtol=1e-3)


def test_a_charged_pendulum_keeps_its_energy_in_a_magnetic_field_and_decays_in_air(scene):
    start = f"""world = {{ size = [10, 10], gravity = 10 }}
        balls = [{{ name = "bob", charge = 1, table = {table((5, 3, 0.5, 0, 0.25, 1))} }}]
        links = [{{ ball = 0, anchor = [5, 5] }}]\n"""
    magnetic = scene(start + "fields = [{ magnetic = 5 }]")
    magnetic.advance(30)
    assert energy_of(magnetic) - 30 == pytest.approx(0.125, rel=5e-3)
    damped = scene(start + "fields = [{ drag = { linear = 0.2 } }]")
    damped.advance(5 * 2 * np.pi / 5**0.5)
    assert energy_of(damped) - 30 == pytest.approx(0.125 * np.exp(-0.1 * damped.time), rel=5e-3)


def test_the_timeline_changes_a_charge_and_a_field_in_flight(scene):
    world = scene(f"""world = {{ size = [40, 10] }}
        balls = [{{ name = "ion", table = {table((2, 5, 0, 0, 0.5, 1))} }}]
        fields = [{{ name = "plates", electric = [1, 0] }}]
        timeline = [{{ at = 1, set = {{ "balls.ion.charge" = 2 }} }}, {{ at = 2, over = 2, ease = "linear", set = {{ "fields.plates.electric" = [0, 0] }} }}]""")
    world.advance(5)
    assert world.velocities[0, 0] == pytest.approx(4, rel=0.01)


def test_halves_of_a_ball_share_its_charge(scene):
    world = scene(f"""world = {{ size = [10, 10] }}
        balls = [{{ charge = 3, table = {table((2, 5, 4, 0, 0.5, 1))} }}]
        components = [{{ shape = "segment", points = [[6, 0], [6, 10]], on-hit = {{ split = true }} }}]""")
    world.advance(2)
    assert world.charges.tolist() == [1.5, 1.5]


def test_driven_balls_keep_their_headings_when_they_are_moved_and_leave_others_alone(scene):
    world = scene("""world = { size = [400, 400], boundary = "periodic" }
        balls = [{ count = 20, propulsion = { speed = 2 } }, { count = 5 }]
        pairs = [{ groups = ["all", "all"], collide = false }]""")
    world.advance(5)
    headed = world.velocities
    np.testing.assert_allclose(np.hypot(*headed.T), [2] * 20 + [0] * 5, atol=1e-4)
    assert np.hypot(*headed.mean(axis=0)) < 1
    world.velocities = 0
    world.positions += 1
    world.advance(5)
    np.testing.assert_allclose(world.velocities, headed, atol=1e-3)


@pytest.mark.parametrize(
    ("field", "change"),
    [
        ("drag = { linear = 0.005 }", [-1e-3, 0]),
        ("electric = [-1e-3, 0]", [-1e-3, 0]),
        ("magnetic = 1e-4", [1e-3, -1e-3]),
    ],
)
def test_a_force_that_is_far_below_the_last_bit_of_a_velocity_still_tells(scene, field, change):
    start = [10, 10 if "magnetic" in field else 0]
    world = scene(f"""world = {{ size = [30, 30] }}
        balls = [{{ charge = 1, table = {table((5, 5, *start, 0.01, 1))} }}]
        fields = [{{ {field} }}]""")
    world.advance(1)
    np.testing.assert_allclose(world.velocities[0] - start, change, rtol=0.02)


def test_a_drop_that_a_field_holds_against_gravity_stays_still_in_air(scene):
    world = scene(f"""world = {{ size = [10, 10], gravity = 10 }}
        balls = [{{ charge = 2, table = {table((5, 5, 0, 0, 0.5, 1))} }}]
        fields = [{{ electric = [0, 5], drag = {{ linear = 5 }} }}]""")
    world.advance(20)
    np.testing.assert_allclose(world.positions, [[5, 5]], atol=1e-4)


@pytest.mark.parametrize("left", [0, 4, 15.9])
def test_a_thin_field_at_a_periodic_edge_does_its_whole_work(scene, left):
    world = scene(f"""world = {{ size = [16, 9], boundary = "periodic" }}
        balls = [{{ table = {table((8, 5, 4, 0, 1, 1))} }}]
        fields = [{{ region = [[{left}, 0], [{left + 0.1}, 9]], acceleration = [1, 0] }}]""")
    while world.unwrapped_positions[0, 0] < 8 + 10 * 16:
        world.advance(0.5)
    assert world.velocities[0, 0] ** 2 == pytest.approx(16 + 10 * 0.2, rel=3e-3)


@pytest.mark.parametrize("keys", ["enabled = false", "on-hit = { breaks-after = 1 }"])
def test_a_body_that_has_gone_pulls_no_more(scene, keys):
    world = scene(f"""world = {{ size = [40, 40], gravitation = 1 }}
        balls = [{{ table = {table((17, 20, 2, 0, 0.5, 1))} }}]
        components = [{{ shape = "circle", radius = 1, position = [20, 20], body = {{ mass = 10 }}, {keys} }}]""")
    world.advance(2)
    before = world.velocities
    world.advance(1)
    np.testing.assert_array_equal(world.velocities, before)
    assert world.measure()["potential_energy"] == 0


def test_charges_within_each_others_radii_keep_coulombs_law_if_a_sigma_lets_them_in(scene):
    world = scene(f"""world = {{ size = [10, 10], coulomb = 1 }}
        balls = [{{ table = {table((5, 5, 0.5, 1), (5.6, 5, 0.5, -1), head="x,y,radius,charge")} }}]
        pairs = [{{ groups = ["all", "all"], sigma = 0.2, lennard-jones = {{}} }}]""")
    world.advance(0.002)
    assert world.velocities[0, 0] / 0.002 == pytest.approx(1 / 0.36, rel=1e-3)


def test_the_step_recovers_after_a_flyby(scene):
    world = scene(f"""world = {{ size = [1000, 1000], gravitation = 1 }}
        balls = [{{ table = {table((500, 500, 0, 0, 0.01, 100), (100, 501, 10, 0, 0.01, 0.001))} }}]
        pairs = [{{ groups = ["all", "all"], collide = false }}]""")
    before = energy_of(world)
    world.advance(80)
    assert world.steps < 10_000
    assert energy_of(world) == pytest.approx(before, rel=1e-3)
