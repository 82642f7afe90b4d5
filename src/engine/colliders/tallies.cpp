#include "engine/colliders/tallies.hpp"

#include <bit>
#include <cstring>

#include "geometry/ticks.hpp"

namespace balls {
namespace {

constexpr std::uint32_t passCounters = 2 * sizeof(layout::Passes) / sizeof(std::uint32_t), loadCounters = 6;

std::optional<Pass> passIn(const std::uint32_t* counters) {
  std::array<layout::Passes, 2> sides{};
  std::memcpy(sides.data(), counters, sizeof sides);
  const layout::Passes first = std::ranges::max(sides, {}, &layout::Passes::notFirst);
  if (first.notFirst == 0) return {};
  return Pass{std::bit_cast<float>(first.last), std::bit_cast<float>(first.speed)};
}

}  // namespace

Tallies::Tallies(Device& device, const Settings& settings, ParameterTable& table)
    : firstCounters_(),
      firstLoads_((table.counters + passCounters * static_cast<std::uint32_t>(table.rows.size()) + 1) / 2 *
                  2),
      totals_(table.counters),
      earlierLoads_(2 * table.rows.size()),
      arm_(LOAD_ARM_TICKS * Ticks(settings).metresPerTick().x) {
  for (layout::ComponentParameters& row : table.rows) {
    const auto index = static_cast<std::uint32_t>(firstCounters_.size());
    row.firstPasses = table.counters + passCounters * index;
    row.firstLoad = firstLoads_ + loadCounters * index;
    row.firstLiquidLoad = row.firstLoad + loadCounters * static_cast<std::uint32_t>(table.rows.size());
    firstCounters_.push_back(row.firstCounter);
  }
  firstCounters_.push_back(table.counters);
  counters_ = Buffer<std::uint32_t>(device, firstLoads_ + loadCounters * earlierLoads_.size());
}

std::vector<std::uint64_t> Tallies::counts() const {
  std::vector<std::uint64_t> all = totals_;
  for (auto total = all.begin(); const std::uint32_t low : counters_.read(all.size())) {
    *total += low - static_cast<std::uint32_t>(*total);
    ++total;
  }
  return all;
}

std::vector<glm::dvec3> Tallies::loads() const {
  const std::vector<std::uint32_t> words = counters_.read(loadCounters * earlierLoads_.size(), firstLoads_);
  std::vector<glm::dvec3> all = earlierLoads_;
  for (std::size_t k = 0; k < words.size() / 2; ++k) {
    const auto units = static_cast<std::int64_t>(std::uint64_t{words[2 * k + 1]} << 32 | words[2 * k]);
    all[k / 3][static_cast<int>(k % 3)] += static_cast<double>(units) / loadScale_ * (k % 3 == 2 ? arm_ : 1);
  }
  return all;
}

void Tallies::foldLoads() {
  earlierLoads_ = loads();
  counters_.write(std::vector<std::uint32_t>(loadCounters * earlierLoads_.size()), firstLoads_);
  epochsOfLoads_ = 0;
}

// In these units that momentum is about 2^42. That leaves 64 bits room for so many epochs, and one impact
// ample precision.
void Tallies::scaleLoads(double momentum) {
  constexpr std::uint32_t maxEpochs = 128;
  const double wanted = std::exp2(std::clamp(std::round(42 - std::log2(momentum)), -100.0, 100.0));
  if (size() == 0 || (++epochsOfLoads_ < maxEpochs && wanted < 16 * loadScale_ && loadScale_ < 16 * wanted))
    return;
  foldLoads();
  loadScale_ = wanted;
}

bool Tallies::noteWork(std::uint64_t ballSteps) {
  // That allows each ball 16 hits on one component in every step.
  constexpr std::uint64_t maxUnseen = 1 << 27;
  if (size() == 0 || (ballStepsSinceLook_ += ballSteps) < maxUnseen) return false;
  ballStepsSinceLook_ = 0;
  totals_ = counts();
  return true;
}

std::vector<ComponentReading> Tallies::read() const {
  const std::vector<std::uint64_t> all = counts();
  const std::vector<std::uint32_t> passes = counters_.read(passCounters * size(), firstCounters_.back());
  std::vector<ComponentReading> readings;
  const std::vector<glm::dvec3> impulses = loads();
  for (std::size_t index = 0; index < size(); ++index) {
    const std::uint64_t *own = &all[firstCounters_[index]], *above = &all[firstCounters_[index + 1] - 1];
    const std::uint64_t* bins = own + layout::COUNTER_HISTOGRAM + 1;
    ComponentReading& reading = readings.emplace_back(ComponentReading{
        own[layout::COUNTER_HITS], own[layout::COUNTER_ABSORBED], own[layout::COUNTER_DETECTED],
        static_cast<double>(bins[-1]), static_cast<double>(*above), std::vector<double>(bins, above)});
    reading.pass = passIn(&passes[passCounters * index]);
    reading.impulse = impulses[index];
    reading.liquidImpulse = impulses[size() + index];
    for (const double count : reading.histogram) reading.errors.push_back(std::sqrt(count));
  }
  return readings;
}

void Tallies::reset() {
  counters_.clear();
  std::ranges::fill(totals_, 0);
  std::ranges::fill(earlierLoads_, glm::dvec3(0));
}

void Tallies::keep(std::span<const std::size_t> sources, const Tallies& old) {
  std::tie(ballStepsSinceLook_, loadScale_) = std::tie(old.ballStepsSinceLook_, old.loadScale_);
  const std::vector<std::uint32_t> before = old.counters_.read();
  const std::vector<glm::dvec3> loads = old.loads();
  std::vector<std::uint32_t> words(counters_.size());
  for (std::size_t index = 0; index < size(); ++index) {
    const std::size_t from = sources[index];
    if (from >= old.size()) continue;
    const std::uint32_t count = firstCounters_[index + 1] - firstCounters_[index];
    std::copy_n(&before[old.firstCounters_[from]], count, &words[firstCounters_[index]]);
    std::copy_n(&old.totals_[old.firstCounters_[from]], count, &totals_[firstCounters_[index]]);
    std::copy_n(&before[old.firstCounters_.back() + passCounters * from], passCounters,
                &words[firstCounters_.back() + passCounters * index]);
    earlierLoads_[index] = loads[from];
    earlierLoads_[size() + index] = loads[old.size() + from];
  }
  counters_.write(words);
}

std::int32_t Tallies::takeSpare(std::size_t index) {
  const std::size_t place = firstCounters_[index] + layout::COUNTER_SPARE;
  const std::uint32_t value = counters_.get(place);
  counters_.set(place, 0);
  return static_cast<std::int32_t>(value);
}

// Snapshots from before version 0.2 lack the wraps and the passes, and those from before bodies the loads.
void Tallies::transfer(const Archive& archive) {
  const std::uint32_t firstPasses = firstCounters_.back();
  const std::vector<std::uint32_t> lows =
      archive.buffer<std::uint32_t>("component_counters", counters_, firstPasses);
  std::vector<std::uint32_t> wraps(firstPasses), passes = counters_.read(passCounters * size(), firstPasses);
  std::vector<double> scaling{loadScale_, static_cast<double>(epochsOfLoads_)};
  if (!archive.isRestoring())
    std::ranges::transform(counts(), wraps.begin(), [](std::uint64_t total) { return total >> 32; });
  archive.rowsIfStored<std::uint32_t>("component_wraps", wraps);
  archive.rowsIfStored<std::uint32_t>("component_passes", passes);
  transferLoads(archive, "component", 0);
  transferLoads(archive, "liquid", size());
  archive.rowsIfStored<double>("load_scale", scaling);
  if (!archive.isRestoring()) return;
  Archive::require(scaling[0] > 0 && scaling[1] >= 0 && scaling[1] < UINT32_MAX, "load_scale");
  std::tie(loadScale_, epochsOfLoads_) = std::pair(scaling[0], static_cast<std::uint32_t>(scaling[1]));
  for (std::size_t k = 0; k < totals_.size(); ++k) totals_[k] = std::uint64_t{wraps[k]} << 32 | lows[k];
  counters_.write(passes, firstPasses);
}

void Tallies::transferLoads(const Archive& archive, std::string_view name, std::size_t first) {
  const std::span own = std::span(earlierLoads_).subspan(first, size());
  std::vector<std::uint32_t> words =
      counters_.read(loadCounters * size(), firstLoads_ + loadCounters * first);
  std::vector<glm::dvec3> earlier(own.begin(), own.end());
  archive.rowsIfStored<std::uint32_t>(fmt::format("{}_loads", name), words);
  archive.rowsIfStored<double>(fmt::format("{}_earlier_loads", name), earlier);
  if (!archive.isRestoring()) return;
  std::ranges::copy(earlier, own.begin());
  counters_.write(words, firstLoads_ + loadCounters * first);
}

}  // namespace balls
