#pragma once

#include <map>
#include <span>
#include <vector>

#include "model/plane.hpp"

namespace balls {

/// Finds each name a place near its ball, clear of the other names and their balls. A name keeps its place
/// while it can, and glides to the next, so that a bunch does not flicker. Lengths are in pixels, with y
/// down.
class NameTags {
 public:
  struct Tag {
    std::uint32_t id;
    glm::dvec2 ball;
    double radius;
    glm::dvec2 size;
  };

  /// The middle of each tag, or none if there is no room for it. The first have the first choice. `elapsed`
  /// is in seconds of play; without any, they go to their places at once.
  std::vector<std::optional<glm::dvec2>> arrange(std::span<const Tag> tags, const Region& stage,
                                                 std::vector<Region> taken, double elapsed);

 private:
  struct Kept {
    std::size_t spot;
    glm::dvec2 offset;
  };

  std::map<std::uint32_t, Kept> kept_;
};

}  // namespace balls
