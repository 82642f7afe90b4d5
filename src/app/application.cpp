#include "app/application.hpp"

#include <GLFW/glfw3.h>

#include "app/actions.hpp"
#include "app/dialogs/kernel_question.hpp"
#include "app/documents.hpp"
#include "app/lesson/lesson_screen.hpp"
#include "app/panels/dock.hpp"
#include "io/files.hpp"
#include "io/pictures/png.hpp"
#include "platform/console.hpp"
#include "platform/interrupts.hpp"
#include "session/race/picture_notes.hpp"

namespace balls {
namespace {

void addFrameToFilm(Capture& capture) {
  std::unique_ptr<Film> film = std::move(capture.film);  // a failure ends the recording
  if (film) film->add(readPixels(film->plan().size, capture.corner));
  capture.film = std::move(film);
}

void takePictures(Workspace& space, Gui& gui, bool isLastFrame) {
  const auto write = [&](const std::filesystem::path& path, const Image& image) {
    writePng(path, image, pictureNotes(space.session));
  };
  const auto save = [&](const char* stem, const Image& image) {
    const std::filesystem::path path = unusedFileName(stem, ".png");
    write(path, image);
    space.announce(path);
  };
  space.attempt([&] { addFrameToFilm(space.capture); });
  if (std::exchange(space.capture.wantsScreenshot, false))
    space.attempt([&] { save("balls", readPixels(space.camera.pixels())); });
  if (const std::filesystem::path& path = space.window.options().screenshot; isLastFrame && !path.empty())
    write(path, readPixels(space.camera.pixels()));
  const std::vector<PlotSettings>& plots = space.session.scene().plots;
  if (const auto index = std::exchange(space.capture.plot, {}); index && *index < plots.size())
    space.attempt([&] {
      save("plot", gui.picture({1280, 800}, [&] { drawPlotPicture(space, plots[*index]); }));
    });
}

// Two points of the world let a script find any other.
void saveRoster(const Camera& camera) {
  for (const int metres : {0, 1}) {
    const glm::vec2 pixel = camera.toPixels(glm::dvec2(metres));
    enrolAt("point", std::to_string(metres), "", {pixel.x, static_cast<float>(camera.pixels().y) - pixel.y});
  }
  writeFile(unusedFileName("controls", ".tsv"), takeRoster());
}

std::string titleOf(const Workspace& space) {
  const Session& session = space.session;
  return fmt::format(
      "Balls: {}{}, {} balls{}{}", session.opened().name, session.document.hasUnsavedWork() ? " *" : "",
      withCommas(space.playback.measurements().balls), space.playback.paused ? " (paused)" : "",
      space.capture.film || session.runner.isPerforming() ? " (recording)" : "");
}

}  // namespace

Application::Application(Display& display, const DeviceInfo& device, Scene scene, const SceneSource& source,
                         const RunLength& length)
    : display_(display),
      drawing_(openForDrawing(device, window_.options().sharing)),
      space_(window_, *drawing_.device, askingHere(std::move(scene)), {source, window_.options().snapshot},
             length),
      renderer_(drawing_, window_.options().drawing, true),
      pacer_(window_.refreshRate(), drawing_.device->tuning().frameSeconds,
             drawing_.device->tuning().slowFrameSeconds) {
  display.mayCancel = [this] { return space_.canRecover(); };
}

// OpenGL's objects, and OpenCL's that share them, need the context.
Application::~Application() {
  display_.mayCancel = {};
  display_.presenter.takeContext();
}

Scene Application::askingHere(Scene scene) {
  scene.trust->ask = [this](const KernelQuestion& question) { return askInWindow(display_, question); };
  return scene;
}

void Application::run(bool hasOutputs, Failures& failures) {
  failures.attempt([&] { loop(hasOutputs); });
  if (space_.capture.film) failures.attempt([&] { toggleRecording(space_); });
  if (session().runner.isPerforming()) space_.attempt([&] { togglePerformance(space_); });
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
  for (bool isLast = false; !isLast;) {
    setWorkAtStake(hasOutputs || session().document.hasUnsavedWork() || session().runner.isPerforming() ||
                   space_.capture.film);
    rest();
    const double lastFrame = pacer_.beginFrame();
    const double elapsed = pacer_.frames() == 1 || space_.capture.film ? 1.0 / 60 : lastFrame;
    const Stopwatch handling;
    glfwPollEvents();
    followInput();
    space_.attempt([&] { space_.tools.update(space_.pointer(), elapsed); });
    if (!playback.paused) space_.attempt([&] { space_.tools.readyRun(); });

    // Each step enqueues move, collideWalls and a collideBalls for each cell: see Stepper::enqueueStep(). The
    // presenter shows the last frame meanwhile.
    space_.attempt([&] {
      sound_.listen(space_);
      const auto budget = [&] { return std::max(0.0, pacer_.budget() - handling.seconds()); };
      if (space_.dialog == Dialog::none && picture_.prepare(space_, renderer_.tints, budget()))
        playback.play(elapsed, budget());
    });
    const Stopwatch following;
    followSimulation(elapsed);
    isLast = pacer_.frames() == window_.options().frames || space_.quits ||
             session().runner.schedule().finished() || interrupted();
    const double followSeconds = following.seconds();

    // genVertices writes into the VBO, which is drawn with GL_TRIANGLE_FAN.
    display_.presenter.takeContext();
    const Stopwatch drawing;
    blur(elapsed);
    renderer_.genVertices(playback, space_.camera, elapsed);
    renderer_.drawFans(playback, space_.camera, space_.style, space_.tools.shown.scene);
    glFlush();  // so that the balls are drawn while the panels are laid out
    display_.gui.isLight = space_.style.light;
    display_.gui.draw([&] {
      if (space_.capture.wantsRoster) beginRoster();
      marks_.draw(Canvas(space_.camera), space_.stage());
      if (space_.mode != Mode::editor) return drawLesson(space_);
      screen_.draw({space_, renderer_.legend(), pacer_.framesPerSecond()});
    });
    if (std::exchange(space_.capture.wantsRoster, false)) space_.attempt([&] { saveRoster(space_.camera); });
    takePictures(space_, display_.gui, isLast);
    window_.setTitle(titleOf(space_));
    const double renderSeconds = display_.presenter.renderSeconds();
    display_.present();
    pacer_.noteDrawn(followSeconds + drawing.seconds(), renderSeconds);
  }
}

void Application::followInput() {
  const Playback& playback = space_.playback;
  const bool hasReloaded = followFiles();
  const bool isBusy = controls_.handleInput() || hasReloaded ||
                      (!playback.paused && space_.dialog == Dialog::none) || playback.isSeeking() ||
                      space_.isRehearsing;
  quietFrames_ = isBusy ? 0 : quietFrames_ + 1;
}

void Application::rest() {
  // A film, and a run that is to end by itself, go on unseen.
  if (window_.options().frames || space_.capture.film || !window_.events.empty() || !space_.pending.empty())
    return;
  const bool isStill = quietFrames_ > 8 && !controls_.isButtonDown();
  const auto isUnseen = [&] { return !session().runner.length().ends() && window_.isHidden(); };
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
    const bool hadWork = session().document.hasUnsavedWork();
    openScene(space_, std::string(session().document.source->origin));
    if (hadWork)
      space_.note("The file has changed, and is opened again. Ctrl+Z brings back your changes", 20);
  });
  return true;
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

void Application::followSimulation(double elapsed) {
  space_.followDocument();  // a timeline may have resized the world
  space_.attempt([&] { sound_.play(space_, elapsed); });
  Toolbox& tools = space_.tools;

  space_.attempt([&] {
    tools.refresh();
    operator_.aim(space_.camera, space_.playback);
    if (tools.inspected && tools.following)
      space_.camera.lookAt(tools.inspected->position -
                           glm::dvec2(tools.inspected->velocity) * space_.playback.lag());
    space_.session.runner.notePerformedView(operator_.viewThrough(space_.camera, session().scene().view),
                                            space_.playback.shownTime());
    LiveEvents& events = session().runner.events();
    const Scene& shown = tools.shown.scene;
    events.showSources(shown.optics.sources);
    if (!events.layers().empty() && shown.optics.materials == session().scene().optics.materials)
      events.update(shown.apparatus.components, session().simulation().time());
  });
  for (const Warning& warning : session().simulation().takeNewWarnings()) {
    space_.note(fmt::format("Warning: {}", warning.message), 20, true);
    tell("balls: warning: {}\n", warning.message);
  }
  space_.attempt([&] {
    space_.recorder.record(ballsAmong(tools.selection));
    marks_.read(space_.stage());
  });
}

}  // namespace balls
