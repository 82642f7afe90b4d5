"""A kernel that is not built in runs only after a yes, and a snapshot chooses no file outside its folder."""

import os
import pty
import shutil
from pathlib import Path

import numpy as np
import pytest

KERNEL = """float16 scatter(float16 neutron, float8 intersection, Hit* hit) {
  hit->detected = true;  // \x1b[2K
  return movedToHit(neutron, intersection);
}"""
WORLD = """world.size = [10, 10]
balls = [{ table = "x,y,vy\\n5,8,-3" }]
sources = [{ position = [5, 9], direction = -90, count = 10 }]
"""
LINE = 'name = "a", shape = "segment", points = [[0, 5], [10, 5]]'
SCENE = WORLD + f'components = [{{ {LINE}, scattering = "k.cl" }}]\n'
RUN = ("run", "s.toml", "--steps", 0)
SUNSET = Path(__file__).parents[2] / "assets/scenes/sunset.png"


@pytest.fixture
def wary(balls):
    balls.env.pop("BALLS_TRUST_KERNELS", None)
    balls.write("k.cl", KERNEL)
    balls.write("s.toml", SCENE)
    return balls


def answering(balls, answer, *args):
    """Returns the exit status, and what the terminal has shown."""
    ours, theirs = pty.openpty()
    process = balls.start(*args, stdin=theirs, stderr=theirs)
    os.close(theirs)
    os.write(ours, f"{answer}\n".encode())
    shown = b""
    try:
        while more := os.read(ours, 4096):
            shown += more
    except OSError:
        pass  # it has ended
    os.close(ours)
    process.communicate()
    return process.returncode, shown.decode()


@pytest.mark.parametrize(
    "command",
    [
        "run s.toml --steps 1 --save out.csv",
        "trace s.toml",
        "bench s.toml",
        pytest.param("record s.toml --seconds 0 --output out.png", marks=pytest.mark.draws),
        pytest.param("s.toml --frames 2", marks=pytest.mark.draws),
        "run demon --steps 1 --set components.demon.scattering=k.cl",
    ],
)
def test_with_no_terminal_every_command_refuses(wary, command):
    assert "--trust-kernels" in wary.error(*command.split())
    assert wary.files() == ["k.cl", "s.toml"]


@pytest.mark.parametrize(
    "later",
    [
        f'timeline = [{{ at = 9, add = {{ components = {{ {LINE}, scattering = "k.cl" }} }} }}]',
        f"components = [{{ {LINE} }}]\n"
        f'timeline = [{{ at = 9, set = {{ "components.a.scattering" = "k.cl" }} }}]',
        f'components = [{{ {LINE}, scattering = "k.cl", enabled = false }}]',
        'components = [{ shape = "g.cl", shape-source = "intersect normalAt", '
        "position = [1, 1], radius = 1 }]",
        f'components = [{{ {LINE}, scattering = "demon.cl", scattering-source = "scatter" }}]',
    ],
)
def test_a_kernel_is_found_wherever_it_hides(wary, later):
    wary.write("s.toml", WORLD + later)
    assert "--trust-kernels" in wary.error(*RUN)


def test_the_flag_and_the_variable_hold_for_one_run(wary):
    report = wary.json("run", "s.toml", "--time", 1.5, "--trust-kernels", "--save", "s.npz")
    assert report["components"][0]["detected"] > 0
    assert "--trust-kernels" in wary.error(*RUN)
    assert "--trust-kernels" in wary.error("run", "s.npz", "--steps", 0, "--set", "components=[]")
    wary.env["BALLS_TRUST_KERNELS"] = "0"
    assert "--trust-kernels" in wary.error(*RUN)
    wary.env["BALLS_TRUST_KERNELS"] = "1"
    assert wary.json("run", "s.npz", "--steps", 0)["balls"] == 1


def test_a_copy_of_a_built_in_kernel_needs_no_yes(wary):
    wary.write("s.toml", wary("scenes", "demon").stdout)
    text = wary("scenes", "demon.cl").stdout
    (wary.folder / "demon.cl").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    wary.json(*RUN)
    wary.write("demon.cl", text + "// changed")
    assert "--trust-kernels" in wary.error(*RUN)


@pytest.mark.parametrize(("answer", "status"), [("", 1), ("n", 1), ("yeah", 1), ("y", 0)])
def test_a_terminal_shows_the_text_and_asks(wary, answer, status):
    code, shown = answering(wary, answer, *RUN)
    assert code == status
    assert "hit->detected = true;" in shown
    assert "\x1b[2K" not in shown
    assert "--trust-kernels" in wary.error(*RUN)


def test_a_remembered_text_runs_until_it_changes(wary):
    assert answering(wary, "t", *RUN)[0] == 0
    wary.json(*RUN)
    wary.write("k.cl", KERNEL + "// changed")
    assert "--trust-kernels" in wary.error(*RUN)


def test_a_remembered_folder_covers_its_own_files_alone(wary):
    assert answering(wary, "f", *RUN)[0] == 0
    wary.write("k.cl", KERNEL + "// changed")
    wary.json(*RUN, "--save", "s.npz")
    wary.json("run", "s.npz", "--steps", 0)
    (wary.folder / "downloads").mkdir()
    shutil.copy(wary.folder / "s.npz", wary.folder / "downloads")
    os.symlink("downloads/s.npz", wary.folder / "link.npz")
    wary.write("downloads/s.toml", SCENE.replace("k.cl", "../k.cl"))
    for scene in ("downloads/s.npz", "link.npz", "downloads/s.toml"):
        assert "--trust-kernels" in wary.error("run", scene, "--steps", 0)


@pytest.mark.parametrize(("link", "target"), [("sub/l.csv", "../../mine/l.csv"), ("sub", "../mine")])
def test_a_snapshots_log_does_not_lead_out_through_a_link(balls, link, target):
    for folder in ("sent/sub", "mine"):
        (balls.folder / folder).mkdir(parents=True)
    run = ("run", "gas", 200, "--warmup", 1e6, "--time", 1, "--checkpoint-every", "10min")
    process = balls.start(*run, "--log", "sent/sub/l.csv", "--save", "sent/x.npz")
    balls.wait_for("sent/x.npz", process)
    process.kill()
    process.communicate()
    shutil.rmtree(balls.folder / "sent/sub")
    (balls.folder / "sent" / link).parent.mkdir(exist_ok=True)
    os.symlink(target, balls.folder / "sent" / link)
    balls.write("mine/l.csv", "my own notes")
    assert "outside the snapshot's folder" in balls.error("run", "sent/x.npz")
    assert (balls.folder / "mine/l.csv").read_text() == "my own notes"


def test_a_snapshots_picture_comes_only_from_its_folder(balls):
    (balls.folder / "a").mkdir()
    for picture, is_kept in (("a/mine.png", True), ("mine.png", False)):
        shutil.copy(SUNSET, balls.folder / picture)
        balls.json("run", "gas", 200, "--steps", 0, "--set", f"film.picture={picture}", "--save", "a/s.npz")
        result = balls("run", "a/s.npz", "--steps", 0, "--save", "a/t.npz")
        assert (b"mine.png" in np.load(balls.folder / "a/t.npz")["scene"].item()) == is_kept
        assert ("is left out" in result.stderr) != is_kept


def test_control_characters_in_names_reach_no_terminal_and_no_header(balls):
    name = "a\\u001b[31m\\nb\\u009bc\\r"
    scene = f"""balls = [{{ name = "{name}", count = 5, radius = 0.2 }}]
        pairs = [{{ groups = ["{name}", "walls"], friction = 0.1 }}]
        components = [{{ name = "c{name}", shape = "circle", position = [1, 1], radius = 0.5 }}]"""
    outputs = ("--log", "l.csv", "--quantities", "all", "--trajectory", "t.xyz")
    result = balls("run", balls.write("s\x1b[1m\n.toml", scene), "--steps", 1, *outputs)
    assert "a [31m b c  " in result.stdout
    assert "s [1m .toml" in result.stderr
    assert "a [31m b c .balls" in (balls.folder / "l.csv").read_text().splitlines()[0]
    mistake = balls.error("run", balls.write("t.toml", '"\\u001b]0;x\\u0007" = 1'), "--steps", 1)
    for text in (
        result.stdout,
        result.stderr,
        mistake,
        *((balls.folder / own).read_text() for own in outputs[1::4]),
    ):
        assert text.replace("\n", "").isprintable()
