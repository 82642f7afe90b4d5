#pragma once

#include <vector>

#include "model/ball.hpp"
#include "model/settings.hpp"

namespace balls {

/// The discs placed so far, hashed by place and size so that a test for room takes constant time.
class Occupancy {
 public:
  /// `expected` sizes the table; more discs only slow it down.
  Occupancy(const Settings& settings, std::size_t expected);

  void add(glm::dvec2 centre, double radius);
  /// Forgets all but the first `count` discs.
  void truncate(std::size_t count);
  [[nodiscard]] std::size_t size() const { return discs_.size(); }
  [[nodiscard]] bool hasRoom(glm::dvec2 centre, double radius) const;

 private:
  using Square = glm::vec<2, std::int64_t>;
  struct Disc {
    glm::dvec2 centre;
    float radius;
    std::uint32_t next;  // in the same bucket, from 1
  };
  // The discs with radii within a factor of two.
  struct Tier {
    int exponent = 0;
    Square squares{1};
    glm::dvec2 perMetre{0};
    double maxRadius = 0;

    [[nodiscard]] Square squareAt(glm::dvec2 point) const;
  };

  /// It is made if it is the first of its size.
  Tier& tierOf(const Disc& disc);
  [[nodiscard]] std::size_t bucketOf(const Tier& tier, Square square) const;
  [[nodiscard]] bool anyOverlaps(const Tier& tier, Square square, glm::dvec2 centre, double radius) const;
  [[nodiscard]] bool overlaps(const Disc& disc, glm::dvec2 centre, double radius) const;

  glm::dvec2 size_;
  glm::dvec2 period_;  // endless along an axis that has walls
  std::size_t expected_;
  std::vector<Tier> tiers_;
  std::vector<Disc> discs_;
  std::vector<std::uint32_t> buckets_;
};

}  // namespace balls
