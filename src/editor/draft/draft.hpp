// The geometry of editing: where things are, and how they move, turn and grow.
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
/// Region::none() if none of them has a place.
Region boundsOf(const Draft& draft, const Items& items, double pixel);

/// Materials, pairs and plots are not.
inline bool isOnStage(Item item) {
  return item.kind < Item::Kind::material || item.kind == Item::Kind::field;
}

/// Where a field's label lies: inside its upper edge, and below those of others that begin there.
Region labelOfField(const Scene& scene, std::size_t field, double pixel);
/// The uppermost whose region holds the point. One that fills the world is not meant by a click in it.
std::optional<Item> fieldAround(const Scene& shown, glm::dvec2 point);

/// The instrument, joint, component, emitter, source, edge of a group, or label or edge of a field under the
/// pointer, in that order.
std::optional<Item> itemAt(const Scene& shown, const Pointer& pointer);
std::optional<Item> linkAt(const FrameState& frame, const Pointer& pointer);
/// The inside of a hollow shape counts only if it `isToBeHeld`, and is small.
std::optional<std::size_t> componentAt(const Scene& shown, const Pointer& pointer, bool isToBeHeld = false);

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

/// Rounds what the pointer gives to a grid, to the corners of shapes, and to angles.
struct Snap {
  double step = 0;  ///< m, or 0 for no grid
  bool angles = false;
  double reach = 0;  ///< m: of a corner
  Points corners{};

  [[nodiscard]] double length(double metres) const;
  [[nodiscard]] double angle(double degrees) const;
  [[nodiscard]] glm::dvec2 point(glm::dvec2 point) const;
  /// The end of a line from `start`: at a round angle and length if it is near one.
  [[nodiscard]] glm::dvec2 end(glm::dvec2 start, glm::dvec2 point) const;
};

/// Such as "2 × 1.5 m".
std::string sizeText(glm::dvec2 size);
/// Such as "2 m, 30°".
std::string lineText(glm::dvec2 way);

}  // namespace balls
