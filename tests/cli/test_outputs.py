"""Nothing that a run has made is lost, and nothing of the user's is written over."""

import json
import os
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
def test_an_output_that_a_later_flag_displaces_is_named(balls, flag, ending):
    result = balls("run", "gas", 200, "--steps", 1, flag, f"a.{ending}", flag, f"b.{ending}")
    assert result.returncode == 0
    assert f"a.{ending} will not be written" in result.stderr
    assert balls.files() == [f"b.{ending}"]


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
def test_an_empty_name_or_a_missing_folder_is_pointed_out(balls, flag):
    run = ("run", "gas", 200, "--time", 1, flag)
    assert "name is empty" in balls(*run, "").stderr
    assert "there is no folder no." in balls.error(*run, "no/x")
    assert balls.files() == []
