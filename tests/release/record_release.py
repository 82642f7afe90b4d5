"""Records what a release's manual shows and what it stores, for test_release.py to hold later versions to.

Usage, with a display: record_release.py SOURCE_TREE PROGRAM FOLDER
Or for stored files alone, of these scenes: record_release.py - PROGRAM FOLDER SCENE...
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

WORLD = (
    "--size 20x12 --boundary periodic-x --gravity 2 --restitution 0.9 --friction 0.1 "
    "--rolling-resistance 0.01 --dt 0.001 --seed 2 --partition grid --packing 0.2 --device 0"
)
LOOK = "--resolution 160x90 --sharing off --colour speed --time-rate 2 --theme light --trails"

# Each runs in a copy of the folder.
COMMANDS = [
    f"run bounce 30 {WORLD} --warmup 0.01 --time 0.05 --log a.csv --trajectory a.xyz "
    "--every 0.01 --save b.csv",
    "run --load balls.csv --size 16x9 --steps 5 --dt auto",
    "run galton --time 0.5 --event a --records --max-records 4 --hit-mask SD",
    "trace neutron-guide 200 --event a --bounces 5 --chunk 64",
    "trace cerenkov 100 --time 1",
    "history rays",
    "history board",
    "history rays other-rays",
    "scenes",
    "scenes demon.cl",
    "devices",
    "bench gas 100 --steps 5",
    "validate --full --only cradle",
    "--version",
    "--help",
    f"record bounce 30 --seconds 0.1 --fps 20 --output a.png {LOOK}",
    f"bounce 30 --frames 2 --screenshot a.png --ui-scale 1 --paused --no-overlay {LOOK}",
]
EVENTS = {
    "rays": "trace rainbow 200 --records",
    "other-rays": "trace rainbow 200 --seed 2",
    "board": "run galton --time 0.5 --records",
}
SNAPSHOTS = ["boyle 40", "demon 40", "drum 40", "galton", "cerenkov"]


def keys_of(value, path=""):
    """Every key within a JSON value, with the type of what it holds."""
    if isinstance(value, dict) and not path.endswith(("_per_step", "_per_ray")):
        return {key for name, own in value.items() for key in keys_of(own, f"{path}.{name}")}
    if isinstance(value, list):
        return {key for own in value for key in keys_of(own, f"{path}[]")}
    return {f"{path}: {type(value).__name__.replace('int', 'float')}"}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def shown_keys(keys, manual):
    """Those of which the manual names every part."""
    return sorted(key for key in keys if all(f"`{part}`" in manual for part in re.findall(r"\.(\w+)", key)))


def report_of(program, command, folder):
    words = [program, *shlex.split(command), "--json"]
    return json.loads(subprocess.run(words, cwd=folder, stdout=subprocess.PIPE, check=True).stdout)


def record_stored(program, folder, scenes, events):
    """Saves scenes, snapshots and events, and returns what they and any other scenes there must open as."""
    (folder / "saved").mkdir(parents=True)
    for name, command in events.items():
        report_of(program, f"{command} --event {name}", folder)
    for scene in scenes:
        for ending in ("npz", "toml"):
            report_of(program, f"run {scene} --steps 1000 --save saved/{scene.split()[0]}.{ending}", folder)
    starts = {}
    for path in sorted([*folder.glob("scenes/*.toml"), *folder.glob("saved/*")]):
        report = report_of(program, f"run {path} --steps 0", folder)
        kept = ("balls", "time", "size", "kinetic_energy", "collisions")
        starts[str(path.relative_to(folder))] = {key: report[key] for key in kept} | {
            "components": [[own["name"], *own["position"], own["detected"]] for own in report["components"]]
        }
    histories = {name: report_of(program, f"history {name}", folder)["histories"] for name in events}
    return {"histories": histories, "starts": starts}


def record(tree, program, folder):
    shutil.copytree(tree / "assets/scenes", folder / "scenes")
    (folder / "library").mkdir()
    (folder / "library/example.txt").write_text(blocks(tree / "docs/library.md", "cpp")[0])
    report_of(program, "run bounce 5 --steps 10 --save balls.csv", folder)

    # The manual's kernels, which a saved scene has inside it.
    scratch = folder / "scratch"
    scratch.mkdir()
    page = tree / "docs/scenes.md"
    for name, text in zip(("kick.cl", "slope.cl"), blocks(page, "c"), strict=True):
        (scratch / name).write_text(text)
    (scratch / "slope.toml").write_text(blocks(page, "toml")[-1])
    os.environ["BALLS_TRUST_KERNELS"] = "1"
    report_of(program, "run slope.toml --steps 0 --save ../slope.toml", scratch)
    shutil.rmtree(scratch)

    stored = record_stored(program, folder, SNAPSHOTS, EVENTS)
    manual = "".join(own.read_text() for own in tree.glob("docs/*.md"))
    shutil.copytree(folder, copy := folder / "copy")
    keys = {own: shown_keys(keys_of(report_of(program, own, copy)), manual) for own in COMMANDS}
    shutil.rmtree(copy)
    return {"keys": keys} | stored


if __name__ == "__main__":
    tree, program, folder = (Path(word).resolve() for word in sys.argv[1:4])
    scenes = sys.argv[4:]
    promise = (
        record_stored(program, folder, scenes, {"rays": EVENTS["rays"]})
        if scenes
        else record(tree, program, folder)
    )
    (folder / "promise.json").write_text(json.dumps(promise, indent=1) + "\n")
