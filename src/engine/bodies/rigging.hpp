// Turns joints and links into a blueprint's restraints. joint_rows.cpp has the first, and link_rows.cpp the
// second.
#pragma once

#include "engine/bodies/roster.hpp"
#include "geometry/box_grid.hpp"

namespace balls {

/// A link's constraint that the mechanism solves, and its place among the links' constraints.
struct TakenTies {
  std::vector<Tie> ties;
  std::vector<std::uint32_t> places;
};

/// Rods, ropes and pins, apart from those of a mesh that is too large; and springs that the timeline is
/// moving.
TakenTies tiesForMechanism(const FrameState& frame);
/// Whether a peg could get between the two ends of such a tie.
bool mayCatch(const Tie& tie, const FrameState& frame);

struct Rigging {
  void addPiston(std::uint32_t mover);
  /// One that names a part that is not there is left out.
  void addJoint(std::size_t index, const Joint& joint);
  void addTie(const Tie& tie, std::uint32_t place);
  /// For a link that has an end on a component, or runs over one.
  void addCables(std::size_t index, const Link& link);
  void addPegs();
  /// After that, at the start of a run.
  void catchRopes();

  /// A row that holds, and leads itself. The points are in the frames of the movers' components.
  [[nodiscard]] layout::Restraint rowBetween(std::uint32_t measure, layout::uint2 movers,
                                             std::array<glm::dvec2, 2> points) const;
  /// A point of the scene, in the frame of a mover's component as the scene places that.
  [[nodiscard]] glm::dvec2 inFrameOf(std::uint32_t mover, std::optional<glm::dvec2> point) const;
  /// Where a point of that frame now is.
  [[nodiscard]] glm::dvec2 presentPlace(std::uint32_t mover, glm::dvec2 point) const;
  /// The components that a point of the scene lies in or on, in rising order.
  std::vector<std::uint32_t> componentsAt(glm::dvec2 point);

  FrameState frame;
  const Fastenings& kept;
  Blueprint& plan;
  Roster roster;
  std::optional<BoxGrid> bounds{};  ///< of the components, once componentsAt() has needed them
};

}  // namespace balls
