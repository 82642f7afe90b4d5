// What is drawn on the world, over the balls and the components.
#pragma once

#include "app/stage/canvas.hpp"
#include "app/workspace.hpp"
#include "engine/measure/free_body.hpp"

namespace balls {

/// What surfaces, sources and fields do: a temperature, a count, a direction, a strength.
void drawLabels(const Canvas& canvas, const Workspace& space);
void drawInstruments(const Canvas& canvas, const Workspace& space);
/// With the period and the size of each that has closed, and the deflection of a charge.
void drawPaths(const Canvas& canvas, const Workspace& space);
/// The grid, the selection with its handles, and the brush.
void drawToolMarks(const Canvas& canvas, const Workspace& space);

/// Of velocity, momentum and force, and the numbers of the balls in a table.
class Arrows {
 public:
  void read(const Workspace& space);
  void draw(const Canvas& canvas, const Workspace& space) const;

 private:
  struct Force {
    std::size_t kind;  ///< among those of the legend
    glm::dvec2 point, force;
  };
  /// A ball or a body.
  struct Marked {
    Item item;
    glm::dvec2 centre, velocity;
    double mass, radius;
    std::vector<Force> forces{};
  };

  static void add(std::span<const BodyForce> forces, const std::optional<BodyForce>& buoyancy,
                  Marked& marked);
  void readForcesOnBalls(const FrameState& frame);
  void readBodies(const Workspace& space);
  void followGreatestForce(const Workspace& space);

  std::vector<Marked> marked_;
  std::vector<std::uint32_t> tabled_;
  std::vector<PickedBall> balls_;
  double usualForce_ = 0;  // N: with no weights to go by, one that has an arrow of a handy length
};

}  // namespace balls
