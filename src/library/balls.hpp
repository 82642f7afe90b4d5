// The public interface of the Balls engine. It needs an OpenCL driver, and no OpenGL or display.
// Units are metres, kilograms and seconds with k = 1; the origin is lower left and y is up.
// Whatever fails throws std::runtime_error, with a message for the user.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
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

/// One simulation on one OpenCL device, which is numbered as by `balls devices` and is the strongest by
/// default. Use each world from one thread at a time.
class __attribute__((visibility("default"))) World {
 public:
  World(const Box& box, const std::vector<Disc>& discs, std::optional<std::size_t> device = {});
  /// A built-in scene by name, a scene file, or a snapshot. `count` is as on the command line.
  static World open(const std::string& scene, std::optional<std::uint64_t> count = {},
                    std::optional<std::size_t> device = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// The size of a step is chosen automatically.
  void step(std::uint64_t count = 1);
  /// Meets the time exactly.
  void advanceTo(double time);
  void resetAverages();

  [[nodiscard]] Readings measure();
  /// In order of id.
  [[nodiscard]] std::vector<Disc> discs() const;
  /// An .npz snapshot, a .toml scene, or else CSV.
  void save(const std::filesystem::path& path);

 private:
  struct Parts;
  explicit World(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace balls
