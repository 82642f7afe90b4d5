#pragma once

#include "model/field.hpp"

namespace balls {

/// The outline of some text, or of what a picture shows. It is saved as traced, so a scene needs neither the
/// font nor the file to open again.
struct Stencil {
  std::string text{}, image{};
  std::vector<glm::dvec2> traced{};  ///< rings, each of which ends with its first point
  std::pair<std::string, std::string> tracedFrom{};

  Field textField() { return Field("text", &text, "Letters, on one line or several").withLines(); }
  Field imageField() {
    return {"image", &image, "A PNG file: what is opaque in it or, if all is, what differs from its corners"};
  }
  Field tracedField() {
    return {"traced", &traced,
            "The outline, in place of the font or the file: rings that each end with their first point"};
  }

  void check(const Keys& keys);

  /// Into `traced`.
  [[nodiscard]] std::vector<std::size_t> ringEnds() const {
    std::vector<std::size_t> ends;
    for (std::size_t first = 0, k = 1; k < traced.size(); ++k) {
      if (k > first + 2 && traced[k] == traced[first]) first = ends.emplace_back(k + 1);
    }
    return ends;
  }

  bool operator==(const Stencil&) const = default;
};

}  // namespace balls
