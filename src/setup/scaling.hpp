#pragma once

#include "model/scene.hpp"

namespace balls {

/// The command line's COUNT, --packing and --size.
struct Scaling {
  std::optional<std::uint64_t> count{};
  std::optional<double> packing{};
  std::optional<glm::dvec2> size{};
};

/// The scene with its counts, radii and world fitted to the request. docs/scenes.md gives the rules.
Scene scaled(Scene scene, const Scaling& scaling);

}  // namespace balls
