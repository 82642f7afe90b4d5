#pragma once

#include "engine/forces/force_launch.hpp"
#include "engine/frame_state.hpp"

namespace balls {

/// The scene's fields and its groups' propulsion, on the device.
class FieldForces {
 public:
  explicit FieldForces(Device& device) : device_(&device) {}

  /// After an edit.
  void assemble(const FrameState& frame);

  [[nodiscard]] bool hasFields() const { return !fields_.empty(); }
  [[nodiscard]] bool isMagnetic() const { return isMagnetic_; }
  [[nodiscard]] bool propels() const { return !propellers_.empty(); }
  [[nodiscard]] bool canSupplyEnergy() const { return canSupplyEnergy_; }
  /// FIELD_PARAMETERS of kernels/forces/fields.h.
  [[nodiscard]] auto arguments() const { return std::tuple(BufferRef(fields_), fields_.count()); }

  /// It must come before the other forces.
  void enqueue(const BallStore& store, ForceLaunch& launch);
  /// Turns the free charges by half a step's angle: once before the step, and once after its forces.
  void enqueueTurn(const BallStore& store, const layout::Step& step,
                   const Buffer<layout::EpochStatus>& status, bool isBefore);

 private:
  Device* device_;
  Kernel apply_{*device_, "forces/apply_fields.cl", "applyFields"};
  Kernel turn_{*device_, "forces/apply_fields.cl", "turnCharges"};
  Buffer<layout::UniformField> fields_;
  Buffer<layout::Propeller> propellers_;
  std::uint32_t groupCount_ = 0;
  bool isMagnetic_ = false, canSupplyEnergy_ = false;
};

/// In N. It is no part of a free ball's stored force, since it only turns the velocity.
glm::dvec2 magneticForceOn(const FrameState& frame, const Ball& ball);

}  // namespace balls
