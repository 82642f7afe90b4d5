// Changes to a running simulation's links, and queries about them.
#pragma once

#include "engine/simulation.hpp"

namespace balls {

/// A link whose ends are as before keeps its constraints as they stand, unless it takes its balls from one of
/// the groups that are `remade`. Throws Error, and changes nothing, if a ball is missing or a length cannot
/// be.
void setLinks(Simulation& simulation, const std::vector<Link>& links,
              std::span<const std::string> remade = {});

/// Within an edit, after some balls have been put elsewhere. At the start, a link that has no length of its
/// own takes the new distance. Otherwise rods and ropes draw their balls after them.
void followMovedBalls(System& system, std::vector<std::uint32_t> ids);

/// Within an edit, has the balls moved apart so that rods and ropes keep their lengths. If those leave no
/// room, as when one crosses a thick wall, they take the lengths that they then have.
void partLinkedBalls(System& system, const std::function<void()>& moveApart);

/// One for each link.
std::vector<LinkReading> readLinks(const FrameState& frame);

/// The two ends of a constraint that is whole.
struct ConstraintLine {
  std::size_t link = 0;
  glm::dvec2 from{0}, to{0};
  glm::uvec2 ids{NO_BALL};  ///< of the balls there
  double tension = 0;
};

/// Those of some links, or of all.
std::vector<ConstraintLine> constraintLines(const FrameState& frame, std::span<const std::size_t> links = {});

/// Links that would go on from here as these will: each constraint that is whole, by its ids and with its
/// length.
std::vector<Link> presentLinks(const FrameState& frame);

}  // namespace balls
