// Balls as a table: id,x,y,vx,vy,radius,mass,spin and, if any ball has one, charge and colour.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/frames/frame.hpp"

namespace balls {

inline constexpr std::uintmax_t maxCsvBytes = std::uintmax_t{8} << 30;

/// Loses no bits. Balls whose radius is 0, for want of one, get no such column.
std::string ballCsvText(std::span<const Ball> balls);
void writeBallCsv(const std::filesystem::path& path, std::span<const Ball> balls);

/// Columns go by name, and only x and y are required.
BallFrame parseBallTable(std::string_view text, FrameNumber wanted, Warnings& notes);
/// For a table that belongs to no group. Without their columns, every radius is 0 and every mass 1.
std::vector<Ball> parseBallCsv(std::string_view text);

}  // namespace balls
