#include "io/pictures/tracing.hpp"

#include <array>
#include <map>

#include "core/error.hpp"
#include "model/plane.hpp"

namespace balls {
namespace {

using Ring = std::vector<glm::dvec2>;

// Positive within the figure, and negative around it and beyond the picture.
class Ink {
 public:
  explicit Ink(const Picture& picture) : size_(picture.size), values_(picture.pixels.size()) {
    const bool isCutOut =
        std::ranges::any_of(picture.pixels, [](glm::u8vec4 pixel) { return pixel.a < 128; });
    // The corner that is most like the others, since the figure may reach one.
    const std::array<glm::vec3, 4> corners{picture.at({0, 0}), picture.at({size_.x, 0}),
                                           picture.at({0, size_.y}), picture.at(size_)};
    const glm::vec3 paper = std::ranges::min(corners, {}, [&](glm::vec3 own) {
      return glm::distance(4.0F * own, corners[0] + corners[1] + corners[2] + corners[3]);
    });
    std::ranges::transform(picture.pixels, values_.begin(), [&](glm::u8vec4 pixel) {
      return isCutOut ? pixel.a : glm::distance(glm::vec3(pixel), paper);
    });
    // Half way is the true edge of a plain figure. A figure of many colours has paler parts.
    threshold_ = std::max(std::ranges::max(values_) * (isCutOut ? 0.5F : 0.35F), 8.0F) + 0.01F;
  }

  [[nodiscard]] float at(glm::ivec2 place) const {
    const bool isWithin = place == glm::clamp(place, glm::ivec2(0), size_ - 1);
    return (isWithin ? values_[static_cast<std::size_t>(place.y) * size_.x + place.x] : 0) - threshold_;
  }

 private:
  glm::ivec2 size_;
  std::vector<float> values_;
  float threshold_;
};

// Marching squares. A crossing lies between two pixels, and goes by the sum of their places. Within a square
// of four, each way into the figure is joined to the next way out.
std::vector<Ring> ringsOf(const Ink& ink, glm::ivec2 size) {
  using Crossing = std::pair<int, int>;
  std::map<Crossing, std::pair<glm::dvec2, Crossing>> onward;
  for (int y = -1; y < size.y; ++y) {
    for (int x = -1; x < size.x; ++x) {
      const auto corner = [&](int k) { return glm::ivec2(x + (k + 1) % 4 / 2, y + k % 4 / 2); };
      const auto crossing = [&](int k) {
        return Crossing(corner(k).x + corner(k + 1).x, corner(k).y + corner(k + 1).y);
      };
      for (int in = 0; in < 4; ++in) {
        const float before = ink.at(corner(in)), after = ink.at(corner(in + 1));
        if (before > 0 || after <= 0) continue;
        int out = in + 1;
        while (ink.at(corner(out + 1)) > 0) ++out;
        const double along = std::clamp(before / (before - after), 0.05F, 0.95F);
        onward[crossing(in)] = {glm::mix(glm::dvec2(corner(in)), glm::dvec2(corner(in + 1)), along),
                                crossing(out)};
      }
    }
  }
  std::vector<Ring> rings;
  while (!onward.empty()) {
    Ring& ring = rings.emplace_back();
    for (auto next = onward.begin(); next != onward.end();) {
      const auto [point, following] = next->second;
      ring.push_back(point);
      onward.erase(next);
      next = onward.find(following);
    }
    ring.push_back(ring.front());
  }
  return rings;
}

// Douglas and Peucker's method: a stretch is cut at its furthest point, until none strays beyond the
// tolerance.
Ring simplified(const Ring& ring, double tolerance) {
  Ring kept{ring.front()};
  std::vector<std::size_t> ends{ring.size() - 1};
  for (std::size_t first = 0; !ends.empty();) {
    std::pair<double, std::size_t> furthest(tolerance, 0);
    for (std::size_t k = first + 1; k < ends.back(); ++k)
      furthest = std::max(furthest, {distanceToSegment(ring[k], ring[first], ring[ends.back()]), k});
    if (furthest.second > 0) {
      ends.push_back(furthest.second);
    } else {
      kept.push_back(ring[first = ends.back()]);
      ends.pop_back();
    }
  }
  return kept;
}

Ring traceInk(const Picture& picture, double tolerance) {
  constexpr std::size_t maxPoints = 10'000;
  Ring traced;
  for (const Ring& whole : ringsOf(Ink(picture), picture.size)) {
    const Ring ring = simplified(whole, tolerance);
    if (ring.size() < 4) continue;  // a speck
    for (const glm::dvec2 point : ring)
      traced.push_back(glm::round(100.0 * glm::dvec2(point.x, picture.size.y - point.y)) / 100.0);
  }
  if (traced.empty()) throw Error("there is nothing in it to outline");
  if (traced.size() > maxPoints)
    throw Error("its outline has more than 10,000 corners. Use a plain figure, or fewer letters");
  return traced;
}

}  // namespace

Ring tracePicture(Picture picture) {
  constexpr double longestSide = 1024;
  const double shrink = longestSide / std::max(picture.size.x, picture.size.y);
  if (shrink < 1) picture = picture.resized(glm::ceil(glm::dvec2(picture.size) * shrink));
  return traceInk(picture, 0.7);  // wider than the stairs of an edge that is not smoothed
}

Ring traceText(const std::string& text) {
  if (text.size() > 500) throw Error("the text of a shape may be 500 bytes long at most");
  std::string missing;
  const Picture letters = lettering(text, 128, &missing);
  if (!missing.empty())
    throw Error("the built-in font has no '{}'. Draw the text in a PNG, and give that as the image", missing);
  return traceInk(letters, 0.3);
}

}  // namespace balls
