// Balls as a table: id,x,y,vx,vy,radius,mass,spin and, if any ball has one, colour.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/ball.hpp"

namespace balls {

inline constexpr std::uintmax_t mostCsvBytes = std::uintmax_t{8} << 30;

/// Loses no bits.
std::string ballCsvText(std::span<const Ball> balls);
void writeBallCsv(const std::filesystem::path& path, std::span<const Ball> balls);

/// Columns go by name, and only x and y are required. Without a radius column every radius is 0, for the
/// caller to choose. The balls come back in order of id, and `warnings` is told of any other column.
std::vector<Ball> parseBallCsv(std::string_view text, std::vector<std::string>* warnings = nullptr);

/// Throws Error if two have the same.
void sortByUniqueId(std::vector<Ball>& balls);

}  // namespace balls
