#pragma once

#include <array>
#include <functional>
#include <map>

#include "geometry/obstacles.hpp"
#include "layouts/balls.h"

namespace balls {

/// The length of the surfaces around some balls, in m.
struct Rim {
  std::array<double, layout::WALL_COUNT + 1> lengths{};  ///< of each wall, and of all the components
  bool isClosed = false;  ///< whether they are kept out of some other part of the world

  [[nodiscard]] double total() const;
};

/// What Rooms have found out about each of their squares. That depends only on what lies near it, so the
/// Rooms of an edited scene need look again only there.
class RoomSurvey {
  friend class Rooms;

  struct Square {
    std::optional<bool> hasRoom;
    std::vector<std::pair<glm::dvec2, std::uint32_t>>
        sightings;  // points in it, and the square that each sees
  };

  std::tuple<glm::dvec2, Boundary, double, bool> basis_{};  // on which all of it depends
  std::vector<Square> squares_;
};

/// The parts into which barriers divide the world, and the surfaces that face each. A gap counts as shut if
/// the smallest ball cannot pass it, or if it is under about a sixtieth of the world's width.
class Rooms {
 public:
  /// The components stand still. They differ only within the `changes` from those that the survey was last
  /// used for.
  Rooms(const Settings& settings, std::span<const Component> components, double smallestRadius,
        RoomSurvey& survey, std::span<const Region> changes);

  /// Whether it matters to the rim where the balls are.
  [[nodiscard]] bool areSeveral() const { return rims_.size() > 1; }
  /// Of the rooms that hold any of these balls.
  [[nodiscard]] Rim rimAround(std::span<const glm::dvec2> balls) const;

 private:
  /// For a place that is in no room, and for one in a nook that is too small to be told.
  static constexpr std::uint32_t buried = UINT32_MAX, nook = UINT32_MAX - 1;
  /// The point that lies so far along a surface, from 0 to 1, and just off it.
  using Curve = std::function<glm::dvec2(double)>;

  [[nodiscard]] glm::dvec2 centreOf(glm::ivec2 square) const { return (glm::dvec2(square) + 0.5) * side_; }
  [[nodiscard]] std::optional<std::uint32_t> indexOf(glm::ivec2 square) const;
  /// False if it lies beyond a wall.
  bool wrapIntoWorld(glm::dvec2& point) const;
  /// In squares: how far apart those lie that a point looks at.
  [[nodiscard]] glm::ivec2 strideOfLooks() const;
  /// The nearest that has room and is in sight, or else `buried` or `nook`.
  [[nodiscard]] std::uint32_t squareSeenFrom(glm::dvec2 point, double clearance) const;
  [[nodiscard]] std::uint32_t roomOf(std::uint32_t seen) const { return seen < nook ? rooms_[seen] : seen; }
  [[nodiscard]] std::uint32_t roomBeside(glm::dvec2 surface, RoomSurvey& survey) const;
  void forgetNear(std::span<const Region> changes, RoomSurvey& survey) const;
  void labelSquares(double radius, RoomSurvey& survey);
  void measure(std::size_t surface, double length, RoomSurvey& survey, const Curve& curve);
  void measurePiece(const Component& component, const Outline& outline, const layout::Primitive& piece,
                    double weight, RoomSurvey& survey);

  Settings settings_;
  glm::ivec2 squares_;
  glm::dvec2 side_;
  double radius_;
  double offset_;  // m: of the points that stand for a surface
  Obstacles obstacles_;
  std::vector<std::uint32_t> rooms_;  // of the squares
  std::map<std::uint32_t, Rim> rims_;
  bool hasInterior_;
};

}  // namespace balls
