#include "app/application.hpp"

#include <GLFW/glfw3.h>

#include "core/parse.hpp"
#include "io/png.hpp"

namespace balls {

Application::Application(const DeviceInfo& device, Scene scene, SceneSource source, const RunLength& length,
                         WindowOptions options)
    : options_(std::move(options)),
      window_(options_),
      drawing_(openForDrawing(device, options_.sharing)),
      player_(*drawing_.device, std::move(scene), length),
      painter_(drawing_, options_.drawing),
      instruments_(*drawing_.device),
      gui_(window_),
      camera_(player_.scene().settings.size),
      style_{.light = options_.light},
      pacer_(window_.refreshRate(), drawing_.device->tuning().frameSeconds,
             drawing_.device->tuning().slowFrameSeconds),
      source_(std::move(source)) {
  if (options_.paused) player_.setPaused(true);
  noteNewScene();
}

void Application::run(const std::function<bool()>& interrupted) {
  window_.show();
  Stopwatch sinceFirstFrame;
  for (bool isLast = false; !isLast;) {
    const double elapsed = pacer_.beginFrame();
    const Stopwatch handling;
    handleInput();
    const double inputSeconds = std::min(handling.seconds(), 0.005);
    simulate(frames_ == 0 || film_ ? 1.0 / 60 : elapsed);
    isLast =
        ++frames_ == options_.frames || window_.closing() || player_.schedule().finished() || interrupted();

    const Stopwatch drawing;
    draw();
    const double drawSeconds = drawing.seconds() + inputSeconds;
    if (frames_ == 1) sinceFirstFrame = {};
    if (frames_ > 1) framesPerSecond_ = static_cast<double>(frames_ - 1) / sinceFirstFrame.seconds();
    capture(isLast);
    const Stopwatch presenting;
    window_.present(pacer_.wantsVerticalSync());
    pacer_.noteDrawing(drawSeconds, presenting.seconds());
    window_.setTitle(fmt::format("Balls: {}, {} balls{}{}", player_.scene().name,
                                 withCommas(player_.measurements().balls),
                                 player_.paused() ? " (paused)" : "", film_ ? " (recording)" : ""));
  }
  if (film_) toggleRecording();
}

void Application::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const StoppedError& error) {
    player_.setPaused(true);
    overlay_.note(fmt::format("Paused: {}. R resets", error.what()), 60);
    fmt::print(stderr, "balls: paused: {}\n", error.what());
  } catch (const Error& error) {
    overlay_.note(error.what(), 8);
    fmt::print(stderr, "balls: {}\n", error.what());
  }
}

int Application::panelWidth() const {
  const auto pixels = static_cast<int>(Panel::width * window_.uiScale());
  return options_.overlay && window_.pixels().x >= 3 * pixels / 2 ? pixels : 0;
}

void Application::handleInput() {
  const std::vector<InputEvent> events = window_.poll();
  style_.uiScale = window_.uiScale();
  for (const auto& change : std::exchange(pending_, {})) attempt(change);
  if (watch_.changed()) attempt([&] { open(sceneName_); });
  const auto fitCamera = [&] {
    const glm::ivec2 pixels = window_.pixels();
    if (pixels.x == 0 || pixels.y == 0) return;
    if (pixels != camera_.pixels()) pacer_.calibrate();
    camera_.resize(pixels, panelWidth());
  };
  fitCamera();
  for (const InputEvent& event : events) {
    attempt([&] { handle(event); });
    fitCamera();
  }
}

void Application::handle(const InputEvent& event) {
  using Kind = InputEvent::Kind;
  if (event.kind == Kind::drop) return open(event.path);
  if (event.kind != Kind::key && event.kind != Kind::character) return handleMouse(event);
  if (Gui::isTyping()) {
    if (event.kind == Kind::key) gui_.notePress(event.code);
    return;
  }
  if (event.kind == Kind::key && !event.control && event.code >= GLFW_KEY_0 && event.code <= GLFW_KEY_9) {
    tools_.choose(static_cast<Tool>((event.code - GLFW_KEY_0 + 9) % 10));
  } else if (const auto action = actionFor(event)) {
    perform(*action);
  }
}

void Application::handleMouse(const InputEvent& event) {
  using Kind = InputEvent::Kind;
  const bool onPanel = event.pixel.x >= window_.pixels().x - panelWidth() || Gui::hasOpenList();
  if (onPanel && (event.kind == Kind::press || event.kind == Kind::wheel)) return;
  const glm::dvec2 point = camera_.toMetres(event.pixel);
  const bool left = event.code == GLFW_MOUSE_BUTTON_LEFT;
  if (left && event.kind == Kind::press && tools_.tool() != Tool::grab)
    return tools_.press(player_, camera_, point, style_.uiScale);
  mouse_.handle(event, player_, camera_, style_.uiScale);
  if (left && event.kind == Kind::release) tools_.release(player_, camera_, point, style_.uiScale);
}

void Application::simulate(double elapsed) {
  attempt([&] {
    mouse_.update(player_, camera_);
    player_.play(elapsed, pacer_.budget());
  });
  attempt(
      [&] { tools_.update(player_, camera_, camera_.toMetres(mouse_.pixel()), elapsed, style_.uiScale); });
  attempt([&] {
    const Simulation& simulation = player_.simulation();
    if (!player_.events().layers().empty())
      player_.events().update(tools_.withPreview(simulation.components().standing()), simulation.time());
  });
  for (const Warning& warning : player_.simulation().takeNewWarnings()) {
    overlay_.note(fmt::format("Warning: {}", warning.message), 20);
    fmt::print(stderr, "balls: warning: {}\n", warning.message);
  }
  instruments_.record(player_);
}

void Application::draw() {
  painter_.paint(player_, camera_, style_, tools_.preview());
  if (film_) {
    attempt([&] {
      std::unique_ptr<Film> film = std::move(film_);  // a failure ends the recording
      film->add(readPixels(film->size()));
      film_ = std::move(film);
    });
  }
  // ImGui sizes a new card in its first frame, and shows it from the second.
  if (frames_ == 1) drawInterface();
  drawInterface();
  Gui::render();
  glFinish();
}

void Application::drawInterface() {
  const auto later = [this](std::function<void()> change) { pending_.push_back(std::move(change)); };
  gui_.beginFrame(style_.light);
  drawToolMarks(tools_, camera_, mouse_.pixel(), player_.simulation().settings().size, gui_.scale());
  const Panel::Desk desk{player_,
                         tools_,
                         instruments_,
                         style_,
                         painter_.legend(),
                         pacer_.framesPerSecond(),
                         film_ != nullptr,
                         [=, this](Action action) { later([=, this] { perform(action); }); },
                         [=, this](const std::string& name) { later([=, this] { open(name); }); },
                         later};
  if (panelWidth() > 0) {
    panel_.draw(desk, gui_.scale());
  } else if (options_.overlay) {
    Panel::drawReadingsAlone(desk);
  }
  overlay_.draw(options_.overlay, panelWidth() > 0 ? Panel::width * gui_.scale() : 0, gui_.scale());
  Gui::endFrame();
}

void Application::capture(bool isLast) {
  if (std::exchange(wantsScreenshot_, false)) {
    attempt([&] {
      const std::filesystem::path path = unusedFileName("balls", ".png");
      writePng(path, readPixels(camera_.pixels()));
      announce(path);
    });
  }
  if (isLast && !options_.screenshot.empty()) writePng(options_.screenshot, readPixels(camera_.pixels()));
}

}  // namespace balls
