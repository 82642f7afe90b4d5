// The columns of a data file's atoms, which depend on a style that the file need not name.
#pragma once

#include "io/frames/lammps/sections.hpp"

namespace balls {

/// Adds the Atoms and their Velocities to a frame that has its box and its groups. Throws Error if the style
/// is not named, and none fits the rows or two of them give different balls.
void readDataAtoms(DataSections& file, glm::dvec2 corner, BallFrame& frame, Warnings& warnings);

}  // namespace balls
