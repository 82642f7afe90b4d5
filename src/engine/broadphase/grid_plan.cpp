#include "engine/broadphase/partition.hpp"

#include <algorithm>
#include <cmath>

namespace balls {
namespace {

// Empty bins and tiles cost time too, so a sparse world gets larger ones.
double minTileArea(const Settings& settings, double count) {
  return settings.area() / (count / 16 + 1024);
}

}  // namespace

glm::uvec2 foldsFor(const Settings& settings, const SizeStatistics& sizes, std::uint32_t count,
                    const DeviceTuning& tuning) {
  constexpr std::uint32_t harmlessCount = 4096;
  constexpr double foldedShare = 128;
  glm::uvec2 folds(0);
  const double filled = count * std::pow(2 * sizes.meanRadius(), 2);
  if (count <= harmlessCount || settings.area() <= tuning.sparsestShare * filled) return folds;
  for (glm::dvec2 size = settings.size; size.x * size.y > foldedShare * filled;) {
    const int axis = size.x >= size.y ? 0 : 1;
    size[axis] /= 2;
    folds[axis] = std::min(folds[axis] + 1, maxFolds);
  }
  return folds;
}

Settings folded(Settings settings, glm::uvec2 folds) {
  settings.boundary =
      boundaryOf(settings.isPeriodic(0) || folds.x > 0, settings.isPeriodic(1) || folds.y > 0);
  settings.size /= glm::dvec2(1U << folds.x, 1U << folds.y);
  return settings;
}

GridPlan planGrid(const Settings& settings, const SizeStatistics& sizes, std::uint32_t count, bool keepsLists,
                  const DeviceTuning& tuning) {
  constexpr double pilePacking = 0.85;
  const double diameter = 2.0 * sizes.levels().front().maxRadius;
  const double share = settings.area() / std::max(count, 1U);
  GridPlan plan{.count = static_cast<double>(count)};
  if (keepsLists) {
    plan.binHeight = 1.3 * diameter;
    plan.binWidth = 0.65 * diameter;
    plan.tileArea = tuning.pileTileBalls * std::min(share, discArea(sizes.meanRadius()) / pilePacking);
  } else {
    plan.binHeight = std::max(std::sqrt(tuning.gasBinBalls * tuning.gasBinAspect * share), 1.3 * diameter);
    plan.binWidth = tuning.gasBinBalls * share / plan.binHeight;
    // Fuller tiles keep more lanes busy in their later rounds, once there are enough to fill any device.
    constexpr double enoughTiles = 4096;
    plan.tileArea = std::clamp(count / enoughTiles, tuning.gasTileBalls, 1.5 * tuning.gasTileBalls) * share;
  }
  const double maxBins = 2.0 * count + 1024;
  const double growth =
      std::sqrt(std::max(1.0, settings.area() / (maxBins * plan.binWidth * plan.binHeight)));
  plan.binWidth *= growth;
  plan.binHeight *= growth;
  plan.tileArea = count <= tuning.singleTileBalls ? settings.area()
                                                  : std::max(plan.tileArea, minTileArea(settings, count));
  return plan;
}

bool isAffordable(const GridPlan& plan, const Settings& settings, std::uint32_t count) {
  return plan.count >= 0 && plan.count <= 2.0 * count && plan.binWidth > 0 && plan.binHeight > 0 &&
         plan.tileArea >= minTileArea(settings, plan.count) / 2 &&
         settings.area() / (plan.binWidth * plan.binHeight) <= 4 * plan.count + 2048;
}

GridPlan withFittingTiles(GridPlan plan, const Settings& settings, std::uint32_t maxPairs,
                          std::uint32_t maxMembers, const DeviceTuning& tuning) {
  if (maxPairs == 0) return plan;
  const double ofRoom = std::max(static_cast<double>(maxPairs) / tuning.tilePairs,
                                 static_cast<double>(maxMembers) / tuning.tileMembers);
  // A full tile has about three pairs for each ball, and a quarter more members.
  const double ofAim = std::max(maxPairs / 3.0, maxMembers / 1.25) / tuning.pileTileBalls;
  if (plan.tileArea >= settings.area() ? ofRoom > 0.9 : ofAim > 1.45) {
    plan.tileArea = std::max(plan.tileArea / ofAim, minTileArea(settings, plan.count));
  } else if (ofAim < 0.3 && plan.count < tuning.latencyBoundBalls) {
    plan.tileArea = std::min(2 * plan.tileArea, settings.area());
  }
  return plan;
}

}  // namespace balls
