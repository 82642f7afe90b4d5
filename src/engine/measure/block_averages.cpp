#include "engine/measure/block_averages.hpp"

#include <bit>
#include <cmath>

namespace balls {
namespace {

constexpr std::size_t fewestBlocks = 8, maxBlocks = 32;

}  // namespace

void BlockAverages::closeEpoch(const Totals& totals) {
  const std::uint64_t blockEpochs = std::bit_ceil(epochs_ / maxBlocks + 1);
  if (++epochs_ % blockEpochs != 0) return;
  ends_.push_back(totals);
  if (ends_.size() < maxBlocks) return;
  for (std::size_t k = 0; k < maxBlocks / 2; ++k) ends_[k] = ends_[2 * k + 1];
  ends_.resize(maxBlocks / 2);
}

void BlockAverages::closeEpochs(const Totals& before, const Totals& after, std::uint32_t count) {
  for (std::uint32_t done = 1; done <= count; ++done) {
    const double share = static_cast<double>(done) / count;
    Totals totals{std::lerp(before.seconds, after.seconds, share)};
    for (std::size_t k = 0; k < totals.integrals.size(); ++k)
      totals.integrals.at(k) = std::lerp(before.integrals.at(k), after.integrals.at(k), share);
    closeEpoch(totals);
  }
}

// A block's integral strays from its share of the whole with a variance in proportion to its length.
BlockAverages::Values BlockAverages::errors(const Totals& now) const {
  Values result{};
  result.fill(NAN);
  if (ends_.size() < fewestBlocks) return result;
  for (std::size_t which = 0; which < result.size(); ++which) {
    const double mean = now.integrals.at(which) / now.seconds;
    double squares = 0;
    for (Totals start; const Totals& listed : ends_) {
      const Totals& end = &listed == &ends_.back() ? now : listed;
      const double seconds = end.seconds - start.seconds;
      squares += std::pow(end.integrals.at(which) - start.integrals.at(which) - mean * seconds, 2) / seconds;
      start = end;
    }
    result.at(which) = std::sqrt(squares / (static_cast<double>(ends_.size() - 1) * now.seconds));
  }
  return result;
}

// The names here are part of the snapshot format. One without them starts with a long block.
void BlockAverages::transfer(const Archive& archive, std::string_view name) {
  const std::string epochs = fmt::format("{}_epochs", name), ends = fmt::format("{}_ends", name);
  if (archive.isRestoring() && !archive.has(epochs)) return;
  archive.value(epochs, epochs_);
  archive.rows<double>(ends, ends_);
  Archive::require(ends_.size() < maxBlocks, ends);
}

}  // namespace balls
