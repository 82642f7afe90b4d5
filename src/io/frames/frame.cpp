#include "io/frames/frame.hpp"

#include <glm/geometric.hpp>

#include "io/files.hpp"
#include "io/frames/gsd.hpp"
#include "io/frames/lammps/data.hpp"
#include "io/frames/lammps/dump.hpp"
#include "io/frames/xyz.hpp"
#include "io/outputs/output_paths.hpp"
#include "io/tables/ball_csv.hpp"
#include "io/tables/ball_header.hpp"

namespace balls {

bool BallFrame::hasSize(glm::dvec2 other) const {
  return size && glm::distance(*size, other) <= 1e-6 * glm::length(*size);
}

bool hasCharges(std::span<const Ball> balls) {
  return std::ranges::any_of(balls, [](const Ball& ball) { return ball.charge != 0; });
}

bool holdsBalls(const std::filesystem::path& path) {
  const std::string ending = endingOf(path), start = lowerCase(path.filename().string()).substr(0, 5);
  // The manual of LAMMPS puts the kind first, as in data.micelle.
  const bool saysSoFirst = (start == "data." || start == "dump.") &&
                           std::ranges::count(Names{".toml", ".txt", ".cl", ".png"}, ending) == 0;
  return saysSoFirst || isTrajectoryPath(path) || isLammpsDataPath(path) ||
         std::ranges::count(Names{".csv", ".tsv", ".dump", ".lammpstrj"}, ending) > 0;
}

bool isGsdPath(const std::filesystem::path& path) {
  return endingOf(path) == ".gsd";
}

std::unique_ptr<std::istream> openFrames(const std::filesystem::path& path) {
  if (isGsdPath(path)) return std::make_unique<std::ifstream>(openFile(path));
  return openTextFile(path, maxCsvBytes);
}

BallFrame readFrame(const std::filesystem::path& path, FrameNumber number, Warnings& warnings) {
  const std::unique_ptr<std::istream> stream = openFrames(path);
  return inContext(path.string(), [&] { return parseFrame(*stream, path, number, warnings); });
}

BallFrame parseFrame(std::istream& stream, const std::filesystem::path& name, FrameNumber number,
                     Warnings& warnings) {
  if (isGsdPath(name)) return parseGsd(stream, number, warnings);
  LongText text(stream);
  const std::string_view start = text.start();
  if (isLammpsDump(start)) return parseLammpsDump(text, number, warnings);
  if (isExtendedXyz(start)) return parseXyz(text, number, warnings);
  if (isLammpsData(start)) {
    frameIndex(number, 1);
    return parseLammpsData(text.between(0, text.size()), warnings);
  }
  // A table may have a number for its title, and the comment of plain XYZ may speak of x and y.
  if (couldBeXyz(start) && (isTrajectoryPath(name) || !findBallHeader(start)))
    return parseXyz(text, number, warnings);
  return parseBallTable(text.between(0, text.size()), number, warnings);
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

void requireUpright(double tilt, double side) {
  if (!(std::abs(tilt) <= 1e-9 * std::abs(side)))
    throw Error("the box is tilted, but a world is a rectangle");
}

void noteIgnored(std::string_view kind, const std::vector<std::string>& names, Warnings& warnings) {
  if (!names.empty())
    warnings.push_back(onOneLine(fmt::format("Ignoring the {} '{}'", kind, fmt::join(names, "' and '"))));
}

void sortByUniqueId(BallFrame& frame) {
  std::vector<Ball>& balls = frame.balls;
  if (!std::ranges::is_sorted(balls, {}, &Ball::id)) {
    // Each id, with its ball's place in the low half.
    std::vector<std::uint64_t> order(balls.size());
    for (std::size_t k = 0; k < order.size(); ++k) order[k] = std::uint64_t{balls[k].id} << 32 | k;
    std::ranges::sort(order);
    const auto reorder = [&](auto& items) {
      const auto old = items;
      for (std::size_t k = 0; k < old.size(); ++k) items[k] = old[order[k] & UINT32_MAX];
    };
    reorder(balls);
    reorder(frame.images);
  }
  if (const auto twin = std::ranges::adjacent_find(balls, {}, &Ball::id); twin != balls.end())
    throw Error("two balls have id {}. Make the ids unique, or remove the id column", twin->id);
}

void PlaneCheck::operator()(double z, double vz) {
  if (!z_) z_ = z;
  if (!(std::abs(z - *z_) <= 1e-6 && std::abs(vz) <= 1e-6))
    throw Error(
        "the balls differ in z, or move along it, but a world is a plane. Give a file of two dimensions");
}

}  // namespace balls
