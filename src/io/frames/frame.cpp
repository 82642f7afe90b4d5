#include "io/frames/frame.hpp"

#include "io/files.hpp"
#include "io/frames/gsd.hpp"
#include "io/frames/lammps_dump.hpp"
#include "io/frames/xyz.hpp"
#include "io/output_paths.hpp"
#include "io/tables/ball_csv.hpp"

namespace balls {

bool holdsBalls(const std::filesystem::path& path) {
  const Names endings{".csv", ".tsv", ".gsd", ".xyz", ".extxyz", ".dump", ".lammpstrj"};
  return std::ranges::count(endings, endingOf(path)) > 0;
}

bool isGsdPath(const std::filesystem::path& path) {
  return endingOf(path) == ".gsd";
}

BallFrame readFrame(const std::filesystem::path& path, FrameNumber number, Warnings& warnings) {
  if (isGsdPath(path)) return readGsd(path, number);
  const std::string text = readTextFile(path, mostCsvBytes);
  if (endingOf(path) == ".xyz" && toNumber(text.substr(0, text.find('\n'))) && !isExtendedXyz(text))
    throw Error(
        "{} is plain XYZ, which does not name its columns. Write extended XYZ, or from LAMMPS `dump custom`",
        path.string());
  return inContext(path.string(), [&] { return parseFrame(text, number, warnings); });
}

BallFrame parseFrame(std::string_view text, FrameNumber number, Warnings& warnings) {
  if (isLammpsDump(text)) return parseLammpsDump(text, number, warnings);
  if (isExtendedXyz(text)) return parseXyz(text, number, warnings);
  frameIndex(number, 1);
  return {parseBallCsv(text, &warnings)};
}

std::size_t frameIndex(FrameNumber number, std::size_t count) {
  const auto total = static_cast<FrameNumber>(count);
  if (count == 0) throw Error("it has no frames");
  if (number >= total || number < -total)
    throw Error("there is no frame {}. They run from 0 to {}, and -1 is the last", number, count - 1);
  return static_cast<std::size_t>(number < 0 ? total + number : number);
}

std::uint16_t checkedGroup(double index) {
  if (!(index >= 0 && index < 1000) || index != std::floor(index))
    throw Error("a type or a group is out of range. They are whole numbers, and there are 1,000 at most");
  return static_cast<std::uint16_t>(index);
}

void PlaneCheck::operator()(double z, double vz) {
  if (!z_) z_ = z;
  if (!(std::abs(z - *z_) <= 1e-6 && std::abs(vz) <= 1e-6))
    throw Error(
        "the balls differ in z, or move along it, but a world is a plane. Give a file of two dimensions");
}

}  // namespace balls
