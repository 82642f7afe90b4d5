#pragma once

#include "engine/archive.hpp"

namespace balls {

struct System;

/// Decides when the balls of a pile may sleep. How they do so is in kernels/sleep.
class Sleep {
 public:
  /// Has the device build it now, if it is likely to be needed.
  static void buildKernel(const System& system);
  /// At the end of an epoch. Now and then it looks for balls that are at rest.
  void look(System& system);
  /// For any change that a sleeper would not feel through its contacts.
  void wakeAll(System& system);
  /// Of the balls that slept at the last look.
  [[nodiscard]] std::uint32_t count() const { return count_; }

  void transfer(const Archive& archive);

 private:
  double lastLook_ = 0;  // s
  std::uint32_t count_ = 0;
};

/// In m/s: a sleeper that would move faster wakes.
double wakingSpeed(const System& system);

}  // namespace balls
