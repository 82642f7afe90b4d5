#include "setup/patterns.hpp"

namespace balls {

void layAlong(std::span<Ball> balls, const Points& line) {
  if (balls.empty()) return;
  double length = 0;
  for (std::size_t k = 1; k < line.size(); ++k) length += glm::distance(line[k - 1], line[k]);
  const double pitch = length / static_cast<double>(std::max<std::size_t>(balls.size() - 1, 1));
  const double diameter = 2 * greatestRadius(balls);
  if (balls.size() > 1 && pitch < 0.9999 * diameter)
    throw Error("{} balls {:g} m wide do not fit on a line of {:g} m. At most {} would",
                withCommas(balls.size()), diameter, length, std::floor(length / diameter) + 1);
  std::size_t edge = 0;
  double along = 0;  // from the start of that edge
  for (Ball& ball : balls) {
    for (; edge + 2 < line.size() && along > glm::distance(line[edge], line[edge + 1]); ++edge)
      along -= glm::distance(line[edge], line[edge + 1]);
    const double size = glm::distance(line[edge], line[edge + 1]);
    ball.position = glm::mix(line[edge], line[edge + 1], size > 0 ? std::min(1.0, along / size) : 0);
    along += pitch;
  }
}

// Every other row is shorter by one, so that both sides are alike. The last row lies in the middle.
void layCrystal(std::span<Ball> balls, const Region& region) {
  if (balls.empty()) return;
  const double radius = greatestRadius(balls);
  const Region centres = region.grown(-radius);
  const glm::dvec2 size = glm::max(centres.size(), 0.0);
  const std::size_t count = balls.size();
  std::size_t columns = 1;
  glm::dvec2 pitch(0);
  double spacing = 0;
  for (std::size_t tried = 2; tried <= std::max<std::size_t>(count, 2); ++tried) {
    const std::size_t rows =
        2 * ((count - 1) / (2 * tried - 1)) + ((count - 1) % (2 * tried - 1) < tried ? 1 : 2);
    const glm::dvec2 own = size / glm::dvec2(tried - 1, std::max<std::size_t>(rows - 1, 1));
    const double nearest =
        std::min({own.x, rows > 1 ? std::hypot(own.x / 2, own.y) : never, rows > 2 ? 2 * own.y : never});
    if (own.x < spacing) break;
    if (nearest > spacing) std::tie(columns, pitch, spacing) = std::tie(tried, own, nearest);
  }
  // A COUNT seldom fills whole rows. One that is just too many goes on a little above the region.
  if (count > 1 && spacing < 2 * radius) {
    columns = static_cast<std::size_t>(size.x / (2 * radius)) + 1;
    pitch.x = columns > 1 ? size.x / static_cast<double>(columns - 1) : 0;
    pitch.y = columns > 1 ? std::sqrt(std::max(4 * radius * radius - pitch.x * pitch.x / 4, radius * radius))
                          : 2 * radius;
    const double rows = static_cast<double>(count) / std::max(static_cast<double>(columns) - 0.5, 1.0);
    if ((rows - 4) * pitch.y > size.y)
      throw Error(
          "a crystal of {} balls does not fit in its region. Use fewer, a larger region, or a radius of "
          "{:.3g} or less",
          withCommas(count), 0.99 * spacing / 2);
  }
  for (std::size_t first = 0, row = 0; first < count; ++row) {
    const std::size_t room = std::max<std::size_t>(columns - row % 2, 1),
                      used = std::min(room, count - first);
    const std::size_t skipped = (room - used) / 2;
    for (std::size_t k = 0; k < used; ++k)
      balls[first++].position =
          centres.low +
          pitch * glm::dvec2(static_cast<double>(skipped + k) + 0.5 * static_cast<double>(row % 2), row);
  }
}

}  // namespace balls
