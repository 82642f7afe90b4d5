// The balls at one instant, as other programs store them.
#pragma once

#include <filesystem>

#include "model/ball.hpp"
#include "model/provenance.hpp"
#include "model/settings.hpp"

namespace balls {

struct BallFrame {
  /// In order of id, and from the box's lower left corner. A radius that the file lacks is 0.
  std::vector<Ball> balls{};
  std::vector<std::string> groups{};  ///< by Ball::group; none if the file has no groups
  std::optional<glm::dvec2> size{};
  Boundary boundary = Boundary::walls;  ///< if there is a size
  // These are only written.
  std::vector<glm::ivec2> images{};
  double time = 0;
  std::uint64_t step = 0;
};

/// A frame's number, from 0, or from -1 for the last.
using FrameNumber = std::int64_t;
using Warnings = std::vector<std::string>;

/// Whether its ending is that of a table, a trajectory or a dump. A .txt could as well be a scene.
bool holdsBalls(const std::filesystem::path& path);
bool isGsdPath(const std::filesystem::path& path);

/// GSD by its ending; a LAMMPS dump, extended XYZ or a table by what it holds.
BallFrame readFrame(const std::filesystem::path& path, FrameNumber number, Warnings& warnings);
BallFrame parseFrame(std::string_view text, FrameNumber number, Warnings& warnings);

// The rest is for the readers of each format.

/// Throws Error unless there is such a frame among so many.
std::size_t frameIndex(FrameNumber number, std::size_t count);
/// Throws Error for more than a scene can have.
std::uint16_t checkedGroup(double index);

/// Refuses balls that do not lie in one plane, or do not stay in it.
class PlaneCheck {
 public:
  void operator()(double z, double vz);

 private:
  std::optional<double> z_;
};

}  // namespace balls
