import balls
import pytest


@pytest.fixture
def scene(tmp_path):
    """Opens a world from the text of a scene file."""

    def opened(text, **keys):
        (tmp_path / "scene.toml").write_text(text)
        return balls.open(tmp_path / "scene.toml", **keys)

    return opened
