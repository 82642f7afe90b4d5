#include "engine/measure/groups.hpp"

#include "model/matter/group_list.hpp"

namespace balls {

std::vector<NamedGroup> namedGroups(const System& system) {
  const Matter& matter = system.stepper.kinds.matter;
  std::vector<NamedGroup> groups;
  for (const std::string& name : groupNames(matter, system.emitters.list()))
    groups.push_back({name, groupsNamed(matter, system.emitters.list(), name)});
  return groups;
}

std::vector<NamedGroup> unnamedGroups(const System& system) {
  const Matter& matter = system.stepper.kinds.matter;
  const std::vector<Emitter>& emitters = system.emitters.list();
  const GroupList list(matter, emitters);
  std::vector<NamedGroup> groups;
  for (std::size_t index = 0; index < list.names().size(); ++index) {
    const std::uint16_t own = list.groupAt(index);
    if ((own < FIRST_EMITTER_GROUP ? matter.groups[own].name : emitters[own - FIRST_EMITTER_GROUP].name)
            .empty())
      groups.push_back({list.names()[index], {own}});
  }
  return groups;
}

std::vector<GroupReading> readGroups(const System& system, std::span<const NamedGroup> groups) {
  if (groups.empty()) return {};
  std::vector<std::pair<std::size_t, std::uint32_t>> parts;  // a name's place, and one of its members
  for (std::size_t index = 0; index < groups.size(); ++index) {
    for (const std::uint16_t member : groups[index].members) parts.emplace_back(index, member);
  }
  Device& device = *system.device;
  const Launch launch{std::clamp<std::size_t>(system.state.count() / 1024, 1, 256),
                      device.tuning().groupSize};
  const Buffer<layout::GroupSums> results(device, parts.size() * launch.groups);
  Kernel sum(device, "measure/matter.cl", "sumGroup");
  for (std::size_t k = 0; k < parts.size(); ++k)
    sum.run(launch, system.nextStep(), system.state.buffers().arguments(), parts[k].second,
            static_cast<std::uint32_t>(k * launch.groups), results);

  std::vector<GroupReading> readings(groups.size());
  std::vector<double> masses(groups.size()), travelling(groups.size());
  for (std::size_t k = 0; const layout::GroupSums& part : results.read(results.size())) {
    const std::size_t index = parts[k++ / launch.groups].first;
    GroupReading& own = readings[index];
    own.balls += part.count;
    own.kineticEnergy += double{part.kinetic} + part.rotational;
    own.centre += glm::dvec2(part.moment.x, part.moment.y);
    own.momentum += glm::dvec2(part.momentum.x, part.momentum.y);
    masses[index] += part.mass;
    travelling[index] += part.kinetic;
  }
  for (std::size_t index = 0; index < groups.size(); ++index) {
    GroupReading& own = readings[index];
    own.name = groups[index].name;
    if (own.balls > 0) own.centre /= masses[index];
    const double drifting = glm::dot(own.momentum, own.momentum) / (2 * masses[index]);
    if (own.balls > 1)
      own.temperature = std::max(0.0, travelling[index] - drifting) / static_cast<double>(own.balls - 1);
  }
  return readings;
}

}  // namespace balls
