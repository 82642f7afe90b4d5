#pragma once

#include "sound/resonators.hpp"

namespace balls {

/// The computer's sound output, through SDL.
class Speaker {
 public:
  /// Throws Error if there is none.
  Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  /// For a frame of so many seconds: a little more or less than that, so as to keep just enough in hand.
  [[nodiscard]] std::size_t samplesFor(double seconds) const;
  void play(const Samples& samples) const;

 private:
  [[nodiscard]] double queued() const;

  std::uint32_t device_ = 0;
};

}  // namespace balls
