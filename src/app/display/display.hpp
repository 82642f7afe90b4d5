#pragma once

#include "app/display/presenter.hpp"
#include "app/gui/gui.hpp"
#include "core/stopwatch.hpp"

namespace balls {

/// The window with its panels and its presenter. It comes up before there is a device or a scene, and it is
/// the main thread's attendant (core/waiting.hpp): while long work holds up the main loop, it draws frames
/// with a card that says what is being done and can cancel it.
class Display {
 public:
  /// What lies behind that card. None of these may use the device, which is in the middle of the work.
  struct Scenery {
    std::function<void()> handleInput = [] {}, drawStage = [] {}, drawPanels = [] {};
    std::function<bool()> mayCancel = [] { return true; };
  };

  explicit Display(const WindowOptions& options);
  ~Display();

  /// Hands a frame of the main loop to the presenter.
  void present();
  /// After a rest, which is no part of any frame.
  void resume() { sinceFrame_ = {}; }
  /// In s: the longest time between two frames of either kind, since the last call.
  double takeLongestGap() { return std::exchange(longestGap_, 0); }

  Window window;
  Gui gui{window};
  Presenter presenter{window.handle()};
  Scenery scenery;

 private:
  bool attend(std::string_view doing);
  /// Takes a press of Esc or of the card's button out of the input.
  bool takeCancel();
  void drawCard(std::string_view doing, double seconds);
  void noteFrame();

  Stopwatch sinceFrame_;
  std::optional<Stopwatch> waiting_;
  double longestGap_ = 0;
  bool isVisible_ = false;
  Region cancelButton_ = Region::none();  // in pixels
};

}  // namespace balls
