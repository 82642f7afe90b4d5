#include "app/actions.hpp"

#include "app/workspace.hpp"
// GLEW must come first.
#include <GLFW/glfw3.h>

#include "app/panels/gui.hpp"
#include "app/panels/panel.hpp"
#include "io/files.hpp"

namespace balls {
namespace {

void reset(Workspace& space) {
  space.letGo();
  space.instruments = {};
  space.session.apply(Reset());
  space.playback.paused |= space.session.scene().view.paused;
}

void undo(Workspace& space) {
  space.letGo();
  space.session.apply(Undo());
  space.overlay.note("Back to the moment before the edit");
}

void toggleGravity(Workspace& space) {
  const double gravity = space.session.scene().settings.gravity == 0 ? gravityWhenOn(space.session) : 0;
  space.session.apply(Set("world.gravity", gravity));
  space.overlay.note(fmt::format("Gravity {:.3g} m/s²", gravity));
}

// A quarter more, or a fifth fewer.
template <bool more>
void changeCount(Workspace& space) {
  const std::size_t now = space.session.simulation().measure().balls;
  space.session.apply(Checkpoint());
  space.session.apply(SetCount{more ? now + std::max<std::size_t>(1, (now + 3) / 4)
                                    : now - std::min(now, std::max<std::size_t>(1, now / 5))});
}

template <bool faster>
void changeTimeRate(Workspace& space) {
  space.session.apply(
      Set("view.time-rate", std::clamp(space.playback.timeRate() * (faster ? 2 : 0.5), 1e-6, 1e6)));
  space.overlay.note(fmt::format("Time rate {:.3g}×", space.playback.timeRate()));
}

void nextColouring(Workspace& space) {
  const Scene& scene = space.session.scene();
  std::size_t next = (static_cast<std::size_t>(scene.view.colouring) + 1) % colouringNames.size();
  if (colouringNames[next] == "force" && !space.session.system().state.features().contacts) ++next;
  if (colouringNames[next] == "group" && scene.groups.size() < 2) ++next;
  space.session.apply(Set("view.colour", colouringNames[next]));
  space.overlay.note(fmt::format("Colour by {}", colouringNames[next]));
}

void fit(Workspace& space) {
  space.tools.following = false;
  space.camera.fit();
}

void removeComponent(Workspace& space) {
  space.letGo();
  const auto index = componentAt(space.session.system(), space.pointer());
  if (!index) return space.overlay.note("Point at a wall or a peg to delete it");
  space.session.apply(Checkpoint());
  space.session.apply(ReplaceComponent{*index});
}

template <bool asSnapshot>
void save(Workspace& space) {
  const std::filesystem::path path = unusedFileName("balls", asSnapshot ? ".npz" : ".toml");
  space.session.save(path);
  if (asSnapshot) space.files.snapshot = path;
  space.announce(path);
}

void openLastSnapshot(Workspace& space) {
  std::error_code ignored;
  const std::vector<std::filesystem::path> paths =
      exists(space.files.snapshot, ignored) ? std::vector{space.files.snapshot} : filesEndingIn(".npz");
  if (paths.empty())
    throw Error("there is no snapshot in this folder. Ctrl+S saves one; saved scenes are in the Scene list");
  space.open(paths.front().string());
  space.overlay.note("Opened " + paths.front().string());
}

void quit(Workspace& space) {
  glfwSetWindowShouldClose(space.window.handle(), GLFW_TRUE);
}

void escape(Workspace& space) {
  if (Gui::hasOpenList()) return Gui::closeLists();
  if (!std::exchange(space.overlay.showsHelp, false)) quit(space);
}

}  // namespace

double gravityWhenOn(const Session& session) {
  const Settings& settings = session.opened().settings;
  if (settings.gravity != 0) return settings.gravity;
  const double speed = session.simulation().measure().rmsSpeed;
  return speed > 0 ? std::min(2 * speed * speed / settings.size.y, 1e9) : 9.81;
}

void toggleRecording(Workspace& space) {
  if (const std::unique_ptr<Film> film = std::move(space.capture.film)) {
    film->finish();
    return space.announce(film->path());
  }
  const glm::ivec2 open = space.camera.pixels() - glm::ivec2(Panel::pixelsIn(space), 0);
  space.capture.film = std::make_unique<Film>(
      unusedFileName("balls", ".mp4"), glm::ivec2(std::max(open.x & ~1, 2), std::max(open.y & ~1, 2)), 60);
  space.overlay.note("Recording. V stops");
}

std::span<const Action> actionTable() {
  using W = Workspace&;
  static constexpr std::array table{
      Action{"Space", "Pause or resume", GLFW_KEY_SPACE, "", [](W w) { w.playback.paused ^= true; }},
      Action{".", "One step", 0, ".", [](W w) { w.playback.stepOnce(); }},
      Action{"R", "Reset", GLFW_KEY_R, "", reset},
      Action{"G", "Gravity on or off", GLFW_KEY_G, "", toggleGravity},
      Action{"+", "More balls", 0, "+=", changeCount<true>},
      Action{"-", "Fewer balls", 0, "-", changeCount<false>},
      Action{"[", "Slower", 0, "[", changeTimeRate<false>},
      Action{"]", "Faster", 0, "]", changeTimeRate<true>},
      Action{"C", "Next colouring", GLFW_KEY_C, "", nextColouring},
      Action{"F", "Fit the view", GLFW_KEY_F, "", fit},
      Action{"F11", "Full screen", GLFW_KEY_F11, "", [](W w) { w.window.toggleFullScreen(); }},
      Action{"P", "Screenshot", GLFW_KEY_P, "", [](W w) { w.capture.wantsScreenshot = true; }},
      Action{"V", "Start or stop a video", GLFW_KEY_V, "", toggleRecording},
      Action{"T", "Trails", GLFW_KEY_T, "",
             [](W w) { w.session.apply(Set("view.trails", !w.session.scene().view.trails)); }},
      Action{"L", "Light or dark", GLFW_KEY_L, "", [](W w) { w.style.light ^= true; }},
      Action{"Delete", "Delete the component under the cursor", GLFW_KEY_DELETE, "", removeComponent},
      Action{"Ctrl+Z", "Undo the last edit", GLFW_KEY_Z, "", undo},
      Action{"Ctrl+S", "Save a snapshot", GLFW_KEY_S, "", save<true>},
      Action{"Ctrl+W", "Write the world as a scene file", GLFW_KEY_W, "", save<false>},
      Action{"Ctrl+E", "Export the instruments as CSV", GLFW_KEY_E, "",
             [](W w) { w.announce(w.instruments.exportCsv(w.playback)); }},
      Action{"Ctrl+O", "Open the last snapshot", GLFW_KEY_O, "", openLastSnapshot},
      Action{"Tab", "Hide or show the panel", GLFW_KEY_TAB, "", [](W w) { w.overlay.showsPanel ^= true; }},
      Action{"H", "Help", GLFW_KEY_H, "?", [](W w) { w.overlay.showsHelp ^= true; }},
      Action{"Q", "Quit", GLFW_KEY_Q, "", quit},
      Action{"Esc", "Close a list or this help, or else quit", GLFW_KEY_ESCAPE, "", escape}};
  return table;
}

}  // namespace balls
