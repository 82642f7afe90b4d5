// The copy of a scene that a tool works on, and how its parts move, turn, grow and are copied.
#pragma once

#include "engine/matter/link_edits.hpp"
#include "session/command.hpp"

namespace balls {

struct Pointer {
  glm::dvec2 point{0};   ///< m
  double pixel = 1;      ///< m: a nominal pixel, for what is to look the same at any zoom
  double time = 0;       ///< real seconds
  bool extends = false;  ///< the selection, as with Shift
  bool isFree = false;   ///< of snapping, as with Ctrl
};

/// In nominal pixels: how near is near enough, and half the size of a stopwatch or a readout.
inline constexpr double slopPixels = 6;
inline constexpr glm::dvec2 displayPixels{62, 26};

/// A scene as it is shown, with its components where they stand, and some of the balls.
struct Draft {
  Scene scene;
  std::vector<Ball> balls{};            ///< those with the id NO_BALL are new
  std::vector<ConstraintLine> lines{};  ///< of the selected links, and of any that is being made
  LinkReading linkReading{};            ///< of the selected link, if there is just one

  /// Null if it is not among them.
  Ball* ball(std::size_t id);
  /// The parts of its scene, and then its balls.
  [[nodiscard]] Items items() const;
  [[nodiscard]] glm::dvec2 within(glm::dvec2 point) const {
    return glm::clamp(point, glm::dvec2(0), scene.settings.size);
  }
};

/// The command that does to a scene what was done to a draft of it.
Revise revisionOf(const Scene& scene, const Draft& before, const Draft& after);

/// Turns and scales about a pivot, and then shifts.
struct Similarity {
  glm::dvec2 shift{0};
  glm::dvec2 pivot{0};
  double angle = 0;
  double scale = 1;

  glm::dvec2 operator()(glm::dvec2 point) const {
    return pivot + rotated(point - pivot, angle) * scale + shift;
  }
};

/// Nothing leaves the world.
void transform(Draft& draft, const Items& items, const Similarity& similarity);

/// Materials, pairs and plots are not.
inline bool isOnStage(Item item) {
  return item.kind < Item::Kind::material || item.kind == Item::Kind::field;
}

/// For a joint or a link to go by. One is given if it has none, or shares it.
const std::string& ownName(Scene& scene, std::size_t component);

/// A copy of some items, for addCopies().
Draft copyOf(const Draft& draft, const Items& items);
/// Adds all of a copy, with new names where those are taken. The links among its balls come too.
void addCopies(Draft& draft, Draft copy, glm::dvec2 shift);

/// Without the noise of rounding, so that it reads well in the panel and in a file.
glm::dvec2 tidied(glm::dvec2 point);

/// Has a segment run between two points of the world, along the x axis of its frame.
void setEnds(Component& segment, glm::dvec2 from, glm::dvec2 to);

}  // namespace balls
