"""The first screen, the gallery and the Pointer."""

import pytest
import tomllib


def pictures(window, titles):
    """The names of the scenes whose pictures are listed."""
    return [
        own.name for own in window.controls() if own.kind == "button" and titles.get(own.name) == own.value
    ]


@pytest.fixture
def titles(shown):
    names = [scene["name"] for scene in shown.json("scenes")["scenes"]]
    return {name: tomllib.loads(shown("scenes", name).stdout)["title"] for name in names}


def test_the_first_screen_has_a_large_stage_a_hint_and_pictures_that_open_scenes(open_window, titles):
    window = open_window(1000, "--paused")
    controls = window.controls()
    assert window.at(16, 0)[0] - window.at(0, 0)[0] > 0.7 * 1280
    assert [own.name for own in controls if own.kind == "text"] == ["Grab a ball, and throw it"]
    assert [(own.name, own.value) for own in controls if own.kind == "box"] == [("Playing speed", "0.5")]
    shown = pictures(window, titles)
    assert len(shown) == 4
    window.press("prism")
    window.wait_for_title("prism")
    assert pictures(window, titles) == []

    window.press("Scenes")
    assert sorted(pictures(window, titles)) == sorted(titles)
    window.press("Liquids")
    assert {"tank", "waves"} <= set(pictures(window, titles)) <= set(titles) - {"prism", "gas"}
    window.xdo("type", "NEWTON cra")
    assert pictures(window, titles) == ["cradle"]
    window.type("zq")
    assert pictures(window, titles) == []
    window.press("Close")
    window.press("Scenes")
    window.type("one metre balance")  # from its description
    window.wait_for_title("seesaw")


def test_each_released_key_reaches_the_pointer_and_each_tool_has_a_place(open_window):
    window = open_window("empty")
    for key in "1s90":
        window.keys("b", key)
        assert window.control("Pointer", "tool").value == "on"
    names = [own.name for own in window.controls() if own.kind == "tool"]
    assert len(names) == len(set(names)) > 33
    for name in ("Cool", "Pulley", "Text"):
        window.tool(name)
        assert window.control(name, "tool").value == "on"


def test_a_click_selects_then_lets_go_and_only_then_adds_a_ball(open_window):
    window = open_window(1, "--paused")
    table = window.saved("ctrl+w", "balls-001.toml").read_text()
    x, y = map(float, tomllib.loads(table)["balls"][0]["table"].splitlines()[1].split(",")[1:3])
    window.click_at(x, y)
    assert (window.value("Selected"), window.value("Its path")) == ("Ball 0", "on")
    gap = (2 if x > 8 else 14, 2 if y > 4.5 else 7)
    window.click_at(*gap)
    assert window.value("Balls") == "1"
    window.click_at(*gap)
    window.wait_for_title("2 balls")
