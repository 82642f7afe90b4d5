#include "engine/matter/upkeep.hpp"

namespace balls {
namespace {

constexpr const char* upkeep = "edits/matter.cl";

std::size_t censusSize(const System& system, const Matter& matter) {
  return matter.groups.size() + 1 + system.emitters.list().size();
}

// Returns whether the partition must be made anew.
bool adoptCensus(System& system, std::vector<float> census) {
  Kinds& kinds = system.stepper.kinds;
  if (!census.empty() || !kinds.empty())
    kinds.resolve(system.settings, {system.components().list(), system.emitters.list()}, std::move(census));
  const AttractionSummary& attraction = kinds.attraction();
  const Links& links = system.stepper.links;
  system.state.setMatter(kinds.count() > 1 || links.hasPins(),
                         attraction.reach > 0 || attraction.surfaceReach > 0 || !links.empty());
  if (system.state.features().ofKinds)
    system.run(upkeep, "assignKinds", static_cast<std::uint32_t>(kinds.matter.groups.size()),
               static_cast<std::uint32_t>(kinds.census().size()), kinds.kindOfGroup());
  if (links.hasPins()) {
    links.findKnots(system.state, system.nextStep());
    system.run(upkeep, "markPins", links.bonds(), static_cast<std::uint32_t>(links.bonds().size()),
               links.knots(), links.knotIds());
  }
  return system.stepper.broadphase().setAttraction(system.state, attraction.reach, attraction.hasHardPairs);
}

}  // namespace

std::vector<float> takeCensus(const System& system, const Matter& matter) {
  const std::vector<Emitter>& emitters = system.emitters.list();
  const auto isPlain = [](const auto& own) { return own.substance.empty(); };
  if (matter.pairs.empty() && std::ranges::all_of(matter.groups, isPlain) &&
      std::ranges::all_of(emitters, isPlain))
    return {};
  const Buffer<float> largest(*system.device, censusSize(system, matter));
  system.run(upkeep, "takeCensus", static_cast<std::uint32_t>(matter.groups.size()),
             static_cast<std::uint32_t>(largest.size()), largest);
  std::vector<float> census = largest.read(largest.size());
  for (std::size_t index = 0; index < emitters.size(); ++index) {
    const std::size_t group = groupOfEmitter(matter, emitters, index, system.laterGroup);
    float& own = census[group >= FIRST_EMITTER_GROUP ? matter.groups.size() + 1 + index
                                                     : std::min(group, matter.groups.size())];
    own = std::max(own, static_cast<float>(emitters[index].sizes.radius.high));
  }
  return census;
}

void settleKinds(System& system) {
  if (system.state.features().pulled) system.run(upkeep, "forgetPulls");
  if (adoptCensus(system, takeCensus(system, system.stepper.kinds.matter))) system.partition();
}

void requireFitting(const System& system, const Matter& matter) {
  if (const std::vector<float> census = takeCensus(system, matter); !census.empty())
    requireSoundMatter(system.settings, matter, {system.components().list(), system.emitters.list()}, census);
}

void regroupEmitted(System& system, std::span<const Emitter> remaining) {
  std::vector<std::uint16_t> groups;
  std::size_t next = 0;
  for (const Emitter& old : system.emitters.list()) {
    const bool stays = next < remaining.size() && remaining[next] == old;
    groups.push_back(stays ? groupIndex(FIRST_EMITTER_GROUP + next++) : system.laterGroup);
  }
  system.run(upkeep, "regroupEmitted", Buffer(*system.device, groups),
             static_cast<std::uint32_t>(groups.size()));
}

// The names here are part of the snapshot format.
void transferMatter(System& system, const Archive& archive) {
  system.stepper.links.transfer(archive);
  std::vector<float> census = archive.isRestoring() ? std::vector<float>() : system.stepper.kinds.census();
  if (archive.has("largest_radii") || !census.empty()) archive.rows<float>("largest_radii", census);
  if (!archive.isRestoring()) return;
  Archive::require(census.empty() || census.size() == censusSize(system, system.stepper.kinds.matter),
                   "largest_radii");
  adoptCensus(system, std::move(census));
}

}  // namespace balls
