"""Plays each scene that scales in a real window, and prints a Markdown table of how well it keeps up.

  survey.py BALLS pace 100k 1M   the share of its own time rate that a scene keeps, and the time to open it
  survey.py BALLS real-time      how many balls of each scene run in real time

It needs a display. Only the start of a scene is played, so one that pours its balls in has few of them yet.
"""

import argparse
import json
import math
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import tomllib

REAL_TIME = 0.95  # of a scene's own time rate
FEWEST, MOST = 200, 10_000_000


class Failure(Exception):
    """The program gave no report."""


@dataclass(frozen=True)
class Play:
    pace: float  # the time rate that was reached, over the scene's own
    opening: float  # s: all but the frames, so closing too
    balls: int  # at the end
    warnings: list[str]


@dataclass(frozen=True)
class Program:
    path: str
    state: str  # a folder that keeps the user's autosaves out of the windows
    patience: float  # s

    def report(self, *words: object) -> Any:
        try:
            done = subprocess.run(
                [self.path, *map(str, words), "--json"],
                env={**os.environ, "XDG_STATE_HOME": self.state},
                capture_output=True,
                text=True,
                timeout=self.patience,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise Failure(f"no result in {self.patience:g} s") from None
        if done.returncode != 0:
            raise Failure(done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}")
        return json.loads(done.stdout)

    def scene_file(self, scene: str, count: int) -> dict[str, Any]:
        return tomllib.loads(self.report("scenes", scene, count)["text"])

    def scales(self, scene: str) -> bool:
        """Whether a count gives it balls. Other scenes refuse one, or take it for their rays."""
        count = 10_000
        try:
            file = self.scene_file(scene, count)
        except Failure:
            return False
        parts = [*file.get("balls", []), *file.get("emitters", [])]
        return bool(sum(part.get("count", 0) for part in parts) > count / 2)

    def play(self, scene: str, count: int, frames: int, haste: float = 1) -> Play:
        """Asks for `haste` times the scene's own time rate, which is then the greatest pace."""
        rate = self.scene_file(scene, count).get("view", {}).get("time-rate", 1)
        # A picture would have the window rehearse, in place of playing.
        changes = ["--time-rate", haste * rate, "--set", "view.paused=false", "--set", 'film.picture=""']
        start = time.monotonic()
        report = self.report(scene, count, "--frames", frames, *changes)
        playing = report["frames"] / report["frames_per_second"]
        return Play(
            pace=min(report["time"] / playing / rate, haste),
            opening=time.monotonic() - start - playing,
            balls=report["balls"],
            warnings=sorted({warning["kind"] for warning in report["warnings"]}),
        )

    def warm_cache(self, scenes: Iterable[str], count: int) -> None:
        """Has the driver compile the kernels. A scene that fails here says why when it is measured."""
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for scene in scenes:
                pool.submit(self.play, scene, count, frames=20)


def print_row(*cells: object) -> None:
    print("|", " | ".join(str(cell).replace("|", "\\|") for cell in cells), "|", flush=True)


def print_head(*names: str) -> None:
    print_row(*names)
    print("|" + "---|" * len(names))


def remarks(play: Play, count: int) -> str:
    few = [f"{play.balls:,} balls so far"] if play.balls < 0.9 * count else []
    return ", ".join([f"{kind} warning" for kind in play.warnings] + few)


def print_paces(program: Program, scenes: list[str], counts: list[int]) -> None:
    print_head("scene", "count", "share of its time rate", "opens in", "remarks")
    for scene in scenes:
        for count in counts:
            try:
                play = program.play(scene, count, frames=120)
                print_row(
                    scene, f"{count:,}", f"{play.pace:.2g}", f"{play.opening:.1f} s", remarks(play, count)
                )
            except Failure as failure:
                print_row(scene, f"{count:,}", "", "", failure)


def estimate(paces: dict[int, float]) -> int:
    """Where a power law through two of the runs reaches real time, to two digits."""
    margins = {count: math.log(max(pace, 1e-6) / REAL_TIME) for count, pace in sorted(paces.items())}
    slow = [count for count in margins if margins[count] < 0]
    quick = [count for count in margins if not slow or count < slow[0]]
    # The two runs on either side of real time, or else the two that are nearest to it.
    nearest, *others = [quick[-1], slow[0]] if quick and slow else slow or quick[::-1]
    power = (margins[others[0]] - margins[nearest]) / math.log(nearest / others[0]) if others else 1
    if not (quick and slow):
        # Work goes as the count, or as its power 1.5 if steps shrink with the balls. Launches flatten that.
        power = min(max(power, 0.5), 2)
    count = nearest * math.exp(margins[nearest] / power)
    return int(float(f"{min(max(count, FEWEST), MOST):.2g}"))


def search(pace_at: Callable[[int], float], count: int, has_time: Callable[[], bool]) -> int:
    """The largest count that runs in real time. Each run is made at the estimate from those before it."""
    paces: dict[int, float] = {}
    while True:
        paces[count] = pace_at(count)
        count = estimate(paces)
        is_close = any(0.85 < count / tried < 1 / 0.85 for tried in paces)
        if is_close or len(paces) == 5 or (len(paces) >= 2 and not has_time()):
            return count


def print_real_time_count(program: Program, scene: str, first: int, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    plays: dict[int, Play] = {}

    def pace_at(count: int) -> float:
        # At its own rate, a scene that keeps up would not show how much it has to spare.
        plays[count] = program.play(scene, count, frames=60, haste=30)
        return plays[count].pace

    try:
        count = search(pace_at, first, lambda: time.monotonic() < deadline)
        answer = {FEWEST: f"{FEWEST} at most", MOST: f"{MOST:,} at least"}.get(count, f"{count:,}")
        last = list(plays)[-1]
        remark = remarks(plays[last], last)
    except Failure as failure:
        answer, remark = "", str(failure)
    print_row(scene, answer, ", ".join(f"{play.pace:.2g} at {at:,}" for at, play in plays.items()), remark)


def print_real_time_counts(program: Program, scenes: list[str], first: int, deadline: float) -> None:
    print_head("scene", "balls in real time", "estimated from the paces", "remarks")
    for done, scene in enumerate(scenes):
        print_real_time_count(program, scene, first, (deadline - time.monotonic()) / (len(scenes) - done))


def count_of(word: str) -> int:
    return round(float(word.replace("k", "e3").replace("M", "e6")))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("program", metavar="BALLS")
    modes = parser.add_subparsers(dest="mode", required=True)
    pace, real_time = modes.add_parser("pace"), modes.add_parser("real-time")
    pace.add_argument("counts", metavar="COUNT", type=count_of, nargs="+")
    real_time.add_argument("--first", type=count_of, default="50k", help="the count to try first")
    real_time.add_argument(
        "--seconds", type=float, default=170, help="for all scenes, though each may take two runs"
    )
    for mode in (pace, real_time):
        mode.add_argument("--scenes", metavar="SCENE", nargs="+", help="by default, all that scale")
        mode.add_argument("--patience", type=float, default=60, help="the seconds that one run may take")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as state:
        program = Program(arguments.program, state, arguments.patience)
        scenes = arguments.scenes or [
            scene["name"] for scene in program.report("scenes")["scenes"] if program.scales(scene["name"])
        ]
        if arguments.mode == "pace":
            program.warm_cache(scenes, min(arguments.counts))
            print_paces(program, scenes, arguments.counts)
        else:
            program.warm_cache(scenes, arguments.first)
            print_real_time_counts(program, scenes, arguments.first, start + arguments.seconds)


if __name__ == "__main__":
    main()
