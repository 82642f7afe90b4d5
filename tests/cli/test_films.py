"""Films, as ffmpeg and Pillow read them."""

import json
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
import tomllib
from PIL import Image, ImageDraw, ImageSequence

pytestmark = pytest.mark.draws

# A red ball that meets the right wall at 0.75 s. At 160x90 a metre is 9.6 pixels.
BALL = 'balls = [{ table = "x,y,vx,colour\\n8,4.5,10,#ff0000" }]\n'
STILL = 'balls = [{ table = "x,y,radius,colour\\n4,3,1,#ff0000" }]\n'
SMALL = ("--resolution", "160x90")


def streams(path):
    command = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", f"file:{path}"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["streams"]


def decoded(path, *options):
    command = ["ffmpeg", "-v", "error", "-i", f"file:{path}", *options, "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout


def frames(balls, scene, *options, seconds=0, fps=10):
    balls.write("s.toml", scene)
    size = () if "--resolution" in options or "--frame" in options else SMALL
    balls.json("record", "s.toml", "--seconds", seconds, "--fps", fps, *size, "--output", "f.png", *options)
    paths = sorted(balls.folder.glob("f*.png"))
    pictures = [np.asarray(Image.open(path)).astype(int) for path in paths]
    for path in paths:
        path.unlink()
    return pictures


def red(picture):
    """The centre and the number of the red pixels."""
    rows, columns = np.nonzero(picture[..., 0] > picture[..., 2] + 60)
    return (columns.mean() + 0.5, rows.mean() + 0.5, len(rows))


@pytest.mark.parametrize(
    ("name", "size"), [("a'b:c,[d].mp4", "161x91"), ("f.webm", "161x91"), ("f.mp4", "160x90")]
)
def test_a_video_has_its_colours_tagged_and_its_sound_in_step(balls, name, size):
    balls.write("s.toml", BALL + 'view = { background = "#2080c0" }')
    balls.json(
        "record",
        "s.toml",
        "--seconds",
        1.5,
        "--fps",
        24,
        "--resolution",
        size,
        "--sound",
        "--time-rate",
        0.8,
        "--output",
        name,
    )
    video, audio = streams(balls.folder / name)
    assert [video[f"color_{key}"] for key in ("space", "primaries", "transfer", "range")] == [
        *["bt709"] * 3,
        "tv",
    ]
    assert (video["nb_read_frames"], audio["channels"]) == ("36", 2)
    sound = np.frombuffer(decoded(balls.folder / name, "-f", "f32le"), np.float32).reshape(-1, 2)
    # What lies before 0 is the encoder's own delay, which the decoder drops.
    onset = (
        max(float(audio["start_time"]), 0)
        - float(video["start_time"])
        + np.argmax(np.abs(sound[:, 1]) > 0.05) / 48000
    )
    assert onset == pytest.approx(0.75 / 0.8, abs=0.01)
    assert len(sound) / 48000 == pytest.approx(1.5, abs=0.03)
    first = decoded(
        balls.folder / name, "-frames:v", "1", "-vf", "crop=2:2:30:30", "-f", "rawvideo", "-pix_fmt", "rgb24"
    )
    assert list(first[:3]) == pytest.approx([0x20, 0x80, 0xC0], abs=4)


def test_sound_changes_nothing_and_goes_beside_pictures(balls):
    film = ("record", "bounce", 100, "--seconds", 0.2, *SMALL, "--output", "f.png")
    assert balls.json(*film)["state_hash"] == balls.json(*film, "--sound")["state_hash"]
    assert streams(balls.folder / "f.wav")[0]["duration_ts"] == 9600


@pytest.mark.parametrize(("seconds", "fps"), [(1, 60), (1, 30), (0.75, 24), (1.01, 100), (2, 3)])
def test_a_gifs_delays_are_long_enough_and_add_up(balls, seconds, fps):
    balls.json(
        "record", balls.write("s.toml", BALL), "--seconds", seconds, "--fps", fps, *SMALL, "--output", "f.gif"
    )
    delays = [frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(balls.folder / "f.gif"))]
    assert min(delays) >= 20
    assert sum(delays) == 1000 * seconds


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_film_plays(balls, how):
    process = balls.start("record", "bounce", 100, "--seconds", 1e4, *SMALL, "--sound", "--output", "f.mp4")
    assert any(" left" in line for line in process.stderr)
    process.send_signal(how)
    process.communicate(timeout=60)  # ffmpeg shares the pipes, so this waits for it too
    found = streams(balls.folder / "f.mp4")
    assert int(found[0]["nb_read_frames"]) > 10
    if how == signal.SIGINT:
        assert process.returncode == 130
        assert float(found[1]["duration"]) == pytest.approx(float(found[0]["duration"]), abs=0.03)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (
            "[[timeline]]\nat = 9\nset = { 'world.gravty' = 1 }",
            (),
            "s.toml:3: key 'set': world.gravty: unknown here",
        ),
        ("[[timeline]]\nat = 9\nset = { 'view.zoom' = 0 }", (), "view.zoom: expected a number"),
        ("[[timeline]]\nat = 9\nremove = ['components.gate']", (), "there is no 'gate'"),
        ("[[timeline]]\nat = 9\nadd = { components = { shape = 'circle' } }", (), "position: it is needed"),
        ("[[timeline]]\nset = { 'view.zoom' = 2 }", (), "key 'at': it is needed"),
        ("[[timeline]]\nat = 9", ("--set", "timeline.0.set={ 'film.sound' = true }"), "cannot change it"),
        (
            "[[components]]\nshape = 'image'\nimage = 'no.png'\nposition = [1, 1]\nsize = [1, 1]",
            (),
            "cannot read no.png",
        ),
        (
            "[[components]]\nshape = 'circle'\nposition = [1, 1]\nradius = 1\nnotes = 'C4 H4'",
            (),
            "'H4' is no note",
        ),
        ("", ("--picture", "no.png"), "cannot read no.png"),
        ("world.seed = 2", ("--picture", "s.toml"), "Save it as PNG or JPEG"),
        ("", ("--sound",), "a GIF has no sound"),
    ],
)
def test_a_mistake_is_reported_before_any_rendering(balls, text, options, message):
    balls.write("s.toml", text + "\n# a scene")
    error = balls.error("record", "s.toml", "--seconds", 1e4, "--output", "f.gif", *options)
    assert message in error
    assert "Drawing" not in error
    assert [path.name for path in balls.folder.iterdir()] == ["s.toml"]


def test_the_camera_and_the_time_rate_follow_the_timeline(balls):
    script = """timeline = [{ at = 0.1, set = { view = { centre = [4, 3], zoom = 2 } } },
        { at = 0.2, over = 0.2, set = { "view.zoom" = 0.5 } }]"""
    assert [red(picture) for picture in frames(balls, STILL + script, seconds=0.5)] == [
        pytest.approx((x, y, np.pi * (9.6 * zoom) ** 2), rel=0.15, abs=0.5)
        for x, y, zoom in [(41.6, 59.4, 1), (80, 45, 2), (80, 45, 2), (80, 45, 1), (80, 45, 0.5)]
    ]
    script = """timeline = [{ at = 0.15, set = { view.time-rate = 0.5 } },
        { at = 0.25, set = { view = { follow = 0, zoom = 4 } } }]"""
    across = [red(picture)[0] for picture in frames(balls, BALL + script, seconds=0.5)]
    assert across == pytest.approx([80, 80 + 9.6, 80 + 9.6 * 1.75, 80 + 9.6 * 2.25, 80], abs=0.4)


def test_captions_are_text_and_come_at_their_time(balls):
    caption = "[a] '%{b}': $(touch x) \\, é"
    script = "timeline = [{ at = 0.1, set = { view = { caption = '', counter = 'balls' } } }]"
    first, second = frames(
        balls, STILL + script, "--caption", caption, "--resolution", "640x360", seconds=0.2
    )
    white = [[np.sum(half.min(axis=2) > 200) for half in np.split(each, 2)] for each in (first, second)]
    assert white[0][0] == 0 < white[1][0]
    assert white[0][1] > 300 > 30 > white[1][1]
    assert [path.name for path in balls.folder.iterdir()] == ["s.toml"]


@pytest.mark.parametrize("radius", [0.004, 0.05, 0.3, 4])
def test_an_edge_is_smooth_at_any_size(balls, radius):
    """The light of a flat disc goes by its area, wherever it lies among the pixels."""
    scene = f'balls = [{{ table = "x,y,vx,radius,colour\\n8,4.5,0.1,{radius},#ffffff" }}]'
    pictures = frames(
        balls,
        scene,
        "--background",
        "#000000",
        "--set",
        "view.outlines=false",
        "--resolution",
        "640x360",
        seconds=0.4,
    )
    light = [np.sum((picture[..., 1] / 255) ** 2) for picture in pictures]
    assert max(light) / min(light) < 1.1
    if radius < 0.1:
        assert light[0] == pytest.approx(np.pi * (38.4 * radius) ** 2, rel=0.1)


def test_blur_spreads_light_glow_adds_it_and_trails_have_their_length(balls):
    dark = BALL + 'view = { background = "#000000", outlines = false }'

    def light(*options):
        return (frames(balls, dark, *options, seconds=0.7, fps=20)[-1][..., 0] / 255) ** 2

    def width(picture, least):
        return np.ptp(np.nonzero(picture[45] > least)) / 9.6

    plain, blurred, glowing = light(), light("--motion-blur", 1), light("--glow", 2)
    assert blurred.sum() == pytest.approx(plain.sum(), rel=0.03)
    assert width(blurred, 0.005) - width(plain, 0.005) == pytest.approx(0.5, abs=0.15)
    assert plain[52, 142] == 0 < glowing[60, 142] < glowing[52, 142] < 0.5
    for seconds in (0.2, 0.5):
        assert width(light("--trail-length", seconds), 0.002) - 1 == pytest.approx(10 * seconds, abs=0.6)


def test_a_single_picture_has_its_trail_and_a_background_fades_in(balls):
    script = "timeline = [{ at = 0, over = 1, set = { view.background = '#0000ff' } }]"
    (picture,) = frames(balls, BALL + script, "--warmup", 0.5, "--trail-length", 1, fps=20)
    assert picture[45, 110, 0] > 60 > picture[45, 60, 0]
    assert picture[20, 20, 2] == pytest.approx(145, abs=3)


def test_a_saved_film_opens_in_mid_script(balls):
    balls.json(
        "run", Path(__file__).parents[1] / "fixtures/snapshot-2-film.npz", "--time", 1, "--save", "end.toml"
    )
    scene = tomllib.loads((balls.folder / "end.toml").read_text())
    assert scene["world"]["gravity"] == 3
    assert scene["components"][0]["on-hit"]["breaks-after"] < 1000


def test_palettes_maps_and_frames(balls):
    scene = 'balls = [{ table = "x,y,vx,radius\\n8,4.5,1,0.1" }]\n'
    (green,) = frames(balls, scene + 'view = { palette = ["#00ff00"] }', "--resolution", "161x91")
    assert green[45, 80].argmax() == 1
    assert green[45, 80, 1] > 200
    # The map's top is 2.2 times the mean speed.
    (mapped,) = frames(
        balls, scene, "--colour", "speed", "--colour-map", "#ff0000,#0000ff", "--resolution", "161x91"
    )
    assert mapped[45, 80, 2] / mapped[45, 80, 0] == pytest.approx(1 / 1.2, abs=0.1)
    assert [frames(balls, scene, "--frame", name)[0].shape for name in ("portrait", "square")] == [
        (1920, 1080, 3),
        (1080, 1080, 3),
    ]


def test_a_pour_settles_into_its_picture(balls):
    flag = Image.new("RGB", (64, 64), "#ff0000")
    ImageDraw.Draw(flag).rectangle((32, 0, 63, 63), "#0000ff")
    ImageDraw.Draw(flag).rectangle((0, 32, 31, 63), "#00ff00")
    flag.save(balls.folder / "picture.jpg")
    scene = """world = { size = [16, 9], gravity = 30, restitution = 0.2, friction = 0.3 }
        emitters = [{ region = [[1, 8], [15, 8.7]], rate = 300, count = 600, radius = 0.2, speed = 5 }]"""
    last = frames(balls, scene, "--picture", "picture.jpg", seconds=5, fps=1)[-1]
    for (rows, columns), channel in [
        ((slice(38, 55), slice(8, 75)), 0),
        ((slice(65, 85), slice(8, 75)), 1),
        ((slice(38, 85), slice(85, 152)), 2),
    ]:
        bright = last[rows, columns][last[rows, columns].max(axis=2) > 120]
        assert len(bright) > 300
        assert np.mean(bright.argmax(axis=1) == channel) > 0.98


def test_the_manuals_film_is_made(balls):
    balls.write("s.toml", balls.manual_block("films.md", "toml", "first film"))
    report = balls.json("record", "s.toml", "--fps", 5, "--resolution", "90x160", "--output", "f.mp4")
    assert [stream["codec_type"] for stream in streams(balls.folder / "f.mp4")] == ["video", "audio"]
    assert report["balls"] > 20
    assert report["warnings"] == []
