#pragma once

#include <algorithm>
#include <span>
#include <tuple>

#include "core/ball.hpp"
#include "engine/archive.hpp"
#include "engine/size_statistics.hpp"
#include "engine/ticks.hpp"

namespace balls {

/// One copy of the per-ball arrays, in the order of BALL_PARAMETERS in kernels/balls.h.
struct BallBuffers {
  Buffer<layout::int2> positions;
  Buffer<layout::float2> velocities;
  Buffer<std::uint32_t> ids;
  Buffer<layout::BallProperties> shapes;  ///< just one if all balls are alike
  Buffer<std::uint32_t> colours;
  Buffer<layout::int2> previousPositions;
  Buffer<layout::ContactState> contactStates;
  Buffer<layout::ContactKey> contactKeys;
  Buffer<layout::Contact> contacts;

  [[nodiscard]] auto arguments() const {
    return std::tie(positions, velocities, ids, shapes, colours, previousPositions, contactStates,
                    contactKeys, contacts);
  }
};

/// The optional arrays.
struct BallFeatures {
  bool mixed = false;
  bool coloured = false;
  bool contacts = false;
  bool anchored = false;

  bool operator==(const BallFeatures&) const = default;
};

/// The balls on the device. Their slots change with every sort; only their ids are permanent.
class State {
 public:
  State(Device& device, const Settings& settings) : device_(&device), ticks_(settings) {}

  /// Throws Error, and changes nothing, if they do not fit in the device's memory.
  void append(std::span<const Ball> balls);
  /// In order of id.
  [[nodiscard]] std::vector<Ball> read() const;
  /// In order of slot, empty slots included.
  [[nodiscard]] std::vector<Ball> readSlots(std::uint32_t first, std::uint32_t count) const;
  /// Drops the last slots, where a sort has put the empty ones.
  void truncate(std::uint32_t count) { count_ = count; }

  /// Keeps the ids of removed balls from being used again.
  void skipIdsBelow(std::uint32_t id) { nextId_ = std::max(nextId_, id); }

  /// Adds or drops spin and the contact memory.
  void setContacts(bool wanted);
  /// Adds the previousPositions that components need.
  void addPreviousPositions();
  /// Prepares for balls like these, without adding any.
  void expect(std::span<const Ball> balls);

  void transfer(const Archive& archive, bool withAnchors);

  [[nodiscard]] const BallBuffers& buffers() const { return front_; }
  /// A sort fills the spare copy, then swaps.
  [[nodiscard]] const BallBuffers& spare() const { return back_; }
  void swap() { std::swap(front_, back_); }

  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] std::uint32_t nextId() const { return nextId_; }
  [[nodiscard]] const BallFeatures& features() const { return features_; }
  [[nodiscard]] const SizeStatistics& sizes() const { return sizes_; }
  [[nodiscard]] const Ticks& ticks() const { return ticks_; }

 private:
  /// Counts the balls in the sizes, and makes room for `count` that are as varied.
  void admit(std::span<const Ball> balls, std::size_t count);
  void reserve(std::size_t count, BallFeatures features);

  Device* device_;
  Ticks ticks_;
  SizeStatistics sizes_;
  BallFeatures features_;
  std::uint32_t count_ = 0;
  std::uint32_t nextId_ = 0;
  BallBuffers front_;
  BallBuffers back_;
};

}  // namespace balls
