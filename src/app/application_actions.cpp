// The members of Application that keys and buttons call.
#include "app/application.hpp"
#include "setup/crowd.hpp"
#include "setup/saving.hpp"

namespace balls {

void Application::perform(Action action) {
  Simulation& simulation = player_.simulation();
  switch (action) {
    case Action::pause:
      return player_.setPaused(!player_.paused());
    case Action::step:
      return player_.stepOnce();
    case Action::reset:
      letGo();
      instruments_.clear();
      return player_.reset();
    case Action::gravity:
      player_.toggleGravity();
      return overlay_.note(fmt::format("Gravity {:.3g} m/s²", simulation.settings().gravity));
    case Action::more:
    case Action::fewer:
      player_.remember();
      return action == Action::more ? addMore(simulation) : removeSome(simulation);
    case Action::slower:
    case Action::faster:
      player_.setTimeRate(player_.timeRate() * (action == Action::faster ? 2 : 0.5));
      return overlay_.note(fmt::format("Time rate {:.3g}×", player_.timeRate()));
    case Action::colour:
      player_.nextColouring();
      return overlay_.note(fmt::format(
          "Colour by {}", colouringNames().at(static_cast<std::size_t>(player_.look().colouring))));
    case Action::fit:
      tools_.following = false;
      return camera_.fit();
    case Action::fullScreen:
      return window_.toggleFullScreen();
    case Action::screenshot:
      wantsScreenshot_ = true;
      return;
    case Action::record:
      return toggleRecording();
    case Action::trails:
      style_.trails = !style_.trails;
      return;
    case Action::theme:
      style_.light = !style_.light;
      return;
    case Action::undo:
      letGo();
      return overlay_.note(player_.undo() ? "Back to the moment before the edit"
                                          : "There is nothing to undo");
    case Action::remove:
      letGo();
      if (!Tools::deleteComponent(player_, camera_, camera_.toMetres(mouse_.pixel()), style_.uiScale)) {
        overlay_.note("Point at a wall or a peg to delete it");
      }
      return;
    case Action::save:
      return save(".npz");
    case Action::saveScene:
      return save(".toml");
    case Action::exportData:
      return announce(instruments_.exportCsv(player_));
    case Action::open:
      return openLastSnapshot();
    case Action::overlay:
      options_.overlay = !options_.overlay;
      return;
    case Action::help:
      return overlay_.toggleHelp();
    case Action::escape:
      if (Gui::hasOpenList()) return Gui::closeLists();
      return overlay_.showsHelp() ? overlay_.toggleHelp() : window_.close();
    case Action::quit:
      return window_.close();
  }
}

void Application::letGo() {
  player_.simulation().hold({});
  mouse_.letGo();
  tools_.letGo();
}

void Application::open(const std::string& name) {
  const glm::dvec2 oldSize = player_.simulation().settings().size;
  const bool showedBeams = player_.showsBeamsAlone();
  player_.open(source_(name));
  if (showedBeams) tools_.choose(Tool::grab);
  // A reload or a snapshot keeps the pause; another scene starts as it is meant to.
  if (name != sceneName_ && !player_.scene().state) player_.setPaused(player_.scene().view.paused);
  sceneName_ = name;
  if (const glm::dvec2 size = player_.simulation().settings().size; size != oldSize) camera_ = Camera(size);
  noteNewScene();
}

void Application::noteNewScene() {
  letGo();
  instruments_.clear();
  panel_.noteNewScene(player_);
  watch_ = FileWatch(player_.scene().files);
  style_.trails = options_.trails || player_.scene().view.trails;
  if (player_.showsBeamsAlone()) {
    tools_.choose(Tool::move);
    return overlay_.note("Drag a shape to see the rays follow, or click a history. H shows the keys", 6);
  }
  overlay_.note(player_.paused()
                    ? "Paused. Space plays"
                    : "Drag a ball and throw it, scroll to zoom, or pick another scene. H shows the keys",
                6);
}

void Application::save(std::string_view ending) {
  const std::filesystem::path path = unusedFileName("balls", ending);
  saveSimulation(path, player_.scene(), player_.simulation());
  if (ending == ".npz") options_.snapshot = path;
  announce(path);
}

void Application::openLastSnapshot() {
  std::error_code ignored;
  const std::vector<std::filesystem::path> paths =
      exists(options_.snapshot, ignored) ? std::vector{options_.snapshot} : filesEndingIn(".npz");
  if (paths.empty())
    throw Error("there is no snapshot in this folder. Ctrl+S saves one; saved scenes are in the Scene list");
  const std::filesystem::path& path = paths.front();
  open(path.string());
  overlay_.note("Opened " + path.string());
}

void Application::toggleRecording() {
  if (const std::unique_ptr<Film> film = std::move(film_)) {
    film->finish();
    return announce(film->path());
  }
  const glm::ivec2 open = camera_.pixels() - glm::ivec2(panelWidth(), 0);
  film_ = std::make_unique<Film>(unusedFileName("balls", ".mp4"),
                                 glm::ivec2(std::max(open.x & ~1, 2), std::max(open.y & ~1, 2)), 60);
  overlay_.note("Recording. V stops");
}

void Application::announce(const std::filesystem::path& saved) {
  overlay_.note("Saved " + saved.string(), 5);
  fmt::print(stderr, "Saved {}\n", saved.string());
}

}  // namespace balls
