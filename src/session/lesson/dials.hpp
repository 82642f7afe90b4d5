// The keys that a lesson's controls are bound to: those of a Set, a vector's size and angle, and a listed
// ball's.
#pragma once

#include "session/command.hpp"
#include "session/lesson/ball_values.hpp"

namespace balls {

/// What a control's key stands at.
struct DialReading {
  std::string text{};  ///< as TOML. Empty while the scene has no such value
  std::optional<double> number{};
  std::string_view unit{};

  /// Whether that is what a switch or a button would give it.
  [[nodiscard]] bool is(const std::string& value) const;
};

/// The scene is left as it is. A ball's key reads its start.
DialReading readDial(Scene& scene, const std::string& key, const Headings& headings);

/// The id in a key such as "ball 3.speed".
std::optional<std::uint32_t> ballOfDial(const std::string& key);

/// What gives the key this value. For a ball's key the run must be at its start.
Command turnOfDial(const Scene& scene, const std::string& key, const std::string& value, Headings& headings);

/// Throws Error for a control whose key is not in the scene, or would refuse its values.
void requireWorkingControls(const Scene& scene);

}  // namespace balls
