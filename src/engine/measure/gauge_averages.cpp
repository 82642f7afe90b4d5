#include "engine/measure/gauge_averages.hpp"

#include "engine/measure/gauge.hpp"

namespace balls {
namespace {

// The velocity is weighted by the mass too, and the temperature by the count.
void integrate(GaugeReading& sum, const GaugeReading& now, double seconds) {
  sum.region = {sum.region.low + now.region.low * seconds, sum.region.high + now.region.high * seconds};
  sum.count += now.count * seconds;
  sum.density += now.density * seconds;
  sum.packing += now.packing * seconds;
  sum.velocity += now.velocity * now.density * seconds;
  sum.temperature += now.temperature * now.count * seconds;
  for (const auto part :
       {&GaugeReading::kinetic, &GaugeReading::contacts, &GaugeReading::impacts, &GaugeReading::attraction})
    sum.*part += now.*part * seconds;
}

void integrate(GaugeProfile& sum, const GaugeProfile& now, double seconds) {
  integrate(sum.whole, now.whole, seconds);
  for (std::size_t bin = 0; bin < sum.bins.size(); ++bin) integrate(sum.bins[bin], now.bins[bin], seconds);
  sum.seconds += seconds;
}

GaugeReading meanOver(const GaugeReading& sum, double seconds) {
  GaugeReading mean;
  integrate(mean, sum, 1 / seconds);
  mean.velocity = sum.density > 0 ? sum.velocity / sum.density : glm::dvec2(0);
  mean.temperature = sum.count > 0 ? sum.temperature / sum.count : 0;
  return mean;
}

GaugeProfile emptyWith(double bins) {
  return {.bins = std::vector<GaugeReading>(static_cast<std::size_t>(bins))};
}

}  // namespace

GaugeAverages::Key GaugeAverages::keyOf(const Instrument& gauge) {
  return {gauge.region, static_cast<double>(gauge.profile),
          gauge.profile == Instrument::Profile::none ? 0.0 : gauge.bins};
}

void GaugeAverages::watch(std::span<const Instrument> instruments) {
  GaugeAverages next;
  for (const Instrument& gauge : instruments) {
    const Key key = keyOf(gauge);
    if (gauge.kind != Instrument::Kind::gauge || !gauge.average || std::ranges::count(next.keys_, key) > 0)
      continue;
    const auto old = static_cast<std::size_t>(std::ranges::find(keys_, key) - keys_.begin());
    next.keys_.push_back(key);
    next.integrals_.push_back(old < keys_.size() ? integrals_[old] : emptyWith(key.bins));
  }
  *this = std::move(next);
}

void GaugeAverages::add(const FrameState& frame, double displacement, double seconds) {
  if (keys_.empty()) return;
  std::vector<Instrument> gauges(keys_.size());
  std::ranges::transform(keys_, gauges.begin(), [](const Key& key) {
    return Instrument{.region = key.region,
                      .profile = static_cast<Instrument::Profile>(static_cast<int>(key.profile)),
                      .bins = static_cast<std::uint32_t>(key.bins)};
  });
  for (std::size_t index = 0; const GaugeProfile& now : readGauges(frame, displacement, gauges))
    integrate(integrals_[index++], now, seconds);
}

void GaugeAverages::restart() {
  for (std::size_t index = 0; index < keys_.size(); ++index) integrals_[index] = emptyWith(keys_[index].bins);
}

GaugeProfile GaugeAverages::meanOf(const Instrument& gauge, const GaugeProfile& now, double seconds) const {
  const auto index = static_cast<std::size_t>(std::ranges::find(keys_, keyOf(gauge)) - keys_.begin());
  if (!gauge.average || index == keys_.size()) return now;
  GaugeProfile sum = integrals_[index];
  integrate(sum, now, seconds);
  if (!(sum.seconds > 0)) return now;
  sum.whole = meanOver(sum.whole, sum.seconds);
  for (GaugeReading& bin : sum.bins) bin = meanOver(bin, sum.seconds);
  return sum;
}

// The names here, and the members of Key and GaugeReading, are part of the snapshot format.
void GaugeAverages::transfer(const Archive& archive) {
  if (archive.isRestoring() ? !archive.has("gauges") : keys_.empty()) return;
  archive.rows<double>("gauges", keys_);
  integrals_.resize(keys_.size());
  for (std::size_t index = 0; index < keys_.size(); ++index) {
    const Key& key = keys_[index];
    GaugeProfile& own = integrals_[index];
    const bool hasProfile = key.profile == 1 || key.profile == 2;
    Archive::require(
        hasProfile ? key.bins >= 1 && key.bins <= Instrument::maxBins : key.profile == 0 && key.bins == 0,
        "gauges");
    own.bins.resize(static_cast<std::size_t>(key.bins));
    own.bins.push_back(own.whole);
    archive.fixedRows<double>(fmt::format("gauge_integrals_{}", index), own.bins);
    own.whole = own.bins.back();
    own.bins.pop_back();
    archive.value(fmt::format("gauge_seconds_{}", index), own.seconds);
  }
}

}  // namespace balls
