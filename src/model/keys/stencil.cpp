#include "model/stencil.hpp"

namespace balls {

void Stencil::check(const Keys& keys) {
  if (keys.has("text") && keys.has("image") && !text.empty() && !image.empty())
    keys.fail("image", "give a text or an image, not both");
  if (!text.empty() && !image.empty()) (keys.has("text") ? image : text).clear();
  if (std::exchange(tracedFrom, {text, image}) != std::pair(text, image) && !keys.has("traced")) {
    traced.clear();
    if (!text.empty() || !image.empty())
      keys.at(text.empty() ? "image" : "text", [&] { traced = keys.trace(text, image); });
  }
  if (traced.empty()) return;
  const glm::dvec2 size = Region::around(traced).size();
  const std::vector<std::size_t> ends = ringEnds();
  if (ends.empty() || ends.back() != traced.size() || std::ranges::adjacent_find(traced) != traced.end() ||
      size.x * size.y == 0)
    keys.fail("traced", "expected rings of three points or more, each ending with its first");
}

}  // namespace balls
