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

/// The parts into which barriers divide the world, and the surfaces that face each. A gap counts as shut if
/// the smallest ball cannot pass it, or if it is under about a sixtieth of the world's width.
class Rooms {
 public:
  /// The components stand still.
  Rooms(const Settings& settings, std::span<const Component> components, double smallestRadius);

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
  [[nodiscard]] std::uint32_t roomAt(glm::dvec2 point, double clearance) const;
  void labelSquares(double radius);
  void measure(std::size_t surface, double length, const Curve& curve);
  void measurePiece(const Component& component, const Outline& outline, const layout::Primitive& piece,
                    double weight);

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
