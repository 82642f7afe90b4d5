// The order in which balls reach a finish. Keeping it changes no bit of the motion.
#pragma once

#include <span>

#include "engine/archive.hpp"
#include "engine/frame_state.hpp"
#include "model/component.hpp"

namespace balls {

class Simulation;

struct Finisher {
  std::uint32_t id = 0;
  double time = 0;  ///< s: of the hit or the pass itself, and not of the end of its step
};

/// The first balls to hit or pass any component of that name, each once, while rankAt() has named it.
std::span<const Finisher> finishersAt(const FrameState& frame, std::string_view finish);
/// From now on, keeps the finishers of the components of these names, and of no others.
void rankAt(Simulation& simulation, const std::vector<std::string>& finishes);

class Rankings {
 public:
  static constexpr std::size_t maxFinishers = 100;

  /// A finish that has only been renamed keeps its finishers.
  void follow(const std::vector<std::string>& finishes, std::span<const Component> components);
  /// The components that are the finish of a ranking which is not yet full.
  [[nodiscard]] std::vector<std::size_t> openAmong(std::span<const Component> components) const;
  /// In order of time.
  void note(const Component& reached, Finisher ball);
  [[nodiscard]] std::span<const Finisher> at(std::string_view finish) const;

  void transfer(const Archive& archive);

 private:
  struct Ranking {
    std::string finish;
    std::vector<Finisher> finishers{};
  };

  std::vector<Ranking> rankings_;
};

}  // namespace balls
