"""Seeded keys, clicks, resizes and scene changes. BALLS_SOAK_SECONDS makes it long, and adds the panel."""

import json
import os
import random
import time
from pathlib import Path

import numpy as np

KEYS = """space period r g plus minus minus bracketleft bracketright c f h t l Tab Delete
ctrl+z F5 ctrl+w ctrl+e 0 1 2 3 4 5 6 7 8 9 s s s b n w x y o e m j k d i z comma Left Right Home Return
ctrl+y ctrl+c ctrl+v ctrl+d ctrl+x ctrl+a semicolon semicolon slash shift+f shift+g
shift+b shift+w shift+t shift+c shift+x shift+k shift+h shift+o shift+p""".split()


def act(window, draw, scenes, size, reach):
    def point():
        """Below the top bar, whose dialogs would take all further keys as a name."""
        return draw.uniform(0, max(size[0] - reach, 1)), draw.uniform(min(40, size[1] - 1), size[1] - 1)

    kind = draw.random()
    if kind < 0.5:
        window.keys(draw.choice(KEYS))
    elif kind < 0.62:
        window.click(*point())
    elif kind < 0.8:
        window.move(*point())
        window.xdo("mousedown", button := draw.choice([1, 1, 1, 3]))
        window.move(*point())
        window.keys(draw.choice(KEYS))
        window.xdo("mouseup", button)
    elif kind < 0.88:
        window.xdo("click", draw.choice([4, 5]))
    elif kind < 0.94:
        size[:] = draw.choice([(640, 400), (1100, 600), (500, 700), (30, 20)])
        window.xdo("windowsize", window.id, *size)
    else:
        window.balls.write("scene.toml", draw.choice(scenes))


def test_random_input_ends_with_no_crash_no_non_finite_value_and_flat_memory(open_window, shown):
    seconds = float(os.environ.get("BALLS_SOAK_SECONDS", 0))
    names = (
        [scene["name"] for scene in shown.json("scenes")["scenes"]]
        if seconds
        else ["bounce", "pile", "piston"]
    )
    scenes = [shown("scenes", name).stdout for name in names]
    window = open_window(shown.write("scene.toml", scenes[0]), "--resolution", "640x400")
    os.set_blocking(window.process.stderr.fileno(), False)
    draw, size, end, megabytes, messages = random.Random(1), [640, 400], time.monotonic() + seconds, [], b""
    # Memory is judged in the second half, once most kernels are loaded and Undo is full. Later kernels add to
    # it in rare jumps, which the median leaves out, and a leak adds to it all the time.
    while len(megabytes) < 108 or time.monotonic() < end:
        for _ in range(12):
            act(window, draw, scenes, size, 0 if seconds else 330)
        window.keys("Return")  # takes what is being typed
        window.picture()
        messages += window.process.stderr.buffer.read() or b""
        megabytes.append(int(Path(f"/proc/{window.process.pid}/statm").read_text().split()[1]) / 256)
    os.set_blocking(window.process.stderr.fileno(), True)
    window.process.terminate()
    report = json.loads(window.process.communicate(timeout=90)[0])
    table = shown.table("end.csv")
    print(f"{12 * len(megabytes)} actions; resident MB:", np.round(megabytes[:: len(megabytes) // 12]))
    assert [line for line in messages.splitlines() if b"finite" in line] == []
    assert report["emitted"] == report["balls"] + report["removed"]
    assert all(np.isfinite(table[name]).all() for name in table.dtype.names)
    stride = len(megabytes) // 36
    assert np.median(np.diff(megabytes[len(megabytes) // 2 :: stride])) < 2.5
    assert max(megabytes) < 1500
