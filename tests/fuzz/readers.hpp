// Each takes any bytes, and either returns or throws Error. They throw std::logic_error if what was read does
// not survive being written and read again.
#pragma once

#include <string_view>

#include "compute/device.hpp"

namespace balls::test {

/// A table, a LAMMPS dump or extended XYZ.
void tryCsv(std::string_view bytes);
/// The picture on a ball, as a scene holds it.
void tryBadge(std::string_view bytes);
void tryGsd(std::string_view bytes);
void tryMidi(std::string_view bytes);
void tryNpy(std::string_view bytes);
/// The scene that a PNG carries.
void tryPicture(std::string_view bytes);
void tryRunRecord(std::string_view bytes);
/// A number, a sum, or a size at an angle.
void trySum(std::string_view bytes);
/// Also starts the scene and steps it, if it is small and has no user kernel.
void tryScene(Device& device, std::string_view bytes);
/// The bytes are edits to the arrays of a good snapshot, whose checksums would stop any other change early.
void trySnapshot(Device& device, std::string_view bytes);

/// Two tracks, with one of each kind of event.
std::string sampleMidi();

}  // namespace balls::test
