#!/usr/bin/python3
"""Remakes the gallery's pictures in assets/thumbnails.

Usage: make_thumbnails.py [--large] BALLS [SCENE...]

BALLS is the program's path. A scene that looks its best only with a crowd is left alone without --large,
which wants a GPU.
"""

import argparse
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import tomllib
from PIL import Image, ImageEnhance

FOLDER = Path(__file__).resolve().parent / "thumbnails"
BACKGROUNDS = {
    "play": "#232a66",
    "films": "#1c1040",
    "mechanics": "#1d3a78",
    "bodies": "#14443c",
    "forces": "#1a1650",
    "gases": "#2a1a5e",
    "matter": "#16305e",
    "liquids": "#3a2f7d",
    "grains": "#4a2650",
    "light and beams": "#141238",
}


@dataclass
class Shot:
    time: float = 2  # simulated seconds before the camera runs
    zoom: float = 1.05
    centre: tuple[float, float] | None = None
    seconds: float = 0  # for which it runs, so that trails are drawn
    glow: float = 0.5
    count: str | None = None  # that needs --large
    changes: tuple[str, ...] = ()


HOT = ("view.colour-map=rainbow",)
TOY = (
    "components.0={ shape = 'segment', points = [[1.2, 2.5], [3, 1.8]], thickness = 0.08 }",
    "components.1={ shape = 'arc', position = [4, 1.7], radius = 0.6, gap = 150, thickness = 0.08 }",
    "components.0.colour=#6fb1ff",
    "components.1.colour=#5fdb95",
    "components.1.angle=110",
    "emitters.0={ region = [[1.3, 2.9], [1.9, 3.1]], rate = 14, radius = 0.1, speed = 1 }",
)
SHOTS = {
    "atwood": Shot(1.5, 1.15),
    "billiards": Shot(0, 1.04, seconds=1.3, changes=("view.trail-length=0.5", "view.background=#0c5a3c")),
    "blast": Shot(13, count="2M", glow=0),
    "block": Shot(3, 2.2, (5, 1.6)),
    "bounce": Shot(0.3, 1.7, glow=0.8),
    "boyle": Shot(20, 4, (95, 100), changes=HOT),
    "brazil-nut": Shot(2, 1.9, (0.16, 0.055)),
    "bridge": Shot(2.5, 1.6, (4, 2.4)),
    "brownian": Shot(5, 1.7),
    "car": Shot(2, 2.2, (4, 1.05)),
    "cerenkov": Shot(1, 1.7, (5, 4.5), glow=1.5),
    "charles": Shot(20, 2.6, (50, 55), changes=HOT),
    "collision": Shot(0.3, 1.9, seconds=0.5, changes=("view.trail-length=0.6",)),
    "convection": Shot(60, 1.17, count="300k", glow=0),
    "cradle": Shot(0.3, 1.05),
    "cyclotron": Shot(6, 1.35, seconds=2, glow=1),
    "dam-break": Shot(75),
    "demon": Shot(400, 1.6, changes=HOT),
    "diffusion": Shot(100, 2),
    "dominoes": Shot(3, 1.9, (4.4, 1.15)),
    "droplets": Shot(150, 1.6, changes=HOT),
    "drum": Shot(2, 1.6, (0.5, 0.33)),
    "empty": Shot(0, 1.7, (3, 2), seconds=0.85, changes=TOY),
    "fall": Shot(0, 1.5, (0.6, 0.8), seconds=1.3),
    "fountain": Shot(4, count="100k", glow=0.2),
    "galaxy": Shot(8, 1.5, count="1M", glow=1.6),
    "galton": Shot(16, 1.5, (0.6, 0.33)),
    "gas": Shot(1, 4, changes=HOT),
    "hourglass": Shot(0.5, 2, (0.4, 0.5)),
    "jelly": Shot(0.62, 1.5, (4, 1.55)),
    "melody": Shot(13, 2, seconds=0.5, glow=1),
    "mosaic": Shot(12, 1.8, (0.5, 0.3), count="20k", glow=0),
    "neutron-guide": Shot(0, 1.5, (1.6, 0.6), glow=1.5),
    "oil-and-water": Shot(150, 1.2, (40, 19)),
    "orbit": Shot(1, 1.2, seconds=2, glow=1),
    "pendulum": Shot(0.3, 1.15, seconds=1),
    "pi": Shot(0.5, 2.2, (6, 2)),
    "pile": Shot(1, 1.8, (0.8, 0.26)),
    "piston": Shot(5, 2.6, (135, 40), changes=HOT),
    "planet-rings": Shot(0.5, 1.5, glow=0.8),
    "prism": Shot(0, 1.25, (0.75, 0.56), glow=1.5),
    "projectile": Shot(
        0,
        1.3,
        (4.2, 2),
        0.85,
        changes=(
            "instruments=[]",
            'balls.0.table="x,y,vx,vy,radius,mass,colour\\n0.5,0.2,6,7,0.2,1,#ff8e4a"',
        ),
    ),
    "race": Shot(2.75, 15.9, changes=("view.outlines=false",)),
    "rainbow": Shot(0, 1.5, glow=0.8),
    "ramp": Shot(0, 1.6, seconds=2.6, changes=("view.trail-length=2",)),
    "relax": Shot(2, 4, changes=HOT),
    "rings": Shot(9, 2.3, seconds=0.6, glow=1.2),
    "rope": Shot(1.6, 1.25, (4, 2.6)),
    "rutherford": Shot(3, 1.6, seconds=1.5, glow=1),
    "scintillator": Shot(2, 1.3, glow=1.5),
    "seesaw": Shot(0.2, 1.7, (4, 1.35)),
    "shear": Shot(10, 2.4, (16, 19)),
    "states": Shot(60, 1.3, (40, 18)),
    "tank": Shot(1.5, count="100k", glow=0.2),
    "water-wheel": Shot(4, 1.3, (4, 2.5)),
    "waves": Shot(6, 1.9, (15, 4), count="100k", glow=0.2),
    "wet-sand": Shot(0.8, 1.3, (0.8, 0.35)),
    "wind-tunnel": Shot(150, 1.4, count="500k", glow=0),
    "zoom-out": Shot(18, count="10M", glow=1),
}


def take(program: str, name: str, shot: Shot) -> Image.Image:
    scene = tomllib.loads(subprocess.check_output([program, "scenes", name], text=True))
    view = {
        "background": BACKGROUNDS.get(scene.get("category"), BACKGROUNDS["play"]),
        "glow": shot.glow,
        "zoom": shot.zoom,
        "counter": "none",
        "caption": "''",
    } | ({"centre": list(shot.centre)} if shot.centre else {})
    command = [program, "record", name, *([shot.count] if shot.count else []), "--resolution", "480x270"]
    command += ["--warmup", shot.time, "--seconds", shot.seconds, "--fps", 30]
    for change in [f"view.{key}={value}" for key, value in view.items()] + list(shot.changes):
        command += ["--set", change]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*map(str, command), "--output", f"{folder}/frame.png"], check=True)
        picture = Image.open(max(Path(folder).glob("*.png"))).convert("RGB")
    # Thin lines and small balls are dim at this size.
    return ImageEnhance.Color(ImageEnhance.Brightness(picture).enhance(1.15)).enhance(1.1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--large", action="store_true", help="also those that need a crowd")
    parser.add_argument("program")
    parser.add_argument("scenes", nargs="*")
    options = parser.parse_args()
    listed = json.loads(subprocess.check_output([options.program, "scenes", "--json"]))["scenes"]
    for name in options.scenes or [scene["name"] for scene in listed]:
        shot = SHOTS.get(name, Shot())
        if options.large or not shot.count:
            take(options.program, name, shot).save(FOLDER / f"{name}.jpg", quality=80, optimize=True)


if __name__ == "__main__":
    main()
