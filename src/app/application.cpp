#include "app/application.hpp"

#include "core/parse.hpp"
#include "io/files.hpp"
#include "io/png.hpp"
#include "setup/crowd.hpp"
#include "setup/saving.hpp"

namespace balls {

Application::Application(const DeviceInfo& device, Scene scene, SceneSource source, const RunLength& length,
                         WindowOptions options)
    : options_(std::move(options)),
      window_(options_),
      drawing_(openForDrawing(device, options_.sharing)),
      player_(*drawing_.device, std::move(scene), length),
      vertices_(*drawing_.device, drawing_.shared),
      gui_(window_),
      camera_(player_.scene().settings.size),
      overlay_(device.name, options_.overlay),
      pacer_(window_.refreshRate()),
      source_(std::move(source)),
      watch_(player_.scene().files) {
  player_.setPaused(options_.paused);
  overlay_.note(player_.scene().description, 8);
}

void Application::run(const std::function<bool()>& interrupted) {
  window_.show();
  Stopwatch sinceFirstFrame;
  for (bool isLast = false; !isLast;) {
    const double elapsed = pacer_.beginFrame();
    handleInput();
    if (watch_.changed()) attempt([&] { open(sceneName_); });
    simulate(frames_ == 0 ? 1.0 / 60 : elapsed);
    isLast =
        ++frames_ == options_.frames || window_.closing() || player_.schedule().finished() || interrupted();

    const Stopwatch drawing;
    draw();
    const double drawSeconds = drawing.seconds();
    if (frames_ == 1) sinceFirstFrame = {};
    if (frames_ > 1) framesPerSecond_ = static_cast<double>(frames_ - 1) / sinceFirstFrame.seconds();
    capture(isLast);
    const Stopwatch presenting;
    window_.present(pacer_.wantsVerticalSync());
    pacer_.noteDrawing(drawSeconds, presenting.seconds());
    window_.setTitle(fmt::format("Balls: {}, {} balls{}", player_.scene().name,
                                 withCommas(player_.simulation().count()),
                                 player_.paused() ? " (paused)" : ""));
  }
}

void Application::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const NonFiniteError& error) {
    player_.setPaused(true);
    overlay_.note(fmt::format("Paused: {}. R resets", error.what()), 60);
    fmt::print(stderr, "balls: paused: {}\n", error.what());
  } catch (const Error& error) {
    overlay_.note(error.what(), 6);
    fmt::print(stderr, "balls: {}\n", error.what());
  }
}

void Application::handleInput() {
  const std::vector<InputEvent> events = window_.poll();
  if (const glm::ivec2 pixels = window_.pixels();
      pixels.x > 0 && pixels.y > 0 && pixels != camera_.pixels()) {
    camera_.resize(pixels);
    pacer_.calibrate();
  }
  for (const InputEvent& event : events) {
    attempt([&] {
      if (event.kind != InputEvent::Kind::key && event.kind != InputEvent::Kind::character) {
        mouse_.handle(event, player_, camera_, window_.uiScale());
      } else if (const auto action = actionFor(event)) {
        perform(*action);
      }
    });
  }
}

void Application::perform(Action action) {
  Simulation& simulation = player_.simulation();
  switch (action) {
    case Action::pause:
      return player_.setPaused(!player_.paused());
    case Action::step:
      return player_.stepOnce();
    case Action::reset:
      mouse_.letGo();
      return player_.reset();
    case Action::gravity:
      player_.toggleGravity();
      return overlay_.note(fmt::format("Gravity {:.3g} m/s²", simulation.settings().gravity));
    case Action::more:
      return addMore(simulation);
    case Action::fewer:
      return removeSome(simulation);
    case Action::slower:
    case Action::faster:
      player_.scaleTimeRate(action == Action::faster ? 2 : 0.5);
      return overlay_.note(fmt::format("Time rate {:.3g}×", player_.timeRate()));
    case Action::colour:
      player_.nextColouring();
      return overlay_.note(fmt::format(
          "Colour by {}", colouringNames().at(static_cast<std::size_t>(player_.look().colouring))));
    case Action::fit:
      return camera_.fit();
    case Action::fullScreen:
      return window_.toggleFullScreen();
    case Action::screenshot:
      wantsScreenshot_ = true;
      return;
    case Action::save: {
      const std::filesystem::path path = unusedFileName("balls", ".npz");
      saveSimulation(path, player_.scene(), simulation);
      options_.snapshot = path;
      fmt::print(stderr, "Saved {}\n", path.string());
      return overlay_.note(fmt::format("Saved {}. Ctrl+O returns to it", path.string()), 5);
    }
    case Action::open:
      return openLastSnapshot();
    case Action::overlay:
      return overlay_.toggle();
    case Action::help:
      return overlay_.toggleHelp();
    case Action::quit:
      return window_.close();
  }
}

void Application::open(const std::string& name) {
  const glm::dvec2 oldSize = player_.simulation().settings().size;
  player_.open(source_(name));
  mouse_.letGo();
  sceneName_ = name;
  watch_ = FileWatch(player_.scene().files);
  if (const glm::dvec2 size = player_.simulation().settings().size; size != oldSize) {
    camera_ = Camera(size);
    camera_.resize(window_.pixels());
  }
  overlay_.note(
      player_.scene().description.empty() ? "Opened " + player_.scene().name : player_.scene().description,
      8);
}

void Application::openLastSnapshot() {
  std::error_code ignored;
  const std::filesystem::path path =
      exists(options_.snapshot, ignored) ? options_.snapshot : newestFile(".npz");
  if (path.empty()) throw Error("there is no snapshot in this folder. Ctrl+S saves one");
  open(path.string());
  overlay_.note("Opened " + path.string());
}

void Application::simulate(double elapsed) {
  attempt([&] {
    mouse_.update(player_, camera_);
    player_.play(elapsed, pacer_.budget());
  });
}

void Application::draw() {
  const Simulation& simulation = player_.simulation();
  const BallGeometry geometry =
      vertices_.generate(simulation, player_.measurements(), camera_, player_.look());
  renderer_.draw(geometry, camera_, simulation.settings(), window_.uiScale());
  componentRenderer_.draw({simulation.components().standing(), player_.scene().apparatus.emitters}, camera_,
                          simulation.settings(), window_.uiScale());
  // ImGui sizes a new card in its first frame, and shows it from the second.
  for (int pass = frames_ == 1 ? 0 : 1; pass < 2; ++pass) {
    gui_.beginFrame();
    overlay_.draw(player_, pacer_.framesPerSecond(), gui_.scale());
    Gui::endFrame();
  }
  glFinish();
}

void Application::capture(bool isLast) {
  if (std::exchange(wantsScreenshot_, false)) {
    attempt([&] {
      const std::filesystem::path path = unusedFileName("balls", ".png");
      writePng(path, readPixels(camera_.pixels()));
      overlay_.note("Saved " + path.string());
      fmt::print(stderr, "Saved {}\n", path.string());
    });
  }
  if (isLast && !options_.screenshot.empty()) writePng(options_.screenshot, readPixels(camera_.pixels()));
}

}  // namespace balls
