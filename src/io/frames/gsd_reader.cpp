#include "io/frames/gsd.hpp"

#include <cfloat>
#include <glm/common.hpp>
#include <nlohmann/json.hpp>
#include <set>

namespace balls {
namespace {

// One frame's arrays. The schema takes any that it lacks from the first frame, or else gives a default.
class HoomdFrame {
 public:
  HoomdFrame(GsdFileReader& file, std::size_t index) : file_(&file), index_(index) {}

  [[nodiscard]] const GsdEntry* find(std::string_view name) {
    asked_.emplace(name);
    const GsdEntry* own = file_->find(index_, name);
    return own != nullptr ? own : file_->find(0, name);
  }

  /// Whether it has so many numbers there. The first frame's are of no use to one with more or fewer balls.
  [[nodiscard]] bool has(std::string_view name, std::size_t numbers) {
    const GsdEntry* entry = find(name);
    const bool fits = entry != nullptr && entry->rows * entry->columns == numbers;
    if (entry != nullptr && !fits && entry->frame == index_) throw Error("its {} has the wrong shape", name);
    return fits;
  }

  /// So many rows, each as long as `usual`.
  [[nodiscard]] std::vector<double> rows(std::string_view name, std::size_t count,
                                         const std::vector<double>& usual) {
    if (!has(name, count * usual.size())) {
      std::vector<double> values(count * usual.size());
      for (auto row = values.begin(); row != values.end();) row = std::ranges::copy(usual, row).out;
      return values;
    }
    std::vector<double> values = file_->numbers(*find(name));
    if (!std::ranges::all_of(values, [](double value) { return std::abs(value) <= FLT_MAX; }))
      throw Error("its {} is not finite", name);
    return values;
  }

  /// One for each type.
  [[nodiscard]] std::vector<std::string> texts(std::string_view name) {
    const GsdEntry* entry = find(name);
    if (entry == nullptr || entry->rows == 0) return {};
    const std::vector<double> letters = file_->numbers(*entry);
    std::vector<std::string> names(checkedGroup(static_cast<double>(entry->rows) - 1) + 1U);
    for (std::size_t k = 0; k < letters.size(); ++k) {
      if (letters[k] != 0 && std::abs(letters[k]) < 256)
        names[k / entry->columns] += static_cast<char>(static_cast<int>(letters[k]));
    }
    return names;
  }

  /// The arrays that were never asked for. The several that make up `constraints` and the like count as one.
  [[nodiscard]] std::vector<std::string> unread() const {
    const Names stateless{
        "configuration/step", "configuration/dimensions", "log/time", "log/version", "log/scene", "log/seed",
        "log/device"};
    std::set<std::string> found;
    for (const std::size_t frame : {std::size_t{0}, index_}) {
      for (const std::string& name : file_->namesIn(frame)) {
        if (asked_.contains(name) || std::ranges::count(stateless, name) > 0) continue;
        const bool standsAlone = name.starts_with("particles/") || name.starts_with("log/");
        found.insert(standsAlone ? name : name.substr(0, name.find('/')));
      }
    }
    return {found.begin(), found.end()};
  }

 private:
  GsdFileReader* file_;
  std::size_t index_;
  std::set<std::string> asked_;
};

// 16.1 was meant, and not the nearest number of single precision.
double asTyped(double single) {
  return *toNumber(fmt::format("{}", static_cast<float>(single)));
}

void readHoomdBox(HoomdFrame& stored, BallFrame& frame) {
  const std::vector<double> box = stored.rows("configuration/box", 1, {1, 1, 1, 0, 0, 0});
  requireUpright(box[3], 1);
  if (std::min(box[0], box[1]) < 1e-9 || std::max(box[0], box[1]) > 1e9)
    throw Error("its box is {:g} by {:g}, which no world can be", box[0], box[1]);
  frame.size = {asTyped(box[0]), asTyped(box[1])};
  const std::vector<double> periodic = stored.rows("log/periodic", 1, {1, 1});
  frame.boundary = boundaryOf(periodic[0] != 0, periodic[1] != 0);
}

// That of each type's shape, or 0 if it has none or is not round.
std::vector<double> shapeDiameters(HoomdFrame& stored, const std::vector<std::string>& types,
                                   Warnings& warnings) {
  const std::vector<std::string> shapes = stored.texts("particles/type_shapes");
  std::vector<double> diameters(types.size());
  for (std::size_t type = 0; type < std::min(types.size(), shapes.size()); ++type) {
    const auto shape = nlohmann::json::parse(shapes[type], nullptr, false);
    if (shape.empty()) continue;
    const auto length = [&](const char* key) {
      return shape.contains(key) && shape[key].is_number() ? shape[key].get<double>() : 0;
    };
    const std::string kind =
        shape.contains("type") && shape["type"].is_string() ? shape["type"].get<std::string>() : "unknown";
    if (lowerCase(kind) == "sphere" || lowerCase(kind) == "disk") diameters[type] = length("diameter");
    if (lowerCase(kind) == "ellipsoid" && length("a") == length("b")) diameters[type] = 2 * length("a");
    if (diameters[type] > 0 && diameters[type] <= FLT_MAX) continue;
    diameters[type] = 0;
    warnings.push_back(onOneLine(
        fmt::format("Ignoring the shape '{}' of the type '{}': a ball is a disc", kind, types[type])));
  }
  return diameters;
}

// A particle's own diameter prevails over its type's, unless all have the schema's default.
void readHoomdRadii(HoomdFrame& stored, BallFrame& frame, Warnings& warnings) {
  const std::size_t count = frame.balls.size();
  const std::vector<double> ofTypes = shapeDiameters(stored, frame.groups, warnings),
                            own = stored.rows("particles/diameter", count, {0});
  const bool hasOwn = stored.has("particles/diameter", count),
             areUsual = !hasOwn || std::ranges::all_of(own, [](double each) { return each == 1; });
  bool disagree = false;
  for (std::size_t k = 0; k < count; ++k) {
    if (hasOwn && own[k] <= 0)
      throw Error("particle {} has the diameter {}, which must be above 0", k, own[k]);
    const double ofType = ofTypes[frame.balls[k].group], diameter = areUsual && ofType > 0 ? ofType : own[k];
    disagree |= ofType > 0 && std::abs(diameter - ofType) > 1e-6 * ofType;
    frame.balls[k].radius = static_cast<float>(diameter / 2);
  }
  if (disagree)
    warnings.emplace_back("Ignoring the diameters in 'particles/type_shapes' for the particles' own");
}

}  // namespace

BallFrame parseGsd(std::istream& stream, FrameNumber number, Warnings& warnings) {
  GsdFileReader file(stream);
  if (file.schema() != "hoomd") throw Error("its schema is '{}', and only 'hoomd' is known", file.schema());
  HoomdFrame stored(file, frameIndex(number, file.frames()));
  BallFrame frame{.groups = stored.texts("particles/types"), .usualRadius = 0.5};
  if (frame.groups.empty()) frame.groups = {"A"};
  readHoomdBox(stored, frame);
  // Positions that are there keep a false count from claiming memory.
  const GsdEntry* given = stored.find("particles/position");
  const std::vector<double> positions = given != nullptr ? file.numbers(*given) : std::vector<double>(3);
  const double claimed = stored.rows("particles/N", 1, {0}).front();
  const std::size_t count = claimed == 0 ? 0 : positions.size() / 3;
  if (claimed != static_cast<double>(count))
    throw Error("it has {} particles, but positions for {}", claimed, count);

  const auto velocities = stored.rows("particles/velocity", count, {0, 0, 0}),
             masses = stored.rows("particles/mass", count, {0}),
             charges = stored.rows("particles/charge", count, {0}),
             images = stored.rows("particles/image", count, {0, 0, 0}),
             types = stored.rows("particles/typeid", count, {0}),
             inertias = stored.rows("particles/moment_inertia", count, {0, 0, 0}),
             turns = stored.rows("particles/orientation", count, {1, 0, 0, 0}),
             spins = stored.rows("particles/angmom", count, {0, 0, 0, 0}),
             ids = stored.rows("log/particles/id", count, {-1});
  const bool hasMasses = stored.has("particles/mass", count);
  frame.hasVelocities = stored.has("particles/velocity", 3 * count);
  PlaneCheck requirePlane;
  frame.images.resize(count);
  frame.balls.resize(count);
  for (std::size_t k = 0; k < count; ++k) {
    requirePlane(positions[3 * k + 2], velocities[3 * k + 2]);
    if (hasMasses && masses[k] <= 0)
      throw Error("particle {} has the mass {}, which must be above 0", k, masses[k]);
    frame.images[k] = glm::clamp(glm::dvec2(images[3 * k], images[3 * k + 1]), -1e8, 1e8);
    const double inertia = inertias[3 * k + 2],
                 momentum = (turns[4 * k] * spins[4 * k + 3] - turns[4 * k + 3] * spins[4 * k]) / 2;
    Ball& ball = frame.balls[k];
    ball = {.position = glm::dvec2(positions[3 * k], positions[3 * k + 1]) + *frame.size / 2.0,
            .velocity = {velocities[3 * k], velocities[3 * k + 1]},
            .mass = static_cast<float>(masses[k]),
            .spin = inertia > 0 ? static_cast<float>(momentum / inertia) : 0,
            .id = static_cast<std::uint32_t>(ids[k] < 0 ? static_cast<double>(k)
                                                        : std::min<double>(ids[k], FIRST_OBSTACLE_ID)),
            .charge = static_cast<float>(charges[k]),
            .group = checkedGroup(types[k])};
    if (ball.group >= frame.groups.size()) throw Error("particle {} is of a type that has no name", k);
  }
  readHoomdRadii(stored, frame, warnings);
  noteIgnored("chunk", stored.unread(), warnings);
  sortByUniqueId(frame);
  return frame;
}

}  // namespace balls
