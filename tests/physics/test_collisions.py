"""Every collision is finished within its step, and nothing passes through a solid."""

# An inline table of TOML cannot be split over lines.
# ruff: noqa: E501

import balls
import numpy as np
import pytest


def table(rows, columns="x,y,radius,mass"):
    return '"' + "\\n".join([columns, *(",".join(map(str, row)) for row in rows)]) + '"'


def energy_of(world):
    return world.quantities("energy")["energy"]


@pytest.mark.parametrize(
    ("name", "count", "changes"),
    [
        ("gas", 5, {}),
        ("gas", 20_000, {"world.packing": 0.65}),
        ("gas", 20_000, {"world.boundary": "walls", "balls.0.radius": [0.1, 1.5]}),
        (
            "gas",
            20_000,
            {
                "components.0": '{ shape = "circle", radius = 1, position = [5, 5], repeat = [19, 19], spacing = [10, 10] }',
                "world.packing": 0.3,
            },
        ),
        ("bounce", 20_000, {}),
        ("brownian", 5000, {}),
        ("piston", 5000, {}),
    ],
)
def test_no_frame_of_an_elastic_gas_has_an_overlap(name, count, changes):
    world = balls.open(name, count, set=changes)
    world.step(100)
    for _ in range(20):
        world.advance(2.6 * world.measure()["dt"])
        assert world.measure()["max_overlap"] < 0.001


def test_a_ball_that_is_shot_into_a_gas_leaves_no_overlap():
    world = balls.open("gas", 20_000)
    velocities = world.velocities.copy()
    velocities[7] = [40, 9]
    world.velocities = velocities
    for _ in range(20):
        world.step()
        assert world.measure()["max_overlap"] < 0.001


def test_no_heat_passes_a_thin_wall(scene):
    world = scene("""world.size = [40, 40]
        balls = [{ count = 400, radius = 0.5, temperature = 1, region = [[0, 0], [19.9, 40]] },
                 { count = 39, radius = 0.5, line = [[20.501, 0.6], [20.501, 39.4]] }]
        components = [{ shape = "segment", points = [[20, -1], [20, 41]] }]""")
    world.advance(100)
    assert not world.velocities[400:].any()


@pytest.mark.parametrize("idle", [0, 200, 20_000])
@pytest.mark.parametrize("restitution", [1, 0.9])
def test_a_shot_through_three_balls_is_two_impacts(scene, idle, restitution):
    rows = [(1, 3, 2, 0, 0.1, 1), (3, 3.1, 0, 0, 0.1, 1), (3.19, 3.2, 0, 0, 0.1, 1)]
    crowd = f", {{ count = {idle}, radius = 0.1, mass = 1, region = [[20, 2], [90, 38]] }}" if idle else ""
    world = scene(f"""world = {{ size = [100, 40], restitution = {restitution} }}
        balls = [{{ table = {table(rows, "x,y,vx,vy,radius,mass")} }}{crowd}]""")
    world.advance(1.8)
    first = np.array([np.sqrt(3) / 2, 0.5])
    middle = (1 + restitution) * first[0] * first
    apart = np.array([0.19, 0.1])
    along = apart @ first
    second = (apart - first * (along - np.sqrt(along**2 - apart @ apart + 0.04))) / 0.2
    last = (1 + restitution) / 2 * (middle @ second) * second
    np.testing.assert_allclose(world.velocities[1:3], [middle - last, last], atol=1e-3)


@pytest.mark.parametrize("idle", [0, 20_000])
def test_a_heavy_ball_rebounds_from_a_light_one_that_rests_on_the_floor(scene, idle):
    crowd = (
        f", {{ count = {idle}, radius = 0.05, mass = 0.1, line = [[3, 0.05], [2900, 0.05]] }}" if idle else ""
    )
    world = scene(f"""world = {{ size = [3000, 2], gravity = 9.81, restitution = 0.95 }}
        balls = [{{ table = {table([(1, 1.15, 0.05, 2), (1, 0.05, 0.05, 0.1)])} }}{crowd}]""")
    world.advance(0.6)
    heavy, light = -1.0, 0.0
    while light > heavy:
        push = 1.95 * (light - heavy) / 21
        heavy, light = heavy + push, light - 20 * push
        light *= -0.95 if light < 0 else 1
    rise = world.positions[0, 1] - 0.15 + world.velocities[0, 1] ** 2 / (2 * 9.81)
    assert rise == pytest.approx(heavy**2, rel=0.01)


@pytest.mark.parametrize("count", [15, 60])
def test_an_elastic_column_keeps_its_energy(scene, count):
    top = 0.1 * count - 0.05
    world = scene(f"""world = {{ size = [0.1, {top + 3}], gravity = 9.81 }}
        balls = [{{ count = {count}, radius = 0.05, mass = 0.1, line = [[0.05, 0.05], [0.05, {top}]] }},
                 {{ table = {table([(0.05, top + 1.1, 0.05, 0.1)])} }}]""")
    before = energy_of(world)
    for _ in range(6):
        world.advance(1)
        assert energy_of(world) == pytest.approx(before, rel=0.005)


@pytest.mark.parametrize("force", [3, 15])
def test_an_elastic_gas_with_cohesion_keeps_its_energy(scene, force):
    world = scene(f"""world = {{ size = [30, 30], boundary = "periodic" }}
        balls = [{{ name = "a", count = 200, radius = 0.5, mass = 1, temperature = 1 }}]
        pairs = [{{ groups = ["a", "a"], cohesion = {{ force = {force} }} }}]""")
    before = energy_of(world)
    world.advance(250)
    assert energy_of(world) == pytest.approx(before, rel=0.005)


def test_balls_that_are_driven_together_overlap_no_more_than_a_pile(scene):
    world = scene("""world = { size = [29.27, 29.27], boundary = "periodic", restitution = 0.5 }
        balls = [{ count = 600, radius = 0.5, mass = 1, temperature = 1 }]""")
    angles = np.random.default_rng(1).uniform(0, 2 * np.pi, len(world))
    for _ in range(1000):
        world.velocities = 0.9 * world.velocities + 0.1 * np.c_[np.cos(angles), np.sin(angles)]
        world.advance(0.05)
    assert world.measure()["mean_overlap"] < 0.01
    assert world.measure()["max_overlap"] < 0.08


@pytest.mark.parametrize("stack", [1, 3])
@pytest.mark.parametrize("restitution", [0.5, 1])
def test_a_plate_that_leaves_no_room_stops_the_run(scene, stack, restitution):
    rows = [(0.05, 0.05 + 0.1 * k, 0.05, 0.1) for k in range(stack)]
    world = scene(f"""world = {{ size = [0.1, 1], gravity = 9.81, restitution = {restitution} }}
        balls = [{{ table = {table(rows)} }}]
        components = [{{ name = "plate", shape = "segment", points = [[-1, 0.4], [1, 0.4]], oscillate = {{ amplitude = [0, 0.42], frequency = 0.5 }} }}]""")
    with pytest.raises(balls.Error, match="crushed by component 'plate'"):
        world.advance(2.4)
    heights = [*world.positions[:, 1], world.measure()["components"][0]["position"][1]]
    assert heights == sorted(heights)


@pytest.mark.parametrize("motion", ["", ", oscillate = { amplitude = [2, 0.1], frequency = 0.05 }"])
def test_a_row_of_pegs_is_closed_all_round_a_periodic_world(scene, motion):
    world = scene(f"""world = {{ size = [20, 20], boundary = "periodic-x", gravity = 1, restitution = 0.5, friction = 0.4 }}
        balls = [{{ count = 60, radius = 0.5, mass = 1, region = [[0, 7], [20, 19]] }}]
        components = [{{ shape = "circle", radius = 0.5, position = [0.625, 5], repeat = [16, 1], spacing = [1.25, 0]{motion} }}]""")
    world.advance(30)
    assert world.positions[:, 1].min() > 5.5


@pytest.mark.parametrize("count", [40, 200, 600])
@pytest.mark.parametrize(
    ("wall", "is_inside"),
    [
        ('shape = "segment", points = [[5, -1], [5, 6]]', lambda at: at[:, 0] < 5),
        (
            'shape = "circle", fill = "flat", position = [2.5, 2.5], radius = 2.4',
            lambda at: np.hypot(*(at - 2.5).T) < 2.4,
        ),
    ],
)
def test_a_heap_is_parted_on_its_own_side_of_a_wall(scene, count, wall, is_inside):
    world = scene(f"""world.size = [10, 5]
        balls = [{{ table = {table([(4.7, 2.5, 0.06, 1)] * count)} }}]
        components = [{{ {wall} }}]""")
    world.advance(0.001)
    assert is_inside(world.positions).all()
    assert world.measure()["max_overlap"] < 0.002


@pytest.mark.parametrize(
    "parts",
    [
        '{ name = "w", shape = "polyline", points = [[0.5, 0.2], [1, 0.7], [1.5, 0.2]] }',
        '{ name = "w", shape = "segment", points = [[0.5, 0.2], [1, 0.7]] }, { name = "w", shape = "segment", points = [[1, 0.7], [1.5, 0.2]] }',
    ],
)
def test_a_sticky_ball_hangs_from_two_faces(scene, parts):
    world = scene(f"""world = {{ size = [2, 1], gravity = 9.81, restitution = 0.3 }}
        balls = [{{ name = "a", table = {table([(1, 0.6292893219, 0.05, 0.1)])} }}]
        components = [{parts}]
        pairs = [{{ groups = ["a", "w"], cohesion = {{ force = 0.9 }} }}]""")
    world.advance(2)
    assert world.positions[0, 1] == pytest.approx(0.629, abs=0.001)


def test_a_seam_in_a_sticky_ceiling_does_not_hold_twice(scene):
    world = scene(f"""world = {{ size = [2, 1], gravity = 9.81, restitution = 0.3 }}
        balls = [{{ name = "a", table = {table([(1, 0.65, 0.05, 0.1)])} }}]
        components = [{{ name = "w", shape = "polyline", points = [[0.5, 0.7], [1, 0.7], [1.5, 0.7]] }}]
        pairs = [{{ groups = ["a", "w"], cohesion = {{ force = 0.9 }} }}]""")
    world.advance(2)
    assert world.positions[0, 1] == pytest.approx(0.05, abs=0.001)


@pytest.mark.parametrize("width", [0.02, 0.5])
def test_a_ball_that_is_given_inside_a_solid_box_starts_beside_it(scene, width):
    box = f'{{ shape = "box", position = [3, 2], size = [{width}, 3] }}'
    world = scene(f'balls = [{{ table = "x,y,radius\\n{3 + width / 4},2,0.05" }}]\ncomponents = [{box}]')
    assert world.positions[0] == pytest.approx([3.05 + width / 2, 2], abs=0.06)
    assert world.positions[0, 0] >= 3.05 + width / 2


def test_a_slow_emitter_throws_its_balls_on_time_whatever_the_step(scene):
    source = "{ region = [[1, 8], [1.00001, 8.00001]], rate = 3, radius = 0.2, speed = 4, direction = 0 }"
    world = scene(f"world = {{ size = [16, 9], gravity = 2 }}\nemitters = [{source}]")
    world.advance(2)
    flown = 2 - (np.arange(6) + 0.5) / 3
    np.testing.assert_allclose(world.positions.T, [1 + 4 * flown, 8 - flown**2], atol=1e-4)


def test_a_counter_just_past_a_slow_emitter_counts_every_ball(scene):
    region = "[[1, 4], [1.00001, 4.00001]]"
    source = f"{{ region = {region}, rate = 3.1, count = 9, radius = 0.2, speed = 4, direction = 0 }}"
    counter = (
        '{ name = "gate", shape = "segment", points = [[1.005, 3], [1.005, 5]], scattering = "monitor" }'
    )
    world = scene(f"world.size = [16, 9]\nemitters = [{source}]\ncomponents = [{counter}]")
    world.advance(3.2)
    assert world.quantities()["gate.count"] == len(world) == 9


def test_a_crowded_emitter_keeps_its_spread_of_sizes(scene):
    world = scene("""world.size = [2, 40]
        emitters = [{ region = [[0.7, 39.5], [1.3, 39.7]], rate = 4000, speed = 3, radius = [0.005, 0.04] }]""")
    world.advance(3)
    assert world.measure()["blocked"] > len(world) > 2000
    assert np.mean(world.radii > np.sqrt(0.005 * 0.04)) == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("surface", ["solid", "monitor"])
@pytest.mark.parametrize("rising", [0.15, 1, 5])
@pytest.mark.parametrize("grow", [1, 1.414, 2])
def test_one_bounce_or_pass_splits_a_ball_once(scene, surface, rising, grow):
    world = scene(f"""world.size = [40, 20]
        balls = [{{ table = {table([(2, 10 - 0.05 - 0.5 * rising, 5, rising, 0.05)], "x,y,vx,vy,radius")} }}]
        components = [{{ shape = "segment", points = [[0, 10], [40, 10]], scattering = "{surface}", on-hit = {{ split = true, grow = {grow}, smallest = 0.01 }} }}]""")
    world.advance(1.5)
    assert len(world) == 2
    assert world.measure()["components"][0]["hits"] == 1


@pytest.mark.parametrize(("count", "seed"), [(3000, 1), (9000, 3), (9000, 7)])
def test_a_grain_that_a_blow_pinches_under_a_heavy_ball_is_not_crushed(count, seed):
    world = balls.open("brazil-nut", count, seed=seed)
    world.step(32)
    assert world.measure()["max_overlap"] > 0.2
    world.step(900)
    assert world.measure()["max_overlap"] < 0.05
    assert world.measure()["warnings"] == []
