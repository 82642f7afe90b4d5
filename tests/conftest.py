"""Runs the built program as a user would. BALLS_BUILD names the folder that holds it."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

BUILD = Path(os.environ.get("BALLS_BUILD", Path(__file__).parent.parent / "build")).resolve()


class Balls:
    """The program, in an empty folder and with no display."""

    def __init__(self, folder):
        self.folder = folder
        self.build = BUILD
        self.env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}

    def start(self, *args, prefix=(), **options):
        command = [*prefix, BUILD / "balls", *map(str, args)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=self.folder, env=self.env, text=True, **pipes, **options)

    def __call__(self, *args, **options):
        process = self.start(*args, **options)
        try:
            out, err = process.communicate(timeout=300)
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

    def write(self, name, text, encoding="utf-8"):
        (self.folder / name).write_text(text, encoding=encoding)
        return name

    def probe(self, path):
        """What ffprobe says of a film's video stream."""
        command = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", path]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["streams"][0]

    def table(self, name):
        return np.atleast_1d(np.genfromtxt(self.folder / name, delimiter=",", names=True))


@pytest.fixture
def balls(tmp_path):
    return Balls(tmp_path)
