#include "app/workspace.hpp"

#include "app/lesson/lesson_layout.hpp"
#include "core/waiting.hpp"
#include "platform/console.hpp"

namespace balls {

Workspace::Workspace(Window& owner, Device& device, Scene scene, SceneFiles origin, const RunLength& length)
    : window(owner),
      playback(device, std::move(scene), length),
      camera(session.scene().settings.size),
      files(std::move(origin)) {
  playback.paused |= window.options().paused;
  style.light = window.options().light;
  layout.isWanted = window.options().overlay;
  if (!session.document.source->file.empty()) noteRecentFile(session.document.source->file);
  followDocument();
}

void Workspace::attempt(const std::function<void()>& action) {
  const bool wasAttempting = std::exchange(isAttempting_, true);
  try {
    action();
  } catch (const Cancelled&) {
    isAttempting_ = false;
    playback.recover();
    letGo();
    note("Cancelled, and paused");
  } catch (const StoppedError& error) {
    playback.paused = true;
    note(fmt::format("Paused: {}. R resets", error.what()), 60, true);
    tell("balls: paused: {}\n", error.what());
  } catch (const Error& error) {
    note(error.what(), 8, true);
    tell("balls: {}\n", error.what());
  }
  isAttempting_ = wasAttempting;
}

void Workspace::note(std::string text, double seconds, bool isError) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z' && text.find(':') == std::string::npos)
    text[0] -= 'a' - 'A';
  status = {std::move(text), seconds, isError};
}

void Workspace::announce(const std::filesystem::path& saved) {
  std::error_code ignored;
  const std::string whole = absolute(saved, ignored).string();
  note("Saved " + (whole.size() < 60 ? whole : saved.string()), 5);  // a long one would hang over the stage
  tell("Saved {}\n", saved.string());
}

void Workspace::edit(const Command& command) {
  tools.cancel();
  session.apply(BeginUndoStep());
  session.apply(command);
}

void Workspace::send(const Command& command) {
  defer([command](Workspace& space) { space.edit(command); });
}

void Workspace::letGo() {
  tools.cancel();
  tools.inspect({});
}

void Workspace::enter(Mode wanted) {
  if (std::exchange(mode, wanted) == wanted) return;
  tools.cancel();
  tools.selection.clear();
  showsHelp = false;
  status = {};
  camera.fit();
}

void Workspace::followDocument() {
  if (const auto last = std::exchange(document_, session.document.source); last != document_) {
    documents++;
    files.watch = FileWatch(session.opened().files);
    files.savesPresent = false;
    refusal = {};
    headings = {};
    tools.suitScene();
    // A teacher who is editing the file stays in the editor as it is read again.
    const Lesson& lesson = session.scene().lesson;
    if (!last || last->origin != document_->origin || mode != Mode::editor)
      enter(lesson.isLocked ? Mode::lockedLesson : lesson.controls.empty() ? Mode::editor : Mode::lesson);
  }
  if (dialog != Dialog::none) enter(Mode::editor);
  window.magnification = 1;
  if (mode != Mode::editor)
    window.magnification = LessonLayout::magnification(glm::vec2(window.pixels()) / window.uiScale());
  style.uiScale = window.uiScale();
  if (const glm::dvec2 size = session.scene().settings.size; size != camera.world()) camera = Camera(size);
  if (const glm::ivec2 pixels = window.pixels(); pixels.x > 0 && pixels.y > 0) {
    layout.fit(glm::vec2(pixels) / style.uiScale, !session.scene().plots.empty());
    const glm::vec4 covered =
        mode == Mode::editor ? layout.covered() : LessonLayout::covered(!session.scene().plots.empty());
    camera.resize(pixels, covered * style.uiScale);
  }
}

}  // namespace balls
