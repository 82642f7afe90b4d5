#include "engine/matter/upkeep.hpp"
#include "engine/stepping/forces.hpp"
#include "engine/storage/ball_kernel.hpp"
#include "engine/system.hpp"
#include "model/matter/pair_checks.hpp"

namespace balls {
namespace {

constexpr const char* upkeep = "edits/matter.cl";

std::size_t censusSize(const FrameState& frame, const Matter& matter) {
  return matter.groups.size() + 1 + frame.emitters().list().size();
}

// Returns whether the partition must be made anew.
bool adoptCensus(System& system, std::vector<float> census) {
  State& state = system.state;
  MaterialTable& materials = system.model.materials;
  if (!census.empty() || !materials.empty())
    materials.resolve(system.model.settings, {state.components.list(), state.emitters.list()},
                      std::move(census), system.model.trend.swelling);
  return state.broadphase.setAttraction(state.balls, materials.attraction());
}

// `needsMarks` says that the balls need their array even if they are all of one material.
void assignMaterials(System& system, bool needsMarks, bool hasForces) {
  const MaterialTable& materials = system.model.materials;
  const bool hasLiquid = materials.attraction().liquid.radius > 0;
  system.state.balls.setMatter(materials.count() > 1 || needsMarks || hasLiquid, hasForces, hasLiquid);
  if (system.state.balls.features().hasMaterials)
    runOnBalls(system, upkeep, "assignMaterials", static_cast<std::uint32_t>(materials.matter.groups.size()),
               static_cast<std::uint32_t>(materials.census().size()), materials.materialOfGroup(),
               materials.table());
}

}  // namespace

std::vector<float> takeCensus(const FrameState& frame, const Matter& matter) {
  const std::vector<Emitter>& emitters = frame.emitters().list();
  const auto isPlain = [](const auto& own) { return own.material.empty(); };
  const auto sticks = [](const Component& own) { return own.material().staticFriction.has_value(); };
  if (matter.pairs.empty() && frame.trend().swelling.empty() && !frame.settings().staticFriction &&
      std::ranges::none_of(frame.components().list(), sticks) &&
      std::ranges::all_of(matter.groups, isPlain) && std::ranges::all_of(emitters, isPlain))
    return {};
  const Buffer<float> largest(frame.device(), censusSize(frame, matter));
  runOnBalls(frame, upkeep, "takeCensus", static_cast<std::uint32_t>(matter.groups.size()), largest.count(),
             largest);
  std::vector<float> census = largest.read();
  for (std::size_t index = 0; index < emitters.size(); ++index) {
    const std::size_t group = groupOfEmitter(matter, emitters, index, frame.laterGroup());
    float& own = census[group >= FIRST_EMITTER_GROUP ? matter.groups.size() + 1 + index
                                                     : std::min(group, matter.groups.size())];
    own = std::max(own, static_cast<float>(emitters[index].sizes.radius.high));
  }
  return census;
}

void settleMaterials(System& system) {
  if (system.state.balls.features().hasForces) runOnBalls(system, upkeep, "forgetForces");
  const bool needsPartition = adoptCensus(system, takeCensus(system, system.model.materials.matter));
  system.state.mechanism.assemble(system);
  markBalls(system);
  if (needsPartition) system.partition();
  system.state.liquids.survey(system);
}

void markBalls(System& system) {
  State& state = system.state;
  const Links& links = state.links;
  state.farForces.assemble(system);
  state.mechanism.chooseTurn(system);
  if (state.farForces.fields.propels()) state.balls.addHeadings();
  assignMaterials(system, links.hasPins() || !state.mechanism.empty(), needsForces(system));
  state.mechanism.findBalls(state.balls, system.nextStep());
  if (!links.hasPins()) return;
  links.findNodes(state.balls, system.nextStep());
  runOnBalls(system, upkeep, "markPins", links.constraints(), links.constraints().count(), links.nodes(),
             links.nodeIds());
}

void requireFitting(const FrameState& frame, const Matter& matter) {
  if (const std::vector<float> census = takeCensus(frame, matter); !census.empty())
    validateMatter(frame.settings(), matter, {frame.components().list(), frame.emitters().list()}, census);
}

void regroupEmitted(System& system, std::span<const Emitter> remaining) {
  std::vector<std::uint16_t> groups;
  std::size_t next = 0;
  for (const Emitter& old : system.state.emitters.list()) {
    const bool stays = next < remaining.size() && remaining[next] == old;
    groups.push_back(stays ? groupIndex(FIRST_EMITTER_GROUP + next++) : system.model.laterGroup);
  }
  runOnBalls(system, upkeep, "regroupEmitted", Buffer(*system.device, groups),
             static_cast<std::uint32_t>(groups.size()));
}

// The names here are part of the snapshot format.
void transferMatter(System& system, const Archive& archive) {
  system.state.links.transfer(archive);
  std::vector<float> census = archive.isRestoring() ? std::vector<float>() : system.model.materials.census();
  if (archive.has("largest_radii") || !census.empty()) archive.rows<float>("largest_radii", census);
  if (!archive.isRestoring()) return;
  Archive::require(census.empty() || census.size() == censusSize(system, system.model.materials.matter),
                   "largest_radii");
  adoptCensus(system, std::move(census));
  // The lists of neighbours, which come next, tell particles of liquid from other balls.
  if (system.model.materials.attraction().liquid.radius > 0) assignMaterials(system, true, true);
}

}  // namespace balls
