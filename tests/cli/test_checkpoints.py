"""A run that is stopped and finished later leaves the same bytes as one that never stopped."""

import json
import random
import shlex
import time

import gsd.hoomd
import numpy as np
import pytest

# Their samples fall within steps, and their checkpoints within epochs.
RUNS = {
    "gas": "gas 200 --warmup 20 --time 600 --every 2.5 --trajectory t.gsd",
    "pile": "bounce 60 --gravity 9 --restitution 0.6 --steps 9000 --every 0.05"
    " --trajectory t.xyz --quantities all",
}
OUTPUTS = ("--save", "s.npz", "--log", "l.csv", "--checkpoint-every", 0.01)


def take_results(balls, report):
    """All that must agree. The files are removed."""
    state = {key: value.tobytes() for key, value in np.load(balls.folder / "s.npz").items() if key != "run"}
    files = {path.name: path.read_bytes() for path in balls.folder.glob("[lt].*")}
    for name in balls.files():
        (balls.folder / name).unlink()
    return (
        {key: report[key] for key in ("state_hash", "time", "steps", "pressure", "collisions")},
        files,
        state,
    )


def stop_early(balls, *flags, save="s.npz"):
    """Its trajectory outgrows the room that it is given."""
    run = (
        "run",
        "gas",
        200,
        "--time",
        500,
        "--every",
        1,
        "--save",
        save,
        "--trajectory",
        save[:-5] + "t.xyz",
    )
    assert "File too large" in balls.error(*run, *flags, prefix=("prlimit", "--fsize=2000000"))


@pytest.mark.parametrize("name", RUNS)
def test_a_run_that_is_killed_at_random_moments_ends_the_same(balls, name):
    run = ("run", *RUNS[name].split(), *OUTPUTS)
    whole = take_results(balls, balls.json(*run))
    moments = random.Random(1)
    for args in [run, *[("run", "s.npz")] * 4]:
        process = balls.start(*args)
        assert any(line.startswith("Running") for line in process.stderr)
        if args is run:
            balls.wait_for("s.npz", process)
        time.sleep(moments.uniform(0, 0.1 if args is run else 0.5))
        process.kill()
        process.communicate()
    assert take_results(balls, balls.json("run", "s.npz")) == whole


@pytest.mark.parametrize("name", RUNS)
def test_a_run_that_fills_the_disk_keeps_whole_records_and_ends_the_same(balls, name):
    run = ("run", *RUNS[name].split(), *OUTPUTS)
    whole = take_results(balls, balls.json(*run))
    trajectory = next(name for name in whole[1] if name != "l.csv")
    result = balls(*run, "--json", prefix=("prlimit", f"--fsize={len(whole[1][trajectory]) * 2 // 3}"))
    assert result.returncode == 1
    assert f"cannot write {trajectory}" in result.stderr
    assert 0 < json.loads(result.stdout)["time"] < whole[0]["time"]
    assert balls.files() == ["l.csv", "s.npz", trajectory]
    assert balls.json("run", trajectory, "--steps", 0)["balls"] == json.loads(result.stdout)["balls"]
    assert take_results(balls, balls.json("run", "s.npz")) == whole


def test_a_further_stretch_adds_to_the_series_with_no_gap_and_no_repeat(balls):
    series = ("--log", "l.csv", "--trajectory", "t.gsd")
    balls.json("run", "gas", 200, "--time", 1, "--every", 0.4, "--save", "s.npz", *series)
    plain = balls.json("run", "s.npz", "--time", 1)
    for _ in range(2):
        assert (
            balls.json("run", "s.npz", "--time", 1, *series, "--save", "u.npz")["state_hash"]
            == plain["state_hash"]
        )
    balls.json("run", "u.npz", "--time", 1, "--every", 0.5, *series)
    times = [0, 0.4, 0.8, 1.2, 1.6, 2, 2.5, 3]
    assert balls.table("l.csv")["time"] == pytest.approx(times)
    assert [frame.log["time"][0] for frame in gsd.hoomd.open(str(balls.folder / "t.gsd"))] == pytest.approx(
        times
    )
    assert balls.table("l.csv")["pressure"][1:] == pytest.approx(1.441, rel=0.3)


def test_a_log_that_is_not_the_runs_own_is_neither_added_to_nor_lost(balls):
    stop_early(balls, "--log", "l.csv")
    assert "other columns" in balls.error("run", "s.npz", "--quantities", "energy")
    balls.write("l.csv", "mine\n" * 9999)
    assert "not as the saved run left it" in balls.error("run", "s.npz")
    assert "the earlier file is now l-001.csv" in balls("run", "s.npz", "--time", 1, "--log", "l.csv").stderr
    assert (balls.folder / "l-001.csv").read_text() == "mine\n" * 9999
    assert len(balls.table("l.csv")) == 101


def test_a_new_interval_or_a_new_log_keeps_to_multiples(balls):
    stop_early(balls)
    now = np.load(balls.folder / "s.npz")["time"]
    balls.json("run", "s.npz", "--log", "l.csv", "--every", 7)
    assert balls.table("l.csv")["time"].tolist() == [time for time in range(0, 501, 7) if time > now]


def test_finishing_a_finished_run_changes_no_file(balls):
    whole = balls.json("run", "gas", 200, "--time", 1, *OUTPUTS)
    balls.json("run", "s.npz", "--time", 1, "--log", "l.csv")
    before = [(balls.folder / name).read_bytes() for name in balls.files()]
    assert balls.json("run", "s.npz", *OUTPUTS)["state_hash"] == whole["state_hash"]
    assert [(balls.folder / name).read_bytes() for name in balls.files()] == before


def test_repeating_the_command_does_not_start_again_over_a_checkpoint(balls):
    stop_early(balls, "--log", "l.csv", "--checkpoint-every", 10)
    before = [(balls.folder / name).read_bytes() for name in balls.files()]
    again = ("run", "gas", 200, "--time", 1, *OUTPUTS)
    assert "`balls run s.npz` finishes it" in balls.error(*again)
    assert "unfinished run" in balls.error("run", "gas", 200, "--time", 1, "--save", "s.npz")
    assert [(balls.folder / name).read_bytes() for name in balls.files()] == before
    assert balls.json("run", "s.npz")["time"] == pytest.approx(500)
    assert balls.json(*again)["time"] == pytest.approx(1)
    balls.write("s.npz", "damaged")
    assert balls.json(*again)["time"] == pytest.approx(1)


def test_the_command_that_finishes_a_run_can_be_pasted(balls):
    name = "Bo's $HOME s.npz"
    stop_early(balls, "--checkpoint-every", 10, save=name)
    command = balls.error("run", "gas", 200, "--time", 1, "--save", name).split("`")[1]
    assert shlex.split(command) == ["balls", "run", name]


def test_a_stretch_of_its_own_length_names_the_outputs_that_it_goes_without(balls):
    stop_early(balls, "--log", "l.csv", "--checkpoint-every", 10)
    stretch = ("run", "s.npz", "--time", 1)
    assert "saved run's --log, --trajectory, --save, --checkpoint-every." in balls(*stretch).stderr
    assert "saved run's --trajectory." in balls(*stretch, *OUTPUTS).stderr
    assert "warning" not in balls(*stretch, *OUTPUTS).stderr


def test_a_snapshot_finds_its_files_when_moved_and_names_none_outside_its_folder(balls):
    (balls.folder / "a").mkdir()
    stop_early(balls, "--log", "a/l.csv", "--checkpoint-every", "10min", save="a/s.npz")
    (balls.folder / "a").rename(balls.folder / "b")
    assert "Carrying on b/l.csv" in balls("run", "b/s.npz").stderr
    (balls.folder / "a").mkdir()
    stop_early(balls, "--log", "l.csv", save="a/s.npz")
    assert "Add --log l.csv" in balls.error("run", "a/s.npz")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--checkpoint-every 1", "needs --save FILE.npz"),
        ("--checkpoint-every 1 --save s.csv", "needs --save FILE.npz"),
        ("--checkpoint-every 1 --save s.npz --event e", "histories"),
        ("--checkpoint-every 10s --save s.npz", "10min or 2h"),
        ("--checkpoint-every 1 --save --json", "expected a file's name"),
        ("--checkpoint-every 0 --save s.npz", "expected a number"),
    ],
)
def test_checkpoints_that_cannot_work_are_refused(balls, flags, cause):
    assert cause in balls.error("run", "gas", 200, "--time", 1, *flags.split())


def test_a_crowd_in_a_vast_world_resumes_to_the_same_bits(balls):
    crowd = "{ count = 5000, radius = 0.5, temperature = 1, region = [[14950, 14950], [15050, 15050]] }"
    scene = balls.write("s.toml", f"world.size = [30000, 30000]\nballs = [{crowd}]")
    whole = balls.json("run", scene, "--steps", 90)
    balls.json("run", scene, "--steps", 45, "--save", "s.npz")
    assert "state_grid_folds" in np.load(balls.folder / "s.npz")
    assert balls.json("run", "s.npz", "--steps", 45)["state_hash"] == whole["state_hash"]
    assert whole["collisions"] > 5000
    assert whole["kinetic_energy"] == pytest.approx(5000, rel=1e-3)
