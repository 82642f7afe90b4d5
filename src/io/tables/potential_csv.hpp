// A pair's potential as a table of r and U.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/plane.hpp"

namespace balls {

inline constexpr std::uintmax_t maxPotentialBytes = 32 << 20;

/// The columns are those that a header names, or else the only two, or those of a table of LAMMPS.
std::vector<glm::dvec2> parsePotentialCsv(std::string_view text, std::vector<std::string>& warnings);

}  // namespace balls
