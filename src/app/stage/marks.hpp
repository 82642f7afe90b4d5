// What is drawn on the world, over the balls and the components.
#pragma once

#include "app/stage/canvas.hpp"
#include "app/stage/race_marks.hpp"
#include "engine/measure/free_body.hpp"

namespace balls {

/// What surfaces, sources and fields do: a temperature, a count, a direction, a strength.
void drawLabels(const Canvas& canvas, const Stage& stage);
/// Whether any of those is text, as films show it.
bool hasLabels(const Scene& scene);
void drawInstruments(const Canvas& canvas, const Stage& stage);
/// With what has been measured on them, and the images of a strobe.
void drawPaths(const Canvas& canvas, const Stage& stage);
/// The instruments that are text.
void drawTexts(const Canvas& canvas, const Stage& stage);

/// Of velocity, momentum, acceleration and force, and the numbers of the balls in a table.
class Arrows {
 public:
  void read(const Stage& stage);
  void draw(const Canvas& canvas, const Stage& stage) const;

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
    glm::dvec2 acceleration{0};
    std::vector<Force> forces{};
  };

  static void add(std::span<const BodyForce> forces, const std::optional<BodyForce>& buoyancy,
                  Marked& marked);
  void readForcesOnBalls(const FrameState& frame);
  void readBodies(const Stage& stage);
  void followGreatestForce(const Stage& stage);
  void drawLegend(const Canvas& canvas, const Stage& stage) const;

  std::vector<Marked> marked_;
  std::vector<std::uint32_t> tabled_;
  std::vector<PickedBall> balls_;
  double usualForce_ = 0;         // N: with no weights to go by, one that has an arrow of a handy length
  double usualAcceleration_ = 0;  // m/s², likewise
};

inline bool hasArrows(const ViewSettings& view) {
  return view.velocityArrows || view.momentumArrows || view.accelerationArrows || view.forceArrows;
}

/// All of them, for the window and for films alike.
class Marks {
 public:
  /// Fetches what they need from the device. Drawing does not use it, so that it can go on while that is
  /// busy.
  void read(const Stage& stage) {
    arrows_.read(stage);
    race_.read(stage);
  }
  void draw(const Canvas& canvas, const Stage& stage) const {
    drawPaths(canvas, stage);
    drawLabels(canvas, stage);
    race_.draw(canvas, stage);
    arrows_.draw(canvas, stage);
    drawInstruments(canvas, stage);
    drawTexts(canvas, stage);
  }

 private:
  Arrows arrows_;
  RaceMarks race_;
};

}  // namespace balls
