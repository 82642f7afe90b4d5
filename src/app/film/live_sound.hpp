#pragma once

#include "app/film/speaker.hpp"
#include "app/workspace.hpp"
#include "sound/soundtrack.hpp"

namespace balls {

/// Plays what happens in the window, and gives it to a video that is being made, while the scene has its
/// sound on.
class LiveSound {
 public:
  /// Before and after the steps of a frame.
  void listen(Workspace& space);
  void play(Workspace& space, double elapsed);

 private:
  std::optional<Speaker> speaker_;
  bool hasTried_ = false;  // to open one
  std::optional<Soundtrack> soundtrack_;
  std::uint64_t documents_ = 0;
  double from_ = 0;
};

}  // namespace balls
