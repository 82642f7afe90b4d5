#pragma once

#include "engine/archive.hpp"
#include "engine/forces/fields.hpp"

namespace balls {

/// Gravitation, charge and fields on the bodies and the pistons, and their pull on the balls.
class BodyForces {
 public:
  explicit BodyForces(Device& device) : device_(&device) {}

  /// After an edit, once the mechanism has been laid out.
  void assemble(const FrameState& frame, const FieldForces& fields);
  void enqueue(const FrameState& frame, const FieldForces& fields, ForceLaunch& launch);

  [[nodiscard]] bool empty() const { return outside_.empty(); }
  [[nodiscard]] bool pullsBalls() const { return !points_.empty(); }
  /// For each body: an acceleration as a Mover has them, and then its potential energy.
  [[nodiscard]] const Buffer<layout::float4>& outside() const { return outside_; }
  /// See Mechanism in kernels/bodies/mechanism.h.
  [[nodiscard]] const Buffer<float>& circlings() const { return circlings_; }

  void transfer(const Archive& archive) const;

 private:
  Device* device_;
  Kernel placePoints_{*device_, "distant/bodies.cl", "placePoints"};
  Kernel pullBalls_{*device_, "distant/bodies.cl", "pullBalls"};
  Kernel pullPoints_{*device_, "distant/bodies.cl", "pullPoints"};
  Kernel pushBodies_{*device_, "distant/bodies.cl", "pushBodies"};
  Kernel noteCirclings_{*device_, "distant/bodies.cl", "noteCirclings"};
  Buffer<float> circlings_;
  Buffer<layout::PulledBody> bodies_;
  Buffer<layout::BodyPoint> points_;
  Buffer<layout::float4> parts_, outside_;
};

}  // namespace balls
