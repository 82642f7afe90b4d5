// The data files of LAMMPS, which its `read_data` takes and its `write_data` gives.
#pragma once

#include "io/frames/frame.hpp"

namespace balls {

bool isLammpsData(std::string_view text);

/// The atom style is the one that `Atoms # STYLE` names, or else the one that fits the rows. The box is
/// periodic, as LAMMPS has it by default, unless the title says otherwise.
BallFrame parseLammpsData(std::string_view text, Warnings& warnings);

/// In the atom style `sphere`, or with charges `hybrid sphere charge`. Comments hold what the format has no
/// place for, so that the same balls load.
void writeLammpsData(const std::filesystem::path& path, const BallFrame& frame, const Provenance& provenance);

}  // namespace balls
