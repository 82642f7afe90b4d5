#include "app/application.hpp"

#include <GLFW/glfw3.h>

#include "app/actions.hpp"
#include "app/dialogs/kernel_question.hpp"
#include "app/documents.hpp"
#include "app/panels/dock.hpp"
#include "io/files.hpp"
#include "io/pictures/png.hpp"
#include "platform/console.hpp"
#include "platform/interrupts.hpp"

namespace balls {
namespace {

void addFrameToFilm(Capture& capture) {
  std::unique_ptr<Film> film = std::move(capture.film);  // a failure ends the recording
  if (film) film->add(readPixels(film->plan().size, capture.corner));
  capture.film = std::move(film);
}

void takeScreenshot(Workspace& space) {
  if (!std::exchange(space.capture.wantsScreenshot, false)) return;
  const std::filesystem::path path = unusedFileName("balls", ".png");
  writePng(path, readPixels(space.camera.pixels()), space.session.provenance().sentence());
  space.announce(path);
}

void takePlotPicture(Workspace& space, Gui& gui) {
  const std::optional<std::size_t> index = std::exchange(space.capture.plot, {});
  if (!index || *index >= space.session.scene().plots.size()) return;
  const std::filesystem::path path = unusedFileName("plot", ".png");
  writePng(
      path,
      gui.picture({1280, 800}, true, [&] { drawPlotPicture(space, space.session.scene().plots[*index]); }),
      space.session.provenance().sentence());
  space.announce(path);
}

}  // namespace

Application::Application(const DeviceInfo& device, Scene scene, const SceneSource& source,
                         const RunLength& length, const WindowOptions& options)
    : window_(options),
      gui_(window_),
      drawing_(openForDrawing(device, options.sharing)),
      space_(window_, *drawing_.device, askingHere(std::move(scene)), {source, options.snapshot}, length),
      renderer_(drawing_, options.drawing, true),
      pacer_(window_.refreshRate(), drawing_.device->tuning().frameSeconds,
             drawing_.device->tuning().slowFrameSeconds) {}

Scene Application::askingHere(Scene scene) {
  scene.trust->ask = [this](const KernelQuestion& question) { return askInWindow(window_, gui_, question); };
  return scene;
}

void Application::run(bool hasOutputs, Failures& failures) {
  glfwShowWindow(window_.handle());
  drawing_.device->beforeBuild = [this] {
    if (pacer_.frames() > 1)
      window_.setTitle("Balls: preparing kernels, which can take some seconds the first time");
  };
  failures.attempt([&] { loop(hasOutputs); });
  if (space_.capture.film) failures.attempt([&] { toggleRecording(space_); });
  if (session().isPerforming()) space_.attempt([&] { togglePerformance(space_); });
  leaveAutosave();
}

void Application::leaveAutosave() {
  Autosave& autosave = space_.files.autosave;
  space_.attempt([&] { space_.session.letGo(); });
  if (space_.quits) return autosave.discard();
  space_.attempt([&] { autosave.update(session(), true); });
  if (!autosave.written().empty())
    tell("Unsaved work is in {}. The next start offers it\n", autosave.written().string());
}

void Application::loop(bool hasOutputs) {
  Playback& playback = space_.playback;
  const WindowOptions& options = window_.options();
  for (bool isLast = false; !isLast;) {
    setWorkAtStake(hasOutputs || session().hasUnsavedWork() || session().isPerforming() ||
                   space_.capture.film);
    rest();
    const double lastFrame = pacer_.beginFrame();
    const double elapsed = pacer_.frames() == 1 || space_.capture.film ? 1.0 / 60 : lastFrame;
    const Stopwatch handling;
    glfwPollEvents();
    const bool hasReloaded = followFiles();
    quietFrames_ = controls_.handleInput() || hasReloaded ||
                           (!playback.paused && space_.dialog == Dialog::none) || playback.isSeeking() ||
                           isRehearsing_
                       ? 0
                       : quietFrames_ + 1;
    space_.attempt([&] { space_.tools.update(space_.pointer(), elapsed); });
    const double budget = std::max(0.0, pacer_.budget() - handling.seconds());

    space_.attempt([&] { sound_.listen(space_); });
    // Each step enqueues move, collideWalls and a collideBalls for each cell: see engine/stepper.cpp.
    if (space_.dialog == Dialog::none) play(elapsed, budget);
    space_.attempt([&] { sound_.play(space_, elapsed); });
    const Stopwatch drawing;
    followSimulation();
    isLast = pacer_.frames() == options.frames || space_.quits || space_.session.schedule().finished() ||
             interrupted();

    blur(elapsed);
    // genVertices writes into the VBO, which is drawn with GL_TRIANGLE_FAN.
    renderer_.genVertices(playback, space_.camera, elapsed);
    renderer_.drawFans(playback, space_.camera, space_.style, space_.tools.shown.scene);
    gui_.draw(space_.style.light, [&] {
      screen_.draw({space_, renderer_.legend(), pacer_.framesPerSecond()});
    });
    space_.attempt([&] { addFrameToFilm(space_.capture); });
    glFinish();
    const double drawSeconds = std::min(drawing.seconds(), 0.25);
    pacer_.noteDrawn(space_.camera.pixels());

    space_.attempt([&] { takeScreenshot(space_); });
    if (isLast && !options.screenshot.empty())
      writePng(options.screenshot, readPixels(space_.camera.pixels()),
               space_.session.provenance().sentence());
    const Stopwatch presenting;
    window_.present(pacer_.wantsVerticalSync());
    pacer_.noteCosts(drawSeconds, presenting.seconds());
    space_.attempt([&] { takePlotPicture(space_, gui_); });
    window_.setTitle(fmt::format(
        "Balls: {}{}, {} balls{}{}", session().opened().name, session().hasUnsavedWork() ? " *" : "",
        withCommas(playback.measurements().balls), playback.paused ? " (paused)" : "",
        space_.capture.film || session().isPerforming() ? " (recording)" : ""));
  }
}

void Application::rest() {
  // A film, and a run that is to end by itself, go on unseen.
  if (window_.options().frames || space_.capture.film || !window_.events.empty() || !space_.pending.empty())
    return;
  const bool isStill = quietFrames_ > 8 && !controls_.isButtonDown();
  const auto isUnseen = [&] { return !session().length().ends() && window_.isHidden(); };
  if (!isStill && (sinceLooking_.seconds() < 0.5 || (sinceLooking_ = {}, !isUnseen()))) return;
  const bool showsNote = space_.status.isShown();
  while (window_.events.empty() && !interrupted() && showsNote == space_.status.isShown() &&
         (isStill || isUnseen())) {
    glfwWaitEventsTimeout(0.2);
    if (followFiles()) break;
  }
  quietFrames_ = 0;
  pacer_.resume();
}

bool Application::followFiles() {
  if (space_.tools.gesture() == nullptr) space_.attempt([&] { space_.files.autosave.update(session()); });
  if (!space_.files.watch.changed()) return false;
  space_.attempt([&] {
    const bool hadWork = session().hasUnsavedWork();
    openScene(space_, std::string(session().document().origin));
    if (hadWork)
      space_.note("The file has changed, and is opened again. Ctrl+Z brings back your changes", 20);
  });
  return true;
}

void Application::play(double elapsed, double budget) {
  space_.attempt([&] {
    isRehearsing_ = false;
    isRehearsing_ = !picture_.prepare(space_, renderer_.tints, budget);
    if (!isRehearsing_) space_.playback.play(elapsed, budget);
  });
  space_.followDocument();  // a timeline may have resized the world
}

void Application::blur(double elapsed) {
  const Playback& playback = space_.playback;
  const double shutter = playback.paused ? 0
                                         : session().scene().view.motionBlur * std::min(elapsed, 1.0 / 30) *
                                               playback.achievedRate();
  const int moments = blurMoments(playback, space_.camera, shutter, drawing_.device->info().isGpu ? 12 : 4);
  for (int left = moments - 1; left > 0; --left)
    renderer_.exposeEarlier(playback, space_.camera, shutter * left / moments);
}

void Application::followSimulation() {
  Toolbox& tools = space_.tools;
  Simulation& simulation = session().simulation();
  space_.attempt([&] {
    tools.refresh();
    operator_.aim(space_.camera, space_.playback);
    if (tools.inspected && tools.following) space_.camera.lookAt(tools.trail.back());
    space_.session.notePerformedView(operator_.viewThrough(space_.camera, session().scene().view),
                                     space_.playback.shownTime());
    session().events().showSources(tools.shown.scene.optics.sources);
    const bool hasSameMaterials = tools.shown.scene.optics.materials == session().scene().optics.materials;
    if (!session().events().layers().empty() && hasSameMaterials)
      session().events().update(tools.shown.scene.apparatus.components, simulation.time());
  });
  for (const Warning& warning : simulation.faults().takeNew()) {
    space_.note(fmt::format("Warning: {}", warning.message), 20, true);
    tell("balls: warning: {}\n", warning.message);
  }
  space_.attempt([&] { space_.recorder.record(ballsAmong(tools.selection)); });
}

}  // namespace balls
