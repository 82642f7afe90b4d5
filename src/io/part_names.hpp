#pragma once

#include "model/field.hpp"

namespace balls {

/// The names in one of a scene's lists. A word of a key picks its parts by name, in any letter case, or by
/// index.
class PartNames {
 public:
  explicit PartNames(std::vector<std::string> names = {});
  explicit PartNames(const List& list);

  void addUnnamed() { names_.emplace_back(); }
  [[nodiscard]] std::size_t size() const { return names_.size(); }

  /// Those of that name, or else the one of that index, which may be the next to come. Throws Error if none.
  [[nodiscard]] std::vector<std::size_t> indicesOf(std::string_view word) const;
  /// Those that have either that name or that index, in rising order.
  [[nodiscard]] std::vector<std::size_t> matching(std::string_view word) const;
  /// Its name, if that picks it alone, or else its index.
  [[nodiscard]] std::string wordFor(std::size_t index) const;

 private:
  [[nodiscard]] std::size_t bucketOf(std::string_view name) const;
  /// The first few of that name.
  [[nodiscard]] std::vector<std::size_t> named(std::string_view word, std::size_t most = SIZE_MAX) const;

  std::vector<std::string> names_;
  // Chains of rising indices, by the hash of the name. Most tables are made for a single key, and a node for
  // each name would cost more than the rest of an edit.
  std::vector<std::size_t> firstInBucket_, next_;
};

}  // namespace balls
