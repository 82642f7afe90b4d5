#pragma once

#include <map>

#include "model/ball.hpp"
#include "model/field.hpp"

namespace balls {

/// A vector of size 0 has no direction. These are the angles that such vectors were last given, by their
/// keys, so that a speed and an angle can be typed in either order.
class Headings {
 public:
  /// In degrees.
  [[nodiscard]] double of(const std::string& key, glm::dvec2 vector) const {
    return vector == glm::dvec2(0) && angles_.contains(key) ? angles_.at(key) : directionOf(vector + 0.0);
  }
  void note(const std::string& key, double angle) { angles_[key] = angle; }

 private:
  std::map<std::string, double> angles_;
};

/// One ball, as a table of fields.
struct BallValues {
  BallValues(const Ball& ball, const Headings& headings);

  Fields fields();

  glm::dvec2 position, velocity;
  double mass, radius, spin, speed, direction, charge;
  std::uint32_t colour;
};

/// Sets one of those fields, or throws Error.
void setBallValue(Ball& ball, std::string_view key, const std::string& text, Headings& headings);

}  // namespace balls
