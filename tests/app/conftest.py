"""A real window on a virtual display, driven through xdotool."""

import json
import re
import subprocess
import time
from collections import namedtuple

import numpy as np
import pytest
from PIL import Image


def wait_for(condition, what):
    deadline = time.monotonic() + 90
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return result


Control = namedtuple("Control", "kind name value x y is_in_sight")


def control_from(line):
    kind, name, value, x, y, is_in_sight = line.split("\t")
    without_icon = re.sub("[\uf000-\uf8ff]", "", name).strip()
    return Control(kind, without_icon or value, value, float(x), float(y), is_in_sight == "1")


class Window:
    def __init__(self, balls, args):
        self.balls = balls
        self.process = balls.start(*args, "--json", "--save", "end.csv")
        self.id = wait_for(self.find, "the window")
        self.xdo("windowfocus", self.id)
        self.move(1, 1)

    wait_for = staticmethod(wait_for)

    def require_running(self):
        assert self.process.poll() is None, self.process.stderr.read()

    def find(self):
        self.require_running()
        return self.xdo("search", "--onlyvisible", "--name", "^Balls: ", check=False)

    def xdo(self, *args, check=True):
        command = ["xdotool", *map(str, args)]
        return subprocess.run(
            command, env=self.balls.env, capture_output=True, text=True, check=check
        ).stdout.strip()

    def keys(self, *keys):
        self.xdo("key", *keys)

    def move(self, x, y):
        self.xdo("mousemove", "--window", self.id, round(x), round(y))

    def click(self, x, y):
        self.move(x, y)
        self.xdo("click", 1)

    def drag(self, start, end):
        self.move(*start)
        self.xdo("mousedown", 1)
        self.move(*end)
        self.xdo("mouseup", 1)

    def type_at(self, x, y, text):
        self.click(x, y)
        self.type(text)

    def type(self, text):
        self.xdo("type", "--", text)
        self.keys("Return")

    def controls(self):
        """Presses F12, which also shows that all earlier input has been handled."""
        path = self.balls.folder / "controls-001.tsv"
        self.keys("F12")
        wait_for(lambda: path.exists() or self.require_running(), "the list of controls")
        lines = path.read_text().splitlines()
        path.unlink()
        return [control_from(line) for line in lines]

    def control(self, name, *kinds, index=0):
        """A button with only an icon goes by its key. One that is out of sight is scrolled to."""
        for _ in range(40):
            controls = self.controls()
            found = [own for own in controls if own.name.lower() == name.lower() and own.kind in kinds]
            assert len(found) > index, f"no {name!r} among {[(own.kind, own.name) for own in controls]}"
            if (own := found[index]).is_in_sight:
                return own
            # One of its two neighbours in the list lies in its panel.
            place = controls.index(own)
            sides = (reversed(controls[:place]), controls[place:])
            seen = ([c for c in side if c.is_in_sight and c.kind not in ("tag", "point")] for side in sides)
            near = min((side[0] for side in seen if side), key=lambda other: abs(other.x - own.x))
            self.move(near.x, near.y)
            self.xdo("click", "--repeat", 2, 5 if own.y > near.y else 4)
        raise AssertionError(f"{name!r} cannot be scrolled to")

    def press(self, name, index=0):
        own = self.control(name, "button", "tick", "entry", index=index)
        self.click(own.x, own.y)

    def fill(self, name, text, index=0):
        own = self.control(name, "box", index=index)
        self.type_at(own.x, own.y, text)

    def choose(self, name, entry, index=0):
        own = self.control(name, "list", index=index)
        self.click(own.x, own.y)
        own = self.control(entry, "entry")
        self.click(own.x, own.y)

    def value(self, name, index=0):
        return self.control(name, "text", "box", "tick", "list", index=index).value

    def tags(self):
        """The texts on the stage."""
        return [own.name for own in self.controls() if own.kind == "tag"]

    def tool(self, name):
        """One that is out of sight is listed at the heading of its group."""
        (own,) = (own for own in self.controls() if (own.kind, own.name) == ("tool", name))
        if not own.is_in_sight:
            self.click(own.x, own.y)
            own = self.control(name, "tool")
        self.click(own.x, own.y)

    def at(self, x, y):
        """The pixel of a point of the world."""
        origin, unit = (own for own in self.controls() if own.kind == "point")
        return origin.x + x * (unit.x - origin.x), origin.y + y * (unit.y - origin.y)

    def click_at(self, x, y):
        """In metres, as for `drag_at`."""
        self.click(*self.at(x, y))

    def drag_at(self, start, end):
        self.drag(self.at(*start), self.at(*end))

    def hold(self, x, y, frames=6):
        self.move(x, y)
        self.xdo("mousedown", 1)
        for _ in range(frames):
            self.picture()
        self.xdo("mouseup", 1)

    def saved(self, key, name):
        """Presses a key that saves, and returns the file once the window has moved on."""
        self.keys(key)
        self.picture()
        return self.balls.folder / name

    def wait_for_title(self, text):
        wait_for(lambda: text in self.xdo("getwindowname", self.id), f"'{text}' in the title")

    def picture(self):
        """Presses P, which also shows that all earlier input has been handled."""
        path = self.balls.folder / "balls-001.png"
        self.keys("p")
        wait_for(lambda: path.exists() or self.require_running(), "the screenshot")
        pixels = np.asarray(Image.open(path)).astype(int)
        path.unlink()
        return pixels

    def picture_when(self, condition):
        return wait_for(lambda: [p] if condition(p := self.picture()) else None, "the picture")[0]

    def quit(self, *keys):
        """Returns the report and the balls."""
        self.keys(*keys or "q")
        out, err = self.process.communicate(timeout=90)
        assert self.process.returncode == 0, err
        return json.loads(out), self.balls.table("end.csv")


@pytest.fixture
def open_window(shown):
    windows = []

    def start(*args):
        windows.append(Window(shown, args))
        return windows[-1]

    yield start
    for window in windows:
        window.xdo("mouseup", 1, "mouseup", 3)
        window.process.kill()
        window.process.wait()
