#include "rays/tracer.hpp"

#include <algorithm>
#include <cmath>

#include "rays/bounds.hpp"

namespace balls {
namespace {

// With its primitives in the order in which they act where they coincide.
ParameterTable tableForRays(const Settings& settings, std::span<const Component> components) {
  ParameterTable table(settings, components, layout::RAY_HISTOGRAM, 2);
  std::ranges::stable_sort(table.primitives, {}, [&](const layout::Primitive& primitive) {
    return table.rows[primitive.component].precedence;
  });
  return table;
}

// From 1, and ended by a 0.
std::vector<std::uint32_t> monitorPrimitives(const ParameterTable& table) {
  std::vector<std::uint32_t> numbers;
  for (std::uint32_t k = 0; k < table.primitives.size(); ++k) {
    if (table.rows[table.primitives[k].component].scattering == layout::SCATTERING_MONITOR)
      numbers.push_back(k + 1);
  }
  numbers.push_back(0);
  return numbers;
}

}  // namespace

Tracer::Tracer(Device& device, const Settings& settings, std::span<const Component> components,
               const Optics& optics)
    : device_(&device),
      table_(tableForRays(settings, components)),
      media_(device, settings, components, table_.primitives, optics),
      monitors_(device, monitorPrimitives(table_)),
      // A surface still acts on a ray that is 20 clearances behind it.
      bounds_(device, boundsOfPrimitives(components, table_.primitives, 64 * media_.flight().clearance)) {}

void Tracer::load(const Gensteps& gensteps, std::uint32_t bounces) {
  bounces_ = bounces;
  gensteps_ = Buffer(*device_, gensteps.steps());
  spectra_ = Buffer(*device_, gensteps.spectra());
  totals_.assign(table_.counters, {});
  truncated_ = clipped_ = 0;
}

// A ray may have to be tested against every piece. Fewer than a few to a unit would take no less time.
std::uint64_t Tracer::maxAtOnce() const {
  const double perUnit =
      device_->tuning().rayTestsPerUnit / static_cast<double>(table_.primitives.size() + 1);
  return static_cast<std::uint64_t>(std::max(perUnit, 32.0)) * device_->info().computeUnits;
}

bool Tracer::trace(std::uint64_t firstRay, std::uint32_t count, const Event& event, std::uint32_t firstRow,
                   const GoesOn& goesOn) {
  if (count == 0) return true;
  counters_.clear();
  clippedNow_.clear();
  listed_.reserve(*device_, count);
  nextListed_.reserve(*device_, count);
  neutrons_.reserve(*device_, count);
  intersections_.reserve(*device_, count);
  indices_.reserve(*device_, count);
  trails_.reserve(*device_, count);
  layout::Flight flight = media_.flight();
  flight.firstRay = firstRay;
  flight.count = count;
  flight.firstRow = firstRow;
  flight.shards = shards_;
  flight.shardSize = table_.counters;
  const auto rays = std::tuple_cat(std::tie(flight), media_.arguments(),
                                   std::tie(neutrons_, intersections_, indices_, trails_), event.arguments());

  generate_.run(device_->spread(count), rays, gensteps_, spectra_, gensteps_.count());
  std::uint32_t live = count, listed = count;
  for (std::uint32_t bounce = 0; live > 0 && bounce < bounces_;) {
    if (live <= listed / 4) {
      goingOn_.clear();
      listLive_.run(device_->spread(listed), count, neutrons_, listed_, listed, nextListed_, goingOn_);
      std::swap(listed_, nextListed_);
      listed = live;
    }
    // Asking how many rays are left means waiting for the device, so it is asked seldom, and less as they get
    // fewer.
    const auto stretch =
        static_cast<std::uint32_t>(std::clamp<std::uint64_t>(bounce / 4, 4, 4ULL * count / listed));
    const std::uint32_t end = std::min(bounce + stretch, bounces_);
    const std::uint64_t raySteps = std::uint64_t{live} * (end - bounce);
    goingOn_.clear();
    while (bounce < end) {
      const auto common = std::tie(rays, parameterRows_, parameters_, listed_, listed);
      ++bounce;
      intersect_.run(device_->spread(listed), common, bounds_);
      scatter_.run(device_->spread(listed), common, monitors_, counters_, bounce == bounces_ ? 1U : 0U,
                   bounce == end ? BufferRef(goingOn_) : BufferRef(), clippedNow_);
    }
    live = goingOn_.get(0);
    if (live > 0 && bounce < bounces_ && !goesOn(raySteps)) return false;
  }
  truncated_ += live;
  clipped_ += clippedNow_.get(0);
  collectCounts();
  return true;
}

void Tracer::collectCounts() {
  std::size_t index = 0;
  for (const layout::uint2 counter : counters_.read()) {
    auto& [low, high] = totals_[index++ % totals_.size()];
    low += counter.x;
    high += counter.y + (low >> 32);
    low &= UINT32_MAX;
  }
}

std::vector<ComponentReading> Tracer::readings() const {
  std::vector<ComponentReading> readings;
  for (const layout::ComponentParameters& row : table_.rows) {
    const auto* own = &totals_.at(row.firstCounter);
    const auto whole = [&](std::size_t k) { return own[k][1] << 32 | own[k][0]; };
    const auto fraction = [&](std::size_t k) {
      return static_cast<double>(own[k][1]) + static_cast<double>(own[k][0]) * 0x1p-32;
    };
    ComponentReading reading{whole(layout::RAY_HITS), whole(layout::RAY_ABSORBED),
                             whole(layout::RAY_DETECTED), fraction(layout::RAY_HISTOGRAM),
                             fraction(layout::RAY_HISTOGRAM + 2 * (std::size_t{row.bins} + 1))};
    for (std::size_t bin = 1; bin <= row.bins; ++bin) {
      reading.histogram.push_back(fraction(layout::RAY_HISTOGRAM + 2 * bin));
      reading.errors.push_back(std::sqrt(fraction(layout::RAY_HISTOGRAM + 2 * bin + 1)));
    }
    readings.push_back(std::move(reading));
  }
  return readings;
}

}  // namespace balls
