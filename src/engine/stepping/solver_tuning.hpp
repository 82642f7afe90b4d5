// The constants that several parts of the planner share. Those with one user stand beside it. They were found
// with `balls validate` and `balls bench`, as the cheapest values that keep the accuracy that docs/physics.md
// gives.
#pragma once

#include <numbers>

namespace balls {

// The only times in the plan that do not come from the scene. The first is for when nothing in it gives a
// scale, and the second keeps the squares of steps within single precision.
constexpr double idleStep = 0.05;    // s
constexpr double longestStep = 1e9;  // s

// How far a ball may travel in one step, and how often it may collide.
struct Pace {
  double maxTravel;          // the fastest, in radii of the smallest
  double typicalTravel;      // at the rms speed, in mean radii
  double collisionsPerStep;  // for each ball; two in one step may be taken in the wrong order
  double headroom;           // of the speed limit over the fastest ball
};

// Walls and components take a ball's whole path before other balls do. With this pace that order seldom
// matters.
constexpr Pace shortPace{0.5, 0.08, 0.11, 1.15};
// In radii: how far any ball of a gas may go in a step. The partition leaves room for that.
constexpr double longestTravel = 2.4;
// For a gas, in which only averages can be told. The pressure and the collision rate hold (docs/physics.md).
constexpr Pace longPace{longestTravel, 0.35, 0.42, 1.25};

// A resting contact is a spring that is so heavily damped that it never rings.
constexpr double dampingRatio = 100;
// The resting contact's natural frequency times the step. One sweep a step cannot carry the load of a stiffer
// one.
constexpr double phasePerStep = std::numbers::pi / 4;

}  // namespace balls
