#pragma once

#include <algorithm>
#include <glm/vec3.hpp>
#include <span>
#include <tuple>

#include "engine/archive.hpp"
#include "engine/size_statistics.hpp"
#include "engine/storage/id_order.hpp"
#include "geometry/ticks.hpp"
#include "model/ball.hpp"

namespace balls {

/// Which of the arrays in BALL_ARRAYS the balls need.
struct BallFeatures {
  static constexpr bool always = true;
  bool mixed = false;
#define AS_FLAG(Type, name, key, Number, feature) bool feature = false;
  BALL_EXTRAS(AS_FLAG)
#undef AS_FLAG

  bool contacts = false;
  bool traced = false;  ///< through components
  bool hasMaterials = false;
  bool hasForces = false;         ///< other than gravity
  bool hasDeferredEdits = false;  ///< rules may change them, so they are mixed and coloured too
  bool countsImages = false;      ///< their periodic images are counted
  bool hasLiquid = false;
  bool sleeps = false;  ///< enough of them are at rest for some to sleep

  bool operator==(const BallFeatures&) const = default;
};

namespace layout {

struct Step;

/// One copy of the per-ball arrays.
struct BallBuffers {
  // NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define AS_MEMBER(Type, name, key, Number, feature) Buffer<Type> name;
  BALL_ARRAYS(AS_MEMBER)
#undef AS_MEMBER

#define AS_ARGUMENT(Type, name, key, Number, feature) , std::tuple(refTo(name))
  /// In the order of STEP_AND_BALLS. `places` may stand in for the positions.
  [[nodiscard]] auto arguments(const RawBuffer* places = nullptr) const {
    const auto refTo = [&](const RawBuffer& own) -> BufferRef {
      return &own == &positions && places ? *places : own;
    };
    return std::tuple_cat(std::tuple() BALL_ARRAYS(AS_ARGUMENT));
  }
  /// In the order of STEP_AND_SOLVER_ARRAYS. Every buffer of a launch costs the host time, so those that it
  /// does not use are left out.
  [[nodiscard]] auto solverArguments(bool withIds, bool withShapes, bool withPrevious) const {
    const auto refTo = [&](const RawBuffer& own) {
      const bool isUnused = (&own == &ids && !withIds) ||
                            ((&own == &properties || &own == &materialIds) && !withShapes) ||
                            (&own == &previousPositions && !withPrevious);
      return isUnused ? BufferRef() : own;
    };
    return std::tuple_cat(std::tuple() SOLVER_ARRAYS(AS_ARGUMENT));
  }
#undef AS_ARGUMENT

  /// Calls `visit(member pointer, snapshot key, a number of the key's type, whether it is needed)` for each.
  template <typename Visit>
  static void forEach(BallFeatures features, const Visit& visit) {
#define AS_VISIT(Type, name, key, Number, feature) \
  visit(&BallBuffers::name, #key, Number{}, features.feature);
    BALL_ARRAYS(AS_VISIT)
#undef AS_VISIT
  }

  /// Calls `visit(member pointer, that of Ball, that of BallFeatures, key)` for each of BALL_EXTRAS.
  template <typename Visit>
  static void forEachExtra(const Visit& visit) {
#define AS_VISIT(Type, name, key, Number, feature) \
  visit(&BallBuffers::name, &Ball::key, &BallFeatures::feature, #key);
    BALL_EXTRAS(AS_VISIT)
#undef AS_VISIT
  }
  // NOLINTEND(bugprone-macro-parentheses)
};

}  // namespace layout

using layout::BallBuffers;
using BallArguments = decltype(std::declval<BallBuffers>().arguments());

/// How far a ball's stored velocity and spin are ahead of its position, as motionNow() in kernels/balls.h has
/// it.
glm::vec3 motionAhead(const layout::ContactState& held, const layout::Step& next);

inline layout::int2 imageCountsOf(layout::int2 ticks, glm::ivec2 image = glm::ivec2(0)) {
  return {16 * image.x + 8 + (ticks.x >> 28), 16 * image.y + 8 + (ticks.y >> 28)};
}

/// The balls on the device. Their slots change with every sort; only their ids are permanent.
class BallStore {
 public:
  BallStore(Device& device, const Settings& settings) : device_(&device), ticks_(settings) {}

  /// Throws Error, and changes nothing, if they do not fit in the device's memory.
  void append(std::span<const Ball> balls);
  /// Over the balls from this slot on. expect() must have seen any new size, mass, colour or spin.
  void write(std::uint32_t first, std::span<const Ball> balls);
  /// In order of id. `next` is the coming step, which says how far the loaded balls' velocities are ahead.
  [[nodiscard]] std::vector<Ball> read(const layout::Step& next) const;
  /// In order of slot, empty slots included.
  [[nodiscard]] std::vector<Ball> readSlots(std::uint32_t first, std::uint32_t count,
                                            const layout::Step& next) const;
  [[nodiscard]] IdOrder order() const { return IdOrder(front_.ids.read(count_)); }
  /// Drops the last slots, where a sort has put the empty ones.
  void truncate(std::uint32_t count) { count_ = count; }

  /// Keeps the ids of removed balls from being used again.
  void skipIdsBelow(std::uint32_t id) { nextId_ = std::max(nextId_, id); }

  /// Adds or drops spin and the contact memory.
  void setContacts(bool wanted) { setFeature(&BallFeatures::contacts, wanted); }
  /// Adds the marks of sleep, or drops them, which wakes every ball.
  void setSleeping(bool wanted) { setFeature(&BallFeatures::sleeps, wanted); }
  /// Adds what balls that drive themselves need.
  void addHeadings() { setFeature(&BallFeatures::isPropelled, true); }
  /// Adds or drops the materials, the forces, and what liquids need.
  void setMatter(bool hasMaterials, bool hasForces, bool hasLiquid);
  /// Adds the previous positions that components need.
  void addPreviousPositions() { setFeature(&BallFeatures::traced, true); }
  /// Adds what rules need to change single balls.
  void addDeferredEdits();
  /// Adds room for the count of periodic images, which writeImages() fills.
  void addImageCounts() { setFeature(&BallFeatures::countsImages, true); }
  /// Adds the arrays that these balls' spins, colours and groups call for.
  void admitExtras(std::span<const Ball> balls) { reserve(count_, withExtras(features_, balls)); }
  /// After a kernel has changed a ball.
  void noteResized(layout::BallProperties before, layout::BallProperties after) {
    sizes_.replace(before, after);
  }
  /// Prepares for balls like these, without adding any.
  void expect(std::span<const Ball> balls) { admit(balls, count_); }

  void transfer(const Archive& archive, bool traced);

  [[nodiscard]] const BallBuffers& buffers() const { return front_; }
  /// A sort fills the spare copy, then swaps.
  [[nodiscard]] const BallBuffers& spare() const { return back_; }
  void swap() { std::swap(front_, back_); }
  /// Between two sorts the spare positions hold where each ball was at the first.
  [[nodiscard]] const Buffer<layout::int2>& sortedPositions() const { return back_.positions; }

  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] std::uint32_t nextId() const { return nextId_; }
  [[nodiscard]] const BallFeatures& features() const { return features_; }
  [[nodiscard]] const SizeStatistics& sizes() const { return sizes_; }
  [[nodiscard]] const Ticks& ticks() const { return ticks_; }

 private:
  static BallFeatures withExtras(BallFeatures features, std::span<const Ball> balls);
  /// Counts the balls in the statistics, and makes room for `count` that are as varied.
  void admit(std::span<const Ball> balls, std::size_t count);
  void setFeature(bool BallFeatures::*feature, bool wanted);
  void reserve(std::size_t count, BallFeatures features);

  Device* device_;
  Ticks ticks_;
  SizeStatistics sizes_;
  BallFeatures features_;
  std::uint32_t count_ = 0;
  std::uint32_t nextId_ = 0;
  std::size_t capacity_ = 0;
  BallBuffers front_;
  BallBuffers back_;
};

}  // namespace balls
