// From a scene's links to the single constraints that they stand for.
#pragma once

#include <span>

#include "layouts/matter.h"
#include "model/ball.hpp"
#include "model/matter/link.hpp"
#include "model/settings.hpp"

namespace balls {

/// A constraint, by the ids of its balls.
struct Tie {
  std::uint32_t first = 0;
  std::uint32_t second = NO_BALL;  ///< unless it has an anchor
  glm::dvec2 anchor{0};
  layout::Constraint constraint{};

  [[nodiscard]] bool isAnchored() const { return second == NO_BALL; }
  [[nodiscard]] bool isWhole() const { return constraint.state < layout::CONSTRAINT_BROKEN; }
  /// A pin is a rod of no length, whatever its link is.
  [[nodiscard]] Link::Kind kind(std::span<const Link> links) const {
    return constraint.state == layout::CONSTRAINT_PIN ? Link::Kind::rod : links[constraint.rule].kind;
  }
};

/// Those of the tied balls, rising and each once.
std::vector<std::uint32_t> idsOfTies(std::span<const Tie> ties);

/// Null if it is not among them. They are in order of id, here and below.
const Ball* ballWithId(std::span<const Ball> balls, std::uint32_t id);

/// `balls` has those that the link names by id, or else just those of its group. Throws Error, with the
/// link's origin, if one is missing or a length cannot be.
std::vector<Tie> tiesOf(const Link& link, std::uint32_t rule, std::span<const Ball> balls,
                        const Settings& settings);

/// From a tie's first ball to its other end.
glm::dvec2 spanOf(const Tie& tie, std::span<const Ball> balls, const Settings& settings);

/// The share of its length that a link can be out by, and come back of itself.
inline constexpr double usualStrain = 0.02;

/// If a rod, a rope or a pin is further out than is `leftToTheLaw`, moves the balls until all are right.
/// Those that are `held` give way last. Returns a tie that cannot be put right, or null.
const Tie* drawTight(std::span<const Tie> ties, std::span<const Link> links, std::span<Ball> balls,
                     const Settings& settings, std::span<const std::uint32_t> held = {},
                     double leftToTheLaw = usualStrain);

}  // namespace balls
