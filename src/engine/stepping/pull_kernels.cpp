#include "engine/stepping/pull_kernels.hpp"

namespace balls {

PullKernels::PullKernels(Device& device, const State& state, const Kinds& kinds, const Components& components)
    : device_(&device),
      preamble_(preambleOf(state, kinds)),
      neighbours_(device, "collide_balls.cl", "collideBalls", preamble_ + "#define CELL_OF_NEIGHBOURS"),
      surfaces_(device, "forces/attract_to_surfaces.cl", "attractToSurfaces",
                "#define KINDS\n" + components.preamble()) {}

std::string PullKernels::preambleOf(const State& state, const Kinds& kinds) {
  std::string defines;
  for (const auto& [name, holds] :
       {std::pair("LENNARD_JONES", kinds.attraction().epsilon > 0),
        std::pair("COHESION", kinds.attraction().cohesion > 0),
        std::pair("ONE_SIZE", !state.features().mixed), std::pair("ONE_KIND", kinds.count() <= 1)}) {
    if (holds) defines += fmt::format("#define {}\n", name);
  }
  return defines;
}

void PullKernels::enqueue(const LawTarget& target, Links& links, std::optional<double> stray) {
  const auto& [state, step, broadphase, status, kinds, components, leftovers] = target;
  const bool byBalls = kinds.attraction().reach > 0, bySurfaces = kinds.attraction().surfaceReach > 0;
  if (byBalls) {
    // A tournament never sorts, so its balls may be anywhere.
    if (broadphase.kind() == Partition::pairs) stray = 1e30;
    const double listed = broadphase.progress().skin / 2 + std::abs(broadphase.progress().rise);
    neighbours_.run(device_->spread(step.count), step, state.buffers().arguments(), status,
                    broadphase.bins().arguments({.stray = static_cast<float>(stray.value_or(listed))}, {}),
                    broadphase.neighbours().arguments(!stray), kinds.table());
  }
  if (bySurfaces) {
    surfaces_.run(wallLaunch(*device_, step.count), step, state.buffers().arguments(), status,
                  kinds.arguments(), byBalls ? 0U : 1U,
                  components.empty() ? std::nullopt : std::optional(components.arguments()),
                  components.empty() ? std::optional(0U) : std::nullopt);
  }
  if (!links.empty()) links.enqueue(state, step, status, !byBalls && !bySurfaces);
}

}  // namespace balls
