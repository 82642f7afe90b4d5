#pragma once

#include "engine/forces/body_forces.hpp"
#include "engine/forces/distant.hpp"

namespace balls {

/// The forces that need no touch and no link: gravitation, charge, fields, drag and propulsion. It is empty,
/// and costs nothing, in a scene that has none.
class FarForces {
 public:
  explicit FarForces(Device& device) : fields(device), bodies(device), device_(&device), distant_(device) {}

  /// After an edit, once the mechanism has been laid out. The forces must then be renewed.
  void assemble(const FrameState& frame);
  [[nodiscard]] bool empty() const { return greatest_.empty(); }
  /// Gives every ball its first force of a step. A load above `most` ends the epoch.
  void enqueue(const FrameState& frame, const layout::Step& step, const Buffer<layout::EpochStatus>& status,
               const layout::ForceLoad& most);

  /// Takes the greatest load since this was last called, or since the last edit.
  void readLoad();
  [[nodiscard]] const layout::ForceLoad& load() const { return load_; }

  void transfer(const Archive& archive);

  FieldForces fields;
  BodyForces bodies;

 private:
  Device* device_;
  DistantForces distant_;
  Buffer<layout::ForceLoad> greatest_;
  layout::ForceLoad load_{};
};

}  // namespace balls
