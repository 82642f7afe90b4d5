"""The module, as the build leaves it in its folder python."""

import io
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import balls
import gsd.hoomd
import numpy as np
import pytest
from PIL import Image

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


def python(program, *args):
    result = subprocess.run(
        [sys.executable, "-B", *args], env=program.env, capture_output=True, text=True, timeout=300
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize(
    ("scene", "count", "time"),
    [("gas", 1000, 2), ("pile", 200, 0.5), ("galton", None, 0.5), ("charles", None, 30)],
)
def test_it_gives_the_programs_bits(program, scene, count, time):
    world = balls.open(scene, count)
    world.step(3)
    assert world.positions.shape == (len(world), 2)
    world.advance_to(time)
    report = program.json("run", scene, *([count] if count else []), "--time", time, "--save", "end.csv")
    del report["ball_steps_per_second"]
    assert world.measure() == report
    table = program.table("end.csv")
    assert np.array_equal(world.ids, table["id"])
    assert np.array_equal(world.positions, np.c_[table["x"], table["y"]])
    singles = np.c_[world.velocities, world.radii, world.masses, world.spins]
    assert np.array_equal(
        singles, np.array([table[key] for key in ("vx", "vy", "radius", "mass", "spin")], "f4").T
    )


def test_keys_are_set_as_on_the_command_line(program):
    flags = [
        "--packing",
        0.3,
        "--seed",
        4,
        "--set",
        "balls.0.radius=[0.3, 0.5]",
        "--set",
        "world.thermostat={temperature=2}",
    ]
    expected = program.json("run", "gas", 200, *flags, "--warmup", 1, "--time", 1)
    keys = {"balls.0.radius": np.array([0.3, 0.5]), "world.thermostat": {"temperature": 2}}
    at_once, later = balls.open("gas", 2e2, packing=0.3, seed=4, set=keys), balls.open("gas", 200)
    later.set("world.seed", 4)
    later.set(keys, packing=0.3)
    for world in (at_once, later):
        report = world.run(1, warmup=1)
        assert (report["state_hash"], report["pressure"]) == (expected["state_hash"], expected["pressure"])


def test_a_key_changes_a_running_world_in_place():
    world = balls.from_arrays([[5, 8]], [1, 0], size=(10, 10))
    world.advance_to(1)
    world.set(gravity=2, size=[20, 10])
    world.advance(2)
    assert (world.time, list(world.size)) == (3, [20, 10])
    assert world.positions[0] == pytest.approx([8, 4], abs=1e-4)


def test_balls_from_arrays_collide_as_they_should():
    world = balls.from_arrays([[2, 2], [5, 2]], [[1, 0], [0, 0]], masses=[1, 3], groups=[1, 0], size=(10, 4))
    world.advance_to(3)
    assert world.velocities == pytest.approx(np.array([[-0.5, 0], [0.5, 0]]))
    assert (list(world.groups), world.group_names) == ([1, 0], ["group 0", "group 1"])
    assert list(world.add([8, 2], [0, 1], radii=0.25, masses=1)) == [2]
    world.remove(world.masses == 3)
    world.advance(1)
    assert (list(world.ids), world.group_names[world.groups[1]]) == ([0, 2], "added")
    assert world.positions == pytest.approx(np.array([[3, 2], [8, 3]]), abs=1e-4)


def test_every_property_can_be_written_and_is_kept_by_a_snapshot(program):
    world = balls.open("gas", 100, packing=0.1)
    world.advance_to(30)
    random = np.random.default_rng(1)
    images = world.images
    wanted = {
        "velocities": random.normal(size=(100, 2)),
        "radii": random.uniform(0.2, 0.5, 100),
        "masses": random.uniform(1, 2, 100),
        "spins": random.normal(size=100),
        "groups": random.integers(3, size=100),
    }
    for name, values in wanted.items():
        setattr(world, name, values)
    assert images.any()
    assert np.array_equal(world.images, images)
    world.positions = wanted["positions"] = (world.positions + 3) % world.size
    world.save("a.npz")
    again = balls.open("a.npz")
    for name, values in wanted.items():
        assert getattr(again, name) == pytest.approx(values, rel=1e-6, abs=1e-7)
    energy = (
        np.sum(world.masses * (np.sum(world.velocities**2, axis=1) + (world.radii * world.spins) ** 2 / 2))
        / 2
    )
    for own in (world, again):
        own.step(200)
        assert own.measure()["kinetic_energy"] == pytest.approx(energy, rel=1e-4)
    assert np.array_equal(world.unwrapped_positions, again.unwrapped_positions)


def test_reversed_velocities_retrace_the_paths():
    world = balls.open("gas", 50, packing=0.05, dt=0.01)
    start = world.positions
    world.advance(3)
    world.velocities *= -1
    world.advance(3)
    assert world.measure()["collisions"] > 10
    assert world.unwrapped_positions == pytest.approx(start, abs=0.01)


def test_a_new_group_meets_others_by_its_own_rules():
    world = balls.from_arrays([[2, 2], [5, 2], [2, 6], [5, 6]], [[1, 0], [0, 0]] * 2, size=(10, 8))
    world.groups = [0, 0, 1, 1]
    world.set({"balls.1.name": "clay", "balls.1.restitution": 0})
    world.advance_to(3)
    assert world.velocities[:, 0] == pytest.approx([0, 1, 0.5, 0.5], abs=1e-3)
    assert world.quantities("clay.balls", "time") == {"clay.balls": 2, "time": 3}


def test_a_group_that_is_made_anew_keeps_its_number_and_says_so():
    world = balls.open("gas", 200, packing=0.1)
    world.groups = world.ids < 50
    with pytest.warns(RuntimeWarning, match="made anew"):
        world.set("balls.0.temperature", 2)
    groups = world.measure()["groups"]
    assert [(own["name"], own["balls"]) for own in groups] == [("group 0", 150), ("group 1", 50)]
    assert groups[0]["temperature"] == pytest.approx(2, rel=1e-4)


def test_each_run_reports_on_its_own_stretch(program):
    world = balls.open("gas", 300)
    for _ in range(3):
        world.advance(0.1)
    world.advance_to(0.3)
    first = world.run(40)
    world.velocities *= 2
    second = world.run(20, every=10, log="log.csv")
    assert (second["time"], list(program.table("log.csv")["time"])) == (20, [0, 10, 20])
    assert second["pressure"] == pytest.approx(4 * first["pressure"], rel=0.04)


def test_arrays_that_do_not_suit_their_box_are_pointed_out():
    with pytest.warns(RuntimeWarning, match="50% of a diameter"):
        balls.from_arrays([[0, 1], [2, 1]])
    with pytest.raises(balls.Error, match="Give its size"):
        balls.from_arrays([[1, 1]], boundary="periodic")
    world = balls.from_arrays([], size=(5, 5))
    world.add([1, 1], radii=0.1, masses=3)
    world.add([2, 2])
    assert np.c_[world.radii, world.masses] == pytest.approx(np.array([[0.1, 3]] * 2))


def test_writing_to_a_resting_pile_leaves_it_at_rest():
    world = balls.open("pile", 100)
    world.advance_to(6)
    before, stirring = world.positions, np.abs(world.velocities).max()
    world.groups = before[:, 0] > before[:, 0].mean()
    world.step(5)
    assert np.abs(world.velocities).max() < 2 * stirring + 1e-3


@pytest.mark.slow
def test_runs_and_traces_write_the_programs_files(program):
    program.json(
        "run",
        "gas",
        100,
        "--time",
        1,
        "--every",
        0.25,
        "--log",
        "a.csv",
        "--quantities",
        "all",
        "--trajectory",
        "a.gsd",
        "--event",
        "a",
    )
    world = balls.open("gas", 100)
    world.run(1, every=0.25, log="b.csv", quantities=["all"], trajectory=Path("b.gsd"), event="b")
    for first, second in [("a.csv", "b.csv"), ("a.gsd", "b.gsd"), ("a/balls/ph.npy", "b/balls/ph.npy")]:
        assert Path(first).read_bytes() == Path(second).read_bytes()
    assert balls.open("b.gsd", frame=-1).positions == pytest.approx(world.positions, abs=1e-6)
    for scene in ("rainbow", "cerenkov"):
        expected = program.json("trace", scene, 2000, "--event", "c")
        assert balls.open(scene).trace(2000, event="d")["histories"] == expected["histories"]
        assert Path("c/ox.npy").read_bytes() == Path("d/ox.npy").read_bytes()


def test_the_standard_error_is_the_scatter_among_seeds():
    reports = [balls.open("gas", 200, seed=seed).run(60, warmup=10) for seed in range(40)]
    scatter = np.std([report["pressure"] for report in reports], ddof=1)
    assert np.mean([report["pressure_standard_error"] for report in reports]) == pytest.approx(
        scatter, rel=0.3
    )


def test_errors_have_the_programs_messages_and_change_nothing(program):
    with pytest.raises(balls.Error) as refusal:
        balls.open("gass")
    assert f"balls: {pickle.loads(pickle.dumps(refusal.value))}\n" == program.error(
        "run", "gass", "--steps", 1
    )
    world = balls.open("bounce", 5)
    for _ in range(2):
        before = world.measure()
        for attempt, message in [
            (lambda: world.set("world.gravty", 1), "Did you mean 'world.gravity'"),
            (lambda: setattr(world, "positions", np.zeros((4, 2))), r"shape \(5, 2\)"),
            (lambda: setattr(world, "positions", [-1, 0]), "outside the world"),
            (lambda: setattr(world, "velocities", np.nan), "moves or spins"),
            (lambda: setattr(world, "radii", 0), "above 0"),
            (lambda: setattr(world, "groups", 0.5), "whole numbers"),
            (lambda: world.remove([7]), "no ball 7"),
            (lambda: world.advance(-1), "cannot advance"),
            (lambda: world.step(-1), "whole number"),
            (lambda: world.run(float("inf")), "time: expected"),
            (lambda: world.save("nowhere/a.npz"), "cannot write"),
            (lambda: world.quantities("presure"), "Did you mean"),
            (lambda: world.run(1, log="log.csv", quantities="presure"), "Did you mean"),
            (world.trace, "has no"),
        ]:
            with pytest.raises(balls.Error, match=message):
                attempt()
        assert world.measure() == before
        world.step()
    with pytest.warns(RuntimeWarning, match="Ignoring the column 'note'"):
        balls.open(program.write("in.csv", "x,y,note\n1,1,a\n"), size=(4, 4))


@pytest.mark.parametrize("call", ["advance_to", "run", "trace"])
def test_another_thread_runs_during_a_long_call_and_can_interrupt_it(program, call):
    world = balls.open("rainbow") if call == "trace" else balls.open("gas", 300)
    options = {"trajectory": "t.gsd", "log": "log.csv", "every": 5} if call == "run" else {}
    if call == "trace":
        world.trace(10)
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        getattr(world, call)(10**12, **options)
    if call == "run":
        assert len(gsd.hoomd.open("t.gsd")) == len(program.table("log.csv"))
    if call != "trace":
        assert (
            world.measure()["state_hash"]
            == program.json("run", "gas", 300, "--steps", world.steps)["state_hash"]
        )


def test_threads_may_share_a_world_or_have_their_own():
    worlds = [balls.open("gas", 200) for _ in range(3)]
    threads = [
        threading.Thread(target=worlds[index].step, args=(steps,))
        for index, steps in [(0, 300), (0, 200), (1, 500)]
    ]
    for thread in threads:
        thread.start()
    worlds[2].step(500)
    for thread in threads:
        thread.join()
    assert len({world.measure()["state_hash"] for world in worlds}) == 1


def test_a_world_that_is_kept_builds_no_kernels_of_its_own():
    def resident_bytes():
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    worlds, sizes = [], []
    for _ in range(11):
        worlds.append(balls.open("gas", 200))
        worlds[-1].step()
        sizes.append(resident_bytes())
    assert sizes[-1] - sizes[0] < 30e6


def test_a_forked_process_is_told_what_to_do(program):
    script = """if True:
        import balls, multiprocessing
        world = balls.open("gas", 10)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            pool.apply_async(balls.open, error_callback=print).wait()"""
    assert 'get_context("spawn")' in python(program, "-c", script)


@pytest.mark.draws
def test_a_picture_shows_the_world_as_it_is(program, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    world = balls.from_arrays([[2, 7]], [10, 0], size=(16, 9), set={"balls.0.colour": "#ff0000"})
    world.advance_to(0.3)
    picture = world.picture("a.png", size=(160, 90), background="#000000")
    assert Path("a.png").read_bytes() == picture._repr_png_()
    rows, columns = np.nonzero(np.asarray(Image.open(io.BytesIO(picture)))[..., 0] > 120)
    assert (columns.mean() + 0.5, rows.mean() + 0.5) == pytest.approx((80 - 3 * 9.6, 21), abs=0.5)
    with pytest.raises(balls.Error, match="Did you mean 'speed'"):
        world.picture(colour="sped")


def test_the_manuals_snippets_run(program):
    python(program, "-c", program.manual_block("python.md", "python", "advance_to(2)"))
    python(program, "-m", "balls", *program.manual_block("data.md", "sh", "gas.gsd").split()[1:])
    assert float(
        python(program, "-c", program.manual_block("data.md", "python", "gas.gsd"))
    ) == pytest.approx(32, rel=0.15)


def test_the_example_of_diffusion_is_near_enskogs_value(program):
    *_, measured, _, theory = python(program, EXAMPLES / "diffusion.py").split()
    assert float(theory) == pytest.approx(1.173, abs=0.001)
    assert 1 < float(measured) / float(theory) < 1.25
    assert Image.open("diffusion.png").size > (500, 300)


def test_the_example_of_a_sweep_finds_the_equation_of_state(program):
    rows = np.loadtxt(io.StringIO(python(program, EXAMPLES / "sweep.py")))
    packing, measured, error, _ = rows.T
    assert measured == pytest.approx((1 + packing**2 / 8) / (1 - packing) ** 2, rel=0.01)
    assert (error < 0.005 * measured).all()


@pytest.mark.draws
def test_the_example_from_arrays_reaches_one_temperature(program):
    times, hot, cold = np.loadtxt(io.StringIO(python(program, EXAMPLES / "mixing.py"))).T
    # The temperature of 288 random velocities has a standard error of 2 / sqrt(288) = 0.12, and the
    # example's draw has 1.756.
    assert hot[0] == pytest.approx(2, abs=0.3)
    assert cold[0] == 0
    assert hot[-1] == pytest.approx(cold[-1], rel=0.2)
    assert Image.open("mixing.png").size == (960, 540)


def test_ctrl_c_breaks_off_an_opening_that_the_device_holds_up(program):
    program.fail_driver("hang")
    program.write("hang", "")
    script = "import balls, os\ntry:\n    balls.open('gas', 200)\nexcept KeyboardInterrupt:\n    os._exit(7)"
    process = subprocess.Popen([sys.executable, "-c", script], env=program.env, stderr=subprocess.PIPE)
    program.wait_for("hanging", process)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 7


def test_a_run_replaces_no_input_and_no_ending_lies(program):
    world = balls.open(program.write("in.csv", "x,y\n1,1\n3,3\n"))
    with pytest.raises(balls.Error, match="would replace in.csv"):
        world.run(1, log="in.csv")
    with pytest.raises(balls.Error, match="End it in"):
        world.save("out.json")
    assert program.files() == ["in.csv"]


def test_a_loaded_dump_keeps_its_images_and_takes_the_scenes_sizes(program):
    head = "ITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS pp pp pp\n0 10\n0 8\n-1 1\n"
    program.write("in.dump", head + "ITEM: ATOMS id x y ix iy\n1 2 3 1 0\n2 6 4 0 -2\n")
    scene = 'world.boundary = "periodic"\nballs = [{ count = 2, radius = 0.25, mass = 3 }]'
    balls.open(program.write("s.toml", scene), load="in.dump").save("x.data")
    world = balls.open("x.data")
    assert world.images.tolist() == [[1, 0], [0, -2]]
    assert (world.radii.tolist(), world.masses.tolist()) == ([0.25, 0.25], [3, 3])
    with pytest.raises(balls.Error, match="above 0"):
        balls.from_arrays([[1, 1]], masses=0)
