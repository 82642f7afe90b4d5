// The balls of a file as the list of one group of a scene.
#pragma once

#include "io/frames/frame.hpp"

namespace balls {

/// The group has yet to fill its gaps.
void listIn(Group& group, BallFrame frame);

/// The same for a group's `csv`, whose other `keys` are still to be read. Says what of the file is left out,
/// and what neither gives.
void listFileIn(Group& group, BallFrame frame, const Keys& keys, Warnings& warnings);

/// Says which defaults stand in for what neither a file nor its scene gives.
void noteDefaults(std::optional<double> radius, bool forMass, Warnings& warnings);

}  // namespace balls
