// The public interface of the Balls engine. It needs an OpenCL driver, and no OpenGL or display.
// Units are metres, kilograms and seconds with k = 1; the origin is lower left and y is up.
// Whatever fails throws std::runtime_error, with a message for the user.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace balls {

struct Disc {
  double x = 0, y = 0;
  double vx = 0, vy = 0;
  double radius = 0.5;
  double mass = 1;
  double spin = 0;
  std::uint32_t id = 0;  ///< set by the world: its place in the starting list
};

struct Box {
  double width = 16, height = 9;
  bool periodic = false;
  double gravity = 0;  ///< downward
  double restitution = 1;
  double friction = 0;
};

/// The pressure and the collisions cover the time since the start, or since World::resetAverages().
struct Readings {
  double time = 0;
  std::uint64_t balls = 0;
  double kineticEnergy = 0, potentialEnergy = 0;
  double temperature = 0, pressure = 0;
  std::uint64_t collisions = 0;
};

/// The lasting contacts of the balls that bore a force in the last step, in order of their ids. Each vector
/// has two numbers for each contact.
struct Contacts {
  /// A ball, and then a later ball or a surface. The walls are -1 to -4, as left, right, floor and ceiling.
  /// The components follow, from -5 down.
  std::vector<std::int64_t> ids;
  std::vector<double> point;   ///< on the first's rim
  std::vector<double> normal;  ///< from there to its centre
  std::vector<double> force;   ///< on the first
};

/// One simulation on one OpenCL device, which is numbered as by `balls devices` and is the strongest by
/// default. Use each world from one thread at a time.
class __attribute__((visibility("default"))) World {
 public:
  /// Keys and their values, as for --set.
  using Changes = std::vector<std::pair<std::string, std::string>>;
  /// A position, a velocity and an image are two numbers for each ball, and the rest one. A group is an index
  /// into groupNames(). An image counts the ball's rounds of a periodic world. Ids and images cannot be
  /// written.
  enum class Property { position, velocity, radius, mass, spin, group, id, image, charge };
  /// Some balls' properties. All but the positions may be left empty, for Disc's values and the first group.
  struct Columns {
    std::span<const double> positions{}, velocities{}, radii{}, masses{}, spins{}, groups{}, charges{};
  };
  // In these four, each member stands for the flag of its name.
  struct Opening {
    std::string scene{};
    std::optional<std::uint64_t> count{};
    Changes set{};
    std::filesystem::path load{};
    std::optional<std::int64_t> loadFrame{};
    std::optional<std::size_t> device{};
    bool trustKernels = false;
  };
  struct Running {
    double time = 0, warmup = 0;
    std::optional<double> every{};
    std::filesystem::path log{};
    std::vector<std::string> quantities{};
    std::filesystem::path trajectory{}, event{};
    bool records = false;
  };
  struct Tracing {
    std::optional<std::uint64_t> count{};
    std::optional<double> time{};
    std::filesystem::path event{};
    bool records = false;
    std::string hitMask = "SD";
  };
  struct Drawing {
    int width = 960, height = 540;
    Changes view{};                   ///< keys of [view], such as "colour"
    std::filesystem::path program{};  ///< by default the `balls` that was installed with this library, or
                                      ///< else the one on the path
    std::filesystem::path output{};   ///< a .png file to write as well
  };

  World(const Box& box, const std::vector<Disc>& discs, std::optional<std::size_t> device = {});
  /// A built-in scene by name, a scene file, or a snapshot. `count` is as on the command line.
  static World open(const std::string& scene, std::optional<std::uint64_t> count = {},
                    std::optional<std::size_t> device = {});
  static World from(const Opening& opening);
  /// The world fits the balls, unless `set` gives world.size, which a periodic one needs.
  static World fromColumns(const Columns& balls, const Changes& set = {},
                           std::optional<std::size_t> device = {}, bool trustKernels = false);
  /// A world of its own from toBytes(), which goes on just as that one would.
  static World fromBytes(std::string_view bytes, bool trustKernels = false);
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// The size of a step is chosen automatically.
  void step(std::uint64_t count = 1);
  /// Meets the time exactly.
  void advanceTo(double time);
  void resetAverages();
  /// As `balls run` does, from the present on. Returns what that prints with --json. If the world has been
  /// advanced since it was opened, the averages start anew.
  std::string run(const Running& running);
  /// Likewise `balls trace`. Balls that make light are advanced for it.
  std::string trace(const Tracing& tracing);
  /// `poll` is called many times a second in long calls. What it throws ends the call, and leaves the world
  /// sound.
  void setPoll(std::function<void()> poll);

  /// Until the world has run or been edited, this starts the scene again as --set would. Later it changes the
  /// running world, as an entry of a timeline does.
  void set(const Changes& changes);
  /// For all the balls, in order of id. A group beyond the last is made.
  void write(Property property, std::span<const double> values);
  /// They get new ids. Returns those. Without groups they join the balls that are poured or emitted, and
  /// without radii or masses they have the world's mean ones.
  std::vector<std::uint32_t> add(const Columns& balls);
  /// Each id may come once.
  void remove(std::span<const std::uint32_t> ids);

  [[nodiscard]] double time() const;
  [[nodiscard]] std::uint64_t steps() const;
  [[nodiscard]] std::size_t count() const;
  /// Its size, and its laws. It is periodic if both axes are.
  [[nodiscard]] Box box() const;
  [[nodiscard]] std::vector<std::string> groupNames() const;
  /// In order of id. `into` has room for exactly count() balls.
  void read(Property property, std::span<double> into) const;
  [[nodiscard]] std::vector<double> read(Property property) const;
  [[nodiscard]] Contacts contacts() const;
  /// As JSON, with the keys of `balls run`.
  [[nodiscard]] std::string report();
  /// Keys as for --quantities, with their present values. Rates cover the time that the averages do.
  [[nodiscard]] std::vector<std::pair<std::string, double>> quantities(
      const std::vector<std::string>& keys = {"all"});
  /// Those since the last call.
  [[nodiscard]] std::vector<std::string> takeWarnings();
  [[nodiscard]] Readings measure();
  /// In order of id.
  [[nodiscard]] std::vector<Disc> discs() const;
  /// An .npz snapshot, a .toml scene, or else CSV.
  void save(const std::filesystem::path& path);
  /// For fromBytes() in the same version of Balls. To store a world, save a snapshot.
  [[nodiscard]] std::string toBytes();

  /// A PNG file's bytes. The program draws it, so that this library needs no OpenGL.
  [[nodiscard]] std::string picture(const Drawing& drawing);

 private:
  struct Parts;
  explicit World(std::unique_ptr<Parts> parts);

  [[nodiscard]] Parts& parts() const;

  std::unique_ptr<Parts> parts_;
};

}  // namespace balls
