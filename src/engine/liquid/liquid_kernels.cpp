#include "engine/liquid/liquid_kernels.hpp"

#include "engine/stepping/kernel_features.hpp"
#include "engine/system.hpp"

namespace balls {
namespace {

// See kernels/liquid/particle.h.
std::string preambleOf(const FrameState& frame) {
  const LiquidSummary& all = frame.materials().attraction().liquid;
  return fmt::format("#define ALIKE {:d}\n#define SOLIDS {:d}\n#define TENSION {:d}\n{}",
                     frame.liquids().areAlike(frame), all.hasSolids, all.tension > 0,
                     KernelFeatures{.components = frame.components().preamble(), .belts = true}.preamble());
}

}  // namespace

LiquidKernels::LiquidKernels(const FrameState& frame, double h)
    : frame_(frame), law_(frame.liquids().law(frame, h)), preamble_(preambleOf(frame)) {}

Kernel LiquidKernels::kernel(const char* file, const char* name) const {
  return {frame_.device(), file, name, preamble_};
}

// LIQUID_PARAMETERS.
auto LiquidKernels::arguments(const layout::Step& step, BufferRef status,
                              std::optional<double> displacement) const {
  const BallBuffers& balls = frame_.store().buffers();
  const Liquids::Scratch& scratch = frame_.liquids().scratch(frame_);
  return std::tuple(step, balls.solverArguments(true, true, false), BufferRef(balls.flows), status,
                    frame_.broadphase().neighbourArguments(displacement), frame_.materials().arguments(),
                    law_, BufferRef(scratch.shoreCounts), BufferRef(scratch.shores),
                    frame_.components().arguments(frame_.mechanism().movers()));
}

void LiquidKernels::findPressures(const layout::Step& step, const Status& status,
                                  std::optional<double> displacement) {
  find_.run(frame_.device().spread(step.count), arguments(step, status, displacement));
}

void LiquidKernels::applyPressures(const layout::Step& step, const Status& status,
                                   std::optional<double> displacement, std::uint32_t isFirst) {
  Device& device = frame_.device();
  const auto all = arguments(step, status, displacement);
  apply_.run(device.spread(step.count), all, isFirst);
  if (frame_.materials().attraction().liquid.hasSolids)
    pushBalls_.run(device.spreadInLoops(step.count), step, frame_.store().buffers().arguments(), status, law_,
                   isFirst);
  if (const Components& components = frame_.components(); components.hasBodies() && step.count > 0) {
    const auto count = static_cast<std::uint32_t>(components.primitives().size());
    seep_.run(device.spread(std::size_t{SEEP_SAMPLES} * count), all, count);
  }
}

void LiquidKernels::addShears(double displacement, const Buffer<layout::float2>& shears) {
  kernel("liquid/shears.cl", "addShears")
      .run(frame_.device().spread(frame_.count()), arguments(frame_.nextStep(), {}, displacement), shears);
}

}  // namespace balls
