// What the columns of XYZ, of a dump and of a data file mean. One list of names serves them all.
#pragma once

#include "io/frames/word_rows.hpp"

namespace balls {

/// Reads the `count` rows after the present one into a frame that has its box, whose lower left `corner`
/// becomes the origin. A column `type` counts the groups from 1; any other label joins the frame's groups.
void readBallRows(std::vector<std::string> names, WordRows& rows, std::uint64_t count, glm::dvec2 corner,
                  BallFrame& frame, Warnings& warnings);

/// LAMMPS has a sphere's density by its volume, even in two dimensions.
constexpr double sphereVolume(double radius) {
  return 4 * discArea(radius) * radius / 3;
}

/// The group of a type of LAMMPS, by its number or its label. The names grow to hold it.
std::uint16_t groupOfType(std::string_view type, std::vector<std::string>& names);

/// For the name of a system of units in LAMMPS.
void noteUnits(std::string_view units, Warnings& warnings);

}  // namespace balls
