"""A picture that Balls saves carries its scene."""

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

KEY = "Balls scene"


def picture_with(balls, scene, name="given.png"):
    texts = PngImagePlugin.PngInfo()
    texts.add_itxt(KEY, scene, zip=True)
    Image.new("RGB", (4, 4)).save(balls.folder / name, pnginfo=texts)
    return name


def record(balls, *args):
    balls.json("record", *args, "--seconds", 0, "--resolution", "64x36", "--output", "2024.png")
    return Image.open(balls.folder / "2024.png").text


@pytest.mark.draws
def test_a_picture_runs_as_its_scene_does_and_is_not_written_over(balls):
    record(balls, "gas", 50, "--seed", 7)
    assert (
        balls.json("run", "2024.png", "--steps", 20)["state_hash"]
        == balls.json("run", "gas", 50, "--seed", 7, "--steps", 20)["state_hash"]
    )
    assert "seed = 7" in balls("scenes", "2024.png").stdout
    assert "2024.png" in balls.error("record", "2024.png", "--seconds", 0, "--output", "2024.png")


@pytest.mark.draws
def test_a_picture_names_none_of_its_authors_folders(balls):
    folder = balls.folder / "secret"
    folder.mkdir()
    shape = np.zeros((8, 8, 4), np.uint8)
    shape[2:6, 2:6] = 255
    Image.fromarray(shape).save(file := folder / "shape.png")
    image = f'{{ shape = "image", image = "{file}", position = [3, 3], size = [1, 1] }}'
    scene = f"""balls = [{{ count = 2, radius = 0.1, image = "{file}", pictures = ["{file}"] }}]
        components = [{image}]
        film = {{ picture = "{file}", picture-at = 0.01 }}
        timeline = [{{ at = 1, add = {{ components = {image} }} }},
                    {{ at = 2, set = {{ "balls.0.pictures" = ["", "{file}"] }} }}]"""
    texts = record(balls, folder / balls.write("secret/own.toml", scene).split("/")[1])
    assert "from own.toml" in texts["Comment"]
    assert "secret" not in texts["Comment"] + texts[KEY]
    file.unlink()
    assert len(balls.json("run", "2024.png", "--time", 2.1)["components"]) == 2


@pytest.mark.draws
def test_a_long_list_of_balls_is_left_out(balls):
    rows = "".join(f"{k % 101 + 0.5},{k // 101 + 0.5},0.4,1\n" for k in range(10_001))
    assert KEY not in record(balls, balls.write("many.csv", "x,y,radius,mass\n" + rows))
    assert "carries no scene" in balls.error("run", "2024.png")


@pytest.mark.parametrize(
    "scene",
    [
        'balls = [{ csv = "own.csv" }]',
        'balls = [{ count = 1, pictures = ["own.png"] }]',
        'film.picture = "own.png"',
        'timeline = [{ at = 1, add = { balls = { csv = "own.csv" } } }]',
    ],
)
def test_a_picture_can_name_no_file(balls, scene):
    balls.write("own.csv", "x,y\n1,1")
    Image.new("RGB", (4, 4)).save(balls.folder / "own.png")
    assert "cannot name a file" in balls.error("run", picture_with(balls, scene), "--steps", 0)


def test_the_kernel_of_a_picture_needs_consent(balls):
    balls.env.pop("BALLS_TRUST_KERNELS", None)
    balls.json("run", "demon", 10, "--steps", 0, "--save", "demon.toml")
    scene = (balls.folder / "demon.toml").read_text().replace('source = """\n', 'source = """\n// Changed.\n')
    assert "has a kernel of its own" in balls.error("run", picture_with(balls, scene), "--steps", 0)


def test_a_picture_without_a_sound_scene_says_so(balls):
    Image.new("RGB", (4, 4)).save(balls.folder / "photo.jpg")
    whole = (balls.folder / picture_with(balls, "balls = [{ count = 1 }]")).read_bytes()
    (balls.folder / "cut.png").write_bytes(whole[:50])
    for name in "photo.jpg", "cut.png", picture_with(balls, "#" * (9 << 20), "bomb.png"):
        assert f"{name}: it carries no scene" in balls.error("run", name)
