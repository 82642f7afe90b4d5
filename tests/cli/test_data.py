import numpy as np
import pytest
from PIL import Image

FILM = ("record", "--seconds", 0.4, "--fps", 10, "--resolution", "160x90")


def test_the_log_is_evenly_spaced_and_adds_up_to_the_report(balls):
    report = balls.json("run", "gas", 500, "--warmup", 1, "--time", 0.9, "--every", 0.3, "--log", "log.csv")
    log = balls.table("log.csv")
    assert log["time"] == pytest.approx([0, 0.3, 0.6, 0.9], abs=1e-12)
    assert log["collisions"][-1] == report["collisions"]
    assert log["pressure"][1:].mean() == pytest.approx(report["pressure"], rel=1e-6)
    assert log["collision_rate"][1:].mean() == pytest.approx(2 * report["collisions"] / (500 * 0.9), rel=1e-6)


def test_ase_reads_the_trajectory(balls):
    ase_io = pytest.importorskip("ase.io")
    args = (
        "--boundary",
        "periodic-x",
        "--time",
        1,
        "--every",
        0.5,
        "--trajectory",
        "t.xyz",
        "--save",
        "end.csv",
    )
    balls.json("run", 20, *args)
    frames = ase_io.read(balls.folder / "t.xyz", ":")
    table = balls.table("end.csv")
    assert [frame.info["Time"] for frame in frames] == [0, 0.5, 1]
    assert list(frames[-1].pbc) == [True, False, False]
    assert list(frames[-1].cell.lengths()[:2]) == [16, 9]
    assert np.array_equal(frames[-1].positions[:, 1], table["y"])
    assert np.array_equal(frames[-1].arrays["velo"][:, 0], table["vx"])
    assert np.array_equal(frames[-1].arrays["radius"], table["radius"])


@pytest.mark.parametrize(
    ("name", "pixels"), [("-a b;$(c).mp4", "yuv420p"), ("f.webm", "yuv420p"), ("f.gif", "bgra")]
)
@pytest.mark.draws
def test_a_film_has_every_frame_and_needs_no_display(balls, name, pixels):
    assert balls.json(*FILM, f"--output={name}")["frames"] == 4
    stream = balls.probe(balls.folder / name)
    assert (stream["width"], stream["height"], stream["pix_fmt"], stream["nb_read_frames"]) == (
        160,
        90,
        pixels,
        "4",
    )
    assert [path.name for path in balls.folder.iterdir()] == [name]


@pytest.mark.draws
def test_pictures_need_no_ffmpeg_and_show_each_moment(balls):
    balls.write("in.csv", "x,y,vx,colour\n2,7,10,#ff0000\n")
    balls.json(*FILM, "--load", "in.csv", "--size", "16x9", "--output", "f.png")
    for frame, path in enumerate(sorted(balls.folder.glob("f-*.png"))):
        rows, columns = np.nonzero(np.asarray(Image.open(path))[..., 0] > 120)
        assert (columns.mean() + 0.5, rows.mean() + 0.5) == pytest.approx(
            (80 + 9.6 * (frame - 6), 21), abs=0.5
        )
    assert frame == 3


@pytest.mark.draws
def test_a_missing_or_dying_ffmpeg_is_an_error_and_harms_no_file(balls):
    balls.json(*FILM, "--output", "f.png")  # the driver needs its own tools until its cache is filled
    balls.write("f.mp4", "earlier")
    balls.env["PATH"] = str(balls.folder)
    assert "apt install ffmpeg" in balls.error(*FILM, "1e12", "--output", "f.mp4")
    (balls.folder / balls.write("ffmpeg", "#!/bin/sh\nexit 1\n")).chmod(0o755)
    assert "ffmpeg failed" in balls.error(*FILM, "--output", "f.mp4")
    assert (balls.folder / "f.mp4").read_text() == "earlier"
