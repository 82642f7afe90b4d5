#include "app/controls.hpp"

// GLEW must come first.
#include <GLFW/glfw3.h>

#include "app/actions.hpp"
#include "app/documents.hpp"
#include "app/lesson/lesson_screen.hpp"
#include "editor/draft/picking.hpp"
#include "engine/size_statistics.hpp"

namespace balls {
namespace {

// GLFW's code for the letter that a key types, or for a named key. In a script other than Latin, a letter is
// the one at the key's place on a US keyboard.
int meaningOf(const InputEvent& event) {
  constexpr char32_t firstNonLatin = 0x370;
  if (event.code == GLFW_KEY_KP_ENTER) return GLFW_KEY_ENTER;
  if (event.code == GLFW_KEY_BACKSPACE) return GLFW_KEY_DELETE;
  if (event.character == 0)
    return event.control || event.code >= GLFW_KEY_ESCAPE ? event.code : GLFW_KEY_UNKNOWN;
  if (event.character < 128) return std::toupper(static_cast<int>(event.character));
  return event.character >= firstNonLatin ? event.code : GLFW_KEY_UNKNOWN;
}

const Action* actionFor(const InputEvent& event) {
  const int key = meaningOf(event);
  const Action* found = nullptr;
  for (const Action& action : actionTable()) {
    if (event.character > 0 && event.character < 128 &&
        action.characters.find(static_cast<char>(key)) != std::string_view::npos)
      return &action;
    const bool needsShift = action.label.find("Shift+") != std::string_view::npos;
    const bool repeats = key == GLFW_KEY_LEFT || key == GLFW_KEY_RIGHT;
    if (action.key != key || event.control != action.label.starts_with("Ctrl+") ||
        (event.repeated && !repeats))
      continue;
    if (needsShift ? event.shift : found == nullptr) found = &action;
  }
  return found;
}

const Tool* toolFor(const InputEvent& event) {
  if (event.control) return nullptr;
  // Where the digits need Shift, their keys do as well without, unless what they type means something else.
  const bool isOnDigit = event.code >= GLFW_KEY_0 && event.code <= GLFW_KEY_9;
  for (const int key : {meaningOf(event), isOnDigit ? event.code : GLFW_KEY_UNKNOWN}) {
    for (const Tool& tool : toolTable()) {
      if (tool.answersTo(key)) return &tool;
    }
  }
  return nullptr;
}

const Tool* shiftedToolFor(const InputEvent& event) {
  const auto found = std::ranges::find_if(
      toolTable(), [&](const Tool& tool) { return tool.needsShift() && tool.key == meaningOf(event); });
  return event.shift && !event.control && found != toolTable().end() ? &*found : nullptr;
}

void answerDialog(Workspace& space, int key) {
  if (key == GLFW_KEY_ESCAPE) return closeDialog(space);
  if (key == GLFW_KEY_P) space.capture.wantsScreenshot = true;
  if (space.dialog != Dialog::unsaved) return;
  if (key == GLFW_KEY_ENTER) saveDocument(space);
  if (key == GLFW_KEY_D) goOnUnsaved(space);
}

// A stopwatch is all that a pupil may touch on the stage.
void clickInLesson(Workspace& space) {
  const Scene& scene = space.session.scene();
  const std::optional<Item> item = itemAt(scene, space.pointer());
  if (!item || item->kind != Item::Kind::instrument) return;
  const Instrument& own = scene.instruments[item->index];
  if (own.kind != Instrument::Kind::stopwatch || !own.start.empty()) return;
  space.tools.choose(toolTable().front().name);
  space.tools.press(space.pointer());
  space.tools.release(space.pointer());
  space.tools.selection.clear();
}

}  // namespace

void Controls::giveToPanels(const InputEvent& event, int frames) {
  gui_->feed(event);
  waitingFrames_ = frames;
}

void Controls::handleLessonKey(const InputEvent& event) {
  Workspace& space = *space_;
  const bool isLocked = space.mode == Mode::lockedLesson;
  const bool leaves = isLocked ? event.code == GLFW_KEY_F2 && event.control && event.shift
                               : event.code == GLFW_KEY_F2 || event.code == GLFW_KEY_ESCAPE;
  if (leaves && !event.repeated) return space.enter(Mode::editor);
  const Action* action = actionFor(event);
  if (action != nullptr && action->label == "R") action = &actionOf("Home");
  if (action != nullptr && (isForPupils(*action) || (!isLocked && action->label == "Ctrl+G")))
    action->perform(space);
}

void Controls::handleKey(const InputEvent& event) {
  Workspace& space = *space_;
  if (event.code == GLFW_KEY_F12) {
    space.capture.wantsRoster = true;
    return;
  }
  const bool closesDialog = space.dialog != Dialog::none && event.code == GLFW_KEY_ESCAPE;
  if (Gui::isTyping() && !closesDialog) return giveToPanels(event, event.character != 0 ? 0 : 3);
  if (space.mode != Mode::editor) return handleLessonKey(event);
  const Tool* shifted = shiftedToolFor(event);
  if (space.dialog != Dialog::none) {
    if (!event.repeated) answerDialog(space, meaningOf(event));
  } else if (const Action* action = shifted != nullptr ? nullptr : actionFor(event)) {
    action->perform(space);
  } else if (const Tool* tool = shifted != nullptr ? shifted : toolFor(event)) {
    space.tools.choose(tool->name);
    if (!space.layout.isShown) space.note(fmt::format("{}: {}", tool->name, tool->hint));
  }
}

bool Controls::isForStage(const InputEvent& event) const {
  return space_->camera.stage().holds(event.pixel) && space_->dialog == Dialog::none && !Gui::hasOpenList();
}

// What is typed after a new text is its words, and no shortcuts.
void Controls::releaseTool() {
  Workspace& space = *space_;
  space.tools.release(space.pointer());
  space.awaitsWords = std::string_view(space.tools.tool().name) == "Text";
  if (space.awaitsWords) waitingFrames_ = 6;
}

void Controls::handleMouse(const InputEvent& event) {
  Workspace& space = *space_;
  const bool isLeft = event.code == GLFW_MOUSE_BUTTON_LEFT;
  const glm::dvec2 moved = event.pixel - std::exchange(space.cursor, event).pixel;
  if (event.kind == Input::motion) {
    gui_->feed(event);
    if (isPanning_) space.camera.pan(moved);
    space.tools.move(space.pointer());
  } else if (event.kind == Input::release) {
    if (isLeft && std::exchange(isOnPanel_, false)) giveToPanels(event, 3);
    if (isLeft && std::exchange(isUsingTool_, false)) releaseTool();
    if (!isLeft) isPanning_ = false;
  } else if (!isForStage(event)) {
    isOnPanel_ |= isLeft && event.kind == Input::press;
    if (isLeft) giveToPanels(event, 1);
  } else if (space.mode != Mode::editor) {
    if (isLeft && event.kind == Input::press) clickInLesson(space);
  } else if (event.kind == Input::wheel) {
    space.camera.zoomAbout(event.pixel, std::pow(1.25, event.wheel),
                           2.0 * space.session.simulation().sizes().minRadius);
  } else if (!isLeft) {
    isPanning_ = true;
  } else if (!std::exchange(space.showsHelp, false)) {
    isUsingTool_ = true;
    space.tools.press(space.pointer());
  }
}

bool Controls::handleInput() {
  Workspace& space = *space_;
  std::deque<InputEvent>& events = space.window.events;
  const bool isBusy = waitingFrames_ > 0 || !events.empty() || !space.pending.empty();
  const auto shown = [&] {
    return std::tuple(space.dialog, space.tools.selection, space.layout.isWanted, space.mode);
  };
  const auto attempt = [&](const std::function<void()>& action) {
    const auto before = shown();
    // What a pupil tries is no work to save over the teacher's file.
    const bool staysSaved = space.mode != Mode::editor && !space.session.document.hasUnsavedWork();
    space.attempt(action);
    if (staysSaved) space.session.document.noteSaved();
    space.followDocument();
    // The panels take a few frames to follow.
    if (before != shown())
      waitingFrames_ = std::max(waitingFrames_, std::get<0>(before) == space.dialog ? 2 : 5);
  };
  waitingFrames_ = std::max(0, waitingFrames_ - 1);
  space.awaitsWords &= waitingFrames_ > 0;
  space.followDocument();
  for (const auto& change : std::exchange(space.pending, {})) attempt([&] { change(space); });
  while (!events.empty() && waitingFrames_ == 0 && !space.quits && !space.capture.wantsScreenshot &&
         !space.capture.wantsRoster) {
    const InputEvent event = events.front();
    // A click on the stage first enters what is being typed, while it is still about the same thing.
    if (event.kind == Input::press && Gui::isTyping() && isForStage(event)) {
      giveToPanels({Input::key, GLFW_KEY_ENTER}, 3);
      break;
    }
    events.pop_front();
    attempt([&] {
      if (event.kind == Input::key) return handleKey(event);
      if (event.kind == Input::drop)
        return space.mode == Mode::lockedLesson ? void() : askToOpen(space, event.path);
      if (event.kind == Input::close) return quit(space);
      if (event.kind != Input::exposure) handleMouse(event);
    });
  }
  return isBusy;
}

}  // namespace balls
