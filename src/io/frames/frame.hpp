// The balls at one instant, as other programs store them.
#pragma once

#include <filesystem>
#include <istream>
#include <memory>
#include <span>

#include "model/ball.hpp"
#include "model/provenance.hpp"
#include "model/settings.hpp"

namespace balls {

struct BallFrame {
  /// In order of id, and from the box's lower left corner. A radius or a mass that the file lacks is 0.
  std::vector<Ball> balls{};
  std::vector<std::string> groups{};  ///< by Ball::group; none if the file has no groups
  std::optional<glm::dvec2> size{};
  Boundary boundary = Boundary::walls;  ///< if there is a size
  /// None if the file does not count them. A position beyond a periodic box adds to its image.
  std::vector<glm::ivec2> images{};
  // These are only read.
  bool hasVelocities = true;
  bool holdsMomenta = false;            ///< in place of the velocities, since it has no masses
  bool isFree = false;                  ///< its coordinates were not meant for any box
  double unit = 1;                      ///< in metres, of the lengths as the file has them
  std::optional<double> usualRadius{};  ///< if its format has a default
  // These are only written.
  double time = 0;
  std::uint64_t step = 0;

  [[nodiscard]] bool isPeriodic(int axis) const { return Settings{.boundary = boundary}.isPeriodic(axis); }
  /// Whether its box is that large, to the digits that a file may have.
  [[nodiscard]] bool hasSize(glm::dvec2 other) const;
};

/// A file has a place for charges only if so.
bool hasCharges(std::span<const Ball> balls);

/// A frame's number, from 0, or from -1 for the last.
using FrameNumber = std::int64_t;
using Warnings = std::vector<std::string>;

/// Whether its name is that of a table, a trajectory, or a file of LAMMPS. A .txt could as well be a scene.
bool holdsBalls(const std::filesystem::path& path);
bool isGsdPath(const std::filesystem::path& path);

/// GSD by its ending; a LAMMPS dump or data file, XYZ or a table by what it holds.
BallFrame readFrame(const std::filesystem::path& path, FrameNumber number, Warnings& warnings);
/// The same in two parts. Of a trajectory, only the one frame comes into memory.
std::unique_ptr<std::istream> openFrames(const std::filesystem::path& path);
BallFrame parseFrame(std::istream& stream, const std::filesystem::path& name, FrameNumber number,
                     Warnings& warnings);

// The rest is for the readers of each format.

/// Throws Error unless there is such a frame among so many.
std::size_t frameIndex(FrameNumber number, std::size_t count);
/// Throws Error for more than a scene can have.
std::uint16_t checkedGroup(double index);

/// Refuses a box whose sides are not at right angles, beyond rounding.
void requireUpright(double tilt, double side);
/// "Ignoring the column 'a' and 'b'", if there are any.
void noteIgnored(std::string_view kind, const std::vector<std::string>& names, Warnings& warnings);
/// Puts the balls and their images in order of id. Throws Error if two have the same.
void sortByUniqueId(BallFrame& frame);

/// Refuses balls that do not lie in one plane, or do not stay in it.
class PlaneCheck {
 public:
  void operator()(double z, double vz);

 private:
  std::optional<double> z_;
};

}  // namespace balls
