#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace balls {

/// The numbers from 0, in sets that can be joined.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  /// The same for all the members of a set.
  std::uint32_t rootOf(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void unite(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t root = rootOf(a);
    parents_[rootOf(b)] = root;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace balls
