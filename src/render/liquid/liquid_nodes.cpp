#include "render/liquid/liquid_nodes.hpp"

#include "engine/bodies/mechanism.hpp"
#include "engine/colliders/components.hpp"
#include "engine/liquid/liquids.hpp"
#include "engine/matter/material_table.hpp"
#include "engine/stepping/kernel_features.hpp"
#include "engine/storage/ball_kernel.hpp"

namespace balls {
namespace {

// In metres. Half a spacing shows a drop, and 5 pixels a corner. The other bounds limit the work.
double pitchFor(const FrameState& frame, const Camera& camera, bool isLive) {
  constexpr double mostNodes = 1e6;
  const double spacing = liquidSpacing(frame), pixel = 1 / camera.pixelsPerMetre();
  const double finest = std::max(isLive && !frame.device().info().isGpu ? 2.5 : 1.4,
                                 std::sqrt(1.0 * camera.pixels().x * camera.pixels().y / mostNodes));
  return std::max({std::min(spacing / 2, 5 * pixel), finest * pixel, spacing / 16});
}

// In m/s: that of a fall through an eighth of the world. With no gravity, it goes by the fastest flow.
double foamingSpeed(const FrameState& frame) {
  const Settings& world = frame.settings();
  const double fall =
      std::sqrt(glm::length(world.gravityVector()) * std::min(world.size.x, world.size.y) / 4);
  return std::max(fall, frame.liquids().soundSpeed() / 30);
}

template <typename... Arguments>
void spread(const FrameState& frame, const char* kernel, const Arguments&... arguments) {
  Device& device = frame.device();
  const Launch launch = device.tuning().groupSize == 1 ? Launch{1, 1} : device.spread(frame.count());
  Kernel(device, "render/liquid_spread.cl", kernel)
      .run(launch, frame.nextStep(), frame.store().buffers().arguments(), arguments...);
}

}  // namespace

double liquidSpacing(const FrameState& frame) {
  return LIQUID_SPACING * frame.materials().attraction().liquid.radius;
}

bool LiquidNodes::fill(const FrameState& frame, const Camera& camera, double lag,
                       const Buffer<std::uint32_t>& tints) {
  // In spacings and in pitches. With less the particles would show as bumps, or the nodes as steps.
  constexpr double reachInSpacings = 2.4, leastReach = 2.5;
  constexpr double lightCells = 48;  // along the side of a square as large as the world
  const glm::dvec2 world = frame.settings().size;
  const double pitch = std::min(pitchFor(frame, camera, isLive_), std::min(world.x, world.y));
  const double reach = std::max(reachInSpacings * liquidSpacing(frame) / pitch, leastReach);
  // The nodes keep their places in the world while the camera pans.
  const glm::dvec2 low = glm::max(glm::floor(camera.seen().low / pitch - reach), 0.0);
  const glm::dvec2 high = glm::min(camera.seen().high / pitch + reach, world / pitch);
  if (high.x <= low.x || high.y <= low.y) return false;
  const glm::ivec2 tiles(glm::ceil((high - low) / double{TILE_NODES}));
  const glm::ivec2 light(glm::clamp(world * (lightCells / std::sqrt(world.x * world.y)), 2.0, 1024.0));
  firstNode_ = (low + 0.5) * pitch;
  view_ = {.origin = frame.ticks().fromMetres(glm::min(firstNode_, 0.999999 * world)),
           .tiles = {tiles.x, tiles.y},
           .low = toFloat2(-low - 0.5),
           .size = toFloat2(world / pitch),
           .lightSize = {light.x, light.y},
           .pitch = static_cast<float>(pitch),
           .reach = static_cast<float>(reach),
           .lag = static_cast<float>(lag),
           .slowness = static_cast<float>(1 / std::max(foamingSpeed(frame), 1e-30)),
           .tinted = tints.count()};

  Device& device = frame.device();
  if (tileCount() > reached_.size()) {
    reached_ = {device, tileCount() + tileCount() / 8};
    nodes_ = {device, reached_.size() * TILE_NODES * TILE_NODES};
  }
  reached_.clear();
  spread(frame, "markReachedTiles", arguments());
  Kernel(device, "render/liquid_shores.cl", "findNodeShores",
         KernelFeatures{.components = frame.components().preamble()}.preamble())
      .run(strips(device), frame.nextStep(), arguments(), frame.materials().arguments(),
           frame.components().arguments(frame.mechanism().movers()));
  spread(frame, "spreadBalls", arguments(), tints);
  return true;
}

void LiquidNodes::addDetail(const FrameState& frame) const {
  spread(frame, "spreadDetail", arguments());
}

}  // namespace balls
