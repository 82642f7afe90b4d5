"""The contacts' forces, held to statics."""

# An inline table of TOML cannot be split over lines.
# ruff: noqa: E501

import copy

import balls
import numpy as np
import pytest

G = 9.81
WORLD = f"world = {{ size = [12, 24], gravity = {G}, restitution = 0.2, friction = 0.5 }}\n"
GRAINS = "balls = [{ count = 60, radius = [0.4, 0.6], density = 1.3, region = [[0, 4], [12, 16]] }]\n"
PARTS = """components = [
    { name = "far", shape = "circle", position = [6, 23], radius = 0.2 },
    { name = "roof", shape = "polygon", points = [[3, 0], [9, 0], [5, 3]] },
    { name = "lid", shape = "segment", points = [[-1, 20], [13, 20]], piston = { direction = [0, -1], mass = 30, stroke = [0, 19] } },
    { name = "block", shape = "box", position = [6, 17.5], size = [3, 1], body = { mass = 10 } }]
"""


def sums(world):
    """Of the contacts' forces on each ball, and of their torques."""
    contacts = world.contacts
    forces, torques = np.zeros((len(world), 2)), np.zeros(len(world))
    for column, sign in ((0, 1), (1, -1)):
        rows = contacts.ids[:, column] >= 0
        places = np.searchsorted(world.ids, contacts.ids[rows, column])
        force, normal = contacts.force[rows], contacts.normal[rows]
        np.add.at(forces, places, sign * force)
        np.add.at(
            torques, places, world.radii[places] * (normal[:, 1] * force[:, 0] - normal[:, 0] * force[:, 1])
        )
    return forces, torques


def imbalance(world):
    """Of each ball, in its weight."""
    return np.linalg.norm(sums(world)[0] / (world.masses[:, None] * G) - [0, 1], axis=1)


@pytest.mark.parametrize(
    "keys",
    [{}, {"sleep": False}, {"partition": "pairs"}, {"boundary": "periodic-x"}, {"stiffness": 20000}],
    ids=str,
)
def test_at_rest_the_forces_balance_each_weight(scene, keys):
    world = scene(WORLD + GRAINS, rolling_resistance=0.05, **keys)
    world.advance(12)
    assert (world.measure()["asleep"] > 0) == (not keys.keys() & {"sleep", "partition"})
    assert imbalance(world).max() < 0.01
    contacts = world.contacts
    pushes = np.sum(contacts.force * contacts.normal, axis=1)
    friction = np.linalg.norm(contacts.force - pushes[:, None] * contacts.normal, axis=1) / pushes
    assert pushes.min() > 0
    assert 0.3 < friction.max() < 0.5001
    first = np.searchsorted(world.ids, contacts.ids[:, 0])
    to_centre = (world.positions[first] - contacts.point + 6) % 12 - 6
    assert to_centre == pytest.approx(contacts.normal * world.radii[first, None], abs=1e-6)
    assert ((contacts.point[:, 0] > -0.02) & (contacts.point[:, 0] < 12.02)).all()


def test_surfaces_are_numbered_and_bear_what_the_report_says(scene):
    world = scene(WORLD + GRAINS + PARTS)
    world.advance(25)
    report, contacts = world.run(1), world.contacts
    assert np.percentile(imbalance(world), 95) < 0.01
    assert np.percentile(np.abs(sums(world)[1]), 95) < 0.01 * G * 0.5

    def on(second):
        return -contacts.force[contacts.ids[:, 1] == second].sum(axis=0)

    normal, along = report["wall_forces"], report["wall_tangential_forces"]
    assert on(-1) == pytest.approx([-normal["left"], along["left"]], abs=1)
    assert on(-2) == pytest.approx([normal["right"], along["right"]], abs=1)
    assert on(-3) == pytest.approx([along["floor"], -normal["floor"]], abs=1)
    assert on(-6) == pytest.approx(report["components"][1]["force"], abs=1)
    assert on(-7)[1] + on(-8)[1] == pytest.approx(40 * G, rel=0.01)
    assert not np.isin(contacts.ids[:, 1], [-4, -5]).any()


def test_a_sliding_contact_has_all_its_friction(scene):
    """The law stores only a part of the friction of a contact that has not settled."""
    world = balls.from_arrays(
        [[2, 0.5], [2, 1.5]],
        masses=[1e4, 1],
        spins=[0, 200],
        size=[4, 4],
        gravity=G,
        restitution=0,
        friction=0.01,
    )
    for seconds in (0.1, 0.0123, 0.0071):  # which end in short steps of several lengths
        world.advance(seconds)
        contacts = world.contacts
        assert contacts.ids.tolist() == [[0, -3], [0, 1]]
        (fx, fy), (nx, ny) = contacts.force[1], contacts.normal[1]
        assert abs(fx * ny - fy * nx) / (fx * nx + fy * ny) == pytest.approx(0.01, rel=1e-3)


def test_reading_changes_nothing_and_a_snapshot_has_the_same(scene, tmp_path):
    world = scene(WORLD + GRAINS + PARTS)
    world.step(700)
    twin, contacts = copy.copy(world), world.contacts
    assert len(contacts) > 20
    assert contacts.ids.tolist() == sorted(contacts.ids.tolist())
    world.save(tmp_path / "saved.npz")
    for key, values in dict(balls.open(tmp_path / "saved.npz").contacts).items():
        assert np.array_equal(values, contacts[key]), key
    world.step(100)
    twin.step(100)
    assert world.measure()["state_hash"] == twin.measure()["state_hash"]
    world.remove(world.ids[::2])
    assert np.isin(world.contacts.ids[world.contacts.ids >= 0], world.ids).all()
    with pytest.raises(KeyError, match="ids, point, normal, force"):
        contacts["forces"]


def test_a_gas_has_none():
    world = balls.open("gas", 100)
    world.step(10)
    assert [world.contacts[key].shape for key in ("ids", "point", "normal", "force")] == [(0, 2)] * 4


def test_the_program_writes_the_same(program):
    name = program.write("pile.toml", WORLD + GRAINS)
    world = balls.open(name)
    world.step(800)
    contacts = world.contacts
    program.json("run", name, "--steps", 800, "--contacts", "c.csv")
    table = np.loadtxt("c.csv", delimiter=",", skiprows=1)
    assert table == pytest.approx(np.hstack([contacts[key] for key in contacts.keys()]), rel=1e-8)  # noqa: SIM118
    program.json("run", name, "--steps", 800, "--contacts", "c.npz")
    assert all(np.array_equal(values, contacts[key]) for key, values in np.load("c.npz").items())

    assert "End it in .csv or .npz" in program.error("run", name, "--steps", 1, "--contacts", "c.png")
    assert "two outputs" in program.error("run", name, "--steps", 1, "--contacts", "c.csv", "--save", "c.csv")
    assert "none/c.csv" in program.error("run", name, "--steps", 1, "--contacts", "none/c.csv")


def test_a_run_that_was_killed_writes_them_when_it_is_finished(program):
    args = ("run", program.write("pile.toml", WORLD + GRAINS), "--steps", 20000, "--sleep", "false")
    process = program.start(*args, "--contacts", "c.csv", "--save", "run.npz", "--checkpoint-every", 1000)
    program.wait_for("run.npz", process)
    process.kill()
    process.communicate()
    assert "c.csv" not in program.files()
    program.json("run", "run.npz")
    program.json(*args, "--contacts", "whole.csv")
    assert (program.folder / "c.csv").read_text() == (program.folder / "whole.csv").read_text()


def test_the_manuals_example_finds_the_floor(program, capsys):
    exec(program.manual_block("measuring.md", "python", "on_floor"), names := {})
    assert names["on_floor"].any()
    assert f"{len(names['contacts'])} contacts" in capsys.readouterr().out
