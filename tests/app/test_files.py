import numpy as np
import pytest


def test_an_edited_scene_is_reloaded_and_a_wrong_one_is_not(open_window, shown):
    window = open_window(shown.write("s.toml", "[[balls]]\ncount = 5"), "--resolution", "400x300")
    shown.write("s.toml", "[[balls]]\ncount = 12")
    window.wait_for_title("12 balls")
    shown.write("s.toml", "[[balls]]\ncount = 7\nradus = 1")
    assert any("Did you mean 'radius'" in line for line in window.process.stderr)
    assert window.quit()[0]["balls"] == 12


def test_f5_and_f9_return_to_a_moment(open_window, shown):
    window = open_window("--paused", "--resolution", "400x300")
    window.keys("period", "period", "F5", "period", "minus")
    window.wait_for_title("240 balls")
    window.keys("F9")
    window.wait_for_title("300 balls")
    window.keys("period")
    assert window.quit()[0]["state_hash"] == shown.json("run", "--steps", 3)["state_hash"]


def test_components_are_drawn_and_flow_shows_in_colour(open_window, shown):
    scene = """world = { size = [100, 100], boundary = "periodic" }
        balls = [{ count = 2000, region = [[0, 0], [100, 50]], drift = [1, 0] },
                 { count = 2000, region = [[0, 50], [100, 100]] }]
        components = [{ shape = "box", position = [50, 75], size = [20, 10], colour = "#00ff00" }]
        view = { colour = "flow" }"""
    picture = open_window(
        shown.write("s.toml", scene), "--paused", "--no-overlay", "--resolution", "500x500"
    ).picture()
    assert np.array_equal(picture[130, 250], [0, 107, 0])
    assert picture[340:400, 50:450, 0].mean() > 3 * picture[60:90, 50:450, 0].mean()


def test_a_key_records_a_video(open_window, shown):
    window = open_window("--resolution", "321x240")
    window.keys("v")
    window.wait_for_title("(recording)")
    film = window.saved("v", "balls-001.mp4")
    assert (shown.probe(film)["width"], shown.probe(film)["pix_fmt"]) == (320, "yuv420p")


def test_a_dropped_file_opens(open_window, shown):
    xlib = pytest.importorskip("Xlib.display")
    events = pytest.importorskip("Xlib.protocol.event")
    window = open_window("--resolution", "400x300")
    path = shown.folder / shown.write("my scene.toml", "[[balls]]\ncount = 9")

    # The source's side of the XDND protocol.
    server = xlib.Display(shown.env["DISPLAY"])
    atom = server.intern_atom
    source = server.screen().root.create_window(0, 0, 1, 1, 0, 0)
    target = server.create_resource_object("window", int(window.id))
    source.set_selection_owner(atom("XdndSelection"), 0)
    for name, data in (("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]), ("XdndDrop", [0, 0, 0, 0])):
        target.send_event(
            events.ClientMessage(window=target, client_type=atom(name), data=(32, [source.id, *data]))
        )
    server.flush()
    request = server.next_event()
    request.requestor.change_property(request.property, request.target, 8, f"{path.as_uri()}\r\n".encode())
    fields = ("time", "requestor", "selection", "target", "property")
    target.send_event(events.SelectionNotify(**{field: getattr(request, field) for field in fields}))
    server.flush()
    window.wait_for_title("9 balls")


def draw_a_wall(window):
    window.keys("8")
    window.drag_at((3, 7), (7, 5))
    window.wait_for_title("*")


def test_unsaved_work_is_asked_about_and_another_scene_can_be_undone(open_window):
    window = open_window("--paused")
    draw_a_wall(window)
    window.keys("q", "Escape")  # asks, and cancels
    window.keys("ctrl+n", "d")
    window.wait_for_title("empty, 0 balls")
    window.keys("ctrl+z")
    window.wait_for_title("bounce *, 300 balls")
    report, _ = window.quit("q", "d")
    assert len(report["components"]) == 1


@pytest.mark.parametrize("signal", [9, 15])
def test_work_that_a_crash_or_a_signal_cuts_off_is_offered_at_the_next_start(open_window, shown, signal):
    def autosaves():
        return list(shown.folder.glob(".state/balls/autosave-*"))

    window = open_window("--paused")
    draw_a_wall(window)
    if signal == 9:
        window.wait_for(autosaves, "the autosave")
    window.process.send_signal(signal)
    window.process.wait()
    window = open_window("gas", "--paused")
    window.press("Restore it")
    window.wait_for_title("recovered *")
    report, _ = window.quit("q", "d")
    assert (report["balls"], len(report["components"]), autosaves()) == (300, 1, [])


def test_an_error_while_drawing_still_saves(open_window, shown):
    shown.fail_driver("allocate")
    window = open_window("--paused", "--sharing", "off")
    draw_a_wall(window)
    window.press("World")
    window.fill("Balls", 9000)  # so many balls are gathered into a picture, for which there is no memory
    _, messages = window.process.communicate(timeout=90)
    assert window.process.returncode == 1
    assert "memory" in messages
    assert len(shown.table("end.csv")) == 9000
    (autosave,) = shown.folder.glob(".state/balls/autosave-*")
    assert "wall 1" in autosave.read_text()


def test_save_as_asks_before_it_replaces_a_file_and_survives_a_bad_folder(open_window, shown):
    shown.write("taken.toml", "mine")
    window = open_window("--paused")
    window.keys("ctrl+shift+s")
    window.type("nowhere/x")
    window.type("taken")
    window.keys("Escape")
    window.picture()
    assert (shown.folder / "taken.toml").read_text() == "mine"
    window.keys("ctrl+shift+s")
    window.type("taken")
    window.keys("Return")
    window.wait_for_title("taken.toml")
    assert (
        shown.json("run", "taken.toml", "--steps", 9)["state_hash"]
        == shown.json("run", "--steps", 9)["state_hash"]
    )


def test_ctrl_s_saves_the_scene_and_keeps_a_copy_of_a_hand_written_one(open_window, shown):
    text = "# my notes\n[[balls]]\ncount = 5\n"
    window = open_window(shown.write("s.toml", text), "--paused")
    draw_a_wall(window)
    window.keys("Escape", "Escape", "Escape", "F5", "ctrl+w")
    window.picture()
    window.wait_for_title("s.toml *")
    window.keys("ctrl+s", "ctrl+s", "ctrl+n")
    window.wait_for_title("empty, 0 balls")
    window.keys("ctrl+o")
    window.type("s")
    window.wait_for_title("s.toml, 5 balls")
    assert len(window.quit()[0]["components"]) == 1
    assert [path.read_text() for path in shown.folder.glob("s-*.toml")] == [text]


def test_ctrl_s_after_play_and_a_stray_click_saves_the_set_up(open_window, shown):
    window = open_window(shown.write("s.toml", 'balls = [{ table = "x,y,vx\\n2,2,1" }]'), "--paused")
    draw_a_wall(window)
    window.keys("period", "s", "Escape")
    window.click_at(12, 2)
    window.wait_for_title("2 balls")
    window.keys("ctrl+s")
    window.quit()
    report = shown.json("run", "s.toml", "--steps", 0, "--save", "start.csv")
    assert (len(report["components"]), list(np.atleast_1d(shown.table("start.csv")["x"]))) == (1, [2])


def test_a_snapshot_goes_back_to_the_start_of_its_scene(open_window, shown):
    shown.json("run", "galton", "--time", 0.5, "--save", "s.npz")
    window = open_window("s.npz", "--paused")
    window.keys("Home")
    window.wait_for_title(" 0 balls")
    window.keys("shift+r")
    window.wait_for(lambda: " 0 balls" not in window.xdo("getwindowname", window.id), "the snapshot's balls")
    window.keys("r", "period")
    assert window.quit()[0]["state_hash"] == shown.json("run", "galton", "--steps", 1)["state_hash"]


@pytest.fixture
def asking(open_window, shown):
    shown.env.pop("BALLS_TRUST_KERNELS", None)
    shown.write("kick.cl", shown.manual_block("scenes.md", "c", "float16 scatter"))
    kick = '{ shape = "circle", position = [3, 3], radius = 1, scattering = "kick.cl", parameters = [1] }'
    shown.write("s.toml", f"components = [{kick}]\nballs = [{{ count = 5 }}]")
    window = open_window("s.toml", "--paused")
    window.wait_for_title("run the kernel of s.toml?")
    return window


def edit_kernel(shown, count):
    shown.write("kick.cl", (shown.folder / "kick.cl").read_text() + "// edited\n")
    text = (shown.folder / "s.toml").read_text()
    shown.write("s.toml", text[: text.index("count")] + f"count = {count} }}]")


def test_the_window_runs_no_kernel_without_a_yes(asking, shown):
    asking.keys("Return", "space", "Escape")
    _, messages = asking.process.communicate(timeout=90)
    assert asking.process.returncode == 1
    assert "was not allowed to run" in messages
    assert shown.files() == ["kick.cl", "s.toml"]


def test_the_window_asks_again_when_a_kernel_changes_until_its_folder_is_trusted(asking, shown):
    asking.keys("y")
    asking.wait_for_title("5 balls")
    for count, key, shows in ((6, "n", 5), (7, "f", 7)):
        edit_kernel(shown, count)
        asking.wait_for_title("run the kernel")
        asking.keys(key)
        asking.wait_for_title(f"{shows} balls")
    edit_kernel(shown, 8)
    asking.wait_for_title("8 balls")
    asking.keys("ctrl+s")
    asking.picture()
    shown.write("kick.cl", "float16 scatter = oops;")
    assert "scattering-source" not in (shown.folder / "s.toml").read_text()
    assert any("kick.cl:1" in line for line in asking.process.stderr)
