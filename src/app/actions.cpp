#include "app/actions.hpp"

#include "app/workspace.hpp"
// GLEW must come first.
#include <GLFW/glfw3.h>

#include "app/documents.hpp"
#include "app/gui/captions.hpp"
#include "app/gui/gui.hpp"
#include "editor/draft/picking.hpp"
#include "editor/export.hpp"
#include "engine/storage/ball_store.hpp"
#include "io/files.hpp"
#include "io/outputs/saved_scene.hpp"
#include "session/saving.hpp"
#include "sound/soundtrack.hpp"

namespace balls {
namespace {

void restart(Workspace& space, Reset reset) {
  const bool losesWork = !reset.keepsEdits && space.session.document.hasUnsavedWork();
  space.tools.cancel();
  space.session.apply(reset);
  space.playback.paused |= space.session.scene().view.paused;
  space.status = {};
  if (losesWork)
    space.note("Back to the scene as it was opened or saved. Ctrl+Z brings back your changes", 8);
}

template <typename Way>
void travel(Workspace& space) {
  space.letGo();
  space.session.apply(Way());
  space.refusal = {};
  space.note(std::is_same_v<Way, Undo> ? "Undone. Ctrl+Y redoes" : "Redone");
}

template <int seconds>
void skip(Workspace& space) {
  space.tools.cancel();
  space.playback.scrubTo(space.playback.cursor() + seconds * space.playback.timeRate());
}

void stepBack(Workspace& space) {
  space.tools.cancel();
  space.playback.stepBack();
}

void toggleGravity(Workspace& space) {
  const Settings& settings = space.session.scene().settings;
  glm::dvec2 fall(0);
  if (settings.gravityMagnitude() == 0)
    fall = space.tiltedGravity && space.tiltedGravity->first == space.documents
               ? space.tiltedGravity->second
               : gravityWhenOn(space.session);
  space.tiltedGravity = settings.gravityAcross != 0
                            ? std::optional(std::pair(space.documents, settings.gravityVector()))
                            : std::nullopt;
  space.edit(Set("world.gravity", fmt::format("[{}, {}]", fall.x, fall.y)));
  space.note(fmt::format("Gravity {:.3g} m/s²", glm::length(fall)));
}

// A quarter more, or a fifth fewer.
template <bool more>
void changeCount(Workspace& space) {
  const std::size_t now = space.session.simulation().measure().balls;
  space.edit(SetCount{more ? now + std::max<std::size_t>(1, (now + 3) / 4)
                           : now - std::min(now, std::max<std::size_t>(1, now / 5))});
}

template <bool faster>
void changeTimeRate(Workspace& space) {
  space.session.apply(
      Set("view.time-rate", std::clamp(space.playback.timeRate() * (faster ? 2 : 0.5), 1e-6, 1e6)));
  space.note(fmt::format("Speed {:.3g}×", space.playback.timeRate()));
}

void nextColouring(Workspace& space) {
  const Scene& scene = space.session.scene();
  std::size_t next = (static_cast<std::size_t>(scene.view.colouring) + 1) % colouringNames.size();
  const BallFeatures features = space.session.simulation().store().features();
  if (colouringNames[next] == "force" && !features.contacts && !features.hasLiquid) ++next;
  if (colouringNames[next] == "group" && scene.groups.size() < 2 &&
      std::ranges::all_of(scene.apparatus.emitters, &std::string::empty, &Emitter::name))
    ++next;
  if (colouringNames[next] == "tension" && scene.links.empty()) ++next;
  if (colouringNames[next] == "charge" && !features.charged) next = 0;
  space.session.apply(Set("view.colour", colouringNames[next]));
  space.note("Colour by: " + captionOfChoice(colouringNames[next]));
}

void toggleParticles(Workspace& space) {
  if (!space.session.simulation().hasLiquid()) return nextColouring(space);
  const bool isOneBody = space.session.scene().view.colouring == Colouring::ball;
  space.session.apply(Set("view.colour", isOneBody ? "speed" : "ball"));
  space.note(isOneBody ? "The liquid's particles, by speed" : "The liquid as one body");
}

void toggleTrails(Workspace& space) {
  const bool wanted = space.session.scene().view.trailSeconds() == 0;
  space.session.apply(
      Set(Assignments{{"view.trails", wanted ? "true" : "false"}, {"view.trail-length", ""}}));
}

void toggleSound(Workspace& space) {
  space.session.apply(Set("film.sound", !space.session.scene().film.sound));
  space.note(space.session.scene().film.sound ? "Sound on" : "Sound off");
}

void fit(Workspace& space) {
  space.tools.following = false;
  space.camera.fit();
}

void removeSelection(Workspace& space) {
  Toolbox& tools = space.tools;
  const bool isOnStage = space.camera.stage().holds(space.cursor.pixel);
  auto item = isOnStage ? itemAt(tools.draft().scene, space.pointer()) : std::nullopt;
  if (isOnStage && !item && tools.selection.empty())
    item = linkAt(space.session.simulation(), space.pointer());
  if (item && (tools.selection.empty() || tools.tool().use != Tool::Use::selects)) tools.selection = {*item};
  if (tools.selection.empty()) return space.note("Select something, or point at it, to delete it");
  tools.remove();
}

void selectAll(Workspace& space) {
  space.tools.select(itemsOf(space.session.scene()));
  std::erase_if(space.tools.selection, [](Item item) { return !isOnStage(item); });
}

void copy(Workspace& space) {
  space.tools.copy();
  space.note("Copied. Ctrl+V pastes at the pointer");
}

// A copy of this moment. The scene itself is no more saved than it was.
template <bool asSnapshot>
void saveMoment(Workspace& space) {
  const std::filesystem::path path = unusedFileName("balls", asSnapshot ? ".npz" : ".toml");
  space.tools.cancel();
  space.session.letGo();
  savePresent(space.session, path);
  noteRecentFile(path);
  space.announce(path);
  if (asSnapshot) space.files.snapshot = path;
}

void openLastSnapshot(Workspace& space) {
  std::error_code ignored;
  const std::vector<std::filesystem::path> paths =
      exists(space.files.snapshot, ignored) ? std::vector{space.files.snapshot} : filesEndingIn(".npz");
  if (paths.empty())
    throw Error("there is no snapshot in this folder. F5 saves one, and Ctrl+O opens any file");
  askToOpen(space, paths.front().string());
  if (space.dialog == Dialog::none) space.note("Opened " + paths.front().string());
}

void exportAll(Workspace& space) {
  space.recorder.record(ballsAmong(space.tools.selection), true);
  space.announce(exportReadings(space.recorder, space.tools.paths));
}

void escape(Workspace& space) {
  if (std::exchange(space.isRehearsing, false)) return;
  if (Gui::hasOpenList()) return Gui::closeLists();
  if (std::exchange(space.showsHelp, false)) return;
  if (space.tools.gesture() != nullptr) return space.tools.cancel();
  space.tools.selection = {};
  space.tools.inspect({});
}

template <Dialog dialog>
void show(Workspace& space) {
  space.tools.cancel();
  space.dialog = dialog;
}

}  // namespace

glm::dvec2 gravityWhenOn(const Session& session) {
  const Settings& settings = session.opened().settings;
  if (settings.gravityMagnitude() != 0) return settings.gravityVector();
  // A crowd is given as much as bends its paths, whatever its units are.
  const Measurements now = session.simulation().measure();
  const double speed = now.balls > 10 ? now.rmsSpeed : 0;
  return {0, speed > 0 ? -std::min(2 * speed * speed / settings.size.y, 1e9) : -9.81};
}

void toggleRecording(Workspace& space) {
  if (const std::unique_ptr<Film> film = std::move(space.capture.film)) {
    film->finish();
    return space.announce(film->plan().path);
  }
  const glm::ivec2 open = space.camera.stage().size();
  space.capture.corner = space.camera.stage().low;
  space.capture.film =
      std::make_unique<Film>(FilmPlan{.path = unusedFileName("balls", ".mp4"),
                                      .size = glm::max(open / 2 * 2, 2),
                                      .sampleRate = space.session.scene().film.sound ? sampleRate : 0,
                                      .comment = provenanceOf(space.session).sentence()});
  space.note("Recording. V stops");
}

void togglePerformance(Workspace& space) {
  space.letGo();
  if (!space.session.runner.isPerforming()) {
    space.session.beginPerformance();
    space.playback.paused = false;
    return space.note("Recording all that you do, from the start. Shift+V stops", 6);
  }
  const std::filesystem::path path = unusedFileName("performance", ".toml");
  saveScene(path, space.session.endPerformance(), provenanceOf(space.session), [](const std::string&) {});
  noteRecentFile(path);
  space.announce(path);
  space.note(fmt::format("Saved. To film it: balls record {} --output film.mp4", path.string()), 12);
}

std::span<const Action> actionTable() {
  using W = Workspace&;
  static constexpr auto table = std::to_array<Action>(
      {{"Space", "Pause or resume", GLFW_KEY_SPACE, [](W w) { w.playback.paused ^= true; }},
       {".", "One step", 0, [](W w) { w.tools.readyRun(), w.playback.stepOnce(); }, "."},
       {",", "One step back", 0, stepBack, ","},
       {"Left", "Back by a second of play", GLFW_KEY_LEFT, skip<-1>},
       {"Right", "On again", GLFW_KEY_RIGHT, skip<1>},
       {"Home", "Back to the start, with your changes", GLFW_KEY_HOME,
        [](W w) { restart(w, {.keepsEdits = true, .leavesSnapshot = true}); }},
       {"R", "Reset, but keep what you have built", GLFW_KEY_R,
        [](W w) { restart(w, {.keepsEdits = w.session.document.isBuilt, .leavesSnapshot = true}); }},
       {"Shift+R", "Back to the scene as opened", GLFW_KEY_R, [](W w) { restart(w, {}); }},
       {"[", "Slower", 0, changeTimeRate<false>, "["},
       {"]", "Faster", 0, changeTimeRate<true>, "]"},
       {"G", "Gravity on or off", GLFW_KEY_G, toggleGravity},
       {"+", "More balls", 0, changeCount<true>, "+="},
       {"-", "Fewer balls", 0, changeCount<false>, "-"},
       {"C", "Next colouring", GLFW_KEY_C, nextColouring},
       {"Shift+C", "A liquid, or its particles", GLFW_KEY_C, toggleParticles},
       {"T", "Trails", GLFW_KEY_T, toggleTrails},
       {"Shift+M", "Sound on or off", GLFW_KEY_M, toggleSound},
       {"L", "Light or dark", GLFW_KEY_L, [](W w) { w.style.light ^= true; }},
       {"F", "Fit the view", GLFW_KEY_F, fit},
       {"F11", "Full screen", GLFW_KEY_F11, [](W w) { w.window.toggleFullScreen(); }},
       {"Tab", "Hide or show the panels", GLFW_KEY_TAB, [](W w) { w.layout.isWanted ^= true; }},
       {"F2", "Show it as a lesson", GLFW_KEY_F2, [](W w) { w.enter(Mode::lesson); }},
       {"P", "Screenshot", GLFW_KEY_P, [](W w) { w.capture.wantsScreenshot = true; }},
       {"V", "Start or stop a video", GLFW_KEY_V, toggleRecording},
       {"Shift+V", "Start or stop recording a timeline", GLFW_KEY_V, togglePerformance},
       {"Ctrl+Z", "Undo", GLFW_KEY_Z, travel<Undo>},
       {"Ctrl+Y", "Redo", GLFW_KEY_Y, travel<Redo>},
       {"Ctrl+Shift+Z", "Redo", GLFW_KEY_Z, travel<Redo>},
       {"Ctrl+A", "Select all", GLFW_KEY_A, selectAll},
       {"Ctrl+C", "Copy", GLFW_KEY_C, copy},
       {"Ctrl+X", "Cut", GLFW_KEY_X, [](W w) { copy(w), w.tools.remove(); }},
       {"Ctrl+V", "Paste at the pointer", GLFW_KEY_V, [](W w) { w.tools.paste(w.pointer()); }},
       {"Ctrl+D", "Duplicate", GLFW_KEY_D, [](W w) { w.tools.duplicate(w.pointer()); }},
       {"Delete", "Delete the selection, or what you point at", GLFW_KEY_DELETE, removeSelection},
       {"Enter", "End a polyline or a polygon", GLFW_KEY_ENTER, [](W w) { w.tools.finish(); }},
       {"Ctrl+G", "The gallery of scenes", GLFW_KEY_G, show<Dialog::gallery>},
       {"Ctrl+N", "A new, empty scene", GLFW_KEY_N, [](W w) { askToOpen(w, "empty"); }},
       {"Ctrl+O", "Open a file", GLFW_KEY_O, show<Dialog::open>},
       {"Ctrl+S", "Save the scene", GLFW_KEY_S, saveDocument},
       {"Ctrl+Shift+S", "Save it under another name", GLFW_KEY_S, show<Dialog::saveAs>},
       {"F5", "Save a numbered snapshot", GLFW_KEY_F5, saveMoment<true>},
       {"F9", "Open the last snapshot", GLFW_KEY_F9, openLastSnapshot},
       {"Ctrl+W", "Write this moment as a numbered scene", GLFW_KEY_W, saveMoment<false>},
       {"Ctrl+E", "Export all readings as CSV", GLFW_KEY_E, exportAll},
       {"H", "Help", GLFW_KEY_H, [](W w) { w.showsHelp ^= true; }, "?"},
       {"Q", "Quit", GLFW_KEY_Q, quit},
       {"Esc", "Close, cancel or deselect", GLFW_KEY_ESCAPE, escape}});
  return table;
}

const Action& actionOf(std::string_view label) {
  return *std::ranges::find(actionTable(), label, &Action::label);
}

}  // namespace balls
