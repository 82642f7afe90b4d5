// What is drawn on the world, over the balls and the components.
#pragma once

#include "app/stage/canvas.hpp"
#include "app/workspace.hpp"
#include "engine/measure/free_body.hpp"

namespace balls {

/// What surfaces and sources do: a temperature, a count, a direction.
void drawLabels(const Canvas& canvas, const Workspace& space);
void drawInstruments(const Canvas& canvas, const Workspace& space);
/// The grid, the selection with its handles, the brush, and the inspected ball's path.
void drawToolMarks(const Canvas& canvas, const Workspace& space);

/// Of velocity, momentum and force, and the numbers of the balls in a table.
class Arrows {
 public:
  void read(const Workspace& space);
  void draw(const Canvas& canvas, const Workspace& space) const;

 private:
  /// A ball or a body.
  struct Marked {
    Item item;
    glm::dvec2 centre, velocity;
    double mass, radius;
    std::vector<BodyForce> forces;
  };

  void readBodies(const Workspace& space);

  std::vector<Marked> marked_;
  std::vector<std::uint32_t> tabled_;
  std::vector<PickedBall> balls_;
};

}  // namespace balls
