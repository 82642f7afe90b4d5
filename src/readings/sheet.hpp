#pragma once

#include <span>
#include <unordered_set>

#include "readings/series.hpp"

namespace balls {

struct Measured {
  Column column;
  double value = 0;
  std::size_t smoothing = 1;  ///< the number of rows that a plot averages it over, if it is noisy
};

/// The readings of one moment, and the keys that have been asked for. A part's quantities are PART.WHAT.
class Sheet {
 public:
  static constexpr std::string_view everything = "all";

  /// The keys must outlive it.
  explicit Sheet(std::span<const std::string> keys);

  /// Whether a key names this, or one of its quantities.
  [[nodiscard]] bool wants(const std::string& part) const;
  /// Whether a key begins with `start`, and has `words` somewhere after that.
  [[nodiscard]] bool wantsUnder(const std::string& start, std::string_view words = "") const;

  void put(std::string key, std::string label, std::string_view unit, double value,
           std::size_t smoothing = 1);
  void putOf(const std::string& part, std::string_view what, std::string_view unit, double value,
             std::size_t smoothing = 1);
  void putIfWanted(const std::string& part, std::string_view what, std::string_view unit, double value,
                   std::size_t smoothing = 1);

  std::vector<Measured> readings;

 private:
  std::span<const std::string> keys_;
  bool isWhole_;
  std::unordered_set<std::string_view> wanted_;
};

}  // namespace balls
