// How a scene looks, and how it is filmed. None of it changes a run.
#pragma once

#include <optional>

#include "model/field.hpp"

namespace balls {

/// In the order of the COLOUR_BY_ constants of kernels/layouts/view.h.
enum class Colouring { ball, speed, force, group, flow, vorticity, heat, tension, charge };
inline const Names colouringNames{"ball",      "speed", "force",   "group", "flow",
                                  "vorticity", "heat",  "tension", "charge"};

/// Whether it comes from a field that is averaged over squares of the world.
constexpr bool isByField(Colouring colouring) {
  return colouring >= Colouring::flow && colouring <= Colouring::heat;
}

using Colours = std::vector<std::uint32_t>;

enum class Counter { none, balls, hits, time, seen };

enum class Texture { smooth, sand };

struct ViewSettings {
  Colouring colouring = Colouring::ball;
  double timeRate = 1;
  bool trails = false;
  bool velocityArrows = false, momentumArrows = false, forceArrows = false, accelerationArrows = false;
  std::optional<double> strobe{};
  bool paths = false;
  bool usualPlots = true;
  bool paused = false;
  bool pauseAtCollisions = false;

  std::string colourMap = "usual", palette = "usual";
  Texture texture = Texture::smooth;
  std::uint32_t background = 0;
  bool outlines = true;
  double glow = 0;
  double motionBlur = 0;
  std::optional<double> trailLength{};
  std::string caption{};
  Counter counter = Counter::none;

  std::optional<glm::dvec2> centre{};
  double zoom = 1;
  std::string follow = "none";
  std::optional<double> closeUp{};

  Fields fields();

  /// In seconds of play, or 0 for no trails.
  [[nodiscard]] double trailSeconds() const { return trailLength.value_or(trails ? 1.5 : 0); }
  /// The stops of the colour map, from the least value to the greatest.
  [[nodiscard]] Colours mapColours() const;
  /// For the groups or, with any other colouring, for the balls that have no colour of their own.
  [[nodiscard]] Colours paletteColours() const;
};

struct FilmSettings {
  enum class Frame { landscape, portrait, square };

  std::optional<double> seconds{};
  Frame frame = Frame::landscape;
  bool sound = false;
  std::string picture{};
  std::optional<double> pictureAt{};
  std::optional<std::uint64_t> gpuCount{};

  Fields fields();
  [[nodiscard]] glm::ivec2 pixels() const;

  bool operator==(const FilmSettings&) const = default;
};

}  // namespace balls
