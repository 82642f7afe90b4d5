#pragma once

#include <fmt/format.h>

#include <string>

namespace balls {

/// What happens when two balls meet. Each is a file of kernels/laws.
enum class Law { elastic, contact, survey, relax };

/// Which code goes into a kernel that applies a law. Code that a scene does not need would still take
/// registers, but each further choice here doubles the programs that there are to build and to test.
struct KernelFeatures {
  Law law = Law::elastic;
  /// Balls of several materials, forces on them, and bodies.
  bool materials = true;
  /// What few scenes have: rules, sound, histories, arcs, and walls so close that a ball can touch
  /// both.
  bool extras = true;
  /// The source of the components' geometry and scattering kernels. It is empty without components.
  std::string_view components{};
  bool belts = false;

  /// Goes before the kernel's source, and is the key under which the device keeps the program.
  [[nodiscard]] std::string preamble() const {
    return fmt::format(
        "#define LAW {}\n#define WITH_MATERIALS {:d}\n#define WITH_EXTRAS {:d}\n#define WITH_BELTS {:d}\n{}",
        static_cast<int>(law), materials, extras, belts, components);
  }
};

}  // namespace balls
