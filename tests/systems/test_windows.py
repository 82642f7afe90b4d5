"""What scripts/build-windows has made, under Wine, whose OpenCL.dll leads to this machine's driver."""

import json
import os
import subprocess
import time
import zipfile

import numpy as np
import pytest
from conftest import BUILD
from PIL import Image

NAME = "球 шар é 🎱"


class Wine:
    def __init__(self, home, display):
        self.home = home
        self.env = {
            "WINEPREFIX": str(home / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
        }
        self.env |= {"DISPLAY": display, "LC_ALL": "C.UTF-8"}

    def start(self, *args, folder=None, **env):
        command, pipe = ["wine", *map(str, args)], subprocess.PIPE
        env = os.environ | self.env | env
        return subprocess.Popen(command, cwd=folder, env=env, stdout=pipe, stderr=pipe, text=True)


@pytest.fixture(scope="module")
def wine(tmp_path_factory, display):
    wine = Wine(tmp_path_factory.mktemp("windows"), display)
    env = os.environ | wine.env
    (wine.home / "wine").mkdir()
    # Started here, so that Wine's services do not keep a test's pipes open.
    subprocess.run(["wineserver", "--persistent"], env=env, check=True)
    subprocess.run(["wineboot", "--init"], env=env, check=True)
    (archive,) = (BUILD / "windows").glob("balls-*.zip")
    zipfile.ZipFile(archive).extractall(wine.home / NAME)
    (wine.program,) = (wine.home / NAME).glob("*/balls.exe")
    yield wine
    subprocess.run(["wineserver", "--kill"], env=env, check=True)


@pytest.fixture
def windows(wine, balls):
    def run(*args, status=0, **env):
        process = wine.start(wine.program, *args, folder=balls.folder, **env)
        out, err = process.communicate(timeout=300)
        assert process.returncode == status, err
        return json.loads(out) if "--json" in args else err

    return run


def test_it_asks_a_laptop_for_its_faster_gpu(wine):
    headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", wine.program], text=True)
    assert "NvOptimusEnablement" in headers
    assert "AmdPowerXpressRequestHighPerformance" in headers


@pytest.mark.parametrize("scene", ["gas 1000", "pile 300"])
def test_a_run_has_the_state_hash_that_it_has_on_linux(windows, balls, scene):
    run = ("run", *scene.split(), "--steps", 300)
    assert windows(*run, "--json")["state_hash"] == balls.json(*run)["state_hash"]


def test_files_may_have_names_in_any_script_and_pass_between_systems(windows, balls):
    (balls.folder / NAME).mkdir()
    scene = balls.write(f"{NAME}/{NAME}.toml", balls("scenes", "gas", 200).stdout, "utf-16")
    series = ("--log", f"{NAME}.csv", "--trajectory", f"{NAME}.gsd")
    windows(
        "run", scene, "--time", 1, "--every", 0.5, "--save", f"{NAME}.npz", "--checkpoint-every", 0.1, *series
    )
    on_linux = balls.json("run", f"{NAME}.npz", "--time", 1)
    report = windows("run", f"{NAME}.npz", "--time", 1, *series, "--json")
    assert (report["scene"], report["state_hash"]) == (scene, on_linux["state_hash"])
    assert balls.table(f"{NAME}.csv")["time"].tolist() == [0, 0.5, 1, 1.5, 2]
    assert balls.json("run", f"{NAME}.gsd", "--load-frame", 4, "--steps", 0)["balls"] == 200
    assert balls.files() == [NAME, f"{NAME}.csv", f"{NAME}.gsd", f"{NAME}.npz"]
    assert "two outputs" in windows("run", "--steps", 1, "--save", "a.csv", "--log", "A.CSV", status=1)


def test_record_draws_what_it_draws_on_linux(windows, balls):
    picture = ("record", "gas", 200, "--seconds", 0, "--resolution", "320x180", "--caption", "Hi", "--output")
    windows(*picture, f"{NAME}.png")
    balls.json(*picture, "linux.png")
    ours, theirs = (np.asarray(Image.open(balls.folder / name), int) for name in (f"{NAME}.png", "linux.png"))
    assert theirs.std() > 10
    assert np.abs(ours - theirs).mean() < 0.5
    assert "winget install ffmpeg" in windows(*picture, "film.mp4", status=1)


def test_the_window_takes_keys_and_plays_sound(wine, balls):
    sound = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "sound.raw"}
    process = wine.start(wine.program, "gas", 200, "--sound", "--json", folder=balls.folder, **sound)

    def xdo(*args):
        command = ["xdotool", *args]
        return subprocess.run(
            command, env=os.environ | wine.env, capture_output=True, text=True, timeout=200
        ).stdout

    def is_heard():
        path = balls.folder / "sound.raw"
        return path.exists() and any(path.read_bytes())

    window = xdo("search", "--sync", "--onlyvisible", "--name", "^Balls: ").strip()
    deadline = time.monotonic() + 200
    while not is_heard():
        assert process.poll() is None, process.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(0.2)
    xdo("windowfocus", "--sync", window, "key", "p")
    balls.wait_for("balls-001.png", process)
    xdo("key", "q")
    assert json.loads(process.communicate(timeout=200)[0])["frames"] > 1
    assert np.asarray(Image.open(balls.folder / "balls-001.png")).std() > 10


def test_with_no_opencl_the_user_is_told_what_to_install(windows):
    error = windows("devices", status=1, WINEDLLOVERRIDES="opencl=")
    assert "no OpenCL driver" in error
    assert "graphics driver" in error


def test_the_installer_adds_a_start_menu_entry_and_removes_only_its_own_files(wine):
    def found(pattern):
        return list((wine.home / "wine/drive_c/users").glob(f"*/AppData/**/{pattern}"))

    (installer,) = (BUILD / "windows").glob("balls-*-setup.exe")
    assert wine.start(installer, "/S").wait(200) == 0
    (program,) = found("Programs/Balls/balls.exe")
    assert wine.start(program, "--version").communicate()[0].startswith("balls ")
    assert found("Start Menu/Programs/Balls.lnk")
    (program.parent / "docs/mine.txt").touch()
    wine.start(program.parent / "uninstall.exe", "/S", "_?=Z:" + str(program.parent).replace("/", "\\")).wait(
        200
    )
    assert {path.name for path in program.parent.rglob("*")} <= {"docs", "mine.txt", "uninstall.exe"}
    assert (program.parent / "docs/mine.txt").exists()
    assert not found("Start Menu/Programs/Balls.lnk")
