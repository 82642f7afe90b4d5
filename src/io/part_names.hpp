#pragma once

#include <unordered_map>

#include "model/field.hpp"

namespace balls {

/// The names in one of a scene's lists. A word of a key picks its parts by name, in any letter case, or by
/// index.
class PartNames {
 public:
  /// So many that have no name.
  explicit PartNames(std::size_t count = 0) : names_(count) {}
  explicit PartNames(const List& list);

  void add(std::string name);
  [[nodiscard]] std::size_t size() const { return names_.size(); }

  /// Those of that name, or else the one of that index, which may be the next to come. Throws Error if none.
  [[nodiscard]] std::vector<std::size_t> indicesOf(std::string_view word) const;
  /// Those that have either that name or that index, in rising order.
  [[nodiscard]] std::vector<std::size_t> matching(std::string_view word) const;
  /// Its name, if that picks it alone, or else its index.
  [[nodiscard]] std::string wordFor(std::size_t index) const;

 private:
  [[nodiscard]] std::span<const std::size_t> named(std::string_view word) const;

  std::vector<std::string> names_;
  std::unordered_map<std::string, std::vector<std::size_t>> indices_;  // by the name in lower case
};

}  // namespace balls
