"""What looks as if it should work in Python either does, or raises."""

import copy
import os
import pickle
import subprocess
import sys
from pathlib import Path

import balls
import numpy as np
import pytest

KERNEL = (
    "float16 scatter(float16 neutron, float8 intersection, Hit* hit) { NEUTRON_DIE = 1; return neutron; }"
)
OWN_LINE = {
    "shape": "segment",
    "points": [[3, 0], [3, 10]],
    "scattering": "k.cl",
    "scattering-source": KERNEL,
}
COPIERS = [copy.copy, copy.deepcopy, lambda world: pickle.loads(pickle.dumps(world))]


def pair(**keys):
    return balls.from_arrays([[2, 5], [8, 5]], [[1, 0], [0, 1]], radii=0.2, size=[10, 10], **keys)


@pytest.mark.parametrize(
    "statement",
    [
        "world.velocities[:, 0] += 1",
        "world.velocities[0] = 1",
        "world.positions[0][1] = 1",
        "world.radii[world.ids > 0] *= 2",
        "x = world.positions[:, 0]; x += 1",
        "world.velocities.T[0] = 0",
        "world.masses.fill(2)",
        "np.negative(world.velocities, out=world.velocities)",
        "np.add.at(world.spins, [0], 1)",
        "np.copyto(world.spins, 1)",
        "world.groups[0] = 1",
        "world.size[0] = 20",
        "world.unwrapped_positions[0] = 1",
    ],
)
def test_changing_a_part_of_an_array_raises(statement):
    with pytest.raises((balls.Error, ValueError), match=r"copy\(\)|read-only"):
        exec(statement, {"world": pair(), "np": np})


def test_whole_arrays_and_copies_change_as_usual():
    world = pair()
    world.velocities *= 2
    velocities = world.velocities.copy()
    velocities[:, 0] += 1
    world.velocities = velocities
    assert world.velocities.tolist() == [[3, 0], [1, 2]]
    assert type(world.positions + 1) is np.ndarray
    assert isinstance(world.radii.mean(), float)
    assert pickle.loads(pickle.dumps(world.radii)).flags.writeable


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_is_a_world_of_its_own_that_goes_on_alike(copier):
    world = balls.open("gas", 200, boundary="periodic")
    fresh = copier(world)
    fresh.set(seed=2)
    assert fresh.positions.tolist() == balls.open("gas", 200, boundary="periodic", seed=2).positions.tolist()
    world.advance(20)
    twin = copier(world)
    twin.advance(5)
    assert world.time == 20
    world.advance(5)
    assert twin.measure() == world.measure()
    assert twin.images.any()
    assert (twin.images == world.images).all()


@pytest.mark.parametrize("ids", [[0, 1, 0], [1, 1], [True]])
def test_remove_catches_a_wrong_mask(ids):
    world = pair()
    with pytest.raises(balls.Error, match="mask"):
        world.remove(ids)
    assert len(world) == 2


def test_a_small_move_keeps_the_images():
    world = pair(boundary="periodic")
    world.advance(27.5)
    before = world.unwrapped_positions
    assert world.images[0].tolist() == [2, 0]
    world.positions += [0.75, 0]  # over the edge
    assert world.unwrapped_positions - before == pytest.approx(np.array([[0.75, 0]] * 2), abs=1e-6)
    world.positions = before
    assert world.unwrapped_positions == pytest.approx(before, abs=1e-6)


def test_a_second_run_keeps_the_first_log(program):
    world = pair()
    world.run(1, every=0.5, log="l.csv")
    with pytest.warns(RuntimeWarning, match="l-001.csv"):
        world.run(1, every=0.25, log="l.csv")
    assert [len(program.table(name)) for name in ("l-001.csv", "l.csv")] == [3, 5]


def test_a_snapshots_log_grows_as_it_does_for_the_program(program):
    for name in ("a", "b"):
        program.json(
            "run", "gas", 200, "--time", 2, "--every", 1, "--log", f"{name}.csv", "--save", f"{name}.npz"
        )
    program.json("run", "a.npz", "--time", 2, "--log", "a.csv")
    balls.open("b.npz").run(2, log="b.csv")
    assert program.table("b.csv")["time"].tolist() == [0, 1, 2, 3, 4]
    assert Path("b.csv").read_text() == Path("a.csv").read_text()


@pytest.mark.parametrize("copier", [lambda world: world, copy.copy])
def test_no_output_replaces_an_input(program, copier):
    inputs = {"b.csv": "# mine\nx,y\n1,1\n", "s.toml": '# mine\nballs = [{ csv = "b.csv" }]\n'}
    for name, text in inputs.items():
        program.write(name, text)
    world = copier(balls.open("s.toml"))
    os.symlink("b.csv", "link.csv")
    os.mkdir("elsewhere")
    os.chdir("elsewhere")
    for name in (*inputs, "link.csv"):
        with pytest.raises(balls.Error, match="would replace"):
            world.save(f"../{name}")
    assert {name: (program.folder / name).read_text() for name in inputs} == inputs


def test_a_running_programs_files_are_not_taken(program):
    first = program.start("run", "gas", 200, "--time", 1e6, "--log", "l.csv", "--save", "s.npz")
    try:
        assert first.stderr.readline().startswith("Running")
        for write in (lambda world: world.save("s.npz"), lambda world: world.run(1, log="l.csv")):
            with pytest.raises(balls.Error, match="another run"):
                write(pair())
    finally:
        first.kill()
        first.communicate()


def test_a_kernel_runs_only_in_a_world_that_trusts_it(program, monkeypatch):
    monkeypatch.delenv("BALLS_TRUST_KERNELS", raising=False)
    monkeypatch.setenv("XDG_STATE_HOME", str(program.folder))
    trusting = pair(set={"components": [OWN_LINE]}, trust_kernels=True)
    trusting.save("s.npz")
    twin = copy.copy(trusting)
    twin.advance(2)
    assert len(twin) == 1
    running = pair()
    running.step()
    for attempt in (
        lambda: balls.open("s.npz"),
        lambda: pair(set={"components": [OWN_LINE]}),
        lambda: balls.open("empty", size=[10, 10]).set("components", [OWN_LINE]),
        lambda: running.set("components", [OWN_LINE]),
        lambda: copy.copy(running).set("components", [OWN_LINE]),
    ):
        with pytest.raises(balls.Error, match="trust_kernels=True"):
            attempt()
    assert len(balls.open("s.npz", trust_kernels=True)) == 2


def test_a_driver_that_crashes_does_not_take_python_down(program):
    program.env["XDG_CACHE_HOME"] = str(program.folder / "cache")
    program.fail_driver("crash")
    script = "import balls\ntry: balls.open('gas', 200, device=0)\nexcept balls.Error as error: print(error)"
    said = subprocess.check_output([sys.executable, "-B", "-c", script], env=program.env, text=True)
    assert "its driver crashed. Leave out device=" in said


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: pair().run(1, every=0.1), "every= needs log= or trajectory="),
        (lambda: pair().run(1, records=True), "records=True needs event=, to"),
        (lambda: pair().run(1, log=""), "log: expected a file's name"),
        (lambda: balls.open("gas", frame=1), "frame= needs load="),
        (lambda: balls.open("gas", 20_000, partition="pairs"), "partition='grid'"),
        (lambda: balls.open("no --such.toml"), "no --such.toml"),
        (lambda: pair().quantities("ball 7.x"), "no ball 7"),
    ],
)
def test_messages_name_pythons_arguments(call, words):
    with pytest.raises(balls.Error, match=words):
        call()
