#include "setup/ids/racers.hpp"

namespace balls {

void takeRacersFromGroups(Scene& scene, std::span<const std::uint32_t> firstIds) {
  for (std::size_t index = 0; index < scene.groups.size(); ++index) {
    Group& group = scene.groups[index];
    const std::vector<std::string> names = std::exchange(group.names, {}),
                                   pictures = std::exchange(group.pictures, {});
    for (std::uint32_t k = 0; k < group.count && k < std::max(names.size(), pictures.size()); ++k) {
      Racer racer = racerOf(scene.racers, group.listed.empty() ? firstIds[index] + k : group.listed[k].id);
      if (k < names.size()) racer.name = names[k];
      if (k < pictures.size()) racer.picture = pictures[k];
      putRacer(scene.racers, std::move(racer));
    }
  }
}

void renumberRacers(std::vector<Racer>& racers, const std::function<std::uint32_t(std::uint32_t)>& next) {
  for (Racer& racer : std::exchange(racers, {})) {
    racer.ball = next(racer.ball);
    // When a group shrinks, its last ball takes the place of another, which then keeps its own name.
    if (racer.ball != NO_BALL && std::ranges::count(racers, racer.ball, &Racer::ball) == 0)
      racers.push_back(std::move(racer));
  }
}

}  // namespace balls
