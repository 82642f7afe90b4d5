// Single properties of all the balls, in order of id. They cost far less than whole Ball records.
#pragma once

#include <span>
#include "engine/frame_state.hpp"

namespace balls {

/// `into` has room for x and y of each ball.
void readPositions(const BallStore& store, std::span<double> into);

/// How often each ball has gone round the world, since Simulation::countImages(). All are 0 without that.
std::vector<glm::ivec2> readImages(const BallStore& store);
/// Starts the count, if need be.
void writeImages(BallStore& store, std::span<const glm::ivec2> images);

/// Takes the colours of `balls`, which are all of them.
void writeColours(BallStore& store, std::span<const Ball> balls);

/// Takes the velocities, the spins and the groups of `balls`, which are all of them. Contacts are remembered.
void writeMotions(System& system, std::span<const Ball> balls);

}  // namespace balls
