#pragma once

#include "app/display/presenter.hpp"
#include "app/gui/gui.hpp"
#include "core/stopwatch.hpp"
#include "core/waiting.hpp"

namespace balls {

/// The window with its panels and its presenter. It comes up before there is a device or a scene, and it is
/// the main thread's attendant (core/waiting.hpp): while long work holds up the main loop, it shows the last
/// frame again, under a card that says what is being done and can cancel it. The work may be anywhere, even
/// in the middle of a frame, so nothing of the scene or the panels is touched meanwhile.
class Display {
 public:
  explicit Display(const WindowOptions& options);
  ~Display();

  /// Hands a frame of the main loop to the presenter.
  void present();

  Window window;
  Gui cardGui{window};  ///< apart from the panels', which may be in the middle of a frame
  Gui gui{window};
  Presenter presenter{window.handle()};
  std::function<bool()> mayCancel;

 private:
  bool attend(std::string_view doing);

  /// Takes a press of Esc or of the card's button out of the input.
  bool takeCancel();
  void drawCard(std::string_view doing, double seconds);
  void noteFrame();

  Attendant attendant_ = [this](std::string_view doing) { return attend(doing); };
  FrameCopy unfinished_;                   // the frame that the work has begun
  std::optional<std::size_t> typedAhead_;  // the events from before Cancel was offered
  Stopwatch sinceFrame_;
  std::optional<Stopwatch> waiting_;

  bool isVisible_ = false;
  Region cancelButton_ = Region::none();  // in pixels
};

}  // namespace balls
