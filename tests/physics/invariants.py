"""What must hold in any scene. Each takes a function that makes a fresh Stage, and a folder to work in."""

import copy

import balls
import numpy as np
from stage import RADIUS, SIDE


class DoesNotApplyError(Exception):
    pass


def require(condition):
    if not condition:
        raise DoesNotApplyError


def cross(a, b):
    return np.linalg.det(np.stack([a, b], axis=-2))


def energy_of(world):
    now = world.measure()
    return now["kinetic_energy"] + now["potential_energy"]


def energy(make, folder):
    """With nothing that loses or supplies energy, it stays. With losses only, it never rises."""
    stage = make()
    require("supplies" not in stage.traits)
    world = stage.open(folder)
    slack = 0.001 * world.measure()["kinetic_energy"]
    energies = [energy_of(world)]
    for _ in range(40):
        world.advance(0.5)
        energies.append(energy_of(world))
    energies = np.array(energies)
    assert np.max(energies - np.minimum.accumulate(energies)) <= 2 * slack
    if not {"loses", "liquid"} & stage.traits:
        assert np.max(np.abs(energies - energies[0])) <= slack


def momentum(make, folder):
    """With no walls or anchors, momentum is kept. In a round vessel without friction, angular momentum is."""
    stage = make()
    require("anchored" not in stage.traits)
    stage.scene["world"]["boundary"] = "walls" if "distant" in stage.traits else "periodic"
    world = stage.open(folder)
    before = np.array(world.measure()["momentum"])
    scale = world.masses @ np.hypot(*world.velocities.T)
    if "distant" not in stage.traits:
        world.advance(20)
        assert np.hypot(*(world.measure()["momentum"] - before)) <= 1e-4 * scale
    if {"rough", "liquid", "supplies"} & stage.traits or stage.has_bodies():
        return

    def turning():
        return world.masses @ cross(world.positions - 6.9, world.velocities)

    stage = make()
    stage.enclose_in_circle()
    world = stage.open(folder)
    before = turning()
    world.advance(20)
    # A blow goes along a rod as that lies at the end of the step, up to 0.02 rad later.
    assert abs(turning() - before) <= (3e-3 if "rigid" in stage.traits else 1e-3) * scale * SIDE / 2


def members(world, names):
    return np.isin(world.groups, [index for index, name in enumerate(world.group_names) if name in names])


def outcome(stage, folder):
    """The positions of all but a crowd, soon enough that chaos has not parted two runs.

    A splash parts them twice as soon. Its particles trade places at once, so its centre stands for them.
    """
    world = stage.open(folder)
    world.advance(0.7 if stage.liquids else 1.5)
    centres = [world.unwrapped_positions[members(world, [name])].mean(axis=0) for name in stage.liquids]
    return np.vstack([world.positions[~members(world, ["crowd", *stage.liquids])], *centres]), world


def assert_alike(first, second):
    assert first.shape == second.shape
    apart = (first - second + SIDE / 2) % SIDE - SIDE / 2
    assert np.max(np.hypot(*apart.T)) <= 0.1 * RADIUS


def idle_crowd(make, folder):
    """An idle crowd of 200 or of 20,000 balls, far away, changes nothing among a few balls."""
    outcomes = []
    for count in (0, 200) if "deferred" in make().traits else (0, 200, 20_000):
        stage = make()
        require(not {"random", "global", "stepwise"} & stage.traits)
        falls = "gravity" in stage.scene["world"] or any(
            "over" not in cue for cue in stage.scene.get("timeline", [])
        )
        require(not (falls and "boundary" in stage.scene["world"]))
        stage.add_crowd(count)
        outcomes.append(outcome(stage, folder)[0])
    for crowded in outcomes[1:]:
        assert_alike(outcomes[0], crowded)


def mean_kinetic_energy(world):
    world.advance(2)
    return np.mean([world.advance(0.2) or world.measure()["kinetic_energy"] for _ in range(30)])


def shorter_step(make, folder):
    """A tenth of the step changes nothing or, where chance has a hand, no average."""
    stage = make()
    require("stepwise" not in stage.traits)
    if "random" in stage.traits:
        world = make(60).open(folder)
        usual = mean_kinetic_energy(world)
        fine = make(60)
        fine.scene["world"]["dt"] = world.measure()["dt"] / 10
        assert abs(mean_kinetic_energy(fine.open(folder)) - usual) <= 0.25 * usual + 1
        return
    usual, world = outcome(stage, folder)
    stage.scene["world"]["dt"] = world.time / world.steps / 10
    assert_alike(usual, outcome(stage, folder)[0])


def work_of_timeline(make, folder):
    """A slow change on the timeline does the work that the same motion of a plain wall does."""
    stage = make()
    require(
        stage.plain_motions
        and "random" not in stage.traits
        and not ("stretches" in stage.traits and {"rough", "liquid"} & stage.traits)
    )
    eased, _ = outcome(stage, folder)
    for as_plain in stage.plain_motions:
        as_plain()
    assert_alike(eased, outcome(stage, folder)[0])


def bystanders(make, folder):
    """A colour, a name, an instrument, or a snapshot and its reopening, change no bit and no reading."""

    def readings(world):
        keys = ("state_hash", "pressure", "temperature", "collisions", "wall_collisions", "wall_forces")
        return {key: world.measure()[key] for key in keys}

    stage = make()
    plain = stage.open(folder)
    plain.step(500)
    stage.scene["balls"][0]["colour"] = "#336699"
    for index, group in enumerate(stage.scene["balls"]):
        group.setdefault("name", f"named{index}")
    stage.append("instruments", name="gauge", kind="gauge", region=[[1, 1], [6, 6]])
    watched = stage.open(folder)
    watched.step(211)
    watched.quantities()
    watched.save(folder / "half.npz")
    reopened = balls.open(folder / "half.npz")
    reopened.step(289)
    assert readings(reopened) == readings(plain)


def two_readings(make, folder):
    """Two ways to read one quantity agree."""
    stage = make()
    stage.append("instruments", name="all", kind="gauge", region=[[0, 0], [SIDE, SIDE]])
    world = stage.open(folder)
    report = world.run(6, every=0.5, log=folder / "log.csv", quantities="pressure,temperature,balls")
    log = np.genfromtxt(folder / "log.csv", delimiter=",", names=True)
    read = world.quantities()
    spinning = world.masses * (world.spins * world.radii) ** 2 / 4
    np.testing.assert_allclose(np.mean(log["pressure"][1:]), report["pressure"], rtol=0.005, atol=1e-9)
    np.testing.assert_allclose(
        [read["pressure"], read["temperature"]], [report["pressure"], report["temperature"]]
    )
    np.testing.assert_allclose(log["temperature"][-1], report["temperature"], rtol=1e-5)
    of_balls = world.masses @ np.sum(world.velocities**2, axis=1) / 2 + spinning.sum()
    if stage.has_bodies():
        assert of_balls <= report["kinetic_energy"] * (1 + 1e-5)
    else:
        np.testing.assert_allclose(of_balls, report["kinetic_energy"], rtol=1e-5)
    assert read["all.count"] == log["balls"][-1] == len(world)


def solids_hold(make, folder):
    """Hard balls do not overlap, and those that rest do so no more than in a pile."""
    stage = make(40)
    world = stage.open(folder)
    for _ in range(10):
        world.step(97)
        now = world.measure()
        assert now["max_overlap"] <= (0.1 if "loses" in stage.traits else 0.001)
    assert now["warnings"] == []


def liquid_stays_out(make, folder):
    """No particle's centre is in a solid box, a circle or a ball of the first group, or beyond the walls."""
    stage = make()
    require(stage.liquids)
    world = stage.open(folder)
    parts = stage.scene.get("components", [])
    for _ in range(30):
        world.advance(0.2)
        is_liquid = members(world, stage.liquids)
        particles = world.positions[is_liquid]
        assert np.all((particles >= 0) & (particles <= SIDE))
        for centre in world.positions[(world.groups == 0) & (world.radii > 0.99 * RADIUS)]:
            assert np.all(np.hypot(*(particles - centre).T) > RADIUS)
        for part, now in zip(parts, world.measure()["components"], strict=False):
            offsets = (particles - now["position"]) @ [1, 1j] * np.exp(-1j * np.radians(now["angle"]))
            if part["shape"] == "circle" and "repeat" not in part:
                assert np.all(np.abs(offsets) > part["radius"])
            elif part["shape"] == "box":
                assert np.all(np.any(2 * np.abs([offsets.real, offsets.imag]).T > part["size"], axis=1))
    assert is_liquid.any()
    assert world.measure()["warnings"] == []


def sleep_does_not_show(make, folder):
    """Settled balls lie and press alike with sleep and without, also once the world is tilted."""
    stage = make(40)
    stage.scene["world"].update(gravity=5, restitution=0.3, friction=0.5, partition="grid", sleep=False)
    stage.scene["world"]["rolling-resistance"] = 0.2
    require("supplies" not in stage.traits)
    awake = stage.open(folder)
    awake.advance(8)
    require(np.max(np.abs(awake.velocities)) < 1e-3)
    asleep = copy.copy(awake)
    # Each twin gets one edit, since an edit stirs a body a little.
    asleep.set(sleep=True, seed=2)
    awake.set(seed=2)
    weight = 5 * awake.masses.sum()
    for gravity in ([0, -5], [0.05, -6]):
        for world in (awake, asleep):
            world.set(gravity=gravity)
        expected, found = (world.run(2, warmup=1)["wall_forces"] for world in (awake, asleep))
        np.testing.assert_allclose(list(found.values()), list(expected.values()), atol=0.005 * weight)
        assert_alike(awake.positions, asleep.positions)


INVARIANTS = [
    energy,
    momentum,
    idle_crowd,
    shorter_step,
    work_of_timeline,
    bystanders,
    two_readings,
    solids_hold,
    liquid_stays_out,
    sleep_does_not_show,
]
