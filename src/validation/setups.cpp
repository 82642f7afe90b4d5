#include "validation/setups.hpp"

#include <cmath>

#include "io/scene_file.hpp"
#include "setup/scaling.hpp"

namespace balls {

Scene hardDiscGas(std::uint64_t count, double packing) {
  return scaled(loadScene("gas"), {.count = count, .packing = packing});
}

Scene lennardJonesFluid(std::uint64_t count, double density) {
  Scene scene = hardDiscGas(count, density * discArea(0.5));
  scene.name = "Lennard-Jones fluid";
  scene.settings.thermostat = {.temperature = 1, .rate = 2};
  scene.pairs.push_back({.groups = {"all", "all"}, .lennardJones = LennardJones()});
  return scene;
}

Scene gasWithLargeBalls(std::uint64_t count, std::uint64_t large) {
  Scene scene = hardDiscGas(count, 0.3);
  scene.name = fmt::format("gas with {} large balls", large);
  scene.settings.size =
      glm::dvec2(std::sqrt(scene.settings.area() + static_cast<double>(large) * discArea(50)));
  scene.groups.push_back({.count = large, .sizes = {{50, 50}, 1e4}, .temperature = 1});
  return scene;
}

Scene gasWithPegs(std::uint64_t count, unsigned pegs) {
  Scene scene = hardDiscGas(count, 0.3);
  scene.name = fmt::format("walled gas with {} pegs", pegs * pegs);
  scene.settings.boundary = Boundary::walls;
  if (pegs == 0) return scene;
  const glm::dvec2 spacing = scene.settings.size / static_cast<double>(pegs);
  scene.apparatus.components.push_back(
      {.position = spacing / 2.0, .shape = Circle{1}, .copies = {{pegs, pegs}, spacing}});
  return scene;
}

Scene deepPile(std::uint64_t width, std::uint64_t depth) {
  const glm::dvec2 size(width, 2 * depth);
  return {.name = "deep pile",
          .settings = {.size = size, .gravity = 9.81, .restitution = 0.5},
          .groups = {{.count = width * depth,
                      .region = Region{{0, 0}, size * glm::dvec2(1, 0.75)},
                      .layout = Layout::lattice,
                      .sizes = {{0.42, 0.588}},  // unequal, so that they do not form a crystal
                      .speed = 0.5}}};
}

Scene pileWithBoxes(std::uint64_t width, std::uint64_t depth) {
  Scene scene = deepPile(width, depth);
  const glm::dvec2 size = scene.groups.front().region->size();
  for (const glm::dvec2 offset : Copies{{10, 10}, size / 10.0}.offsets())
    scene.apparatus.components.push_back(
        {.position = size / 20.0 + offset, .shape = Rectangle{{3, 3}}, .motion = Body()});
  return scene;
}

Scene pyramidOfBoxes(int layers) {
  Scene scene{
      .settings = {.size = {layers + 10, layers + 5}, .gravity = 9.81, .restitution = 0, .friction = 0.6}};
  for (int layer = 0; layer < layers; ++layer) {
    for (int k = 0; k < layers - layer; ++k)
      scene.apparatus.components.push_back(
          {.position = {5.5 + k + 0.5 * layer, 0.5 + layer}, .shape = Rectangle{{1, 1}}, .motion = Body{1}});
  }
  return scene;
}

}  // namespace balls
