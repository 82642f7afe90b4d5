#include "engine/bodies/body_gates.hpp"

#include "engine/bodies/mechanism.hpp"
#include "engine/colliders/components.hpp"
#include "engine/stepping/kernel_features.hpp"

namespace balls {

BodyGates::BodyGates(const FrameState& frame, const Blueprint& plan) {
  const Components& components = frame.components();
  std::vector<std::uint32_t> bodies;
  for (std::uint32_t mover = 0; mover < plan.counts.bodies; ++mover) {
    const layout::Mover& own = plan.movers[mover];
    if (own.kind == layout::MOVER_BODY && components.list()[own.component].body() != nullptr)
      bodies.push_back(mover);
  }
  if (bodies.empty()) return;
  std::vector<layout::Primitive> gates = components.primitives();
  std::erase_if(gates, [&](const layout::Primitive& own) {
    return components.rowOf(own.component).scattering != layout::SCATTERING_MONITOR;
  });
  if (gates.empty()) return;
  bodies_ = Buffer(frame.device(), bodies);
  gates_ = Buffer(frame.device(), gates);
}

void BodyGates::enqueue(const FrameState& frame, const layout::Step& step, BufferRef status) const {
  if (gates_.empty()) return;
  const Components& components = frame.components();
  const Mechanism& mechanism = frame.mechanism();
  Kernel(frame.device(), "bodies/pass_gates.cl", "passGates",
         KernelFeatures{.components = components.preamble()}.preamble())
      .run(frame.device().spread(bodies_.count()), step, status,
           static_cast<std::uint32_t>(mechanism.isEarly()), bodies_.count(), bodies_, gates_.count(), gates_,
           components.arguments(mechanism.movers()));
}

}  // namespace balls
