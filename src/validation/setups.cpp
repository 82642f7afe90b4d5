#include "validation/setups.hpp"

#include "io/scene_file.hpp"
#include "setup/scaling.hpp"

namespace balls {

Scene hardDiscGas(std::uint64_t count, double packing) {
  return scaled(loadScene("gas"), {.count = count, .packing = packing});
}

Scene deepPile(std::uint64_t width, std::uint64_t depth) {
  Scene scene;
  scene.name = "deep pile";
  scene.settings.size = glm::dvec2(width, depth) * glm::dvec2(1, 2);
  scene.settings.gravity = 9.81;
  scene.settings.restitution = 0.5;
  Group& grains = scene.groups.emplace_back();
  grains.count = width * depth;
  grains.radius = {0.42, 0.588};  // unequal, so that they do not form a crystal
  grains.region = Region{{0, 0}, scene.settings.size * glm::dvec2(1, 0.75)};
  grains.layout = Layout::lattice;
  grains.speed = 0.5;
  return scene;
}

}  // namespace balls
