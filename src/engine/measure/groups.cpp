#include "engine/measure/groups.hpp"

#include <bit>

#include "engine/emitters.hpp"
#include "engine/matter/links.hpp"
#include "engine/measure/heat.hpp"
#include "engine/measure/questions.hpp"
#include "layouts/readings.h"
#include "layouts/step.h"
#include "model/matter/group_list.hpp"

namespace balls {
namespace {

struct GroupTotals {
  Heat heat;
  double rotational = 0;
  glm::dvec2 moment{0};
  glm::uvec2 spanned{0};
};

// See layout::GroupQuestion for the cuts.
std::vector<GroupTotals> sumGroups(const FrameState& frame, std::span<const NamedGroup> groups,
                                   std::span<const glm::uvec2> cuts) {
  std::vector<layout::GroupQuestion> questions;
  std::vector<std::size_t> owners;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    for (const std::uint16_t member : groups[index].members)
      questions.push_back({{cuts[index].x, cuts[index].y}, member});
    owners.resize(questions.size(), index);
  }
  Device& device = frame.device();
  const Launch launch{std::clamp<std::size_t>(frame.count() / 1024, 1, 256), device.tuning().groupSize};
  const auto nodes = frame.links().boundArguments(frame.store(), frame.nextStep());
  const auto sum = [&](const auto&... batch) {
    Kernel(device, "measure/matter.cl", "sumGroups")
        .run(launch, frame.nextStep(), frame.store().buffers().arguments(), nodes, batch...);
  };
  std::vector<GroupTotals> totals(groups.size());
  askInBatches<layout::GroupSums>(device, questions, launch.groups, sum,
                                  [&](std::size_t asked, const layout::GroupSums& part) {
                                    GroupTotals& own = totals[owners[asked]];
                                    own.heat.add(part);
                                    own.rotational += part.rotational;
                                    own.moment += toDvec2(part.moment);
                                    own.spanned |= glm::uvec2(part.spanned.x, part.spanned.y);
                                  });
  return totals;
}

// In ticks from the edge: where to cut a periodic axis open so that a group stays in one piece. Of equal
// gaps, one at the edge is taken.
std::uint32_t cutInWidestGap(std::uint32_t spanned) {
  const auto gapAt = [&](int cut) {
    const std::uint32_t from = std::rotr(spanned, cut);
    return std::countr_zero(from) + std::countl_zero(from);
  };
  int best = 0;
  for (int cut = 1; cut < 32; ++cut) best = gapAt(cut) > gapAt(best) ? cut : best;
  return static_cast<std::uint32_t>(best) << 27;
}

}  // namespace

std::vector<NamedGroup> namedGroups(const FrameState& frame) {
  const Matter& matter = frame.matter();
  std::vector<NamedGroup> groups;
  for (const std::string& name : groupNames(matter, frame.emitters().list()))
    groups.push_back({name, groupsNamed(matter, frame.emitters().list(), name)});
  return groups;
}

std::vector<NamedGroup> unnamedGroups(const FrameState& frame) {
  const Matter& matter = frame.matter();
  const std::vector<Emitter>& emitters = frame.emitters().list();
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

std::vector<GroupReading> readGroups(const FrameState& frame, std::span<const NamedGroup> groups) {
  if (groups.empty()) return {};
  std::vector<glm::uvec2> cuts(groups.size(), glm::uvec2(0));
  std::vector<GroupTotals> totals = sumGroups(frame, groups, cuts);
  for (std::size_t index = 0; index < groups.size(); ++index) {
    for (int axis = 0; axis < 2; ++axis)
      cuts[index][axis] = frame.settings().isPeriodic(axis) ? cutInWidestGap(totals[index].spanned[axis]) : 0;
  }
  if (std::ranges::count(cuts, glm::uvec2(0)) < std::ssize(cuts)) totals = sumGroups(frame, groups, cuts);

  std::vector<GroupReading> readings;
  for (const GroupTotals& own : totals) {
    const glm::dvec2 cut = glm::dvec2(cuts[readings.size()]) * 0x1p-32 * frame.settings().size;
    readings.push_back(
        {groups[readings.size()].name, static_cast<std::uint64_t>(own.heat.balls),
         own.heat.kinetic + own.rotational, own.heat.temperature(),
         own.heat.balls > 0 ? frame.settings().wrapped(cut + own.moment / own.heat.mass) : glm::dvec2(0),
         own.heat.momentum});
  }
  return readings;
}

}  // namespace balls
