"""Nothing that a run has made is lost, and nothing of the user's is written over."""

import json
import os
import shutil
import signal

import ase.io
import gsd.hoomd
import numpy as np
import pytest

ENDLESS = ("run", "gas", 200, "--time", 1e6, "--every", 1, "--save", "s.npz", "--log", "l.csv")
FLOOD = "world.size = [100, 100]\nemitters = [{ region = [[1, 1], [99, 99]], rate = 1e9, radius = 0.001 }]"


def in_shell(tail):
    return ("bash", "-c", f'set -o pipefail; "$@" {tail}', "-")


def test_a_hang_up_saves_even_when_it_comes_twice(balls):
    process = balls.start(*ENDLESS, "--json")
    assert process.stderr.readline().startswith("Running")
    for _ in range(2):
        process.send_signal(signal.SIGHUP)
    stdout, stderr = process.communicate()
    report = json.loads(stdout)
    assert "`balls run s.npz` finishes" in stderr
    assert process.returncode == 129
    assert balls.files() == ["l.csv", "s.npz"]
    assert np.load(balls.folder / "s.npz")["time"] == pytest.approx(report["time"])
    times = balls.table("l.csv")["time"].tolist()
    assert times == list(range(len(times)))
    # A sample within the next step is taken before that step.
    assert int(report["time"]) <= times[-1] <= report["time"] + report["dt"]


def test_under_nohup_a_hang_up_stops_nothing(balls):
    process = balls.start(*ENDLESS, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    assert process.stderr.readline().startswith("Running")
    process.send_signal(signal.SIGHUP)
    process.terminate()
    process.communicate()
    assert process.returncode == 143


def test_a_killed_run_leaves_its_series_and_no_part_file(balls):
    process = balls.start(*ENDLESS, "--trajectory", "t.xyz")
    balls.wait_for("t.xyz", process)
    process.kill()
    process.communicate()
    assert balls.files() == ["l.csv", "t.xyz"]
    assert balls.table("l.csv")["time"][0] == 0


@pytest.mark.parametrize("tail", ["2>&-", ">&-", "<&- >&- 2>&-", "2>&1 | true"])
def test_closed_streams_harm_nothing(balls, tail):
    run = ("run", "gas", 200, "--time", 1, "--every", 0.5)
    balls.json(*run, "--log", "clean.csv")
    assert balls(*run, "--log", "l.csv", "--save", "s.npz", prefix=in_shell(tail)).returncode == 0
    assert (balls.folder / "l.csv").read_text() == (balls.folder / "clean.csv").read_text()
    assert np.load(balls.folder / "s.npz")["time"] == 1


@pytest.mark.parametrize(("flag", "ending"), [("--save", "npz"), ("--log", "csv"), ("--trajectory", "xyz")])
def test_an_output_that_is_named_twice_is_refused(balls, flag, ending):
    error = balls.error("run", "gas", 200, "--steps", 1, flag, f"a.{ending}", flag, f"b.{ending}")
    assert f"both a.{ending} and b.{ending}" in error
    assert balls.files() == []


def test_a_result_that_cannot_be_written_is_an_error(balls):
    assert "cannot write the result" in balls.error("--version", prefix=in_shell(">/dev/full"))


def test_a_save_that_fails_keeps_the_log_and_the_report(balls):
    result = balls("run", "gas", 200, "--time", 1, "--log", "l.csv", "--save", "/dev/full", "--json")
    assert result.returncode == 1
    assert "cannot write /dev/full: No space left" in result.stderr
    assert json.loads(result.stdout)["time"] == balls.table("l.csv")["time"][-1] == 1


@pytest.mark.parametrize(
    "args",
    [
        "run in.csv --steps 1 --log in.csv",
        "run in.csv --steps 1 --save ./in.csv",
        "run in.csv --steps 1 --log link.csv",
        "run in.csv --steps 1 --log hard.csv",
        "run s.toml --steps 1 --save s.toml",
        "run s.toml --steps 1 --log in.csv",
        "run empty --set balls.0.csv=in.csv --steps 1 --log in.csv",
    ],
)
def test_no_output_replaces_an_input(balls, args):
    inputs = {
        "in.csv": "x,y,radius\n1,1,0.1\n",
        "s.toml": "world.size = [4, 4]\nballs = [{ csv = 'in.csv' }]",
    }
    for name, text in inputs.items():
        balls.write(name, text)
    os.symlink("in.csv", balls.folder / "link.csv")
    os.link(balls.folder / "in.csv", balls.folder / "hard.csv")
    assert "would replace" in balls.error(*args.split())
    assert {name: (balls.folder / name).read_text() for name in inputs} == inputs


@pytest.mark.draws
def test_no_frame_of_a_film_replaces_its_picture(balls):
    balls("record", "gas", 200, "--seconds", 0, "--resolution", "32x32", "--output", "f-00002.png")
    film = ("record", "gas", 200, "--picture", "f-00002.png", "--seconds", 1)
    assert "would replace" in balls.error(*film, "--output", "f.png")
    assert balls.files() == ["f-00002.png"]


@pytest.mark.parametrize(
    "outputs",
    [
        "--save a.csv --log here/a.csv",
        "--save a.xyz --trajectory $PWD/a.xyz",
        "--event a --log a",
        "--event here --log GMaterialLib.txt",
        "--log out.csv >out.csv",
    ],
)
def test_no_output_replaces_another(balls, outputs):
    os.symlink(".", balls.folder / "here")
    assert "two outputs" in balls.error("run", "gas", 200, "--steps", 1, prefix=in_shell(outputs))


@pytest.mark.parametrize(
    ("flag", "name"),
    [
        ("--save", "o.json"),
        ("--save", "o.tsv"),
        ("--log", "o.npz"),
        ("--log", "o.xlsx"),
        ("--trajectory", "o.csv"),
    ],
)
def test_an_ending_that_would_lie_is_refused(balls, flag, name):
    assert "End it in" in balls.error("run", "gas", 200, "--time", 1e9, flag, name)
    assert balls.files() == []


def test_a_save_has_the_format_of_its_ending(balls):
    for name in ("o.csv", "o.XYZ", "o.gsd", "at-0.5"):
        balls.json("run", "gas", 200, "--steps", 1, "--save", name)
    x = balls.table("o.csv")["x"]
    assert balls.table("at-0.5")["x"].tolist() == x.tolist()
    assert ase.io.read(balls.folder / "o.XYZ", format="extxyz").positions[:, 0] == pytest.approx(x)
    (frame,) = gsd.hoomd.open(str(balls.folder / "o.gsd"))
    assert frame.particles.position[:, 0] + frame.configuration.box[0] / 2 == pytest.approx(x, abs=1e-5)


@pytest.mark.parametrize(
    "output",
    ["--save no/s.npz", "--log no/l.csv", "--trajectory no/t.gsd", "--save " + "n" * 300, "--event taken"],
)
def test_every_path_is_checked_before_the_work(balls, output):
    (balls.folder / "taken/balls/rx.npy").mkdir(parents=True)
    assert "cannot write" in balls.error("run", "gas", 200, "--time", 1e9, *output.split())


@pytest.mark.parametrize("length", ["--steps 20", "--time 1"])
def test_an_emitter_that_would_outgrow_memory_is_refused_before_the_run(balls, length):
    error = balls.error(
        "run", balls.write("s.toml", FLOOD), *length.split(), prefix=("prlimit", "--as=4000000000")
    )
    assert "do not fit in memory" in error
    assert "Running" not in error


@pytest.mark.parametrize("outputs", [(), ("--save", "s.npz")])
def test_ctrl_c_is_heeded_while_the_device_is_busy(balls, outputs):
    balls.fail_driver("hang")
    process = balls.start("run", "gas", 200, "--time", 1e6, *outputs)
    assert process.stderr.readline().startswith("Running")
    balls.write("hang", "")
    balls.wait_for("hanging", process)
    process.send_signal(signal.SIGINT)
    if outputs:
        assert any("A second Ctrl+C quits" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    assert balls.files() == ["hanging"]


@pytest.mark.parametrize("flag", ["--save", "--log", "--trajectory"])
def test_an_empty_name_or_a_missing_folder_is_refused(balls, flag):
    run = ("run", "gas", 200, "--time", 1, flag)
    assert "it is empty" in balls.error(*run, "")
    assert "there is no folder no." in balls.error(*run, "no/x")
    assert balls.files() == []


@pytest.mark.parametrize(
    "output", ["--log l.csv", "--save s.npz", "--save here/s.npz", "--log link.csv", "--event e"]
)
def test_a_second_run_cannot_take_the_files_of_a_running_one(balls, output):
    os.symlink(".", balls.folder / "here")
    os.symlink("l.csv", balls.folder / "link.csv")
    first = balls.start(*ENDLESS, "--warmup", 1e6, "--event", "e")
    second = ("run", "gas", 300, "--steps", 1, *output.split())
    try:
        assert first.stderr.readline().startswith("Running")
        assert "another run, which is still going" in balls.error(*second)
        balls.json("run", "gas", 300, "--steps", 1, "--log", "other.csv")
    finally:
        first.kill()
        first.communicate()
    balls.json(*second)


def test_an_output_goes_where_its_link_points_and_the_earlier_log_is_kept_there(balls):
    (balls.folder / "scratch").mkdir()
    for name in ("l.csv", "s.npz"):
        os.symlink(f"scratch/{name}", balls.folder / name)
    outputs = ("--every", 1, "--log", "l.csv", "--save", "s.npz")
    balls.json("run", "gas", 200, "--time", 10, *outputs)
    balls.json("run", "s.npz", "--warmup", 1, "--time", 2, *outputs)
    assert all((balls.folder / name).is_symlink() for name in ("l.csv", "s.npz"))
    assert [len(balls.table(f"scratch/{name}.csv")) for name in ("l-001", "l")] == [11, 3]


def test_a_scene_that_a_hand_has_written_is_copied_before_it_is_replaced(balls):
    save = ("run", "gas", 200, "--steps", 0, "--save", balls.write("s.toml", "# my notes"))
    assert "kept as s-001.toml" in balls(*save).stderr
    balls.json(*save)
    assert balls.files() == ["s-001.toml", "s.toml"]
    edited = (balls.folder / "s.toml").read_text() + "# more notes"
    balls.write("s.toml", edited)
    balls.json(*save)
    assert [(balls.folder / f"s-00{k}.toml").read_text() for k in (1, 2)] == ["# my notes", edited]


@pytest.mark.draws
@pytest.mark.parametrize(("ending", "is_replacing"), [("mp4", False), ("mp4", True), ("webm", False)])
def test_a_film_that_runs_out_of_room_keeps_its_frames(balls, ending, is_replacing):
    film = ("record", "gas", 500, "--resolution", "160x90", "--output", f"n.{ending}")
    if is_replacing:
        balls.json(*film, "--seconds", 0.1)
    # The limit is ffmpeg's alone, since a driver writes large files of its own.
    balls.write("ffmpeg", f'#!/bin/sh\nexec prlimit --fsize=200000 {shutil.which("ffmpeg")} "$@"')
    (balls.folder / "ffmpeg").chmod(0o755)
    balls.env["PATH"] = f"{balls.folder}:{balls.env['PATH']}"
    kept = f"n-001.{ending}" if is_replacing else f"n.{ending}"
    assert f"{kept} has the frames so far" in balls.error(*film, "--seconds", 600)
    assert int(balls.probe(balls.folder / kept)["nb_read_frames"]) > 30
    if is_replacing:
        assert balls.probe(balls.folder / "n.mp4")["nb_read_frames"] == "6"


@pytest.mark.draws
def test_an_earlier_takes_frames_are_moved_aside(balls):
    film = ("record", "gas", 200, "--fps", 10, "--resolution", "32x32", "--output", "f.png")
    balls.json(*film, "--seconds", 1, "--sound")
    balls.json(*film, "--seconds", 0.3)
    assert balls.files() == ["f-00001.png", "f-00002.png", "f-00003.png", "f-001"]
    assert len(list((balls.folder / "f-001").iterdir())) == 11
