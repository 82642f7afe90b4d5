#include "setup/listed_images.hpp"

#include <glm/common.hpp>

#include "engine/storage/columns.hpp"

namespace balls {

void carryOnImages(Simulation& simulation, const Scene& scene, std::span<const Ball> balls) {
  const glm::dvec2 size = scene.settings.size;
  const auto hasImages = [&](const Group& group) {
    return !group.images.empty() || std::ranges::any_of(group.listed, [&](const Ball& ball) {
      return ball.position != glm::clamp(ball.position, glm::dvec2(0), size);
    });
  };
  if (scene.settings.boundary == Boundary::walls || std::ranges::none_of(scene.groups, hasImages)) return;
  std::vector<std::pair<std::uint32_t, glm::dvec2>> unwrapped;
  unwrapped.reserve(balls.size());
  for (const Group& group : scene.groups) {
    // They no longer match once a ball has been added or removed.
    const bool isCounted = group.images.size() == group.count;
    for (std::size_t k = 0; k < group.count; ++k) {
      const Ball& ball = balls[unwrapped.size()];
      unwrapped.emplace_back(
          ball.id, ball.position + (isCounted ? glm::dvec2(group.images[k]) * size : glm::dvec2(0)));
    }
  }
  const auto idOf = [](const auto& entry) { return entry.first; };
  if (!std::ranges::is_sorted(unwrapped, {}, idOf)) std::ranges::sort(unwrapped, {}, idOf);
  // A ball on the seam may have been rounded to either side of it.
  std::vector<double> stored(2 * balls.size());
  readPositions(simulation.store(), stored);
  std::vector<glm::ivec2> images(balls.size());
  for (std::size_t k = 0; k < images.size(); ++k) {
    const glm::dvec2 away = unwrapped[k].second - glm::dvec2(stored[2 * k], stored[2 * k + 1]);
    images[k] = glm::clamp(glm::round(away / size), -1e8, 1e8);
  }
  simulation.countImagesFrom(images);
}

}  // namespace balls
