#include "app/application.hpp"

#include <GLFW/glfw3.h>

#include "app/actions.hpp"
#include "io/files.hpp"
#include "io/pictures/png.hpp"

namespace balls {
namespace {

void addFrameToFilm(Capture& capture) {
  std::unique_ptr<Film> film = std::move(capture.film);  // a failure ends the recording
  if (film) film->add(readPixels(film->size()));
  capture.film = std::move(film);
}

void takeScreenshot(Workspace& space) {
  if (!std::exchange(space.capture.wantsScreenshot, false)) return;
  const std::filesystem::path path = unusedFileName("balls", ".png");
  writePng(path, readPixels(space.camera.pixels()));
  space.announce(path);
}

}  // namespace

Application::Application(const DeviceInfo& device, Scene scene, const SceneSource& source,
                         const RunLength& length, const WindowOptions& options)
    : window_(options),
      drawing_(openForDrawing(device, options.sharing)),
      space_(window_, *drawing_.device, std::move(scene), {source, options.snapshot}, length),
      renderer_(drawing_, options.drawing),
      gui_(window_),
      pacer_(window_.refreshRate(), drawing_.device->tuning().frameSeconds,
             drawing_.device->tuning().slowFrameSeconds) {}

void Application::run(const std::function<bool()>& interrupted) {
  Playback& playback = space_.playback;
  const WindowOptions& options = window_.options();
  glfwShowWindow(window_.handle());
  for (bool isLast = false; !isLast;) {
    const double lastFrame = pacer_.beginFrame();
    const double elapsed = pacer_.frames() == 1 || space_.capture.film ? 1.0 / 60 : lastFrame;
    const Stopwatch handling;
    glfwPollEvents();
    handleInput(space_, gui_);
    const double inputSeconds = std::min(handling.seconds(), 0.005);

    // Each step enqueues move, collideWalls and a collideBalls for each cell: see engine/stepper.cpp.
    space_.attempt([&] { space_.tools.update(space_.pointer(), elapsed); });
    space_.attempt([&] { playback.play(elapsed, pacer_.budget()); });
    followSimulation();
    isLast = pacer_.frames() == options.frames || glfwWindowShouldClose(window_.handle()) != 0 ||
             space_.session.schedule().finished() || interrupted();

    // genVertices writes into the VBO, which is drawn with GL_TRIANGLE_FAN.
    const Stopwatch drawing;
    renderer_.genVertices(playback, space_.camera, elapsed);
    renderer_.drawFans(playback, space_.camera, space_.style,
                       space_.tools.preview().value_or(ReplaceComponent()).component);
    space_.attempt([&] { addFrameToFilm(space_.capture); });
    gui_.draw(space_.style.light, [&] {
      panel_.draw({space_, renderer_.legend(), pacer_.framesPerSecond(), gui_.scale()});
    });
    glFinish();
    const double drawSeconds = drawing.seconds() + inputSeconds;
    pacer_.noteDrawn(space_.camera.pixels());

    space_.attempt([&] { takeScreenshot(space_); });
    if (isLast && !options.screenshot.empty())
      writePng(options.screenshot, readPixels(space_.camera.pixels()));
    const Stopwatch presenting;
    window_.present(pacer_.wantsVerticalSync());
    pacer_.noteCosts(drawSeconds, presenting.seconds());
    window_.setTitle(fmt::format(
        "Balls: {}, {} balls{}{}", session().scene().name, withCommas(playback.measurements().balls),
        playback.paused ? " (paused)" : "", space_.capture.film ? " (recording)" : ""));
  }
  if (space_.capture.film) toggleRecording(space_);
}

void Application::followSimulation() {
  Toolbox& tools = space_.tools;
  Simulation& simulation = session().simulation();
  space_.attempt([&] {
    tools.followInspected();
    if (tools.inspected && tools.following) space_.camera.lookAt(tools.trail.back());
    if (!session().events().layers().empty())
      session().events().update(tools.shownComponents(), simulation.time());
  });
  for (const Warning& warning : simulation.faults().takeNew()) {
    space_.overlay.note(fmt::format("Warning: {}", warning.message), 20);
    fmt::print(stderr, "balls: warning: {}\n", warning.message);
  }
  space_.instruments.record(space_.playback);
}

}  // namespace balls
