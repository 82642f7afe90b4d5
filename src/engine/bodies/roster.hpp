#pragma once

#include "engine/bodies/blueprint.hpp"
#include "engine/matter/ties.hpp"

namespace balls {

/// Gives a blueprint its movers, in the order that layout::Assembly has them.
class Roster {
 public:
  /// `ties` are those that the mechanism takes. With `needsAll`, so is every component that may be met.
  Roster(const FrameState& frame, std::span<const Joint> joints, std::span<const Tie> ties, bool needsAll,
         Blueprint& plan);

  [[nodiscard]] std::uint32_t ofBall(std::uint32_t id) const;
  /// NO_MOVER if no one component has that name.
  [[nodiscard]] std::uint32_t ofName(std::string_view name) const;
  /// A new one that stands at a point, or else the one that the timeline is moving for this link.
  std::uint32_t anchorAt(glm::dvec2 point, std::size_t link = SIZE_MAX);
  /// Adds the one that stands for every other surface.
  void close();

 private:
  void addComponent(std::uint32_t index, const layout::Frame& frame);
  void addWalls(bool moving);
  void addTied(std::span<const Tie> ties);
  layout::Mover& add(std::uint32_t kind, glm::dvec2 point, glm::dvec2 velocity = {});

  FrameState frame_;
  Blueprint& plan_;
  std::vector<Component> components_;
  ComponentNames names_{components_};
  std::map<std::size_t, std::uint32_t> drifting_;  // by link
};

}  // namespace balls
