// Arithmetic as it is typed into a field, such as 7*cos(30). Angles are in degrees.
#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string_view>

namespace balls {

/// Of a number, or of a sum with + - * / ^, brackets, pi, and functions such as sin and sqrt. None for
/// other text.
std::optional<double> valueOfSum(std::string_view text);

/// Likewise, but it throws Error for other text, or a value out of range.
double parseSum(std::string_view text, double minimum, double maximum);

/// Exact at the multiples of 90°.
glm::dvec2 unitAtAngle(double degrees);

/// Of a size and an angle, such as "7 at 30". None for other text.
std::optional<glm::dvec2> vectorAtAngle(std::string_view text);

}  // namespace balls
