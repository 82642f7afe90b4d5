#pragma once

#include <array>

#include "engine/archive.hpp"

namespace balls {

/// Standard errors of averages over time, from the scatter among 16 to 32 blocks of equally many epochs.
/// Blocks are joined in pairs as the run grows, so that they come to outlast any correlation (Flyvbjerg and
/// Petersen, J. Chem. Phys. 91, 461).
class BlockAverages {
 public:
  /// One for the whole world, such as the pressure, and one for each wall.
  using Values = std::array<double, 5>;
  /// Their integrals over so many seconds from the start.
  struct Totals {
    double seconds = 0;
    Values integrals{};
  };

  void closeEpoch(const Totals& totals);
  /// For an even stretch that stands for so many epochs.
  void closeEpochs(const Totals& before, const Totals& after, std::uint32_t count);
  /// NaN while there are too few blocks to tell.
  [[nodiscard]] Values errors(const Totals& now) const;
  void transfer(const Archive& archive, std::string_view name);

 private:
  std::vector<Totals> ends_;
  std::uint64_t epochs_ = 0;
};

}  // namespace balls
