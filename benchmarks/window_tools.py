"""Drags each tool across a million balls in a real window, and prints the frame rate and the longest frame.

Usage: window_tools.py BALLS [TOOL...], with xdotool and a display. A first run also compiles kernels.
"""

import json
import os
import subprocess
import sys
import tempfile
import time

NAMES = """None Pointer Pour Erase Attract Repel Heat Cool Ball Fill Wall Polyline Box
Polygon Circle Arc Source Lamp Link Jelly Ruler Angle Gate Watch Gauge Readout"""
KEYS = dict(zip(NAMES.split(), "11234567bn8wxyoaeu;/mjkdiz", strict=True))
WALL = "components.0={ shape = 'segment', points = [[6, 2], [6, 7]], thickness = 0.1 }"


def xdo(*words: object) -> str:
    return subprocess.run(
        ["xdotool", *map(str, words)], capture_output=True, text=True, check=False
    ).stdout.strip()


def drag(window: str, y: int) -> None:
    """From the wall, if there is one, for a second and a half."""
    path = [
        word
        for k in range(1, 76)
        for word in ("mousemove", "--window", window, 450 + 2 * k, y + k, "sleep", 0.02)
    ]
    xdo("mousemove", "--window", window, 450, y, "mousedown", 1, *path, "mouseup", 1, "sleep", 0.3)


def measure(program: str, tool: str, folder: str) -> None:
    command = [program, "bounce", "1M", "--json", *(["--set", WALL] if tool == "Pointer" else [])]
    environment = {**os.environ, "XDG_STATE_HOME": folder}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
    ) as process:
        while not (window := xdo("search", "--onlyvisible", "--name", "^Balls: ")):
            time.sleep(0.05)
        xdo(
            "windowfocus",
            window,
            "sleep",
            0.4,
            "key",
            {";": "semicolon", "/": "slash"}.get(KEYS[tool], KEYS[tool]),
        )
        if tool == "None":
            time.sleep(3)
        else:
            drag(window, 250)
        if tool in ("Polyline", "Polygon", "Angle"):
            xdo("mousemove", "--window", window, 470, 340, "click", 1, "key", "Return")
        xdo("sleep", 0.8, "key", "q", "d")
        report = json.loads(process.communicate()[0])
    rate, longest = report["frames_per_second"], 1000 * report["longest_frame"]
    print(f"{tool:10}{rate:6.1f} frames/s, longest {longest:5.0f} ms", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as state:
        for name in sys.argv[2:] or KEYS:
            measure(sys.argv[1], name, state)
