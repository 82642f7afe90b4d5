#include "app/workspace.hpp"

namespace balls {

Workspace::Workspace(Window& owner, Device& device, Scene scene, SceneFiles origin, const RunLength& length)
    : window(owner),
      playback(device, std::move(scene), length),

      camera(session.scene().settings.size),
      files(std::move(origin)) {
  playback.paused |= window.options().paused;
  style.light = window.options().light;
  overlay.showsPanel = window.options().overlay;
  noteNewScene();
}

void Workspace::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const StoppedError& error) {
    playback.paused = true;
    overlay.note(fmt::format("Paused: {}. R resets", error.what()), 60);
    fmt::print(stderr, "balls: paused: {}\n", error.what());
  } catch (const Error& error) {
    overlay.note(error.what(), 8);
    fmt::print(stderr, "balls: {}\n", error.what());
  }
}

void Workspace::send(const Command& command) {
  pending.emplace_back([command](Workspace& space) { space.session.apply(command); });
}

void Workspace::letGo() {
  tools.cancel();
  tools.inspect({});
}

void Workspace::open(const std::string& name) {
  const glm::dvec2 oldSize = session.scene().settings.size;
  const bool showedBeams = session.showsBeamsAlone();
  session.apply(Open{files.source(name)});
  if (showedBeams) tools.choose("Grab");
  // A reload or a snapshot keeps the pause; another scene starts as it is meant to.
  const bool carriesOn = std::exchange(files.name, name) == name || session.opened().snapshot;
  playback.paused = (playback.paused && carriesOn) || session.scene().view.paused;
  if (const glm::dvec2 size = session.scene().settings.size; size != oldSize) camera = Camera(size);
  noteNewScene();
}

void Workspace::noteNewScene() {
  letGo();
  instruments = {};
  files.watch = FileWatch(session.scene().files);
  files.opened++;
  if (session.showsBeamsAlone()) tools.choose("Move");
  overlay.note(
      session.showsBeamsAlone() ? "Drag a shape to see the rays follow, or click a history. H shows the keys"
      : playback.paused         ? "Paused. Space plays"
                        : "Drag a ball and throw it, scroll to zoom, or pick another scene. H shows the keys",
      6);
}

void Workspace::announce(const std::filesystem::path& saved) {
  overlay.note("Saved " + saved.string(), 5);
  fmt::print(stderr, "Saved {}\n", saved.string());
}

}  // namespace balls
