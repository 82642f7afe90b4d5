#pragma once

#include "model/field.hpp"

namespace balls {

struct Component;

/// Asks for an arc or a circle to be the innermost of several rings. It lasts only while a scene is read.
struct Nest {
  std::uint32_t count = 10;
  std::optional<double> spacing{};
  double twist = 30;
  double ratio = -1;

  Fields fields();
  bool operator==(const Nest&) const = default;
};

/// Makes each ring a component of its own, with the name of the innermost. They go after all the others.
void partNests(std::vector<Component>& components);

}  // namespace balls
