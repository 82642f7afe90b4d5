#pragma once

#include <glm/vec2.hpp>
#include <tuple>

#include "compute/buffer.hpp"
#include "layouts/events.h"

namespace balls {

/// For records of a whole world, over the times from `start` on.
layout::Domain domainOf(glm::dvec2 worldSize, double start, double duration, std::uint32_t records);

/// The most that an event's files take, which is when every particle is a hit.
std::uint64_t eventBytes(std::uint64_t rows, std::uint32_t records);

/// How many rows the device has room for now.
std::uint64_t eventRoom(const Device& device, std::uint32_t records);

/// Throws Error, with the size, unless the device has room for such an event.
void requireEventRoom(const Device& device, std::uint64_t rows, std::uint32_t records);

/// The arrays on the device that have a row for each particle.
class Event {
 public:
  Event(Device& device, const layout::Domain& span) : domain(span), device_(&device) {}

  /// Keeps the rows that it has; new ones are zero. Throws Error if they do not fit.
  void resize(std::uint64_t rows);
  [[nodiscard]] std::uint32_t rows() const { return rows_; }
  [[nodiscard]] Device& device() const { return *device_; }
  [[nodiscard]] auto arguments() const { return std::tie(domain, sequences, photons, records); }

  layout::Domain domain;
  Buffer<layout::Sequence> sequences;
  Buffer<layout::Photon> photons;
  Buffer<layout::Record> records;
  Buffer<layout::Ranks> phosel;
  Buffer<layout::Ranks> recsel;

 private:
  Device* device_;
  std::uint32_t rows_ = 0;
};

}  // namespace balls
