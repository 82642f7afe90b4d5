#include "io/frames/gsd.hpp"

#include <cfloat>
#include <fstream>

#include "io/files.hpp"
#include "io/tables/ball_csv.hpp"

namespace balls {
namespace {

// One frame's arrays. The schema takes any that it lacks from the first frame, or else gives a default.
class HoomdFrame {
 public:
  HoomdFrame(GsdFileReader& file, std::size_t index) : file_(&file), index_(index) {}

  [[nodiscard]] const GsdEntry* find(std::string_view name) const {
    const GsdEntry* own = file_->find(index_, name);
    return own != nullptr ? own : file_->find(0, name);
  }

  /// So many rows, each as long as `usual`.
  [[nodiscard]] std::vector<double> rows(std::string_view name, std::size_t count,
                                         const std::vector<double>& usual) const {
    const GsdEntry* entry = find(name);
    const bool fits = entry != nullptr && entry->rows * entry->columns == count * usual.size();
    if (entry != nullptr && !fits && entry->frame == index_) throw Error("its {} has the wrong shape", name);
    std::vector<double> values = fits ? file_->numbers(*entry) : std::vector<double>(count * usual.size());
    for (std::size_t k = 0; k < values.size(); ++k) {
      if (!fits) values[k] = usual[k % usual.size()];
      if (!(std::abs(values[k]) <= FLT_MAX)) throw Error("its {} is not finite", name);
    }
    return values;
  }

  [[nodiscard]] std::vector<std::string> typeNames() const {
    const GsdEntry* entry = find("particles/types");
    if (entry == nullptr) return {"A"};
    const std::vector<double> letters = file_->numbers(*entry);
    std::vector<std::string> names(checkedGroup(static_cast<double>(entry->rows) - 1) + 1U);
    for (std::size_t k = 0; k < letters.size(); ++k) {
      if (letters[k] != 0 && std::abs(letters[k]) < 256)
        names[k / entry->columns] += static_cast<char>(static_cast<int>(letters[k]));
    }
    return names;
  }

 private:
  GsdFileReader* file_;
  std::size_t index_;
};

// 16.1 was meant, and not the nearest number of single precision.
double asTyped(double single) {
  return *toNumber(fmt::format("{}", static_cast<float>(single)));
}

void readHoomdBox(const HoomdFrame& stored, BallFrame& frame) {
  const std::vector<double> box = stored.rows("configuration/box", 1, {1, 1, 1, 0, 0, 0});
  if (box[3] != 0) throw Error("the box is tilted, but a world is a rectangle");
  if (std::min(box[0], box[1]) < 1e-9 || std::max(box[0], box[1]) > 1e9)
    throw Error("its box is {:g} by {:g}, which no world can be", box[0], box[1]);
  frame.size = {asTyped(box[0]), asTyped(box[1])};
  const std::vector<double> periodic = stored.rows("log/periodic", 1, {1, 1});
  frame.boundary = boundaryOf(periodic[0] != 0, periodic[1] != 0);
}

}  // namespace

BallFrame parseGsd(std::istream& stream, FrameNumber number) {
  GsdFileReader file(stream);
  if (file.schema() != "hoomd") throw Error("its schema is '{}', and only 'hoomd' is known", file.schema());
  const HoomdFrame stored(file, frameIndex(number, file.frames()));
  BallFrame frame{.groups = stored.typeNames()};
  readHoomdBox(stored, frame);
  // Positions that are there keep a false count from claiming memory.
  const GsdEntry* given = stored.find("particles/position");
  const std::vector<double> positions = given != nullptr ? file.numbers(*given) : std::vector<double>(3);
  const double claimed = stored.rows("particles/N", 1, {0}).front();
  const std::size_t count = claimed == 0 ? 0 : positions.size() / 3;
  if (claimed != static_cast<double>(count))
    throw Error("it has {} particles, but positions for {}", claimed, count);

  const auto velocities = stored.rows("particles/velocity", count, {0, 0, 0}),
             masses = stored.rows("particles/mass", count, {1}),
             diameters = stored.rows("particles/diameter", count, {1}),
             types = stored.rows("particles/typeid", count, {0}),
             inertias = stored.rows("particles/moment_inertia", count, {0, 0, 0}),
             turns = stored.rows("particles/orientation", count, {1, 0, 0, 0}),
             spins = stored.rows("particles/angmom", count, {0, 0, 0, 0}),
             ids = stored.rows("log/particles/id", count, {-1});
  PlaneCheck requirePlane;
  frame.balls.resize(count);
  for (std::size_t k = 0; k < count; ++k) {
    requirePlane(positions[3 * k + 2], velocities[3 * k + 2]);
    if (diameters[k] <= 0)
      throw Error("particle {} has the diameter {}, which must be above 0", k, diameters[k]);
    const double inertia = inertias[3 * k + 2],
                 momentum = (turns[4 * k] * spins[4 * k + 3] - turns[4 * k + 3] * spins[4 * k]) / 2;
    Ball& ball = frame.balls[k];
    ball = {.position = glm::dvec2(positions[3 * k], positions[3 * k + 1]) + *frame.size / 2.0,
            .velocity = {velocities[3 * k], velocities[3 * k + 1]},
            .radius = static_cast<float>(diameters[k] / 2),
            .mass = static_cast<float>(masses[k]),
            .spin = inertia > 0 ? static_cast<float>(momentum / inertia) : 0,
            .id = static_cast<std::uint32_t>(ids[k] < 0 ? static_cast<double>(k)
                                                        : std::min<double>(ids[k], FIRST_OBSTACLE_ID)),
            .group = checkedGroup(types[k])};
    if (ball.group >= frame.groups.size()) throw Error("particle {} is of a type that has no name", k);
  }
  sortByUniqueId(frame.balls);
  return frame;
}

BallFrame readGsd(const std::filesystem::path& path, FrameNumber number) {
  std::ifstream stream = openFile(path);
  return inContext(path.string(), [&] { return parseGsd(stream, number); });
}

}  // namespace balls
