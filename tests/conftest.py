"""Runs the built program as a user would. BALLS_BUILD names the folder that holds it."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parent.parent
BUILD = Path(os.environ.get("BALLS_BUILD", ROOT / "build")).resolve()
sys.path.insert(0, str(BUILD / "python"))


def manual_block(page, language, marker=""):
    """The first block of code on a page of the manual that contains the marker."""
    blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    return next(block for block in blocks if marker in block)


class Balls:
    """The program, in an empty folder and with no display."""

    def __init__(self, folder):
        self.folder = folder
        self.build = BUILD
        self.env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
        self.env["XDG_STATE_HOME"] = str(folder / ".state")

    def start(self, *args, prefix=(), **options):
        command = [*prefix, BUILD / "balls", *map(str, args)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=self.folder, env=self.env, text=True, **pipes | options)

    def wait_for(self, name, process):
        """Until the running program has made this file."""
        while not (self.folder / name).exists():
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.005)

    def files(self):
        return sorted(path.name for path in self.folder.iterdir() if path.name != ".state")

    def fail_driver(self, fault):
        """See faults/failing_driver.cpp."""
        self.env |= {"LD_PRELOAD": f"{BUILD}/libfailing_driver.so libOpenCL.so.1", "BALLS_FAULT": fault}

    def on_oclgrind(self, fault, *options):
        """A prefix for a command. Oclgrind preloads itself as the driver, so the faults go before that."""
        self.env |= {"BALLS_FAULT": fault, "BALLS_SELF_CHECK": "off"}
        preload = ("sh", "-c", 'LD_PRELOAD="$0:$LD_PRELOAD" exec "$@"', BUILD / "libfailing_driver.so")
        return ("oclgrind", "--build-options", "-cl-opt-disable", *map(str, options), *preload)

    def __call__(self, *args, timeout=300, **options):
        process = self.start(*args, **options)
        try:
            out, err = process.communicate(timeout=timeout)
        finally:
            process.kill()
        return subprocess.CompletedProcess(args, process.returncode, out, err)

    def json(self, *args, **options):
        result = self(*args, "--json", **options)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    def error(self, *args, **options):
        result = self(*args, **options)
        assert result.returncode == 1, result.stderr
        assert result.stdout == ""
        return result.stderr

    manual_block = staticmethod(manual_block)

    def write(self, name, text, encoding="utf-8"):
        (self.folder / name).write_text(text, encoding=encoding)
        return name

    def probe(self, path):
        """What ffprobe says of a film's video stream."""
        command = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", path]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["streams"][0]

    def table(self, name):
        return np.atleast_1d(np.genfromtxt(self.folder / name, delimiter=",", names=True))

    def load(self, *args):
        """The balls that a run starts with, and what it has to say about them."""
        result = self("run", *args, "--steps", 0, "--json", "--save", "start.csv")
        assert result.returncode == 0, result.stderr
        return self.table("start.csv"), result.stderr.split("Running ")[0]


def pytest_configure(config):
    config.addinivalue_line("markers", "draws: needs a build with OpenGL")
    config.addinivalue_line("markers", "needs(program): skipped without that program, but never in CI")
    config.addinivalue_line("markers", "slow: runs in CI, but not in scripts/test")


def pytest_runtest_setup(item):
    cache = BUILD / "CMakeCache.txt"
    if item.get_closest_marker("draws") and cache.exists() and "BALLS_WINDOW:BOOL=OFF" in cache.read_text():
        pytest.skip("built without OpenGL")
    for marker in item.iter_markers("needs"):
        if not shutil.which(program := marker.args[0]):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


@pytest.fixture
def balls(tmp_path):
    return Balls(tmp_path)


@pytest.fixture(scope="session")
def display():
    """BALLS_TEST_DISPLAY names a display to use in place of a new Xvfb, such as one with a GPU."""
    if name := os.environ.get("BALLS_TEST_DISPLAY"):
        yield name
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


@pytest.fixture
def shown(balls, display):
    """The program, with a display."""
    balls.env["DISPLAY"] = display
    return balls


@pytest.fixture
def program(balls, monkeypatch):
    """For tests of the module, which has the other name. Its folder is the current one."""
    monkeypatch.chdir(balls.folder)
    balls.env["PYTHONPATH"] = str(BUILD / "python")
    return balls
