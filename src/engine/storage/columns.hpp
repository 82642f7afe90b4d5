// Single properties of all the balls, in order of id. They cost far less than whole Ball records.
#pragma once

#include <glm/vec3.hpp>
#include <span>

#include "engine/frame_state.hpp"
#include "layouts/balls.h"

namespace balls {

/// `into` has room for x and y of each ball.
void readPositions(const BallStore& store, std::span<double> into);
void readVelocities(const FrameState& frame, std::span<double> into);

/// `into` has room for one number of each ball.
void readSpins(const FrameState& frame, std::span<double> into);
void readSizes(const BallStore& store, float layout::BallProperties::*size, std::span<double> into);
void readCharges(const BallStore& store, std::span<double> into);
void readGroupNumbers(const BallStore& store, std::span<double> into);
void readIds(const BallStore& store, std::span<double> into);

/// How often each ball has gone round the world, since Simulation::countImages(). All are 0 without that.
std::vector<glm::ivec2> readImages(const BallStore& store);
/// Starts the count, if need be.
void writeImages(BallStore& store, std::span<const glm::ivec2> images);

/// Takes the colours and the groups of `balls`, which are all of them, and makes room for their spins.
void writeExtras(BallStore& store, std::span<const Ball> balls);

/// Each ball's velocity, with its spin as z.
std::vector<glm::vec3> readMotions(const FrameState& frame);
/// Contacts are remembered. Spins are taken only if the balls have room for them.
void writeMotions(System& system, std::span<const glm::vec3> motions);

}  // namespace balls
